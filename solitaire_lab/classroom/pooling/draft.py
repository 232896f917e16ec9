"""One sheet in the pooling form, and what the teacher has settled about it."""

from difflib import SequenceMatcher
from typing import Any

from solitaire_lab._common.messages import arguments_of
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.pooling.reading.cells import numbers_in
from solitaire_lab.classroom.pooling.reading.counting import Choices, Reading
from solitaire_lab.classroom.pooling.reading.sheet import Sheet
from solitaire_lab.classroom.pooling.reading.sources import sheet_of

MOST_FOLLOWED = 2000  # rows whose choices follow them through an edit


class Draft:
    def __init__(self, text: str = "", uploaded: bool = False) -> None:
        self.text, self.sheet, self._uploaded = text, Sheet(text), uploaded
        self.reading: Reading | None = None
        self._questions: list[object] = []
        self._uses: list[str] = []  # for each column "counts", "tally" or "", once chosen
        self._ticks: dict[int, bool] = {}  # by row
        self._ends: tuple[int, int] | None = None  # the first and last student, once agreed

    @property
    def agreed(self) -> bool:
        return self._ends is not None

    @property
    def is_sheet(self) -> bool:
        """Whether there is anything to confirm, as there is not in counts typed alone."""
        if self.reading is None or (len(self.sheet.rows) < 2 and not self._uploaded):
            return False
        worded = self.sheet.heading.number or any(entry.name for entry in self.reading.entries)
        table = self.reading.counts and any(row.filled[1:] for row in self.sheet.rows)
        return bool(self._uploaded or worded or table)

    @property
    def is_settled(self) -> bool:
        return self.agreed or not self.is_sheet

    def possible_counts(self, cards: int) -> int:
        return sum(2 <= n <= cards for row in self.sheet.body for n in numbers_in(row.cells))

    def choose(self, choice: dict[str, Any]) -> None:
        """Take {"uses": [...]}, {"row": n, "counted": bool} or {"ends": [first, last]}."""
        if "ends" in choice:
            self._ends = min(choice["ends"]), max(choice["ends"])
        elif "uses" in choice:
            self._uses = choice["uses"]
            if self._ends is None and self.reading and self.reading.counted:
                self._ends = self.reading.first, self.reading.last
        else:
            self._ticks[choice["row"]] = choice["counted"]

    def edit(self, text: str) -> None:
        """Choices follow their rows. A mended cell needs no new agreement, but a new row does."""
        self.reading, self._questions = None, []
        if text == self.text:
            return
        old, self.text, self.sheet = self.sheet, text, Sheet("")
        self.sheet = sheet_of(text)
        moved = _moved(old, self.sheet)
        self._ticks = {moved[n]: ticked for n, ticked in self._ticks.items() if n in moved}
        if not moved or old.heading.cells != self.sheet.heading.cells:
            self._uses, self._ends, self._uploaded = [], None, False
        if self._ends and {*self._ends} <= {*moved} and len(moved) == len(self.sheet.rows):
            self._ends = moved[self._ends[0]], moved[self._ends[1]]
        else:
            self._ends = None

    def read(self, cards: int) -> Reading:
        counts, tally = (
            [at for at, use in enumerate(self._uses, 1) if use == wanted]
            for wanted in ("counts", "tally")
        )
        choices = Choices(
            column=counts if counts or (self._uses and not tally) else None,
            tally=tally or None,
            include=[row for row, ticked in self._ticks.items() if ticked],
            exclude=[row for row, ticked in self._ticks.items() if not ticked],
            ends=self._ends,
        )
        try:
            self.reading = Reading(self.sheet, cards, choices)
        except ValueError as error:
            self._questions = [error]
            raise
        self._questions = [*self.reading.problems]
        return self.reading

    def uses(self) -> dict[str, str]:
        """By letter, which columns are the "counts", a "tally", or still "unsure"."""
        asked = (
            a.value for one in self._questions for a in arguments_of(one) if a.name == "column"
        )
        uses = {letter: "unsure" for some in asked if isinstance(some, list) for letter in some}
        if reading := self.reading:
            places = [column.place for column in reading.counts] or [at for _, at in reading.marks]
            uses |= {letter_of(at): "counts" for at in places}
            uses |= {column.letter: "tally" for column in reading.tally}
        return uses | {letter_of(at): use for at, use in enumerate(self._uses) if use}


def _moved(old: Sheet, new: Sheet) -> dict[int, int]:
    """Where each row went, if it stayed or was mended. Nothing, if this is another sheet."""
    before, after = ([tuple(row.cells) for row in s.rows[:MOST_FOLLOWED]] for s in (old, new))
    matcher = SequenceMatcher(None, before, after)
    if matcher.ratio() <= 0.5:
        return {}
    return {
        was.number: now.number
        for _, i, i_end, j, j_end in matcher.get_opcodes()
        if i_end - i == j_end - j
        for was, now in zip(old.rows[i:i_end], new.rows[j:j_end], strict=True)
    }
