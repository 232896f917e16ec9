"""How long a step takes to show in Chromium: from the key press to the end of the next frame."""

import importlib.util
import shutil
import statistics
import tempfile
from pathlib import Path

from solitaire_lab import Deck, impossible

# A timer set inside an animation frame fires once that frame has been painted.
STOPWATCH = """() => addEventListener("keydown", ({ timeStamp }) => {
    window.shown = new Promise((done) => requestAnimationFrame(() => {
        setTimeout(() => done(performance.now() - timeStamp));
    }));
}, true)"""
DEALS = {"a win": 1509, "45 piles": 885}  # games of seed 417


def main() -> None:
    chromium = shutil.which("chromium")
    if not (chromium and importlib.util.find_spec("playwright")):
        print("skipped: it needs Playwright, and chromium on the PATH")
        return
    from playwright.sync_api import sync_playwright

    from solitaire_lab.widgets import export

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, number in DEALS.items():
            game = impossible.play(Deck.poker().shuffled(417, number))
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(export(game, Path(folder) / f"{number}.html").as_uri())
            page.evaluate(STOPWATCH)
            times = []
            for _ in game.steps:
                page.wait_for_timeout(200)  # a quick hand: the last animation is still running
                page.keyboard.press("ArrowRight")
                times.append(page.evaluate("shown"))
            median, slowest = statistics.median(times), max(times)
            print(f"{name}: {len(times)} steps, median {median:.0f} ms, slowest {slowest:.0f} ms")
            page.close()
