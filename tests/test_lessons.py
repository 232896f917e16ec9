"""Every bold number in a lesson's folded answers, worked out again with the engine."""

import math
import re
from fractions import Fraction
from functools import cache
from itertools import permutations

import nbformat
import pytest
from notebook_runner import FOLDER
from scipy import stats

from solitaire_lab import Deck, Estimate, impossible, janine, stored
from solitaire_lab.impossible import article

POKER = Deck.poker()
TRUTH = stored.run("impossible_poker")
P = TRUTH.win_rate().value


def cards(text):
    return Deck.parse(text, partial=True)


def matching(target, seen, deck=POKER):
    """What each unseen card shares with the target."""
    return [impossible.match(target, card) for card in deck if card not in seen]


def share(outcomes):
    outcomes = list(outcomes)
    hits = sum(map(bool, outcomes))
    return [f"{hits}/{len(outcomes)}", f"{hits / len(outcomes):.1%}"]


def counting():
    three, nine, eight, jack = cards("3S 9S 8C JC")
    first = matching(three, [three])
    after = [matching(three, [three, second]) for second in POKER if second != three]
    total = sum(Fraction(sum(map(bool, kinds)), 50) for kinds in after) / 51
    six, four = (impossible.exact(Deck.small(values, 2), progress=False) for values in (3, 2))
    orders = [Deck(order) for order in permutations(Deck.small(3, 2))]
    given = [
        share(impossible.play(o).won() for o in orders if bool(impossible.match(o[0], o[2])) == hit)
        for hit in (True, False)
    ]
    ace_first = [impossible.play(Deck(o)) for o in list(permutations(Deck.small(2, 2)))[:6]]
    (other_ending,) = {len(game.piles) for game in ace_first} - {2}
    spanish = Deck.spanish(40)
    years = math.factorial(len(POKER)) / 1e9 / (365.25 * 86400)
    return {
        "Explanation 1": [first.count("suit"), first.count("value"), *share(first)],
        "Explanation 2": [
            *(share(matching(three, [three, second]))[0] for second in (nine, eight)),
            f"{total * 51}/51",
        ],
        "Explanation 3": [
            *(six.sum(), six[2], Fraction(int(six[2]), 720), f"{six[2] / 720:.1%}"),
            len(str(math.factorial(len(POKER)))),
        ],
        "Answer 1": share(matching(spanish[0], spanish[:1], spanish)),
        "Answer 2": share(matching(eight, [three, eight, jack])),
        "Answer 3": share(kind == "value" for kind in first if kind),
        "Answer 4": [
            *(sum(game.won() for game in ace_first), other_ending),
            *(four[2], four.sum(), Fraction(int(four[2]), 24)),
        ],
        "Answer 5": [*given[0], *given[1]],
        "Answer 6": [f"{years / 1e51:.1f} × 10⁵¹"],
    }


def rare_events():
    wait, five, ten = stats.geom(P), TRUTH.win_rate(5).value, TRUTH.win_rate(10).value
    lucky = 5 + 99_000 * P
    return {
        "Explanation 1": [
            *(f"{wait.sf(30):.2%}", f"{wait.cdf(30):.2%}"),
            *(round(1 / wait.cdf(30)), f"{30 * P:.2%}"),
        ],
        "Explanation 2": [f"{wait.cdf(936):.0%}"],
        "Explanation 3": [round(wait.mean()), round(wait.median())],
        "Explanation 4": [round(sum(wait.sf(range(1000, 50_000))) / wait.sf(1000))],
        "Explanation 5": [round(1000 * P)],
        "Answer 1": [f"{stats.binom.sf(0, 30, five):.0%}", f"{30 * five:.0%}"],
        "Answer 2": [f"{30 * ten:.1f}", f"{stats.binom.pmf(0, 30, ten):.1%}"],
        "Answer 3": [f"{round(wait.ppf(0.95), -2):,.0f}"],
        "Answer 4": [f"{wait.cdf(365):.0%}"],
        "Answer 5": [round(lucky), f"{lucky / 1e5:.3%}", round(lucky - 1e5 * P)],
    }


