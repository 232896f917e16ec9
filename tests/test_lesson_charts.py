"""The lessons' charts."""

import matplotlib.pyplot as plt
import pytest

from solitaire_lab import Deck, Estimate, janine, plots
from solitaire_lab.classroom import LiveChart, charts


def test_a_live_chart_follows_its_menus_and_shows_errors():
    live = LiveChart(charts.at_least_one, chance=[0.5, 0.1, 7])
    first = live._chart.value
    live._menus["chance"].value = 0.1
    assert live._chart.value.partition("src")[2] != first.partition("src")[2]
    live._menus["chance"].value = 7
    assert "must be above 0 and below 1" in live._message.value
    assert plt.get_fignums() == []


def test_intervals_count_the_misses():
    ax = charts.intervals([Estimate(50, 100), Estimate(90, 100), Estimate(45, 100)], 0.5)
    assert ax.get_legend_handles_labels()[1] == ["cover: 2", "miss: 1", "true rate"]


def test_waits_and_at_least_one():
    assert charts.waits([1, 2, 9]).get_legend_handles_labels()[1] == ["median 2", "mean 4"]
    assert charts.at_least_one(0.5).lines[0].get_xydata()[-1].tolist() == [8, 1 - 0.5**8]


@pytest.mark.parametrize("unseen", [(2, 8, 9), (1, 8, 9), (2, 2, 8, 9)])
def test_the_tree_agrees_with_the_solver(unseen):
    position = janine.Position((3, 4, 6, 12), unseen)
    texts = [text.get_text() for text in charts.game_tree(position).texts]
    for move in janine.advise(position).itertuples():
        worth = next(t for t in texts if t.startswith(f"cover {move.covers}\n")).split()[-1]
        top, _, bottom = worth.partition("/")
        assert int(top) / int(bottom or 1) == pytest.approx(move.chance)


def test_a_tree_too_large_to_read_is_refused():
    with pytest.raises(ValueError, match="at most 5 unseen cards"):
        charts.game_tree(janine.Game(Deck.poker()).position)
    with pytest.raises(ValueError, match="at most 40 can be drawn"):
        charts.game_tree(janine.Position((2, 3, 5, 7), (1, 2, 3, 11, 13)))


def test_a_live_chart_that_fails_shows_no_chart_of_other_choices():
    live = LiveChart(charts.at_least_one, chance=[0.5, 7])
    live._menus["chance"].value = 7
    assert "<img" not in live._chart.value
    with pytest.raises(ValueError, match="chance must list at least one choice"):
        LiveChart(charts.at_least_one, chance=[])


@pytest.mark.slow
def test_a_stored_live_chart_holds_every_combination_in_order(monkeypatch):
    def draw(games, seed):
        return plots.describe(plots.axes(None, "", "", (1, 1)), f"{games} {seed}")

    live = LiveChart(draw, games=[10, 1000], seed=[1, 2]).folded("Try it")
    assert "application/vnd.solitaire-lab+json" not in live._repr_mimebundle_()
    monkeypatch.setenv("SOLITAIRE_LAB_STORING", "1")
    data = live._repr_mimebundle_()
    stored = data["application/vnd.solitaire-lab+json"]
    assert [menu["options"] for menu in stored["menus"]] == [["10", "1,000"], ["1", "2"]]
    assert [chart["alt"] for chart in stored["charts"]] == ["10 1", "10 2", "1000 1", "1000 2"]
    assert data["text/html"].startswith("<details")
    assert data["image/png"] in data["text/html"]  # for LaTeX


def test_a_half_rounds_up_in_a_legend():
    assert charts.waits([2, 3]).get_legend_handles_labels()[1] == ["median 3", "mean 3"]


def test_a_tree_adds_up_the_points_of_its_rules():
    position = janine.Position((1, 3, 4, 12), (2, 8), janine.Rules(sizes=(2,), points={1: 14}))
    assert "cover A + 3 = 17" in charts.game_tree(position).get_label()


def test_each_heap_of_averages_holds_all_its_classes():
    ax = charts.averages({"fair": [20, 21.5, 21.5, 33], "lazy": [2]})
    fair, lazy = (heap.get_data().values for heap in ax.patches)
    assert sorted(fair[fair > 0]) == [0.25, 0.25, 0.5]
    assert lazy.sum() == 1
