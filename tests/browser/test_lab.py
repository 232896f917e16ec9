"""The widgets in JupyterLab."""

import re
from inspect import getsource
from textwrap import dedent

from solitaire_lab import Deck, impossible, janine

from .hosts import STALL
from .players import (
    DEAL,
    at_step,
    click,
    enter,
    expect,
    janine_game,
    labels,
    on_show,
    play_out,
    press,
    settle,
    step_through,
)


def notice(page):
    return page.locator(".sl-notice:visible")


def tables(lab, *sources, count=1):
    lab.run(*sources)
    expect(lab.page.locator(".sl-table")).to_have_count(count)
    return lab.page.locator(".sl-table").all()


def test_dealing_and_moves_go_on_while_the_kernel_is_busy(lab, tmp_path):
    done = tmp_path / "done"
    sources = f"stepper = Stepper(**{DEAL})\nstepper", "JanineTable(seed=1)"
    table, second = tables(lab, *sources, count=2)
    wait = f"import os, time\nwhile not os.path.exists({str(done)!r}): time.sleep(0.05)"
    kernel = f"{lab.NOTEBOOK}.sessionContext.session.kernel"
    lab.page.evaluate(f"code => {{ {kernel}.requestExecute({{ code }}) }}", wait)
    try:
        lab.page.wait_for_function(f"{kernel}.status === 'busy'")
        step_through(table, impossible.play(Deck.poker().shuffled(**DEAL)))
        lab.page.get_by_role("button", name="Next deal").first.click()
        expect(table.locator(".sl-about")).to_contain_text("game 1510")
        play_out(second, janine_game())
    finally:
        done.touch()
    lab.until("stepper.game.deck == Deck.poker().shuffled(417, 1510)")


def test_a_browser_that_stalls_while_a_table_loads_gets_its_table_and_its_hints(lab):
    lab.page.evaluate(STALL, 1)
    (table,) = tables(lab, "table = JanineTable(Deck.small(7, 2), seed=1, strategy='spare')\ntable")
    assert lab.page.evaluate("window.stalled")
    click(table, "Hint")
    expect(table.locator(".sl-notes table")).to_be_visible()
    lab.ask("setattr(table, 'step', 1)")
    at_step(table, 1)


def test_widgets_go_inside_layouts(lab):
    first, second = tables(
        lab, "import ipywidgets\nipywidgets.HBox([Stepper(seed=1), JanineTable(seed=1)])", count=2
    )
    settle(second)
    assert first.bounding_box()["x"] + first.bounding_box()["width"] <= second.bounding_box()["x"]


def test_a_janine_game_by_keyboard_with_a_review(lab):
    (table,) = tables(lab, "table = JanineTable(seed=1)\ntable")
    game = janine_game()
    play_out(table, game)
    lab.until(f"len(table.game.steps) == {len(game.steps)}")
    assert lab.ask("table.game.result") == str(game.result)
    press(table, "Enter")
    expect(table.locator(".sl-notes")).to_contain_text(f"was {'won' if game.won() else 'lost'}.")
    click(table, "Step 1")
    at_step(table, 0)
    expect(table.locator(".sl-notes")).to_contain_text("Review.")


def test_refusal_legal_moves_hint_undo_redo_and_restart(lab):
    (table,) = tables(lab, "JanineTable(seed=1)")
    start = janine.Game(Deck.poker().shuffled(1))
    assert start.tops == (3, 8, 11, 1)
    table.focus()
    press(table, "2", "4")
    expect(table.locator(".sl-sum")).to_have_text("8 + A = 9")
    press(table, "Enter")
    expect(table.locator(".sl-sum")).to_contain_text("8 + A = 9 is not prime")
    press(table, "Escape", "l", "h")
    expect(table.locator(".sl-moves button")).to_have_text(
        ["3", "J = 11", "3 + 8 = 11", "8 + J = 19"]
    )
    expect(table.locator(".sl-notes tbody tr")).to_have_count(len(start.moves))
    about = lab.ask("janine.advise(janine.Game(Deck.poker().shuffled(1))).attrs['about'][:30]")
    expect(table.locator(".sl-notes p")).to_contain_text(about.strip("'\""))
    expect(table.get_by_label("A: 3 unseen")).to_be_visible()
    click(table.locator(".sl-notes"), "8 + J = 19")
    press(table, "Enter")
    at_step(table, 1)
    expect(table.locator(".sl-notes")).to_be_empty()
    press(table, "Control+z")
    assert on_show(table)["piles"] == labels(start.piles)
    click(table, "Redo")
    assert on_show(table)["piles"] == labels(start.move((1, 2)).piles)
    click(table, "Restart")
    at_step(table, 0)
    assert on_show(table)["piles"] == labels(start.piles)
    expect(table.get_by_role("button", name="Redo")).to_be_disabled()


