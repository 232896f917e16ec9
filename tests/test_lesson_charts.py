"""The lessons' charts."""

import matplotlib.pyplot as plt
import pytest

from solitaire_lab import Deck, Estimate, janine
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
