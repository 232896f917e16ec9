"""A DataFrame that says what its figures are."""

from html import escape

import pandas as pd


class Described(pd.DataFrame):
    """It shows `.attrs["about"]` below itself. Whatever is made from it is a plain DataFrame."""

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.attrs.get('about', '')}".rstrip()

    def _repr_html_(self) -> str:
        return f"{self.to_html(notebook=True)}<p>{escape(self.attrs.get('about', ''))}</p>"
