import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from solitaire_lab import Deck, janine, stored
from solitaire_lab.janine import Rules
from solitaire_lab.janine.solver import layout, memory
from solitaire_lab.janine.solver.precision import PRECISIONS, limbs_for, whole_numbers
from solitaire_lab.janine.solver.recursion import Recursion
from solitaire_lab.janine.solver.sweep import Sweep

POKER = Deck.poker()
RULES = {rules.name: rules for rules in map(Rules.variant, range(5))}
REFERENCE = pd.read_csv(Path(__file__).parent / "reference/janine_exact.csv", dtype=str)
FRACTIONS = pd.read_csv(Path(__file__).parent / "reference/janine_fractions.csv", dtype=str)
BEST = REFERENCE[REFERENCE.player == "best"]


def cases(rows):
    return pytest.mark.parametrize(
        "row", rows.to_dict("records"), ids=lambda r: str([*r.values()][:5])
    )


def problem(row):
    objective = int(row["quantity"].split()[2]) if "most" in row["quantity"] else None
    return RULES[row["rules"]], Deck.small(int(row["values"]), int(row["suits"])), objective


@pytest.mark.slow
@cases(BEST[BEST.fraction.notna()])
def test_fractions_equal_a_separate_programs(row):
    expected, solution = Fraction(row["fraction"]), janine.solve(*problem(row), exact=True)
    if row["quantity"] == "mean piles":
        assert solution.mean_piles == expected
    else:
        assert solution.win == expected
        assert janine.solve(*problem(row)).win == pytest.approx(expected, rel=1e-6)


@pytest.mark.slow
@cases(BEST[BEST.fraction.isna()])
def test_larger_decks_agree_with_a_separate_program(row):
    rules, deck, _ = problem(row)
    if len(deck) == 52:
        table = stored.table("janine_best_play").set_index(["rules", "deck"]).chance
        chance = table.to_dict()[rules.name, "poker"]
    elif len(deck) == 39:
        table = stored.table("janine_deck_sizes").set_index(["rules", "values", "suits"]).chance
        chance = table[rules.name, 13, 3]
    else:
        chance = janine.solve(rules, deck).win
    assert f"{chance:.{len(row['decimal']) - 2}f}" == row["decimal"]


small_rules = st.builds(
    Rules,
    st.sets(st.integers(1, 4), min_size=1),
    st.integers(1, 5),
    st.booleans(),
    st.none() | st.sets(st.integers(1, 26), min_size=4, max_size=12),
    st.dictionaries(st.integers(1, 13), st.integers(0, 14), max_size=3),
)
merging = st.permutations([card for card in POKER if card.value in (2, 3, 4, 5, 9, 10, 11)])
packs = st.permutations(Deck.small(4, 2).packs(3))


@pytest.mark.slow
@given(small_rules, st.permutations(POKER) | merging | packs, st.integers(5, 10), st.data())
def test_kernel_equals_plain_recursion(rules, cards, size, data):
    precision = data.draw(st.sampled_from(["float64", "float32", "uint16"]))
    deck = Deck(cards[:size], repeats=True)
    objective = rules.piles + data.draw(st.integers(0, 2)) if rules.grows else None
    with pytest.MonkeyPatch.context() as patch:
        # Small limits make a small deck use every sort of kind, and go round the rings.
        patch.setattr(layout, "FEWEST_FAST", data.draw(st.sampled_from([1, 4, 2000])))
        patch.setattr(layout, "MOST_LANES", data.draw(st.sampled_from([1, 4, 256])))
        workers = data.draw(st.integers(1, 3))
        ours = janine.solve(rules, deck, objective, precision=precision, workers=workers)
        exact = janine.solve(rules, deck, objective, exact=True, workers=workers)
    values = [card.value for card in deck]
    plain = Recursion(rules, values, objective or rules.piles)
    assert exact.win == plain.worth((), rules.piles, values)
    assert abs(ours.win - exact.win) <= ours.error_bound + 1e-15
    bound = PRECISIONS[precision].error_bound(1, size - rules.piles) + 1e-15
    assert list(ours.openings.chance) == pytest.approx(list(exact.openings.chance), abs=bound)


