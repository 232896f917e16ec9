"""Panels of ipywidgets controls, and what happens when their input is bad."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import ipywidgets

from solitaire_lab._common import checks
from solitaire_lab._common.messages import worded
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


class Message(ipywidgets.HTML):  # type: ignore[misc]
    """A line of plain text, which takes no room when it is empty.

    `arguments` says what to call those that an error names, where controls stand for them.
    """

    def __init__(self, arguments: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.add_class("sl-message")
        self._arguments = arguments or {}

    def say(self, text: str, role: str = "status") -> None:
        """Show this text. The role "alert" marks it as an error."""
        self.value = f'<p role="{role}">{html.escape(text)}</p>' if text else ""

    def blame(self, error: Exception) -> None:
        """Show an error. One that is not about a bad value goes with its class."""
        text = worded(error, lambda argument: self._arguments.get(argument.name, str(argument)))
        if not isinstance(error, ValueError):
            text = f"{type(error).__name__}: {text}"
        self.say(text[:1].upper() + text[1:], "alert")


class Panel(Box):
    """Controls that show a state. An action either changes the state or raises and leaves it.

    A subclass makes its controls with `_menu` and `_button`, and defines `_fill_controls`.
    """

    _arguments: ClassVar[Mapping[str, str]] = {}  # as for `Message`

    def __init__(self) -> None:
        super().__init__()
        self._message = Message(self._arguments)
        self._refreshing = False

    def _fill_controls(self) -> None:
        """Make every control show the state."""
        raise NotImplementedError

    def _refresh(self) -> None:
        self._refreshing = True
        try:
            self._fill_controls()
        finally:
            self._refreshing = False

    def _attempt(self, action: Callable[[], object]) -> None:
        if self._refreshing:
            return
        self._message.say("")
        try:
            action()
        except Exception as error:  # a user's own function may raise anything
            self._message.blame(error)
        except KeyboardInterrupt:
            self._message.say("Stopped.")
        self._refresh()

    def _control(self, control: Any, width: str, action: Callable[[Any], object]) -> Any:
        control.layout.width = width
        control.observe(lambda change: self._attempt(lambda: action(change.new)), "value")
        return control

    def _menu(self, label: str, width: str, action: Callable[[Any], object]) -> Any:
        return self._control(ipywidgets.Dropdown(description=label), width, action)

    def _button(self, label: str, action: Callable[[], object], **options: Any) -> Any:
        button = ipywidgets.Button(description=label, **options)
        button.on_click(lambda _: self._attempt(action))
        return button
