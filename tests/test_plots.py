import io

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.colors import to_rgba

from solitaire_lab import Deck, Estimate, impossible, janine, plots, stored
from solitaire_lab.classroom import charts


@pytest.fixture(scope="module")
def run():
    return impossible.simulate(20_000, seed=1)


def test_histogram_picks_out_the_wins(run):
    ax = plots.piles_histogram(run, objective=3, log=True)
    assert [bar.get_height() for bar in ax.patches] == pytest.approx(run.counts / run.games)
    assert sum(bar.get_facecolor() == to_rgba(plots.ORANGE) for bar in ax.patches) == 2
    assert ax.get_yscale() == "log"


def test_wins_by_objective(run):
    line = plots.wins_by_objective(run, published={2: 0.001}).lines[0]
    assert list(line.get_ydata()) == [run.win_rate(k).value for k in range(2, 6)]


@pytest.mark.parametrize("games", [1, 30, 20_000])
def test_convergence_ends_at_the_estimate(games):
    run = impossible.simulate(games, seed=1)
    assert list(plots.convergence(run).lines[0].get_xydata()[-1]) == [games, run.win_rate().value]


def test_repeats_counts_every_repeat():
    ax = plots.repeats(pd.Series(range(1000, 1101)), Estimate(1110, 10**6))
    assert sum(bar.get_height() for bar in ax.patches) == 101


@pytest.mark.parametrize(
    "plot", [plots.piles_histogram, plots.wins_by_objective, plots.convergence]
)
def test_plots_yield_to_the_caller(run, plot):
    ax = plt.subplots()[1]
    assert plot(run, ax=ax, color="red") is ax
    assert ax.get_xlabel()
    assert ax.get_ylabel()
    drawn = ax.lines[0].get_color() if ax.lines else ax.patches[0].get_facecolor()
    assert to_rgba(drawn) == to_rgba("red")


def test_prime_pairs_picks_out_the_primes():
    chart = plots.prime_pairs().collections[0].get_array().reshape(13, 13)
    assert (chart[0, 0], chart[8, 1], chart[8, 5]) == (1, 1, 0)


def test_ladder_tells_estimates_exact_figures_and_bounds_apart():
    ladder = stored.ladder()
    ax = plots.ladder(ladder)
    assert [bar.get_width() for bar in ax.patches] == list(ladder.rate)
    assert [bool(bar.get_hatch()) for bar in ax.patches] == ["foresight" in n for n in ladder.index]
    assert len(ax.get_legend().texts) == 3


def test_survival_runs_from_everyone_to_the_winners():
    run = janine.simulate(1000, seed=1)
    points = plots.survival([run]).lines[0].get_xydata()
    assert points[[0, -1]].tolist() == [[4, 1], [52, run.win_rate().value]]
    with pytest.raises(ValueError, match="use survival"):
        plots.piles_by_player([run])


def test_piles_by_player_adds_up_for_each():
    runs = [janine.simulate(500, s, janine.Rules.variant(2), seed=1) for s in ("random", "spare")]
    groups = plots.piles_by_player(runs).containers
    assert [sum(bars.datavalues) for bars in groups] == pytest.approx([1, 1])


def legend(ax):
    return [text.get_text() for text in ax.get_legend().texts]


@pytest.mark.parametrize("plot", [plots.piles_histogram, plots.convergence])
def test_a_chart_names_the_deck_the_rules_and_the_player(plot):
    run = janine.simulate(200, "spare", janine.Rules.variant(1), Deck.piquet(), seed=1)
    title = " ".join(plot(run).get_title("left").split())
    assert all(word in title for word in ("piquet", "spare", run.rules.name))


def test_runs_that_share_a_chart_are_each_named(run):
    ax = plots.wins_by_objective(run)
    plots.wins_by_objective(impossible.simulate(100, Deck.piquet(), seed=1), ax=ax)
    poker, piquet = legend(ax)
    assert "poker" in poker
    assert "piquet" in piquet


def test_a_janine_win_is_no_cards_left_whatever_the_index_is_called():
    run = janine.simulate(1000, seed=1)
    ax = plots.piles_histogram(run.counts.rename_axis("cartas"), objective=5)
    assert legend(ax)[0] == f"won: {run.win_rate().wins} of 1,000"


def test_the_default_objective_is_that_of_the_rules():
    rules = impossible.Rules(distances=3)
    run = impossible.simulate(1000, Deck.poker().packs(2), seed=1, rules=rules)
    ax = plots.piles_histogram(run)
    assert legend(ax)[0] == f"won (piles ≤ 3): {run.counts[3]} of 1,000"
    assert rules.name in ax.get_label()
    assert list(plots.wins_by_objective(run).lines[0].get_xdata()) == [3, 4, 5, 6]


def test_walks_follow_the_piles_after_each_cascade():
    game = impossible.play(Deck.parse("QD 5D 5S JC KD 3S JD", partial=True))
    average, picked = plots.walks([game], picked=[game]).lines
    assert list(average.get_ydata()) == list(picked.get_ydata()) == [0, 1, 2, 3, 4, 5, 6, 2]
    with pytest.raises(ValueError, match="same rules"):
        plots.walks([game, impossible.play(game.deck, rules=impossible.Rules("suit"))])


def test_the_text_alternative_holds_the_counts():
    ax = plots.piles_histogram(pd.Series({2: 1, 5: 6, 9: 3}))
    assert ax.get_label() == (
        "Histogram of piles at the end, from 2 to 9, highest at 5. Won (piles ≤ 2): 1 of 10."
    )


def named(name, rules=None):
    card = janine.IndexCard(range(13), name=name)
    return janine.simulate(50, card, rules or janine.Rules(), seed=1)


def counts_of(name):
    return pd.Series({2: 1, 5: 6}).rename_axis(name)


NAMED_CHARTS = {
    "piles_histogram": lambda name: plots.piles_histogram(named(name)),
    "piles_histogram, unit": lambda name: plots.piles_histogram(counts_of(name)),
    "wins_by_objective": lambda name: plots.wins_by_objective(named(name)),
    "wins_by_objective, unit": lambda name: plots.wins_by_objective(counts_of(name)),
    "convergence": lambda name: plots.convergence(named(name)),
    "ladder": lambda name: plots.ladder(janine.compare({name: "random"}, 50, seed=1)),
    "survival": lambda name: plots.survival([named(name)]),
    "piles_by_player": lambda name: plots.piles_by_player([named(name, janine.Rules.variant(2))]),
    "averages": lambda name: charts.averages({name: [20, 21]}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["$5 #1 and $6", "_mine $x^2$"])
@pytest.mark.parametrize("chart", NAMED_CHARTS)
def test_a_users_name_is_drawn_as_it_is_written(chart, name):
    drawing = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        NAMED_CHARTS[chart](name).figure.savefig(drawing, format="svg")
    assert name in drawing.getvalue()


def test_results_by_game_are_not_drawn_as_counts(run):
    with pytest.raises(ValueError, match="games by result"):
        plots.piles_histogram(run.results(10))
