import math
from itertools import islice, permutations

import numpy as np
import pytest
from scipy import stats

from solitaire_lab import Deck, shuffle
from solitaire_lab._compiled.deals import deal, orders
from solitaire_lab.shuffle import riffle

LEVEL = 1e-4


def assert_uniform(cells, count):
    observed = np.unique(cells, return_counts=True, axis=0)[1]
    assert len(observed) == count
    assert LEVEL < stats.chisquare(observed).pvalue < 1 - LEVEL


# Users print deal numbers. If this fails, mend the code and never these lines.
@pytest.mark.parametrize(
    ("name", "seed", "game", "cards"),
    [
        (
            "poker",
            417,
            0,
            "2♥ 2♦ 5♦ 6♠ 8♠ A♠ 7♠ Q♠ 4♥ Q♥ Q♦ A♣ 6♦ K♠ 7♣ Q♣ 8♣ 4♦ J♣ 10♦ 10♣ 4♠ 8♦ 6♥ 9♣ 2♠ 9♦"
            " A♦ K♥ J♠ J♥ 7♦ K♣ J♦ A♥ 3♥ 8♥ 5♣ 7♥ 5♥ 4♣ 3♠ K♦ 10♠ 6♣ 3♦ 9♥ 10♥ 2♣ 9♠ 5♠ 3♣",
        ),
        (
            "poker",
            2**64 - 1,
            2**64 - 1,
            "A♦ Q♠ 4♠ J♦ 9♥ 9♦ 8♠ 4♣ Q♦ 10♦ 4♥ 3♠ 3♦ A♠ 5♣ 2♥ 10♠ 7♠ 7♣ 7♥ J♣ J♥ 6♣ 8♥ 7♦ 9♠ 8♣"
            " 8♦ 10♣ 5♦ 2♠ 10♥ J♠ 3♣ 6♥ K♠ A♥ 9♣ 5♠ 2♦ K♦ 6♠ A♣ 6♦ 2♣ K♣ 5♥ Q♥ K♥ 4♦ Q♣ 3♥",
        ),
        (
            "spanish-48",
            0,
            0,
            "11-copas 10-bastos 8-oros 5-espadas 1-oros 6-espadas 9-copas 6-bastos 11-bastos "
            "3-espadas 2-bastos 1-bastos 12-copas 5-copas 6-oros 3-bastos 4-oros 9-bastos "
            "1-espadas 2-espadas 4-copas 2-oros 9-espadas 5-oros 3-copas 11-oros 8-espadas "
            "11-espadas 8-copas 3-oros 10-espadas 12-espadas 7-copas 8-bastos 1-copas 7-oros "
            "4-espadas 12-oros 7-bastos 10-oros 12-bastos 9-oros 5-bastos 6-copas 4-bastos "
            "10-copas 2-copas 7-espadas",
        ),
        (
            "spanish-40",
            1,
            5,
            "1-espadas 4-copas 2-bastos 5-bastos 5-oros 10-espadas 4-espadas 3-bastos 7-espadas"
            " 12-oros 4-bastos 1-bastos 10-copas 3-espadas 6-espadas 7-copas 2-espadas 4-oros "
            "1-oros 7-bastos 6-oros 12-bastos 1-copas 11-espadas 10-bastos 10-oros 6-copas "
            "3-oros 5-espadas 12-espadas 11-copas 7-oros 5-copas 11-bastos 12-copas 6-bastos "
            "11-oros 3-copas 2-oros 2-copas",
        ),
        (
            "russian",
            1,
            10**12,
            "K♥ J♠ J♥ 7♥ 6♠ J♣ 10♥ 6♦ 8♦ J♦ A♠ 8♥ 10♦ Q♥ K♣ 6♣ Q♣ 9♦ A♥ 10♠ 7♣ 8♠ 8♣ 10♣ 9♠ Q♠ "
            "A♦ K♠ 6♥ Q♦ 9♥ A♣ 7♠ 7♦ 9♣ K♦",
        ),
        (
            "piquet",
            2**53 + 1,
            1,
            "7♦ K♥ K♠ 10♥ 9♠ 8♦ 9♦ A♠ 7♣ K♣ J♣ A♣ J♦ 8♥ 10♣ 8♣ Q♣ 10♦ J♠ 7♠ 8♠ A♦ Q♦ 9♣ 9♥ 10♠ "
            "J♥ 7♥ K♦ Q♥ Q♠ A♥",
        ),
    ],
)
def test_deal_numbers_are_frozen(name, seed, game, cards):
    assert str(Deck.named(name).shuffled(seed, game)) == cards


def test_the_generator_is_sfc64():
    theirs = np.random.SFC64()
    state = np.array([*shuffle.start(7, 9), 1], np.uint64)
    theirs.state = {**theirs.state, "state": {"state": state}}
    assert list(islice(shuffle.words(7, 9), 50)) == theirs.random_raw(50).tolist()


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 31, 52, 64, 128, 208, 255, 256, 400])
def test_the_compiled_shuffle_is_the_plain_one(size):
    seed, games = 2**64 - size, range(2**62, 2**62 + 260)
    expected = [shuffle.shuffled(range(size), seed, game) for game in games]
    assert orders(size, seed, games).tolist() == expected
    assert np.array_equal(deal(np.arange(size) % 13, seed, games), np.array(expected) % 13)


