"""What every widget of the package shares: how it is shown, stored and closed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets

from solitaire_lab.web import settings
from solitaire_lab.web.catalogue import ENGLISH, Speaker
from solitaire_lab.web.traces import Facts

if TYPE_CHECKING:
    from matplotlib.axes import Axes

VIEW = "application/vnd.jupyter.widget-view+json"


def _parts(widget: Any) -> Iterator[Any]:
    """The widget, and every one inside it."""
    yield widget
    yield from (getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part))
    for child in getattr(widget, "children", ()):
        yield from _parts(child)


def _take_messages_quietly(widget: Any) -> None:
    """Let the browser's messages reach the widget without IPython's events for a finished cell.

    ipykernel 7 handles messages while a cell is running. At those events matplotlib shows and
    closes every open figure, so a step on a table would take away the running cell's chart.
    """
    if widget.comm is not None:
        widget.comm.handle_msg = widget._handle_msg


class Box(ipywidgets.VBox):  # type: ignore[misc]
    """For a stored notebook, a subclass may define `_settings` and `_still`."""

    _language = ENGLISH

    def __init__(self, **traits: object) -> None:
        super().__init__(**traits)
        self.add_class("sl-panel").add_class("sl-themed")

    def _settings(self) -> Facts | None:
        """The kind and the settings of what takes this widget's place on the site."""
        return None

    def _still(self) -> Axes | None:
        """A picture for those who read the notebook without running it."""
        return None

    @traitlets.observe("children")
    def _children_changed(self, _: object) -> None:
        for widget in _parts(self):
            _take_messages_quietly(widget)

    def close(self) -> None:
        """Close the widget and its parts, which frees them in the kernel and in the browser."""
        if self.comm is None:
            return
        _, *inside = _parts(self)
        super().close()
        for widget in inside:
            widget.close()

    def _ipython_display_(self) -> None:
        from solitaire_lab.display import show_widget

        show_widget(self._repr_mimebundle_(), Speaker(self._language)("saved.notebook"))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        data: dict[str, Any] = {}
        if picture := self._still():
            from solitaire_lab.plots import style

            data |= style.still(style.figure_of(picture))
        if facts := self._settings():
            data[settings.MIME] = facts
        if self.comm is not None:
            data[VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}. Run the notebook to use it.>"
