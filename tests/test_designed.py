from collections import Counter
from itertools import permutations
from math import factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire_lab import Card, Deck, DeckError, impossible
from solitaire_lab.cards import NAMED_DECKS

USUAL = [make() for make in NAMED_DECKS.values()]
POKER = Deck.poker()


def piles(cards):
    """The rules once more, without a trace: quick enough for thousands of games."""
    row = list(cards)
    i = 0
    while i < len(row) - 2:
        if impossible.match(row[i], row[i + 2]):
            del row[i]
            i = max(i - 2, 0)
        else:
            i += 1
    return len(row)


def alternates(cards):
    return cards[-3].suit == cards[-1].suit != cards[-2].suit


def test_the_flips_are_the_articles():
    assert str(impossible.by_value()[:12]) == "A♠ A♣ A♦ A♥ 2♦ 2♥ 2♠ 2♣ 3♠ 3♣ 3♦ 3♥"
    assert str(impossible.by_suit()[11:17]) == "Q♠ K♠ Q♣ K♣ A♣ 2♣"
    assert impossible.by_suit(flip=False) == POKER


@given(st.data(), st.sampled_from([impossible.by_value, impossible.by_suit]), st.booleans())
def test_designs_win_in_any_order_of_values_and_suits(data, design, flip):
    deck = data.draw(st.sampled_from(USUAL))
    values, suits = (data.draw(st.permutations(names)) for names in (deck.values, deck.suits))
    designed = design(deck, values, suits, flip=flip)
    assert set(designed) == set(deck)
    assert (designed[0].value, designed[0].suit) == (values[0], suits[0])
    assert impossible.play(designed).won()


def test_the_articles_count_and_share():
    families = impossible.families()
    both = families["by value"], families["by suit"]
    assert sum(family.count for family in both) == 298_896_998_400
    assert f"{float(100 * sum(family.share for family in both)):.4g}" == "3.706e-55"


@pytest.mark.slow
def test_every_member_of_a_small_decks_families_is_a_different_winner():
    deck = Deck.small(3, 4)
    for family in impossible.families(deck).values():
        # Every sixth number has spades and clubs first; the others only rename the suits.
        numbers = range(0, family.count, 6 if family.name == "two halves" else 1)
        members = {family.member(number) for number in numbers}
        assert len(members) == len(numbers)
        assert all(len(member) == 12 and piles(member) == 2 for member in members)


def test_two_halves_is_counted_as_it_is_described():
    deck = Deck.small(3, 4)
    seconds = Counter(
        (c.value, d.value) for c, d, *rest in permutations(deck[6:]) if alternates(rest)
    )
    firsts = [order for order in permutations(deck[:6]) if alternates(order)]
    count = 6 * sum(seconds[order[-2].value, order[-1].value] for order in firsts)
    assert impossible.families(deck)["two halves"].count == count


@pytest.mark.slow
def test_two_suits_win_whenever_the_last_three_cards_alternate():
    assert {piles(order) for order in permutations(Deck.small(4, 2)) if alternates(order)} == {2}


@pytest.mark.slow
@given(st.sampled_from(USUAL), st.integers(0, 2**64 - 1))
def test_two_halves_wins_with_every_usual_deck(deck, seed):
    family = impossible.families(deck)["two halves"]
    for member in (family.sample(seed), family.member(family.count - 1 - seed)):
        assert set(member) == set(deck)
        assert piles(member) == 2


def test_a_sorted_pack_wins_but_one_in_factory_order_does_not():
    assert len(impossible.play(POKER).piles) == 2
    factory = Deck([*POKER[:26], *POKER[26:39].from_bottom(), *POKER[39:].from_bottom()])
    assert len(impossible.play(factory).piles) == len(impossible.play(factory[::-1]).piles) == 3


def test_bad_designs_are_refused():
    with pytest.raises(DeckError, match="values must be"):
        impossible.by_value(values=[1, 2, 3])
    with pytest.raises(DeckError, match="suits must be"):
        impossible.by_suit(suits=["Spades"] * 4)
    for design in (impossible.families, lambda deck: impossible.five_to_two(1, deck)):
        with pytest.raises(DeckError, match="four suits"):
            design(POKER[1:])
        with pytest.raises(DeckError, match="repeated cards"):
            design(POKER.packs(2))
    with pytest.raises(ValueError, match="number must be"):
        impossible.families()["by suit"].member(-1)


@pytest.mark.parametrize("backtrack", [False, True])
@pytest.mark.parametrize("deck", [*USUAL, Deck.small(3, 4)], ids=lambda deck: deck.name)
def test_five_to_two(deck, backtrack):
    built = impossible.five_to_two(30, deck, seed=1, backtrack=backtrack)
    assert built.wins == len(set(built.decks)) == 30
    assert (built.discarded == 0) == backtrack
    for order in built.decks:
        assert set(order) == set(deck)
        assert piles(order) == 2
        for start in range(0, len(order) - 4, 3):
            one, two, three, four, five = order[start : start + 5]
            pairs = [(five, three), (four, one), (five, two), (three, one), (four, two)]
            assert [bool(impossible.match(*pair)) for pair in pairs] == [1, 1, 1, 0, 0]


def test_five_to_two_counts_its_attempts_whatever_the_workers():
    built = impossible.five_to_two(10, seed=2, workers=1)
    assert built == impossible.five_to_two(10, seed=2, workers=3)
    short = impossible.five_to_two(10, seed=2, budget=built.attempts - 1)
    assert short.decks == built.decks[:9]
    assert short.discarded == built.discarded


@pytest.mark.parametrize(
    ("values", "suits", "orders"),
    [  # from a separate program that played every order
        (3, 2, [384, 168, 108, 36, 24]),
        (4, 2, [18720, 10656, 6480, 2592, 1056, 336, 480]),
        (3, 3, [114840, 110736, 67968, 32040, 17856, 11088, 5616, 2736]),
    ],
)
def test_exact_agrees_with_the_reference(values, suits, orders):
    assert impossible.exact(Deck.small(values, suits)).to_dict() == dict(enumerate(orders, 2))


@pytest.mark.slow
@given(st.lists(st.sampled_from(Deck.small(4, 4)), min_size=1, max_size=6, unique=True))
def test_exact_agrees_with_brute_force_on_any_cards(cards):
    assert impossible.exact(Deck(cards)).to_dict() == Counter(map(piles, permutations(cards)))


@pytest.mark.slow
def test_exact_with_twelve_cards():
    counts = impossible.exact(Deck.small(3, 4))
    assert counts.sum() == factorial(12)
    assert counts.equals(impossible.exact(Deck.small(4, 3)))  # suits and values are on a par


@pytest.mark.slow
def test_exact_with_more_cards_than_four_bits_can_number():
    deck = Deck([*POKER[:15], Card(1, "Diamonds"), Card(1, "Hearts")])
    exact = impossible.exact(deck)
    assert exact.sum() == factorial(17)
    run = impossible.simulate(1e6, deck, seed=1)
    error = run.mean().high - float(run.mean())
    assert exact / exact.sum() @ exact.index == pytest.approx(float(run.mean()), abs=2 * error)


def test_exact_refuses_what_it_cannot_finish():
    for deck in (POKER, Deck.small(5, 3)):
        with pytest.raises(ValueError, match=r"impossible\.simulate"):
            impossible.exact(deck)
