"""The exported page, opened from file:// with the network off."""

from itertools import combinations, pairwise

import pytest

from solitaire_lab import Deck, impossible, widgets

from .players import DEAL, at_step, click, expect, janine_game, labels, on_show, press, step_through

WIN = impossible.play(Deck.poker().shuffled(**DEAL))
LONG_ROW = impossible.play(Deck.poker().shuffled(417, 885))
FIRST_MOUNT = next(number for number, step in enumerate(WIN.steps, 1) if step.matched)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


@pytest.fixture
def exported(visit, tmp_path):
    def open_table(games, screen=None, fragment="", **options):
        path = widgets.export(games, tmp_path / "deals.html", **options)
        table = visit(path.as_uri() + fragment, offline=True, **(screen or {})).locator(".sl-table")
        expect(table).to_be_focused()
        return table

    return open_table


@pytest.mark.parametrize("game", [WIN, impossible.play(Deck.spanish().shuffled(2))])
def test_a_whole_deal_follows_the_engine(exported, game):
    step_through(exported(game, {"reduced_motion": "no-preference"}), game)


@pytest.mark.parametrize("variant", [0, 3])
def test_a_janine_game_replays_to_its_end(exported, variant):
    game = janine_game(variant)
    table = exported(game)
    for step in game.steps:
        assert on_show(table)["piles"] == labels(step.piles)
        press(table, "PageDown")
    expect(table.locator(".sl-verdict")).to_be_visible()
    expect(table.get_by_role("button", name="Cover")).to_be_hidden()


def test_keys_buttons_and_the_scrubber(exported):
    table, last = exported(WIN), len(WIN.steps)
    for key, step in [
        ("PageUp", 0),
        ("m", FIRST_MOUNT - 1),
        ("m", FIRST_MOUNT),
        ("End", last),
        ("PageDown", last),
        ("PageUp", last - 1),
        ("ArrowLeft", last - 2),
        ("Home", 0),
    ]:
        press(table, key)
        at_step(table, step)
    for name, step in [("Forward", 1), ("End", last), ("Back", last - 1), ("Start", 0)]:
        click(table, name)
        at_step(table, step)
    table.get_by_role("slider").fill("40")
    assert on_show(table)["piles"] == labels(WIN.steps[39].piles)


def test_autoplay_keeps_its_speed_and_stops_at_the_end(exported):
    table = exported(WIN)
    clock = table.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    press(table, "Space")
    clock.run_for(1000)
    at_step(table, 2)
    press(table, "Space")
    clock.run_for(5000)
    at_step(table, 2)
    press(table, "s", "s", "s", "Space")
    clock.run_for(len(WIN.steps) * 1700 // 8)
    at_step(table, len(WIN.steps))
    expect(table.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_a_mount_is_animated_unless_motion_is_reduced(exported, motion, moves):
    table = exported(WIN, {"reduced_motion": motion})
    press(table, "m")
    animations = table.evaluate(
        """table => {
            table.querySelector(".sl-forward").click();
            return document.getAnimations().map(({ effect }) => effect.target.ariaLabel ?? "");
        }"""
    )
    mounted = WIN.steps[FIRST_MOUNT - 1].card.name
    assert any(mounted in label for label in animations) == moves
    assert bool(animations) == moves


def test_predict_mode_asks_then_reveals_and_keeps_the_ending_secret(exported):
    table = exported([WIN, LONG_ROW], predict=True)
    page = table.page
    press(table, "End", "m")
    at_step(table, 0)
    expect(table.get_by_role("slider")).to_be_hidden()
    press(table, "PageDown", "PageDown")
    target = WIN.deck[0]
    assert f"Will the next card match {target.name}?" in on_show(table)["news"]
    for secret in ("Won", "Lost", str(len(WIN.steps)), "unseen"):
        assert secret not in page.locator("main").text_content()

    press(table, "n")
    at_step(table, 2)
    would = {card.name for card in WIN.deck[2:] if impossible.match(card, target)}
    chips = table.locator(".sl-would .sl-chip").evaluate_all("all => all.map(c => c.ariaLabel)")
    assert set(chips) == would
    expect(table.locator(".sl-predict")).to_contain_text(f"{len(would)}/50")
    press(table, "PageDown")
    outcome = "wrong" if impossible.match(target, WIN.deck[2]) else "right"
    expect(table.locator(".sl-score")).to_contain_text(f"You said no: {outcome}")


def test_forty_deals_on_a_phone(exported):
    games = {f"Pupil {n}": impossible.play(Deck.poker().shuffled(5, n)) for n in range(1, 41)}
    table = exported(games, PHONE, "#39")
    page = table.page
    expect(table.locator(".sl-about")).to_contain_text("Pupil 39")
    table.get_by_role("button", name="Forward").tap()
    page.get_by_role("button", name="Next deal").tap()
    table.get_by_role("button", name="End").tap()
    assert on_show(table)["piles"] == labels(games["Pupil 40"].piles)
    page.get_by_role("combobox").select_option(index=38)
    at_step(table, 1)


@pytest.mark.parametrize(("screen", "least"), [(PHONE, 30), (PROJECTOR, 90)])
def test_45_piles_fit_the_screen_without_overlap(exported, screen, least):
    table = exported(LONG_ROW, screen)
    press(table, "End")
    table.evaluate(
        "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }"
    )
    boxes = table.locator(".sl-pile").evaluate_all("all => all.map(p => p.getBoundingClientRect())")
    assert len(boxes) == 45
    assert min(box["width"] for box in boxes) >= least
    assert all((a["top"], a["left"]) < (b["top"], b["left"]) for a, b in pairwise(boxes))
    assert all(a["right"] < b["left"] or a["bottom"] < b["top"] for a, b in combinations(boxes, 2))
    page = "({ width: document.body.scrollWidth, height: document.body.scrollHeight })"
    assert table.page.evaluate(page) == screen["viewport"]


def test_the_page_follows_the_dark_theme(exported):
    table = exported(WIN)
    expect(table).to_have_css("background-color", "rgb(242, 244, 241)")
    table.page.emulate_media(color_scheme="dark")
    expect(table).to_have_css("background-color", "rgb(33, 39, 36)")


def test_titles_and_labels_stay_text(exported):
    text = "</title></script><!--<script><b>{0}</b> & $x$ ♠"
    table = exported({text: WIN, "other": WIN}, title=text)
    assert table.page.title() == text
    expect(table.locator(".sl-title")).to_have_text(text)
    expect(table.locator(".sl-about")).to_contain_text(text)
    expect(table.page.locator("option").first).to_contain_text(text)
