"""A class outlives kills, full disks, spreadsheets and new releases."""

import asyncio
import errno
import os
import shutil
import signal
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock

import psutil
import pytest
from class_server import SEED, Served, line_of, piles_of
from tornado import netutil

from solitaire_lab import Deck
from solitaire_lab._common import files
from solitaire_lab.classroom.live import addresses, copies, server
from solitaire_lab.classroom.live.games import Settings
from solitaire_lab.classroom.live.record import Record
from solitaire_lab.cli import main

SAVED = Path(__file__).parent / "saved_classes"  # release 0.2.0 wrote these
SAVED_RESULTS = [(2, 17), (1, 12), (None, 9), (None, 9), (None, 31), (4, 3)]
PHONES = [f"phone-{number:03}" for number in range(1, 201)]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.csv"


def saved(out):
    """The open class, as the next server would find it."""
    with closing(Record(out)) as record:
        register = record[record.teacher["open"]]
        games = [(game["deal"], game["result"], game["removed"]) for game in register.results()]
        return SimpleNamespace(
            **dict(register.row) | dict(record.teacher) | {"settings": register.settings},
            results=[(deal, result) for deal, result, removed in games if not removed],
            removed=[(deal, result) for deal, result, removed in games if removed],
            phones=[name for name in PHONES if register.phone(name)],
            codes=record.codes,
        )


def type_in(out, *results):
    """Add results in a run of their own, and give the file that they are copied to."""
    with closing(Record(out)) as record:
        with record.db:
            if not record.teacher:
                record.new(Settings(Deck.poker(), SEED, 10, None), "en")
            register = record[record.teacher["open"]]
            register.add(f"typed-{register.counted}", 1, results)
        return asyncio.run(copies.update(out, register))


def piles_in(file):
    return [int(line.split(",")[1]) for line in file.read_text().splitlines()[1:]]


def network(monkeypatch, **cards):
    """Network cards by name, each as its address and perhaps its mask and its peer."""
    entries = {}
    for name, card in cards.items():
        address, netmask, ptp, *_ = [*card.split(), None, None]
        entry = SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask, ptp=ptp)
        entries[name] = [entry]
    stats = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)


@pytest.fixture
def command(out, monkeypatch, capsys):
    """Runs the command with its sockets and its network made up, so that nothing listens."""

    def bind_sockets(port, host, **_):
        made_up = MagicMock()
        made_up.__enter__.return_value.getsockname.return_value = (host, port)
        made_up.__exit__.return_value = False
        return [made_up]

    network(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="10.4.0.23", off="10.9.9.9")
    monkeypatch.setattr(netutil, "bind_sockets", bind_sockets)
    monkeypatch.setattr(server, "serve", AsyncMock())

    def run(options=""):
        return main(["class", "--out", str(out), *options.split()]), "".join(capsys.readouterr())

    return run


def test_the_command_prints_two_addresses_and_says_who_can_reach_it(command, out, monkeypatch):
    status, printed = command()
    found = saved(out)
    assert status == 0
    assert f"Teacher: http://127.0.0.1:8000/teacher?key={found.secret}" in printed
    assert f"Pupils:  http://10.4.0.23:8000/{found.code}  or  http://172.17.0.1:8000/" in printed
    assert "10.9.9.9" not in printed
    assert "It is open to the local network" in printed
    assert found.secret not in out.read_text()
    if os.name == "posix":
        assert out.with_name("results.csv.class.sqlite").stat().st_mode & 0o077 == 0
    _, printed = command("--host 127.0.0.1")
    assert "Resumed the class" in printed
    assert "this computer only" in printed
    network(monkeypatch, lo="127.0.0.1")
    assert "this computer is on no network" in command()[1]


