"""A class from start to end: the projector, the phones, and the kit that a browser makes."""

import json
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from class_server import SEED, Served, piles_of

from solitaire_lab import Deck, impossible, stored
from solitaire_lab._common.numerals import fixed, percent
from solitaire_lab.classroom import Kit, pool

from .classes import OUT_OF_REACH, PHONE, PROJECTOR, csv_of, downloaded, room, scanned, site_folder
from .players import at_step, click, expect, settle

STEPS = (
    "My classes",
    "Prepare",
    "Join",
    "Guess",
    "Results",
    "Long run",
    "Winners",
    "Mean",
    "1,000 classes",
)
CLASS = "19 24 8 31 10 22 17 27 35 14 21 21 6 29 18 25 12 33 20 16 23 9 26 30 15 19 28 4 22 37"
WIDTH_FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return site_folder(tmp_path_factory.mktemp("site"))


@pytest.fixture
def projector(folder, visit):
    return visit((folder / "index.html").as_uri(), **PROJECTOR)


def enter(page, text):
    click(page, "Results")
    box = page.get_by_label("Type or paste pile counts")
    box.fill(text)
    box.press("Enter")
    return box


def dots(page):
    names = page.locator(".class-dot").evaluate_all("all => all.map((dot) => dot.ariaLabel)")
    return sorted(int(re.search(r"(\d+) piles", name)[1]) for name in names)


def finish(phone):
    phone.get_by_role("button", name="Finish for me").tap()


def play_by_touch(phone, deal):
    """Every deal and every mount, with a reload on the way."""
    table = phone.locator(".sl-table")
    for number, step in enumerate(impossible.play(Deck.poker().shuffled(SEED, deal)).steps, 1):
        if step.pair:
            table.locator(".sl-pile:not(.sl-buried)").nth(step.pair[0] + 1).tap()
        else:
            table.get_by_role("button", name="Deal", exact=True).tap()
        at_step(table, number)
        if number == 20:
            phone.reload()


def test_a_class_with_python_through_a_lost_network_and_a_kill(browser, tmp_path):
    out = tmp_path / "results.csv"
    with Served(out) as served, room(browser, 3) as (teacher, ana, ben, cy):
        teacher.goto(served.teacher)
        expect(teacher.get_by_text("0 phones have joined")).to_be_visible()
        assert "key" not in teacher.url
        assert scanned(teacher) == served.pupils
        for deal, phone in enumerate((ana, ben, cy), 1):
            phone.goto(served.pupils.removesuffix(served.code))
            phone.get_by_label("The code on the projector").fill(served.code[1:].lower())
            click(phone, "Join")
            expect(phone.locator(".sl-table")).to_contain_text(f"game {deal}")
            assert phone.evaluate(WIDTH_FITS)
        expect(teacher.get_by_text("3 phones have joined")).to_be_visible()

        click(teacher, "Results")
        play_by_touch(ana, 1)
        expect(ana.get_by_text("Your teacher has your result")).to_be_visible()
        expect(teacher.get_by_label(f"Deal 1: {piles_of(1)} piles")).to_be_visible()
        ana.reload()
        expect(ana.get_by_text("Your teacher has your result")).to_be_visible()

        ben.context.set_offline(True)
        finish(ben)
        expect(ben.get_by_text("Not sent yet")).to_be_visible()
        ben.context.set_offline(False)
        expect(ben.get_by_text("Your teacher has your result")).to_be_visible()

        served.kill()
        finish(cy)
        expect(cy.get_by_text("Not sent yet")).to_be_visible()
        expect(teacher.get_by_text("server does not answer")).to_be_visible()
        served.start()
        expect(teacher.get_by_text("3 games so far")).to_be_visible()
        teacher.reload()
        expect(teacher.get_by_text("3 games so far")).to_be_visible()
        expect(teacher.get_by_text("Resumed the class of")).to_contain_text("with 3 results")
        assert dots(teacher) == sorted(map(piles_of, (1, 2, 3)))

        click(teacher, "Number pad")
        click(teacher, "9")
        expect(teacher.get_by_text("4 games so far")).to_be_visible()
        teacher.get_by_label("Deal 2:").click()
        click(teacher, "Remove")
        expect(teacher.get_by_text("3 games so far")).to_be_visible()
        expect(ben.get_by_text("has taken this result out")).to_be_visible()
        assert pool(csv_of(teacher)).table.piles.tolist() == [piles_of(1), piles_of(3), 9]
        teacher.reload()
        click(teacher, "Removed (1)")
        click(teacher, f"Deal 2: {piles_of(2)} piles")
        expect(teacher.get_by_text("4 games so far")).to_be_visible()
        expect(ben.get_by_text("Your teacher has your result")).to_be_visible()


