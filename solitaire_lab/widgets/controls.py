"""The ipywidgets around a table or a chart, and what happens when their input is bad."""

import html
import re
from collections.abc import Callable
from typing import Any

import ipywidgets

from solitaire_lab import janine
from solitaire_lab._common import checks
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.web.traces import rules_text

DECKS = list(NAMED_DECKS)
VARIANTS = [(rules_text(rules), rules) for rules in map(janine.Rules.variant, range(5))]


def player_text(strategy: object) -> str:
    """A player's name. Foresight is never shown without its warning."""
    if strategy == "foresight":
        return "foresight (an upper bound)"
    return str(getattr(strategy, "__name__", strategy))


def number_in(text: str, name: str, low: int = 0, high: int = checks.LARGEST) -> int:
    """A typed whole number. Numbers travel as text, because JavaScript rounds those above 2**53."""
    typed = text.strip()
    if not re.fullmatch(r"\d{1,40}|\d{1,3}([, _]\d{3}){1,12}", typed):
        return checks.whole(name, typed[:80], low, high)
    return checks.whole(name, int(re.sub(r"\D", "", typed)), low, high)


def row(*children: Any) -> Any:
    return ipywidgets.HBox(children).add_class("sl-controls")


def show_if(shown: bool, *controls: Any) -> None:
    for control in controls:
        control.layout.display = None if shown else "none"


def offer(menu: Any, options: list[tuple[str, Any]], value: object) -> None:
    """Set a menu's options and its choice."""
    if list(menu.options) != options:
        menu.options = options
    menu.value = value


class Message(ipywidgets.HTML):  # type: ignore[misc]
    """A line of plain text, which takes no room when it is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-message")

    def say(self, text: str, role: str = "status") -> None:
        self.value = f'<p role="{role}">{html.escape(text)}</p>' if text else ""

    def blame(self, error: Exception) -> None:
        plain = isinstance(error, ValueError)
        text = str(error) if plain else f"{type(error).__name__}: {error}"
        self.say(text[:1].upper() + text[1:], "alert")


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """Controls that show a state. An action either changes the state or raises and leaves it."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-panel").add_class("sl-themed")
        self._message = Message()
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
        except Exception as error:  # a user's own player may raise anything
            self._message.blame(error)
        self._refresh()

    def _control(self, control: Any, width: str, action: Callable[[Any], object]) -> Any:
        control.layout.width = width
        control.observe(lambda change: self._attempt(lambda: action(change.new)), "value")
        return control

    def _menu(self, label: str, width: str, action: Callable[[Any], object]) -> Any:
        return self._control(ipywidgets.Dropdown(description=label), width, action)

    def _field(self, label: str, width: str, action: Callable[[str], object]) -> Any:
        field = ipywidgets.Text(description=label, continuous_update=False)
        return self._control(field, width, action)

    def _button(self, label: str, action: Callable[[], object], **options: Any) -> Any:
        button = ipywidgets.Button(description=label, **options)
        button.on_click(lambda _: self._attempt(action))
        return button

    def close(self) -> None:
        """Close the controls too, which frees them in the kernel and in the browser."""
        if self.comm is None:
            return
        inside = [*self.children, self.layout]
        super().close()
        for widget in inside:
            inside += getattr(widget, "children", ())
            inside += [
                getattr(widget, part) for part in ("layout", "style") if widget.has_trait(part)
            ]
            widget.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}. Run the notebook to use it.>"
