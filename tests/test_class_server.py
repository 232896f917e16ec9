"""`solitaire-lab class`: who may do what, and what the projector and the phones are told."""

import asyncio
import io
import json
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import reduce
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import MagicMock

import pandas as pd
import pytest
from class_server import SEED, Client, ask, line_of, piles_of
from tornado import netutil

from solitaire_lab import Deck, janine, stored
from solitaire_lab.classroom import pool
from solitaire_lab.classroom.live import register, room, server
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.web import class_page

ANA, BEN = "phone-ana", "phone-ben"
IMPOSSIBLE = Settings(Deck.poker(), SEED, 10, None)


@contextmanager
def serving(folder, settings):
    """A server on a thread."""
    with closing(Record(folder / "results.csv")) as record:
        with record.db:
            code = record.new(settings, "en").code
        client, sockets = Client(), netutil.bind_sockets(0, "127.0.0.1")
        client.room = room.Room(record, [], MagicMock(), fresh=code)
        client.port, client.code = sockets[0].getsockname()[1], f"/{code}"
        client.secret = record.teacher["secret"]
        loop = asyncio.new_event_loop()
        task = loop.create_task(server.serve(client.room, sockets))
        thread = threading.Thread(target=loop.run_until_complete, args=[asyncio.wait([task])])
        thread.start()
        try:
            yield client
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.join()
            loop.run_until_complete(loop.shutdown_default_executor())
            loop.close()


def primes_class(folder, variant=0):
    return serving(folder, replace(IMPOSSIBLE, objective=None, variant=variant))


@pytest.fixture
def live(tmp_path):
    with serving(tmp_path, IMPOSSIBLE) as client:
        yield client


@pytest.fixture
def primes(tmp_path):
    with primes_class(tmp_path) as client:
        client.as_phone(ANA)
        yield client


def csv_of(client):
    return ask(client.port, f"/teacher{client.code}/csv?key={client.secret}")[1]


def test_each_phone_has_its_own_deal_and_counts_once(live):
    assert [live.as_phone(phone)["games"][0]["deal"] for phone in (ANA, BEN, ANA)] == [1, 2, 1]
    for _ in range(2):
        assert live.as_phone(BEN, "result", piles=piles_of(2))["games"][0]["result"] == piles_of(2)
        assert live.counted() == [(2, piles_of(2))]


def test_a_result_that_the_deal_cannot_give_is_refused_without_the_answer(live):
    live.as_phone(ANA)
    assert live.as_phone(ANA, "result", piles=piles_of(1) + 1) == "wrongResult"
    assert live.as_phone(BEN, "result", piles=piles_of(2)) == "stranger"
    assert (live.as_phone(ANA)["games"][0]["result"], live.counted()) == (None, [])


def test_a_malformed_request_is_refused(live):
    live.as_phone(ANA)
    bodies = [b"", b"\xff", b"[]", b"[" * 9000, {"phone": ANA}, {"phone": 7, "piles": 9}]
    bodies += [{"phone": ANA, "piles": piles} for piles in ("9", None, True, 9.5, 1, [9], 1e999)]
    bodies += [{"phone": ANA, "piles": piles_of(1), "round": round} for round in (0, 2, "1")]
    assert {live.reply(f"{live.code}/result", body) for body in bodies} == {"malformed"}
    assert live.as_teacher("add", id="typed-01", results=[9, 53]) == "malformed"
    assert live.as_teacher("round", round=2) == "malformed"
    assert live.counted() == []


def test_only_the_code_lets_a_pupil_in(live):
    for path, status in {"/": 200, "/AAAAAA": 403, "/teacher": 403}.items():
        answer, page = ask(live.port, path)
        assert (answer, live.code[1:] in page, "seed" in page) == (status, False, False)
    assert live.reply("/AAAAAA/join", {"phone": ANA}) == "stranger"
    status, page = ask(live.port, live.code)
    assert (status, "pupil" in page, live.secret in page) == (200, True, False)


def test_the_code_in_small_letters_leads_to_the_same_page(live):
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        connection.request("GET", f"{live.code.lower()}/?language=es")
        assert connection.getresponse().getheader("Location") == f"{live.code}?language=es"


def test_only_the_secret_shows_the_projector_or_changes_results(live):
    with closing(HTTPConnection("127.0.0.1", live.port)) as connection:
        connection.request("GET", f"/teacher?key={live.secret}")
        cookie = {"Cookie": connection.getresponse().getheader("Set-Cookie").partition(";")[0]}
    assert "projector" in ask(live.port, "/teacher", None, cookie)[1]
    for key in ("", live.code[1:], live.secret[:-1], "%C3%A9"):
        assert ask(live.port, f"/teacher?key={key}")[0] == 403
        for action in ("", "csv", "add", "new"):
            body = {"id": "typed-01", "results": [9]} if action in ("add", "new") else None
            assert ask(live.port, f"/teacher{live.code}/{action}?key={key}", body, cookie)[0] == 403
    assert live.counted() == []


