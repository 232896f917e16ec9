"""The built site in Chromium, with the network off."""

import csv
import json
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from itertools import cycle

import pytest

from solitaire_lab import Deck, impossible, janine, riffle, stored
from solitaire_lab.site import prose

from .players import at_step, click, enter, expect, labels, on_show, play_out, press, settle

pytestmark = [pytest.mark.browser, pytest.mark.slow]

PHONE, PROJECTOR = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
LARGEST = 2**64 - 1
THEMES = ("light", "dark")
FITS = """[document.documentElement, ...document.querySelectorAll(".live")].every(
    (box) => box.scrollWidth <= box.clientWidth)"""
OFF_THE_EDGE = """[...document.querySelectorAll(".formula, .scrolls, .output pre")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"""
UNFOLD = "document.querySelectorAll('details').forEach((fold) => fold.open = true)"


@pytest.fixture
def built(site_folder):
    return site_folder


@pytest.fixture
def open_page(built, visit):
    return lambda address, **options: visit(f"{built.as_uri()}/{address}", offline=True, **options)


def page_with(built, text):
    """The address of the first notebook or lesson that holds this text."""
    paths = sorted(built.glob("notebooks/**/*.html"))
    return next(p for p in paths if text in p.read_text("utf-8")).relative_to(built).as_posix()


def explorer_of(page):
    page.get_by_role("tab").last.click()
    enter(page.locator(".sl-explorer"), "Seed", "1")
    return page.locator(".sl-explorer")


def choose(scope, **options):
    for label, option in options.items():
        scope.get_by_label(label, exact=True).first.select_option(label=option)


def expect_estimate(scope, estimate):
    line = f"{estimate.headline}95% interval {estimate.interval} · {estimate.wins:,} win"
    expect(scope.locator(".sl-estimate")).to_contain_text(line)


