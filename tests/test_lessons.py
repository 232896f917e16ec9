"""Every bold number in a lesson's folded answers, worked out again with the engine."""

import math
import re
from fractions import Fraction
from itertools import pairwise, permutations

import numpy as np
import pytest
from notebook_runner import FOLDER, folded_numbers, read
from scipy import stats

from solitaire_lab import Deck, Estimate, impossible, riffle, stored
from solitaire_lab.impossible import article, backwards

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
    assert all(impossible.match(o[-3], o[-1]) for o in orders if impossible.play(o).won())
    bound = backwards.exact_chance(POKER, last=3)
    winner = POKER.shuffled(417, 1509)
    assert impossible.play(winner).won()
    six_left, two_left = (
        share(impossible.play(Deck([*winner[:-n], *o])).won() for o in permutations(winner[-n:]))
        for n in (6, 2)
    )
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
        "Explanation 4": [*six_left, two_left[0]],
        "Answer 1": share(matching(spanish[0], spanish[:1], spanish)),
        "Answer 2": share(matching(eight, [three, eight, jack])),
        "Answer 3": share(kind == "value" for kind in first if kind),
        "Answer 4": [
            *(sum(game.won() for game in ace_first), other_ending),
            *(four[2], four.sum(), Fraction(int(four[2]), 24)),
        ],
        "Answer 5": [*given[0], *given[1]],
        "Answer 6": [f"{years / 1e51:.1f} × 10⁵¹"],
        "Answer 7": [f"{bound * 51}/51", f"{float(bound):.1%}", f"{float(1 - bound):.1%}"],
    }


def settling():
    """For many players, the last game at which their win rate was outside 0.10% to 0.12%."""
    random, wins = np.random.default_rng(1), np.arange(1, 5001)
    for _ in range(10_000):
        games = np.cumsum(random.geometric(P, len(wins)))
        yield games[(wins / games > 0.0012) | ((wins - 1) / games < 0.001)].max()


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
        "Explanation 5": [
            f"{np.median(list(settling())) // 50_000 * 50_000:,.0f}",
            round(1000 * P),
        ],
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


def shuffling():
    lazy = {n: impossible.simulate(600_000, seed=1, shuffle=riffle(n)) for n in (1, 2, 3, 4)}
    rates = {n: run.win_rate().value for n, run in lazy.items()}
    caught = np.mean(lazy[3].results().to_numpy().reshape(-1, 30).mean(axis=1) < 18.3)
    assert TRUTH.mean().value - lazy[3].mean().value == pytest.approx(1.17, abs=0.04)
    needed = (3 * 8.5 / 1.17) ** 2

    def passes(deck):
        places = [deck.index(card) for card in POKER]
        return 1 + sum(later < earlier for earlier, later in pairwise(places))

    most = [max(passes(POKER.shuffled(1, n, riffle(k))) for n in range(50)) for k in (1, 3)]
    usual = np.mean([passes(POKER.shuffled(1, n)) for n in range(400)])
    return {
        "Explanation 1": [f"{rates[1]:.0%}"],
        "Explanation 2": [
            min(n for n, rate in rates.items() if rate < 1.5 * P),
            *(f"{rates[2]:.0%}", f"1 in {round(1 / rates[3], -2):.0f}"),
        ],
        "Explanation 3": [f"{10 * stats.geom.cdf(30, rates[2]):.0f} in 10", 5 * round(20 * caught)],
        "Explanation 4": [],
        "Answer 1": [f"{(21.1 - 17) / (8.5 / math.sqrt(30)):.1f}"],
        "Answer 2": [round(needed), math.ceil(needed / 30)],
        "Answer 3": [f"{stats.binom.sf(0, 10, 0.03):.0%}"],
        "Answer 4": [*most, round(2 * usual) / 2],
    }


LESSONS = {
    "1_counting": counting,
    "2_rare_events": rare_events,
    "3_is_it_wrong": is_it_wrong,
    "5_shuffling": shuffling,
}
each_lesson = pytest.mark.parametrize(
    "path", sorted((FOLDER / "lessons").glob("[1-9]_*.ipynb")), ids=lambda path: path.stem
)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_folded_numbers_are_the_engines(lesson):
    worked_out = {title: list(map(str, row)) for title, row in LESSONS[lesson]().items()}
    assert folded_numbers(lesson) == worked_out


@each_lesson
def test_each_prediction_comes_before_a_folded_result_and_its_explanation(path):
    cells = read(path).cells
    text = "\n".join(cell.source for cell in cells)
    parts = re.findall(r'(?:\*\*|folded\("|<summary>)((?:Prediction|Result|Explanation) \d)', text)
    kinds = ("Prediction", "Result", "Explanation")
    assert len(parts) >= 9
    assert parts == [f"{kind} {n}" for n in range(1, len(parts) // 3 + 1) for kind in kinds]
    assert "**Goals.**" in cells[0].source
    assert "**Prerequisites.**" in cells[0].source


@each_lesson
def test_a_stored_result_shows_nothing_outside_its_fold(path):
    for cell in read(path).cells:
        if 'folded("Result' in cell.source:
            assert cell.metadata.jupyter.source_hidden  # since the code holds the method
            shown = "".join(output.data["text/html"] for output in cell.outputs)
            assert re.fullmatch(r"(?s)<details [^>]*>.*</details>(<!--[^>]*-->)*", shown)


@pytest.mark.parametrize(
    ("lesson", "answer"),
    [
        ("1_counting", "cards change the chance"),
        ("3_is_it_wrong", "square root of the average"),
        ("4_decisions", "5 + 2"),
        ("4_decisions", "spare move"),
    ],
)
def test_the_open_text_does_not_answer_a_prediction(lesson, answer):
    cells = read(FOLDER / "lessons" / f"{lesson}.ipynb").cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert answer not in re.sub(r"(?s)</summary>.*?</details>", "", prose)


@each_lesson
def test_lesson_code_is_short_and_public(path):
    for cell in read(path).cells:
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 14
            assert not re.search(r"\._|import _", cell.source)
