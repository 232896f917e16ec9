"""A box to paste a deck into."""

from collections.abc import Callable

import ipywidgets

from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import Deck, DeckError
from solitaire_lab.cards.notation.vocabulary import NOTATIONS
from solitaire_lab.widgets.controls import Message, row, show_if

READINGS = [("Any", None), *((name.title(), name) for name in NOTATIONS)]
ENDS = [("First in the list", "top"), ("Last in the list", "bottom")]
# The parser's advice names its arguments, which here are controls.
CONTROLS = {
    "partial": "“Allow missing cards”",
    "repeats": "“Allow repeated cards”",
    "notation": "the Notation menu",
    "first": "the “Deal first” menu",
    "text": "your deck",
}


class PasteBox(ipywidgets.VBox):  # type: ignore[misc]
    """Hands the deck to `deal`. The text is never cleared, so a mistake can be mended."""

    def __init__(self, deal: Callable[[Deck], None]) -> None:
        self._deal = deal
        self.opener = ipywidgets.ToggleButton(
            description="Paste a deck", tooltip="Type or paste your own order of cards"
        )
        self.text = ipywidgets.Textarea(
            description="Your deck",
            placeholder="QD 5D 5S JC …, or words, suit symbols, CSV or JSON",
            rows=3,
            layout={"width": "100%"},
        )
        narrow = {"width": "auto"}
        self.first = ipywidgets.Dropdown(description="Deal first", options=ENDS, layout=narrow)
        self.notation = ipywidgets.Dropdown(
            description="Notation", options=READINGS, index=0, layout=narrow
        )
        self.partial = ipywidgets.Checkbox(
            description="Allow missing cards", indent=False, layout={"width": "170px"}
        )
        self.repeats = ipywidgets.Checkbox(
            description="Allow repeated cards", indent=False, layout={"width": "170px"}
        )
        self.button = ipywidgets.Button(description="Deal this deck", button_style="primary")
        self.message = Message(CONTROLS)
        choices = (self.first, self.notation, self.partial, self.repeats)
        super().__init__([row(self.text), row(*choices, self.button), self.message])

        show_if(False, self)
        self.opener.observe(lambda change: show_if(change.new, self), "value")
        self.button.on_click(lambda _: self._submit())
        for control in (self.text, *choices):
            control.observe(lambda _: self._preview(), "value")

    def _read(self) -> Deck:
        deck = Deck.parse(
            self.text.value,
            self.notation.value,
            self.first.value,
            self.partial.value,
            repeats=self.repeats.value,
        )
        first, last = (f"{card.name} ({card})" for card in (deck[0], deck[-1]))
        self.message.say(f"{counted(len(deck), 'card')}. Dealt first: {first}. Dealt last: {last}.")
        return deck

    def _preview(self) -> None:
        try:
            self._read()
        except DeckError:
            # Half-typed text is no mistake yet, and the last error helps with the mending.
            if not self.message.alerting:
                self.message.say("")

    def _submit(self) -> None:
        try:
            self._deal(self._read())
        except Exception as error:  # a user's own function may raise anything
            self.message.blame(error)
