"""The kit's pages and the lessons' charts."""

import re

import matplotlib.pyplot as plt
import pytest

from solitaire_lab import Deck, Estimate, impossible, janine
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.classroom import Kit, KitBox, LiveChart, charts

HOSTILE = "<script>alert(1)</script> & {co}"


def page(kit, name):
    return kit.files()[name].decode()


def named(html):
    return re.findall(r'aria-label="([^"]+)"', html)


def crossed_out(cards):
    """The worksheet's pencil method: what is left standing."""
    row = []
    for card in cards:
        row.append(card)
        while lefts := [a for a, b in zip(row, row[2:], strict=False) if impossible.match(a, b)]:
            row.remove(lefts[0])
    return row


@pytest.mark.parametrize("name", NAMED_DECKS)
def test_worksheets_show_the_numbered_deals_and_the_key_follows_the_pencil(name):
    deck = Deck.named(name)
    kit = Kit(6, seed=417, deck=deck)
    sheets = page(kit, "worksheets.html").split("<section")[1:]
    key = page(kit, "answer_key.html")
    ends = [int(end) for end in re.findall(r"<th>(\d+)</th>", key.partition("<tbody>")[0])]
    rows = key.partition("<tbody>")[2].splitlines()[:6]
    assert len(sheets) == 6
    assert ends[-1] == len(deck)
    for number, (sheet, row) in enumerate(zip(sheets, rows, strict=True), 1):
        cards = deck.shuffled(417, number)
        assert f"seed 417, game {number}<" in sheet
        assert named(sheet) == [card.name for card in cards]
        assert named(row) == [card.name for card in crossed_out(cards)]
        so_far = [str(len(crossed_out(cards[:end]))) for end in ends]
        assert re.findall(r"<td>(\d+)</td>", row) == so_far
        assert ("(won)" in row) == (int(so_far[-1]) <= 10)


def test_worksheets_differ_only_in_their_cards_and_numbers():
    sheets = page(Kit(30, seed=1), "worksheets.html").split("<section")[1:]
    particular = r'<span class="card".*?</span>|(Deal|game) \d+'
    assert len({re.sub(particular, "", sheet.partition("</section>")[0]) for sheet in sheets}) == 1
    assert len({tuple(named(sheet)) for sheet in sheets}) == 30


def test_a_title_stays_text():
    for contents in Kit(1, seed=1, title=HOSTILE).files().values():
        assert b"<script>alert" not in contents
        assert b"&lt;script&gt;alert(1)&lt;/script&gt; &amp; {co}" in contents


def test_saving_never_replaces_another_kit_unasked(tmp_path):
    folder = tmp_path / "year 12"
    paths = Kit(2, seed=1).save(folder)
    before = [path.read_bytes() for path in paths]
    assert Kit(2, seed=1).save(folder) == paths
    with pytest.raises(FileExistsError, match="overwrite=True"):
        Kit(2, seed=2).save(folder)
    assert [path.read_bytes() for path in paths] == before
    Kit(2, seed=2).save(folder, overwrite=True)
    assert "seed 2" in paths[0].read_text("utf-8")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"deals": 0}, "deals must be a whole number from 1 to 200, not 0"),
        ({"seed": "one"}, "seed must be a whole number"),
        ({"objective": 1}, "objective must be a whole number from 2 to 52"),
        ({"title": "x" * 81}, "at most 80 characters"),
        ({"deck": Deck.small(2, 2), "objective": 2}, "repeats a deal"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        Kit(**{"deals": 30, "seed": 1} | settings)


def test_the_form_makes_a_kit_and_drops_stale_links():
    box = KitBox(deals=2, seed=5)
    make = box.children[0].children[-1]
    make.click()
    assert box.kit == Kit(2, 5)
    assert box._answer.value.count("<a download") == 4
    box._deals.value = "many"
    make.click()
    assert "number of students must be a whole number from 1 to 200" in box._message.value
    assert (box._answer.value, box._deals.value) == ("", "many")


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