@pytest.mark.slow
@cases(FRACTIONS)
def test_stored_fractions_equal_a_separate_programs(row):
    expected = Fraction(int(row["numerator"]), int(row["denominator"]))
    rules, values = RULES[row["rules"]], int(row["values"])
    if row["suits"] == "4":
        assert stored.fraction(list(RULES).index(rules.name), values) == expected
    if values * int(row["suits"]) <= 32:  # which takes two limbs
        assert (
            janine.solve(rules, Deck.small(values, int(row["suits"])), exact=True).win == expected
        )


@pytest.mark.slow
@pytest.mark.parametrize("variant", [0, 1])
def test_counts_that_need_a_third_limb(variant, monkeypatch):
    # Only large decks reach it, unless each won sequence counts for a great many.
    many = 2**60 - 1
    scaled = replace(whole_numbers([4] * 13), certain=many)
    monkeypatch.setattr("solitaire_lab.janine.solver.sweep.whole_numbers", lambda _: scaled)
    monkeypatch.setattr("solitaire_lab.janine.solver.plan.limbs_for", lambda *_: 3)
    solution = janine.solve(Rules.variant(variant), Deck.small(8, 4), exact=True)
    assert solution.win == many * stored.fraction(variant, 8)


def test_there_are_limbs_for_the_largest_count():
    counts = [8, 8, *[4] * 9]  # the standard game's kinds
    assert [limbs_for(counts, n) for n in (0, 22, 23, 40, 41, 52, 60)] == [1, 1, 2, 2, 3, 3, 3]
    assert limbs_for([4] * 13, 52) == 3


def test_stored_fractions_keep_every_digit():
    table = stored.table("janine_fractions")
    text = pd.read_csv(stored.FOLDER / "janine_fractions.csv", dtype=str)
    assert len(table) == 26
    for column in "numerator", "denominator":
        assert [str(number) for number in table[column]] == list(text[column])
        assert {type(number) for number in table[column]} == {int}
    assert stored.fraction().as_integer_ratio() == tuple(table.iloc[12, -2:])
    with pytest.raises(ValueError, match="variant"):
        stored.fraction(2)


def test_the_stored_float32_chances_are_the_fractions_to_seven_digits():
    whole = stored.table("janine_best_play").query("deck == 'poker' and objective.isna()")
    rows = pd.concat([stored.table("janine_deck_sizes"), whole.assign(values=13, suits=4)])
    rows = rows[rows.suits == 4].to_dict("records")
    assert len(rows) == 20
    for row in rows:
        exact = stored.fraction(list(RULES).index(row["rules"]), row["values"])
        assert row["chance"] == pytest.approx(float(exact), rel=5e-8)


def test_the_brackets_are_narrow_and_say_that_they_are_sampled():
    for variant, width in (2, 0.05), (3, 0.04):
        low, high = stored.least_mean_piles(variant)
        assert 0 < high - low <= width
        assert "sampled" in stored.answers()["best play"][f"variant {variant}"]


def test_a_deck_solved_by_hand():
    # One card is left, so a prime must be on top, and only three cards are not prime.
    assert janine.solve(deck=Deck.small(5, 1), exact=True).win == 1
    # With pairs only, the last card can never be dealt.
    assert janine.solve(Rules.variant(1), Deck.small(5, 1)).win == 0


@pytest.mark.slow
@pytest.mark.parametrize("variant", range(5))
def test_best_play_lies_between_honest_players_and_foresight(variant):
    rules, deck = Rules.variant(variant), Deck.small(10, 2)
    objective = 4 if rules.grows else None
    best = janine.solve(rules, deck, objective).win
    for strategy in ("random", "table", "counting", "foresight"):
        games = 3000 if strategy == "counting" else 20_000
        wins = janine.simulate(games, strategy, rules, deck, seed=1).win_rate(objective).wins
        side = "less" if strategy == "foresight" else "greater"
        assert stats.binomtest(wins, games, best, side).pvalue > 1e-4, strategy