@pytest.mark.parametrize("real", [{"eth0": "172.16.4.40"}, {"en0": "172.20.10.2 255.255.255.240"}])
@pytest.mark.parametrize(
    "other",
    [
        {"tun0": "10.8.0.6"},
        {"OpenVPN Wintun": "10.8.0.6"},
        {"Ethernet 2": "10.8.0.6 255.255.255.252"},
        {"work": "10.8.0.6 255.255.255.0 10.8.0.5"},
        {"Ethernet 3": "192.168.56.1"},
    ],
)
def test_the_rooms_network_comes_before_a_vpn_or_a_virtual_machine(monkeypatch, real, other):
    network(monkeypatch, **other, **real)
    wanted = [card.split()[0] for card in (real | other).values()]
    assert addresses.addresses_of(addresses.EVERY_NETWORK) == wanted


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--objective 53", "--objective must be a whole number from 2 to 52"),
        ("--port 70000", "--port must be a whole number from 0 to 65,535"),
        ("--port 6666", "browsers refuse to open port 6666"),
        ("--language xx", "--language"),
        ("--variant 2", "--variant needs --janine"),
        ("--janine --variant 5", "--variant must be"),
        ("--janine --objective 4", "--objective is for a class that plays the Impossible"),
        ("--janine --deck 3x1", "4 piles need at least 4 cards"),
    ],
)
def test_mistaken_options_leave_the_class_as_it_is(command, out, options, message):
    type_in(out, 9)
    status, printed = command(options)
    assert (status, message in printed, saved(out).results) == (2, True, [(None, 9)])


@pytest.mark.parametrize("options", ["--objective 5 --deck piquet", "--janine --variant 2"])
def test_a_resumed_class_keeps_its_settings(command, out, options):
    command(f"{options} --language es")
    before = saved(out)
    for again in ("", options.split(" --")[0]):
        assert "Resumed" in command(again)[1]
        assert (saved(out).settings, saved(out).language) == (before.settings, "es")
    command("--language fr")
    assert (saved(out).codes, saved(out).language) == (before.codes, "fr")


@pytest.mark.parametrize("options", ["--seed 2", "--deck piquet", "--objective 5", "--janine"])
def test_other_settings_make_another_class(command, out, options):
    type_in(out, 9)
    assert "A new class. The projector can reopen" in command(options)[1]
    assert (len(saved(out).codes), saved(out).results) == (2, [])
    assert (piles_in(out), piles_in(out.with_name("results-class2.csv"))) == ([9], [])


def test_the_same_command_resumes_a_class_that_the_projector_made(command, out):
    command("--seed 1")
    with closing(Record(out)) as record, record.db:
        code = record.new(Settings(Deck.poker(), 2, 10, None), "en").code
    assert "Resumed" in command("--seed 1")[1]
    assert saved(out).code == code


def test_a_second_server_is_refused(command, out):
    type_in(out, 9)
    with closing(Record(out)):
        status, printed = command("--port 8001")
    assert (status, "a class is running on it already" in printed) == (2, True)


def test_a_damaged_or_later_record_is_left_alone(command, out):
    file = out.with_name("results.csv.class.sqlite")
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 3")
    for content in (file.read_bytes(), b"not a database"):
        file.write_bytes(content)
        status, printed = command()
        assert (status, "left as it is" in printed, file.read_bytes()) == (2, True, content)


def test_a_port_in_use_is_named_before_any_file_is_made(out, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["class", "--host", "127.0.0.1", "--port", port, "--out", str(out)]) == 1
    assert (f"port {port}" in capsys.readouterr().err, os.listdir(out.parent)) == (True, [])


@pytest.mark.parametrize(
    "edited", [b"deal;piles;name\n;9;Ana\n", b"Name,Mark\nAna,17\n", b'"deal","piles"\r\n"",9\r\n']
)
def test_an_edited_copy_is_never_written_over(command, out, edited):
    for piles in (9, 12):
        assert type_in(out, piles) == out
    out.write_bytes(edited)  # the last is as the server once wrote it
    beside = out.with_name("results-copy2.csv")
    assert (type_in(out, 20), piles_in(beside)) == (beside, [9, 12, 20])
    assert (str(beside) in command()[1], out.read_bytes()) == (True, edited)
    out.unlink()
    assert (type_in(out, 7), piles_in(out), piles_in(beside)) == (out, *[[9, 12, 20, 7]] * 2)