def is_it_wrong():
    def errors(wins, games, chance=P):
        return abs(wins - games * chance) / stats.binom.std(games, chance)

    def margin(games):
        estimate = Estimate(round(games * P), games)
        return (estimate.high - estimate.low) / 2

    published, five = article.published(), round(TRUTH.win_rate(5).value, 5)
    claim, zero = published[2], Estimate(0, 1000)
    z = errors(claim.wins, claim.games)
    covering = [k for k in range(50, 200) if (e := Estimate(k, 10**5)).low <= P <= e.high]
    return {
        "Explanation 1": [round(stats.binom.std(claim.games, P))],
        "Explanation 2": [
            *(f"{z:.1f}", f"1 in {0.5 / stats.norm.sf(z):.0f}"),
            f"{claim.low:.3%} to {claim.high:.3%}",
        ],
        "Explanation 3": [int(100 * stats.binom.pmf(covering, 10**5, P).sum())],
        "Explanation 4": [f"{(1 - P) ** 1000:.0%}", f"{zero.high:.3%}", f"{1000 * zero.high:.1f}"],
        "Explanation 5": [
            round((margin(10**9) / margin(10**10)) ** 4),
            f"{TRUTH.games // claim.games:,}",
            round(math.log10(margin(claim.games) / margin(TRUTH.games))),
        ],
        "Answer 1": [
            *(f"{1e6 * five:,.0f}", round(stats.binom.std(10**6, five))),
            f"{errors(published[5].wins, 10**6, five):.1f}",
        ],
        "Answer 2": [f"{errors(1250, 10**6):.1f}", f"{errors(25, 20_000):.1f}"],
        "Answer 3": [f"{Estimate(0, 30).high:.1%}"],
        "Answer 4": [f"{stats.binom.sf(0, 20, 0.05):.0%}"],
        "Answer 5": [f"{min(range(1, 99), key=lambda n: abs(margin(n * 10**6) - 1e-5))} million"],
    }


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
    random, skilled, foresight = (played.wins / played.games)[["random", "table", "foresight"]]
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
        "Answer 1": [other_single, other_pair],
        "Answer 2": [(other_single + other_pair) / 2, other_seeing],
        "Answer 3": [peeking, 60 * (peeking - pair)],
        "Answer 4": [
            *(f"{1 - best:.1%}", f"{1 - foresight:.1%}"),
            f"{(foresight - best) / (1 - best):.0%}",
        ],
    }


LESSONS = {
    "1_counting": counting,
    "2_rare_events": rare_events,
    "3_is_it_wrong": is_it_wrong,
    "4_decisions": decisions,
}
each_lesson = pytest.mark.parametrize("lesson", LESSONS)


@cache
def cells(lesson):
    return nbformat.read(FOLDER / "lessons" / f"{lesson}.ipynb", as_version=4).cells


@each_lesson
def test_the_folded_numbers_are_the_engines(lesson):
    prose = "\n".join(cell.source for cell in cells(lesson))
    folds = re.findall(r"<summary>(\w+ \d+).*?</summary>(.*?)</details>", prose, re.DOTALL)
    printed = {title: re.findall(r"\*\*(.+?)\*\*", text) for title, text in folds}
    assert printed == {title: list(map(str, row)) for title, row in LESSONS[lesson]().items()}


@each_lesson
def test_each_prediction_comes_before_a_folded_result_and_its_explanation(lesson):
    kinds = ""
    for cell in cells(lesson):
        kinds += "P" * ("**Prediction " in cell.source)
        kinds += "R" * bool(cell.metadata.get("jupyter", {}).get("outputs_hidden"))
        kinds += "E" * ("<summary>Explanation" in cell.source)
    assert re.fullmatch("(PRE){3,}", kinds)
    assert "**Goals.**" in cells(lesson)[0].source
    assert "**Prerequisites.**" in cells(lesson)[0].source


@each_lesson
def test_lesson_code_is_short_and_public(lesson):
    for cell in cells(lesson):
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 12
            assert not re.search(r"\._|import _", cell.source)
