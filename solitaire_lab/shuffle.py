"""Numbered shuffles. Frozen: users print deal numbers, so no step here may ever change.

Each (seed, game) starts its own SFC64 generator (Chris Doty-Humphrey's design), hashed in with
SplitMix64's finaliser. `_compiled/deals.py` is the compiled twin.
"""

import inspect
import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from solitaire_lab._common import checks
from solitaire_lab._common.messages import name_of, shortened
from solitaire_lab._common.plurals import counted

T = TypeVar("T")

WORD = 2**64 - 1
HALF = 2**32 - 1
GOLDEN = 0x9E3779B97F4A7C15
MOST_RIFFLES = 100
GAMES_LUCK = 0xD1342543DE82EF95  # changes the seed, so that a game's draws are not its shuffle's


@dataclass(frozen=True, repr=False)
class Riffle:
    """A shuffle by some number of riffles. `riffle` makes one."""

    times: int

    def __post_init__(self) -> None:
        times = checks.whole("the number of riffles", self.times, 0, MOST_RIFFLES)
        object.__setattr__(self, "times", times)

    @property
    def name(self) -> str:
        """The shuffle in words."""
        return counted(self.times, "riffle")

    def shuffled(self, cards: Sequence[T], seed: int, game: int) -> list[T]:
        """The cards of a numbered deal."""
        return riffled(cards, seed, game, self.times)

    def __repr__(self) -> str:
        return f"riffle({self.times})"


def riffle(times: int) -> Riffle:
    """From 0 to 100 riffles, as hands do them, to pass as `shuffle=` in place of the uniform one.

    A riffle follows Gilbert, Shannon and Reeds: cut off a binomial number of cards, then drop each
    next card from a half with a chance in proportion to that half's size. It starts from the deck
    in the order given. For one seed and game, `riffle(n + 1)` is `riffle(n)` and one riffle more.

    Examples
    --------
    >>> from solitaire_lab import riffle
    >>> print(Deck.small(8, 1).shuffled(seed=1, shuffle=riffle(1)))
    A♠ 4♠ 2♠ 5♠ 6♠ 7♠ 8♠ 3♠
    """
    return Riffle(times)


class Luck(random.Random):
    """Python's `Random`, drawing from the stream of one numbered deal."""

    def __init__(self, seed: int, game: int) -> None:
        self._words = words(seed, game)
        self.gauss_next = None

    def random(self) -> float:
        """A number from 0 up to 1: the top 53 bits of the next word."""
        return (next(self._words) >> 11) * 2.0**-53

    def getrandbits(self, k: int, /) -> int:
        """`randrange`, `choice` and `shuffle` draw through this."""
        return sum(next(self._words) << place for place in range(0, k, 64)) & (1 << k) - 1


def luck_for(seed: int, game: int = 0) -> random.Random:
    """The `luck` that a game or a player is given in this numbered game of a run.

    Examples
    --------
    >>> from solitaire_lab import luck_for
    >>> luck_for(seed=1, game=7).random() == luck_for(seed=1, game=7).random()
    True
    """
    seed = checks.whole("seed", seed, 0, checks.LARGEST)
    return Luck(seed ^ GAMES_LUCK, checks.whole("game", game, 0, checks.LARGEST))


def names_luck(function: Callable[..., Any]) -> bool:
    """Whether a function has an argument `luck`, other than a setting that already has a number."""
    with suppress(KeyError, TypeError, ValueError):
        return not isinstance(inspect.signature(function).parameters["luck"].default, Real)
    return False


ShuffleFunction = Callable[[list[Any], Luck], Iterable[Any]]


