"""The stepper and the Janine table without a kernel, set up as a stored widget would have them."""

import json

import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.shuffle import riffle
from solitaire_lab.web import traces
from solitaire_lab.widgets import JanineTable, Stepper

from .players import at_step, click, enter, expect, labels, on_show, play_out, press
from .probe import PROBE

POKER = Deck.poker()
LARGEST = 2**64 - 1


def ending(app):
    table = app.locator(".sl-table")
    click(table, "End")
    return on_show(table)["piles"]


@pytest.fixture
def frames_of(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)

    def frames(deck, rules):
        given = json.dumps([traces.cards_of(deck), traces.impossible_rules(rules)])
        return page.evaluate("text => impossibleFrames(...JSON.parse(text))", given)

    return frames


def test_frames_tell_copies_apart_and_name_just_the_cards_that_would_match(frames_of):
    deck = Deck.small(5, 3).packs(2).shuffled(4)
    for rules in [
        impossible.Rules(),
        impossible.Rules("colour", (1, 3), "jump"),
        impossible.Rules("value", (2, 3), "discard"),
        impossible.Rules(lambda left, right: left.value == right.value + 1, (1, 2)),
    ]:
        frames = frames_of(deck, rules)
        for step, frame in zip(impossible.play(deck, rules=rules).steps, frames[1:], strict=True):
            assert tuple(deck[place] for place in frame["tops"]) == step.tops
            assert len(set(frame["tops"])) == len(step.piles)
        asked = [(step, frame) for step, frame in enumerate(frames) if frame["would"] is not None]
        assert len(asked) == len(deck) - min(rules.distances)
        for step, frame in asked:
            seen = deck[: -frame["left"]]
            decks = {p: Deck([*seen, deck[p]], repeats=True) for p in range(len(seen), 30)}
            steps = {p: impossible.play(cards, rules=rules).steps for p, cards in decks.items()}
            assert frame["would"] == [place for place in steps if len(steps[place]) > step + 1]


def test_rules_have_the_names_that_python_gives_them(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)
    every = [
        impossible.Rules("colour or value", (1, 2, 5), "jump"),
        impossible.Rules(lambda left, right: True, 3, "discard"),
        *map(janine.Rules.variant, range(5)),
        janine.Rules((2, 3), 1, True, sums={5, 8}, points={1: 14, 7: 9}),
        janine.Rules(sums=range(20)),
    ]
    facts = [traces.game_and_rules(rules)["rules"] for rules in every]
    names = page.evaluate("all => all.map((rules) => rulesName(speaker(), rules))", facts)
    assert names == [rules.name for rules in every]


def test_the_stepper_takes_any_deal_finds_a_win_and_keeps_it_in_the_address(mounted):
    more = {"rules": impossible.Rules("colour or value", (3,)), "shuffle": riffle(6)}
    app, other = mounted(a=Stepper(seed=1, objective=4, **more), b=Stepper(seed=5))
    page = app.page

    def piles(deck, seed, game):
        cards = deck.shuffled(seed, game, more["shuffle"])
        return labels(impossible.play(cards, rules=more["rules"]).piles)

    assert ending(app) == piles(POKER, 1, 0)
    enter(app, "Seed", f"{LARGEST:,}")
    enter(app, "Game", str(LARGEST))
    assert ending(app) == piles(POKER, LARGEST, LARGEST)
    field = enter(app, "Seed", str(LARGEST + 1))
    expect(app.get_by_role("alert").first).to_contain_text("The seed must be a whole number")
    expect(field).to_have_attribute("aria-invalid", "true")
    enter(app, "Seed", str(LARGEST))

    app.get_by_label("Deck", exact=True).select_option("piquet")
    click(app, "Winning deal")
    run = impossible.simulate(2000, Deck.piquet(), LARGEST, first_game=1, **more)
    winner = min(run.game_numbers(n, 1)[0] for n in run.counts.index if n <= 4)
    expect(app.get_by_label("Game", exact=True)).to_have_value(str(winner))
    click(other, "Next deal")
    click(app, "Forward")
    page.reload()
    at_step(app.locator(".sl-table"), 1)
    page.evaluate("sessionStorage.clear()")  # as for someone who was sent the address
    page.reload()
    assert ending(app) == piles(Deck.piquet(), LARGEST, winner)
    expect(app.locator(".sl-verdict")).to_contain_text("Won")
    expect(other.locator(".sl-about")).to_contain_text("seed 5, game 1")


