"""`class`: a projector for the teacher, and a deal for each phone."""

import asyncio
import ipaddress
import json
import socket
from argparse import Namespace
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from solitaire_lab._common import checks
from solitaire_lab._common.plurals import counted
from solitaire_lab.cli import terminal
from solitaire_lab.cli.report import Report
from solitaire_lab.cli.settings import deck_of

WAITING = 1024  # connections, for a class that finishes together


def _listen(host: str, port: int) -> list[socket.socket]:
    from tornado.netutil import bind_sockets

    try:
        return bind_sockets(checks.whole("port", port, 0, 65_535), host, backlog=WAITING)
    except OSError as error:
        raise OSError(
            f"cannot listen on {host}, port {port} ({error.strerror}); if no class is running "
            "there already, try another --port or --host"
        ) from None


def run_class(args: Namespace) -> Report:
    """Serve a class until Ctrl+C."""
    from solitaire_lab.classroom.kit.kit import OBJECTIVE
    from solitaire_lab.classroom.live import server  # these are slow to load
    from solitaire_lab.classroom.live.register import Register
    from solitaire_lab.web import catalogue, class_page

    catalogue.page_speaker(args.language)  # which refuses an unknown one
    deck, out = deck_of(args), Path(args.out).expanduser()
    objective = OBJECTIVE if args.objective is None else args.objective
    checks.whole("objective", objective, 2, len(deck))
    with ExitStack() as stack:
        sockets = [stack.enter_context(one) for one in _listen(args.host, args.port)]
        bound, port, *_ = sockets[0].getsockname()
        if not (hosts := server.addresses_of(bound)):
            raise OSError("this computer is on no network; join one, or pass --host 127.0.0.1")
        register = Register(out, deck, args.seed)
        roll = register.roll
        pupils = [f"http://{host}:{port}/{roll.code}" for host in hosts]
        own = "127.0.0.1" if bound == server.EVERY_NETWORK else hosts[0]
        teacher = f"http://{own}:{port}/teacher?key={roll.secret}"
        is_open = not ipaddress.ip_address(bound).is_loopback
        lines = [
            f"Resumed the class in {out}, with {counted(len(register.results), 'result')}. "
            "For a new class, choose another --out."
            if register.resumed
            else f"A new class. Its results go to {out}.",
            f"Deals: {deck.label}, seed {roll.seed}. At most {objective} piles win.",
            f"Teacher: {teacher}  (keep this to yourself)",
            f"Pupils:  {'  or  '.join(pupils)}",
            "It is open to the local network: any device there can join with the pupils' address."
            if is_open
            else "It is open to this computer only, not to the local network.",
            "Ctrl+C stops it, and the same command resumes it.",
        ]
        data = {"teacher": teacher, "pupils": pupils, "local_network": is_open, "seed": roll.seed}
        print(json.dumps(data) if args.json else "\n".join(lines), flush=True)
        settings = class_page.settings(deck, roll.seed, objective)
        warn = partial(terminal.say, args=args)
        room = server.Room(register, settings, args.language, pupils, warn)
        with suppress(KeyboardInterrupt):
            asyncio.run(server.serve(room, sockets))
    count = len(register.results)
    return Report([f"Saved {counted(count, 'result')} in {out}"], {"results": count})
