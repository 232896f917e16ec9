"""The exported page, opened from file:// with the network off."""

from itertools import combinations, pairwise

import pytest

from solitaire_lab import Deck, impossible, janine, widgets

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
    settle,
    step_through,
)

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


def test_whole_deals_follow_python_under_any_rules(exported):
    eight_suits = Deck([*Deck.small(2, 4), *Deck.spanish()[::6]]).shuffled(1)
    two_packs = Deck.small(3, 4).packs(2).shuffled(2)
    rises = impossible.Rules(lambda left, right: left.value < right.value, (3,), "jump")
    games = [
        WIN,
        impossible.play(eight_suits, rules=impossible.Rules("colour or value", (1, 3), "jump")),
        impossible.play(two_packs, rules=impossible.Rules("suit", (2, 3), "discard")),
        # These go as a table of the match, and step by step.
        impossible.play(two_packs, rules=rises),
        impossible.play(Deck.parse("QD 5D 5S JC KD 3S JD", partial=True), cascade="rightmost"),
    ]
    table = exported(games)
    for game in games:
        expect(table.locator(".sl-about")).to_contain_text(f"{game.rules.name} · {game.deck.name}")
        step_through(table, game)
        table.page.get_by_role("button", name="Next deal").click(force=True)


def test_each_action_has_its_own_words_and_marks(exported):
    deck = Deck.parse("2H 5S 9C KH", partial=True)
    said = {
        "mount": ("5 of Spades mounts 2 of Hearts", 1),
        "jump": ("King of Hearts jumps onto 2 of Hearts", 1),
        "discard": ("5 of Spades and 9 of Clubs go under 2 of Hearts", 2),
    }
    games = [impossible.play(deck, rules=impossible.Rules("colour", (3,), how)) for how in said]
    table = exported(games, {"reduced_motion": "no-preference"})
    for action, (words, movers) in said.items():
        assert "Two cards 3 places apart match if they share a colour" in on_show(table)["news"]
        click(table, f"Next {action}")
        assert f"share a colour, so {words}." in on_show(table)["news"]
        expect(table.locator(".sl-mover")).to_have_count(movers)
        expect(table.locator(".sl-why")).to_have_text("same colour")
        ends = table.locator(".sl-leg-right, .sl-leg-left").all()
        left, *_, right = (pile.bounding_box() for pile in table.locator(".sl-pile").all())
        assert ends[0].bounding_box()["x"] == pytest.approx(left["x"] + left["width"] / 2, abs=1)
        assert right["x"] - right["width"] < ends[1].bounding_box()["x"] < right["x"]
        click(table, "Forward")
        expect(table.locator(".sl-pile")).to_have_count(4 - movers)  # once they have landed
        table.page.get_by_role("button", name="Next deal").click(force=True)


@pytest.mark.parametrize("variant", [0, 3])
def test_a_janine_game_replays_to_its_end(exported, variant):
    game = janine_game(variant)
    table = exported(game)
    for step in game.steps:
        assert on_show(table)["piles"] == labels(step.piles)
        press(table, "PageDown")
    expect(table.locator(".sl-verdict")).to_be_visible()
    expect(table.locator(".sl-about")).to_contain_text(f"{game.rules.name}: ")
    expect(table.locator(".sl-about")).to_contain_text("poker deck · player: random")
    expect(table.get_by_role("button", name="Review")).to_be_hidden()  # it needs Python


def test_a_janine_deal_is_played_with_hints_and_survives_a_reload(exported):
    game = next(game for game in (janine_game(seed=seed) for seed in range(99)) if game.won())
    table = exported(janine.Game(game.deck))
    press(table, "h")
    expect(table.locator(".sl-notes")).to_contain_text("The index card “thumb”")
    thumb = janine.play(game.deck, "thumb").steps[1]
    expect(table.locator(".sl-marked td").nth(1)).to_have_text(
        " ".join(str(pile + 1) for pile in thumb.move)
    )
    play_out(table, game)
    late = next(number for number, step in enumerate(game.steps) if step.cards_left <= 8)
    table.get_by_role("slider").fill(str(late))
    table.page.reload()
    at_step(table, late)
    press(table, "h")
    advice = janine.advise(janine.Game(game.deck, steps=game.steps[: late + 1]), exact=True)
    shown = table.locator(".sl-notes td:nth-child(3)").all_text_contents()
    chances = [float(text.rstrip("%")) / 100 for text in shown]
    assert chances == pytest.approx(list(advice["chance"]), abs=0.00051)
    press(table, "End")
    expect(table.locator(".sl-verdict")).to_have_text("Won")


def test_other_sums_and_points_are_added_up_and_refused_in_their_own_words(exported):
    rules = janine.Rules(sums={9, 21}, points={1: 14})
    table = exported(janine.Game(Deck.parse("AS 7C 2D 9H KS", partial=True), rules))
    assert "Which cards add up to 9 or 21?" in on_show(table)["news"]
    for keys, reason in [
        ("14", "A + 9 = 23 is not 9 or 21"),
        ("123", "these rules allow singles and pairs, not triples"),
        ("12", "it takes 2 cards, and the deck has 1"),
    ]:
        press(table, *keys, "Enter")
        expect(table.locator(".sl-sum")).to_have_text(f"Not a move: {reason}.")
        press(table, "Escape")
    press(table, "4", "Enter")
    expect(table.locator(".sl-verdict")).to_have_text("Won")


