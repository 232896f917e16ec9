"""The widgets' Python side. tests/browser has the rest."""

import threading
import time

import ipywidgets
import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.shuffle import riffle
from solitaire_lab.web.settings import MIME
from solitaire_lab.widgets import Explorer, JanineTable, Stepper
from solitaire_lab.widgets.study import Choices, Study

POKER = Deck.poker()


def control(widget, description):
    inside = [widget]
    for child in inside:
        if getattr(child, "description", None) == description:
            return child
        inside += getattr(child, "children", ())
    raise LookupError(description)


def ask(table, action, **details):
    """What the browser sends for a button of the Janine table."""
    request = {"action": action, "id": table._table.trace["id"], "step": table.step}
    return table._answer(request | details)


def settled(explorer):
    """What the browser shows once it has stopped asking for news."""
    deadline = time.monotonic() + 300
    while explorer._results.view["toGo"]:
        assert time.monotonic() < deadline
        time.sleep(0.01)
        explorer._answer({"news": True})
    return explorer._results.view


def lost_but_winnable(rules, objective=None):
    """A small deal that `random` loses and foresight wins."""
    return next(
        cards
        for cards in map(Deck.small(7, 2).shuffled, range(500))
        if janine.play(cards, "foresight", rules).won(objective)
        and not janine.play(cards, "random", rules).won(objective)
    )


def test_a_seed_shuffles_and_a_deck_alone_is_dealt_as_given():
    assert Stepper(seed=5, game=3).game.deck == POKER.shuffled(5, 3)
    assert Stepper(Deck.russian(), seed=5).game.deck == Deck.russian().shuffled(5)
    assert Stepper(POKER).game.deck == POKER
    drawn = Stepper()
    assert drawn.game.deck == POKER.shuffled(int(control(drawn, "Seed").value))


def test_a_shuffle_deals_the_games_of_its_run():
    stepper = Stepper(seed=5, shuffle=riffle(3))
    control(stepper, "Deck").label = "piquet"
    control(stepper, "Next deal").click()
    assert stepper.game.deck == Deck.piquet().shuffled(5, 1, riffle(3))
    assert JanineTable(seed=5, shuffle=riffle(2)).game.deck == POKER.shuffled(5, 0, riffle(2))
    assert Stepper(POKER, shuffle=riffle(7)).game.deck != POKER


@pytest.mark.parametrize(
    ("make", "usual"),
    [
        (lambda: Stepper(seed=1, rules=impossible.Rules(distances=[3])), "3"),
        (lambda: JanineTable(seed=1, rules=janine.Rules.variant(3)), "6"),
        (lambda: Explorer(seed=1), "2"),
    ],
)
def test_an_objective_outlives_a_change_of_deck_only_if_it_fits(make, usual):
    widget = make()
    control(widget, "Objective").value = "40"
    control(widget, "Deck").label = "spanish-48"
    assert control(widget, "Objective").value == "40"
    control(widget, "Deck").label = "piquet"
    assert control(widget, "Objective").value == usual


def test_the_controls_choose_the_deal():
    stepper = Stepper(seed=1)
    control(stepper, "Deck").label = "spanish-40"
    control(stepper, "Seed").value = " 9,007,199,254,740,993 "
    control(stepper, "Game").value = "7"
    control(stepper, "Next deal").click()
    assert stepper.game.deck == Deck.spanish(40).shuffled(2**53 + 1, 8)
    assert control(stepper, "Game").value == "8"


@pytest.mark.parametrize("name", ["Seed", "Game", "Objective"])
@pytest.mark.parametrize("text", ["", "-1", "1.5", "1,5", "<b>", "²", str(2**64), "9" * 5000])
def test_bad_input_shows_a_message_and_keeps_the_state(name, text):
    stepper = Stepper(seed=1)
    stepper.step = 9
    before = control(stepper, name).value
    control(stepper, name).value = text
    assert "must be a whole number from" in stepper._message.value
    assert "<b>" not in stepper._message.value
    assert (stepper.step, control(stepper, name).value) == (9, before)
    assert stepper.game.deck == POKER.shuffled(1)


