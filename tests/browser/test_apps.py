"""The stepper and the Janine table without a kernel, set up as a stored widget would have them."""

import json

import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.shuffle import riffle
from solitaire_lab.web import assets, traces
from solitaire_lab.web.settings import MIME
from solitaire_lab.widgets import JanineTable, Stepper

from .players import at_step, click, enter, expect, labels, on_show, play_out, press
from .probe import PROBE

POKER = Deck.poker()
LARGEST = 2**64 - 1


@pytest.fixture
def mounted(visit, tmp_path, monkeypatch):
    """Opens a page with an app for each widget, whose keys are its keywords."""

    def open_apps(fragment="", **widgets):
        mounts = ""
        for key, widget in widgets.items():
            monkeypatch.setattr(widget, "_still", lambda: None)
            settings = json.dumps(widget._repr_mimebundle_()[MIME])
            mounts += f"mount(document.body, {settings}, {{ key: '{key}' }});"
        path = tmp_path / "apps.html"
        path.write_text(
            "<!doctype html><meta charset=utf-8>"
            f"<style>{assets.styles(*assets.TABLE_STYLES, 'apps.css')}</style>"
            f"<body><script>{PROBE}{mounts}</script>",
            encoding="utf-8",
        )
        return visit(path.as_uri() + fragment, offline=True).locator(".sl-app").all()

    return open_apps


def ending(app):
    table = app.locator(".sl-table")
    click(table, "End")
    return on_show(table)["piles"]


def test_both_sources_make_the_same_frames(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)
    decks = [Deck.spanish(40), Deck.small(6, 4).packs(2), POKER[:2]]
    matches = ["suit", "value", "colour", "suit or value", "colour or value"]
    shapes = [((2,), "mount"), ((1, 3), "jump"), ((2, 3), "discard"), ((1, 4), "mount")]
    games = [
        impossible.play(deck.shuffled(1, number), rules=impossible.Rules(match, *shape))
        for number, match in enumerate(matches)
        for shape in shapes
        for deck in decks
    ]
    others = [janine.Rules(sums={5, 8, 13, 21}, points={1: 14}, piles=2, grows=True)]
    games += [
        janine.play(deck.shuffled(seed), lambda tops, unseen, moves: moves[-1], rules)
        for rules in [*traces.VARIANTS, *others]
        for deck in decks[:2]
        for seed in range(3)
    ]
    sent = [
        traces.trace_of(game) | {"moves": isinstance(game, janine.Game) and traces.moves_made(game)}
        for game in games
    ]
    made = page.evaluate(
        """text => JSON.stringify(JSON.parse(text).map(({ cards, rules, moves }) =>
            moves ? janineFrames(cards, rules, moves) : impossibleFrames(cards, rules)))""",
        json.dumps(sent),
    )
    assert json.loads(made) == [trace["frames"] for trace in sent]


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
    expect(field).to_have_value(str(LARGEST))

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


def test_a_match_in_python_gives_its_one_deal_and_no_dead_controls(mounted):
    rules = impossible.Rules(lambda left, right: abs(left.value - right.value) <= 1)
    widget = Stepper(Deck.small(9, 2), seed=3, rules=rules)
    (app,) = mounted(a=widget)
    assert ending(app) == labels(widget.game.piles)
    expect(app.locator(".sl-form label")).to_have_text(["Objective"])
    enter(app, "Objective", "18")
    expect(app.locator(".sl-verdict")).to_contain_text("Won")
