"""The numbers that lesson 4 and notebooks 03 and 04 state in prose, worked out again."""

import re
from fractions import Fraction
from itertools import permutations

import pytest
from notebook_runner import FOLDER, folded_numbers, read

from solitaire_lab import Deck, janine, stored
from solitaire_lab.cards import value_label
from solitaire_lab.janine.players.index_cards import CARDS


def cards(text):
    return Deck.parse(text, partial=True)


def prose(name):
    cells = read(FOLDER / f"{name}.ipynb").cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def endgame(rest):
    """For each order of the rest, whether covering the 3 wins, and whether covering 3 + 4 does."""

    def wins(game):
        (outcome,) = {wins(game.move(move)) for move in game.moves} or {game.won()}
        return outcome  # there is just one, so no later choice matters

    games = {o: janine.Game(Deck([*cards("3S 4H 6C QD"), *o])) for o in permutations(cards(rest))}
    assert all(game.moves == [(0,), (0, 1)] for game in games.values())
    table = {o: [wins(game.move(move)) for move in game.moves] for o, game in games.items()}
    single, pair = (Fraction(sum(column), 6) for column in zip(*table.values(), strict=True))
    return table, single, pair, Fraction(sum(map(any, table.values())), 6)


def decisions():
    table, single, pair, seeing = endgame("2H 8S 9D")
    _, other_single, other_pair, other_seeing = endgame("AH 8S 9D")
    assert table[tuple(cards("9D 8S 2H"))] == [True, False]
    assert table[tuple(cards("8S 9D 2H"))] == [False, False]
    peeking = Fraction(
        sum(
            max(
                sum(won[move] for order, won in table.items() if order[0] == top) for move in (0, 1)
            )
            for top in cards("2H 8S 9D")
        ),
        6,
    )
    played = stored.table("janine_players").query("rules == 'standard'").set_index("player")
    rates = played.wins / played.games
    random, skilled, foresight = rates[["random", "table", "foresight"]]
    spare, pairs, careful = rates[["spare", "pairs", "careful"]]
    solved = stored.table("janine_best_play").query("rules == 'standard' and deck == 'poker'")
    best = solved.chance.item()
    blunder = stored.table("janine_blunder").set_index("covers").chance
    assert len(blunder) == len(janine.Rules().moves((5, 2, 9, 12), cards_left=2)) == 5
    assert (blunder.idxmin(), blunder.idxmax()) == ("5 + 2 = 7", "5 + Q = 17")
    return {
        "Explanation 1": [single, pair, max(single, pair), (single + pair) / 2],
        "Explanation 2": [6 * seeing, 6 * pair, seeing - pair],
        "Explanation 3": [
            *(f"{random:.2%}", f"{skilled:.1%}", round(100 * (skilled - random))),
            *(round(100 * (best - skilled)), f"{best:.1%}"),
            *(round(100 * (foresight - best)), f"{foresight:.1%}", f"{1 - foresight:.1%}"),
        ],
        "Explanation 4": [f"{blunder.min():.1%}", f"{blunder.max():.1%}"],
        "Explanation 5": [
            *(f"{pairs:.1%}", f"{careful:.1%}", round(100 * (careful - pairs))),
            *(round(100 * (spare - random)), f"{random:.2%}", f"{spare:.2%}"),
        ],
        "Answer 1": [other_single, other_pair],
        "Answer 2": [(other_single + other_pair) / 2, other_seeing],
        "Answer 3": [peeking, 60 * (peeking - pair)],
        "Answer 4": [
            *(f"{1 - best:.1%}", f"{1 - foresight:.1%}"),
            f"{(foresight - best) / (1 - best):.0%}",
        ],
    }


def test_the_folded_numbers_of_the_lesson_are_the_engines():
    worked_out = {title: list(map(str, row)) for title, row in decisions().items()}
    assert folded_numbers("4_decisions") == worked_out


@pytest.mark.parametrize(
    ("notebook", "player"), [("03_janine_primes", "thumb"), ("04_janine_variants", "partners")]
)
def test_the_printed_index_card_is_the_one_that_plays(notebook, player):
    text, card = prose(notebook).replace("−", "-"), CARDS[player]
    values, points = (
        re.search(rf"\| {row} \| (.*) \|", text)[1].split(" | ")
        for row in ("For covering", "points")
    )
    printed = {
        label: int(n)
        for labels, n in zip(values, points, strict=True)
        for label in labels.split(", ")
    }
    assert printed == {value_label(value): n for value, n in enumerate(card.covered, 1)}
    extras = re.findall(r"\*\*([+-]\d)\*\*", text)
    assert list(map(int, extras)) == [card.spare, card.twins, card.evens]


@pytest.mark.parametrize(
    ("notebook", "variant", "players"),
    [
        (
            "03_janine_primes",
            0,
            ["random", "spare", "pairs", "careful", "thumb", "best play (exact)"],
        ),
        ("04_janine_variants", 1, ["partners", "best play (exact)"]),
    ],
)
def test_the_rates_in_the_prose_are_the_stored_ones(notebook, variant, players):
    quoted = {f"{100 * rate:.3g}%" for rate in stored.ladder(variant).rate[players]}
    assert quoted <= set(re.findall(r"[\d.]+%", prose(notebook)))


def test_what_a_pile_is_worth():
    chances = stored.table("janine_starting_piles").set_index("piles").chance
    three, four, five = chances[3], stored.best_play().chance[4], chances[5]
    assert chances[2] == stored.best_play(2).chance[2]  # the same game, solved by other rules
    text = prose("04_janine_variants")
    assert f"{three:.1%} of deals on three piles, {four:.1%} on four and {five:.1%} on five" in text
    assert f"worth {100 * (four - three):.0f} points, and a fifth {100 * (five - four):.0f}" in text


@pytest.mark.parametrize("name", ["03_janine_primes", "04_janine_variants", "05_janine_best_play"])
def test_links_stay_in_the_folder_that_the_lab_serves(name):
    assert "](../" not in prose(name)
