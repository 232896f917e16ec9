"""Every application at a grid of window sizes, in both themes and on paper."""

import json
from collections import defaultdict
from itertools import product
from pathlib import Path

import pytest

from solitaire_lab import Deck, impossible, janine, widgets
from solitaire_lab.web import assets, notes, traces

from .players import DEAL, click, expect, janine_game, settle
from .probe import PROBE

FLAWS = Path(__file__).with_name("flaws.js").read_text(encoding="utf-8")
UPRIGHT = product((320, 360, 412), (520, 568, 660, 740))
ON_THEIR_SIDE = product((480, 568, 667, 844), (320, 390))
WINDOWS = product((600, 650, 800, 1024, 1280), (440, 600, 800))
SIZES = [*UPRIGHT, *ON_THEIR_SIDE, *WINDOWS, (768, 1024), (1024, 768), (1920, 1080)]
CARDS_TO_BUTTONS = ".sl-row, .sl-caption, .sl-predict, .sl-here, .sl-choice, .sl-steps, .sl-main"

STEPPER = {"kind": "stepper", "seed": "417", "game": "1509", "step": 39}
JANINE = {"kind": "janine", "seed": "1", "game": "0"}
# The page of a VS Code notebook, which paints white behind widgets whatever its theme.
VS_CODE = """<body class="vscode-dark" style="background: #1f1f1f; color: #ccc">
<div class="cell-output-ipywidget-background" style="background: white">"""


@pytest.fixture(scope="module")
def advice():
    """A lost game, and what Python would answer to Hint and to Review."""
    game = next(game for seed in range(99) if not (game := janine_game(seed=seed)).won())
    start = janine.Game(game.deck)
    return game, {"hint": notes.hint(start, None), "review": notes.review(janine.review(game))}


@pytest.fixture
def panels(visit, tmp_path, advice):
    """Opens one page with every application, each in a panel as Jupyter has it."""
    game, answers = advice
    played = {"kind": "janine", "seed": None, "deck": traces.cards_of(game.deck)}
    apps = {
        "stepper": STEPPER,
        "predict": STEPPER | {"predict": True, "step": 2},
        "chance": STEPPER | {"chance": True, "step": 4},
        "pupil": STEPPER | {"play": True},
        "janine": JANINE,
        "hint": played,
        "review": played | {"moves": traces.moves_made(game), "step": len(game.steps) - 1},
        "explorer": {"kind": "explorer", "seed": "1"},
    }

    def open_panels(language="en", body="<body>"):
        styles = assets.styles(*assets.TABLE_STYLES, "apps.css", "results.css", "panel.css")
        boxes = "".join(
            f'<div id={name} class="sl-panel widget-box sl-themed"></div>' for name in apps
        )
        path = tmp_path / "panels.html"
        path.write_text(
            f"<!doctype html><meta charset=utf-8><style>{styles} body {{ margin: 0 }}</style>"
            f"{body}{boxes}<script>{PROBE}</script><script>{FLAWS}</script>",
            encoding="utf-8",
        )
        page = visit(path.as_uri(), offline=True)
        page.evaluate(
            """([apps, answers, language]) => {
                const host = { ask: async (action) => answers[action] };
                const memory = { recall() {}, keep() {} };
                const around = { memory, signal: new AbortController().signal, changed() {} };
                for (const [name, settings] of Object.entries(apps)) {
                    const parts = name === "explorer" ? around : { ...around, host };
                    const panel = document.getElementById(name);
                    lab.appIn(panel, { ...settings, language }, parts).read([]);
                }
            }""",
            [apps, json.loads(json.dumps(answers)), language],
        )
        page.locator("#explorer .sl-primary").nth(2).click()
        for name, key in [("hint", "h"), ("review", "Enter")]:
            page.locator(f"#{name} .sl-table").press(key)
            expect(page.locator(f"#{name} .sl-notes table")).to_be_visible()
        expect(page.locator(".sl-published table")).to_be_visible()
        expect(page.locator("#chance .sl-here")).to_have_attribute("aria-busy", "false")
        return page

    return open_panels


def flaws_by_size(page, look, sizes=SIZES):
    """Each flaw that the script `look` finds, with the sizes of window that have it."""
    found = defaultdict(str)
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        settle(page.locator("body"))
        for flaw in page.evaluate(look, CARDS_TO_BUTTONS):
            found[flaw] += f"{width}x{height} "
    return dict(found)


def in_each_panel(script):
    return f"""together => [...document.querySelectorAll(".sl-panel")].flatMap(
        (panel) => ({script}).map((flaw) => `${{panel.id}}: ${{flaw}}`))"""


@pytest.mark.parametrize("language", ["en"])
def test_every_application_fits_every_window(panels, language):
    look = in_each_panel("layoutFlaws(panel, panel.querySelector('.sl-scroll') ? '' : together)")
    assert flaws_by_size(panels(language), look) == {}


def test_an_exported_page_fits_every_window(visit, tmp_path):
    games = [impossible.play(Deck.poker().shuffled(**DEAL)), janine_game(3)]
    page = visit(widgets.export(games, tmp_path / "deals.html").as_uri(), offline=True)
    page.add_script_tag(content=FLAWS)
    table, look = page.locator(".sl-table"), "together => layoutFlaws(document.body, together)"
    table.get_by_role("slider").fill("39")
    flaws = {"stepper": flaws_by_size(page, look)}
    click(page, "Next deal")
    table.get_by_role("slider").fill("12")
    flaws["janine"] = flaws_by_size(page, look)
    assert flaws == {"stepper": {}, "janine": {}}


def test_words_stand_out_in_vs_code_in_both_themes_and_on_paper(panels):
    page, faint = panels(body=VS_CODE), in_each_panel("faintWords(panel)")
    for theme, media in product(("vscode-dark", "vscode-light"), ("screen", "print")):
        page.evaluate("theme => { document.body.className = theme }", theme)
        page.emulate_media(media=media)
        assert page.evaluate(faint) == [], (theme, media)