def test_the_pages_say_only_what_the_server_has_done(browser, tmp_path):
    def lose_the_answer(route):
        route.fetch()
        route.abort("timedout")

    with Served(tmp_path / "results.csv") as served, room(browser, 1) as (teacher, ana):
        ana.goto(served.pupils)
        click(ana, "Deal")
        ana.goto(served.pupils.lower())
        at_step(ana.locator(".sl-table"), 1)
        for status in (502, 200):
            proxy = {"status": status, "json": {"message": "Bad gateway"}}
            ana.route("**/result", lambda route, _, proxy=proxy: route.fulfill(**proxy))
            with ana.expect_response("**/result"):
                finish(ana) if status == 502 else ana.reload()
            expect(ana.get_by_text("Not sent yet")).to_be_visible()
        ana.unroute("**/result")
        expect(ana.get_by_text("Your teacher has your result")).to_be_visible()

        teacher.goto(served.teacher)
        click(teacher, "Results")
        click(teacher, "Number pad")
        teacher.route("**/add?*", lose_the_answer)
        click(teacher, "9")
        expect(teacher.get_by_text("1 typed result is waiting")).to_be_visible()
        teacher.reload()
        expect(teacher.get_by_text("1 typed result is waiting")).to_be_visible()
        with teacher.expect_response("**/add?*"):
            teacher.unroute_all(behavior="ignoreErrors")
        expect(teacher.get_by_text("is waiting")).to_have_count(0)
        assert served.counted() == [(1, piles_of(1)), (None, 9)]


def test_with_python_earlier_classes_are_kept(browser, tmp_path):
    with Served(tmp_path / "results.csv") as served, room(browser, 1) as (teacher, ana):
        served.as_teacher("add", id="typed-by-hand", results=[12, 25])
        ana.goto(served.pupils)
        expect(ana.locator(".sl-table")).to_be_visible()
        teacher.goto(served.teacher)
        click(teacher, "My classes")
        click(teacher, "New class")
        expect(teacher.get_by_text("0 phones have joined")).to_be_visible()
        assert scanned(teacher) != served.pupils
        expect(ana.get_by_text("This class is over")).to_be_visible()
        click(teacher, "My classes")
        assert pool(csv_of(teacher)).table.piles.tolist() == [12, 25]
        click(teacher, "Reopen")
        expect(teacher.get_by_text("Resumed the class of")).to_contain_text("with 2 results")
        expect(ana.get_by_text("This class is over")).to_have_count(0)
        click(teacher, "My classes")
        click(teacher, "Delete")
        expect(teacher.get_by_role("listitem")).to_have_count(1)
        assert served.counted() == [(None, 12), (None, 25)]


