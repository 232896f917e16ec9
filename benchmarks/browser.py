"""The site's explorer in Chromium, on one worker, beside the scalar C loop."""

import importlib.util
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import median_rates
from benchmarks.impossible import scalar_c
from solitaire_lab import Deck, impossible, janine
from solitaire_lab.web import traces

PROBE = Path(__file__).parents[1] / "tests" / "browser" / "built" / "probe.js"
TARGET = 0.2  # of C's speed
STANDARD = "Impossible Solitaire"
# name -> (rules, player, riffles, games)
CASES = {
    STANDARD: (impossible.Rules(), None, 0, 1_000_000),
    "distances 1 and 3, jump": (
        impossible.Rules(distances=(1, 3), action="jump"),
        None,
        0,
        300_000,
    ),
    "7 riffles": (impossible.Rules(), None, 7, 200_000),
    "Janine primes, random": (janine.Rules(), "random", 0, 500_000),
    "Janine primes, thumb": (janine.Rules(), "thumb", 0, 500_000),
    "variant 3, partners": (janine.Rules.variant(3), "partners", 0, 50_000),
}
# From the press of "Add" to the last game, the start of the worker included.
STOPWATCH = """([experiment, games]) => new Promise((done, fail) => {
    const started = performance.now();
    const finish = () => done((1000 * games) / (performance.now() - started));
    const study = new lab.Study(
        lab.inWorker(experiment), () => study.games === games && finish(), fail);
    study.add(games);
})"""


def main() -> None:
    chromium = shutil.which("chromium")
    if not (chromium and importlib.util.find_spec("playwright")):
        print("skipped: it needs Playwright, and chromium on the PATH")
        return
    from playwright.sync_api import sync_playwright

    deal = {"cards": traces.cards_of(Deck.poker()), "seed": "1"}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.add_script_tag(path=PROBE)
        in_c, in_browser = scalar_c(Path(folder)), {}
        for name, (rules, player, riffles, games) in CASES.items():
            experiment = (
                traces.game_and_rules(rules) | deal | {"player": player, "riffles": riffles}
            )
            in_browser[name] = partial(page.evaluate, STOPWATCH, [experiment, games])
        rates = median_rates(in_c | in_browser, rounds=3)
    for name, speed in rates.items():
        print(f"{name:<44}{speed:>14,.0f} games/s")
    if in_c:
        share = rates[STANDARD] / max(rates[name] for name in in_c)
        print(f"{STANDARD} / fastest C: {share:.2f} (target {TARGET})")
    else:
        print("no C compiler was found")
