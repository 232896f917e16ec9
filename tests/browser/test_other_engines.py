"""One short run in each of Firefox and WebKit, which is the engine of every iPhone and iPad."""

import importlib.util
import os
import shutil
import subprocess
from contextlib import contextmanager
from glob import glob

import pytest
from class_server import Served, piles_of

from solitaire_lab import Deck, impossible, janine

from .conftest import missing
from .hosts import PATIENCE
from .players import DEAL, labels

# In its first frames a table fits itself to the screen, and draws its cards again.
SETTLE = """(async () => {
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
})().then(arguments[0])"""


def found(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or missing(names[0], "see docs/maintainers/site.md")


@contextmanager
def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(found("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(webdriver):
    options, program = webdriver.WebKitGTKOptions(), found("WebKitWebDriver")
    options.binary_location = found("MiniBrowser", *glob("/usr/lib/*/webkit2gtk-*/MiniBrowser"))
    options.add_argument("--automation")
    command = [found("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Reader:
    """What a person does, through Selenium."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition())

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.driver.execute_async_script(SETTLE)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector):
        return self.until(lambda: self.all(selector))[0]

    def click(self, name):
        path = f"//button[normalize-space() = '{name}' and not(ancestor-or-self::*[@hidden])]"
        self.until(lambda: self.driver.find_elements("xpath", path))[0].click()

    def reads(self, words):
        self.until(lambda: words in self.driver.execute_script("return document.body.innerText"))

    def piles(self, scope):
        piles = self.all(f"{scope} .sl-pile:not(.sl-buried)")
        return [pile.get_attribute("aria-label") for pile in piles]


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request):
    if not importlib.util.find_spec("selenium"):
        missing("Selenium", "pip install selenium")
    from selenium import webdriver

    with request.param(webdriver) as driver:
        driver.set_window_size(1100, 900)
        yield Reader(driver)


@pytest.fixture
def front(site_folder):
    return f"{site_folder.as_uri()}/index.html?lang=en"


def test_a_deal_is_stepped(engine, front):
    from selenium.webdriver import Keys

    game = impossible.play(Deck.poker().shuffled(**DEAL))
    engine.open(f"{front}#stepper.seed={DEAL['seed']}&stepper.game={DEAL['game']}")
    table = engine.one("#stepper .sl-table")
    table.send_keys(Keys.HOME, Keys.ARROW_RIGHT * 9)
    assert engine.piles("#stepper") == labels(game.steps[8].piles)
    table.send_keys(Keys.END)
    engine.reads("Won with 2 piles")
    assert not engine.all(".sl-unstarted")


def test_janine_primes_is_played(engine, front):
    game = janine.play(Deck.poker().shuffled(1), "thumb")
    engine.open(f"{front}#janine.seed=1")
    for pile in game.steps[1].move:
        engine.all("#janine .sl-pile")[pile].click()
    engine.click("Cover")
    assert engine.piles("#janine") == labels(game.steps[1].piles)


def test_the_explorer_counts_as_python_does(engine, front):
    engine.open(f"{front}#explorer.seed=1")
    engine.click("Add 10,000")
    engine.reads(impossible.simulate(1e4, seed=1, progress=False).win_rate().interval)


def test_a_pupil_joins_a_class_and_the_projector_counts_the_game(engine, tmp_path):
    with Served(tmp_path / "results.csv") as served:
        engine.open(served.pupils)
        engine.click("Finish for me")
        engine.reads("Your teacher has your result")
        assert served.counted() == [(1, piles_of(1))]
        engine.open(served.teacher)
        engine.click("Results")
        assert f"{piles_of(1)} piles" in engine.one(".class-dot").get_attribute("aria-label")
        engine.open("about:blank")


def test_no_formula_or_table_is_off_the_edge_of_a_narrow_window(engine, site_folder):
    engine.driver.set_window_size(500, 800)  # neither goes much narrower
    try:
        engine.open(f"{site_folder.as_uri()}/notebooks/05_janine_best_play.html")
        assert engine.all(".formula")
        engine.until(lambda: not engine.all(":is(.formula, .scrolls).more-to-see"))
    finally:
        engine.driver.set_window_size(1100, 900)
