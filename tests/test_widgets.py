"""The widgets' Python side. tests/browser has the rest."""

import csv
import io
import json
import re
import threading
import time

import ipywidgets
import pytest

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.web import bundle, notes, traces
from solitaire_lab.widgets import Explorer, JanineTable, Stepper, export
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
    deadline = time.monotonic() + 300
    while explorer._results.view["busy"]:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return explorer._results.view


def test_a_seed_shuffles_and_a_deck_alone_is_dealt_as_given():
    assert Stepper(seed=5, game=3).game.deck == POKER.shuffled(5, 3)
    assert Stepper(Deck.russian(), seed=5).game.deck == Deck.russian().shuffled(5)
    assert Stepper(POKER).game.deck == POKER
    drawn = Stepper()
    assert drawn.game.deck == POKER.shuffled(int(control(drawn, "Seed").value))


@pytest.mark.parametrize("size", [0, 1, 2, 3])
def test_tiny_decks_have_an_ending(size):
    frames = Stepper(POKER[:size])._table.trace["frames"]
    assert frames[-1]["verdict"].startswith("Won")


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
    assert stepper._table.trace["frames"][-1]["won"]
    control(stepper, "Next deal").click()
    assert stepper.step == 0


def test_winning_deals_come_in_the_order_of_the_run():
    stepper = Stepper(seed=417)
    for game in impossible.simulate(20_000, seed=417).game_numbers(2, 3):
        control(stepper, "Winning deal").click()
        assert stepper.game.deck == POKER.shuffled(417, game)
        assert stepper.game.won()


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


def test_the_odds_name_exactly_the_cards_that_would_mount():
    deck = Deck.piquet().shuffled(4)
    frames = traces.of_impossible(impossible.play(deck), 2, "", "")["frames"]
    asked = [(step, frame) for step, frame in enumerate(frames) if "odds" in frame]
    assert len(asked) == len(deck) - 2
    for step, frame in asked:
        seen = deck[: -frame["left"]]
        would = [
            place
            for place in range(len(seen), len(deck))
            if len(impossible.play(Deck([*seen, deck[place]])).steps) > step + 1
        ]
        assert sorted(frame["odds"]["cards"]) == would
        assert f"{len(would)}/{frame['left']} " in frame["odds"]["text"]


@pytest.mark.parametrize("kind", [Stepper, JanineTable])
def test_a_pasted_deck_stays_on_the_menu(kind):
    table, deck = kind(seed=1), POKER.shuffled(8)[:20]
    control(table, "Your deck").value = str(deck)
    control(table, "Deal this deck").click()
    assert "Allow missing cards" in table._paste.message.value
    assert table.game.deck == POKER.shuffled(1)
    control(table, "Allow missing cards").value = True
    control(table, "Deal this deck").click()
    assert table.game.deck == deck
    control(table, "Deck").label = "piquet"
    control(table, "Deck").label = "your deck"
    assert table.game.deck == deck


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
        assert [tuple(move) for move, _ in offered] == game.moves
        ask(table, "move", move=offered[-1][0])
        game = game.move(game.moves[-1])
    assert table.game == game
    assert table._table.trace["frames"][table.step]["verdict"]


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
    ask(table, "move", move=[0])
    assert table.game == janine.Game(POKER.shuffled(1)).move([0])
    assert "you, after last" in table._table.trace["about"]


def test_a_player_that_fails_keeps_the_game():
    def fussy(tops, unseen, moves):
        return moves[0] if len(unseen) > 8 or len(tops) == 4 else 1 / 0

    table = JanineTable(seed=1, strategy=fussy)
    before = table.game
    control(table, "Variant").index = 2
    assert "division by zero" in table._message.value
    assert (table.game, control(table, "Variant").index) == (before, 0)


def test_a_hint_gives_the_advice_for_the_step_on_show():
    deck = Deck.small(7, 2).shuffled(1)
    table = JanineTable(deck, strategy="random")
    advice = janine.advise(janine.Game(deck))
    rows = ask(table, "hint")["notes"]["rows"]
    assert [tuple(row["move"]) for row in rows] == list(advice["move"])
    assert [row["cells"][2] for row in rows] == list(map(notes._percent, advice["chance"]))


def test_the_winning_line_is_labelled_and_loses_nothing():
    deck = Deck.small(9, 2)
    lost = next(
        cards
        for cards in map(deck.shuffled, range(200))
        if janine.play(cards, "foresight").won() and not janine.play(cards, "random").won()
    )
    table = JanineTable(lost, strategy="random")
    game = table.game
    assert ask(table, "review")["notes"]["winnable"]
    ask(table, "winning line")
    assert table.game.won()
    assert "upper bound" in table._table.trace["about"]
    assert ask(table, "leave")["notes"]["heading"] == "Review."
    assert table.game == game


