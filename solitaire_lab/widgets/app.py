"""The browser's application as a widget. js/hosts/widget.js is its other side."""

import anywidget
import traitlets

from solitaire_lab.web import assets
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.box import Box
from solitaire_lab.widgets.host import Host


class Script(anywidget.AnyWidget):
    """Runs a bundle for `box`, which has the state and the messages. js/hosts/box.js says why."""

    box = traitlets.Unicode().tag(sync=True)

    def __init__(self, box: Box, bundle: str) -> None:
        self._esm, self._css = assets.built(f"{bundle}.js"), assets.built(f"{bundle}.css")
        super().__init__(box=box.model_id)


class App(Box):
    """The application plays by itself. Python keeps its state, and answers what only it can.

    Both traits have the form of `Settings` in js/types.d.ts.
    """

    _first = traitlets.Dict().tag(sync=True)
    _shown = traitlets.Dict().tag(sync=True)  # what has changed since

    def __init__(self, first: Facts, host: Host) -> None:
        super().__init__(_first=first | {"language": host.say.language})
        self._host, self._language = host, host.say.language
        self.on_msg(lambda _, request, buffers: self.send(host.answer(request)))
        self.children = [Script(self, "widget")]

    @property
    def _state(self) -> Facts:
        return self._first | self._shown

    def _change(self, **facts: object) -> None:
        self._shown = self._shown | facts

    def close(self) -> None:
        """Stop any work for the widget, and free it in the kernel and in the browser."""
        if hasattr(self, "_host"):  # a widget that was given a bad argument is closed too
            self._host.cancel_all()
        super().close()
