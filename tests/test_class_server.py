"""`solitaire-lab class`: who may do what, and that no result is lost."""

import asyncio
import errno
import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import psutil
import pytest
from class_server import SEED, Served, ask, piles_of
from tornado import netutil

from solitaire_lab import Deck
from solitaire_lab._common import files
from solitaire_lab.classroom import pool
from solitaire_lab.classroom.live import register, server
from solitaire_lab.classroom.live.register import Register, Result
from solitaire_lab.cli import main
from solitaire_lab.web import class_page

ANA, BEN = "phone-ana", "phone-ben"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


@pytest.fixture
def room(out):
    """A server on a thread, with `ask`, and `pupil` and `teacher` to ask in their names."""
    settings = class_page.settings(Deck.poker(), SEED, 10)
    room = server.Room(Register(out, Deck.poker(), SEED), settings, "en", [], MagicMock())
    sockets = netutil.bind_sockets(0, "127.0.0.1")
    room.port, roll = sockets[0].getsockname()[1], room.register.roll
    room.ask = lambda *request: ask(room.port, *request)
    room.pupil = lambda action, **body: room.ask(f"/{roll.code}/{action}", body)
    room.teacher = lambda action, *body: room.ask(f"/teacher/{action}?key={roll.secret}", *body)
    loop = asyncio.new_event_loop()
    task = loop.create_task(server.serve(room, sockets))
    thread = threading.Thread(target=loop.run_until_complete, args=[asyncio.wait([task])])
    thread.start()
    yield room
    loop.call_soon_threadsafe(task.cancel)
    thread.join()
    loop.close()


def saved(out):
    return Register(out, Deck.poker()).results


def test_each_phone_has_its_own_deal_and_counts_once(room, out):
    deals = [json.loads(room.pupil("join", phone=phone)[1])["answer"] for phone in (ANA, BEN, ANA)]
    assert deals == [1, 2, 1]
    for _ in range(2):
        assert room.pupil("result", phone=BEN, piles=piles_of(2))[0] == 200
        assert saved(out) == [(2, piles_of(2))]


def test_a_result_that_the_deal_cannot_give_is_refused_without_the_answer(room, out):
    room.pupil("join", phone=ANA)
    wrong = room.pupil("result", phone=ANA, piles=piles_of(1) + 1)
    assert wrong == (409, '{"refused": "wrongResult"}')
    assert room.pupil("result", phone=BEN, piles=piles_of(2)) == (409, '{"refused": "stranger"}')
    assert saved(out) == []


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[]", b"[" * 9000, {"phone": ANA}, {"phone": 7, "piles": 9}]
    + [{"phone": ANA, "piles": piles} for piles in ("9", None, True, 9.5, 1, 53, [9], 1e999)],
    ids=lambda body: str(body)[:40],
)
def test_a_malformed_result_is_refused(room, out, body):
    room.pupil("join", phone=ANA)
    assert room.ask(f"/{room.register.roll.code}/result", body)[0] == 400
    assert saved(out) == []


def test_only_the_code_lets_a_pupil_in(room):
    roll = room.register.roll
    for path, status in {"/": 200, "/AAAAAA": 403, "/teacher": 403}.items():
        answer, page = room.ask(path)
        assert answer == status
        assert roll.code not in page
        assert "seed" not in page
    assert room.ask("/AAAAAA/join", {"phone": ANA})[0] == 403
    status, page = room.ask(f"/{roll.code.lower()}/")
    assert (status, "pupil" in page, roll.secret in page) == (200, True, False)


def test_only_the_secret_shows_the_projector_or_changes_results(room, out):
    roll = room.register.roll
    room.teacher("results", {"results": [[None, 9]]})
    cookie = {"Cookie": f"class-{roll.code}={roll.secret}"}
    for key in ("", roll.code, roll.secret[:-1], "%C3%A9"):
        assert room.ask(f"/teacher?key={key}")[0] == 403
        assert room.ask(f"/teacher/results?key={key}")[0] == 403
        for action in ("results", "remove"):
            assert (
                room.ask(f"/teacher/{action}?key={key}", {"results": [[None, 9]]}, cookie)[0] == 403
            )
    assert saved(out) == [(None, 9)]
    assert "projector" in room.ask(f"/teacher?key={roll.secret}")[1]
    assert "projector" in room.ask("/teacher", None, cookie)[1]


