"""The stepper at which a pupil deals and makes each move."""

import pytest

from solitaire_lab import Deck, impossible
from solitaire_lab.widgets import Stepper

from .players import DEAL, at_step, click, expect, labels, on_show, press, settle

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CASCADE = Deck.parse("QD 5D 5S JC KD 3S JD 2H", partial=True)
LISTEN = """window.finished = [];
    addEventListener("solitaire-finished", ({ detail }) => finished.push(detail));"""


@pytest.fixture
def pupil(mounted):
    """Opens a pupil's table, on a page that lists the events of finishing."""

    def open_table(*deck, device=None, fragment="", **settings):
        stepper = Stepper(*deck, play=True, **settings)
        [app] = mounted(fragment, device, pupil=stepper)
        app.page.add_init_script(LISTEN)
        app.page.evaluate(f"() => {{ {LISTEN} }}")
        table = app.locator(".sl-table")
        settle(table)
        return table, stepper.game

    return open_table


def pile(table, number):
    return table.locator(".sl-pile:not(.sl-buried)").nth(number)


def mover(step):
    return step.pair[1] if step.action == "jump" else step.pair[0] + 1


def test_a_whole_game_by_touch_shows_no_answer_and_outlives_a_reload(pupil):
    table, game = pupil(seed=417, game=885, device=PHONE)  # 45 piles, so the smallest cards
    page, deal = table.page, table.get_by_role("button", name="Deal", exact=True)
    place = deal.bounding_box()
    assert place["y"] + place["height"] <= PHONE["viewport"]["height"]
    for number, step in enumerate(game.steps):
        assert table.locator(".sl-match, .sl-miss, .sl-mover").count() == 0
        assert page.evaluate("finished") == []
        if step.pair:
            assert "so" not in on_show(table)["news"].split()
            pile(table, mover(step)).tap()
        else:
            assert deal.bounding_box() == place
            page.touchscreen.tap(place["x"] + 20, place["y"] + 20)
        at_step(table, number + 1)
        if number == 30:
            page.reload()
            settle(table)
        assert on_show(table)["piles"] == labels(step.piles)
    for _ in range(2):
        expect(table.locator(".sl-verdict")).to_have_text("Lost with 45 piles")
        assert page.evaluate("finished") == [{"piles": 45}]
        page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_closed_tab_loses_nothing_and_the_address_is_left_alone(pupil):
    table, game = pupil(**DEAL, fragment="#deck=poker&seed=417")
    click(table, "Deal")
    context, address = table.page.context, table.page.url
    assert address.endswith(".html#deck=poker&seed=417")
    table.page.close()
    page = context.new_page()
    page.goto(address)
    assert on_show(page.locator(".sl-table"))["piles"] == labels(game.steps[0].piles)


def test_nothing_leads_to_an_answer_or_to_another_deal(pupil):
    table, game = pupil(**DEAL, fragment="#pupil.game=3&pupil.chance=on&pupil.predict=on")
    table.focus()
    press(table, "End", "c", "p", "m", "Space")
    assert on_show(table)["piles"] == labels(game.steps[0].piles)
    body = table.page.locator("body")
    assert body.locator("input, select").count() == 0
    assert body.locator(".sl-button:visible").all_inner_texts() == ["Finish for me", "Deal"]
    assert "%" not in body.inner_text()


def test_each_slip_is_explained_and_changes_nothing(pupil):
    table, _ = pupil(CASCADE)
    name = dict(zip(["QD", "5D", "5S", "JC", "KD", "3S", "JD"], CASCADE, strict=False))

    def told(step, *parts, lit=()):
        at_step(table, step)
        shown = on_show(table)
        for part in parts:
            assert (
                part.format(**{f"_{code}": card.name for code, card in name.items()})
                in shown["news"]
            )
        assert shown["lit"] == list(lit)

    for _ in range(3):
        click(table, "Deal")
    pile(table, 1).click()
    told(3, "{_5D} cannot move.", "{_QD} and {_5S} share neither suit nor value.")
    pile(table, 0).click()
    told(3, "too near an end")
    for _ in range(5):
        click(table, "Deal")
    told(7, "there is a match", "{_KD} and {_JD} share a suit, so {_3S} mounts {_KD}.", lit=(4, 6))
    pile(table, 6).click()
    told(7, "{_JD} is in a match, but", lit=(4, 6))
    pile(table, 5).click()
    told(8, "{_3S} mounted {_KD}")
    pile(table, 4).click()  # the jacks match too, further right
    told(8, "another match comes first", "{_5S} and {_3S} share a suit", lit=(2, 4))


@pytest.mark.parametrize(
    "rules",
    [
        impossible.Rules(),
        impossible.Rules("colour", (1, 3), "jump"),
        impossible.Rules("suit", (2, 3), "discard"),
        impossible.Rules(lambda left, right: left.value > right.value + 1, (3,)),
    ],
    ids=["usual", "jump", "discard", "python"],
)
def test_any_rules_are_played_by_keys(pupil, rules):
    table, game = pupil(Deck.small(4, 4), seed=1, rules=rules)
    assert any(step.pair for step in game.steps)
    table.focus()
    for before, step in zip([None, *game.steps], game.steps, strict=False):
        if step.pair:
            if step.cards_left:
                press(table, "Space")  # which is refused
            from_the_right = len(before.piles) - 1 - mover(step)
            press(table, "ArrowRight", *["ArrowLeft"] * from_the_right, "Enter")
        else:
            press(table, "Space")
        assert on_show(table)["piles"] == labels(step.piles)
    assert table.page.evaluate("finished") == [{"piles": len(game.piles)}]


def test_a_game_can_be_finished_automatically_stopped_and_played_again(pupil):
    table, game = pupil(**DEAL)
    clock = table.page.clock
    clock.install(time=0)
    clock.pause_at(1000)
    click(table, "Finish for me")
    clock.run_for(1000)
    click(table, "Stop")
    step = table.get_attribute("data-step")
    assert 0 < int(step) < len(game.steps)
    clock.run_for(5000)
    at_step(table, step)
    click(table, "Finish for me")
    clock.fast_forward(5000)  # as when a phone dozes
    expect(table.locator(".sl-verdict")).to_have_text("Won with 2 piles")
    assert table.page.evaluate("finished") == [{"piles": 2}]
    click(table, "Play these cards again")
    at_step(table, 0)


def test_in_jupyter_python_follows_the_pupil_and_leads(lab):
    lab.run(f"pupil = Stepper(play=True, **{DEAL})\npupil")
    table = lab.page.locator(".sl-pupil")
    click(table, "Deal")
    press(table, "d")  # which JupyterLab must not take for deleting the cell
    lab.until("pupil.step == 2")
    lab.ask("setattr(pupil, 'step', len(pupil.game.steps))")
    expect(table.locator(".sl-verdict")).to_have_text("Won with 2 piles")
    assert len(lab.cells) == 1