def test_on_the_site_each_phone_keeps_a_deal_of_its_own_and_calls_out(projector, visit):
    projector.get_by_label("Deck").select_option("piquet")
    projector.get_by_label("Seed").fill(str(SEED))
    click(projector, "Join")
    address, deals = scanned(projector), set()
    assert address.endswith(f"/class/play.html?lang=en#seed={SEED}&deck=piquet")
    for _ in range(2):
        phone = visit(address, locale="fr", **PHONE)  # and it speaks as the projector does
        deal = int(re.search(r"game (\d+)", phone.locator(".sl-table").inner_text())[1])
        deals.add(deal)
        phone.reload()
        finish(phone)
        piles = len(impossible.play(Deck.piquet().shuffled(SEED, deal)).piles)
        expect(phone.get_by_text(f"You ended with {piles} piles. Tell your")).to_be_visible()
    assert len(deals) == 2
    for width, height in [(320, 568), (320, 460), (568, 320), (412, 915)]:
        phone.set_viewport_size({"width": width, "height": height})
        settle(phone.locator(".sl-table"))
        assert phone.evaluate(OUT_OF_REACH) == [], (width, height)
    phone.goto(address.replace("piquet", "constructor"))
    expect(phone.get_by_text("This address is not a class's")).to_be_visible()


def test_called_out_results_can_be_mended_and_outlive_the_tab(projector):
    click(projector, "Results")
    for piles in ("12", "25", "7", "25"):
        click(projector, piles)
    click(projector, "Undo")
    projector.get_by_label("A game: 12 piles").press("Enter")
    click(projector, "Remove")
    assert dots(projector) == [7, 25]
    click(projector, "Undo")
    click(projector, "Mean")
    page = projector.context.new_page()
    address = projector.url
    projector.close()
    page.goto(address)
    expect(page.get_by_text("3 games so far")).to_be_visible()  # and not the long run
    assert pool(csv_of(page)).table.piles.tolist() == [12, 25, 7]
    expect(page.get_by_text("Resumed the class of")).to_contain_text("with 3 results")
    page.get_by_label("A game: 7 piles").press("Enter")
    click(page, "Remove")
    page.reload()
    click(page, "Removed (2)")
    click(page, "A game: 7 piles")
    assert dots(page) == [7, 12, 25]


def address_of(projector):
    click(projector, "Join")
    return projector.locator(".class-address").inner_text()


def test_on_the_site_a_new_class_has_new_deals_and_the_earlier_is_kept(projector, visit):
    seed = projector.get_by_label("Seed").input_value()
    phone = visit(address_of(projector), **PHONE)
    finish(phone)
    expect(phone.get_by_text("Tell your teacher")).to_be_visible()
    enter(projector, "12 25")
    click(projector, "My classes")
    click(projector, "New class")
    assert projector.get_by_label("Seed").input_value() != seed
    projector.get_by_label("Seed").fill(seed)  # as for a kit that is already printed
    phone.goto(address_of(projector))
    at_step(phone.locator(".sl-table"), 0)
    expect(phone.locator(".class-status")).to_be_empty()
    enter(projector, "9")
    assert dots(projector) == [9]

    click(projector, "My classes")
    earlier = projector.get_by_role("listitem").last
    assert pool(csv_of(earlier)).table.piles.tolist() == [12, 25]
    click(earlier, "Reopen")
    expect(projector.get_by_text("Resumed the class of")).to_contain_text("with 2 results")
    assert dots(projector) == [12, 25]
    click(projector, "My classes")
    for answer, left in [("dismiss", 2), ("accept", 1)]:
        projector.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        click(projector, "Delete")
        expect(projector.get_by_role("listitem")).to_have_count(left)


def test_new_settings_make_a_new_class_and_refused_ones_go(projector):
    enter(projector, "12 40")
    click(projector, "Prepare")
    projector.get_by_label("Students").fill("24")
    projector.get_by_label("piles that win").fill("99")
    projector.keyboard.press("Tab")
    expect(projector.get_by_text("from 2 to 52, not “99”")).to_be_visible()
    click(projector, "Results")
    assert dots(projector) == [12, 40]
    click(projector, "Prepare")
    expect(projector.get_by_label("piles that win")).to_have_value("10")
    projector.get_by_label("Deck").select_option("piquet")
    expect(projector.get_by_text("New settings make a new class")).to_be_visible()
    click(projector, "My classes")
    expect(projector.get_by_role("listitem")).to_have_text(
        [re.compile("0 games.*piquet"), re.compile("2 games.*poker")]
    )