def test_a_recorded_game_can_be_taken_over_and_brought_back(exported):
    game = janine_game(variant=2)
    table = exported(game)
    table.get_by_role("slider").fill("3")
    here = janine.Game(game.deck, game.rules, game.steps[:4])
    moved = here.move(here.moves[0])
    press(table, *(str(pile + 1) for pile in here.moves[0]), "Enter")
    table.page.reload()
    assert on_show(table)["piles"] == labels(moved.piles)
    expect(table.locator(".sl-about")).to_contain_text("player: you, after random")
    click(table, "Recorded game")
    press(table, "End")
    assert on_show(table)["piles"] == labels(game.piles)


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


def test_a_reload_keeps_the_deal_the_step_the_guesses_and_predict_mode(exported):
    table = exported([LONG_ROW, WIN])
    page = table.page
    click(page, "Next deal")
    press(table, "p", "PageDown", "PageDown", "y", "PageDown")
    before = on_show(table)
    page.reload()
    assert (page.url[-2:], on_show(table)) == ("#2", before)
    expect(table.locator(".sl-score")).to_contain_text("You said yes")
    assert "Won" not in page.locator("main").text_content()
    # A rehearsal leaves no trace after Start.
    press(table, "Home", "PageDown", "PageDown")
    assert "Will the next card match" in on_show(table)["news"]


def test_an_eighth_is_13_percent_and_several_distances_are_asked_together(exported):
    deck = Deck.parse("AS 2C 3S 4H 5H 6H 7H 8H 9H 10C", partial=True)
    both = impossible.play(deck, rules=impossible.Rules(distances=(1, 2), action="jump"))
    table = exported([impossible.play(deck), both], predict=True)
    press(table, "PageDown", "PageDown", "n")
    expect(table.locator(".sl-predict")).to_contain_text("1/8 ≈ 13%")
    click(table.page, "Next deal")
    press(table, "PageDown", "PageDown", "PageDown")
    assert "Will the next card match Ace of Spades or 2 of Clubs?" in on_show(table)["news"]
    press(table, "y")
    expect(table.locator(".sl-predict")).to_contain_text("2/8 = 25%")
    expect(table.locator(".sl-target")).to_have_count(2)


def test_predict_mode_says_when_it_cannot_give_the_odds(exported):
    rules = impossible.Rules(lambda left, right: 1 / (left.value - right.value) > 1)
    game = impossible.play(Deck.parse("2S 5S 7S 9S 2H", partial=True), rules=rules)
    table = exported(game, predict=True)
    press(table, "PageDown", "PageDown")
    expect(table.locator(".sl-predict")).to_contain_text("No odds for this card")
    press(table, "PageDown")
    expect(table.locator(".sl-predict")).to_contain_text("Will the next card match")


def test_a_malformed_address_gets_a_message_and_stays_text(exported):
    table = exported([WIN, LONG_ROW], fragment="#<img src=x>%E0")
    page, alert = table.page, table.page.locator("main > [role=alert]")
    expect(alert).to_contain_text("must be a whole number from 1 to 2")
    expect(table.locator(".sl-about")).to_contain_text("Deal 1")
    for text in ["<b>2</b>", "0", "3", "1.5", "-1", "length"]:
        page.evaluate("text => { location.hash = text }", text)
        expect(alert).to_contain_text(f"not “{text}”")
    page.evaluate("location.hash = '2'")
    expect(table.locator(".sl-about")).to_contain_text("Deal 2")
    expect(alert).to_be_hidden()


def test_a_phone_shows_a_long_label_and_its_whole_result(exported):
    label = "Maximiliane Müller-Lüdenscheidt, table 12"
    page = exported({label: LONG_ROW, "Bo": WIN}, PHONE).page
    shown = page.locator(".sl-chooser span")
    expect(shown).to_have_text(f"{label} · Lost with 45 piles")
    assert shown.evaluate("text => text.scrollWidth <= text.clientWidth")
    expect(shown).to_be_in_viewport(ratio=1)


def test_cards_words_and_step_buttons_share_a_small_screen(exported):
    table = exported([LONG_ROW, janine_game(), janine_game(3)], PHONE, predict=True)
    page = table.page
    for width, height in [(844, 340), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        for deal in "123":
            page.evaluate("deal => { location.hash = deal }", deal)
            expect(table.locator(".sl-about")).to_contain_text(f"Deal {deal}")
            press(table, "Home", *["PageDown"] * 5)
            settle(table)
            for part in (".sl-row", ".sl-caption", ".sl-steps"):
                expect(table.locator(part)).to_be_in_viewport(ratio=0.99)
            assert page.evaluate("document.documentElement.scrollWidth") == width


def test_forty_deals_on_a_phone(exported):
    games = {f"Pupil {n}": impossible.play(Deck.poker().shuffled(5, n)) for n in range(1, 41)}
    table = exported(games, PHONE, "#39")
    page = table.page
    expect(table.locator(".sl-about")).to_contain_text("Pupil 39")
    table.get_by_role("button", name="Forward").tap()
    page.get_by_role("button", name="Next deal").tap()
    table.get_by_role("button", name="End").tap()
    assert on_show(table)["piles"] == labels(games["Pupil 40"].piles)
    page.get_by_label("Deal", exact=True).select_option(index=38)
    at_step(table, 1)


@pytest.mark.parametrize(("screen", "least"), [(PHONE, 30), (PROJECTOR, 90)])
def test_45_piles_fit_the_screen_without_overlap(exported, screen, least):
    table = exported(LONG_ROW, screen)
    press(table, "End")
    settle(table)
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
