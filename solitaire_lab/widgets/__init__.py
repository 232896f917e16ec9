"""Card tables to watch and to play, an explorer of results, and pages that need no Python."""

from solitaire_lab.web.page import export
from solitaire_lab.widgets.explorer import Explorer
from solitaire_lab.widgets.janine_table import JanineTable
from solitaire_lab.widgets.stepper import Stepper

__all__ = ["Explorer", "JanineTable", "Stepper", "export"]
