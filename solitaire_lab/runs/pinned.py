"""An experiment whose deals may have cards, suits or values fixed at positions."""

from dataclasses import dataclass, field
from typing import Any, Self

from numpy.typing import NDArray

from solitaire_lab.cards import POKER, Deck
from solitaire_lab.cards.pins import Pins, restored
from solitaire_lab.runs.experiment import Experiment
from solitaire_lab.shuffle import OwnShuffle


@dataclass(frozen=True)
class PinnedExperiment(Experiment):
    """It deals around its pins, saves them, and says in its label how it was dealt."""

    pins: Pins | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "pins", self.pins or None)

    @property
    def label(self) -> str:
        return "; ".join(self._differences()) if self.deck == POKER else self.setting

    @property
    def setting(self) -> str:
        """The deck, and whatever else differs from the standard game."""
        return "; ".join([self.deck.label, *self._differences()])

    def changes(self) -> list[str]:
        """How the game differs from the standard one, apart from its deck and shuffle."""
        return [self.pins.name] if self.pins else []

    def _differences(self) -> list[str]:
        return self.changes() + ([self.shuffle.name] if self.shuffle else [])

    def deal(self, game: int) -> Deck:
        if self.pins is None:
            return super().deal(game)
        from solitaire_lab._compiled import pinning  # numba loads only when it is needed

        return pinning.dealt(self.pins, self.seed, game, self.shuffle)

    def dealt(self, codes: NDArray[Any], games: range) -> NDArray[Any]:
        """`codes`, a number for each card of the deck, in the order of each game: [game, place]."""
        from solitaire_lab._compiled import deals, pinning

        if self.pins or isinstance(self.shuffle, OwnShuffle):
            pins = self.pins or Pins(self.deck)
            return codes[pinning.orders(pins, self.seed, games, self.shuffle)]
        return deals.shuffled(codes, self.seed, games, self.shuffle)

    def saved_form(self) -> dict[str, Any]:
        form = super().saved_form()
        del form["pins"]
        return form | self.saved_pins()

    @classmethod
    def from_saved_form(cls, form: dict[str, Any], **common: Any) -> Self:
        others = {name: value for name, value in form.items() if name != "pins"}
        return super().from_saved_form(others, **common, pins=restored_pins(form, common["deck"]))

    def saved_pins(self) -> dict[str, Any]:
        """The pins' part of the saved form, which is empty if there are none."""
        return {"pins": self.pins.saved_form()} if self.pins else {}


def restored_pins(form: dict[str, Any], deck: Deck) -> Pins:
    """The pins of a saved form."""
    return Pins(deck, restored(form.get("pins", [])))
