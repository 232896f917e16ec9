"""The chance from here, against Python's plain rules; and the stepper on a chosen line."""

import json
from collections import Counter
from itertools import permutations

import pytest

from solitaire_lab import Deck, impossible, riffle, stats
from solitaire_lab.impossible import backwards
from solitaire_lab.web import traces
from solitaire_lab.widgets import JanineTable, Stepper, export

from .players import DEAL, at_step, click, enter, expect, labels, on_show, press
from .probe import PROBE

DECLINING = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)


@pytest.fixture
def endings(visit):
    page = visit("about:blank")
    page.add_script_tag(content=PROBE)

    def endings_from(tops, unseen, rules):
        cards = {"tops": traces.cards_of(tops), "unseen": traces.cards_of(unseen)}
        position = json.dumps(cards | {"rules": traces.impossible_rules(rules)})
        return page.evaluate("text => endingsFrom(JSON.parse(text))", position)

    return endings_from


def by_every_order(seen, unseen, rules):
    decks = (Deck([*seen, *order], repeats=True) for order in permutations(unseen))
    return Counter(len(impossible.play(deck, rules=rules).piles) for deck in decks)


def settled(app):
    """The words of the chance, once its whole curve is known."""
    here = app.locator(".sl-here")
    expect(here).to_have_attribute("aria-busy", "false")
    return here.inner_text()


def at(stepper, dealt):
    left = len(stepper.game.deck) - dealt
    stepper.step = 1 + [step.cards_left for step in stepper.game.steps].index(left)
    return stepper


def test_exact_endings_are_pythons_under_any_rules(endings):
    all_rules = [
        impossible.Rules(),
        impossible.Rules("colour or value", (1, 3), "jump"),
        impossible.Rules("suit", (2, 3), "discard"),
        impossible.Rules(lambda left, right: left.value > right.value, (2,)),
    ]
    for number, rules in enumerate(all_rules):
        for deck in (Deck.small(4, 3), Deck.small(3, 2).packs(2)):
            deck = deck.shuffled(1, number)
            expected = by_every_order(deck[:7], deck[7:], rules)
            # A match that is still to be made changes nothing.
            for step in impossible.play(deck, rules=rules).steps:
                if step.cards_left == 5:
                    found = endings(step.tops, deck[7:], rules)
                    assert (found["exact"], found["orders"]) == (True, 120)
                    assert {
                        n: count for n, count in enumerate(found["counts"]) if count
                    } == expected