def test_a_class_that_a_browser_kept_in_format_1_opens_whole(projector, folder):
    """The file is what the pages of release 0.2.0 stored. It is never written again."""
    frozen = (Path(__file__).parent / "class_format_1.json").read_text("utf-8")
    kept = json.loads(frozen.replace("FOLDER", folder.as_uri().removeprefix("file://")))
    projector.evaluate("kept => { localStorage.clear(); Object.assign(localStorage, kept) }", kept)
    for _ in range(2):
        projector.reload()
        expect(projector.get_by_text("Resumed an earlier class, with 4 results")).to_be_visible()
        assert pool(csv_of(projector)).table.piles.tolist() == [12, 25, 7, 25]
    click(projector, "Guess")
    expect(projector.get_by_label("on average")).to_have_value("7.5")
    click(projector, "Prepare")
    expect(projector.get_by_label("Students")).to_have_value("24")
    expect(projector.get_by_label("Title")).to_have_value("Year 9")
    address = address_of(projector)
    assert address.endswith("#seed=417&deck=piquet&objective=8")
    projector.goto(address)
    expect(projector.locator(".sl-table")).to_contain_text("game 344139")
    at_step(projector.locator(".sl-table"), 2)


def test_a_remote_turns_the_steps_wherever_the_focus_has_gone(projector):
    step = projector.locator("nav [aria-pressed=true]")
    projector.keyboard.press("PageDown")
    expect(step).to_have_text("Join")
    click(projector, "Results")
    projector.evaluate("document.activeElement.blur()")
    projector.keyboard.press("PageDown")
    expect(step).to_have_text("Long run")


def test_a_list_is_added_but_for_its_bad_entries_which_are_named(projector):
    for text, counted, left in [
        ("12, 25 7;2,31", [2, 7, 12, 25, 31], ""),
        ('\ufeff12\r\n\r\n"25"\n7.0\n１９\t', [7, 12, 19, 25], ""),
        ("12 2O 7 53 1 12.5 -9", [7, 12], "2O; 53; 1; 12.5; -9"),
        ("Piles\n12\n9\nWinners 6\n<b>", [9, 12], "Piles; Winners 6; <b>"),
        ("9 3 x 20 12, 3x 20, 20 ×3, 20 (3)", [9, 12], "3 x 20; 3x 20; 20 ×3; 20 (3)"),
        ("3 times 20; 20: 3; 10 - 12; 7", [7], "3 times 20; 20: 3; 10 - 12"),
    ]:
        expect(enter(projector, text)).to_have_value(left)
        assert dots(projector) == counted
        named = re.findall("“(.*?)”", projector.locator(".class-entry .class-bad").inner_text())
        assert "; ".join(named) == left
        click(projector, "Undo")
    for text, reason in [
        ("1\t12\n2\t25", "looks like a table"),
        ('Year 9\n"deal","piles"\n3,12\n"",25', "looks like a table"),
        ("9 " * 501, "at most 500"),
        ("9" * 30_000, "over 20,000 characters"),
    ]:
        expect(enter(projector, text)).to_have_value(text)
        expect(projector.locator(".class-entry .class-bad")).to_contain_text(reason)
        assert dots(projector) == []


