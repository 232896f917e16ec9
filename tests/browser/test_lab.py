"""The widgets in JupyterLab."""

from solitaire_lab import Deck, impossible, janine

from .players import (
    DEAL,
    at_step,
    click,
    expect,
    janine_game,
    labels,
    on_show,
    play_out,
    press,
    step_through,
)


def tables(lab, *sources, count=1):
    lab.run(*sources)
    expect(lab.page.locator(".sl-table")).to_have_count(count)
    return lab.page.locator(".sl-table").all()


def enter(lab, label, text):
    field = lab.page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def test_a_whole_deal_follows_the_engine_while_the_kernel_is_busy(lab, tmp_path):
    done = tmp_path / "done"
    (table,) = tables(lab, f"stepper = Stepper(**{DEAL})\nstepper")
    wait = f"import os, time\nwhile not os.path.exists({str(done)!r}): time.sleep(0.05)"
    kernel = f"{lab.NOTEBOOK}.sessionContext.session.kernel"
    lab.page.evaluate(f"code => {{ {kernel}.requestExecute({{ code }}) }}", wait)
    try:
        lab.page.wait_for_function(f"{kernel}.status === 'busy'")
        step_through(table, impossible.play(Deck.poker().shuffled(**DEAL)))
    finally:
        done.touch()


def test_a_janine_game_by_keyboard_with_a_review(lab):
    (table,) = tables(lab, "table = JanineTable(seed=1)\ntable")
    game = janine_game()
    play_out(table, game)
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


def test_keys_reach_only_the_focused_table(lab):
    first, second = tables(lab, "Stepper(seed=1)", "Stepper(seed=1)", count=2)
    cells = lab.cells
    first.focus()
    press(first, "ArrowDown", "PageDown", "a", "b", "x", "d", "d", "r", "1", "ArrowRight")
    at_step(first, 3)
    at_step(second, 0)
    lab.page.get_by_role("button", name="Next deal").last.focus()
    press(second, "a", "d", "d", "ArrowRight")
    at_step(second, 1)
    at_step(first, 3)
    assert lab.cells == cells
    # The same key does edit the notebook from outside the widgets.
    lab.page.locator(".jp-InputPrompt").first.click()
    press(first, "a")
    expect(lab.page.locator(".jp-Cell")).to_have_count(len(cells) + 1)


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
    enter(lab, "Seed", str(seed))
    expect(table.locator(".sl-about")).to_contain_text(f"seed {seed}, game 0")
    click(table, "End")
    field = enter(lab, "Seed", "<i>many</i>")
    expect(lab.page.locator(".sl-message [role=alert]")).to_contain_text("not '<i>many</i>'")
    expect(field).to_have_value(str(seed))
    assert on_show(table)["piles"] == labels(impossible.play(Deck.poker().shuffled(seed)).piles)


def test_a_pasted_deck_keeps_its_text_until_it_is_mended(lab):
    (table,) = tables(lab, "Stepper(seed=1)")
    page, deck = lab.page, Deck.piquet().shuffled(3)
    click(page, "Paste a deck")
    box = page.get_by_label("Your deck", exact=True)
    box.fill(f"{deck} oops")
    click(page, "Deal this deck")
    expect(page.locator(".sl-message [role=alert]")).to_contain_text("'oops' at position 33")
    expect(box).to_have_value(f"{deck} oops")
    box.fill(str(deck))
    page.get_by_label("Deal first").select_option("Last in the list")
    expect(page.locator(".sl-message p")).to_contain_text(f"Dealt first: {deck[-1].name}")
    click(page, "Deal this deck")
    expect(table.locator(".sl-about")).to_contain_text("your 32 cards, as given")
    click(table, "Forward")
    assert on_show(table)["piles"] == labels([[deck[-1]]])