def test_a_whole_small_deck_has_the_exact_chance_or_an_estimate_near_it(endings):
    nine, twelve = (
        endings([], deck, impossible.Rules()) for deck in map(Deck.small, (3, 3), (3, 4))
    )
    assert (nine["exact"], twelve["exact"]) == (True, False)
    assert nine["counts"][2] == backwards.exact_chance(Deck.small(3, 3)) * nine["orders"]
    chance, orders = float(backwards.exact_chance(Deck.small(3, 4))), twelve["orders"]
    assert abs(twelve["counts"][2] - chance * orders) < 4 * (orders * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize("dealt", [3, 12], ids=["estimate", "exact"])
def test_the_unseen_order_changes_nothing_on_show(mounted, dealt):
    deck = backwards.winning_decks(1, Deck.small(4, 4), seed=1)[0]
    others = (Deck([*deck[:dealt], *order]) for order in permutations(deck[dealt:]))
    other = next(other for other in others if not impossible.play(other).won())
    apps = mounted(
        won=at(Stepper(deck, chance=True), dealt), lost=at(Stepper(other, chance=True), dealt)
    )
    assert settled(apps[0]) == settled(apps[1])
    assert apps[0].locator(".sl-here").inner_html() == apps[1].locator(".sl-here").inner_html()


def test_the_figure_says_what_it_is_and_follows_the_objective(mounted, endings):
    deck = Deck.small(4, 4).shuffled(1)
    early, late = mounted(
        early=at(Stepper(Deck.small(4, 4), seed=1, chance=True), 2),
        late=at(Stepper(Deck.small(4, 4), seed=1, chance=True), 11),
    )
    found = endings(deck[:2], deck[2:], impossible.Rules())
    estimate = stats.Estimate(found["counts"][2], found["orders"])
    assert f"95% interval of {estimate.low:.1%} to {estimate.high:.1%}" in settled(early)
    assert "assumes" not in settled(early)
    counts = by_every_order(deck[:11], deck[11:], impossible.Rules())
    for objective in (2, 5):
        enter(late, "Objective", str(objective))
        wins = sum(count for piles, count in counts.items() if piles <= objective)
        assert f"Exact. Winning orders of the 5 unseen cards: {wins} of 120." in settled(late)
    assert late.locator(".sl-here-line").get_attribute("d").count("L") == 11


def test_it_says_what_it_assumes_and_when_it_has_no_figure(mounted):
    def fussy(left, right):
        return 1 / (left.value - 13) > right.value  # a last card is never on the left

    riffled, given, failing, janine = mounted(
        riffled=Stepper(seed=1, shuffle=riffle(3), chance=True),
        given=Stepper(Deck.poker(), chance=True),
        failing=Stepper(
            Deck.parse("AS 2S 3S KS", partial=True), rules=impossible.Rules(fussy), chance=True
        ),
        janine=JanineTable(seed=1),
    )
    assert "After 3 riffles that need not be so" in settled(riffled)
    assert "pinned, riffled or designed" in settled(given)
    assert "the rules' function fails" in settled(failing)
    expect(janine.get_by_role("button", name="Chance")).to_have_count(0)


def test_it_comes_on_request_on_an_exported_page_and_outlives_a_reload(visit, tmp_path):
    game = impossible.play(Deck.poker().shuffled(**DEAL))
    page = visit(export(game, tmp_path / "deal.html").as_uri(), offline=True)
    expect(page.locator(".sl-here")).to_be_hidden()
    assert page.workers == []
    click(page, "Chance")
    first = settled(page)
    assert "Estimate" in first
    page.reload()
    assert settled(page) == first
    press(page.locator(".sl-table"), "End")
    expect(page.locator(".sl-here strong")).to_have_text(
        "Chance of at most 2 piles from here: 100%"
    )
    press(page.locator(".sl-table"), "c")
    expect(page.locator(".sl-here")).to_be_hidden()


def follow(table, game):
    """Steps through a line, and checks that no sentence denies a match that is on the table."""
    table.focus()
    for step, coming in zip(game.steps, [*game.steps[1:], None], strict=True):
        press(table, "ArrowRight")
        shown = on_show(table)
        assert shown["piles"] == labels(step.piles)
        declines = bool(game.rules.next_match(step.tops)) and not (coming and coming.pair)
        assert ("this line declines the match" in shown["news"]) == declines
        assert table.get_by_text("declined", exact=True).count() == declines
    expect(table.locator(".sl-verdict")).to_have_text("Won with 2 piles")
    expect(table.locator(".sl-about")).to_contain_text("a chosen line of play")


def test_a_winning_line_is_shown_with_the_matches_that_it_declines(mounted, visit, tmp_path):
    line = backwards.winning_line(DECLINING)
    game, stepper = backwards.play_line(DECLINING, line), Stepper(DECLINING, line=line, chance=True)
    assert not impossible.play(DECLINING).won()
    assert stepper.game == game
    [app] = mounted(line=stepper)
    follow(app.locator(".sl-table"), game)
    assert "if every match is taken from here on" in settled(app)
    click(app, "Next deal")
    expect(app.locator(".sl-about")).not_to_contain_text("a chosen line")
    follow(visit(export(game, tmp_path / "line.html").as_uri()).locator(".sl-table"), game)


def test_a_guess_is_about_the_card_though_the_line_declines_its_match(mounted):
    [app] = mounted(line=Stepper(DECLINING, line=backwards.winning_line(DECLINING), predict=True))
    table = app.locator(".sl-table")
    table.focus()
    press(table, "Space", "Space", *["n", "Space"] * 3, "y", "Space")
    at_step(table, 6)
    assert "declines" in on_show(table)["news"]
    assert "You said yes: right." in on_show(table)["news"]


def test_in_jupyter_python_has_the_line_that_is_on_the_table(lab):
    lab.run(
        'deck = Deck.parse("4C 5H 5S 4D 6D 5D AD", partial=True)\n'
        "lined = Stepper(deck, line=(4, 2, 0, 0, 0), chance=True)\nlined"
    )
    app = lab.page.locator(".sl-app:has(.sl-here)")
    wins = by_every_order([], DECLINING, impossible.Rules())[2]
    assert f"{wins:,} of 5,040" in settled(app)
    click(app, "Forward")
    lab.until("lined.step == 1 and lined.game.won()")
    click(app, "Next deal")
    lab.until("lined.game.deck != deck and lined.game == impossible.play(lined.game.deck)")
