"""The lab as a folder of static pages, made from the notebooks, the manual and the stored results.

The pages keep the layout of the repository, so notebooks/01_x.ipynb becomes notebooks/01_x.html.
"""

from solitaire_lab.site.pages import build

__all__ = ["build"]
