from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from solitaire_lab import Card, Deck, Estimate, impossible, load
from solitaire_lab._compiled import pinning
from solitaire_lab.cards.pins import Pins
from solitaire_lab.stats import agreement

POKER = Deck.poker()
SIX = Deck.small(3, 2)


def obeys(order, pins):
    cards = {position: order[position - 1] for position in pins}
    return all(pins[at] in (card, card.suit, card.value) for at, card in cards.items())


def test_unpinned_deals_are_those_of_a_run():
    found = impossible.find(3, seed=4, limit=5)
    assert list(found.numbers) == impossible.simulate(found.tried, seed=4).game_numbers(3, 100)
    assert found.decks == tuple(POKER.shuffled(4, number) for number in found.numbers)


def test_pinned_deals_obey_their_pins_and_end_as_asked():
    pins = {1: "Q♠", 2: "hearts", 3: "AS", 10: "king", 11: Card(2, "Clubs"), -1: 7, -2: "♦"}
    meant = {1: POKER[11], 2: "Hearts", 3: POKER[0], 10: 13, 11: POKER[14], 52: 7, 51: "Diamonds"}
    found = impossible.find(2, pins, seed=1, limit=5, workers=1)
    assert found == impossible.find(2, pins, seed=1, limit=5, workers=3)
    assert len(found.decks) == 5
    for deck in found.decks:
        assert obeys(deck, meant)
        assert impossible.play(deck).won()


def test_spanish_pins():
    deck = impossible.find(4, {1: "rey", 2: "sota de copas", 3: "oros"}, Deck.spanish(40), 1).deck
    assert obeys(deck, {1: 12, 2: Card(10, "copas"), 3: "oros"})


def test_pinned_deal_numbers_never_change():
    orders = pinning.orders(Pins(Deck.piquet(), {1: 7, 2: "Hearts", 4: "QS"}), 1, range(5, 6))
    assert orders[0, :8].tolist() == [17, 25, 16, 6, 8, 18, 3, 21]


@pytest.mark.slow
@given(st.dictionaries(st.integers(1, 6), st.sampled_from([*SIX, *SIX.suits * 3, *SIX.values * 2])))
def test_pins_are_refused_exactly_when_no_order_obeys_them(pins):
    orders = {order for order in permutations(range(6)) if obeys([SIX[i] for i in order], pins)}
    if orders:
        dealt = pinning.orders(Pins(SIX, pins), 1, range(30 * len(orders)))
        assert set(map(tuple, dealt.tolist())) == orders
    else:
        with pytest.raises(ValueError, match="contradict"):
            impossible.find(2, pins, SIX)


@pytest.mark.slow
def test_orders_that_obey_the_pins_are_equally_likely():
    deck, pins = Deck.small(3, 3)[1:], {1: "Spades", 3: 2, 4: "Clubs", 6: 3, 7: "Clubs"}
    counts = Counter(map(bytes, pinning.orders(Pins(deck, pins), 1, range(50_000))))
    assert len(counts) == sum(obeys(order, pins) for order in permutations(deck))
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.slow
def test_copies_of_a_card_are_pinned_fairly():
    deck, pins = Deck.small(2, 2).packs(2)[1:], {1: Card(2, "Clubs"), 3: "Spades", 4: 1, 7: 2}
    dealt = pinning.orders(Pins(deck, pins), 1, range(20_000))
    counts = Counter(tuple(deck[place] for place in order) for order in dealt.tolist())
    orders = Counter(order for order in permutations(deck) if obeys(order, pins))
    assert set(counts) == set(orders)
    expected = [len(dealt) * orders[order] / orders.total() for order in counts]
    assert chisquare(list(counts.values()), expected).pvalue > 0.001


def test_pins_in_the_largest_deck():
    deck = Deck([*POKER, *Deck.spanish()]).packs(4)
    pins = {n: deck.suits[n % 8] for n in range(1, 300)} | {400: 7}
    dealt = impossible.longest_chain(3, pins, deck, seed=1).deck
    assert obeys(dealt, pins)
    assert Counter(dealt) == Counter(deck)
    with pytest.raises(ValueError, match="too many ways"):
        impossible.simulate(10, deck, pins=dict.fromkeys(range(1, 11), 7))


def test_simulate_deals_around_pins_as_find_does():
    pins = {1: "QH", 2: "Clubs", -1: 13}
    found = impossible.find(3, pins, seed=1, limit=3)
    run = impossible.simulate(found.tried, seed=1, pins=pins)
    assert run.pins == {1: Card(12, "Hearts"), 2: "Clubs", 52: 13}
    assert tuple(run.examples(3)) == found.decks
    assert "poker deck; Q♥ at 1, Clubs at 2, value 13 at 52" in repr(found)