def test_a_new_objective_keeps_the_step_and_a_new_deal_does_not():
    stepper = Stepper(seed=1)
    stepper.step = 9
    control(stepper, "Objective").value = "52"
    assert stepper.step == 9
    assert stepper._table.trace["objective"] == 52
    control(stepper, "Next deal").click()
    assert stepper.step == 0


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"rules": impossible.Rules("colour"), "shuffle": riffle(5)}])
def test_winning_deals_come_in_the_order_of_the_run(more):
    stepper = Stepper(seed=417, objective=3, **more)
    run = impossible.simulate(20_000, seed=417, first_game=1, **more)
    for game in sorted([*run.game_numbers(2, 3), *run.game_numbers(3, 3)])[:3]:
        control(stepper, "Winning deal").click()
        assert stepper.game.deck == POKER.shuffled(417, game, more.get("shuffle"))
        assert stepper.game.won(3)


@pytest.mark.slow
def test_a_deck_that_cannot_win_says_so():
    deck = Deck.parse("AS 2C 3D", partial=True)
    stepper = Stepper(deck)
    control(stepper, "Winning deal").click()
    assert "None of the next 1,000,000 deals" in stepper._message.value
    assert stepper.game.deck == deck


def test_predict_mode_offers_no_winning_deal():
    stepper = Stepper(seed=1, predict=True)
    assert control(stepper, "Winning deal").disabled
    stepper._table.predict = False
    assert not control(stepper, "Winning deal").disabled


@pytest.mark.parametrize("kind", [Stepper, JanineTable])
def test_a_pasted_deck_stays_on_the_menu(kind):
    table, deck = kind(seed=1), POKER.shuffled(8)[:20]
    control(table, "Your deck").value = str(deck)
    control(table, "Deal this deck").click()
    assert "Allow missing cards" in table._paste.message.value
    assert "partial" not in table._paste.message.value
    assert table.game.deck == POKER.shuffled(1)
    control(table, "Allow missing cards").value = True
    control(table, "Deal this deck").click()
    assert table.game.deck == deck
    control(table, "Deck").label = "piquet"
    control(table, "Deck").label = "your deck"
    assert table.game.deck == deck


def test_two_packs_can_be_pasted():
    stepper, deck = Stepper(seed=1), Deck.piquet().packs(2).shuffled(1)
    control(stepper, "Your deck").value = str(deck)
    control(stepper, "Deal this deck").click()
    assert "Allow repeated cards" in stepper._paste.message.value
    control(stepper, "Allow repeated cards").value = True
    control(stepper, "Deal this deck").click()
    assert stepper.game.deck == deck


def test_a_pasted_deck_too_short_for_janine_changes_nothing():
    table = JanineTable(seed=1)
    control(table, "Your deck").value = "AS 2S"
    control(table, "Allow missing cards").value = True
    control(table, "Deal this deck").click()
    assert "at least 4 cards" in table._paste.message.value
    assert table.game.deck == POKER.shuffled(1)


@pytest.mark.parametrize("variant", range(5))
def test_every_variant_plays_to_its_end(variant):
    table = JanineTable(seed=1)
    control(table, "Variant").index = variant
    game = janine.Game(POKER.shuffled(1), janine.Rules.variant(variant))
    while game.moves:
        offered = table._table.trace["frames"][table.step]["moves"]
        assert list(map(tuple, offered)) == game.moves
        ask(table, "move", move=offered[-1])
        game = game.move(game.moves[-1])
    assert table.game == game
    assert table.step == len(game.steps) - 1


def test_a_move_sent_twice_is_made_once():
    table = JanineTable(seed=1)
    request = {"action": "move", "id": table._table.trace["id"], "step": 0, "move": [0]}
    table._answer(request)
    after = table.game
    table._answer(request | {"move": [2]})
    assert table.game == after
    assert len(after.steps) == 2


def test_you_can_take_over_from_your_own_player():
    def last(tops, unseen, moves):
        return moves[-1]

    table = JanineTable(seed=1, strategy=last)
    assert table.game == janine.play(POKER.shuffled(1), last)
    assert (table.step, control(table, "Player").label) == (0, "last")
    before = janine.Game(POKER.shuffled(1)).move(table.game.steps[1].move)
    table.step = 1
    ask(table, "move", move=before.moves[0])
    assert table.game == before.move(before.moves[0])
    assert (control(table, "Player").label, table._table.trace["after"]) == ("you", "last")


def test_choosing_you_takes_over_at_the_step_on_show():
    rules = janine.Rules.variant(3)
    table = JanineTable(seed=1, rules=rules, strategy=lambda tops, unseen, moves: moves[0])
    steps = table.game.steps
    table.step = next(i for i in range(9, len(steps)) if steps[i + 1].action == "open")
    step = table.step
    control(table, "Player").label = "you"
    assert table.step > step  # the pile that had to open has opened
    assert table.game.steps == steps[: table.step + 1]
    assert table.game.moves
    assert not any(later.covered for later in table.game.steps[step + 1 :])


