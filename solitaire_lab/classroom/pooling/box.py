"""The form that pools a class's results, for those who write no Python."""

from typing import Any

import ipywidgets
import traitlets
from matplotlib.figure import Figure

from solitaire_lab._common import checks
from solitaire_lab._common.messages import Argument
from solitaire_lab._tables import decoding
from solitaire_lab.cards import POKER, Deck
from solitaire_lab.classroom.controls import Styles, row, show_if
from solitaire_lab.classroom.form import Form, game_in, link
from solitaire_lab.classroom.kit.box import KitBox, follow
from solitaire_lab.classroom.kit.kit import OBJECTIVE, Kit
from solitaire_lab.classroom.pooling.draft import Draft
from solitaire_lab.classroom.pooling.pooled import Pooled, pooled_from, report_html
from solitaire_lab.classroom.pooling.reading.cells import numbers_in
from solitaire_lab.classroom.pooling.sheet_view import sheet_facts
from solitaire_lab.plots.style import image_html
from solitaire_lab.web.catalogue import ENGLISH, catalogues
from solitaire_lab.widgets.app import Script

CODE_PAGES = {
    "Western (Windows-1252)": "cp1252",
    "Western (Mac Roman)": "mac-roman",
    "Western (DOS 850)": "cp850",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Cyrillic (KOI8-R)": "koi8-r",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Japanese (Shift JIS)": "cp932",
    "Chinese (GB 18030)": "gb18030",
}
# Handed to the scripts, which would otherwise carry every message in every language.
_LABELS = {k: text for k, text in catalogues()[ENGLISH].items() if k.startswith(("pool.", "gone."))}


class PoolBox(Form):
    """A form to type, paste or upload a class's results. It starts with `text`.

    It ticks the rows that it would count and, unless they are bare counts, shows no figure until
    the teacher agrees. `pooled` holds the counts that are ticked, agreed or not.

    `deck` and `objective` are as for `pool`. A `kit` gives them instead; a `KitBox` does so each
    time that it makes one.

    >>> from solitaire_lab.classroom import Kit, PoolBox
    >>> PoolBox("12 25 7", kit=Kit(30, seed=1, objective=12)).pooled.win_rate().wins
    2
    """

    _sheet = traitlets.Any().tag(sync=True)
    _labels = traitlets.Dict(_LABELS).tag(sync=True)
    _most_bytes = traitlets.Int(decoding.MOST_BYTES).tag(sync=True)

    def __init__(
        self,
        text: str = "",
        deck: Deck = POKER,
        objective: int = OBJECTIVE,
        *,
        kit: Kit | KitBox | None = None,
    ) -> None:
        if isinstance(kit, KitBox):
            deck, objective = (kit.kit.deck, kit.kit.objective) if kit.kit else game_in(kit)
        elif kit is not None:
            deck, objective = checks.instance("kit", kit, Kit, "Kit(30, 1)").deck, kit.objective
        super().__init__(deck, objective, "pooling")
        self.pooled: Pooled | None = None
        self._draft = Draft()
        self._file: bytes | None = None  # the last upload
        self._drafts: dict[str, Draft] = {}  # one for each of its sheets
        self._results = ipywidgets.Textarea(
            checks.instance("text", text, str, "'12, 25, 7'"),
            description="Pile counts",
            placeholder="12, 25, 7 …   or a name and a count on each row, or spreadsheet cells",
            rows=5,
            layout={"width": "100%"},
        )
        self._sheets = self._control(ipywidgets.Dropdown(description="Sheet"), "160px", self._open)
        pages = ipywidgets.Dropdown(description="Not Unicode: its code page", options=CODE_PAGES)
        self._code_page = self._control(pages, "250px", self._decode)
        show_if(False, self._sheets, self._code_page)
        upload, view = Script(self, "upload"), Script(self, "sheet_view")
        self.on_msg(self._receive)
        for field in (self._results, self._deck, self._objective):
            field.observe(lambda _: self._attempt(self._pool), "value")
        self.children = [
            row(self._deck, self._objective, upload, self._sheets, self._code_page),
            row(self._results),
            self._message,
            ipywidgets.Box([view, self._answer]).add_class("sl-outcome"),
            Styles(),
        ]
        if isinstance(kit, KitBox):
            follow(kit, self._follow)
        self._attempt(self._pool)

    def _follow(self, deck: Deck, objective: int) -> None:
        self._decks[deck.name] = deck
        self._deck.value, self._objective.value = deck.name, str(objective)

    def _receive(self, _: object, choice: dict[str, Any], files: list[memoryview]) -> None:
        self._attempt(lambda: self._take(bytes(files[0])) if files else self._pool(**choice))

    def _take(self, data: bytes) -> None:
        encoding = decoding.detected(data, decoding.FOR_SHEETS)
        self._file = None  # so that setting the menu back reads nothing
        self._code_page.index, self._file = 0, data
        show_if(not decoding.is_unicode(encoding), self._code_page)
        self._decode(encoding)

    def _decode(self, encoding: str) -> None:
        """An uploaded file goes into the text box, where a typo can be mended."""
        if self._file is None:
            return
        drafts = {name: Draft(text) for name, text in decoding.texts(self._file, encoding).items()}
        cards = len(self._decks[self._deck.value])
        fullest = max(drafts, key=lambda name: _possible_counts(drafts[name], cards))
        self._drafts = drafts
        self._sheets.options = list(drafts)
        self._sheets.value = fullest
        show_if(len(drafts) > 1, self._sheets)
        self._open(fullest)

    def _open(self, name: str | None) -> None:
        if name is not None:
            self._draft = self._drafts[name]
            self._draft.agreed = False
            self._results.value = self._draft.text
            self._pool()

    def _pool(self, **choice: object) -> None:
        self.pooled, draft, text = None, self._draft, self._results.value
        if text != draft.text:  # to read the file again would undo the edit
            show_if(False, self._code_page)
        try:
            reading = draft.read(text, len(self._decks[self._deck.value]), choice)
            self.pooled = pooled_from(reading, *game_in(self))
        finally:
            self._sheet = sheet_facts(draft) if draft.sheet.rows else None
            self._answer.value = self._report(self.pooled) if self.pooled else ""

    def _spell(self, argument: Argument) -> str:
        if argument.name == "encoding":
            return "the menu of code pages"
        several = isinstance(argument.value, list) and len(argument.value) > 1
        menu = "each menu" if several else "its menu"
        if argument.name == "column":
            return f"“piles” in {menu}"
        return f"“how many” in {menu}" if argument.name == "tally" else "the box beside it"

    def _report(self, pooled: Pooled) -> str:
        settled = self._draft.is_settled
        chart = _chart(pooled) if settled and len(pooled.table) else ""
        return report_html(pooled, chart, self._spell, findings=settled)

    def _settings(self) -> dict[str, Any] | None:
        try:
            deck, objective = game_in(self)
        except ValueError:
            return None
        return {"kind": "pool", "deck": deck.name, "objective": objective}


def _possible_counts(draft: Draft, cards: int) -> int:
    return sum(2 <= n <= cards for row in draft.sheet.body for n in numbers_in(row.cells))


def _chart(pooled: Pooled) -> str:
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    pooled.plot(figure.subplots())
    name = f"class_results_{pooled.deck.name}.csv"
    contents = pooled.to_csv().encode("utf-8-sig")  # Excel shows accents only after this mark
    return f"{image_html(figure)}<p>Save {link(name, contents, 'text/csv', name)}</p>"
