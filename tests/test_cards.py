import errno
import os
import pickle
import subprocess
import sys
from collections import Counter

import pytest

from solitaire_lab import Card, Deck, DeckError
from solitaire_lab.cards import ALL_SUITS, checked_deck, checked_pack


def test_a_card_prints_and_cannot_change():
    queen = Card(12, "spades")
    assert (queen.value, queen.suit, str(queen)) == (12, "Spades", "Q♠")
    assert (queen.name, Card(12, "Oros").name) == ("Queen of Spades", "rey de oros")
    assert "Q♠" in Deck([queen])._repr_html_()
    with pytest.raises(AttributeError):
        queen.value = 3


@pytest.mark.parametrize(
    ("deck", "name", "values"),
    [
        (Deck.poker(), "poker", range(1, 14)),
        (Deck.spanish(48), "spanish-48", range(1, 13)),
        (Deck.spanish(40), "spanish-40", [*range(1, 8), 10, 11, 12]),
        (Deck.russian(), "russian", [1, *range(6, 14)]),
        (Deck.piquet(), "piquet", [1, *range(7, 14)]),
    ],
)
def test_named_decks(deck, name, values):
    assert deck.values == tuple(values)
    assert len(deck) == 4 * len(values)
    assert deck.shuffled(1).name == name
    assert Deck.named(name) == deck == pickle.loads(pickle.dumps(deck))


def test_a_deck_is_a_sequence():
    deck = Deck.small(values=3, suits=2)
    assert str(deck) == "A♠ 2♠ 3♠ A♣ 2♣ 3♣"
    assert deck[1:3] == Deck([Card(2, "Spades"), Card(3, "Spades")])
    assert deck.from_bottom()[0] == deck[-1] == Card(3, "Clubs")
    assert len({deck, Deck(deck), deck.from_bottom()}) == 2


def test_each_pack_has_two_suits_of_each_colour():
    red = [suit for suit in ALL_SUITS if Card(1, suit).colour == "red"]
    assert red == ["Diamonds", "Hearts", "oros", "copas"]
    assert Card(1, "bastos").colour == Card(1, "Clubs").colour == "black"


def test_packs_keep_their_repeats():
    double = Deck.poker().packs(2)
    assert list(double) == [*Deck.poker(), *Deck.poker()]
    assert Deck(double, repeats=True) == double == pickle.loads(pickle.dumps(double))
    assert Counter(double.shuffled(1)) == Counter(double.from_bottom()) == Counter(double)
    assert (double.copies, double[:52].copies, double.packs(2).copies) == (2, 1, 4)
    names = [deck.name for deck in (double, double[:52], double[:53])]
    assert names == ["2-pack poker", "poker", "53-card"]


def test_a_failed_write_leaves_the_old_deck(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Deck.piquet().write(tmp_path / "deck.txt")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        Deck.poker().write(tmp_path / "deck.txt")
    assert [Deck.read(path) for path in tmp_path.iterdir()] == [Deck.piquet()]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Card(14, "Spades"), "from 1 to 13, not 14"),
        (lambda: Card(13, "oros"), "from 1 to 12, not 13"),
        (lambda: Card(2.5, "Clubs"), "not 2.5"),
        (lambda: Card(True, "Clubs"), "not True"),
        (lambda: Card(1, "Stars"), "'Spades'.*'bastos', not 'Stars'"),
        (lambda: Deck([*Deck.small(2, 1), Card(1, "Spades")]), "A♠ at positions 1 and 3"),
        (lambda: Deck(["AS"]), "position 1 must hold a Card.*'AS'"),
        (lambda: Deck("AS 2S"), "Deck.parse"),
        (lambda: Deck(Deck.poker().packs(2)), "use repeats=True"),
        (lambda: Deck.poker().packs(5), "from 1 to 4, not 5"),
        (lambda: Deck.poker().packs(2).packs(3), "up to 4 packs.*would make 6"),
        (lambda: checked_deck(Deck([])), "no cards"),
        (lambda: checked_deck(Deck([Card(1, "oros")] * 5, repeats=True)), "4 times, not 5"),
        (lambda: checked_pack(Deck.poker().packs(2), "solve"), "solve cannot take .* repeated"),
        (lambda: checked_pack(Deck([*Deck.poker(), Card(1, "oros")]), "solve"), "4 suits, not 5"),
        (lambda: Deck.spanish(52), "48, 40, not 52"),
        (lambda: Deck.small(3, 5), "from 1 to 4, not 5"),
        (lambda: Deck.named("tarot"), "'poker'.*not 'tarot'"),
    ],
)
def test_errors_name_the_value_and_what_is_allowed(make, message):
    with pytest.raises(DeckError, match=message):
        make()


@pytest.mark.slow
def test_playing_one_deal_loads_no_heavy_library():
    program = """
import sys
from solitaire_lab import Deck, impossible, janine
deck = Deck.poker().shuffled(1)
print(impossible.play(deck), janine.Game(deck))
print(impossible.article.published(), impossible.cascade.compare)
assert not {"numba", "matplotlib"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", program], capture_output=True)
    assert done.returncode == 0, done.stderr