def test_a_faulty_player_is_shown_up_to_its_mistake():
    def careless(tops, unseen, moves):
        return moves[0] if unseen.total() > 44 else "<left>"

    table = JanineTable(seed=1, strategy=careless)
    assert table.game.cards_left in (43, 44)
    assert table.step == len(table.game.steps) - 1
    assert "&lt;left&gt;" in table._message.value
    ask(table, "move", move=table.game.moves[0])
    assert (table._message.value, control(table, "Player").label) == ("", "you")


@pytest.mark.slow
def test_best_play_can_be_watched_and_says_that_it_takes_time(capsys, monkeypatch):
    monkeypatch.setattr("solitaire_lab.janine.solver.sweep.LONG_SECONDS", 0)
    janine.best_games.forget()
    deck, rules = Deck.small(5, 3).shuffled(1), janine.Rules.variant(2)
    table = JanineTable(deck, rules=rules, objective=2, strategy="best")
    assert "roughly 10 seconds" in capsys.readouterr().err
    assert table.game == janine.play(deck, "best", rules, objective=2)
    said = []
    table._message.observe(lambda change: said.append(change.new), "value")
    control(table, "Objective").value = "3"
    assert table.game == janine.play(deck, "best", rules, objective=3)
    assert "about a minute" in said[0]
    assert said[-1] == ""


def test_other_sums_offer_no_player_that_is_made_for_primes():
    table = JanineTable(seed=1, rules=janine.Rules(sums={5, 8, 13, 21}, points={1: 14}))
    offered = dict(control(table, "Player").options)
    assert "careful" in offered
    assert "thumb" not in offered


@pytest.mark.slow
def test_a_hint_gives_the_advice_for_the_step_on_show():
    deck = Deck.small(7, 2).shuffled(1)
    table = JanineTable(deck, strategy="random")
    advice = janine.advise(janine.Game(deck))
    rows = ask(table, "hint")["notes"]["rows"]
    assert [tuple(row["move"]) for row in rows] == list(advice["move"])
    assert [row["chance"] for row in rows] == list(advice["chance"])


@pytest.mark.slow
def test_the_winning_line_is_labelled_and_loses_nothing():
    table = JanineTable(lost_but_winnable(janine.Rules()), strategy="random")
    game = table.game
    assert ask(table, "review")["notes"]["winnable"]
    ask(table, "winning line")
    assert table.game.won()
    assert "upper bound" in control(table, "Player").label
    while moves := table._table.trace["frames"][table.step]["moves"]:
        ask(table, "move", move=moves[0])
    assert ask(table, "review")["notes"]["summary"] == str(janine.review(table.game))
    assert ask(table, "leave")["notes"]["summary"] == str(janine.review(game))
    assert (table.game, control(table, "Player").label) == (game, "random")


@pytest.mark.slow
def test_a_review_follows_an_objective_that_changed_during_the_winning_line():
    rules = janine.Rules.variant(2)
    table = JanineTable(lost_but_winnable(rules, 2), rules=rules, objective=2, strategy="random")
    assert "was lost" in ask(table, "review")["notes"]["summary"]
    ask(table, "winning line")
    control(table, "Objective").value = "12"
    assert "was won" in ask(table, "leave")["notes"]["summary"]


@pytest.mark.slow
def test_the_explorer_counts_as_simulate_does():
    explorer = Explorer(seed=3)
    for button in ("Add 1 game", "Add 10,000", "Add 100"):
        control(explorer, button).click()
    settled(explorer)
    control(explorer, "Objective").value = "5"
    run = impossible.simulate(10_101, seed=3)
    assert explorer.counts.equals(run.counts)
    view, rate = explorer._results.view, run.win_rate(5)
    assert view["history"][-1] == (rate.games, rate.wins)
    control(explorer, "Seed").value = "none"
    assert explorer.counts.equals(run.counts)
    control(explorer, "Seed").value = "4"
    assert explorer.counts.empty