def test_a_table_takes_its_own_keys_and_no_others(lab):
    first, second = tables(lab, "Stepper(seed=1)", "JanineTable(seed=1)", count=2)
    page, cells = lab.page, lab.cells
    page.evaluate(
        """() => {
            window.commands = [];
            jupyterapp.commands.commandExecuted.connect((_, { id }) => commands.push(id));
        }"""
    )
    click(first, "Forward")
    press(first, "ArrowDown", "PageDown", "x", "r", "a", "b", "1", "y", "p", "m", "p", "s")
    at_step(first, 3)
    at_step(second, 0)
    second.locator(".sl-pile").first.click()
    press(second, "r", "x", "a", "2", "6", "Escape")
    expect(second.locator(".sl-sum")).to_have_text("Choose cards")
    page.get_by_role("button", name="Next deal").first.focus()
    press(first, "ArrowRight")
    at_step(first, 4)
    assert (lab.cells, page.evaluate("commands")) == (cells, [])
    click(first, "Forward")
    press(first, "Escape")
    expect(page.locator(".jp-Cell").first).to_be_focused()
    for key, command in [("Control+s", "save"), ("Shift+Enter", "run")]:
        click(first, "Forward")
        press(first, key)
        page.wait_for_function("name => commands.some((id) => id.includes(name))", arg=command)


def test_a_stepper_shown_twice_moves_as_one(lab):
    first, second = tables(lab, "stepper = Stepper(seed=1)\nstepper", "stepper", count=2)
    click(first, "Forward")
    click(second, "Forward")
    at_step(first, 2)
    assert on_show(first) == on_show(second)
    lab.ask("setattr(stepper, 'step', 7)")
    at_step(second, 7)


def test_autoplay_stops_when_its_output_is_cleared(lab):
    kept, cleared = tables(lab, f"stepper = Stepper(**{DEAL})\nstepper", "stepper", count=2)
    click(cleared, "Autoplay")
    expect(kept).not_to_have_attribute("data-step", "0")
    lab.command("notebook:clear-cell-output")
    expect(lab.page.locator(".sl-table")).to_have_count(1)
    step = kept.get_attribute("data-step")
    lab.page.wait_for_timeout(2500)  # longer than autoplay's longest pause
    assert kept.get_attribute("data-step") == step


def test_a_huge_seed_survives_and_bad_input_keeps_the_deal(lab):
    seed, title = 2**64 - 1, "<b>$1$</b>"
    (table,) = tables(lab, f"Stepper(seed={seed - 2}, title={title!r})")
    expect(table.locator(".sl-title")).to_have_text(title)
    expect(lab.page.get_by_label("Seed")).to_have_value(str(seed - 2))
    enter(lab.page, "Seed", str(seed))
    expect(table.locator(".sl-about")).to_contain_text(f"seed {seed}, game 0")
    click(table, "End")
    field = enter(lab.page, "Seed", "<i>many</i>")
    expect(notice(lab.page)).to_contain_text("not “<i>many</i>”")
    expect(field).to_have_value("<i>many</i>")
    assert on_show(table)["piles"] == labels(impossible.play(Deck.poker().shuffled(seed)).piles)


