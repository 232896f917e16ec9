"""Checking the settings of `Rules`, and putting them in words."""

from collections.abc import Callable, Collection, Iterable

from solitaire_lab._common import checks
from solitaire_lab._common.messages import name_of
from solitaire_lab.cards import Card

Match = Callable[[Card, Card], object]


def in_words(match: str | Match, distances: tuple[int, ...], action: str) -> str:
    """Such as "suit or value, distances 1 and 3, jump"."""
    *nearer, farthest = map(str, distances)
    apart = f"distances {', '.join(nearer)} and" if nearer else "distance"
    return f"{match if isinstance(match, str) else _name_of(match)}, {apart} {farthest}, {action}"


def check_match(match: object, names: Collection[str]) -> None:
    """Refuse what is neither a function nor one of the names."""
    if not callable(match) and not (isinstance(match, str) and match in names):
        allowed = f"{', '.join(map(repr, names))} or a function of two cards"
        raise ValueError(checks.about("match", f"must be {allowed}, not {match!r:.80}"))


def distances(given: object, action: str) -> tuple[int, ...]:
    """The distances that were given, checked and rising."""
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    rising = tuple(sorted({checks.whole("distances", distance, 1) for distance in listed}))
    if not rising:
        raise ValueError(checks.about("distances", "must hold at least one distance, such as 2"))
    if action == "discard" and 1 in rising:
        problem = "must be 2 or more to discard: no pile lies between neighbours"
        raise ValueError(checks.about("distances", problem))
    return rising


def _name_of(function: Match) -> str:
    return name_of(function).strip("<>")


def answer(function: Match, left: Card, right: Card) -> bool:
    """What a user's match says of two cards."""
    try:
        return bool(function(left, right))
    except Exception as error:
        raise ValueError(
            f"the match {_name_of(function)}({left}, {right}) raised {type(error).__name__}: "
            f"{error}. A match takes the left card and the right one, and returns True or False"
        ) from error
