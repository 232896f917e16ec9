"""Forms for those who write no Python: making the kit, and pooling the results."""

import base64
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument, arguments_of, worded
from solitaire_lab._common.numerals import percent, significant
from solitaire_lab._common.plurals import counted
from solitaire_lab._tables import decoding
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.cards import NAMED_DECKS, POKER, Deck, checked_pack
from solitaire_lab.classroom.kit import MOST_DEALS, OBJECTIVE, PURPOSES, Kit
from solitaire_lab.classroom.looks import Styles
from solitaire_lab.classroom.pooling import Pooled, long_run, pooled_from, report_html
from solitaire_lab.classroom.reading.counting import Choices, Reading
from solitaire_lab.classroom.reading.sheet import Sheet
from solitaire_lab.classroom.reading.sources import sheet_of
from solitaire_lab.classroom.sheet_view import MOST_COLUMNS, SheetView, Upload
from solitaire_lab.plots.style import image_html
from solitaire_lab.runs import seed_or_new
from solitaire_lab.widgets.controls import Panel, number_in, row, show_if


def _link(name: str, contents: bytes, kind: str, saved_as: str) -> str:
    address = f"data:{kind};base64,{base64.b64encode(contents).decode()}"
    return f'<a download="{saved_as}" href="{address}">{name}</a>'


def _text(label: str, value: object, width: str) -> ipywidgets.Text:
    return ipywidgets.Text(str(value), description=label, layout={"width": width})


class Form(Panel):
    """Fields for the deck and the objective, and a place for the answer."""

    def __init__(self, deck: Deck, objective: int, user: str) -> None:
        objective = checks.whole("objective", objective, 2, len(checked_pack(deck, user)))
        super().__init__()
        self.add_class("sl-class")
        self._decks = {name: Deck.named(name) for name in NAMED_DECKS} | {deck.name: deck}
        self._deck = ipywidgets.Dropdown(
            description="Deck",
            options=list(self._decks),
            value=deck.name,
            layout={"width": "120px"},
        )
        self._objective = _text("Most piles that win", objective, "130px")
        self._answer = ipywidgets.HTML().add_class("sl-message")

    def _choices(self) -> tuple[Deck, int]:
        deck = self._decks[self._deck.value]
        return deck, number_in(self._objective.value, "the most piles that win", 2, len(deck))

    def _fill_controls(self) -> None:
        """The controls are the state, and a mistake stays there to be mended."""


class KitBox(Form):
    """A form that makes a `Kit` and offers its files for download. `kit` is the last one made.

    Parameters
    ----------
    deals, seed, deck, objective
        What the fields start with, as for `Kit`. Without a seed, a short one is drawn.

    Examples
    --------
    >>> from solitaire_lab.classroom import KitBox
    >>> KitBox(deals=24, seed=417)
    <KitBox. Run the notebook to use it.>
    """

    def __init__(
        self,
        deals: int = 30,
        seed: int | None = None,
        deck: Deck = POKER,
        objective: int = OBJECTIVE,
    ) -> None:
        super().__init__(deck, objective, "a kit")
        self.kit: Kit | None = None
        self._title = _text("Title", Kit.title, "220px")
        self._deals = _text("Students", checks.whole("deals", deals, 1, MOST_DEALS), "70px")
        self._seed = _text("Seed", seed_or_new(None) % 10_000 if seed is None else seed, "200px")
        fields = (self._title, self._deals, self._deck, self._objective, self._seed)
        for field in fields:  # so that no link outlives its settings
            field.observe(lambda _: setattr(self._answer, "value", ""), "value")
        make = self._button("Make the kit", self._make, button_style="primary")
        self.children = [row(*fields, make), self._message, self._answer, Styles()]
        self._followers: list[PoolBox] = []

    def _make(self) -> None:
        deals = number_in(self._deals.value, "the number of students", 1, MOST_DEALS)
        seed = number_in(self._seed.value, "the seed")
        kit = self.kit = Kit(deals, seed, *self._choices(), self._title.value)
        chance = long_run(kit.deck).win_rate(kit.objective).value
        some = 1 - (1 - chance) ** deals
        often = (
            "over 99%" if some > 0.99 else "under 1%" if some < 0.01 else f"about {percent(some)}"
        )
        summary = (
            f"{counted(deals, 'deal')} of the {kit.deck.name} deck, with seed {seed}. A class of "
            f"this size has {significant(deals * chance, 2)} winners on average, and at least one "
            f"{often} of the time. Click a file to save it:"
        )
        start = f"{kit.deck.name}_seed{seed}_"
        links = "".join(
            f"<p>{_link(name, contents, 'text/html', start + name)}: {PURPOSES[name]}</p>"
            for name, contents in kit.files().items()
        )
        self._answer.value = f"<p>{summary}</p>{links}"
        for follower in self._followers:
            follower._follow(kit.deck, kit.objective)

    def _settings(self) -> dict[str, Any]:
        return {"kind": "kit"}