def test_stored_openings_add_up_to_the_headline():
    openings = stored.table("janine_openings")
    assert (len(openings), openings.probability.sum()) == (1820, pytest.approx(1))
    assert openings.probability @ openings.chance == pytest.approx(stored.fraction(), abs=1e-12)


@pytest.mark.parametrize(
    "call",
    [
        lambda: janine.solve(Rules.variant(4)),
        lambda: janine.solve(exact=True),
        lambda: janine.solve(Rules.variant(2)),
        lambda: janine.solve(Rules.variant(2), objective=9),
        lambda: janine.solve(Rules.variant(3), objective=500),
    ],
)
def test_what_will_not_fit_is_refused(call, monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 24 * 2**30)
    with pytest.raises(janine.TooLarge, match=r"needs about [\d,.]+ GiB .* 24.0 GiB is free\. Try"):
        call()


def test_an_objective_is_needed_exactly_where_piles_grow():
    with pytest.raises(ValueError, match="only where piles grow"):
        janine.solve(deck=Deck.small(5, 1), objective=4)
    solution = janine.solve(Rules.variant(2), Deck.small(5, 1))
    with pytest.raises(ValueError, match="objective=4"):
        _ = solution.win
    assert "piles on average" in repr(solution)


@pytest.mark.slow
def test_an_interrupt_stops_the_solver_and_python_lives_on(interrupted):
    long, then = "janine.solve(deck=Deck.small(13, 3))", "janine.solve(deck=Deck.small(5, 1)).win"
    assert interrupted(long, then) == "1.0"


def test_uint16_states_its_bound_and_is_far_inside_it():
    rough, fine = (janine.solve(deck=Deck.small(9, 3), precision=p) for p in ("uint16", "float64"))
    assert rough.error_bound == pytest.approx(23 * 0.51 / 65535)
    assert 0 < abs(rough.win - fine.win) < rough.error_bound / 20
    assert repr(rough).endswith("exact but for uint16 rounding of at most 0.018 points>")


def test_the_refusal_names_the_ways_to_need_less_memory(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 3 * 2**30)
    with pytest.raises(janine.TooLarge, match=r'precision="uint16" \(about 2.2 GiB\), or scratch='):
        janine.solve()


def test_more_than_one_pack_is_refused_at_once():
    with pytest.raises(janine.TooLarge, match="up to 52 cards, not 104"):
        janine.solve(deck=POKER.packs(2))


