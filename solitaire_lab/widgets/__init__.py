"""Card tables to watch and to play, an explorer of results, and pages that need no Python."""

from solitaire_lab.widgets.page import export
from solitaire_lab.widgets.stepper import Stepper

__all__ = ["Stepper", "export"]