class PoolBox(Form):
    """A form to type, paste or upload a class's results. `pooled` is what it shows.

    It displays the sheet with the counted cells marked. A menu over each column and a box beside
    each row do what `column`, `tally`, `include` and `exclude` do for `pool`.

    Parameters
    ----------
    text : str
        The results to start with.
    deck, objective
        As for `pool`.
    kit : Kit or KitBox, optional
        Take the deck and the objective from it instead; from a form, each time it makes a kit.

    Examples
    --------
    >>> from solitaire_lab.classroom import Kit, PoolBox
    >>> PoolBox("12 25 7", kit=Kit(30, seed=1, objective=12)).pooled.win_rate().wins
    2
    """

    def __init__(
        self,
        text: str = "",
        deck: Deck = POKER,
        objective: int = OBJECTIVE,
        *,
        kit: Kit | KitBox | None = None,
    ) -> None:
        if isinstance(kit, KitBox):
            deck, objective = (kit.kit.deck, kit.kit.objective) if kit.kit else kit._choices()
        elif kit is not None:
            deck, objective = checks.instance("kit", kit, Kit, "Kit(30, 1)").deck, kit.objective
        super().__init__(deck, objective, "pooling")
        self.pooled: Pooled | None = None
        self._sheet = Sheet("")
        self._uses: dict[int, str] | None = None  # by column, once the teacher has chosen
        self._counted: dict[int, bool] = {}  # by row, likewise
        self._uploaded: dict[str, str] = {}
        self._results = ipywidgets.Textarea(
            checks.instance("text", text, str, "'12, 25, 7'"),
            description="Pile counts",
            placeholder="12, 25, 7 …   or a name and a count on each row, or spreadsheet cells",
            rows=5,
            layout={"width": "100%"},
        )
        self._sheets = self._menu("Sheet", "160px", self._open)
        show_if(False, self._sheets)
        self._upload, self._view = Upload(), SheetView()
        self._upload.on_msg(lambda _, __, data: self._attempt(lambda: self._take(bytes(data[0]))))
        self._view.on_msg(lambda _, choice, __: self._attempt(lambda: self._choose(choice)))
        for field in (self._results, self._deck, self._objective):
            field.observe(lambda _: self._attempt(self._pool), "value")
        self.children = [
            row(self._deck, self._objective, self._upload, self._sheets),
            row(self._results),
            self._message,
            ipywidgets.Box([self._view, self._answer]).add_class("sl-outcome"),
            Styles(),
        ]
        if isinstance(kit, KitBox):
            kit._followers.append(self)
        self._attempt(self._pool)

    def _follow(self, deck: Deck, objective: int) -> None:
        self._decks[deck.name] = deck
        self._deck.value, self._objective.value = deck.name, str(objective)

    def _take(self, data: bytes) -> None:
        """An uploaded file goes into the text box, where a typo can be mended."""
        texts = decoding.texts(data)
        self._uploaded = texts if decoding.is_workbook(data) else {"": next(iter(texts.values()))}
        self._sheets.options = list(self._uploaded)
        self._sheets.index = 0
        show_if(len(self._uploaded) > 1, self._sheets)
        self._open(self._sheets.value)

    def _open(self, name: str | None) -> None:
        if name is not None:
            self._uses, self._counted = None, {}
            self._results.value = self._uploaded[name]
            self._pool()

    def _choose(self, choice: dict[str, Any]) -> None:
        if "uses" in choice:
            self._uses = dict(enumerate(choice["uses"]))
        else:
            self._counted[choice["row"]] = choice["counted"]
        self._pool()

    def _carry_over(self, new: Sheet) -> None:
        """After an edit, a choice follows its row's cells. Those for another sheet are dropped."""
        old, self._sheet = self._sheet, new
        numbers: dict[tuple[str, ...], list[int]] = {}
        for one in new.rows:
            numbers.setdefault(tuple(one.cells), []).append(one.number)
        moved = {
            one.number: found.pop(0) for one in old.rows if (found := numbers.get(tuple(one.cells)))
        }
        self._counted = {moved[n]: counted for n, counted in self._counted.items() if n in moved}
        if not moved or old.heading.cells != new.heading.cells:
            self._uses = None

    def _pool(self) -> None:
        self.pooled, reading, questions = None, None, list[object]()
        try:
            self._carry_over(sheet_of(self._results.value))
            deck, objective = self._choices()
            reading = Reading(self._sheet, len(deck), objective, self._chosen())
            self.pooled = pooled_from(reading, deck, objective)
            questions += reading.problems
        except ValueError as error:
            questions.append(error)
            raise ValueError(worded(error, _control_for)) from None
        finally:
            uses = _unsure(questions) | (_uses_in(reading) if reading else {})
            uses |= {at: use for at, use in (self._uses or {}).items() if use}
            self._view.show(self._sheet.rows, reading.marks if reading else {}, uses)
            self._answer.value = _answer(self.pooled) if self.pooled else ""

    def _chosen(self) -> Choices:
        uses = self._uses or {}
        counts, tallies = (
            [at + 1 for at in uses if uses[at] == use] for use in ("counts", "tally")
        )
        return Choices(
            column=counts if counts or (uses and not tallies) else None,
            tally=tallies or None,
            include=[number for number, counted in self._counted.items() if counted],
            exclude=[number for number, counted in self._counted.items() if not counted],
        )

    def _settings(self) -> dict[str, Any] | None:
        try:
            deck, objective = self._choices()
        except ValueError:
            return None
        return {"kind": "pool", "deck": deck.name, "objective": objective}


