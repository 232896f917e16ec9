"""The ipywidgets around a table or a chart, and what happens when their input is bad."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import ipywidgets
import traitlets

from solitaire_lab._common import checks
from solitaire_lab._common.messages import worded
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.janine.strategies import Strategy, is_bound, strategy_name
from solitaire_lab.web import settings, traces

if TYPE_CHECKING:
    from matplotlib.axes import Axes

DECKS = list(NAMED_DECKS)
VARIANTS = [(traces.rules_text(rules), rules) for rules in traces.VARIANTS]
SHORTEST_FIELD = 6  # characters


def player_name(strategy: Strategy) -> str:
    """A player's bare name, to which a menu or the table adds any warning."""
    return strategy if isinstance(strategy, str) else strategy_name(strategy)


def player_text(strategy: Strategy) -> str:
    """A player on a menu. Foresight is never shown without its warning."""
    name = player_name(strategy)
    return f"{name} (an upper bound)" if is_bound(strategy) else name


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


def offer(menu: Any, options: list[Any], value: object) -> None:
    """Set a menu's options, each a label and a value, and its choice."""
    if list(menu.options) != options:
        menu.options = options
    menu.index = [option for _, option in options].index(value)


class Message(ipywidgets.HTML):  # type: ignore[misc]
    """A line of plain text, which takes no room when it is empty.

    `arguments` says what to call those that an error names, where controls stand for them.
    """

    def __init__(self, arguments: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.add_class("sl-message")
        self.alerting = False
        self._arguments = arguments or {}

    def say(self, text: str, role: str = "status") -> None:
        """Show this text. The role "alert" marks it as an error."""
        self.value = f'<p role="{role}">{html.escape(text)}</p>' if text else ""
        self.alerting = bool(text) and role == "alert"

    def blame(self, error: Exception) -> None:
        """Show an error. One that is not about a bad value goes with its class."""
        text = worded(error, lambda argument: self._arguments.get(argument.name, str(argument)))
        if not isinstance(error, ValueError):
            text = f"{type(error).__name__}: {text}"
        self.say(text[:1].upper() + text[1:], "alert")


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


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """Controls that show a state. An action either changes the state or raises and leaves it.

    A subclass makes its controls with `_menu`, `_field` and `_button`, and defines
    `_fill_controls`. For a stored notebook it may also define `_settings` and `_still`.
    """

    _arguments: ClassVar[Mapping[str, str]] = {}  # as for `Message`

    def __init__(self) -> None:
        super().__init__()
        self.add_class("sl-panel").add_class("sl-themed")
        self._message = Message(self._arguments)
        self._refreshing = False

    def _fill_controls(self) -> None:
        """Make every control show the state."""
        raise NotImplementedError

    def _settings(self) -> traces.Facts | None:
        """The kind and the settings of the app that takes this widget's place on the site."""
        return None

    def _still(self) -> Axes | None:
        """A picture for those who read the notebook without running it."""
        return None

    @traitlets.observe("children")
    def _children_changed(self, _: object) -> None:
        for widget in _parts(self):
            _take_messages_quietly(widget)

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

    def _field(self, label: str, width: str, action: Callable[[str], object]) -> Any:
        """With the width "auto", a field for a number that is as wide as its digits."""
        field = ipywidgets.Text(description=label, continuous_update=False)

        def fit(_: object = None) -> None:
            characters = max(len(field.value), SHORTEST_FIELD)
            field.layout.width = f"calc({characters} * 9px + 22px)"

        self._control(field, width, action)
        if width == "auto":
            field.observe(fit, "value")
            fit()
        return field

    def _button(self, label: str, action: Callable[[], object], **options: Any) -> Any:
        button = ipywidgets.Button(description=label, **options)
        button.on_click(lambda _: self._attempt(action))
        return button

    def close(self) -> None:
        """Close the controls too, which frees them in the kernel and in the browser.

        Examples
        --------
        >>> from solitaire_lab.widgets import Stepper
        >>> Stepper(seed=1).close()
        """
        if self.comm is None:
            return
        _, *inside = _parts(self)
        super().close()
        for widget in inside:
            widget.close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        data: dict[str, Any] = super()._repr_mimebundle_(**options) or {}
        data["text/plain"] = repr(self)
        if facts := self._settings():
            data[settings.MIME] = facts
        if picture := self._still():
            from solitaire_lab.plots import style

            data["text/html"] = style.still(style.figure_of(picture))["text/html"]
        return data

    def __repr__(self) -> str:
        return f"<{type(self).__name__}. Run the notebook to use it.>"
