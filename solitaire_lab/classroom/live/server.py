"""The server of `solitaire-lab class`. docs/maintainers/class.md lists its addresses."""

import json
import re
import secrets
import socket
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from tornado.httpserver import HTTPServer
from tornado.web import Application, Finish, RequestHandler

from solitaire_lab._common import checks
from solitaire_lab.classroom.live import copies
from solitaire_lab.classroom.live.register import Refusal, Register
from solitaire_lab.classroom.live.room import MISTAKES, SPELL_SECONDS, Room
from solitaire_lab.runs.checkpoints import seed_or_new
from solitaire_lab.web import class_page

MOST_BYTES = 65_536  # in a request's body
MOST_HEADER_BYTES = 32_768  # Jupyter's cookies come too
MOST_SECONDS = 10  # for a request's headers to arrive, and again for its body
# In a spell. A whole class may share one address, so a phone that has joined has its own count.
MOST_FROM_ADDRESS, MOST_FROM_PHONE = 3000, 100
NAME = re.compile(r"[\w-]{8,64}", re.ASCII)  # a random one, of a phone or of typed results


class Handler(RequestHandler):
    """What every request goes through. Alone, it answers that there is nothing here."""

    def initialize(self, room: Room) -> None:
        self.room, self.record, self.secret = room, room.record, room.record.teacher["secret"]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        if not self.has_secret():
            self.limit(self.request.remote_ip, MOST_FROM_ADDRESS)

    def limit(self, sender: str | None, most: int) -> None:
        if not self.room.admits(sender, most):
            self.set_header("Retry-After", SPELL_SECONDS)
            raise self.refusal(429, "busy")

    def get(self, *_: str) -> None:
        raise self.refusal(404, "missing")

    def has_secret(self) -> bool:
        return _same(self.get_query_argument("key", ""), self.secret)

    def class_of(self, given: str) -> Register | None:
        return next((self.record[code] for code in self.record.codes if _same(given, code)), None)

    def refusal(self, status: int, reason: str) -> Finish:
        self.set_status(status)
        return Finish({"refused": reason})

    def show(self, kind: str, register: Register, **settings: object) -> None:
        settings |= {"kind": kind, "language": register.row["language"]}
        self.write(class_page.page(settings, "/"))

    async def change(self, action: Callable[[Any], None]) -> None:
        """Do what the request's body asks, and return only once that is on the disk."""
        usual = {"round": 1, "moves": []}
        try:
            await self.room.change(lambda: action(usual | json.loads(self.request.body)))
        except Refusal as refusal:
            raise self.refusal(409, str(refusal)) from None
        except MISTAKES:
            raise self.refusal(400, "malformed") from None
        except sqlite3.Error:
            raise self.refusal(503, "unsaved") from None


class Asset(Handler):
    """The pages' script and styles, which hold nothing of the class."""

    def get(self, *path: str) -> None:
        (name,) = path
        kind = "css" if name.endswith(".css") else "javascript"
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.write(class_page.assets()[name])


class Pupil(Handler):
    """Without a class's code there is only the page that asks for it."""

    def get(self, *path: str) -> None:
        (code,) = path
        if not (register := self.class_of(code.upper())):
            self.set_status(403 if code else 200)
            return self.show("door", self.room.open, wrong=bool(code))
        address = f"/{register.code}"
        if self.request.path != address:  # a phone keeps its game under the page's address
            return self.redirect(f"{address}?{self.request.query}".rstrip("?"))
        self.show("pupil", register, **register.settings.facts(), server=address)


