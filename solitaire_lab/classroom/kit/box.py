"""The form that makes a kit, for those who write no Python."""

from collections.abc import Callable
from typing import Any

from solitaire_lab._common import checks
from solitaire_lab._common.numerals import percent, significant
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.classroom.controls import Styles, number_in, row
from solitaire_lab.classroom.form import Form, game_in, link, text_field
from solitaire_lab.classroom.kit.kit import MOST_DEALS, OBJECTIVE, PURPOSES, Kit
from solitaire_lab.classroom.long_run import long_run
from solitaire_lab.runs import seed_or_new
from solitaire_lab.web.catalogue import ENGLISH, Speaker


class KitBox(Form):
    """A form that makes a `Kit` and offers its files for download. `kit` is the last one made.

    The fields start with the arguments, as for `Kit`. Without a seed, a short one is drawn.
    """

    def __init__(
        self,
        deals: int = 30,
        seed: int | None = None,
        deck: Deck = POKER,
        objective: int = OBJECTIVE,
        *,
        language: str = ENGLISH,
    ) -> None:
        super().__init__(deck, objective, "a kit")
        self.kit: Kit | None = None
        self._language = Speaker(language).language
        self._title = text_field("Title", Kit.title, "220px")
        self._deals = text_field("Students", checks.whole("deals", deals, 1, MOST_DEALS), "70px")
        self._seed = text_field(
            "Seed", seed_or_new(None) % 10_000 if seed is None else seed, "200px"
        )
        fields = (self._title, self._deals, self._deck, self._objective, self._seed)
        for field in fields:  # so that no link outlives its settings
            field.observe(lambda _: setattr(self._answer, "value", ""), "value")
        make = self._button("Make the kit", self._make, button_style="primary")
        self.children = [row(*fields, make), self._message, self._answer, Styles()]
        self._followers: list[Callable[[Deck, int], None]] = []

    def _make(self) -> None:
        deals = number_in(self._deals.value, "the number of students", 1, MOST_DEALS)
        seed = number_in(self._seed.value, "the seed")
        kit = self.kit = Kit(
            deals, seed, *game_in(self), self._title.value, language=self._language
        )
        chance = long_run(kit.deck).win_rate(kit.objective).value
        some = 1 - (1 - chance) ** deals
        often = (
            "over 99%" if some > 0.99 else "under 1%" if some < 0.01 else f"about {percent(some)}"
        )
        summary = (
            f"{counted(deals, 'deal')} of the {kit.deck.label}, with seed {seed}. A class of "
            f"this size has {significant(deals * chance, 2)} winners on average, and at least one "
            f"{often} of the time. Click a file to save it:"
        )
        start = f"{kit.deck.name}_seed{seed}_"
        links = "".join(
            f"<p>{link(name, contents, 'text/html', start + name)}: {PURPOSES[name]}</p>"
            for name, contents in kit.files().items()
        )
        self._answer.value = f"<p>{summary}</p>{links}"
        for follower in self._followers:
            follower(kit.deck, kit.objective)

    def _settings(self) -> dict[str, Any]:
        return {"kind": "kit"}


def follow(box: KitBox, follower: Callable[[Deck, int], None]) -> None:
    """Tell `follower` the deck and the objective of each kit that the form makes."""
    box._followers.append(follower)
