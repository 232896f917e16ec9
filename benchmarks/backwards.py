"""The game read backwards, on one core. Its estimate is set beside the vector kernel's."""

from functools import partial

from benchmarks import median_rates
from benchmarks.decks import ONE_CORE, seconds, show_rate
from solitaire_lab import Card, Deck, impossible, stored
from solitaire_lab.cards import ALL_SUITS
from solitaire_lab.impossible import backwards

WITHIN = 0.005
GAMES = 20_000_000  # that are timed, of those needed


def main() -> None:
    estimate = partial(backwards.win_chance, seed=1, **ONE_CORE)
    play = partial(impossible.simulate, seed=1, **ONE_CORE)
    large = Deck(Card(value, suit) for suit in ALL_SUITS for value in range(1, 13))
    play(1)  # these compile
    estimate(last=3, within=0.05)
    estimate(large, last=3, within=0.05)
    backwards.exact_chance(last=3)

    chance = stored.run("impossible_poker").win_rate().value
    needed = (1.96 / WITHIN) ** 2 * (1 - chance) / chance
    taken = median_rates(
        {
            "vector": lambda: seconds(partial(play, GAMES)) * needed / GAMES,
            "backwards": lambda: seconds(partial(estimate, within=WITHIN)),
        }
    )
    print(
        f"52 cards to within {WITHIN:.1%}: {taken['backwards']:.2f} s, against the vector kernel's "
        f"{taken['vector']:.1f} s: {taken['vector'] / taken['backwards']:.1f} times sooner "
        "(target: 4, toward 10)"
    )
    tiny = seconds(lambda: print(estimate(large, within=0.01)))
    print(f"12 values in 8 suits to within 1%: {tiny:.1f} s (target: 60 s)")

    for last in 10, 11:
        counting = seconds(partial(backwards.exact_chance, last=last, **ONE_CORE))
        print(f"exact chance, the last {last} of 52 cards: {counting:.2f} s")
    show_rate("winning decks", 10_000, partial(backwards.winning_decks, seed=1, **ONE_CORE))
    show_rate("foresight", 1_000_000, partial(backwards.foresight, seed=1, **ONE_CORE))
