"""For teachers: worksheets of numbered deals, pooled results, and the charts of the lessons."""

from solitaire_lab.classroom import charts
from solitaire_lab.classroom.boxes import KitBox, LiveChart, PoolBox
from solitaire_lab.classroom.kit import Kit
from solitaire_lab.classroom.pooling import Pooled, pool

__all__ = ["Kit", "KitBox", "LiveChart", "PoolBox", "Pooled", "charts", "pool"]
