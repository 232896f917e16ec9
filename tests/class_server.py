"""`solitaire-lab class` in a process of its own, on this computer only."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

from solitaire_lab import Deck, impossible

SEED = 417


def piles_of(deal):
    return len(impossible.play(Deck.poker().shuffled(SEED, deal)).piles)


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


class Served:
    """A class that can be killed, and started again by the same command."""

    def __init__(self, out, *options):
        self.out, self.options, self.port = out, options, 0

    def start(self):
        command = ["class", "--host", "127.0.0.1", "--port", self.port, "--out", self.out]
        command += ["--seed", SEED, "--json", *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "solitaire_lab", *map(str, command)], stdout=subprocess.PIPE
        )
        printed = json.loads(self.process.stdout.readline())
        self.teacher, (self.pupils,) = printed["teacher"], printed["pupils"]
        self.port, self.code = urlsplit(self.pupils).port, urlsplit(self.pupils).path
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