@dataclass(frozen=True, repr=False)
class OwnShuffle:
    """A user's shuffle: a function of a list of cards and a `Luck`, which returns the cards."""

    function: ShuffleFunction

    @property
    def name(self) -> str:
        """The function's name, with any numbers that `partial` gave it: "overhand(times=3)"."""
        if isinstance(self.function, partial):
            given = self.function.keywords.items()
            numbers = [f"{key}={value}" for key, value in given if isinstance(value, Real)]
            return f"{OwnShuffle(self.function.func).name}({', '.join(numbers)})"
        return name_of(self.function).strip("<>")

    def shuffled(self, cards: Sequence[T], seed: int, game: int) -> list[T]:
        """The cards of a numbered deal. The function must give back just those that it got."""
        try:
            returned = self.function(list(cards), Luck(seed, game))
            return self._checked(returned, cards)
        except Exception as error:
            error.add_note(f"This was in the shuffle {self.name}, with seed {seed}, game {game}.")
            raise

    def order(self, cards: Sequence[T], seed: int, game: int) -> list[int]:
        """The same deal as places in `cards`. Copies of a card keep their order."""
        places: dict[T, deque[int]] = defaultdict(deque)
        for place, card in enumerate(cards):
            places[card].append(place)
        return [places[card].popleft() for card in self.shuffled(cards, seed, game)]

    def _checked(self, returned: object, cards: Sequence[T]) -> list[T]:
        dealt = list(islice(returned, 2 * len(cards))) if isinstance(returned, Iterable) else None
        if dealt is None or not all(isinstance(card, Hashable) for card in dealt):
            raise ValueError(f"a shuffle must return one list of the cards, not {returned!r:.80}")
        before, after = Counter(cards), Counter(dealt)
        if before.items() != after.items():
            faults = [
                f"{verb} {shortened(' '.join(map(str, wrong.elements())))}"
                for verb, wrong in [("lost", before - after), ("added", after - before)]
                if wrong
            ]
            raise ValueError(f"a shuffle must keep the same cards, but it {' and '.join(faults)}")
        return dealt

    def __repr__(self) -> str:
        return self.name


Shuffle = Riffle | OwnShuffle
AnyShuffle = Shuffle | ShuffleFunction  # as a user may give it


def checked_shuffle(shuffle: object) -> Shuffle | None:
    """`shuffle` as a `Shuffle`; or None, which stands for the uniform shuffle."""
    if shuffle is None or isinstance(shuffle, Shuffle):
        return shuffle
    if callable(shuffle):
        with suppress(TypeError, ValueError):
            inspect.signature(shuffle).bind("cards", "luck")
            return OwnShuffle(shuffle)
    allowed = "a Riffle, such as riffle(3), or a function of (cards, luck)"
    raise TypeError(checks.about("shuffle", f"must be {allowed}, not {shuffle!r:.80}"))


def mix(x: int) -> int:
    """A one-to-one scramble of 64 bits."""
    x &= WORD
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


def start(seed: int, game: int) -> tuple[int, int, int]:
    """The generator's state, which is different for every (seed, game)."""
    a = mix(seed + GOLDEN)
    b = mix(a + game * GOLDEN)
    return a, b, mix(b + (a ^ GOLDEN))


def words(seed: int, game: int) -> Iterator[int]:
    """The game's endless stream of 64-bit words."""
    a, b, c = start(seed, game)
    counter = 1
    while True:
        word = a + b + counter & WORD
        a, b, c = b ^ b >> 11, c * 9 & WORD, (c << 24 | c >> 40) + word & WORD
        counter += 1
        yield word


def shuffled(items: Sequence[T], seed: int, game: int) -> list[T]:
    """Take items one at a time, each from a random place among those that remain.

    Half a word, read as a fraction, makes two draws: multiply, take the whole part, repeat. With
    52 cards every pair of draws is within 52 * 51 / 2**32 (under a millionth) of its fair chance.
    """
    remaining = list(items)
    stream = words(seed, game)
    taken = []
    word = fraction = 0
    for k in range(len(items)):
        if k % 4 == 0:
            fraction = word = next(stream)
        elif k % 4 == 2:
            fraction = word >> 32
        fraction = (fraction & HALF) * len(remaining)
        taken.append(remaining.pop(fraction >> 32))
    return taken


def riffled(items: Sequence[T], seed: int, game: int, times: int) -> list[T]:
    """Riffle the items. A random bit for each place says which half fills it, 0 for the top one.

    The number of zeros is then a binomial cut, and all ways to interleave the halves are equally
    likely, as they are when cards drop in proportion to the sizes of the halves.
    """
    order = list(items)
    stream = words(seed, game)
    for _ in range(times):
        bits = sum(next(stream) << place for place in range(0, len(order), 64))
        sides = [bits >> place & 1 for place in range(len(order))]
        cut = sides.count(0)
        halves = iter(order[:cut]), iter(order[cut:])
        order = [next(halves[side]) for side in sides]
    return order
