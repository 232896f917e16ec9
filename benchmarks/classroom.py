"""A class of 200 phones on loopback: how long its answers take, and how soon news reaches all."""

import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from typing import Any
from urllib.parse import urlsplit

import psutil
from tornado.httpclient import AsyncHTTPClient

from solitaire_lab import Deck, janine
from solitaire_lab.web.traces import moves_made

PHONES, SEED = [f"phone-{number:03}" for number in range(200)], 417
POLL_SECONDS = 1.5  # as on a phone


def _line(game: janine.Game) -> list[list[int]]:
    return _line(game.move(game.moves[-1])) if game.moves else moves_made(game)


async def _lesson(pupils: str, teacher: str, server: psutil.Process) -> None:
    client, address = AsyncHTTPClient(max_clients=len(PHONES)), urlsplit(pupils)

    async def post(url: str, **body: object) -> Any:
        reply = await client.fetch(url, method="POST", body=json.dumps(body))
        return json.loads(reply.body)["answer"]

    async def timed(what: str, requests: Any) -> list[Any]:
        started, used = time.perf_counter(), sum(server.cpu_times()[:2])
        answers = await asyncio.gather(*requests)
        seconds, used = time.perf_counter() - started, sum(server.cpu_times()[:2]) - used
        print(f"{what}: {seconds:.2f} s, with {used:.2f} s of the server's processor time")
        return list(answers)

    async def wait_for(phone: str, news: str, value: object) -> None:
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        while (await post(f"{pupils}/join", phone=phone))[news] != value:
            await asyncio.sleep(POLL_SECONDS)

    joined = await timed("all join at once", (post(f"{pupils}/join", phone=it) for it in PHONES))
    deals = [Deck.poker().shuffled(SEED, answer["games"][0]["deal"]) for answer in joined]
    lines = zip(PHONES, [_line(janine.Game(deal)) for deal in deals], strict=True)
    results = (post(f"{pupils}/result", phone=phone, moves=line) for phone, line in lines)
    await timed("all finish at once", results)
    for news, value in {"round": 2, "voting": True}.items():
        url = f"http://{address.netloc}/teacher{address.path}/{news}?{urlsplit(teacher).query}"
        waits = (wait_for(phone, news, value) for phone in PHONES)
        await timed(f'"{news}" reaches all', [post(url, **{news: value}), *waits])
    await timed("all vote at once", (post(f"{pupils}/vote", phone=it, move=[0]) for it in PHONES))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        options = f"class --janine --json --host 127.0.0.1 --port 0 --seed {SEED}".split()
        command = [sys.executable, "-m", "solitaire_lab", *options, "--out", f"{folder}/class.csv"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                printed = json.loads(server.stdout.readline())
                asyncio.run(
                    _lesson(printed["pupils"][0], printed["teacher"], psutil.Process(server.pid))
                )
            finally:
                server.terminate()