@pytest.mark.slow
def test_the_explorer_takes_named_rules_and_riffles_and_so_does_its_open_deal():
    explorer = Explorer(seed=3)
    for menu, label in [("Distances", "1 and 3"), ("Action", "jump"), ("Shuffle", "3 riffles")]:
        control(explorer, menu).label = label
    control(explorer, "Action").label = "discard"  # which has nothing to discard at distance 1
    assert "distance" in explorer._message.value.lower()
    assert (control(explorer, "Action").label, control(explorer, "Objective").value) == (
        "jump",
        "1",
    )
    control(explorer, "Add 100").click()
    settled(explorer)
    rules = impossible.Rules(distances=(1, 3), action="jump")
    run = impossible.simulate(100, seed=3, rules=rules, shuffle=riffle(3))
    assert explorer.counts.to_dict() == run.counts.to_dict()
    piles = int(run.counts.index[-1])
    explorer._answer({"result": piles})
    control(explorer, "Objective").value = "9"
    (stepper,) = explorer._deal_box.children
    assert (len(stepper.game.piles), stepper.objective) == (piles, 9)


@pytest.mark.slow
def test_a_janine_bar_opens_its_games_in_turn():
    explorer = Explorer(seed=3)
    control(explorer, "Game").label = "Janine primes"
    control(explorer, "Player").label = "careful"
    control(explorer, "Add 100").click()
    view = settled(explorer)
    run = janine.simulate(100, "careful", seed=3)
    assert (dict(view["counts"]), view["player"]) == (run.counts.to_dict(), "careful")
    for game in run.game_numbers(0, 3):
        explorer._answer({"result": 0})
        assert explorer._deal_box.children[0].game == run.replay(game)


@pytest.mark.slow
def test_the_explorer_sends_nothing_from_its_thread(monkeypatch):
    explorer, senders = Explorer(seed=3), set()
    monkeypatch.setattr(
        ipywidgets.Widget, "_send", lambda *_, **__: senders.add(threading.current_thread())
    )
    control(explorer, "Add 10,000").click()
    assert settled(explorer)["history"][-1][0] == 10_000
    assert senders == {threading.current_thread()}


def test_an_error_in_a_run_is_shown_and_ends_it(monkeypatch):
    monkeypatch.setattr(Choices, "simulate", lambda *_: 1 / 0)
    explorer = Explorer(seed=3)
    control(explorer, "Add 100").click()
    settled(explorer)
    assert "ZeroDivisionError" in explorer._message.value


@pytest.mark.slow
def test_a_stopped_study_keeps_its_games():
    study = Study(Choices(impossible.Rules(), "poker", 1))
    study.add(10**12)
    while sum(study.counts.values()) < 500:
        assert study.error is None
        time.sleep(0.01)
    study.stop()
    while (view := study.view(2))["toGo"]:
        time.sleep(0.01)
    games, _ = view["history"][-1]
    assert study.counts == impossible.simulate(games, seed=1).counts.to_dict()


@pytest.mark.slow
def test_a_stored_widget_has_a_still_and_its_settings():
    stepper = Stepper(Deck.piquet(), seed=2**64 - 1, game=3, shuffle=riffle(2), predict=True)
    stored = stepper._repr_mimebundle_()
    expected = {"kind": "stepper", "deck": "piquet", "seed": str(2**64 - 1), "riffles": 2}
    assert stored[MIME].items() >= expected.items()
    assert "30 cards left" in stored["text/html"]  # the first question, which spoils nothing
    for widget, kind in [(JanineTable(seed=1), "janine"), (Explorer(seed=1), "explorer")]:
        stored = widget._repr_mimebundle_()
        assert (stored[MIME]["kind"], stored["text/html"][:9]) == (kind, "<img alt=")
    assert "text/html" not in Stepper(POKER[:0])._repr_mimebundle_()


def test_closing_a_table_closes_its_controls():
    stepper = Stepper(seed=1)
    parts = [stepper._table, control(stepper, "Seed"), control(stepper, "Your deck").layout]
    stepper.close()
    assert all(isinstance(part, ipywidgets.Widget) and part.comm is None for part in parts)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Stepper("poker"), "deck must be a Deck"),
        (lambda: Stepper(POKER, game=3), "needs a seed"),
        (lambda: Stepper(objective=1), "objective must be"),
        (lambda: Stepper(title=3), "title must be a str"),
        (lambda: Stepper(rules=janine.Rules()), "rules must be impossible.Rules"),
        (lambda: Stepper(shuffle=3), "riffle"),
        (lambda: JanineTable(rules=1), "rules must be a Rules"),
        (lambda: JanineTable(objective=4), "only where piles grow"),
        (lambda: JanineTable(strategy="worst"), "'worst'"),
        (lambda: Explorer(seed=-1), "seed must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