def test_a_pasted_deck_keeps_its_text_until_it_is_mended(lab):
    (table,) = tables(lab, "Stepper(seed=1)")
    page, deck = lab.page, Deck.piquet().shuffled(3)
    click(page, "Paste a deck")
    box = page.get_by_label("Your deck", exact=True)
    box.fill(f"{deck} oops")
    click(page, "Deal this deck")
    expect(notice(page)).to_contain_text("'oops' at position 33")
    expect(box).to_have_value(f"{deck} oops")
    box.fill(str(deck[:20]))
    expect(notice(page)).to_contain_text("“Allow missing cards”")
    box.fill(f"{deck} oops")
    expect(box).to_have_value(f"{deck} oops")
    box.fill(str(deck))
    page.get_by_label("Deal first").select_option("Last in the list")
    expect(notice(page)).to_contain_text(f"Dealt first: {deck[-1].name}")
    click(page, "Deal this deck")
    expect(table.locator(".sl-about")).to_contain_text("piquet deck, as given")
    click(table, "Forward")
    assert on_show(table)["piles"] == labels([[deck[-1]]])
    click(page, "Winning deal")
    expect(table.locator(".sl-about")).to_contain_text("piquet deck in your own starting order")


def test_taking_over_and_a_review_that_follows_the_objective(lab):
    setting = "Deck.small(7, 2), seed=1, rules=janine.Rules.variant(2), objective=2"
    deck, rules = Deck.small(7, 2), janine.Rules.variant(2)
    number = next(
        n
        for n in range(500)
        if not janine.play(deck.shuffled(1, n), "random", rules, 1, n).won(2)
        and janine.play(deck.shuffled(1, n), "foresight", rules).won(2)
    )
    (table,) = tables(lab, f"JanineTable({setting}, game={number}, strategy='random')")
    menu, notes = lab.page.get_by_label("Player"), table.locator(".sl-notes")
    for name in ("End", "Review", "Watch a winning line"):
        click(table, name)
    expect(menu).to_have_value("foresight (an upper bound)")
    enter(lab.page, "Objective", "12")
    expect(table.locator(".sl-about")).to_contain_text("at most 12 piles")
    click(table, "Forward")
    piles = on_show(table)["piles"]
    menu.select_option("you")
    expect(table.locator(".sl-about")).to_contain_text("player: you, after foresight")
    assert on_show(table)["piles"] == piles
    click(table, "Legal moves")
    while not table.locator(".sl-verdict").count():
        step = table.get_attribute("data-step")
        table.locator(".sl-moves button").first.click()
        press(table, "Enter")
        expect(table).not_to_have_attribute("data-step", step)
    expect(table.get_by_role("button", name="Review")).to_be_visible()
    click(table, "Back to the game")
    expect(notes).to_contain_text("The game was won.")
    expect(table.locator(".sl-verdict")).to_contain_text("Won with")
    expect(menu).to_have_value("random")


def test_a_faulty_player_and_controls_that_cut_no_text(lab):
    player = "def careless(tops, unseen, moves): return moves[0] if unseen.total() > 44 else 'left'"
    source = f"JanineTable(seed={2**64 - 1}, rules=janine.Rules.variant(2), strategy=careless)"
    (table,) = tables(lab, player, source)
    page = lab.page
    expect(notice(page)).to_contain_text("'left'")
    expect(table.locator(".sl-then")).to_contain_text("“careless” failed here")
    assert on_show(table)["left"] <= 44
    assert page.get_by_label("Seed").evaluate("box => box.scrollWidth <= box.clientWidth")
    assert page.get_by_label("Variant").evaluate(
        """menu => {
            const pen = document.createElement("canvas").getContext("2d");
            pen.font = getComputedStyle(menu).font;
            return pen.measureText(menu.value).width < menu.clientWidth - 20;
        }"""
    )
    assert "null" not in page.get_by_role("button", name="Paste a deck").get_attribute("title")