@pytest.mark.parametrize("size", [1, 2, 52, 63, 64, 65, 128, 400])
@pytest.mark.parametrize("times", [0, 1, 2, 7])
def test_the_compiled_riffle_is_the_plain_one(size, times):
    seed, games = 2**64 - size, range(2**62, 2**62 + 20)
    expected = [shuffle.riffled(range(size), seed, game, times) for game in games]
    assert orders(size, seed, games, riffle(times)).tolist() == expected


# As frozen as the uniform shuffle.
@pytest.mark.parametrize(
    ("packs", "times", "seed", "game", "cards"),
    [
        (1, 1, 417, 0, "A♠ 2♠ 2♦ 3♦ 3♠ 4♠ ... J♣ Q♥ Q♣ K♥ K♣ A♦"),
        (1, 3, 1, 7, "3♦ 6♥ 10♦ 6♣ 10♠ J♠ ... 9♠ Q♥ 4♠ 5♣ K♥ 5♥"),
        (2, 7, 2**64 - 1, 2**64 - 1, "2♦ K♦ A♥ K♣ 10♦ 4♦ ... 9♠ 9♦ 6♦ 7♦ 7♥ 5♥"),
    ],
)
def test_riffled_deal_numbers_are_frozen(packs, times, seed, game, cards):
    deck = Deck.poker().packs(packs).shuffled(seed, game, riffle(times))
    assert f"{deck[:6]} ... {deck[-6:]}" == cards


@pytest.mark.parametrize("times", [1, 2, 3])
def test_riffles_give_each_order_the_chance_that_its_rising_sequences_imply(times):
    """With r rising sequences, that chance is C(2**times + n - r, n) / 2**(times * n)."""
    size, games = 5, 200_000
    dealt, observed = np.unique(
        orders(size, 1, range(games), riffle(times)) @ size ** np.arange(size), return_counts=True
    )
    chances = {}
    for order in permutations(range(size)):
        rising = 1 + np.sum(np.diff(np.argsort(order)) < 0)
        if ways := math.comb(2**times + size - rising, size):
            chances[order @ size ** np.arange(size)] = ways / 2 ** (times * size)
    assert set(dealt) == set(chances)
    expected = [games * chances[order] for order in dealt]
    assert LEVEL < stats.chisquare(observed, expected).pvalue < 1 - LEVEL


@pytest.mark.parametrize("times", [-1, 1.5, "3", None, 101])
def test_bad_riffles(times):
    with pytest.raises(ValueError, match="number of riffles must be a whole number from 0 to 100"):
        riffle(times)


@pytest.mark.parametrize("given", [3, "riffle", riffle])
def test_a_shuffle_must_be_a_riffle(given):
    with pytest.raises(TypeError, match=r"such as riffle\(3\)"):
        Deck.poker().shuffled(1, shuffle=given)


@pytest.mark.parametrize("size", [3, 6])
def test_all_orders_of_a_small_deck_are_equally_likely(size):
    decks = deal(np.arange(size), 1, range(500_000))
    assert_uniform(decks @ size ** np.arange(size), math.factorial(size))


def test_every_card_is_equally_likely_in_every_position():
    decks = deal(np.arange(52), 1, range(500_000))
    observed = np.array([np.bincount(column) for column in decks.T])
    # The rows and columns of permutations have fixed sums, hence the factor and the 51 * 51.
    statistic = stats.chisquare(observed.ravel()).statistic * 51 / 52
    assert LEVEL < stats.chi2.sf(statistic, 51 * 51) < 1 - LEVEL


@pytest.mark.parametrize("position", [0, 1, 2, 3, 4, 25, 50])
def test_neighbouring_cards_are_unrelated(position):
    decks = deal(np.arange(52), 2, range(300_000)).astype(int)
    assert_uniform(52 * decks[:, position] + decks[:, position + 1], 52 * 51)


@pytest.mark.parametrize("position", [0, 4, 8, 51])
def test_neighbouring_games_are_unrelated(position):
    cards = deal(np.arange(52), 3, range(400_000))[:, position].astype(int)
    assert_uniform(52 * cards[::2] + cards[1::2], 52 * 52)


def test_neighbouring_seeds_are_unrelated_and_share_no_deck():
    decks = np.array([deal(np.arange(52), seed, range(200)) for seed in range(1000)])
    assert len({deck.tobytes() for deck in decks.reshape(-1, 52)}) == 200_000
    firsts = decks[:, :, 0].astype(int)
    assert_uniform((52 * firsts[::2] + firsts[1::2]).ravel(), 52 * 52)


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "1", None, 1e18])
def test_bad_seeds(seed):
    with pytest.raises(ValueError, match="seed") as error:
        Deck.poker().shuffled(seed)
    assert repr(seed) in str(error.value)
