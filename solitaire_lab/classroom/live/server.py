"""The server of `solitaire-lab class`. docs/maintainers/class.md lists its addresses."""

import asyncio
import ipaddress
import json
import re
import secrets
import socket
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.web import Application, Finish, RequestHandler

from solitaire_lab.classroom.live.register import Refusal, Register, Result
from solitaire_lab.web import class_page

EVERY_NETWORK = "0.0.0.0"
MOST_BYTES = 16_384  # in a request's body
MOST_HEADER_BYTES = 32_768  # Jupyter's cookies come too
MOST_SECONDS = 10  # for a request's headers to arrive, and again for its body
# From one address, which a whole class may share. A phone makes five in a lesson.
MOST_REQUESTS, SPELL_SECONDS = 3000, 10
PHONE = re.compile(r"[\w-]{8,64}", re.ASCII)  # a random name that a phone gives itself


def addresses_of(host: str) -> list[str]:
    """Where other devices may reach a server that listens on `host`, the likeliest first."""
    if host != EVERY_NETWORK:
        return [f"[{host}]" if ":" in host else host]
    working = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ipaddress.IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # Virtual machines and containers mostly take 172.x, or are their own network's x.x.x.1.
    usable.sort(key=lambda ip: (ip.packed[-1] == 1, not ip.is_private, ip.packed[0] == 172))
    return [str(ip) for ip in usable]


@dataclass
class Room:
    """What the requests of one class share."""

    register: Register
    settings: dict[str, Any]  # of both pages
    language: str
    addresses: list[str]  # the pupils'
    warn: Callable[[OSError], None]
    unsaved: bool = False  # whether the last change could not be written
    _spell: int = 0
    _requests: Counter[str | None] = field(default_factory=Counter)

    def admits(self, address: str | None) -> bool:
        """Count a request, and say whether its address is within the limit."""
        spell = int(time.monotonic() / SPELL_SECONDS)
        if spell != self._spell:
            self._spell, self._requests = spell, Counter()
        self._requests[address] += 1
        return self._requests[address] <= MOST_REQUESTS


class Handler(RequestHandler):
    """What every request goes through. Alone, it answers that there is nothing here."""

    def initialize(self, room: Room) -> None:
        self.room, self.register, self.roll = room, room.register, room.register.roll

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        if not self.has_secret() and not self.room.admits(self.request.remote_ip):
            self.set_header("Retry-After", SPELL_SECONDS)
            raise self.refusal(429, "busy")

    def get(self, *_: str) -> None:
        raise self.refusal(404, "missing")

    def has_secret(self) -> bool:
        return _same(self.get_query_argument("key", ""), self.roll.secret)

    def refusal(self, status: int, reason: str) -> Finish:
        self.set_status(status)
        return Finish({"refused": reason})

    def show(self, kind: str, **settings: object) -> None:
        self.write(class_page.page({"kind": kind, "language": self.room.language, **settings}, "/"))

    def change(self, action: Callable[[Any], object]) -> None:
        """Do what the request's body asks, and answer only once that is on disk."""
        before = self.register.roll, self.register.results
        try:
            answer = action(json.loads(self.request.body))
        except Refusal as refusal:
            raise self.refusal(409, str(refusal)) from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise self.refusal(400, "malformed") from None
        except OSError as error:
            if not self.room.unsaved:
                self.room.warn(error)
            self.room.unsaved = True
            raise self.refusal(503, "unsaved") from None
        if before != (self.register.roll, self.register.results):
            self.room.unsaved = False
        self.write({"answer": answer})


class Asset(Handler):
    """The pages' script and styles, which hold nothing of the class."""

    def get(self, *path: str) -> None:
        (name,) = path
        kind = "css" if name.endswith(".css") else "javascript"
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.write(class_page.assets()[name])


class Pupil(Handler):
    """Without the class's code there is only the page that asks for it."""

    def get(self, *path: str) -> None:
        (code,) = path
        if _same(code.upper(), self.roll.code):
            return self.show("pupil", **self.room.settings, server=f"/{self.roll.code}")
        self.set_status(403 if code else 200)
        self.show("door", wrong=bool(code))


class PupilChange(Handler):
    def post(self, code: str, action: str) -> None:
        if not _same(code.upper(), self.roll.code):
            raise self.refusal(403, "stranger")
        if action == "join":
            self.change(lambda body: self.register.join(_phone_in(body)))
        else:
            self.change(lambda body: self.register.report(_phone_in(body), body["piles"]))


class Projector(Handler):
    """The page takes the secret out of its address, so a reload relies on a cookie."""

    def get(self, *_: str) -> None:
        code, secret = self.roll.code, self.roll.secret
        cookie = f"class-{code}"
        if not self.has_secret() and not _same(self.get_cookie(cookie, ""), secret):
            self.set_status(403)
            return self.show("door", teacher=True)
        self.set_cookie(cookie, secret, path="/teacher", httponly=True, samesite="Strict")
        server = {"code": code, "secret": secret, "addresses": self.room.addresses}
        self.show("projector", **self.room.settings, server=server)


class Results(Handler):
    def prepare(self) -> None:
        super().prepare()
        if not self.has_secret():
            raise self.refusal(403, "stranger")

    def get(self, *_: str) -> None:
        joined, results = len(self.roll.phones), self.register.results
        self.write({"answer": {"joined": joined, "results": results, "unsaved": self.room.unsaved}})

    def post(self, action: str) -> None:
        change = self.register.remove if action == "remove" else self.register.add
        self.change(lambda body: change([Result(*result) for result in body["results"]]))


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())


def _phone_in(body: Any) -> str:
    if not PHONE.fullmatch(body["phone"]):
        raise ValueError("not a phone's name")
    return str(body["phone"])


async def serve(room: Room, sockets: list[socket.socket]) -> None:
    """Answer on these sockets until cancelled."""
    routes = {
        r"/(class\.js|class\.css)": Asset,
        r"/teacher/?": Projector,
        r"/teacher/(results|remove)": Results,
        r"/(\w*)/?": Pupil,
        r"/(\w+)/(join|result)": PupilChange,
        r".*": Handler,
    }
    application = Application(
        [(path, handler, {"room": room}) for path, handler in routes.items()],
        log_function=lambda _: None,  # an address may hold the secret
    )
    server = HTTPServer(
        application,
        no_keep_alive=True,  # a Mac allows a program 256 open files
        max_body_size=MOST_BYTES,
        max_header_size=MOST_HEADER_BYTES,
        idle_connection_timeout=MOST_SECONDS,
        body_timeout=MOST_SECONDS,
    )
    server.add_sockets(sockets)
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
