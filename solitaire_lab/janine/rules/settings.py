"""Checking the settings of a set of rules, and putting them into words."""

from collections.abc import Collection, Iterable, Mapping

from solitaire_lab._common import checks
from solitaire_lab.cards import value_label

Points = Mapping[int, int] | tuple[tuple[int, int], ...]  # a value, and what it counts
Layout = tuple[tuple[int, ...], int, bool]  # sizes, piles, grows

KING = 13  # the highest value
SIZE_NAMES = {1: "singles", 2: "pairs", 3: "triples", 4: "fours"}
MOST_STARTING_PILES = 8
MOST_POINTS = 1000
MOST_SUMS_NAMED = 12
VARIANTS: tuple[Layout, ...] = (
    ((1, 2), 4, False),
    ((2,), 4, False),
    ((1, 2), 2, True),
    ((2,), 2, True),
    ((1, 2, 3), 4, False),
)


class Settings:
    """The part of `Rules` that has no say in play."""

    sizes: tuple[int, ...]
    piles: int
    grows: bool
    sums: Collection[int] | None  # kept as a frozenset
    points: Points  # kept as pairs, by rising value

    def __post_init__(self) -> None:
        checked = {
            "sizes": _checked_sizes(self.sizes),
            "piles": checks.whole("piles", self.piles, 1, MOST_STARTING_PILES),
            "grows": checks.instance("grows", self.grows, bool, "True"),
            "sums": None if self.sums is None else _checked_sums(self.sums),
            "points": _checked_points(self.points),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def as_posted(self) -> bool:
        """Whether the sums are the primes and each card counts its value, as in the post."""
        return self.sums is None and not self.points

    @property
    def name(self) -> str:
        """The name of a preset, such as "variant 1", or else a description."""
        if (layout := (self.sizes, self.piles, self.grows)) in VARIANTS:
            name = f"variant {number}" if (number := VARIANTS.index(layout)) else "standard"
        else:
            piles = "pile" if self.piles == 1 else "piles"
            name = f"{self.moves_named} on {self.piles} {'growing ' if self.grows else ''}{piles}"
        changes = [] if self.sums is None else [f"sums {_listed(self.sums)}"]
        if self.points:
            counted = (f"{value_label(value)} as {n}" for value, n in dict(self.points).items())
            changes.append(", ".join(counted))
        return f"{name} with {' and '.join(changes)}" if changes else name

    @property
    def moves_named(self) -> str:
        """The sizes of move in words, such as "singles and pairs"."""
        return " and ".join(SIZE_NAMES[size] for size in self.sizes)

    @property
    def sums_named(self) -> str:
        """What a total must be, in words: "prime", or "one of the sums 2, 3, 5"."""
        return "prime" if self.sums is None else f"one of the sums {_listed(self.sums)}"

    def __repr__(self) -> str:
        sums = "" if self.sums is None else f", sums={{{', '.join(map(str, sorted(self.sums)))}}}"
        points = f", points={dict(self.points)}" if self.points else ""
        return f"Rules(sizes={self.sizes}, piles={self.piles}, grows={self.grows}{sums}{points})"


def _checked_sizes(sizes: object) -> tuple[int, ...]:
    given = sizes if isinstance(sizes, Iterable) and not isinstance(sizes, Mapping) else ()
    if not (checked := {checks.whole("a move size", size, 1, max(SIZE_NAMES)) for size in given}):
        advice = f"must list the move sizes, such as (1, 2), not {sizes!r:.80}"
        raise ValueError(checks.about("sizes", advice))
    return tuple(sorted(checked))


def _checked_sums(sums: object) -> frozenset[int]:
    if isinstance(sums, Mapping):  # or its keys would be taken for the sums
        advice = "must be one set, such as {2, 3, 5, 8}, for moves of every size, and not a dict"
        raise ValueError(checks.about("sums", advice))
    given = sums if isinstance(sums, Iterable) and not isinstance(sums, str | bytes) else ()
    largest = max(SIZE_NAMES) * MOST_POINTS
    if not (checked := frozenset(checks.whole("a sum", total, 0, largest) for total in given)):
        advice = f"must hold at least one sum, such as {{2, 3, 5, 8}}, not {sums!r:.80}"
        raise ValueError(checks.about("sums", advice))
    return checked


def _checked_points(points: Points | None) -> Points:
    try:
        given = dict(() if points is None else points)
    except (TypeError, ValueError):
        advice = f"must say what values count, such as {{1: 14}}, not {points!r:.80}"
        raise ValueError(checks.about("points", advice)) from None
    checked = (
        (
            checks.whole("a value that gets points", value, 1, KING),
            checks.whole(f"the points of value {value}", counts, 0, MOST_POINTS),
        )
        for value, counts in given.items()
    )
    return tuple(sorted((value, counts) for value, counts in checked if counts != value))


def _listed(sums: Collection[int]) -> str:
    *rest, last = map(str, sorted(sums))
    if len(sums) > MOST_SUMS_NAMED:
        return f"{', '.join(rest[:4])}, …, {last} ({len(sums)} in all)"
    return ", ".join([*rest, last])