class PupilChange(Handler):
    def prepare(self) -> None:
        register, self.name = self.class_of(self.path_args[0].upper()), ""
        with suppress(*MISTAKES):
            self.name = _name(json.loads(self.request.body)["phone"])
        self.has_joined = bool(register and register.phone(self.name))
        if self.has_joined:
            self.limit(self.name, MOST_FROM_PHONE)
        else:
            super().prepare()
        if not register:
            raise self.refusal(403, "stranger")
        self.register = register

    async def post(self, _: str, action: str) -> None:
        if action != "join" or not self.has_joined:  # asking for news waits for no disk
            await self.change(partial(self.act, action))
        self.room.copy_of(self.register)
        self.write({"answer": self.room.for_phone(self.register, self.name)})

    def act(self, action: str, body: Any) -> None:
        register = self.register
        phone = register.phone(_name(self.name))
        if action == "join":
            if register.code != self.record.teacher["open"]:
                raise Refusal("closed")
            register.join(self.name)
        elif not phone:
            raise Refusal("stranger")
        elif action == "vote":
            register.vote(self.name, body["move"])
        else:
            result = register.play(phone["number"], body["round"], body["moves"])
            if action == "result" and result is None:
                raise Refusal("unfinished")
            # Without choices, only the piles show that the deal was played.
            if not register.game.players and checks.whole("piles", body["piles"], 2) != result:
                raise Refusal("wrongResult")


class Projector(Handler):
    """The page takes the secret out of its address, so a reload relies on a cookie."""

    def get(self, *_: str) -> None:
        register, secret = self.room.open, self.secret
        cookie = f"class-{sha256(secret.encode()).hexdigest():.8}"  # all ports share their cookies
        if not self.has_secret() and not _same(self.get_cookie(cookie, ""), secret):
            self.set_status(403)
            return self.show("door", register, teacher=True)
        self.set_cookie(cookie, secret, path="/teacher", httponly=True, samesite="Strict")
        addresses = [f"{origin}/{register.code}" for origin in self.room.origins]
        server = {"code": register.code, "secret": secret, "addresses": addresses}
        self.show("projector", register, **register.settings.facts(), server=server)


class Teacher(Handler):
    def prepare(self) -> None:
        super().prepare()
        if not self.has_secret():
            raise self.refusal(403, "stranger")
        if not (register := self.class_of(self.path_args[0])):
            raise self.refusal(404, "missing")
        self.register = register

    def get(self, *path: str) -> None:
        if path[1] != "csv":
            return self.write({"answer": self.room.for_teacher(self.register)})
        name = copies.usual_file(self.record.out, self.register).name
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}")
        self.write(self.register.csv())

    async def post(self, _: str, action: str) -> None:
        await self.change(partial(self.act, action))
        shown = self.room.open if action == "delete" else self.register
        self.write({"answer": self.room.for_teacher(shown)})

    def act(self, action: str, body: Any) -> None:
        register, is_open = self.register, self.register.code == self.record.teacher["open"]
        match action:
            case "add":
                register.add(_name(body["id"]), body["round"], body["results"])
            case "remove" | "restore":
                register.mark(checks.instance("ids", body["ids"], list, "[]"), action == "remove")
            case "round":
                round = checks.whole("round", body["round"], 1, register.game.rounds)
                register.set("round", max(round, register.row["round"]))
            case "voting" if register.game.players:
                register.set("voting", checks.instance("voting", body["voting"], bool, "true"))
            case "new" if is_open:
                settings = replace(register.settings, seed=seed_or_new(None))
                self.room.fresh = self.record.new(settings, register.row["language"]).code
            case "open" if not is_open:
                self.record.open(register.code)
                self.room.fresh = ""
            case "delete" if is_open:
                raise Refusal("open")
            case "delete":
                self.record.delete(register.code)


def _same(given: str, wanted: str) -> bool:
    return secrets.compare_digest(given.encode(), wanted.encode())


def _name(given: str) -> str:
    if not NAME.fullmatch(given):
        raise ValueError("not a random name")
    return given


async def serve(room: Room, sockets: list[socket.socket]) -> None:
    """Answer on these sockets until cancelled."""
    routes = {
        r"/(class\.js|class\.css)": Asset,
        r"/teacher/?": Projector,
        r"/teacher/(\w+)/?(|csv|add|remove|restore|round|voting|new|open|delete)": Teacher,
        r"/(\w*)/?": Pupil,
        r"/(\w+)/(join|moves|result|vote)": PupilChange,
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
        await room.keep_copying()
    finally:
        server.stop()
