"""The widgets with no browser attached. tests/browser has the rest."""

import random
import threading
import time

import ipywidgets
import pytest
from translations import words, words_of

from solitaire_lab import Deck, impossible, janine
from solitaire_lab.shuffle import riffle
from solitaire_lab.web.settings import MIME
from solitaire_lab.widgets import Explorer, JanineTable, Stepper

POKER = Deck.poker()


def ask(widget, action, **facts):
    """What the browser sends for something that only Python can do."""
    return widget._host.answer({"id": "1", "action": action, "facts": widget._state | facts})


def last(tops, unseen, moves):
    return moves[-1]


def test_a_seed_shuffles_and_a_deck_alone_is_dealt_as_given():
    assert Stepper(seed=5, game=3).game.deck == POKER.shuffled(5, 3)
    assert Stepper(Deck.russian(), seed=5).game.deck == Deck.russian().shuffled(5)
    assert Stepper(POKER[::-1]).game.deck == POKER[::-1]
    drawn = Stepper()
    assert drawn.game.deck == POKER.shuffled(int(drawn._state["seed"]))


@pytest.mark.parametrize("kind", [Stepper, JanineTable])
@pytest.mark.parametrize("shuffle", [riffle(0), riffle(3), lambda cards, luck: cards[::-1]])
def test_a_shuffle_deals_the_games_of_its_run(kind, shuffle):
    table = kind(seed=5, game=2, shuffle=shuffle)
    assert table.game.deck == POKER.shuffled(5, 2, shuffle)


def test_the_step_and_the_objective_can_be_set():
    stepper = Stepper(seed=1)
    stepper.step, stepper.objective = 9, 5
    assert (stepper.step, stepper.objective) == (9, 5)
    with pytest.raises(ValueError, match=f"from 0 to {len(stepper.game.steps)}"):
        stepper.step = 500
    table = JanineTable(seed=1, rules=janine.Rules.variant(3))
    assert (table.step, table.objective) == (len(table.game.steps) - 1, 6)
    table.objective = 9
    assert table.objective == 9


def test_the_game_has_the_rules_and_the_player_that_were_given():
    close = impossible.Rules(lambda left, right: abs(left.value - right.value) < 2, (1, 3), "jump")
    assert Stepper(seed=1, rules=close).game == impossible.play(POKER.shuffled(1), rules=close)
    rules = janine.Rules((1, 3), 3, True, sums={5, 8, 13, 21}, points={1: 14})
    table = JanineTable(seed=1, rules=rules, strategy=last)
    assert table.game == janine.play(POKER.shuffled(1), last, rules)
    assert table.game.player == "last"
    card = janine.IndexCard(spare=1)
    assert JanineTable(seed=1, strategy=card).game == janine.play(POKER.shuffled(1), card, seed=1)


def test_a_faulty_player_is_shown_up_to_its_mistake():
    def careless(tops, unseen, moves):
        return moves[0] if unseen.total() > 44 else "left"

    table = JanineTable(seed=1, strategy=careless)
    assert table.game.cards_left in (43, 44)
    assert table.step == len(table.game.steps) - 1


@pytest.mark.slow
def test_best_play_plays_for_the_objective():
    deck, rules = Deck.small(5, 3).shuffled(1), janine.Rules.variant(2)
    table = JanineTable(deck, rules=rules, objective=2, strategy="best")
    assert table.game == janine.play(deck, "best", rules, objective=2)
    table.objective = 3
    assert table.game == janine.play(deck, "best", rules, objective=3)


@pytest.mark.slow
def test_a_job_sends_nothing_from_its_thread(monkeypatch):
    table, senders = JanineTable(Deck.small(5, 3), seed=1), set()
    monkeypatch.setattr(
        ipywidgets.Widget, "_send", lambda *_, **__: senders.add(threading.current_thread())
    )
    reply = ask(table, "play", player="best")
    while "progress" in reply:
        time.sleep(0.01)
        reply = ask(table, "news")
    assert reply["answer"]["moves"]
    assert not senders


@pytest.mark.slow
def test_a_hint_gives_the_advice_for_the_moves_so_far():
    game = janine.Game(Deck.small(7, 2).shuffled(1))
    advice = janine.advise(game.move(game.moves[0]))
    rows = ask(JanineTable(game.deck), "hint", moves=game.moves[:1])["answer"]["rows"]
    assert [tuple(row["move"]) for row in rows] == list(advice["move"])
    assert [row["chance"] for row in rows] == list(advice["chance"])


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


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Stepper, JanineTable, Explorer])
def test_a_still_has_no_word_of_another_language(kind):
    picture = kind(seed=1, language="fr")._still()
    assert words(picture.get_label() if picture else "") <= words_of("fr")


def test_closing_a_table_closes_its_parts():
    stepper = Stepper(seed=1)
    parts = [stepper, stepper.layout, *stepper.children]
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
        (lambda: Stepper(language="xx"), "language must be"),
        (lambda: Stepper(rules=impossible.Rules(lambda a, b: None)), "returned None for every"),
        (lambda: Stepper(rules=impossible.Rules(lambda a, b: random.getrandbits(1))), "alone"),
        (lambda: JanineTable(rules=1), "rules must be a Rules"),
        (lambda: JanineTable(objective=4), "only where piles grow"),
        (lambda: JanineTable(strategy="worst"), "'worst'"),
        (lambda: Explorer(seed=-1), "seed must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
