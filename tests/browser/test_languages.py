"""Every screen of a class in each translation, on a phone. No word may come from elsewhere."""

import io
import re

import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from class_server import Served
from translations import each_translation, words, words_of

from solitaire_lab import Deck, impossible, janine, stored
from solitaire_lab._common.numerals import percent
from solitaire_lab.classroom import Kit, pool
from solitaire_lab.web import page as pages
from solitaire_lab.web.catalogue import Speaker

from .players import at_step, click, enter, expect, on_show, press, settle

PHONE = {"viewport": {"width": 360, "height": 740}}
NAMES = words("English Español Français Solitaire Lab")
# All that is shown or read aloud, but for addresses and for what is marked as English.
TEXTS = """() => [document.title, ...[...document.body.querySelectorAll("*")]
    .filter((it) => !it.closest("script, noscript, .class-address") && !it.matches(":lang(en)"))
    .flatMap((it) => [
        ...["aria-label", "aria-valuetext", "title", "placeholder"].map((a) => it.getAttribute(a)),
        ...[...it.childNodes].map((node) => node.nodeValue),
    ])].join(" ")"""
# The words and buttons that pass the edge of the screen, or of their own button or chart.
CUT_OFF = """() => [...document.querySelectorAll("body *")].filter((it) => {
    const hasWords = [...it.childNodes].some((node) => node.nodeValue?.trim());
    const apart = ".sl-voice, .sl-scroll, .sl-picks, .sl-face, option";
    if (!hasWords && !it.matches("button")) return false;
    if (!it.checkVisibility() || it.closest(apart)) return false;
    const { left, right } = it.getBoundingClientRect();
    const room = (it.closest("svg") ?? document.documentElement).getBoundingClientRect();
    const spills = it.matches(".sl-button, [role=tab]") && it.scrollWidth > it.clientWidth + 1;
    return spills || left < room.left - 2 || right > room.right + 2;
}).map((it) => it.textContent)"""


@pytest.fixture(scope="module")
def built(site_folder):
    return site_folder.as_uri()


def check(page, language, typed=""):
    settle(page.locator("body"))
    assert page.get_attribute("html", "lang") == language
    assert words(page.evaluate(TEXTS)) - words_of(language) - NAMES - words(typed) == set()
    assert page.evaluate(CUT_OFF) == []


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path().read_bytes()


def switch(page, language):
    with page.expect_navigation():
        page.locator(".sl-language select").select_option(language)


@each_translation
def test_the_front_page_and_its_tables(built, visit, language):
    say = Speaker(language)
    address = "index.html#stepper.seed=417&janine.seed=1&explorer.seed=1"
    page = visit(f"{built}/{address}", locale=language, **PHONE)
    table = page.locator(".sl-table:visible")
    table.focus()
    for keys in (["m"], ["ArrowRight", "c"], ["End"], ["Home", "p", *["ArrowRight"] * 2], ["y"]):
        press(table, *keys)
        check(page, language)
    assert Axe().run(page, options={"preload": False}).response["violations"] == []

    page.get_by_role("tab").nth(1).click()
    table.focus()
    for keys in (["l"], ["h"], ["2", "Enter"]):
        press(table, *keys)
        check(page, language)

    page.get_by_role("tab").last.click()
    explorer = page.locator(".sl-explorer")
    click(explorer, say("explorer.addMillion"))
    expect(explorer.locator(".sl-tally")).to_contain_text(say("count.games", count=10**6))
    check(page, language)
    counts = pd.read_csv(io.BytesIO(downloaded(page, say("results.download"))))
    assert counts.set_index("piles").games.to_dict() == (
        impossible.simulate(10**6, seed=1, progress=False).counts.to_dict()
    )


@each_translation
def test_the_projector_and_a_pupil(built, visit, language):
    say = Speaker(language)
    page = visit(f"{built}/class/index.html?lang={language}", **PHONE)
    enter(page, say("class.prepare.seed"), "417")
    click(page, say("class.prepare.make"))
    check(page, language)
    with page.expect_download() as download:
        page.get_by_text(say("class.prepare.save"), exact=True).first.click()
    kit = Kit(30, 417, language=language)
    assert download.value.path().read_bytes() == kit.files()["worksheets.html"]

    click(page, say("class.step.results"))
    enter(page, say("class.results.box.piles"), "19 24; 8 31, 10 22 12,5")
    expect(page.get_by_label(say("class.results.box.piles"))).to_have_value("12,5")
    read = pool(downloaded(page, say("class.results.download")))
    assert read.table.piles.tolist() == [19, 24, 8, 31, 10, 22]
    for step in page.locator("nav button[aria-pressed]").all():
        step.click()
        expect(page.locator(".class-stage")).not_to_contain_text("…")  # still simulating
        check(page, language)

    click(page, say("class.step.join"))
    phone = visit(page.locator(".class-address").inner_text(), **PHONE)
    phone.locator(".sl-table").focus()
    for _ in range(6):
        phone.keyboard.press("Space")
        check(phone, language)