def test_a_malformed_address_gets_a_message_and_keeps_the_deal(mounted):
    (app,) = mounted("#a.seed=<b>1</b>", a=JanineTable(seed=7))
    alert = app.get_by_role("alert").first
    expect(alert).to_contain_text("not “<b>1</b>”")
    for field, text in [
        ("game", "-1"),
        ("deck", "constructor"),
        ("variant", "5"),
        ("player", "<i>"),
        ("variant=2&a.objective", "53"),
    ]:
        app.page.evaluate("text => { location.hash = text }", f"a.{field}={text}")
        expect(alert).to_contain_text(f"not “{text}”")
        expect(app.locator(".sl-about")).to_contain_text("seed 7, game 0")
    app.page.evaluate("location.hash = 'a.sed=3'")
    expect(alert).to_contain_text("not “sed”")
    app.page.evaluate("location.hash = 'a.game=2&a.deck=russian&a.variant=3'")
    expect(app.locator(".sl-about")).to_contain_text("russian deck, seed 7, game 2")
    expect(alert).to_be_hidden()


def test_a_python_players_game_is_shown_taken_over_and_kept(mounted):
    def last(tops, unseen, moves):
        return moves[-1]

    widget = JanineTable(seed=1, strategy=last)
    (app,) = mounted(a=widget)
    table, menu = app.locator(".sl-table"), app.get_by_label("Player")
    assert ending(app) == labels(widget.game.piles)
    table.get_by_role("slider").fill("2")
    menu.select_option("you")
    app.page.reload()
    at_step(table, 2)
    expect(menu).to_have_value("you")
    expect(table.locator(".sl-about")).to_contain_text("player: you, after last")
    play_out(table, widget.game)
    press(table, "u")
    at_step(table, len(widget.game.steps) - 2)

    app.get_by_label("Variant").select_option(index=3)
    expect(app.get_by_label("Objective")).to_have_value("6")
    assert "last" not in menu.text_content()  # the page cannot run it on another game
    menu.select_option("careful")
    careful = janine.play(POKER.shuffled(1), "careful", janine.Rules.variant(3), 1)
    assert ending(app) == labels(careful.piles)


def test_a_match_in_python_plays_any_deal_and_finds_a_win(mounted):
    rules = impossible.Rules(lambda left, right: abs(left.value - right.value) <= 1)
    widget = Stepper(Deck.small(9, 2), seed=3, rules=rules)
    (app,) = mounted(a=widget)
    assert ending(app) == labels(widget.game.piles)
    click(app, "Winning deal")
    run = impossible.simulate(3000, Deck.small(9, 2), 3, first_game=1, rules=rules)
    (won,) = run.game_numbers(2, 1)
    expect(app.get_by_label("Game", exact=True)).to_have_value(str(won))
    app.get_by_label("Deck", exact=True).select_option("spanish-40")
    deal = Deck.spanish(40).shuffled(3, won)
    assert ending(app) == labels(impossible.play(deal, rules=rules).piles)


def test_a_match_that_fails_on_another_deal_says_so_and_keeps_this_one(mounted):
    rules = impossible.Rules(lambda left, right: 1 / (left.value - right.value) > 1)
    (app,) = mounted(a=Stepper(Deck.small(9, 1), seed=1, rules=rules))
    app.get_by_label("Deck", exact=True).select_option("piquet")
    expect(app.get_by_role("alert")).to_contain_text("The rules' function fails on")
    expect(app.locator(".sl-about")).to_contain_text("9-card deck, seed 1")
    expect(app.get_by_label("Deck", exact=True)).to_have_value("your deck")


def test_a_shuffle_in_python_gives_its_one_deal_and_no_dead_controls(mounted):
    def reverse(cards, luck):
        return cards[::-1]

    (app,) = mounted(a=Stepper(seed=3, shuffle=reverse))
    assert ending(app) == labels(impossible.play(POKER[::-1]).piles)
    expect(app.locator(".sl-about")).to_contain_text("poker deck, reverse, seed 3, game 0")
    expect(app.locator(".sl-form :is(label, button):visible")).to_have_text(["Objective"])


