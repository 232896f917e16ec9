"""A shuffle that the user writes, and `deals`, which gives any shuffle's deals as arrays."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, islice
from multiprocessing import get_context

import numpy as np
import pytest

from solitaire_lab import (
    Card,
    Deck,
    deals,
    impossible,
    janine,
    load,
    riffle,
    shuffle,
    simulate,
    sweep,
)
from solitaire_lab._common import machine
from solitaire_lab.cards import ALL_SUITS

POKER = Deck.poker()
LARGEST = Deck(Card(value, suit) for suit in ALL_SUITS for value in range(1, 13)).packs(4)


def overhand(cards, luck):
    packets = [[]]
    for card in cards:
        packets[-1].append(card)
        if luck.random() < 0.2:
            packets.append([])
    return [card for packet in reversed(packets) for card in packet]


def pythons(cards, luck):
    luck.shuffle(cards)
    return cards


def top_value(deck):
    return deck[0].value


def decks_of(arrays, deck):
    rows = zip(*(array.tolist() for array in arrays), strict=True)
    suits = deck.suits
    return [[Card(value, suits[suit]) for value, suit in zip(*row, strict=True)] for row in rows]


def test_luck_is_the_deals_own_stream():
    theirs = np.random.SFC64()
    state = {"state": np.array([*shuffle.start(7, 9), 1], np.uint64)}
    theirs.state = theirs.state | {"state": state}
    luck = shuffle.Luck(7, 9)
    assert [luck.random() for _ in range(50)] == np.random.Generator(theirs).random(50).tolist()


def test_pythons_shuffle_is_fair_with_this_luck():
    values, _ = deals(1200, Deck.small(3, 1), seed=1, shuffle=pythons)
    _, counts = np.unique(values, axis=0, return_counts=True)
    assert len(counts) == 6
    assert ((counts - 200) ** 2 / 200).sum() < 20.5  # the 99.9% point of chi-squared


@pytest.mark.parametrize("how", [None, riffle(2), overhand], ids=["uniform", "riffled", "own"])
@pytest.mark.parametrize("deck", [Deck.spanish(40), POKER.packs(2), LARGEST], ids=len)
def test_deals_are_the_numbered_decks(deck, how):
    arrays = deals(20, deck, seed=3, shuffle=how, first_game=250)
    assert decks_of(arrays, deck) == [list(deck.shuffled(3, n, how)) for n in range(250, 270)]


@pytest.mark.parametrize("how", [None, overhand], ids=["uniform", "own"])
def test_pinned_deals_are_those_that_a_run_plays(how):
    options = {"deck": POKER.packs(2), "seed": 3, "shuffle": how, "pins": {1: "QH", -1: 7}}
    decks = decks_of(deals(10, **options), POKER)
    assert decks == [list(impossible.simulate(1, **options).experiment.deal(n)) for n in range(10)]
    assert {(deck[0], deck[-1].value) for deck in decks} == {(Card(12, "Hearts"), 7)}


def test_deals_that_will_not_fit_are_refused(monkeypatch):
    with pytest.raises(ValueError, match=r"1,000,000,000,000 games need .* first_game"):
        deals(1e12)
    monkeypatch.setattr(machine, "free_memory", lambda: 100 * 208)
    assert sum(array.nbytes for array in deals(1e2)) == 100 * 208
    with pytest.raises(ValueError, match="enough for 100:"):
        deals(101)


GAMES = {
    "impossible": (impossible.simulate, lambda deck, game: len(impossible.play(deck).piles)),
    "function": (partial(simulate, top_value), lambda deck, game: top_value(deck)),
    "janine": (
        partial(janine.simulate, strategy="pairs"),
        lambda deck, game: janine.play(deck, "pairs", seed=1, game=game).cards_left,
    ),
}


@pytest.mark.parametrize("name", GAMES)
def test_every_game_plays_and_replays_the_decks_of_the_shuffle(name):
    play, result = GAMES[name]
    run = play(30, seed=1, shuffle=overhand)
    decks = [Deck(overhand(list(POKER), shuffle.Luck(1, game))) for game in range(30)]
    results = [result(deck, game) for game, deck in enumerate(decks)]
    assert run.results().tolist() == results
    assert run.decks_with(results[0], 1) == [decks[0]] == [POKER.shuffled(1, 0, run.shuffle)]
    assert run.extend(10) == play(40, seed=1, shuffle=overhand)
    assert "overhand" in run.title
    assert "overhand" in str(run.mean())


@pytest.mark.parametrize("name", GAMES)
def test_a_run_saves_and_resumes_with_its_own_shuffle_alone(name, tmp_path):
    def cut(cards, luck, most):
        place = luck.randrange(most)
        return cards[place:] + cards[:place]

    play, path = partial(GAMES[name][0], seed=1), tmp_path / "run.json"
    run = play(20, shuffle=partial(cut, most=30), checkpoint=path)
    assert "cut(most=30)" in run.title
    assert (load(path).title, load(path).mean()) == (run.title, run.mean())
    with pytest.raises(ValueError, match=r"only the name of its Python .*shuffle"):
        load(path).results()
    for other in None, riffle(1), overhand, partial(cut, most=31):
        with pytest.raises(ValueError, match=r"cannot resume.*shuffle"):
            play(30, shuffle=other, checkpoint=path)
    resumed = play(30, shuffle=partial(cut, most=30), checkpoint=path)
    assert resumed.counts.equals(run.extend(10).counts)


def test_searches_and_sweeps_take_a_shuffle():
    found = impossible.find(seed=1, shuffle=overhand)
    assert found.deck == POKER.shuffled(1, found.numbers[0], overhand)
    assert impossible.play(found.deck).won()
    table = sweep(impossible.simulate, {"shuffle": [None, overhand]}, games=10)
    assert table["shuffle"].tolist() == ["uniform", "overhand"]


@pytest.mark.slow
def test_a_shuffle_travels_to_other_processes():
    play = partial(impossible.simulate, 50, seed=1, shuffle=lambda cards, luck: cards[::-1])
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert play(executor=pool).counts.equals(play().counts)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        (lambda cards, luck: cards[1:], "but it lost A♠\n"),
        (lambda cards, luck: [*cards, cards[1]], "but it added 2♠\n"),
        (lambda cards, luck: [cards[1], *cards[1:]], "lost A♠ and added 2♠"),
        (lambda cards, luck: cycle(cards), "added A♠ 2♠"),
        (lambda cards, luck: luck.shuffle(cards), "must return one list of the cards, not None"),
        (lambda cards, luck: [cards[:9], cards[9:]], "must return one list of the cards"),
        (lambda cards, luck: random.sample(cards, len(cards)), "from its `luck` alone"),
        (lambda cards, luck: islice(cards, 51 + (luck.random() < 0.98)), r"(?s)lost K♥.*game \d\d"),
    ],
)
@pytest.mark.parametrize("play", [deals, impossible.simulate, partial(simulate, len)])
def test_a_faulty_shuffle_is_refused(play, faulty, message):
    with pytest.raises(ValueError, match=message):
        play(500, seed=1, shuffle=faulty)


@pytest.mark.parametrize("given", [riffle, random.shuffle, "overhand"])
def test_what_is_no_shuffle_is_refused(given):
    with pytest.raises(TypeError, match=r"riffle\(3\), or a function of \(cards, luck\)"):
        impossible.simulate(10, shuffle=given)
