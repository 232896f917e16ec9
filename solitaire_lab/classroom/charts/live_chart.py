"""A chart with menus."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from solitaire_lab._common import checks
from solitaire_lab.classroom.controls import Panel, Styles, row
from solitaire_lab.display import fold_html
from solitaire_lab.plots import style
from solitaire_lab.web.settings import MIME

STORING = "SOLITAIRE_LAB_STORING"  # set while a notebook is run to store its outputs
# The browser alone knows whether the fold is open, so every reload shuts it.
WHILE_SHUT = "<style>.sl-fold:not(:has(details[open])) ~ * { display: none; }</style>"


class LiveChart(Panel):
    """A chart with a menu for each argument of `draw`, which makes a chart and returns its Axes.

    Each keyword lists what the menu for that argument offers. The first is chosen at the start.

    >>> from solitaire_lab.classroom import LiveChart, charts
    >>> LiveChart(charts.at_least_one, chance=[0.1, 0.01])
    <LiveChart. Run the notebook to use it.>
    """

    def __init__(self, draw: Callable[..., Axes], **choices: Iterable[object]) -> None:
        self._choices = {name: list(options) for name, options in choices.items()}
        for name, options in self._choices.items():
            if not options:
                raise ValueError(f"{name} must list at least one choice")
        super().__init__()
        self._draw, self._summary = draw, ""
        self._chart = ipywidgets.HTML(layout={"max_width": "860px"})
        self._menus = {name: self._menu_of(name) for name in choices}
        self.children = [row(*self._menus.values()), self._message, self._chart, Styles()]
        self._redraw()

    def folded(self, summary: str = "Show the chart") -> Self:
        """Hide the chart and its menus in a fold, so that a class can predict first."""
        fold = ipywidgets.HTML(fold_html(summary) + WHILE_SHUT).add_class("sl-fold")
        self._summary, self.children = summary, [fold, *self.children]
        return self

    def _menu_of(self, name: str) -> Any:
        menu = ipywidgets.Dropdown(
            description=name.replace("_", " ").capitalize(),
            options=[(_option_text(option), option) for option in self._choices[name]],
        )
        return self._control(menu, "120px", lambda _: self._redraw())

    def _figure(self, chosen: Mapping[str, object]) -> Figure:
        ax = checks.instance("what draw returns", self._draw(**chosen), Axes, "a chart's result")
        figure = style.figure_of(ax)
        plt.close(figure)  # or the notebook would show it a second time
        return figure

    def _redraw(self) -> None:
        self._chart.value = ""  # so that a failure leaves no chart of other choices on show
        self._picture = {}
        chosen = {name: menu.value for name, menu in self._menus.items()}
        self._picture = style.still(self._figure(chosen))
        self._chart.value = self._picture["text/html"]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        data: dict[str, Any] = self._picture | super()._repr_mimebundle_(**options)
        picture = self._chart.value
        data["text/html"] = fold_html(self._summary, picture) if self._summary else picture
        if os.environ.get(STORING):
            data[MIME] = self._every_chart()
        return data

    def _every_chart(self) -> dict[str, Any]:
        """The menus and the chart for each combination, for pages that have no kernel."""
        menus = [
            {"label": menu.description, "options": [text for text, _ in menu.options], "start": 0}
            for menu in self._menus.values()
        ]
        charts = []
        for chosen in itertools.product(*self._choices.values()):
            figure = self._figure(dict(zip(self._choices, chosen, strict=True)))
            charts.append({"alt": style.description(figure), "png": style.png(figure)[0]})
        return {"kind": "chart", "menus": menus, "charts": charts, "folded": self._summary}


def _option_text(option: object) -> str:
    whole = isinstance(option, int) and not isinstance(option, bool)
    return f"{option:,}" if whole else str(getattr(option, "name", option))