def _control_for(argument: Argument) -> str:
    menu = "each menu" if isinstance(argument.value, list) else "its menu"
    if argument.name == "column":
        return f"“piles” in {menu}"
    return f"“how many” in {menu}" if argument.name == "tally" else "the box beside it"


def _unsure(questions: list[object]) -> dict[int, str]:
    """The columns in question. Their menus start unset, so that any choice is an answer."""
    asked = (a.value for one in questions for a in arguments_of(one) if a.name == "column")
    letters = [letter for some in asked if isinstance(some, list) for letter in some]
    return {at: "unsure" for at in range(MOST_COLUMNS) if letter_of(at) in letters}


def _uses_in(reading: Reading) -> dict[int, str]:
    places = [column.place for column in reading.counts] or [at for _, at in reading.marks]
    tally = {column.place: "tally" for column in reading.tally}
    return dict.fromkeys(places, "counts") | tally


def _answer(pooled: Pooled) -> str:
    if pooled.table.empty:
        return report_html(pooled, spell=_control_for)
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    pooled.plot(figure.subplots())
    name = f"class_results_{pooled.deck.name}.csv"
    contents = pooled.to_csv().encode("utf-8-sig")  # Excel shows accents only after this mark
    more = f"{image_html(figure)}<p>Save {_link(name, contents, 'text/csv', name)}</p>"
    return report_html(pooled, more, _control_for)