@pytest.fixture
def tight(monkeypatch):
    """A problem of variant 4 whose rings do not fit, and a list of the scratch files opened."""
    rules, deck, opened = Rules.variant(4), Deck.small(9, 2), []
    sweep = Sweep(rules, [card.value for card in deck], 4, "uint16")
    in_memory = janine.solve(rules, deck, precision="uint16")
    monkeypatch.setattr(memory, "free_memory", lambda: sweep.size - sum(sweep.ring_bytes) // 2)

    def recorded(*args, make=tempfile.TemporaryFile, **options):
        opened.append(make(*args, **options))
        return opened[-1]

    monkeypatch.setattr(tempfile, "TemporaryFile", recorded)
    return partial(janine.solve, rules, deck, precision="uint16"), in_memory, opened


def test_a_scratch_file_changes_no_result_and_is_removed(tight, tmp_path):
    solve, in_memory, opened = tight
    with pytest.raises(janine.TooLarge):
        solve()
    assert solve(scratch=tmp_path).openings.equals(in_memory.openings)
    assert {file.closed for file in opened} == {True}
    assert not list(tmp_path.iterdir())


def test_fractions_too_can_go_to_a_scratch_file(tight, tmp_path, monkeypatch):
    *_, opened = tight
    rules, deck = Rules.variant(4), Deck.small(7, 2)
    sweep = Sweep(rules, [card.value for card in deck], 4, exact=True)
    monkeypatch.setattr(memory, "free_memory", lambda: sweep.size - sum(sweep.ring_bytes) // 2)
    with pytest.raises(janine.TooLarge, match=r"Try scratch=.*, or leave out exact=True\."):
        janine.solve(rules, deck, exact=True)
    assert janine.solve(rules, deck, exact=True, scratch=tmp_path).win == Fraction(494, 495)
    assert opened


@pytest.mark.parametrize("stop", [KeyboardInterrupt, MemoryError])
def test_a_scratch_file_is_removed_when_the_sweep_stops(tight, tmp_path, monkeypatch, stop):
    solve, _, opened = tight
    monkeypatch.setattr("solitaire_lab.janine.solver.kernel.solve_blocks", Mock(side_effect=stop))
    with pytest.raises(stop):
        solve(scratch=tmp_path)
    assert {file.closed for file in opened} == {True}
    assert not list(tmp_path.iterdir())


def test_a_disk_that_will_not_do_is_refused_before_any_file(tight, tmp_path, monkeypatch):
    solve, _, opened = tight
    with pytest.raises(ValueError, match="scratch must be an existing folder"):
        solve(scratch=tmp_path / "missing")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: Mock(free=2**20))
    with pytest.raises(janine.TooLarge, match=r"GiB of disk, and .* has 0.0 GiB free"):
        solve(scratch=tmp_path)
    assert not opened


@pytest.mark.parametrize("options", [{}, {"exact": True}, {"rules": Rules.variant(2)}])
def test_a_long_solve_states_its_cost_first(options, monkeypatch, capsys):
    monkeypatch.setattr("solitaire_lab.janine.solver.sweep.LONG_SECONDS", 0)
    janine.solve(deck=Deck.small(4, 2), progress=False, **options)
    assert not capsys.readouterr().err
    janine.solve(deck=Deck.small(4, 2), **options)
    assert re.match(r"Solving best play .*: roughly \d+ \w+ and .* GiB", capsys.readouterr().err)


def test_the_readme_gives_the_stored_answers():
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8").replace("**", "")
    for row in stored.answers().drop(columns="moves").to_numpy():
        assert f"| {' | '.join(row)} |" in readme


def test_the_solved_chances_lie_between_honest_play_and_foresight():
    for variant in range(5):
        ladder = stored.ladder(variant)
        best = ladder.rate["best play (exact)"]
        assert ladder[ladder.kind == "estimate"].low.max() < best < ladder.high.iloc[-1]


def test_with_pairs_only_an_odd_objective_adds_nothing():
    chances = [janine.solve(Rules.variant(3), Deck.small(7, 2), k).win for k in (4, 5, 6)]
    assert chances[0] == pytest.approx(chances[1])
    assert chances[1] < chances[2]
    assert stored.best_play(3).chance[7] == stored.best_play(3).chance[6]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to ulimit -v")
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_a_solve_under_a_ulimit_is_refused(limit):
    program = f"""
import psutil, resource
from solitaire_lab import janine
resource.setrlimit(resource.{limit}, (psutil.Process().memory_info().vms + 2**30, -1))
try:
    janine.solve()
except janine.TooLarge as error:
    print(error.free < 2**31 < error.needed, "precision" in str(error), "=" in error.problem)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"True True False"


def test_memory_that_the_system_refuses_is_too_large():
    with pytest.raises(janine.TooLarge, match="system refused"), memory.zeroed(2**60, None):
        pass


@pytest.mark.parametrize("page", ["README.md", "notebooks/05_janine_best_play.ipynb"])
def test_the_fraction_is_printed_in_full(page):
    text = (Path(__file__).parents[1] / page).read_text("utf-8")
    assert all(str(part) in text for part in stored.fraction().as_integer_ratio())
