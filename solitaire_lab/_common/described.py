"""A DataFrame that says what its figures are."""

from html import escape

import pandas as pd


class Described(pd.DataFrame):
    """It shows `.attrs["about"]` below itself, and so do rows or columns picked out of it."""

    @property
    def _constructor(self) -> type["Described"]:
        return Described

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.attrs.get('about', '')}".rstrip()

    def _repr_html_(self) -> str:
        return f"{self.to_html(notebook=True)}<p>{escape(self.attrs.get('about', ''))}</p>"
