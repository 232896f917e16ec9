"""Designed decks, exact counts, searches and the reader, each on one core."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from solitaire_lab import Deck, DeckError, impossible

ONE_CORE: dict[str, Any] = {"workers": 1, "progress": False}


def seconds(work: Callable[[], object]) -> float:
    """Processor time, which other programs on the machine disturb less than the wall clock."""
    started = time.process_time()
    with suppress(DeckError):
        work()
    return time.process_time() - started


def show_rate(name: str, count: int, work: Callable[[int], object], target: str = "") -> None:
    work(1)  # compiles
    print(f"{name}: {count / seconds(lambda: work(count)):,.0f} a second{target}")


def main() -> None:
    for deck in (Deck.poker(), Deck.spanish(48), Deck.spanish(40)):
        build = partial(impossible.five_to_two, deck=deck, seed=1, backtrack=True, **ONE_CORE)
        show_rate(f"five to two, backtracking, {deck.name}", 10_000, build, " (target: 1,000)")

    for values, suits in [(3, 4), (4, 3), (6, 2), (7, 2)]:
        taken = seconds(partial(impossible.exact, Deck.small(values, suits), **ONE_CORE))
        target = " (target: 10 s, with any compiling)" if values * suits == 12 else ""
        print(f"exact, {values} values in {suits} suits: {taken:.2f} s{target}")

    def search(pins: dict[int, Any], budget: int) -> object:
        return impossible.find(52, pins, seed=1, budget=budget, limit=1000, **ONE_CORE)

    show_rate("find, no pins", 10_000_000, partial(search, {}))
    show_rate("find, three pins", 1_000_000, partial(search, {1: "QS", 2: "Hearts", -1: 7}))
    show_rate("longest chain", 1_000_000, partial(impossible.longest_chain, seed=1, **ONE_CORE))
    show_rate("best swap", 30_000, partial(impossible.simulate_swap, seed=1, **ONE_CORE))

    text = Deck.poker().shuffled(1).to_text("english")
    show_rate("reading a deck", 20, lambda count: [Deck.parse(text) for _ in range(count)])
    for name, refused in [("2 MB", "QS" * 1_000_000), ("deep nesting", "[" * 900_000)]:
        print(f"refusing {name}: {1000 * seconds(partial(Deck.parse, refused)):.1f} ms")
