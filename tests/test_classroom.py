"""The kit's pages, and the two forms."""

import errno
import re
import subprocess
import sys
from pathlib import Path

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
