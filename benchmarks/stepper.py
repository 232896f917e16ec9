"""How long Chromium takes to show a step, from key press to painted frame, and to open a page."""

import importlib.util
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from solitaire_lab import Deck, impossible

# A timer set inside an animation frame fires once that frame has been painted.
STOPWATCH = """() => addEventListener("keydown", ({ timeStamp }) => {
    window.shown = new Promise((done) => requestAnimationFrame(() => {
        setTimeout(() => done(performance.now() - timeStamp));
    }));
}, true)"""
FIRST_CHANCE = """async () => {
    const started = performance.now();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "c" }));
    while (!document.querySelector(".sl-here-latest")) await new Promise(requestAnimationFrame);
    return performance.now() - started;
}"""
# name -> (a game of seed 417, whether the chance from here is on)
DEALS = {"a win": (1509, False), "with the chance": (1509, True), "45 piles": (885, False)}
CLASS_DEALS = 3000


def main() -> None:
    chromium = shutil.which("chromium")
    if not (chromium and importlib.util.find_spec("playwright")):
        print("skipped: it needs Playwright, and chromium on the PATH")
        return
    from playwright.sync_api import sync_playwright

    from solitaire_lab.widgets import export

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, (number, chance) in DEALS.items():
            game = impossible.play(Deck.poker().shuffled(417, number))
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(export(game, Path(folder) / f"{number}.html").as_uri())
            if chance:
                print(f"the first chance from here: {page.evaluate(FIRST_CHANCE):.0f} ms")
            page.evaluate(STOPWATCH)
            times = []
            for _ in game.steps:
                page.wait_for_timeout(200)  # a quick hand: the last animation is still running
                page.keyboard.press("ArrowRight")
                times.append(page.evaluate("shown"))
            median, slowest = statistics.median(times), max(times)
            print(f"{name}: {len(times)} steps, median {median:.0f} ms, slowest {slowest:.0f} ms")
            page.close()

        games = [impossible.play(Deck.poker().shuffled(417, game)) for game in range(CLASS_DEALS)]
        started = time.perf_counter()
        path = export(games, Path(folder) / "class.html")
        writing = time.perf_counter() - started
        page = browser.new_page()
        page.goto(f"{path.as_uri()}#{CLASS_DEALS}")
        opening = page.evaluate("performance.getEntriesByType('navigation')[0].duration")
        print(
            f"{CLASS_DEALS:,} deals: {path.stat().st_size / 1000:.0f} kB, "
            f"written in {writing:.1f} s, opened in {opening:.0f} ms"
        )
