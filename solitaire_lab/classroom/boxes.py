"""The two forms, under the module name that programs and pickles know."""

from solitaire_lab.classroom.kit_box import KitBox
from solitaire_lab.classroom.pool_box import PoolBox

__all__ = ["KitBox", "PoolBox"]