def test_no_file_is_served(live):
    for path in ("/results.csv", "/results.csv.class.sqlite", "/../results.csv"):
        assert live.reply(path) == "missing"


def test_a_removed_result_stays_out_until_restored_and_its_phone_is_told(live):
    live.as_phone(ANA)
    live.as_phone(ANA, "result", piles=piles_of(1))
    for _ in range(2):  # as after a timeout
        live.as_teacher("add", id="typed-01", results=[9, 9])
        live.as_teacher("remove", ids=["1", "typed-01.1"])
    assert live.as_phone(ANA, "result", piles=piles_of(1))["games"][0]["removed"]
    assert (live.counted(), csv_of(live)) == ([(None, 9)], '"deal","piles"\r\n"",9\r\n')
    live.as_teacher("restore", ids=["1"])
    assert not live.as_phone(ANA)["games"][0]["removed"]
    assert live.counted() == [(1, piles_of(1)), (None, 9)]
    pooled = pool(csv_of(live))
    assert (pooled.table.piles.tolist(), pooled.problems) == ([piles_of(1), 9], ())


def test_a_new_class_has_its_own_seed_and_the_earlier_one_is_kept(live):
    first = live.code[1:]
    live.as_phone(ANA)
    assert not live.as_teacher()["resumed"]
    live.as_teacher("new")
    earlier, later = live.as_teacher("new")["classes"]  # the same request again
    assert (earlier["seed"], later["objective"]) == (str(SEED), 10)
    assert later["seed"] != earlier["seed"]
    assert later["code"] in ask(live.port, f"/teacher?key={live.secret}")[1]
    assert live.as_phone(BEN) == "closed"
    assert not live.as_phone(ANA, "result", piles=piles_of(1))["open"]  # late, and counted
    assert live.reply(f"/{later['code']}/join", {"phone": ANA})["games"][0]["result"] is None
    shown = live.as_teacher("open")
    assert (shown["open"], shown["resumed"], live.counted()) == (first, True, [(1, piles_of(1))])
    assert live.as_teacher("delete") == "open"
    live.code = f"/{later['code']}"
    assert [(it["code"], it["count"]) for it in live.as_teacher("delete")["classes"]] == [
        (first, 1)
    ]
    assert (live.as_teacher(), live.as_phone(ANA)) == ("missing", "stranger")


def test_limits_on_pupils_results_and_sizes(live, monkeypatch):
    monkeypatch.setattr(register, "MOST_PUPILS", 1)
    assert [live.as_phone(phone) == "full" for phone in (ANA, BEN, ANA)] == [False, True, False]
    most = live.as_teacher("add", id="x" * 64, results=[10] * register.MOST_TYPED)["results"]
    assert live.as_teacher("add", id="typed-01", results=[10]) == "tooMany"
    # The refusal comes on the stated length alone, before any of the body.
    too_long = {"Content-Length": str(server.MOST_BYTES + 1)}
    assert ask(live.port, f"{live.code}/join", b"", too_long)[0] == 400
    assert len(live.counted()) == register.MOST_TYPED
    live.as_teacher("remove", ids=[game["id"] for game in most])
    assert live.counted() == []