def test_the_step_buttons_are_in_view_on_a_small_laptop(lab):
    page, size = lab.page, lab.page.viewport_size
    page.set_viewport_size({"width": 1024, "height": 768})
    lab.command("application:toggle-left-area")
    try:
        for source in ("Stepper(seed=1)", "Stepper(seed=1, predict=True)", "JanineTable(seed=1)"):
            (table,) = tables(lab, source)
            settle(table)
            for part in (".sl-form", ".sl-steps"):
                expect(page.locator(part).first).to_be_in_viewport(ratio=0.99)
    finally:
        lab.command("application:toggle-left-area")
        page.set_viewport_size(size)


def test_the_explorer_finishes_and_its_open_deal_follows_the_objective(lab):
    lab.run("explorer = Explorer(seed=1)\nexplorer")
    page = lab.page
    page.get_by_label("Shuffle").select_option("7 riffles")
    click(page, "Add 100")
    expect(page.locator(".sl-tally")).to_contain_text("in 100 games")
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_disabled()
    lab.until("explorer.counts.sum() == 100")
    page.locator(".sl-bar").last.click()
    field = page.get_by_label("Objective").first
    field.fill("50")
    field.press("Enter")
    expect(page.locator(".sl-about")).to_contain_text("7 riffles, seed 1")
    expect(page.locator(".sl-about")).to_contain_text("at most 50 piles")
    page.get_by_label("Deck", exact=True).first.select_option("piquet")
    expect(page.locator(".sl-table")).to_have_count(0)
    expect(field).to_have_value("2")


def test_a_saved_run_leaves_no_widget_to_go_missing(lab):
    lab.run(
        "from solitaire_lab.runs import progress\nprogress.PROGRESS_SECONDS, usual = 0, "
        "progress.PROGRESS_SECONDS",
        "impossible.simulate(20_000, seed=1).win_rate()",
        "progress.PROGRESS_SECONDS = usual",
    )
    expect(lab.page.locator(".jp-OutputArea").nth(1)).to_contain_text("20,000")
    saved = lab.page.evaluate(f"JSON.stringify({lab.NOTEBOOK}.model.toJSON())")
    assert "widget-view" not in saved


def test_a_table_goes_on_after_a_restart_of_the_kernel_and_says_what_cannot(lab):
    (table,) = tables(lab, "JanineTable(seed=1)", "Explorer(seed=1)")
    expect(lab.page.locator(".sl-results")).to_be_visible()
    lab.restart()
    expect(lab.page.get_by_text("Python is gone")).to_have_count(2)
    click(table, "Hint")
    expect(table.locator(".sl-notes")).to_contain_text("Run All Cells")
    play_out(table, janine_game())
    click(lab.page, "Next deal")
    expect(table.locator(".sl-about")).to_contain_text("seed 1, game 1")
    click(lab.page, "Add 100")
    expect(lab.page.locator(".sl-explorer > .sl-notice")).to_contain_text("Run All Cells")


def test_hints_and_reviews_say_what_they_assume_of_a_riffled_or_a_given_deal(lab):
    uniform, riffled, given = tables(
        lab,
        "JanineTable(seed=1, game=1, strategy='thumb')",
        "from solitaire_lab import riffle\n"
        "JanineTable(seed=1, game=1, strategy='thumb', shuffle=riffle(2))",
        "JanineTable(Deck.small(7, 2).shuffled(1), strategy='thumb')",
        count=3,
    )
    for table in (uniform, riffled):
        click(table, "Forward")
        click(table, "Hint")
    expect(uniform.locator(".sl-notes")).to_contain_text("held the exact chance")
    expect(uniform.locator(".sl-notes")).not_to_contain_text("assume")
    expect(riffled.locator(".sl-notes")).to_contain_text("After 2 riffles that need not be so")
    expect(riffled.locator(".sl-notes")).not_to_contain_text("held the exact chance")
    for buttons, heading in [(["Hint"], "Hint."), (["End", "Review"], "Review.")]:
        for name in buttons:
            click(given, name)
        expect(given.locator(".sl-notes strong")).to_have_text(heading)
        expect(given.locator(".sl-notes")).to_contain_text("If this deck was pinned")


