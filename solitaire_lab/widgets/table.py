"""The card table as an anywidget. The browser steps through its trace without the kernel."""

import anywidget
import traitlets

from solitaire_lab._common import checks
from solitaire_lab.web import assets
from solitaire_lab.web.traces import Facts


class Table(anywidget.AnyWidget):
    """The kernel's side of frontend/table.js."""

    _esm = assets.script("table.js")
    _css = assets.styles(*assets.TABLE_STYLES, "panel.css")

    trace = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Dict().tag(sync=True)  # see frontend/cursor.js
    predict = traitlets.Bool(False).tag(sync=True)

    def show(self, trace: Facts, start: int = 0, *, follows: bool = False) -> None:
        """Open another trace at frame `start`. If it `follows` this one, the change is animated."""
        last = self.trace.get("id", 0)
        self.trace = trace | {"id": last + 1, "start": start, "follows": last if follows else None}

    def amend(self, **facts: object) -> None:
        """Change facts of the trace on show, and keep the step and the guesses."""
        self.trace = self.trace | facts

    @property
    def step(self) -> int:
        """The frame on show."""
        current = self.cursor.get("id") == self.trace["id"]
        return int(self.cursor["step"] if current else self.trace["start"])

    @step.setter
    def step(self, step: int) -> None:
        step = checks.whole("step", step, 0, len(self.trace["frames"]) - 1)
        self.cursor = {"id": self.trace["id"], "step": step}