def test_spanish_sums_have_no_letters():
    assert (
        janine.rules.covers(Deck.parse("rey de oros, as de copas", partial=True)) == "12 + 1 = 13"
    )


def test_the_explorer_counts_as_simulate_does():
    explorer = Explorer(seed=3)
    for button in ("Add 1 game", "Add 10,000", "Add 100"):
        control(explorer, button).click()
    settled(explorer)
    control(explorer, "Objective").value = "5"
    run = impossible.simulate(10_101, seed=3)
    assert explorer.counts.equals(run.counts)
    view, rate = explorer._results.view, run.win_rate(5)
    assert view["headline"] == rate.headline
    assert view["curve"][-1] == [rate.games, rate.value, rate.low, rate.high]
    control(explorer, "Seed").value = "none"
    assert explorer.counts.equals(run.counts)
    control(explorer, "Seed").value = "4"
    assert explorer.counts.empty


def test_a_janine_bar_opens_its_games_in_turn_and_the_csv_names_the_player():
    explorer = Explorer(seed=3)
    control(explorer, "Game").value = "janine"
    control(explorer, "Player").value = "foresight"
    control(explorer, "Add 100").click()
    view = settled(explorer)
    run = janine.simulate(100, "foresight", seed=3)
    rows = list(csv.DictReader(io.StringIO(view["csv"])))
    assert {int(row["cards left"]): int(row["games"]) for row in rows} == run.counts.to_dict()
    assert "upper bound" in rows[0]["player"]
    assert "upper bound" in view["tally"]
    for game in run.game_numbers(0, 3):
        explorer._pick({"result": 0})
        assert explorer._deal_box.children[0].game == run.replay(game)


def test_a_stopped_study_keeps_its_games():
    study = Study(Choices("impossible", "poker", 1, janine.Rules(), "table"))
    study.want(10**12)
    player = threading.Thread(
        target=study.play, args=[lambda: study.games > 500 and study.stop()], daemon=True
    )
    player.start()
    player.join(300)
    assert not player.is_alive()
    assert study.counts == impossible.simulate(study.games, seed=1).counts.to_dict()


def test_closing_a_table_closes_its_controls():
    stepper = Stepper(seed=1)
    parts = [stepper._table, control(stepper, "Seed"), control(stepper, "Your deck").layout]
    stepper.close()
    assert all(isinstance(part, ipywidgets.Widget) and part.comm is None for part in parts)


def test_a_page_holds_games_of_both_kinds(tmp_path):
    games = [impossible.play(POKER), janine.play(POKER, rules=janine.Rules.variant(2))]
    page = export(iter(games), tmp_path / "both.html", objective=40).read_text(encoding="utf-8")
    deals = json.loads(re.search('id="deals">(.*?)</script>', page)[1])["deals"]
    assert [deal["label"] for deal in deals] == ["Deal 1", "Deal 2"]
    assert [deal["result"] for deal in deals] == [f"Won with {len(g.piles)} piles" for g in games]


@pytest.mark.parametrize("entry", ["page.js", "results.js"])
def test_a_bundle_has_no_import_left_and_no_name_twice(entry):
    script = bundle.script(entry)
    assert not re.search(r"^(import|export) |</script", script, re.MULTILINE)
    names = re.findall(r"^(?:const|let|function|class) (\w+)", script, re.MULTILINE)
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda path: Stepper("poker"), "deck must be a Deck"),
        (lambda path: Stepper(POKER, game=3), "needs a seed"),
        (lambda path: Stepper(objective=1), "objective must be"),
        (lambda path: Stepper(title=3), "title must be a str"),
        (lambda path: JanineTable(rules=1), "rules must be a Rules"),
        (lambda path: JanineTable(objective=4), "only where piles grow"),
        (lambda path: JanineTable(strategy="best"), "'best'"),
        (lambda path: Explorer(seed=-1), "seed must be"),
        (lambda path: export([], path), "at least one game"),
        (lambda path: export(POKER, path), "impossible.play"),
        (lambda path: export(impossible.play(POKER), path, objective=1), "objective must be"),
    ],
)
def test_bad_arguments_are_named_and_no_file_is_touched(call, message, tmp_path):
    path = tmp_path / "kept.html"
    path.write_text("kept")
    with pytest.raises((TypeError, ValueError), match=message):
        call(path)
    assert path.read_text() == "kept"
