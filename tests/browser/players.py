"""What a person does at a table, checked against the engines. It is the same in every host."""

from solitaire_lab import Deck, janine

DEAL = {"seed": 417, "game": 1509}  # a win, so it has chains of every kind


def expect(subject):
    from playwright import sync_api  # here, so that the tests can skip where it is missing

    return sync_api.expect(subject)


def press(table, *keys):
    for key in keys:
        table.page.keyboard.press(key)


def click(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def at_step(table, step):
    expect(table).to_have_attribute("data-step", str(step))


def on_show(table):
    """The piles as a screen reader has them, the highlighted ones, the cards left and the news."""
    return table.evaluate(
        """table => {
            const piles = [...table.querySelectorAll(".sl-pile:not(.sl-buried)")];
            return {
                piles: piles.map((pile) => pile.getAttribute("aria-label")),
                lit: piles.flatMap((pile, i) => (pile.matches(".sl-match") ? [i] : [])),
                left: Number(table.querySelector(".sl-left b").textContent),
                news: table.querySelector("[role=status]").textContent,
            };
        }"""
    )


def labels(piles):
    return [
        f"Pile {number}: {pile[-1].name}" + (f", {len(pile)} cards" if len(pile) > 1 else "")
        for number, pile in enumerate(piles, 1)
    ]


def step_through(table, game):
    """Steps an Impossible deal from its start to its end."""
    at_step(table, 0)
    table.focus()
    for step, coming in zip(game.steps, [*game.steps[1:], None], strict=True):
        press(table, "ArrowRight")
        shown = on_show(table)
        assert (shown["piles"], shown["left"]) == (labels(step.piles), step.cards_left)
        if coming and coming.matched:
            left, right = coming.matched
            assert shown["lit"] == list(coming.pair)
            reason = f"share a {coming.by}" if coming.by else "match"
            assert f"{left.name} and {right.name} {reason}, so" in shown["news"]
        else:
            assert shown["lit"] == []
    expect(table.locator(".sl-verdict")).to_contain_text(f"with {len(game.piles)} pile")


def enter(scope, label, text):
    field = scope.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    return field


def settle(table):
    """Waits for a table to have fitted itself to the screen."""
    table.evaluate(
        "async () => { for (let i = 0; i < 6; i++) await new Promise(requestAnimationFrame) }"
    )


def janine_game(variant=0, seed=1):
    return janine.play(Deck.poker().shuffled(seed), "random", janine.Rules.variant(variant), seed)


def play_out(table, game, by_mouse=False):
    """Makes the moves of a finished Janine game, from the step on show."""
    table.focus()
    first = int(table.get_attribute("data-step"))
    for number, step in enumerate(game.steps):
        if step.action != "cover" or number <= first:
            continue
        at_step(table, number - 1)
        assert on_show(table)["piles"] == labels(game.steps[number - 1].piles)
        if by_mouse:
            for pile in step.move:
                table.locator(".sl-pile:not(.sl-buried)").nth(pile).click()
            click(table, "Cover")
        else:
            press(table, *(str(pile + 1) for pile in step.move), "Enter")
    at_step(table, len(game.steps) - 1)
    shown = on_show(table)
    assert (shown["piles"], shown["left"]) == (labels(game.piles), game.cards_left)
    expect(table.locator(".sl-verdict")).to_be_visible()
