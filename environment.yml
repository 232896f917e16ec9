name: solitaire-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - cloudpickle>=3.0
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - psutil>=5.9
  - scipy>=1.13
  - seaborn>=0.13
  - tqdm>=4.66
  - voila>=0.5.8
  - distributed>=2024.8
  - hypothesis
  - nbclient
  - pytest
  - pip
  - pip:
      - -e .
