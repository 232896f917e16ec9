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

FLAWS = (Path(__file__).parents[2] / "js" / "probes" / "flaws.js").read_text(encoding="utf-8")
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
        "both": STEPPER | {"predict": True, "chance": True, "step": 2},
        "pupil": STEPPER | {"play": True},
        "janine": JANINE,
        "hint": played,
        "review": played | {"moves": traces.moves_made(game), "step": len(game.steps) - 1},
        "explorer": {"kind": "explorer", "seed": "1"},
    }

    def open_panels(language="en", body="<body>", **device):
        styles = assets.built("widget.css")
        boxes = "".join(
            f'<div id={name} class="sl-panel widget-box sl-themed"></div>' for name in apps
        )
        path = tmp_path / "panels.html"
        path.write_text(
            f"<!doctype html><meta charset=utf-8><style>{styles} body {{ margin: 0 }}</style>"
            f"{body}{boxes}<script>{PROBE}</script><script>{FLAWS}</script>",
            encoding="utf-8",
        )
        page = visit(path.as_uri(), offline=True, **device)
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


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_every_application_fits_every_window(panels, language):
    look = in_each_panel("layoutFlaws(panel, panel.querySelector('.sl-scroll') ? '' : together)")
    assert flaws_by_size(panels(language), look) == {}


def test_an_exported_page_fits_every_window(visit, tmp_path):
    games = [impossible.play(Deck.poker().shuffled(**DEAL)), janine_game(3)]
    path = widgets.export(games, tmp_path / "deals.html", language="fr")  # the longest words
    page = visit(path.as_uri(), offline=True)
    page.add_script_tag(content=FLAWS)
    table, look = page.locator(".sl-table"), "together => layoutFlaws(document.body, together)"
    table.get_by_role("slider").fill("39")
    flaws = {"stepper": flaws_by_size(page, look)}
    click(page, "Donne suivante")
    table.get_by_role("slider").fill("12")
    flaws["janine"] = flaws_by_size(page, look)
    assert flaws == {"stepper": {}, "janine": {}}


def test_cards_and_step_buttons_share_a_short_jupyterlab(lab):
    page, size = lab.page, lab.page.viewport_size
    page.add_script_tag(content=FLAWS)
    look = "together => layoutFlaws(document.querySelector('.sl-app'), together)"
    lab.command("application:toggle-left-area")
    try:
        for source in ("Stepper(seed=1)", "JanineTable(seed=1)"):
            page.set_viewport_size(size)
            lab.run(source)
            table = page.locator(".sl-table")
            table.press("m")
            assert flaws_by_size(page, look, product((900, 1280, 1024), (700, 600))) == {}
            table.evaluate("table => table.scrollIntoView({ block: 'start' })")
            for part in (".sl-title", ".sl-row", ".sl-caption", ".sl-steps"):
                expect(table.locator(part)).to_be_in_viewport(ratio=0.99)
    finally:
        lab.command("application:toggle-left-area")
        page.set_viewport_size(size)


def test_a_review_opens_at_its_costliest_move_with_both_chances(panels, advice):
    (worst,) = (row for row in advice[1]["review"]["rows"] if row["marked"])
    for width, height in [(1280, 800), (360, 660)]:
        page = panels(viewport={"width": width, "height": height})
        row = page.locator("#review .sl-marked")
        page.locator("#review .sl-scroll").evaluate("rows => rows.scrollIntoView()")
        for heading, chance in [("Chance", worst["chance"]), ("Best chance", worst["bestChance"])]:
            cell = row.locator(f"[data-heading='{heading}']")
            expect(cell).to_have_text(f"{chance:.1%}")
            expect(cell).to_be_in_viewport(ratio=0.99)


def test_words_stand_out_in_vs_code_in_both_themes_and_on_paper(panels):
    page, faint = panels(body=VS_CODE), in_each_panel("faintWords(panel)")
    for theme, media in product(("sl-dark", "vscode-dark", "vscode-light"), ("screen", "print")):
        page.evaluate("theme => { document.body.className = theme }", theme)
        page.emulate_media(media=media)
        assert page.evaluate(faint) == [], (theme, media)
        if media == "print":
            expect(page.locator(".sl-results")).to_have_css(
                "background-color", "rgb(255, 255, 255)"
            )


def test_a_table_is_printed_as_it_was_on_the_screen(visit, tmp_path):
    path = widgets.export(janine_game(), tmp_path / "deal.html")
    page = visit(path.as_uri(), viewport={"width": 1920, "height": 1080}, color_scheme="dark")
    row = page.locator(".sl-row")
    settle(row)
    shown = row.bounding_box()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    printed = row.bounding_box()
    assert printed["x"] + printed["width"] < 700
    shape = pytest.approx(shown["width"] / shown["height"], rel=0.05)
    assert printed["width"] / printed["height"] == shape


@pytest.mark.parametrize(("width", "height"), [(480, 320), (667, 320), (844, 390), (360, 560)])
def test_a_hint_leaves_the_cards_and_cover_on_a_phones_screen(mounted, width, height):
    phone = {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    (app,) = mounted(device=phone, table=widgets.JanineTable(seed=1, language="fr"))
    settle(app)
    click(app, "Indice")
    for part in (".sl-pile", ".sl-marked", ".sl-choice .sl-main"):
        expect(app.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_a_finger_opens_the_result_that_it_touches(mounted):
    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
    (explorer,) = mounted("#lab.games=10000", phone, lab=widgets.Explorer(seed=1))
    expect(explorer.locator(".sl-tally")).to_contain_text("in 10,000 games")
    for piles in (3, 2, 30):
        bar = explorer.locator(f".sl-bar[data-result='{piles}']")
        assert bar.bounding_box()["width"] >= 44
        bar.tap()
        table = explorer.locator(".sl-table")
        click(table, "End")
        expect(table.locator(".sl-pile")).to_have_count(piles)
