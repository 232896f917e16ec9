"""The kit's pages, and the two forms."""

import errno
import io
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from solitaire_lab import Deck, impossible
from solitaire_lab.cards import NAMED_DECKS
from solitaire_lab.classroom import Kit, KitBox, PoolBox, pool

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
        ({"language": "xx"}, "language must be one of"),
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


@pytest.mark.slow
def test_worksheets_and_pooling_load_no_ipywidgets():
    program = (
        "import sys; from solitaire_lab.classroom import Kit, charts, pool;"
        "Kit(1, 1).files(); repr(pool('12 9'));"
        "assert not {'ipywidgets', 'anywidget'} & set(sys.modules);"
        "from solitaire_lab.classroom import KitBox, LiveChart, PoolBox"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_full_disk_leaves_no_file_and_the_retry_works(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data[:100])
        if "answer_key" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(Path, "write_bytes", fill_up)
        with pytest.raises(OSError, match=r"answer_key\.html"):
            Kit(2, seed=1).save(tmp_path)
    assert list(tmp_path.iterdir()) == []
    assert len(Kit(2, seed=1).save(tmp_path)) == 4


@pytest.mark.parametrize("deck", [Deck.poker().packs(2), Deck([*Deck.poker(), *Deck.spanish()])])
def test_other_than_one_pack_is_refused_at_once(deck):
    for make in (lambda: Kit(2, 1, deck), lambda: KitBox(deck=deck)):
        with pytest.raises(ValueError, match=r"^a kit (cannot take|takes)"):
            make()
    for make in (lambda: pool("9", deck), lambda: PoolBox(deck=deck)):
        with pytest.raises(ValueError, match=r"^pooling (cannot take|takes)"):
            make()


@pytest.mark.slow
def test_a_large_kit_counts_its_winners_in_plain_digits():
    box = KitBox(deals=200, seed=1, objective=27)
    box.children[0].children[-1].click()
    assert re.search(r"has 1\d\d winners on average, and at least one over 99%", box._answer.value)


@pytest.mark.slow
def test_a_choice_follows_its_row_through_an_edit_and_ends_with_the_sheet():
    box = PoolBox("Wer,Tipp,Stapel\nAna,3,12\nBen,4,25")
    assert "“piles” in its menu" in box._message.value
    assert "=" not in re.sub("<.*?>", "", box._message.value)
    assert (box.pooled, box._answer.value) == (None, "")
    box._choose({"uses": ["", "", "counts"]})
    box._choose({"row": 3, "counted": False})
    box._results.value = "Wer,Tipp,Stapel\nCy,5,7\nAna,3,12\nBen,4,25"
    assert box.pooled.table.name.tolist() == ["Cy", "Ana"]
    box._results.value = "Name,Piles,Guess\nDee,9,30\nEve,8,30\nFay,7,30"
    assert box.pooled.table.piles.tolist() == [9, 8, 7]


@pytest.mark.slow
def test_the_menu_of_a_column_in_question_is_unset_until_it_is_answered():
    box = PoolBox("Name,Piles,Again\nAna,9,12\nBen,24,13")
    assert box._sheet["uses"] == ["", "counts", "unsure"]
    box._choose({"uses": ["", "counts", ""]})
    assert (box._sheet["uses"], box.pooled.problems) == (["", "counts", ""], ())
    box._results.value = "Piles,Boys,Girls\n9,2,1\n24,3,0"
    assert box._sheet["uses"] == ["unsure"] * 3
    box._choose({"uses": ["", "tally", "tally"]})
    assert box._sheet["uses"] == ["counts", "tally", "tally"]
    assert box.pooled.counts.to_dict() == {9: 3, 24: 3}


@pytest.mark.slow
def test_a_line_typed_among_cells_has_a_box_that_counts_it():
    box = PoolBox("Name,Piles\nAna,19\nBen 24\nCy,8")
    assert [row["countable"] for row in box._sheet["rows"]] == [False, True, True, True]
    box._choose({"row": 3, "counted": True})
    assert box.pooled.table.piles.tolist() == [19, 24, 8]


CLASS = "Name,Piles\nAna,19\nBen,24\nCy,8\nFay,2O\nSieger,6"


def shows_figures(box):
    return "Won with" in box._answer.value


@pytest.mark.slow
def test_a_sheet_gives_no_figure_until_it_is_agreed_and_a_new_row_asks_again():
    box = PoolBox(CLASS)
    proposal = box._sheet["proposal"]
    assert (proposal["columns"], proposal["first"], proposal["last"]) == (["B (“Piles”)"], 2, 6)
    assert not shows_figures(box)
    assert "“2O” is not a count" in box._answer.value
    assert not box._sheet["rows"][4]["countable"]
    box._choose({"ends": [2, 4]})
    assert "1 of 3 games" in box._answer.value
    assert "“2O” is not a count" in box._answer.value
    box._results.value = CLASS.replace("Cy,8", "Cy,18")
    assert "0 of 3 games" in box._answer.value
    box._results.value += "\nGus,12"
    assert not shows_figures(box)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["12, 25, 7", "12\n25\n7", "12 25 l4\n7", "Ana 12, Ben 7"])
def test_typed_counts_need_no_agreement(text):
    box = PoolBox(text)
    assert shows_figures(box)
    assert box._sheet["proposal"] is None


@pytest.mark.slow
def test_the_form_opens_the_sheet_with_counts_and_each_sheet_keeps_its_mends():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported from Table 2"])
    sheet = book.create_sheet("Friday")
    for row in CLASS.split():
        sheet.append(row.split(","))
    book.save(file)
    box = PoolBox()
    box._take(file.getvalue())
    assert box._sheets.value == "Friday"
    box._choose({"ends": [2, 5]})
    box._results.value = box._results.value.replace("2O", "20")
    box._sheets.value = "Sheet"
    box._sheets.value = "Friday"
    assert box.pooled.table.piles.tolist() == [19, 24, 8, 20]
    assert shows_figures(box)