def test_a_busy_address_holds_up_neither_its_phones_nor_the_teacher(live, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(room, "time", clock)
    monkeypatch.setattr(server, "MOST_FROM_ADDRESS", 1)
    monkeypatch.setattr(server, "MOST_FROM_PHONE", 2)
    busy = [live.as_phone(phone) == "busy" for phone in (ANA, BEN, ANA, ANA, ANA)]
    assert busy == [False, True, False, False, True]
    assert live.as_teacher()["joined"] == 1
    clock.monotonic = lambda: room.SPELL_SECONDS
    assert live.as_phone(BEN)["games"][0]["deal"] == 2


def test_only_a_whole_legal_line_counts_and_no_move_is_taken_back(primes):
    line, result = line_of(1)
    start = janine.Game(Deck.poker().shuffled(SEED, 1))
    other = next(list(move) for move in start.moves if list(move) != line[0])
    assert primes.as_phone(ANA, "result", moves=line[:-1]) == "unfinished"
    for bad in ([[0, 0]], [[4]], [[]], [*line, [0]], [[True]], ["0"]):
        assert primes.as_phone(ANA, "result", moves=bad) == "illegal"
    assert primes.as_phone(ANA, "result", moves=[3]) == "malformed"
    for sent in (line[:2], line[:1]):  # the second was overtaken on its way
        assert primes.as_phone(ANA, "moves", moves=sent)["games"][0]["moves"] == line[:2]
    assert primes.as_phone(ANA, "moves", moves=[other]) == "takenBack"
    assert (primes.as_teacher()["playing"], primes.counted()) == (1, [])
    primes.as_phone(ANA, "result", moves=line)
    assert (primes.as_teacher()["playing"], primes.counted()) == (0, [(1, result)])


def test_a_deal_that_is_lost_before_any_choice_counts(primes):
    dead = next(deal for deal in range(2, 200) if not line_of(deal)[0])
    for number in range(2, dead + 1):
        primes.as_phone(f"phone-{number:03}")
    primes.as_phone(f"phone-{dead:03}", "result", moves=[])
    assert primes.counted() == [(dead, 48)]


def test_round_two_has_new_deals_and_a_late_result_keeps_its_round(primes):
    assert primes.as_phone(ANA, "result", round=2, moves=line_of(1001)[0]) == "malformed"
    assert [primes.as_teacher("round", round=n)["round"] for n in (2, 2, 1)] == [2, 2, 2]
    assert [game["deal"] for game in primes.as_phone(ANA)["games"]] == [1, 1001]
    primes.as_phone(ANA, "result", round=2, moves=line_of(1001)[0])
    primes.as_phone(ANA, "result", round=1, moves=line_of(1)[0])
    results = primes.as_teacher()["results"]
    assert [(game["round"], game["deal"]) for game in results] == [(2, 1001), (1, 1)]


def test_a_phone_votes_once_and_only_while_the_vote_is_open(primes):
    primes.as_phone(BEN)
    assert primes.as_phone(ANA, "vote", move=[0]) == "closed"
    primes.as_teacher("voting", voting=True)
    assert primes.as_phone(ANA)["voting"]
    assert primes.as_phone(ANA, "vote", move=[2]) == "illegal"
    assert [primes.as_phone(ANA, "vote", move=m)["vote"] for m in ([2, 1], [0])] == [[1, 2]] * 2
    primes.as_teacher("voting", voting=False)
    assert primes.as_phone(BEN, "vote", move=[0]) == "closed"
    assert primes.as_phone(ANA, "vote", move=[1, 2])["vote"] == [1, 2]
    assert primes.as_teacher()["votes"] == [{"move": [1, 2], "count": 1}]


@pytest.mark.slow
@pytest.mark.parametrize("variant", range(5))
def test_the_index_card_and_foresight_play_the_same_deals_and_the_csv_replays(tmp_path, variant):
    with primes_class(tmp_path, variant) as client:
        for deal in range(1, 9):
            client.as_phone(f"phone-{deal:03}")
            client.as_phone(f"phone-{deal:03}", "result", moves=line_of(deal, variant)[0])
        client.as_teacher("add", id="typed-01", results=[4])
        while client.as_teacher()["results"][-2]["foresight"] is None:
            time.sleep(0.1)
        *games, typed = client.as_teacher()["results"]
        table = pd.read_csv(io.StringIO(csv_of(client)))
    assert (typed["card"], typed["foresight"], table.result.iloc[-1]) == (None, None, 4)
    card = "partners" if variant in (1, 3) else "thumb"
    for game, row in zip(games, table.dropna().itertuples(), strict=True):
        assert game["card"] == line_of(game["deal"], variant, card)[1]
        assert game["foresight"] <= min(game["card"], game["result"])
        deal = Deck.named(row.deck).shuffled(row.seed, int(row.deal))
        start = janine.Game(deal, janine.Rules.variant(row.variant))
        end = reduce(janine.Game.move, json.loads(row.moves), start)
        assert (end.moves, end.result, row.round) == ([], row.result, 1)


def test_the_projector_has_the_stored_figures_and_the_posts_position():
    figures, vote = class_page.figures()["poker"], class_page.vote()
    ladder = stored.ladder().rate
    rates = [figures[0][player]["value"] for player in ("random", "card", "best")]
    assert rates == [ladder["random"], ladder["thumb"], ladder["best play (exact)"]]
    assert figures[1]["card"]["value"] == stored.ladder(1).rate["partners"]
    assert figures[2]["best"]["high"] < figures[2]["card"]["low"] < figures[2]["random"]["low"]
    assert [card["value"] for card in vote["tops"]] == [5, 2, 9, 12]
    assert len(vote["gone"]) + len(vote["tops"]) + vote["left"] == 52
    by_chance = sorted(vote["moves"], key=lambda choice: choice["chance"])
    assert [choice["move"] for choice in by_chance] == [[0, 1], [0], [1, 2], [1], [0, 3]]
