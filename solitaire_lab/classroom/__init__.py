"""For teachers: worksheets of numbered deals, pooled results, and the charts of the lessons."""

from importlib import import_module
from typing import TYPE_CHECKING

from solitaire_lab.classroom import charts
from solitaire_lab.classroom.kit import Kit
from solitaire_lab.classroom.pooling import Pooled, pool

if TYPE_CHECKING:
    from solitaire_lab.classroom.boxes import KitBox, PoolBox
    from solitaire_lab.classroom.live_chart import LiveChart

__all__ = ["Kit", "KitBox", "LiveChart", "PoolBox", "Pooled", "charts", "pool"]

# Loaded on first use, since worksheets and pooling need no ipywidgets.
_WIDGETS = {"KitBox": "boxes", "PoolBox": "boxes", "LiveChart": "live_chart"}


def __getattr__(name: str) -> object:
    if name not in _WIDGETS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_WIDGETS[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