@pytest.mark.parametrize(
    "path", ["/results.csv", "/results.csv.class.json", "/answer_key.html", "/../results.csv"]
)
def test_no_file_is_served(room, path):
    assert room.ask(path) == (404, '{"refused": "missing"}')


def test_a_removed_result_stays_out_until_the_teacher_restores_it(room, out):
    result = [1, piles_of(1)]
    room.pupil("join", phone=ANA)
    room.pupil("result", phone=ANA, piles=piles_of(1))
    room.teacher("results", {"results": [[None, 9], [None, 9]]})
    room.teacher("remove", {"results": [result, [None, 9]]})
    assert room.pupil("result", phone=ANA, piles=piles_of(1))[0] == 200
    Register(out, Deck.poker()).report(ANA, piles_of(1))
    assert saved(out) == [(None, 9)]
    room.teacher("results", {"results": [result, result]})
    assert json.loads(room.teacher("results")[1])["answer"]["results"] == [[None, 9], result]


def test_limits_on_pupils_results_and_sizes(room, out, monkeypatch):
    monkeypatch.setattr(register, "MOST_PUPILS", 1)
    assert [room.pupil("join", phone=phone)[0] for phone in (ANA, BEN, ANA)] == [200, 409, 200]
    most = [[None, 10]] * register.MOST_TYPED
    assert room.teacher("results", {"results": most})[0] == 200
    assert room.teacher("results", {"results": most[:1]}) == (409, '{"refused": "tooMany"}')
    # The refusal comes on the stated length alone, before any of the body.
    too_long = {"Content-Length": str(server.MOST_BYTES + 1)}
    assert room.ask(f"/{room.register.roll.code}/join", b"", too_long)[0] == 400
    assert len(saved(out)) == register.MOST_TYPED


def test_a_busy_address_waits_but_the_teacher_does_not(room, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(server, "time", clock)
    monkeypatch.setattr(server, "MOST_REQUESTS", 2)
    assert [room.pupil("join", phone=ANA)[0] for _ in range(3)] == [200, 200, 429]
    assert room.teacher("results")[0] == 200
    assert room.admits("another address")
    clock.monotonic = lambda: server.SPELL_SECONDS
    assert room.pupil("join", phone=ANA)[0] == 200


def test_a_result_that_cannot_be_saved_is_not_acknowledged(room, out, monkeypatch):
    room.pupil("join", phone=ANA)
    with monkeypatch.context() as patched:
        patched.setattr(files, "write", MagicMock(side_effect=OSError(errno.ENOSPC, "full")))
        assert [room.pupil("result", phone=ANA, piles=piles_of(1))[0] for _ in "ab"] == [503, 503]
        room.pupil("join", phone=ANA)  # this writes nothing, so it mends nothing
    shown = json.loads(room.teacher("results")[1])["answer"]
    assert shown == {"joined": 1, "results": [], "unsaved": True}
    room.warn.assert_called_once()
    assert room.pupil("result", phone=ANA, piles=piles_of(1))[0] == 200
    assert saved(out) == [(1, piles_of(1))]
    assert not json.loads(room.teacher("results")[1])["answer"]["unsaved"]


def test_an_edited_file_is_never_written_over(out):
    running = Register(out, Deck.poker())
    running.add([Result(None, 9)])
    out.write_text("deal;piles;name\n;9;Ana\n")
    for write in (lambda: running.add([Result(None, 12)]), lambda: saved(out)):
        with pytest.raises(FileExistsError, match="changed by another program"):
            write()
    assert "Ana" in out.rename(out.with_name("edited.csv")).read_text()
    running.add([Result(None, 12)])
    assert saved(out) == [(None, 9), (None, 12)]


def test_a_file_that_a_spreadsheet_only_saved_again_resumes(out):
    running = Register(out, Deck.poker(), SEED)
    running.report(ANA, piles_of(running.join(ANA)))
    running.add([Result(None, 9)])
    out.write_text(f"deal;piles\n1;{piles_of(1)}\n;9\n", "utf-8-sig")
    assert saved(out) == running.results
    running.add([Result(None, 12)])
    assert saved(out) == [(1, piles_of(1)), (None, 9), (None, 12)]


def test_pool_reads_the_file_and_it_holds_no_secret(out):
    running = Register(out, Deck.poker(), SEED)
    running.add([Result(None, 9)])
    for phone in (ANA, BEN):
        running.report(phone, piles_of(running.join(phone)))
    running.add([Result(None, 30)])
    pooled = pool(out)
    assert (pooled.table.piles.tolist(), pooled.problems) == ([9, piles_of(1), piles_of(2), 30], ())
    assert running.roll.secret not in out.read_text()
    if os.name == "posix":
        assert out.with_name("results.csv.class.json").stat().st_mode & 0o077 == 0


@pytest.fixture
def command(out, monkeypatch, capsys):
    """Runs the command with its sockets and its network made up, so that nothing listens."""

    def bind_sockets(port, host, **_):
        made_up = MagicMock()
        made_up.__enter__.return_value.getsockname.return_value = (host, port)
        made_up.__exit__.return_value = False
        return [made_up]

    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "10.4.0.23", "off": "10.9.9.9"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    stats = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(netutil, "bind_sockets", bind_sockets)
    monkeypatch.setattr(server, "serve", AsyncMock())

    def run(*options):
        return main(["class", "--out", str(out), *options]), "".join(capsys.readouterr())

    run.stats = stats
    return run


def test_the_command_prints_two_addresses_and_says_who_can_reach_it(command, out):
    status, printed = command()
    roll = Register(out, Deck.poker()).roll
    assert status == 0
    assert f"Teacher: http://127.0.0.1:8000/teacher?key={roll.secret}" in printed
    assert f"Pupils:  http://10.4.0.23:8000/{roll.code}  or  http://172.17.0.1:8000/" in printed
    assert "10.9.9.9" not in printed
    assert "It is open to the local network" in printed
    _, printed = command("--host", "127.0.0.1")
    assert "Resumed the class" in printed
    assert "this computer only" in printed
    command.stats["wifi"].isup = command.stats["docker"].isup = False
    assert "this computer is on no network" in command()[1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--seed", "2"], "a class with seed 1,"),
        (["--deck", "piquet"], "a class with another deck"),
        (["--objective", "53"], "--objective must be a whole number from 2 to 52"),
        (["--port", "70000"], "--port must be a whole number from 0 to 65,535"),
        (["--language", "xx"], "--language"),
    ],
)
def test_mistaken_options_leave_the_class_as_it_is(command, out, options, message):
    Register(out, Deck.poker(), 1).add([Result(None, 9)])
    status, printed = command(*options)
    assert (status, message in printed, saved(out)) == (2, True, [(None, 9)])


