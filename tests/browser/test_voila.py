"""The widgets in Voila."""

import csv
import time

import psutil

from solitaire_lab import Deck, impossible

from .hosts import PATIENCE, serve, write_notebook
from .players import click, expect, janine_game, play_out, step_through


def test_the_explorer_from_counts_to_a_whole_deal(voila, visit):
    _, address = voila
    page = visit(address("06_explorer.ipynb"))
    click(page, "Add 10,000")
    click(page, "Add 100")
    run = impossible.simulate(10_100, seed=1)
    expect(page.locator(".sl-tally")).to_contain_text(f"{run.win_rate().wins} wins in 10,100 games")
    expect(page.locator(".sl-tally")).to_contain_text(run.win_rate().interval)
    expect(page.locator(".sl-bar")).to_have_count(len(run.counts))
    expect(page.get_by_text("import widgets")).to_be_hidden()

    with page.expect_download() as download:
        click(page, "Download CSV")
    with open(download.value.path(), newline="", encoding="utf-8") as file:
        counts = {int(row["piles"]): int(row["games"]) for row in csv.DictReader(file)}
    assert counts == run.counts.to_dict()

    table = page.locator(".sl-table")
    first, second = run.game_numbers(3, 2)
    page.locator(".sl-bar[data-result='3']").click()
    expect(table.locator(".sl-about")).to_contain_text(f"game {first} ")
    expect(table).to_be_focused()
    page.locator(".sl-bar[data-result='4']").focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(table.locator(".sl-about")).to_contain_text([f"game {second} "])
    expect(table).to_have_count(1)
    step_through(table, impossible.play(Deck.poker().shuffled(1, second)))


def test_a_janine_game_with_growing_piles_by_mouse(voila, visit):
    folder, address = voila
    write_notebook(folder / "janine.ipynb", "JanineTable(seed=1, rules=janine.Rules.variant(3))")
    table = visit(address("janine.ipynb")).locator(".sl-table")
    play_out(table, janine_game(variant=3), by_mouse=True)


def test_a_hint_opens_in_view_and_nothing_else_looks_like_one(voila, visit):
    folder, address = voila
    source = "JanineTable(Deck.small(7, 2), seed=1, strategy='random')"
    write_notebook(folder / "hint.ipynb", "print('\\n' * 30)", source)
    page = visit(address("hint.ipynb"), viewport={"width": 1280, "height": 720})
    table = page.locator(".sl-table")
    expect(table.locator(".sl-then")).to_contain_text("The player “random” will cover")
    click(table, "Hint")
    expect(table.locator(".sl-notes table")).to_be_in_viewport(ratio=0.99)
    expect(table.locator(".sl-then")).to_have_text("Which cards add up to a prime?")
    expect(table.locator(".sl-pile.sl-match")).to_have_count(0)


def test_an_app_whose_python_is_slow_says_so_in_its_own_words(voila, visit, tmp_path):
    folder, address = voila
    done = tmp_path / "done"
    slow = (
        "import os, time\n"
        "def slow(tops, unseen, moves):\n"
        f"    while tops == waits_at and not os.path.exists({str(done)!r}): time.sleep(0.05)\n"
        "    return moves[0]\n"
        "waits_at = janine.Game(Deck.poker().shuffled(1, 1)).tops"
    )
    write_notebook(folder / "slow.ipynb", slow, "JanineTable(seed=1, strategy=slow)")
    page = visit(address("slow.ipynb"))
    try:
        click(page, "Next deal")
        expect(page.locator(".sl-about")).to_contain_text("game 1")
        expect(page.locator(".sl-notice:visible")).to_contain_text("reload the page")
    finally:
        done.touch()
    expect(page.locator(".sl-about")).to_contain_text("game 1 · player: slow")
    expect(page.locator(".sl-notice:visible")).to_have_count(0)


def test_a_reload_ends_the_kernel_before_it(visit, tmp_path):
    write_notebook(tmp_path / "app.ipynb", "import os\nprint('kernel', os.getpid())", "Stepper()")
    with serve("voila", tmp_path, token="") as address:  # as in `make app`, which has no login
        page = visit(address("voila/render/app.ipynb"))
        expect(page.locator(".sl-table")).to_be_visible()
        first = int(page.locator(".jp-OutputArea pre").first.inner_text().split()[1])
        page.reload()
        expect(page.locator(".sl-table")).to_be_visible()
        deadline = time.monotonic() + PATIENCE
        while psutil.pid_exists(first):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        page.goto("about:blank")