def test_a_served_class_speaks_as_it_was_told_until_the_teacher_switches(visit, tmp_path):
    with Served(tmp_path / "results.csv", "--language", "es") as served:
        door = visit(served.pupils.removesuffix(served.code), **PHONE)
        check(door, "es")
        page = visit(served.teacher)
        check(page, "es")
        switch(page, "fr")
        assert page.url.endswith("/teacher?lang=fr")
        phone = visit(page.locator(".class-address").inner_text(), **PHONE)
        expect(phone.locator(".sl-table")).to_be_visible()
        check(phone, "fr")
        page.close()  # before its server goes


def test_the_switch_covers_nothing_on_a_pupils_table(built, visit):
    covered = """() => {
        const over = document.querySelector(".sl-language").getBoundingClientRect();
        return [...document.querySelectorAll(".sl-figure, .sl-stock, .sl-chart")].filter((it) => {
            const { top, right, width } = it.getBoundingClientRect();
            return width && top < over.bottom && right > over.left;
        }).map((it) => it.textContent);
    }"""
    page = visit(f"{built}/class/play.html#seed=1")
    for width, height in [(320, 568), (375, 667), (412, 915), (667, 375), (915, 412), (800, 600)]:
        page.set_viewport_size({"width": width, "height": height})
        page.reload()
        settle(page.locator(".sl-table"))
        assert page.evaluate(covered) == [], (width, height)


@each_translation
def test_hints_and_reviews_in_jupyter(lab, language):
    say = Speaker(language)
    deck = "Deck(list(Deck.poker().shuffled(1))[:16])"
    lab.run(f"JanineTable({deck}, strategy='random', language='{language}')")
    app = lab.page.locator(f".sl-app[lang={language}]")
    click(app, say("hand.hint"))
    expect(app.locator(".sl-notes")).to_contain_text(say("hint.exact"))
    said = app.inner_text()
    press(app, "End")
    click(app, say("hand.review"))
    expect(app.locator(".sl-notes")).to_contain_text(say("review.heading"))
    assert words(f"{said} {app.inner_text()}") - words_of(language) == set()


def test_the_address_keeps_the_language_from_page_to_page(built, visit):
    page = visit(f"{built}/index.html", locale="cy-GB")  # which has no translation
    expect(page.locator("h1")).to_have_text("How often does it come out?")
    rate = stored.run("impossible_poker").win_rate()
    expect(page.locator(".question").first).to_contain_text(rate.interval)
    table = page.locator(".sl-table:visible")
    table.focus()
    press(table, "End")
    step, seed = table.get_attribute("data-step"), re.search(r"seed=\d+", page.url)[0]
    switch(page, "fr")
    at_step(table, step)
    assert "?lang=fr#" in page.url
    assert seed in page.url
    figure = percent(rate.value, 5).replace(".", ",").replace("%", " %")
    expect(page.locator(".answer").first).to_contain_text(figure)
    page.get_by_role("link", name="lire le raisonnement (en anglais)").click()
    expect(page.locator("article:lang(en)")).to_be_visible()
    page.get_by_role("link", name="Classe", exact=True).click()
    expect(page.get_by_role("button", name="Préparer")).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "shown", "good", "bad"),
    [
        ("en-IN", "100,000", "10,000", "10.000"),
        ("es-ES", "100.000", "10.000", "10,000"),
        ("es-MX", "100,000", "10,000", "10.000"),
        ("fr-FR", "100\u202f000", "10\u202f000", "10,000"),
    ],
)
def test_numbers_are_shown_and_typed_as_the_reader_does(built, visit, locale, shown, good, bad):
    say = Speaker(locale[:2])
    page = visit(f"{built}/index.html#explorer.games=100000", locale=locale)
    explorer = page.locator(".sl-explorer")
    expect(explorer.locator(".sl-tally")).to_contain_text(shown)
    expect(enter(explorer, say("field.seed"), good)).to_have_value("10000")
    expect(enter(explorer, say("field.seed"), bad)).to_have_attribute("aria-invalid", "true")


def test_an_exported_page_opens_as_it_was_made_and_a_switch_keeps_the_game(visit, tmp_path):
    games = [janine.Game(Deck.poker().shuffled(1))] * 2
    for options, top in [
        ({}, "Pile 3: Jack of "),
        ({"language": "es"}, "Montón 3: jota de "),
        ({"language": "auto"}, "Tas 3\u00a0: valet de "),
    ]:
        address = pages.export(games, tmp_path / "deals.html", **options).as_uri()
        page = visit(f"{address}#2", locale="fr-CA", **PHONE)
        table = page.locator(".sl-table")
        assert on_show(table)["piles"][2].startswith(top)
    expect(table.locator(".sl-pile text").nth(2)).to_have_text("V")
    check(page, "fr")
    press(table, "1", "Enter")
    switch(page, "es")
    at_step(table, 1)
    assert page.url.endswith("?lang=es#2")
    check(page, "es")


@each_translation
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_printed_sheet_is_one_page(visit, tmp_path, language, paper):
    Kit(3, 417, title="W" * 80, language=language).save(tmp_path)
    key = Kit(30, 417, language=language).files()["answer_key.html"]
    (tmp_path / "answer_key.html").write_bytes(key)
    for name, sheets in {"worksheets": 3, "rules": 1, "answer_key": 1}.items():
        page = visit((tmp_path / f"{name}.html").as_uri(), **PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == sheets
