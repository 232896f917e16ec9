"""One Chromium, one JupyterLab and one Voila for all the browser tests."""

import importlib.util
import json
import os
import shutil
from pathlib import Path

import pytest

from solitaire_lab import site
from solitaire_lab.web import assets
from solitaire_lab.web.settings import MIME

from .hosts import IMPORTS, PATIENCE, Lab, Watched, serve
from .probe import PROBE

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
EXPLORER = Path(__file__).parents[2] / "notebooks" / "06_explorer.ipynb"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "engine"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("browser"))


def missing(what, how):
    stop = pytest.fail if os.environ.get("SOLITAIRE_LAB_REQUIRE_BROWSER") == "1" else pytest.skip
    stop(f"the browser tests need {what}: {how}")


@pytest.fixture(scope="package")
def browser():
    if not importlib.util.find_spec("playwright"):
        missing("Playwright", "pip install playwright")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        candidates = [*CHROMIUMS, playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, candidates)), None)
        if not path:
            missing("Chromium", "apt install chromium, or python -m playwright install chromium")
        yield playwright.chromium.launch(executable_path=path, timeout=PATIENCE * 1000)


@pytest.fixture
def visit(browser):
    """Opens pages, and fails the test if one logs an error or asks for anything remote."""
    opened = []

    def open_page(url, **options):
        opened.append(Watched(browser, **options))
        opened[-1].page.goto(url)
        return opened[-1].page

    yield open_page
    for watched in opened:
        watched.page.context.close()
    assert [problem for watched in opened for problem in watched.problems] == []


@pytest.fixture(scope="package")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("school") / "year 12" / "lab"
    site.build(folder)
    return folder


@pytest.fixture
def mounted(visit, tmp_path, monkeypatch):
    """Opens a page with an app for each widget, whose keys are its keywords."""

    def open_apps(fragment="", device=None, **widgets):
        mounts = ""
        for key, widget in widgets.items():
            monkeypatch.setattr(widget, "_still", lambda: None)
            settings = json.dumps(widget._repr_mimebundle_()[MIME])
            mounts += f"mount(document.body, {settings}, {{ key: '{key}' }});"
        path = tmp_path / "apps.html"
        path.write_text(
            "<!doctype html><meta charset=utf-8><meta name=viewport content=width=device-width>"
            f"<style>{assets.built('widget.css')}</style>"
            f"<body><script>{PROBE}{mounts}</script>",
            encoding="utf-8",
        )
        page = visit(path.as_uri() + fragment, offline=True, **(device or {}))
        return page.locator(".sl-app").all()

    return open_apps


@pytest.fixture(scope="package")
def shared_lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with serve("jupyterlab", folder) as address:
        lab = Lab(browser, address, folder)
        yield lab
        lab.page.context.close()


@pytest.fixture
def lab(shared_lab):
    shared_lab.ask(f"exec({IMPORTS!r})")  # an earlier test may have restarted the kernel
    shared_lab.problems.clear()
    yield shared_lab
    assert shared_lab.problems == []


@pytest.fixture(scope="package")
def voila(browser, tmp_path_factory):
    """The folder that Voila serves, and a function from a notebook's name to its address."""
    folder = tmp_path_factory.mktemp("voila")
    shutil.copy(EXPLORER, folder)
    with serve("voila", folder) as address:
        yield folder, lambda name: address(f"voila/render/{name}")
