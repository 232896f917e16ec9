"""A class from start to end: the projector, the phones, and the kit that a browser makes."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from class_server import SEED, Served, piles_of

from solitaire_lab import Deck, impossible, stored
from solitaire_lab._common.numerals import fixed, percent
from solitaire_lab.classroom import Kit, pool
from solitaire_lab.web import class_page

from .hosts import Watched
from .players import at_step, expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
STEPS = ("Prepare", "Join", "Guess", "Results", "Long run", "Winners", "Mean", "1,000 classes")
CLASS = "19 24 8 31 10 22 17 27 35 14 21 21 6 29 18 25 12 33 20 16 23 9 26 30 15 19 28 4 22 37"
WIDTH_FITS = "document.documentElement.scrollWidth <= document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The class's folder of the site."""
    folder = tmp_path_factory.mktemp("site") / "class"
    folder.mkdir()
    pages = {"index.html": "projector", "play.html": "pupil"}
    texts = {name: class_page.page({"kind": kind}) for name, kind in pages.items()}
    for name, text in (texts | class_page.assets()).items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture
def projector(folder, visit):
    return visit((folder / "index.html").as_uri(), **PROJECTOR)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, text):
    click(page, "Results")
    box = page.get_by_label("Type or paste pile counts")
    box.fill(text)
    box.press("Enter")
    return box


def dots(page):
    names = page.locator(".class-dot").evaluate_all("all => all.map((dot) => dot.ariaLabel)")
    return sorted(int(re.search(r"(\d+) piles", name)[1]) for name in names)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def csv_of(page):
    return downloaded(page, page.get_by_role("button", name="Download CSV"))


def scanned(page):
    reader = (Path(__file__).parent / "built" / "qr_reader.js").read_text("utf-8")
    read = f"(png) => {{ {reader}\n return lab.readQr(png); }}"
    return page.evaluate(read, list(page.screenshot()))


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
    tabs = [Watched(browser, **options) for options in (PROJECTOR, PHONE, PHONE, PHONE)]
    teacher, ana, ben, cy = (tab.page for tab in tabs)
    with Served(out) as served:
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
        assert dots(teacher) == sorted(map(piles_of, (1, 2, 3)))

        click(teacher, "Number pad")
        click(teacher, "9")
        expect(teacher.get_by_text("4 games so far")).to_be_visible()
        teacher.get_by_label("Deal 2:").click()
        click(teacher, "Remove")
        expect(teacher.get_by_text("3 games so far")).to_be_visible()
        assert csv_of(teacher) == out.read_bytes()
        assert pool(out).table.piles.tolist() == [piles_of(1), piles_of(3), 9]
        for tab in tabs:
            tab.page.context.close()
    assert [problem for tab in tabs for problem in tab.problems if "net::" not in problem] == []


def test_on_the_site_each_phone_keeps_a_deal_of_its_own_and_calls_out(projector, visit):
    projector.get_by_label("Deck").select_option("piquet")
    projector.get_by_label("Seed").fill(str(SEED))
    click(projector, "Join")
    address, deals = scanned(projector), set()
    assert address.endswith(f"/class/play.html#seed={SEED}&deck=piquet")
    for _ in range(2):
        phone = visit(address, **PHONE)
        deal = int(re.search(r"game (\d+)", phone.locator(".sl-table").inner_text())[1])
        deals.add(deal)
        phone.reload()
        finish(phone)
        piles = len(impossible.play(Deck.piquet().shuffled(SEED, deal)).piles)
        expect(phone.get_by_text(f"You ended with {piles} piles. Tell your")).to_be_visible()
    assert len(deals) == 2
    phone.goto(address.replace("piquet", "constructor"))
    expect(phone.get_by_text("This address is not a class's")).to_be_visible()


def test_called_out_results_can_be_mended_and_outlive_the_tab(projector):
    click(projector, "Results")
    for piles in ("12", "25", "7", "25"):
        click(projector, piles)
    click(projector, "Undo")
    projector.get_by_label("A game of 12 piles").press("Enter")
    click(projector, "Remove")
    assert dots(projector) == [7, 25]
    click(projector, "Undo")
    click(projector, "Mean")
    page = projector.context.new_page()
    address = projector.url
    projector.close()
    page.goto(address)
    expect(page.get_by_text("3 games so far")).to_be_visible()  # and not the long run
    assert pool(csv_of(page)).table.piles.tolist() == [25, 7, 12]
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "New class")
    assert dots(page) == []
    click(page, "Undo")
    assert dots(page) == [7, 12, 25]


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
    for text in ("20 23", CLASS):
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


def test_the_printed_pages_fit_a_phone(visit, tmp_path):
    for path in Kit(3, seed=1).save(tmp_path)[:3]:
        page = visit(path.as_uri())
        for width in (320, 360, 414, 568, 700, 740):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate(WIDTH_FITS), (path.name, width)
