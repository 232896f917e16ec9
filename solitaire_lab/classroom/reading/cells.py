"""What a cell holds: a number, a name, or one of the words that may break a tie."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

PILES = "piles?|pile count|actual|montones|pilas|tas|paquets|стоп(ки|ок)"
RESULT = r"result\w*|scores?|результат\w*"
NAME = "(sur)?names?|student|pupil|nombre|apellido|alumno|(pre)?nom|eleve|имя|фамилия"
TALLY = r"games|students|pupils|people|times|counta?|fre[cq]\w*|tally|how|many|effectifs?|частота"
GUESS = r"(guess|predict|expect|estimat)\w*"
DETAIL = "deal|game|id|age|roll|seat|worksheet|minutes|date|seed"
REMARK = "won|win|notes?|comments?"
LABEL = (
    "years?|class|grade|form|period|group|set|table|room|size|lesson|objective|totals?|sum|average"
    "|avg|mean|median[ae]?|mode|m(in|ax)imum|best|worst|fewest|most|lowest|highest|win(ner)?s"
    "|present|absent|moyenne|somme|promedio|media|итого|всего|сумма|среднее|медиана"
)
FEW = 4  # a game seldom ends with so few piles, but so many students may be absent, or tie

_FILLER = "#|no|number|of|how|many|did|your?|have|were|end|with|at|the|left|remaining|final|grand"
_NUMBER = re.compile(r"'?([-+]?\d{1,30}(?:[.,]\d{0,30})?(?:e\+\d\d)?)(?: ?piles?)?", re.IGNORECASE)
_ABSENT = re.compile(r"[-–—]*|abs\w*\.?|n/?a|nan|none|away|ill|sick|ausente|н", re.IGNORECASE)


@lru_cache(4096)
def number_in(cell: str) -> float | None:
    """The number that a cell is, with a decimal point or comma, and perhaps the word "piles"."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:80]).replace("−", "-"))
    return float(found[1].replace(",", ".")) if found else None


def numbers_in(cells: Iterable[str]) -> list[float]:
    return [number for number in map(number_in, cells) if number is not None]


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def is_absence(cell: str) -> bool:
    """Whether a cell is empty, a dash, or a note such as "absent"."""
    return bool(_ABSENT.fullmatch(cell))


@lru_cache(4096)
def is_words(cell: str) -> bool:
    """Whether a cell could be a name or a heading, unlike a typo ("l4"), a time or strokes."""
    letters = r"[^\W\d]{2}" if re.search(r"\d", cell) else r"[^\W\d]|^#$"
    other = re.search(r"\d:\d\d|\d[-/. ]\w{1,9}[-/. ]\d{4}|\d{4}-\d\d|^[IXx| ]+$", cell)
    return bool(re.search(letters, cell)) and not other and not is_number(cell)


def plain(cell: str) -> str:
    """Its start, without capitals or accents."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell[:200].casefold()))


@lru_cache(4096)
def says(cell: str, *kinds: str) -> bool:
    """Whether every word that matters is of these kinds: "Piles left" is, "Piles hoped" is not."""
    text = re.sub(r"\(\d+[-–]\d+\)", "", plain(cell))  # as in "Piles (2-52)"
    words = re.findall(r"pile count|#|[^\W_]+", text)
    words = [word for word in words if not re.fullmatch(_FILLER, word)] or words
    return bool(words) and all(re.fullmatch("|".join(kinds), word) for word in words)


@lru_cache(4096)
def mentions(cell: str, kind: str) -> bool:
    return bool(re.search(rf"\b({kind})\b", plain(cell)))


def is_label(cell: str) -> bool:
    """Whether it names a summary or a setting, as "Class average" does, and so no student."""
    kinds = LABEL, DETAIL, GUESS, TALLY, NAME, PILES, RESULT
    return says(cell, *kinds) and not says(cell, PILES, RESULT)