def test_the_figures_are_those_of_pool_and_wait_for_the_teacher(projector):
    truth, stage = stored.run("impossible_poker"), projector.locator(".class-stage")
    click(projector, "Guess")
    projector.get_by_label("on average").fill("7,5")
    projector.get_by_label("games in 100").fill("140")
    projector.keyboard.press("Tab")
    expect(stage).to_contain_text("from 0 to 100, not “140”")
    projector.get_by_label("games in 100").fill("40%")
    for text in ("10 30", "20 23", CLASS):
        enter(projector, text)
        expect(stage.locator(".class-expected")).to_have_count(0)
        rate, mean = pool(text).win_rate(), pool(text).mean()
        click(projector, "Winners")
        expect(stage).to_contain_text(f"{percent(rate.low, 1)} to {percent(rate.high, 1)}, covers")
        expect(stage).to_contain_text("Our guess: 40.0%")
        shown = re.search(r"Long run: ([\d.]+)%", stage.text_content())[1]
        assert float(shown) == pytest.approx(100 * truth.win_rate(10).value, abs=0.2)
        click(projector, "Mean")
        expect(stage).to_contain_text(f"{fixed(mean.low, 1)} to {fixed(mean.high, 1)}, covers")
        expect(stage).to_contain_text("Our guess: 7.5")
        click(projector, "Results")
        click(projector, "Undo")
    enter(projector, "20 " * 29 + "40")
    click(projector, "1,000 classes")
    click(projector, "Compare the winners")
    same = re.search(r"0 had fewer winners than ours, (\d+) as many", stage.inner_text())[1]
    assert int(same) == pytest.approx(1000 * (1 - truth.win_rate(10).value) ** 30, abs=15)


def test_every_step_fits_its_screen_and_passes_axe(projector):
    enter(projector, CLASS)
    for step in STEPS:
        click(projector, step)
        expect(projector.get_by_text("Playing")).to_have_count(0)
        faults = Axe().run(projector, options={"preload": False}).response["violations"]
        assert [fault["id"] for fault in faults] == [], step
        for width, height in [(320, 568), (800, 600), (1024, 768), (1920, 1080), (1280, 720)]:
            projector.set_viewport_size({"width": width, "height": height})
            box = projector.locator(".class-projector")
            assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), (step, width)
            assert width < 800 or box.bounding_box()["height"] <= height + 1, (step, width)


@pytest.mark.parametrize(
    "kit",
    [
        Kit(30, 417),
        Kit(1, 2**64 - 1, Deck.named("spanish-40"), 2, '<b>Año</b> & "9" {title} {{ l\'an }}'),
        Kit(200, 0, Deck.piquet(), 32),
    ],
    ids=repr,
)
def test_the_browser_makes_the_very_pages_that_kit_does(projector, kit):
    projector.get_by_label("Deck").select_option(kit.deck.name)
    typed = {"Students": kit.deals, "Seed": kit.seed, "piles that win": kit.objective}
    for label, value in (typed | {"Title": kit.title}).items():
        projector.get_by_label(label).fill(str(value))
    click(projector, "Make the kit")
    links = projector.get_by_role("link", name="Save").all()
    assert [downloaded(projector, link) for link in links] == list(kit.files().values())[:3]


def test_a_kit_opens_for_printing_and_a_mistake_makes_none(projector):
    projector.get_by_label("Students").fill("3")
    click(projector, "Make the kit")
    with projector.expect_popup() as popup:
        projector.get_by_role("link", name="Worksheets", exact=True).click()
    expect(popup.value.locator(".sheet")).to_have_count(3)
    assert len(re.findall(rb"/Type /Page\b", popup.value.pdf(format="A4"))) == 3
    projector.get_by_label("Students").fill("3O")
    click(projector, "Make the kit")
    expect(projector.get_by_text("from 1 to 200, not “3O”")).to_be_visible()
    expect(projector.get_by_role("link", name="Save")).to_have_count(0)


def test_only_a_deck_of_two_colours_is_told_that_colour_does_not_count():
    for deck, is_told in [(Deck.piquet(), True), (Deck.spanish(), False)]:
        rules = Kit(1, 1, deck).files()["rules.html"].decode()
        assert ("Colour does not count" in rules) == is_told
        assert "look again from the left" in rules


def test_the_printed_pages_fit_a_phone(visit, tmp_path):
    for path in Kit(3, seed=1).save(tmp_path)[:3]:
        page = visit(path.as_uri())
        for width in (320, 360, 414, 568, 700, 740):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate(WIDTH_FITS), (path.name, width)