def test_a_copy_that_could_not_be_written_catches_up(out, monkeypatch):
    type_in(out, 9)
    with monkeypatch.context() as patched:
        patched.setattr(files, "write", MagicMock(side_effect=OSError(errno.ENOSPC, "full")))
        assert type_in(out, 12) is None
    assert (type_in(out, 20), piles_in(out)) == (out, [9, 12, 20])


@pytest.fixture
def old(out):
    """A class in format 1."""
    for ending in ("", ".class.json"):
        shutil.copy(SAVED / f"format_1.csv{ending}", f"{out}{ending}")
    return out


def test_a_class_in_format_1_resumes_whole(command, old):
    status, printed = command("--objective 8 --language es")
    found = saved(old)
    assert (status, "Resumed the class, with 6 results" in printed) == (0, True)
    assert (found.settings, found.language) == (Settings(Deck.spanish(40), 417, 8, None), "es")
    assert (found.code, found.secret) == ("32KXQ4", "Q8Hb7ngNp6CIeTfkfuI3CQ")
    assert (found.results, found.removed, found.phones) == (SAVED_RESULTS, [(3, 19)], PHONES[:6])
    command()
    assert (type_in(old, 20), piles_in(old)) == (old, [17, 12, 9, 9, 31, 3, 20])


def test_a_class_in_format_1_resumes_from_an_edited_file(command, old):
    rows = "Year 9;;\nName;Piles;Deal\nZoé;17;2\nBen;2;1\n;9.0;\n;9;\n;31;\n;3;4\nMean;11,8;\n"
    old.write_text(rows, "utf-8-sig")
    assert "no result of this class in row 4, 9" in command()[1]
    assert (saved(old).results, old.read_text("utf-8-sig")) == (SAVED_RESULTS, rows)


def test_a_class_in_format_1_whose_file_was_moved_away_is_not_lost(command, old):
    moved = old.rename(old.with_name("moved.csv"))
    assert "put back the file, delete results.csv.class.sqlite" in command()[1]
    assert (saved(old).code, saved(old).phones) == ("32KXQ4", PHONES[:6])
    moved.replace(old)
    old.with_name("results.csv.class.sqlite").unlink()
    command()
    assert saved(old).results == SAVED_RESULTS


# As on Windows while Excel has results.csv open: it can be read, and not written or replaced.
LOCKED = """
import sys
from solitaire_lab.cli import main

def refuse(event, args):
    writes = event == "open" and "+" in str(args[1])
    path = args[0] if writes else args[1] if event == "os.rename" else ""
    if str(path).endswith("results.csv"):
        raise PermissionError(13, "in use")

sys.addaudithook(refuse)
main()
"""


def together(send, meanwhile=lambda: None):
    """All phones send at once. Gives the answers that came, by phone."""
    start, some_are_in, answers = threading.Barrier(len(PHONES)), threading.Event(), {}

    def one(phone):
        start.wait()
        with suppress(OSError, HTTPException, ValueError):  # the server was killed
            answers[phone] = send(phone)
        if len(answers) >= len(PHONES) // 4:
            some_are_in.set()

    with ThreadPoolExecutor(len(PHONES)) as threads:
        sending = threads.map(one, PHONES)
        assert some_are_in.wait(120)
        meanwhile()
        list(sending)
    return answers


def through_a_kill(served, send, then=lambda: None):
    """What phones were told before the kill still holds after it. Then all send again."""
    before = served.teacher, served.pupils
    told = together(send, served.kill)
    then()
    served.start()
    assert (served.teacher, served.pupils) == before
    assert {phone: served.as_phone(phone) for phone in told} == told
    answers = together(send)
    assert (len(answers), {phone: answers[phone] for phone in told}) == (len(PHONES), told)
    return answers


