"""A table in JupyterLab shows the decks that a run with a user's shuffle played."""

from solitaire_lab import impossible

from .players import click, expect, step_through

CUT = """
def cut(cards, luck):
    place = int(luck.random() * len(cards))
    return cards[place:] + cards[:place]
"""


def test_the_stepper_deals_this_game_and_the_next(lab):
    exec(CUT, names := {})
    run = impossible.simulate(5, seed=1, shuffle=names["cut"])
    lab.run(CUT, "stepper = Stepper(seed=1, game=3, shuffle=cut)\nstepper")
    table = lab.page.locator(".sl-table")
    for game in 3, 4:
        expect(table.locator(".sl-about")).to_contain_text(f"game {game}")
        expect(table.locator(".sl-about")).to_contain_text("cut")
        lab.until(f"stepper.game.deck == Deck.poker().shuffled(1, {game}, cut)")
        step_through(table, impossible.play(run.experiment.deal(game)))
        click(lab.page, "Next deal")