def test_a_file_of_something_else_is_left_alone(command, out):
    out.write_text("Name,Mark\nAna,17\n")
    status, printed = command()
    assert (status, "choose another --out" in printed) == (2, True)
    assert (out.read_text(), os.listdir(out.parent)) == ("Name,Mark\nAna,17\n", [out.name])


def test_a_port_in_use_is_named_before_any_file_is_made(room, tmp_path, capsys):
    other = tmp_path / "other.csv"
    assert (
        main(["class", "--host", "127.0.0.1", "--port", str(room.port), "--out", str(other)]) == 1
    )
    assert f"port {room.port}" in capsys.readouterr().err
    assert not other.exists()


@pytest.mark.slow
def test_200_pupils_finish_together_through_a_kill_and_none_is_lost_or_counted_twice(out):
    phones = [f"phone-{number:03}" for number in range(200)]
    results = {deal: piles_of(deal) for deal in range(1, 201)}
    together, some_are_in, acknowledged = threading.Barrier(200), threading.Event(), set()

    def join(phone):
        together.wait()
        return json.loads(ask(served.port, f"{served.code}/join", {"phone": phone})[1])["answer"]

    def send(phone, deal):
        together.wait()
        with suppress(OSError, HTTPException):
            body = {"phone": phone, "piles": results[deal]}
            if ask(served.port, f"{served.code}/result", body)[0] == 200:
                acknowledged.add(deal)
        if len(acknowledged) >= 50:
            some_are_in.set()

    with Served(out) as served, ThreadPoolExecutor(200) as threads:
        addresses, deals = (served.teacher, served.pupils), list(threads.map(join, phones))
        assert sorted(deals) == list(results)
        sending = threads.map(send, phones, deals)
        assert some_are_in.wait(120)
        served.kill()
        list(sending)
        assert acknowledged <= {deal for deal, _ in saved(out)}
        served.start()
        assert (served.teacher, served.pupils) == addresses
        assert list(threads.map(join, phones)) == deals
        for _ in range(2):
            acknowledged.clear()
            list(threads.map(send, phones, deals))
            assert acknowledged == set(results)
    assert sorted(saved(out)) == list(results.items())
