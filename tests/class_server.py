"""`solitaire-lab class` in a process of its own, on this computer only."""

import json
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

from solitaire_lab import Deck, impossible, janine

SEED = 417


def piles_of(deal):
    return len(impossible.play(Deck.poker().shuffled(SEED, deal)).piles)


def line_of(deal, variant=0, player="pairs"):
    """A whole game of Janine primes as a phone sends it, and its result."""
    game = janine.Game(Deck.poker().shuffled(SEED, deal), janine.Rules.variant(variant))
    card = janine.IndexCard.of(player)
    while game.moves:
        game = game.move(card.shortlist(game.tops, game.cards_left, game.moves)[0])
    return [list(step.move) for step in game.steps if step.covered], game.result


def ask(port, path, body=None, headers=None):
    """The status and the text of the answer. A body makes it a POST."""
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    data = body if body is None or isinstance(body, bytes) else json.dumps(body)
    try:
        connection.request("GET" if body is None else "POST", path, data, headers or {})
        answer = connection.getresponse()
        return answer.status, answer.read().decode()
    finally:
        connection.close()


class Client:
    """Asks the class at `port` and `code`. It gives the answer, or the reason for refusing."""

    def reply(self, path, body=None):
        status, text = ask(self.port, path, body)
        return json.loads(text)["answer" if status == 200 else "refused"]

    def as_phone(self, phone, action="join", **body):
        return self.reply(f"{self.code}/{action}", {"phone": phone, **body})

    def as_teacher(self, action="", **body):
        return self.reply(
            f"/teacher{self.code}/{action}?key={self.secret}", body if action else None
        )

    def counted(self):
        """Each result that counts, with its deal."""
        results = self.as_teacher()["results"]
        return [(game["deal"], game["result"]) for game in results if not game["removed"]]


class Served(Client):
    """A class that can be killed, and started again by the same command."""

    program = ("-m", "solitaire_lab")

    def __init__(self, out, *options):
        self.out, self.options, self.port = out, options, 0

    def start(self):
        command = ["class", "--host", "127.0.0.1", "--port", self.port, "--out", self.out]
        command += ["--seed", SEED, "--json", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, *self.program, *map(str, command)], stdout=subprocess.PIPE
        )
        printed = json.loads(self.process.stdout.readline())
        self.teacher, (self.pupils,) = printed["teacher"], printed["pupils"]
        self.port, self.code = urlsplit(self.pupils).port, urlsplit(self.pupils).path
        self.secret = self.teacher.partition("key=")[2]
        return self

    def kill(self):
        """As a power cut would, with the process that plays the index card."""
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self.process.pid)
            for process in (server, *server.children()):
                process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