def test_pins_that_leave_little_room():
    pins = {n: POKER.suits[n % 3] for n in range(1, 40)} | {39 + v: v for v in range(1, 14)}
    assert obeys(impossible.longest_chain(10, pins, seed=1).deck, pins)


@pytest.mark.parametrize(
    ("pins", "named"),
    [
        ({1: "QS", 5: "Q♠"}, "positions 1, 5 need 2 of Q♠"),
        ({52: 7, -1: 8}, "position 52 is pinned twice"),
        (dict.fromkeys(range(1, 6), 7), "only 4"),
        (dict.fromkeys(range(1, 14), "Hearts") | dict.fromkeys(range(20, 24), 7), "the suits need"),
        ({0: "QS"}, "counts from 1"),
        ({53: "QS"}, "from -52 to 52"),
        ({1: "oros"}, "the deck lacks"),
        ({1: "QS KS"}, "a card, a suit or a value"),
        ({1: 14}, "from 1 to 13"),
    ],
)
def test_bad_pins(pins, named):
    with pytest.raises(ValueError, match=named):
        impossible.find(2, pins)


def test_a_face_with_two_values_in_a_mixed_deck_is_not_guessed():
    with pytest.raises(ValueError, match="'rey' could be 12 or 13"):
        impossible.find(pins={1: "rey"}, deck=Deck([*POKER, *Deck.spanish()]))


def test_finding_nothing_says_so():
    search = impossible.find(52, {1: "QS", 3: "KS"}, seed=1, budget=1000)
    assert not search
    assert search.tried == 1000
    with pytest.raises(LookupError, match="no deal ending in 52 piles among 1,000"):
        _ = search.deck
    with pytest.raises(ValueError, match="from 2 to 52"):
        impossible.find(1)


@pytest.mark.parametrize("deck", [POKER, Deck.spanish(40), SIX, SIX[:1]], ids=len)
def test_the_longest_chain_is_the_plain_engines(deck):
    games = [impossible.play(deck.shuffled(3, number)) for number in range(200)]
    chains = [impossible.chain_length(game) for game in games]
    longest = impossible.longest_chain(200, deck=deck, seed=3)
    assert (longest.length, longest.number) == (max(chains), chains.index(max(chains)))
    assert longest.deck == games[longest.number].deck


def test_chain_length_of_the_cascade_in_the_rules():
    deck = Deck.parse("Q♦ 5♦ 5♠ J♣ K♦ 3♠ J♦", partial=True)
    assert impossible.chain_length(impossible.play(deck)) == 5


def test_best_swap():
    swap = impossible.best_swap(Deck.parse("AS 2S 3H 4H", partial=True))
    assert repr(swap) == "Swap 2♠ and 3♥, at positions 2 and 3: 4 piles become 2."
    assert impossible.best_swap(POKER).position is None


def test_the_kernel_swaps_as_the_rules_do():
    deck = Deck.piquet()
    swaps = [impossible.best_swap(deck.shuffled(2, game)) for game in range(10)]
    assert list(impossible.simulate_swap(10, deck, seed=2).results()) == [s.after for s in swaps]
    assert all(len(impossible.play(swap.deck).piles) == swap.after for swap in swaps)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "percents"),  # from a separate program, with a million games each
    [(POKER, [0.81, 4.25, 9.42, 15.28]), (Deck.piquet(), [6.65, 24.81, 43.29, 57.73])],
)
def test_swap_rates_agree_with_the_reference(deck, percents):
    run = impossible.simulate_swap(20_000, deck, seed=1)
    for objective, percent in enumerate(percents, 2):
        reference = Estimate(round(percent * 10_000), 1_000_000)
        assert abs(agreement(run.win_rate(objective), reference)[0]) < 4


def test_a_run_with_swaps_never_passes_for_a_fair_one(tmp_path):
    run = impossible.simulate_swap(10, seed=1)
    assert "after the best swap" in repr(run)
    run.save(tmp_path / "run.json")
    loaded = load(tmp_path / "run.json")
    assert loaded == run
    assert loaded.extend(5) == impossible.simulate_swap(15, seed=1)
    with pytest.raises(ValueError, match="with one swap and the other of the Impossible"):
        loaded.merge(impossible.simulate(10, seed=1, first_game=10))
