import matplotlib.pyplot as plt
import pandas as pd
import pytest
from matplotlib.colors import to_rgba

from solitaire_lab import Estimate, impossible, janine, plots, stored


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
    assert [bool(bar.get_hatch()) for bar in ax.patches] == 6 * [False] + [True]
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