def test_the_stepper_has_every_rule_of_the_explorer_and_keeps_a_typed_objective(mounted):
    (app,) = mounted(a=Stepper(seed=1))
    click(app, "More")
    app.get_by_label("Distances").select_option("1 and 3")
    expect(app.get_by_label("Objective")).to_have_value("1")
    enter(app, "Objective", "9")
    for label, option in [("Match", "colour"), ("Action", "jump"), ("Shuffle", "3 riffles")]:
        app.get_by_label(label, exact=True).select_option(option)
    app.get_by_label("Action").select_option("discard")
    expect(app.get_by_role("alert")).to_contain_text("no pile lies between neighbours")
    app.page.evaluate("sessionStorage.clear()")
    app.page.reload()
    game = impossible.play(
        POKER.shuffled(1, 0, riffle(3)), rules=impossible.Rules("colour", (1, 3), "jump")
    )
    assert ending(app) == labels(game.piles)
    expect(app.get_by_label("Objective")).to_have_value("9")
    enter(app, "Objective", "40")
    app.get_by_label("Deck", exact=True).select_option("piquet")  # which has only 32 cards
    expect(app.get_by_label("Objective")).to_have_value("1")


def test_a_shuffled_deck_of_ones_own_says_so_and_drops_its_title(mounted):
    designed, usual = mounted(
        a=Stepper(POKER[::-1], title="Designed"), b=Stepper(POKER.packs(2), seed=1)
    )
    expect(usual.locator(".sl-about")).to_contain_text("2-pack poker deck, seed 1")
    expect(designed.locator(".sl-about")).to_contain_text("poker deck, as given")
    for button in ("Next deal", "Winning deal"):
        click(designed, button)
        expect(designed.locator(".sl-about")).to_contain_text("in your own starting order, seed")
        expect(designed.locator(".sl-title")).to_have_text("The Impossible Solitaire")
    enter(designed, "Seed", "")
    expect(designed.locator(".sl-title")).to_have_text("Designed")


def test_a_restart_or_another_player_loses_no_game(mounted):
    (app,) = mounted(a=JanineTable(seed=1))
    table, game = app.locator(".sl-table"), janine.play(POKER.shuffled(1), "careful")
    play_out(table, game)
    for leave in [
        lambda: click(app, "Restart"),
        lambda: [app.get_by_label("Player").select_option(name) for name in ("thumb", "pairs")],
        lambda: [click(app, "Next deal"), enter(app, "Game", "0")],
    ]:
        leave()
        at_step(table, 0)
        app.page.reload()
        click(app, "Back to the game")
        assert on_show(table)["piles"] == labels(game.piles)
        expect(app.get_by_label("Player")).to_have_value("you")
        expect(app.get_by_role("button", name="Back to the game")).to_be_hidden()


@pytest.mark.parametrize(("first", "typed"), [(LARGEST, 7), (7, LARGEST)])
def test_typing_a_seed_loses_no_click_on_the_button_beside_it(mounted, first, typed):
    (app,) = mounted(stepper=Stepper(seed=first))
    app.get_by_label("Seed").fill(str(typed))
    app.get_by_role("button", name="Winning deal").click(position={"x": 5, "y": 5}, delay=50)
    expect(app.get_by_label("Game", exact=True)).not_to_have_value("0")
    expect(app.get_by_label("Seed")).to_have_value(str(typed))
    assert len(ending(app)) == 2


def test_another_deck_keeps_the_game_number(mounted):
    (app,) = mounted(stepper=Stepper(seed=417, game=1509))
    app.get_by_label("Deck", exact=True).select_option("piquet")
    expect(app.get_by_label("Game", exact=True)).to_have_value("1509")
    assert ending(app) == labels(impossible.play(Deck.piquet().shuffled(417, 1509)).piles)


def test_a_table_that_draws_its_seed_opens_on_a_game_with_a_move(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)
    rules = janine.Rules.variant(1)
    seeds = page.evaluate(
        """rules => Array.from({ length: 100 }, () =>
            new Choices(speaker(), { kind: "janine", rules }).first.seed)""",
        traces.janine_rules(rules),
    )
    assert len(set(seeds)) > 90
    assert all(janine.Game(POKER.shuffled(int(seed)), rules).moves for seed in seeds)
