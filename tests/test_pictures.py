import io

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_hex

from solitaire_lab import Card, Deck, impossible, janine, pictures
from solitaire_lab.cards import SPANISH_SUITS, SUITS, artwork
from solitaire_lab.impossible import backwards

CASCADE = Deck(
    Card(value, suit)
    for value, suit in [
        (12, "Diamonds"),
        (5, "Diamonds"),
        (5, "Spades"),
        (11, "Clubs"),
        (13, "Diamonds"),
        (3, "Spades"),
        (11, "Diamonds"),
    ]
)


def boxes(ax, colour):
    return [patch for patch in ax.patches if to_hex(patch.get_facecolor()) == colour]


def highlighted(ax):
    return [
        round((b.get_x() - pictures.MARGIN) / pictures.ACROSS) for b in boxes(ax, pictures.GLOW)
    ]


def test_the_coming_match_is_named_and_highlighted():
    ax = pictures.draw(impossible.play(CASCADE), 6)
    assert ax.get_title("left") == "7 piles, 0 cards left\nK♦ and J♦ match by suit: mount 3♠"
    assert highlighted(ax) == [4, 6]


def test_a_declined_match_is_not_called_no_match():
    deck = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)
    game = backwards.play_line(deck, (4, 2, 0, 0, 0))
    assert pictures.draw(game, 2).get_title("left").endswith("No match: deal")
    assert pictures.draw(game, 5).get_title("left").endswith("Decline the match: deal")


def test_the_last_step_is_the_default():
    ax = pictures.draw(impossible.play(CASCADE))
    assert ax.get_title("left") == "2 piles, 0 cards left"
    assert highlighted(ax) == []


def test_the_coming_janine_move_is_named_and_highlighted():
    game = janine.Game(CASCADE).move((0, 2))
    ax = pictures.draw(game, 0)
    assert ax.get_title("left") == "4 piles, 3 cards left\nCover Q + 5 = 17"
    assert highlighted(ax) == [0, 2]


@pytest.mark.parametrize("deck", [Deck.poker(), Deck.spanish()])
def test_every_card_fits_on_the_felt_of_a_given_axes(deck):
    figure, ax = plt.subplots()
    assert pictures.draw_cards(deck, title=r"$\not maths$", ax=ax) is ax
    figure.savefig(io.BytesIO())
    cards = boxes(ax, pictures.PAPER)
    assert len({(card.get_x(), card.get_y()) for card in cards}) == len(deck)
    assert max(card.get_x() for card in cards) + pictures.WIDTH < ax.get_xlim()[1]
    assert max(card.get_y() for card in cards) + pictures.HEIGHT < ax.get_ylim()[0]


def test_every_suit_has_its_own_shape():
    shapes = {tuple(path for path, _ in artwork.SUITS[suit]) for suit in SUITS + SPANISH_SUITS}
    assert len(shapes) == 8


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pictures.draw(CASCADE), "impossible.Game or a janine.Game"),
        (lambda: pictures.draw(impossible.play(CASCADE), 12), "from -12 to 11, not 12"),
        (lambda: pictures.draw(impossible.play(Deck([]))), "no cards"),
        (lambda: pictures.draw_cards([]), "at least one card"),
        (lambda: pictures.draw_cards("Q♠"), "must be a Card"),
        (lambda: pictures.draw_cards(CASCADE, [7]), "from 0 to 6, not 7"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize(
    ("rules", "news", "piles"),
    [
        (impossible.Rules(distances=3, action="jump"), "2♠ and 9♠ match by suit: jump 9♠", [0, 3]),
        (impossible.Rules("suit", (3,), "discard"), "match by suit: discard 2 piles", [0, 3]),
        (impossible.Rules("colour"), "5♣ and 9♠ match by colour: mount 7♥", [1, 3]),
        (impossible.Rules(lambda a, b: b.value == 9), "5♣ and 9♠ match: mount 7♥", [1, 3]),
    ],
)
def test_other_rules_are_named_and_their_match_highlighted(rules, news, piles):
    game = impossible.play(Deck.parse("2S 5C 7H 9S", partial=True), rules=rules)
    ax = pictures.draw(game, 3)
    assert ax.get_title("left").startswith(f"Rules: {rules.name}\n")
    assert ax.get_title("left").endswith(news)
    assert highlighted(ax) == piles


def test_a_janine_sum_is_in_the_points_of_the_rules():
    game = janine.Game(CASCADE, janine.Rules(points={12: 2})).move((0, 2))
    assert pictures.draw(game, 0).get_title("left").endswith("Cover Q + 5 = 7")


def test_only_one_of_two_equal_cards_is_highlighted():
    assert highlighted(pictures.draw_cards(Deck.small(2, 1).packs(2), [2])) == [2]


def test_the_text_alternative_lists_the_tops():
    words = pictures.draw(impossible.play(CASCADE)).get_label()
    assert words == "A card table. 2 piles, 0 cards left. Top cards: 3♠ J♦."


def test_a_french_picture_has_french_words_and_letters():
    ax = pictures.draw(impossible.play(CASCADE), 6, language="fr")
    assert ax.get_title("left").splitlines() == [
        "7 tas, 0 carte à tirer",
        "R♦ et V♦ font alliance (famille)\u00a0: empiler 3♠",
    ]
    ax = pictures.draw(janine.Game(CASCADE).move((0, 2)), 0, language="fr")
    assert ax.get_title("left").endswith("Couvrir D + 5 = 17")
