"""What one cell says: a number, or a heading or label that can break a tie."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache


class Role(Enum):
    """What a heading or a label stands for. Its value is the words that say so."""

    PILES = "pile piles pile_count actual montones pilas tas paquets стопки стопок"
    RESULT = "result results score scores résultat resultado результат"
    GAMES = (
        "games students pupils people times count frequency freq tally how_many "
        "effectif effectifs fréquence frecuencia частота"
    )
    NAME = "name names surname student pupil nombre apellido alumno nom prénom élève имя фамилия"
    GUESS = "guess guesses guessed predict predicted prediction expect expected estimate estimated"
    SETTING = (
        "deal game id age worksheet table seat year class grade form period group set room size "
        "lesson date seed objective"
    )
    REMARK = "won win note notes comment comments"
    SUMMARY = (
        "total totals sum average avg mean median mode minimum maximum best worst fewest most "
        "lowest highest winners wins present absent moyenne somme médiane promedio media mediana "
        "итого всего сумма среднее медиана"
    )


FEW = 4  # a game seldom ends with so few piles, but so many are often absent
NOT_COUNTS = (Role.GUESS, Role.SETTING, Role.NAME, Role.REMARK)

_ROLES = {word.replace("_", " "): role for role in Role for word in role.value.split()}
_FILLERS = (
    "no number of how many did you your have end with at the left remaining final first grand"
)
_NUMBER = re.compile(r"'?([-+]?\d{1,30}(?:[.,]\d{0,30})?(?:e\+\d\d)?)(?: ?piles?)?", re.IGNORECASE)
_ABSENT = re.compile(r"[-–—]*|abs\w*\.?|#?n/?a|nan|none|away|ill|sick|ausente|н", re.IGNORECASE)


@lru_cache(4096)
def number_in(cell: str) -> float | None:
    """The number that a cell is, with a decimal point or comma, and perhaps the word "piles"."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:80]).replace("−", "-"))
    return float(found[1].replace(",", ".")) if found else None


def is_number(cell: str) -> bool:
    """Whether `number_in` finds one."""
    return number_in(cell) is not None


def is_words(cell: str) -> bool:
    """Whether a cell could be a name or heading, unlike a typo ("l4"), a time or strokes."""
    letters = r"[^\W\d]{2}" if re.search(r"\d", cell) else r"[^\W\d]"
    other = re.search(r"\d:\d\d|\d[-/. ]\w{1,9}[-/. ]\d{4}|\d{4}-\d\d|^[I| ]+$", cell)
    return bool(re.search(letters, cell)) and not other and not is_number(cell)


def is_absence(cell: str) -> bool:
    """Whether a cell is empty, a dash, or a note such as "absent"."""
    return bool(_ABSENT.fullmatch(cell))


@lru_cache(4096)
def roles(cell: str) -> set[Role | None]:
    """The role of each word that matters. None stands for a word, or a number, that is unknown."""
    words = re.findall(r"[^\W_]+", cell[:200].casefold())
    if whole := _ROLES.get(" ".join(words)):
        return {whole}
    return {_ROLES.get(word) for word in words if word not in _FILLERS.split()}


def role(cell: str) -> Role | None:
    """What a cell stands for, if all its words agree: "Total piles" is a summary, not the piles."""
    found = roles(cell)
    if Role.GUESS in found:
        return Role.GUESS
    if None in found or {Role.PILES, Role.GAMES} == found:  # "Count of piles" could be either
        return None
    return next((one for one in [Role.SUMMARY, *Role] if one in found), None)


def is_label(cell: str) -> bool:
    """Whether a cell names a summary or a setting, as "Class average" does, and no student."""
    return None not in roles(cell) and not roles(cell) <= {Role.NAME, Role.REMARK}
