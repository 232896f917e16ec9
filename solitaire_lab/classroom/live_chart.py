"""A chart with menus."""

from collections.abc import Callable, Iterable
from typing import cast

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from solitaire_lab._common import checks
from solitaire_lab.classroom.looks import Styles, image
from solitaire_lab.widgets.controls import Panel, row


class LiveChart(Panel):
    """A chart with menus. Each keyword lists the choices for an argument of `draw`.

    `draw` makes a new chart and returns its Axes.
    """

    def __init__(self, draw: Callable[..., Axes], **choices: Iterable[object]) -> None:
        super().__init__()
        self.add_class("sl-class")
        self._draw, self._chart = draw, ipywidgets.HTML()
        self._menus = {
            name: self._control(
                ipywidgets.Dropdown(description=name.capitalize(), options=list(options)),
                "120px",
                lambda _: self._redraw(),
            )
            for name, options in choices.items()
        }
        self.children = [row(*self._menus.values()), self._message, self._chart, Styles()]
        self._redraw()

    def _redraw(self) -> None:
        chosen = {name: menu.value for name, menu in self._menus.items()}
        ax = checks.instance("what draw returns", self._draw(**chosen), Axes, "a chart's result")
        figure = cast(Figure, ax.figure)
        plt.close(figure)  # or the notebook would show it a second time
        self._chart.value = image(figure, f"The chart for {chosen}")

    def _fill_controls(self) -> None:
        """The menus are the state."""