def test_a_review_says_what_python_says_and_its_winning_line_is_of_one_deal(lab):
    deck = Deck.small(7, 2)
    reviews = (
        janine.review(janine.play(deck.shuffled(1, n), "spare", seed=1, game=n)) for n in range(500)
    )
    number, review = next(
        (n, it)
        for n, it in enumerate(reviews)
        if it.costliest and it.winnable and not it.game.won()
    )
    (table,) = tables(
        lab, f"JanineTable(Deck.small(7, 2), seed=1, game={number}, strategy='spare')"
    )
    for name in ("End", "Review"):
        click(table, name)
    # A table writes a chance that is nil or certain with no decimals.
    told = re.sub(r"\b(0|100)\.0%", r"\1%", str(review).split("(exact).")[0])
    expect(table.locator(".sl-notes p")).to_contain_text(told)
    click(table, "Watch a winning line")
    click(table, "End")
    expect(table.locator(".sl-verdict")).to_have_text("Won")
    click(lab.page, "Next deal")
    expect(table.locator(".sl-about")).to_contain_text(f"game {number + 1} · player: spare")


def test_watching_best_play_shows_its_progress_and_can_be_cancelled(lab):
    # It stands in for a minute's solve, and goes on until it is cancelled.
    endless = """
        import time
        real, stopped = janine.play, []
        def endless(*arguments, progress, **options):
            try:
                while True:
                    progress(0.25)
                    time.sleep(0.02)
            finally:
                stopped.append(True)
    """
    (table,) = tables(lab, dedent(endless), "table = JanineTable(Deck.small(5, 3), seed=1)\ntable")
    menu = lab.page.get_by_label("Player")
    lab.ask("setattr(janine, 'play', endless)")
    try:
        menu.select_option("best")
        expect(notice(lab.page)).to_contain_text("25% done")
        click(lab.page, "Cancel")
        expect(menu).to_have_value("you")
        lab.until("stopped")
    finally:
        lab.ask("setattr(janine, 'play', real)")
    menu.select_option("best")
    expect(table.locator(".sl-about")).to_contain_text("player: best")
    lab.until("table.game == janine.play(table.game.deck, 'best')")


def test_a_game_too_large_to_solve_gets_no_advice_on_arguments(lab):
    tables(lab, "JanineTable(seed=1, rules=janine.Rules.variant(2), objective=14)")
    lab.page.get_by_label("Player").select_option("best")
    expect(notice(lab.page)).to_contain_text("Choose a smaller deck or objective")
    expect(notice(lab.page)).not_to_contain_text("=")
    expect(lab.page.get_by_label("Player")).to_have_value("you")


def test_python_deals_for_its_own_shuffle_and_moves_for_its_own_player(lab):
    def cut(cards, luck):
        place = int(luck.random() * len(cards))
        return cards[place:] + cards[:place]

    def last(tops, unseen, moves):
        return moves[-1]

    first, second = tables(
        lab,
        dedent(getsource(cut)) + dedent(getsource(last)),
        "Stepper(seed=1, shuffle=cut, objective=52)",
        "JanineTable(seed=1, shuffle=cut, strategy=last)",
        count=2,
    )
    click(lab.page, "Winning deal")
    lab.page.get_by_role("button", name="Next deal").last.click()
    deal = Deck.poker().shuffled(1, 1, cut)
    for table, game, about in [
        (first, impossible.play(deal), "cut, seed 1, game 1 "),
        (second, janine.play(deal, last), "cut, seed 1, game 1 · player: last"),
    ]:
        expect(table.locator(".sl-about")).to_contain_text(about)
        click(table, "End")
        assert on_show(table)["piles"] == labels(game.piles)


def test_a_stepper_refuses_a_match_that_lacks_return(lab):
    lab.run("def same(a, b): a.suit == b.suit", "Stepper(rules=impossible.Rules(same))")
    expect(lab.page.locator(".jp-OutputArea").last).to_contain_text("must return True or False")
