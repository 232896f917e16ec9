"""For teachers: worksheets of numbered deals, pooled results, homework, and the lessons' charts."""

from importlib import import_module
from typing import TYPE_CHECKING

from solitaire_lab.classroom import charts
from solitaire_lab.classroom.homework.seeds import seed_for
from solitaire_lab.classroom.kit.kit import Kit
from solitaire_lab.classroom.pooling.pooled import Pooled, pool

if TYPE_CHECKING:
    from solitaire_lab.classroom.charts.live_chart import LiveChart
    from solitaire_lab.classroom.homework.answers import Homework
    from solitaire_lab.classroom.kit.box import KitBox
    from solitaire_lab.classroom.pooling.box import PoolBox

__all__ = [
    "Homework",
    "Kit",
    "KitBox",
    "LiveChart",
    "PoolBox",
    "Pooled",
    "charts",
    "pool",
    "seed_for",
]

# Loaded on first use, since worksheets and pooling need neither IPython nor ipywidgets.
_LAZY = {
    "Homework": ".homework.answers",
    "KitBox": ".kit.box",
    "PoolBox": ".pooling.box",
    "LiveChart": ".charts.live_chart",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
