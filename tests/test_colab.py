"""An install on Google Colab must replace none of the packages that its kernel runs on."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

# Colab's versions of the packages that we name.
COLAB = {
    "anywidget": "0.9.21",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "mistune": "3.3.4",
    "numba": "0.61.2",
    "numpy": "2.1.3",
    "openpyxl": "3.1.5",
    "pandas": "2.2.3",
    "pillow": "11.3.0",
    "psutil": "5.9.5",
    "pygments": "2.21.0",
    "scipy": "1.16.3",
    "seaborn": "0.13.2",
    "tornado": "6.5.7",
    "tqdm": "4.67.3",
    "traitlets": "5.7.1",
}


def test_our_bounds_admit_colabs_versions():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    shared = [r for r in map(Requirement, project["project"]["dependencies"]) if r.name in COLAB]
    assert {"ipython", "ipywidgets", "numba"} <= {r.name for r in shared}
    assert [str(r) for r in shared if COLAB[r.name] not in r.specifier] == []
