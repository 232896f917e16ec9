"""Card tables to watch and to play, an explorer of results, and pages that need no Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from solitaire_lab.web.page import export

if TYPE_CHECKING:
    from solitaire_lab.widgets.explorer import Explorer
    from solitaire_lab.widgets.janine_table import JanineTable
    from solitaire_lab.widgets.stepper import Stepper

__all__ = ["Explorer", "JanineTable", "Stepper", "export"]

# Loaded on first use, since `export` needs no ipywidgets.
_MODULES = {"Explorer": "explorer", "JanineTable": "janine_table", "Stepper": "stepper"}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