def copy_once_whole(served, rows):
    for _ in range(600):
        name = served.as_teacher()["copy"]["file"]
        with suppress(FileNotFoundError):
            if name and len(served.out.with_name(name).read_text().splitlines()) == rows + 1:
                return served.out.with_name(name)
        time.sleep(0.1)
    pytest.fail("the copy never caught up")


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["locked", "stale", "missing", "full disk"])
def test_200_pupils_finish_through_a_kill_whatever_befalls_the_copy(out, trouble):
    if trouble == "full disk" and not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("it needs a limit on the size of another process's files")
    served, stale = Served(out), b"deal,piles\r\n"
    if trouble == "locked":
        served.program = ("-c", LOCKED)

    def send(phone):
        return served.as_phone(phone, "result", piles=results[deals[phone]])

    def befall():
        if trouble == "stale":
            out.write_bytes(stale)
        elif trouble == "missing":
            out.unlink(missing_ok=True)

    with served:
        deals = {phone: it["games"][0]["deal"] for phone, it in together(served.as_phone).items()}
        results = {deal: piles_of(deal) for deal in range(1, 201)}
        if trouble == "full disk":  # from here, no file can grow past the record's present size
            size = out.with_name("results.csv.class.sqlite").stat().st_size
            psutil.Process(served.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, -1))
            taken = {deals[phone] for phone, it in together(send).items() if it != "unsaved"}
            assert len(taken) < len(PHONES)
            assert {deal for deal, _ in served.counted()} == taken
            late = next(phone for phone in PHONES if deals[phone] not in taken)
            assert served.as_teacher("add", id="typed-01", results=[9] * 500) == "unsaved"
            assert served.as_teacher()["unsaved"]
            with pytest.raises(FileExistsError, match="running on it already"):
                Record(out)
            psutil.Process(served.process.pid).rlimit(psutil.RLIMIT_FSIZE, (-1, -1))
            send(late)
            assert not served.as_teacher()["unsaved"]
        through_a_kill(served, send, befall)
        copy = copy_once_whole(served, len(PHONES))
    assert sorted(saved(out).results) == list(results.items())
    assert sorted(piles_in(copy)) == sorted(results.values())
    assert (copy != out) == (trouble in ("locked", "stale"))
    assert trouble != "stale" or out.read_bytes() == stale


@pytest.mark.slow
def test_a_kill_in_each_phase_of_janine_primes_loses_and_doubles_nothing(out):
    lines = {deal + apart: line_of(deal + apart) for deal in range(1, 201) for apart in (0, 1000)}

    def play(action, round, most=None):
        def send(phone):
            line, _ = lines[joined[phone]["games"][0]["deal"] + 1000 * (round - 1)]
            return served.as_phone(phone, action, round=round, moves=line[:most])

        return send

    with Served(out, "--janine") as served:
        joined = through_a_kill(served, served.as_phone)
        through_a_kill(served, play("moves", 1, most=2))
        through_a_kill(served, play("result", 1))
        served.as_teacher("round", round=2)
        through_a_kill(served, play("result", 2))
        served.as_teacher("voting", voting=True)
        through_a_kill(served, lambda phone: served.as_phone(phone, "vote", move=[0, 3]))
        assert served.as_teacher()["votes"] == [{"move": [0, 3], "count": 200}]
        assert copy_once_whole(served, len(lines)) == out
    assert dict(saved(out).results) == {deal: result for deal, (_, result) in lines.items()}
    assert len(saved(out).results) == len(lines)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_server_leaves_its_copy_whole_and_says_nothing_else(out, stop, capfd):
    served = Served(out, "--janine")
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's & ignores it
    with served:
        signal.signal(signal.SIGINT, handler)
        served.as_teacher("add", id="typed-01", results=[0, 12])
        served.process.send_signal(stop)
        assert (served.process.stdout.readline(), served.process.wait()) == (b'{"results": 2}\n', 0)
    assert (len(out.read_text().splitlines()), capfd.readouterr().err) == (3, "")
