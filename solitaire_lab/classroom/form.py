"""What the forms for the kit and for pooling share."""

import base64

import ipywidgets

from solitaire_lab._common import checks
from solitaire_lab.cards import NAMED_DECKS, Deck, checked_pack
from solitaire_lab.classroom.controls import Panel, number_in


def link(name: str, contents: bytes, kind: str, saved_as: str) -> str:
    address = f"data:{kind};base64,{base64.b64encode(contents).decode()}"
    return f'<a download="{saved_as}" href="{address}">{name}</a>'


def text_field(label: str, value: object, width: str) -> ipywidgets.Text:
    return ipywidgets.Text(str(value), description=label, layout={"width": width})


class Form(Panel):
    """Fields for the deck and the objective, and a place for the answer."""

    def __init__(self, deck: Deck, objective: int, user: str) -> None:
        objective = checks.whole("objective", objective, 2, len(checked_pack(deck, user)))
        super().__init__()
        self._decks = {name: Deck.named(name) for name in NAMED_DECKS} | {deck.name: deck}
        self._deck = ipywidgets.Dropdown(
            description="Deck",
            options=list(self._decks),
            value=deck.name,
            layout={"width": "120px"},
        )
        self._objective = text_field("Most piles that win", objective, "130px")
        self._answer = ipywidgets.HTML().add_class("sl-message")


def game_in(form: Form) -> tuple[Deck, int]:
    """The deck and the objective that its fields show."""
    deck = form._decks[form._deck.value]
    return deck, number_in(form._objective.value, "the most piles that win", 2, len(deck))
