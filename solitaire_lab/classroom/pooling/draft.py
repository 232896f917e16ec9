"""One sheet in the pooling form, with the teacher's ticks and choice of columns."""

from collections import Counter
from typing import Any

from solitaire_lab._common.messages import arguments_of
from solitaire_lab._tables.rows import letter_of
from solitaire_lab.classroom.pooling.reading.counting import Reading
from solitaire_lab.classroom.pooling.reading.sheet import Sheet
from solitaire_lab.classroom.pooling.reading.sources import sheet_of


class Draft:
    def __init__(self, text: str = "") -> None:
        self.text, self.sheet = text, Sheet(text)
        self.reading: Reading | None = None
        self.digest = ""  # of what is counted. A Yes names it, and so agrees to nothing unseen.
        self.agreed = False
        self._questions: list[object] = []
        self._uses: list[str] = []  # for each column "counts", "tally" or "", once chosen
        self._ticks: dict[int, bool] = {}  # by row

    @property
    def is_settled(self) -> bool:
        """Whether the teacher has agreed, or these are bare counts that need no question."""
        listed = self.reading is not None and not self.reading.counts
        return self.agreed or (listed and self.sheet.is_bare() and not self._ticks)

    def read(self, text: str, cards: int, choice: dict[str, Any]) -> Reading:
        """`choice` is {"uses": [...]}, {"tick": [row, counted]}, {"agree": digest} or empty."""
        by_tick = "tick" in choice and self.is_settled
        self.reading, self._questions = None, []
        self._uses = choice.get("uses", self._uses)
        self._ticks.update([choice["tick"]] if "tick" in choice else [])
        if text != self.text:
            self._edit(text)
        counts = [at for at, use in enumerate(self._uses, 1) if use == "counts"]
        tally = [at for at, use in enumerate(self._uses, 1) if use == "tally"]
        try:
            self.reading = Reading(
                self.sheet,
                cards,
                column=counts if counts or (self._uses and not tally) else None,
                tally=tally or None,
                include={row for row, ticked in self._ticks.items() if ticked},
                exclude={row for row, ticked in self._ticks.items() if not ticked},
            )
        except ValueError as error:
            self._questions = [error]
            raise
        self._questions = [*self.reading.problems]
        digest = str(hash(tuple((e.name, e.cell, games) for e, games in self.reading.counted)))
        unchanged = self.agreed and digest == self.digest
        self.digest, self.agreed = digest, choice.get("agree") == digest or by_tick or unchanged
        return self.reading

    def _edit(self, text: str) -> None:
        """A tick follows its row, and the columns last until this is another sheet."""
        old, self.text, self.sheet = self.sheet, text, Sheet("")
        self.sheet = sheet_of(text)
        before, after = _numbers(old), _numbers(self.sheet)
        moved = {number: after[row] for row, number in before.items() if row in after}
        self._ticks = {moved[n]: ticked for n, ticked in self._ticks.items() if n in moved}
        if not moved or old.heading.cells != self.sheet.heading.cells:
            self._uses = []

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


def _numbers(sheet: Sheet) -> dict[tuple[object, ...], int]:
    """Each row's number, by its cells and by how many rows above it have the same."""
    seen: Counter[tuple[str, ...]] = Counter()
    numbers: dict[tuple[object, ...], int] = {}
    for row in sheet.rows:
        seen[cells := tuple(row.cells)] += 1
        numbers[cells, seen[cells]] = row.number
    return numbers
