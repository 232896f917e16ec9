"""Panels of ipywidgets controls, and what happens when their input is bad."""

import html
import re
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, worded
from solitaire_lab.web import assets
from solitaire_lab.widgets.box import Box


def number_in(text: str, name: str, low: int = 0, high: int = checks.LARGEST) -> int:
    """A typed whole number. Numbers travel as text, because JavaScript rounds those above 2**53."""
    typed = text.strip().removeprefix("'")  # as a long seed comes back from a spreadsheet
    if not re.fullmatch(r"\d{1,40}|\d{1,3}([, _]\d{3}){1,12}", typed):
        return checks.whole(name, text.strip()[:80], low, high)
    return checks.whole(name, int(re.sub(r"\D", "", typed)), low, high)


def row(*children: Any) -> Any:
    """Controls side by side, which wrap on a narrow screen."""
    return ipywidgets.HBox(children).add_class("sl-controls")


def show_if(shown: bool, *controls: Any) -> None:
    """Show or hide controls."""
    for control in controls:
        control.layout.display = None if shown else "none"


class Styles(anywidget.AnyWidget):
    """Nothing to see: it brings the styles of the card tables' controls."""

    _esm, _css = assets.built("panel.js"), assets.built("panel.css")


class Panel(Box):
    """Controls, and a line for what went wrong in an action of theirs."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-class")
        self._message = ipywidgets.HTML().add_class("sl-message")

    def _attempt(self, action: Callable[[], object]) -> None:
        self._message.value = ""
        try:
            action()
        except Exception as error:  # a user's own function may raise anything
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            text = kind + worded(error, self._spell)
            self._message.value = f'<p role="alert">{html.escape(text[:1].upper() + text[1:])}</p>'
        except KeyboardInterrupt:
            self._message.value = '<p role="status">Stopped.</p>'

    def _spell(self, argument: Argument) -> str:
        """What to call an argument that an error names."""
        return str(argument)

    def _control(self, control: Any, width: str, action: Callable[[Any], object]) -> Any:
        control.layout.width = width
        control.observe(lambda change: self._attempt(lambda: action(change.new)), "value")
        return control

    def _button(self, label: str, action: Callable[[], object], **options: Any) -> Any:
        button = ipywidgets.Button(description=label, **options)
        button.on_click(lambda _: self._attempt(action))
        return button