@cache
def axe_source():
    return (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")


def faults_in(page, leaving_out=()):
    """What axe-core finds, by all its rules."""
    page.evaluate(axe_source())
    return page.evaluate(
        """async (exclude) => {
            const options = { resultTypes: ["violations"], preload: false };
            const { violations } = await axe.run({ exclude }, options);
            const name = location.href.split("/").at(-1);
            return violations.map(({ id, nodes }) => [name, id, nodes[0].html].join(" "));
        }""",
        list(leaving_out),
    )


def test_every_page_fits_the_screen_and_passes_axe(built, open_page):
    """Pages take turns at light and dark. Code is slow to check, so it has a test of its own."""
    page, faults = open_page("index.html"), []
    paths = sorted({*built.rglob("*.html")} - {*built.glob("kit/*"), *built.glob("class/*")})
    for path, theme in zip(paths, cycle(THEMES)):
        page.set_viewport_size(PROJECTOR)
        page.emulate_media(color_scheme=theme)
        page.goto(path.as_uri())
        page.evaluate(UNFOLD)
        assert page.evaluate(FITS), path
        page.set_viewport_size(PHONE)
        settle(page)
        assert page.evaluate(FITS), path
        assert page.evaluate(OFF_THE_EDGE) == [], path
        assert not page.locator(".sl-unstarted").count(), path
        assert not page.locator(".live:not(:has(> div))").count(), path
        faults += faults_in(page, leaving_out=["pre.code > code"])
    assert faults == []


@pytest.mark.parametrize("theme", THEMES)
def test_coloured_code_passes_axe(open_page, theme):
    page = open_page("docs/site.html", color_scheme=theme)
    source = '>>> def f(x): return len("a") + 1  # why\n3'
    page.locator("pre").first.evaluate(
        "(pre, html) => { pre.outerHTML = html }", prose.code(source, "pycon")
    )
    assert faults_in(page) == []


def test_the_kit_and_the_tables_in_use_pass_axe(built, open_page):
    page = open_page("index.html#janine.seed=1", color_scheme="dark")
    click(page, "Hint")
    faults = faults_in(page)
    explorer = explorer_of(page)
    click(explorer, "Add 100")
    expect(explorer.locator(".sl-tally")).to_contain_text("in 100 games")
    explorer.locator(".sl-bar").first.press("Enter")
    press(explorer.locator(".sl-table"), "End")
    faults += faults_in(page)
    for path in built.glob("kit/*"):
        page.goto(path.as_uri())
        faults += faults_in(page)
    assert faults == []


def test_the_front_page_is_played_by_keyboard_alone(open_page):
    page = open_page("index.html#show.table=stepper&janine.seed=1")
    press(page.locator("body"), "Tab", "Enter")  # the link past the masthead

    def tab_to(target):
        for _ in range(20):
            page.keyboard.press("Tab")
            if target.evaluate("target => target === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {target}")

    tab_to(page.get_by_role("tab").first)
    page.keyboard.press("ArrowRight")
    table = page.locator("#janine .sl-table")
    tab_to(table)
    play_out(table, janine.play(Deck.poker().shuffled(1), "thumb"))
    step = table.get_attribute("data-step")
    page.reload()
    expect(table).to_be_visible()
    at_step(table, step)


def test_the_theme_follows_the_device_until_it_is_chosen(built, open_page):
    page = open_page("index.html", color_scheme="dark")
    expect(page.locator("html")).to_have_class("sl-dark")
    click(page, "Dark theme")
    page.locator(".shelf a").first.click()
    expect(page.get_by_role("button", name="Dark theme")).to_have_attribute("aria-pressed", "false")


def test_the_explorer_reproduces_the_article_and_opens_its_deals(open_page):
    explorer = explorer_of(open_page("index.html"))
    enter(explorer, "Seed", "2021")
    click(explorer, "Add a million")
    run = impossible.simulate(1e6, seed=2021, progress=False)
    expect_estimate(explorer, run.win_rate())
    for row in stored.table("published").itertuples():
        ours = run.win_rate(row.objective).interval
        expect(explorer.locator(".sl-published tr", has_text=f"{row.percent}%")).to_contain_text(
            ours
        )

    table = explorer.locator(".sl-table")
    for number in run.game_numbers(2, 2):
        explorer.locator(".sl-bar").first.press("Enter")
        expect(table).to_contain_text(f"seed 2021, game {number}")
    press(table, "End")
    game = impossible.play(Deck.poker().shuffled(2021, number))
    assert on_show(table)["piles"] == labels(game.piles)

    enter(explorer.locator(".sl-form").first, "Objective", "5")
    expect_estimate(explorer, run.win_rate(5))
    expect(table).to_contain_text("at most 5 piles")


def test_stop_keeps_the_games_so_far_and_more_follow_on(open_page):
    explorer = explorer_of(open_page("index.html"))
    for _ in range(30):
        click(explorer, "Add a million")
    expect(explorer.locator(".sl-bar").first).to_be_attached()
    click(explorer, "Stop")
    expect(explorer.locator(".sl-pointed")).not_to_contain_text("to go")
    games = int(explorer.locator(".sl-tally").inner_text().split()[-2].replace(",", ""))
    assert games < 30e6
    click(explorer, "Add 100")
    expect_estimate(explorer, impossible.simulate(games + 100, seed=1, progress=False).win_rate())


def test_the_explorer_plays_other_rules_and_names_them_in_its_file(open_page):
    page = open_page("index.html")
    explorer = explorer_of(page)
    choose(explorer, Distances="1 and 3", Action="jump", Deck="piquet", Shuffle="3 riffles")
    enter(explorer, "Seed", "<b>x")
    expect(explorer.get_by_role("alert")).to_contain_text("not “<b>x”")
    enter(explorer, "Seed", str(LARGEST))
    click(explorer, "Add 10,000")
    setting = {"deck": Deck.piquet(), "seed": LARGEST, "shuffle": riffle(3), "progress": False}
    accordion = impossible.Rules(distances=(1, 3), action="jump")
    expect_estimate(explorer, impossible.simulate(1e4, rules=accordion, **setting).win_rate())
    expect(explorer.locator(".sl-published")).to_be_hidden()

    choose(explorer, Game="Janine primes", Player="careful")
    click(explorer, "Add 10,000")
    run = janine.simulate(1e4, "careful", **setting)
    expect_estimate(explorer, run.win_rate())
    with page.expect_download() as download:
        click(explorer, "Download CSV")
    name = f"janine-piquet-standard-3-riffles-careful-seed-{LARGEST}.csv"
    assert download.value.suggested_filename == name
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert {int(row["cards left"]): int(row["games"]) for row in rows} == run.counts.to_dict()
    assert (rows[0]["seed"], rows[0]["shuffle"]) == (f"'{LARGEST}", "3 riffles")


def test_a_lesson_hides_its_results_and_keeps_its_menus(built, open_page):
    address = page_with(built, '"kind": "chart"')
    page = open_page(address)
    result = page.locator(".sl-folded").first
    expect(result.locator("> :not(summary)").first).to_be_hidden()
    result.locator("summary").press("Enter")
    expect(result.locator("> :not(summary)").first).to_be_visible()
    page.get_by_role("link", name="Solitaire Lab", exact=True).click()
    page.goto(f"{built.as_uri()}/{address}")
    assert not page.locator("article details[open]").count()
    click(page, "Show the code")
    expect(page.locator("pre.code").last).to_be_visible()

    page.evaluate(UNFOLD)
    chart = page.locator(""".live[data-settings*='"kind": "chart"']""").first
    settings = json.loads(chart.get_attribute("data-settings"))
    choose(chart, **{menu["label"]: menu["options"][-1] for menu in settings["menus"]})
    last = settings["charts"][-1]
    assert chart.locator("img").get_attribute("src").endswith(last["png"])
    expect(chart.locator("img")).to_have_attribute("alt", last["alt"])


def test_a_reload_keeps_a_lessons_answers_open_and_the_readers_place(open_page):
    page = open_page("notebooks/lessons/1_counting.html", viewport=PHONE)
    results = page.locator("details.sl-folded")
    for result in results.all()[:3]:
        result.locator("summary").first.click()
    settle(page.locator("body"))
    results.nth(2).evaluate("fold => fold.scrollIntoView()")
    top = results.nth(2).bounding_box()["y"]
    page.reload()
    settle(page.locator("body"))
    assert results.nth(2).bounding_box()["y"] == pytest.approx(top, abs=2)
    assert page.locator("article details[open]").count() == 3


def test_a_closed_tab_keeps_a_janine_game_until_it_is_over(open_page):
    def reopened(page, address):
        context = page.context
        page.close()
        page = context.new_page()
        page.goto(address)
        page.get_by_role("tab", name="Janine primes").click()
        return page, page.locator("#janine .sl-table")

    game = janine.play(Deck.poker().shuffled(1), "thumb")
    page = open_page("index.html#janine.seed=1")
    table = page.locator("#janine .sl-table")
    table.focus()
    press(table, *(str(pile + 1) for pile in game.steps[1].move), "Enter")
    front = page.url.partition("#")[0]
    for address in (page.url, front):
        page, table = reopened(page, address)
        assert on_show(table)["piles"] == labels(game.steps[1].piles)
    play_out(table, game)
    page, table = reopened(page, f"{front}#janine.seed=1")
    at_step(table, 0)


def test_each_figure_on_a_phone_can_be_enlarged_and_fitted_again(open_page):
    page = open_page("notebooks/lessons/4_decisions.html", viewport=PHONE)
    page.evaluate(UNFOLD)
    settle(page.locator("body"))
    plates = page.locator(".plate:has(+ .enlarge:not([hidden]))").all()
    assert plates
    for plate in plates:
        button, image = plate.locator("+ .enlarge"), plate.locator("img")
        small = image.bounding_box()["width"]
        button.click()
        expect(button).to_have_text("Fit to the screen")
        assert image.bounding_box()["width"] > 1.4 * small
        assert page.evaluate(FITS)
        button.click()
        expect(button).to_have_text("Enlarge")
        assert image.bounding_box()["width"] == small


def test_a_phone_stacks_what_is_too_wide_and_a_projector_does_not(open_page):
    page = open_page("notebooks/01_impossible_solitaire.html", viewport=PHONE)
    box = page.locator(".output .scrolls.stacked").first
    headings = box.locator("thead th").all_text_contents()
    cells = box.locator("tbody tr").first.locator("> *")
    assert cells.evaluate_all("all => all.map((it) => it.dataset.label)")[-2:] == headings[-2:]
    broken = """[...document.querySelectorAll(".row > span")].filter((it) =>
        it.textContent.length < 30 &&
        it.offsetHeight > 1.6 * parseFloat(getComputedStyle(it).lineHeight)
    ).length"""
    assert page.locator("pre.stacked .row").count()
    assert page.evaluate(broken) == 0
    page.set_viewport_size(PROJECTOR)
    expect(page.locator(".scrolls.stacked")).to_have_count(0)


def test_the_controls_round_an_article(open_page):
    page = open_page("notebooks/01_impossible_solitaire.html", viewport=PHONE)
    click(page, "Hide the code")
    expect(page.locator("pre.code:visible")).to_have_count(0)
    page.get_by_text("On this page").click()
    section = page.locator(".contents a").last
    section.click()
    expect(page.locator(f"[id='{section.get_attribute('href')[1:]}']")).to_be_in_viewport()
    for way, address in [("Next", "02_"), ("Previous", "01_")]:
        page.locator(".onward").get_by_text(way, exact=True).click()
        page.wait_for_url(f"**/notebooks/{address}*")


def test_the_classroom_page_has_a_kit_maker_and_a_projector_that_follows_it(built, open_page):
    page = open_page(page_with(built, 'class="kit"'))
    assert "of 30 games" not in page.locator("article").inner_text()
    page.get_by_label("Seed").fill("417")
    click(page, "Make the kit")
    expect(page.get_by_role("link", name="Answer key", exact=True)).to_be_visible()
    expect(page.locator(".class-address")).to_have_text(
        f"{built.as_uri()}/class/play.html?lang=en#seed=417"
    )
    page.get_by_text("ready-made kit").click()
    page.get_by_role("link", name="deals.html").click()
    expect(page.locator(".sl-table")).to_be_visible()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def test_the_site_works_from_a_plain_server_under_any_path(built, visit):
    handler = partial(QuietHandler, directory=built.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = visit(f"http://127.0.0.1:{server.server_port}/year%2012/lab/")
            page.locator("#lessons a").last.click()
            page.get_by_role("link", name="Solitaire Lab", exact=True).click()
            explorer = explorer_of(page)
            click(explorer, "Add 10,000")
            expect_estimate(explorer, impossible.simulate(1e4, seed=1, progress=False).win_rate())
        finally:
            server.shutdown()
