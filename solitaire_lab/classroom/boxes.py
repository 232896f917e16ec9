"""Controls for those who write no Python: making the kit and pooling results."""

import base64

import ipywidgets
from matplotlib.figure import Figure

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck, checked_deck
from solitaire_lab.classroom.kit import MOST_DEALS, OBJECTIVE, Kit
from solitaire_lab.classroom.looks import Styles, image
from solitaire_lab.classroom.pooling import Pooled, long_run, pool
from solitaire_lab.runs import seed_or_new
from solitaire_lab.widgets.controls import DECKS, Panel, number_in, row

PURPOSES = {
    "worksheets.html": "a page for each student, to print",
    "rules.html": "one page, to print or project",
    "answer_key.html": "for you alone",
    "deals.html": "the same deals for phones, to share; it works offline",
}


def _link(name: str, contents: bytes, kind: str) -> str:
    address = f"data:{kind};base64,{base64.b64encode(contents).decode()}"
    return f'<a download="{name}" href="{address}">{name}</a>'


class Form(Panel):
    """Fields for the deck and the objective, and a place for the answer."""

    def __init__(self, deck: Deck, objective: int) -> None:
        objective = checks.whole("objective", objective, 2, len(checked_deck(deck)))
        super().__init__()
        self.add_class("sl-class")
        self._decks = {name: Deck.named(name) for name in DECKS} | {deck.name: deck}
        self._deck = ipywidgets.Dropdown(
            description="Deck",
            options=list(self._decks),
            value=deck.name,
            layout={"width": "120px"},
        )
        self._objective = self._text("Most piles that win", objective, "130px")
        self._answer = ipywidgets.HTML().add_class("sl-message")

    @staticmethod
    def _text(label: str, value: object, width: str) -> ipywidgets.Text:
        return ipywidgets.Text(str(value), description=label, layout={"width": width})

    def _choices(self) -> tuple[Deck, int]:
        deck = self._decks[self._deck.value]
        return deck, number_in(self._objective.value, "the most piles that win", 2, len(deck))

    def _fill_controls(self) -> None:
        """The controls are the state, and a mistake stays there to be mended."""


class KitBox(Form):
    """A form that makes a `Kit` and offers its files for download. `kit` is the last one made."""

    def __init__(
        self,
        deals: int = 30,
        seed: int | None = None,
        deck: Deck = POKER,
        objective: int = OBJECTIVE,
    ) -> None:
        super().__init__(deck, objective)
        self.kit: Kit | None = None
        self._title = self._text("Title", Kit.title, "220px")
        self._deals = self._text("Students", checks.whole("deals", deals, 1, MOST_DEALS), "70px")
        self._seed = self._text(
            "Seed", seed_or_new(None) % 10_000 if seed is None else seed, "90px"
        )
        fields = (self._title, self._deals, self._deck, self._objective, self._seed)
        for field in fields:  # so that no link outlives its settings
            field.observe(lambda _: setattr(self._answer, "value", ""), "value")
        make = self._button("Make the kit", self._make, button_style="primary")
        self.children = [row(*fields, make), self._message, self._answer, Styles()]

    def _make(self) -> None:
        deals = number_in(self._deals.value, "the number of students", 1, MOST_DEALS)
        seed = number_in(self._seed.value, "the seed")
        kit = self.kit = Kit(deals, seed, *self._choices(), self._title.value)
        chance = long_run(kit.deck).win_rate(kit.objective).value
        summary = (
            f"{counted(deals, 'deal')} with seed {seed}. A class of this size has "
            f"{deals * chance:.2g} winners on average, and at least one about "
            f"{min(1 - (1 - chance) ** deals, 0.99):.0%} of the time. Click a file to save it:"
        )
        links = "".join(
            f"<p>{_link(name, contents, 'text/html')}: {PURPOSES[name]}</p>"
            for name, contents in kit.files().items()
        )
        self._answer.value = f"<p>{summary}</p>{links}"


class PoolBox(Form):
    """A box to type or paste a class's results into. `pooled` is what it shows."""

    def __init__(self, text: str = "", deck: Deck = POKER, objective: int = OBJECTIVE) -> None:
        super().__init__(deck, objective)
        self.pooled: Pooled | None = None
        self._results = ipywidgets.Textarea(
            checks.instance("text", text, str, "'12, 25, 7'"),
            description="Pile counts",
            placeholder="12, 25, 7 …   or a name and a count on each row, or spreadsheet cells",
            rows=6,
            layout={"width": "100%"},
        )
        self._column = self._text("Column (if asked)", "", "130px")
        settings = (self._deck, self._objective, self._column)
        for field in (self._results, *settings):
            field.observe(lambda _: self._attempt(self._pool), "value")
        self.children = [row(*settings), row(self._results), self._message, self._answer, Styles()]
        self._attempt(self._pool)

    def _pool(self) -> None:
        try:
            column = self._column.value.strip() or None
            pooled = self.pooled = pool(self._results.value, *self._choices(), column=column)
        except ValueError as error:
            self.pooled, self._answer.value = None, ""
            raise ValueError(str(error).replace("with column=", "in the Column field")) from None
        answer = pooled._repr_html_()
        if len(pooled.table):
            # Excel shows accents only after a byte-order mark.
            link = _link("class_results.csv", pooled.to_csv().encode("utf-8-sig"), "text/csv")
            figure = Figure(figsize=(7.5, 3.6), layout="constrained")
            pooled.plot(figure.subplots())
            answer += image(figure, "The class's results over the true distribution")
            answer += f"<p>Save {link}</p>"
        self._answer.value = answer
