"""What a cell holds: a number, a name, or the words of a heading."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Words are matched whole, without capitals or accents.
PILES = "pile piles monton montones pila pilas tas paquet paquets стопки стопок"
NAME = """name names surname student students pupil pupils nombre nombres apellido apellidos alumno
    alumnos estudiante estudiantes nom noms prenom prenoms eleve eleves имя фамилия"""
TALLY = """games students pupils people count counts frequency tally alumnos partidas frecuencia
    frecuencias eleves parties effectif effectifs"""
DETAIL = """game games id age roll seat sheet worksheet minutes time date seed year class group
    period won taken note notes comment comments partida ficha edad semilla partie fiche graine"""
DEAL = "deal deals reparto donne"
_GUESS = "guess|predic|pronost|expect|estim|previs|prevu"

_FILLER = """# no n o s number numbers of how many did do you your have were end ended with at most
    the left remaining final grand first last numero de del el al cuantos quedan finales combien du
    des d a la le fin restant restants restante restantes"""
_NUMBER = re.compile(
    r"'?([-+]?\d{1,30}(?:[.,]\d{0,30})?(?:e\+\d\d)?)(?: ?(?:piles?|montones|tas))?"
)
_ABSENT = re.compile(r"[-–—]*|abs\w*\.?|n/?a|nan|none|away|ill|sick|ausente|н", re.IGNORECASE)


@lru_cache(4096)
def number_in(cell: str) -> float | None:
    """The number that a cell is, with a decimal point or comma, and perhaps the word "piles"."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell[:80].lower()).replace("−", "-"))
    return float(found[1].replace(",", ".")) if found else None


def numbers_in(cells: Iterable[str]) -> list[float]:
    return [number for number in map(number_in, cells) if number is not None]


def is_number(cell: str) -> bool:
    return number_in(cell) is not None


def is_absence(cell: str) -> bool:
    return bool(_ABSENT.fullmatch(cell))


@lru_cache(4096)
def is_words(cell: str) -> bool:
    """Whether a cell could be a name or a heading, unlike a typo ("l4"), a time or strokes."""
    letters = r"[^\W\d]{2}" if re.search(r"\d", cell) else r"[^\W\d]|^#$"
    other = re.search(r"\d:\d\d|\d[-/. ]\w{1,9}[-/. ]\d{4}|\d{4}-\d\d|^[IXx| ]+$", cell)
    return bool(re.search(letters, cell)) and not other and not is_number(cell)


@lru_cache(4096)
def _words(text: str) -> frozenset[str]:
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return frozenset(re.findall(r"#|[^\W_]+", plain))


def mentions(cell: str, kind: str) -> bool:
    return not _words(cell[:200]).isdisjoint(_words(kind))


def mentions_guess(cell: str) -> bool:
    return any(re.match(_GUESS, word) for word in _words(cell[:200]))


@lru_cache(4096)
def says(cell: str, kind: str, also: str = "") -> bool:
    """Whether it has a word of this kind and no other that matters, as "Piles left" has.

    Brackets do not matter, nor numbers but a last one: "Group 2" may be who played.
    """
    text = re.sub(r"(?i)\(.*?\)|\d+ (?=\w)|(?<=pile) counts?", " ", cell[:200])
    return mentions(text, kind) and _words(text) <= _words(f"{kind} {also} {_FILLER}")
