"""`class`: a projector for the teacher, and a deal for each phone."""

import asyncio
import ipaddress
import json
import signal
import socket
import sqlite3
from argparse import Namespace
from collections.abc import Awaitable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli import terminal
from solitaire_lab.cli.report import Report
from solitaire_lab.cli.settings import deck_of, refuse, rules_of

WAITING = 1024  # connections, for a class that finishes together


def _listen(host: str, port: int) -> list[socket.socket]:
    from tornado.netutil import bind_sockets

    from solitaire_lab.classroom.live.addresses import REFUSED_PORTS

    if str(port) in REFUSED_PORTS.split():
        raise ValueError(f"browsers refuse to open port {port}; try another --port, such as 8000")
    try:
        return bind_sockets(checks.whole("port", port, 0, 65_535), host, backlog=WAITING)
    except OSError as error:
        raise OSError(
            f"cannot listen on {host}, port {port} ({error.strerror}); if no class is running "
            "there already, try another --port or --host"
        ) from None


async def _until_stopped(serving: Awaitable[None]) -> None:
    """SIGTERM ends it between two requests, as asyncio sees to for Ctrl+C."""
    task, loop = asyncio.ensure_future(serving), asyncio.get_running_loop()
    before = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    with suppress(asyncio.CancelledError):
        await task
    signal.signal(signal.SIGTERM, before)


def run_class(args: Namespace) -> Report:
    """Serve a class until Ctrl+C."""
    from solitaire_lab.classroom.live import addresses, server  # these are slow to load
    from solitaire_lab.classroom.live.opening import open_class
    from solitaire_lab.classroom.live.record import Record
    from solitaire_lab.classroom.live.room import Room
    from solitaire_lab.web import catalogue

    catalogue.page_speaker(args.language or "en")  # which refuses an unknown one
    rules_of(args)  # and this a wrong --variant
    if args.janine:
        refuse(args, ["objective"], "is for a class that plays the Impossible Solitaire")
    options = vars(args) | {"deck": args.deck and deck_of(args)}
    given = {
        k: v for k in ("deck", "seed", "objective", "variant") if (v := options[k]) is not None
    }
    with ExitStack() as stack:
        sockets = [stack.enter_context(one) for one in _listen(args.host, args.port)]
        bound, port, *_ = sockets[0].getsockname()
        if not (hosts := addresses.addresses_of(bound)):
            raise OSError("this computer is on no network; join one, or pass --host 127.0.0.1")
        record = stack.enter_context(closing(Record(Path(args.out).expanduser())))
        try:
            is_new = open_class(record, given, args.janine, args.language)
        except sqlite3.Error as error:
            raise OSError(f"cannot save to {record.file} ({error})") from None
        origins = [f"http://{host}:{port}" for host in hosts]
        room = Room(record, origins, partial(terminal.say, args=args))
        register, settings = room.open, room.open.settings
        room.fresh = register.code if is_new else ""
        asyncio.run(room.update_copies())
        pupils = [f"{origin}/{register.code}" for origin in origins]
        own = "127.0.0.1" if bound == addresses.EVERY_NETWORK else hosts[0]
        teacher = f"http://{own}:{port}/teacher?key={record.teacher['secret']}"
        is_open = not ipaddress.ip_address(bound).is_loopback
        kept = " The projector can reopen the earlier ones." if len(record.codes) > 1 else ""
        lines = [
            f"A new class.{kept}"
            if is_new
            else f"Resumed the class, with {counted(register.counted, 'result')}.",
            f"It is saved in {record.file.name}. Its CSV copy: {room.copy_of(register) or 'none'}",
            f"Deals: {settings.deck.label}, seed {settings.seed}. {settings.goal}",
            f"Teacher: {teacher}  (keep this to yourself)",
            f"Pupils:  {'  or  '.join(pupils)}",
            "It is open to the local network: any device there can join with the pupils' address."
            if is_open
            else "It is open to this computer only, not to the local network.",
            "Ctrl+C stops it, and the same command resumes it.",
        ]
        data = {"teacher": teacher, "pupils": pupils, "local_network": is_open}
        data |= {"seed": settings.seed, "resumed": not is_new}
        print(json.dumps(data) if args.json else "\n".join(lines), flush=True)
        with suppress(KeyboardInterrupt):
            asyncio.run(_until_stopped(server.serve(room, sockets)))
        asyncio.run(room.update_copies())
        count, file = room.open.counted, room.copy_of(room.open) or record.file
    return Report([f"Saved {counted(count, 'result')} in {file}"], {"results": count})
