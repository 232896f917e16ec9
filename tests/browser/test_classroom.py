"""The classroom kit: on paper, on a phone, and in JupyterLab."""

import re
from pathlib import Path

import pytest

from solitaire_lab import Deck
from solitaire_lab.classroom import Kit

from .hosts import STALL
from .players import expect

IMPORT = "from solitaire_lab import classroom\n"
AGREE = "Yes, count these"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("deck", ["poker", "spanish-40"])
def test_each_worksheet_and_the_rules_print_on_one_page(visit, tmp_path, paper, deck):
    Kit(3, seed=1, deck=Deck.named(deck), title="A long title " * 6).save(tmp_path)
    for name, pages in {"worksheets": 3, "rules": 1, "answer_key": 1}.items():
        page = visit((tmp_path / f"{name}.html").as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
        assert page.evaluate(
            "[...document.querySelectorAll('.sheet')].every((s) => s.scrollWidth <= s.clientWidth)"
        )


def test_the_class_page_works_on_a_phone_and_keeps_the_endings(visit, tmp_path):
    kit = Kit(8, seed=1)
    kit.save(tmp_path)
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    page = visit((tmp_path / "deals.html").as_uri() + "#7", **phone)
    menu = page.get_by_label("Deal", exact=True)
    expect(menu.locator("option:checked")).to_have_text("Deal 7")
    assert menu.locator("option").all_inner_texts() == [f"Deal {n}" for n in range(1, 9)]
    page.get_by_role("button", name="Forward").tap()
    expect(page.locator(".sl-table")).to_contain_text("51")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_teacher_makes_a_kit_and_the_pooling_form_follows_it(lab):
    lab.run(IMPORT + "maker = classroom.KitBox(seed=3); maker", "classroom.PoolBox(kit=maker)")
    objectives = lab.page.get_by_label("Most piles that win")
    expect(objectives).to_have_count(2)
    objectives.first.fill("12")
    lab.page.get_by_role("button", name="Make the kit").click()
    for name, contents in Kit(30, seed=3, objective=12).files().items():
        with lab.page.expect_download() as download:
            lab.page.get_by_role("link", name=name).click()
        assert download.value.path().read_bytes() == contents
        assert download.value.suggested_filename == f"poker_seed3_{name}"
    expect(objectives.last).to_have_value("12")


def test_pasted_results_are_pooled_and_names_stay_text(lab):
    lab.run(IMPORT + "classroom.PoolBox()")
    name = "<img src=x onerror=alert(1)> $x^2$"
    text = f"Name\tPiles\n{name}\t4\n\nBen\t61\n=1+1\t20\nCy\t30"
    lab.page.get_by_label("Pile counts").fill(text)
    box = lab.page.locator(".sl-class")
    expect(box.get_by_role("alert")).to_contain_text("Row 4 (Ben): 61 is impossible")
    expect(box.get_by_role("status")).to_have_count(0)
    expect(box.get_by_label("Count row 4")).to_have_count(0)
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 3 games")
    expect(box.get_by_role("status")).to_contain_text(f"by {name}.")
    expect(box.locator("img")).to_have_count(1)
    expect(box.locator("td.sl-counted")).to_have_text(["4", "20", "30"])
    expect(box.locator("td.sl-problem")).to_have_text(["61"])
    with lab.page.expect_download() as download:
        box.get_by_role("link").click()
    assert '"\'=1+1",20' in download.value.path().read_text("utf-8-sig")


def test_a_teacher_picks_columns_and_rows_and_uploads_files(lab):
    lab.run(IMPORT + "classroom.PoolBox('Wer,Eins,Zwei\\nAna,9,12\\nBen,24,13')")
    box = lab.page.locator(".sl-class")
    expect(box.get_by_role("alert")).to_contain_text("could each hold the counts")
    box.get_by_label("Column B").select_option("piles")
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 2 games")
    box.get_by_label("Column C").select_option("piles")
    expect(box.get_by_text("Count 2 students with 4 games")).to_be_visible()
    expect(box.get_by_role("status")).to_have_count(0)
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 4 games")
    box.get_by_label("Count row 2").click()
    expect(box.get_by_alt_text("0 of 2 games")).to_be_visible()
    box.get_by_label("Column C").select_option("how many")
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("0 of 13 games")

    upload = box.locator("input[type=file]")
    upload.set_input_files(Path(__file__).parents[1] / "saved_sheets" / "class.xlsx")
    expect(box.get_by_role("alert")).to_contain_text("Row 10 may be a student or a summary")
    box.get_by_label("Count row 10").click()
    expect(box.locator("td.sl-counted")).to_have_text(["19", "24", "8", "31", "10"])
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("by Борис")
    upload.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": b"9\n" * 10**6})
    expect(box.get_by_role("alert").first).to_contain_text("over the limit of 1 MB")
    expect(box.get_by_role("status")).to_contain_text("2 of 5 games")


def test_a_browser_that_stalls_while_the_pooling_form_loads_can_upload_and_agree(lab):
    lab.page.evaluate(STALL, 3)
    lab.run(IMPORT + "classroom.PoolBox()")
    box = lab.page.locator(".sl-class")
    sheet = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"Name,Piles\nAna,9\nBen,24"}
    box.locator("input[type=file]").set_input_files(sheet)
    assert lab.page.evaluate("window.stalled")
    expect(box.locator("td.sl-counted")).to_have_text(["9", "24"])
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 2 games")


def test_ignoring_a_column_in_question_answers_the_question(lab):
    lab.run(IMPORT + "classroom.PoolBox('Name,Piles,Again\\nAna,9,12\\nBen,24,13')")
    box = lab.page.locator(".sl-class")
    question, menu = box.get_by_text("Only B is counted"), box.get_by_label("Column C")
    expect(question).to_be_visible()
    expect(menu.locator("option:checked")).to_have_text("choose…")
    menu.select_option(label="ignore")
    expect(question).to_have_count(0)
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 2 games")


def test_the_counted_column_is_in_view_and_a_row_can_be_left_out(lab):
    rows = [("Name", "Piles"), ("Ana", 9), ("Ben", 24), ("Sieger", 6)]
    text = "\n".join(f"{name},{'a long answer to a question,' * 12}{n}" for name, n in rows)
    lab.run(IMPORT + f"classroom.PoolBox({text!r})")
    box = lab.page.locator(".sl-class")
    expect(box.locator("td.sl-counted").first).to_be_in_viewport(ratio=0.9)
    box.get_by_label("Count row 4").click()
    expect(box.get_by_text("Count 2 students")).to_be_visible()
    box.get_by_role("button", name=AGREE).click()
    expect(box.get_by_role("status")).to_contain_text("1 of 2 games")
    expect(box.locator("td.sl-counted").first).to_be_in_viewport(ratio=0.9)


def test_a_cyrillic_file_is_read_through_the_menu_of_code_pages(lab):
    lab.run(IMPORT + "classroom.PoolBox()")
    box = lab.page.locator(".sl-class")
    data = "Имя;Стопки\nАнна;9\nБорис;24".encode("cp1251")
    sheet = {"name": "class.csv", "mimeType": "text/csv", "buffer": data}
    box.locator("input[type=file]").set_input_files(sheet)
    box.get_by_label("code page").select_option(label="Cyrillic (Windows-1251)")
    expect(box.get_by_text("Анна 9, Борис 24")).to_be_visible()


def test_keys_typed_in_the_form_never_reach_the_notebook(lab):
    lab.run(IMPORT + "classroom.PoolBox('Ana,9\\nBen,24')")
    cells, field = lab.cells, lab.page.get_by_label("Pile counts")
    expect(lab.page.get_by_role("button", name=AGREE)).to_be_visible()
    field.click()
    for key in ("ControlOrMeta+End", "Shift+Enter", "7", "ControlOrMeta+z"):
        lab.page.keyboard.press(key)
    expect(field).to_have_value(re.compile(r"^Ana,9\nBen,24\n?$"))
    expect(field).to_be_focused()
    for control in ("Count row 1", "Column A"):
        lab.page.get_by_label(control).focus()
        lab.page.keyboard.type("dd")
    assert lab.cells == cells


def test_after_a_restart_of_the_kernel_the_form_says_what_to_do(lab):
    lab.run(IMPORT + "classroom.PoolBox('Ana,9\\nBen,24')", "classroom.PoolBox()")
    agree = lab.page.get_by_role("button", name=AGREE)
    expect(agree).to_be_enabled()
    expect(lab.page.get_by_role("button", name="Upload a sheet")).to_have_count(2)
    lab.restart()
    expect(lab.page.get_by_role("alert").get_by_text("Run All Cells")).to_have_count(2)
    expect(agree).to_be_disabled()
    field = lab.page.get_by_label("Pile counts").first
    field.click()  # so that the counts can be copied
    expect(field).to_be_focused()


def test_a_live_chart_is_redrawn_in_place(lab):
    lab.run(IMPORT + "classroom.LiveChart(classroom.charts.at_least_one, chance=[0.5, 0.01])")
    lab.page.get_by_label("Chance", exact=True).select_option("0.01")
    expect(lab.page.get_by_alt_text("a chance of 1%")).to_be_visible()
    expect(lab.page.locator(".jp-OutputArea img:visible")).to_have_count(1)


def test_cells_copied_from_a_table_are_pasted_through_the_clipboard(lab):
    table = "<table id=marks><tr><th>Name<th>Piles<tr><td>Li, Ana<td>9<tr><td>Ben<td>24</table>"
    lab.run(IMPORT + "classroom.PoolBox()")
    field = lab.page.get_by_label("Pile counts")
    expect(field).to_be_visible()
    lab.page.evaluate(
        """table => {
            document.body.insertAdjacentHTML("beforeend", table);
            marks.style.userSelect = "text";
            getSelection().selectAllChildren(marks);
        }""",
        table,
    )
    lab.page.keyboard.press("ControlOrMeta+C")
    lab.page.evaluate("marks.remove()")
    field.press("ControlOrMeta+V")
    expect(lab.page.locator("td.sl-counted")).to_have_text(["9", "24"])
    lab.page.get_by_role("button", name=AGREE).click()
    expect(lab.page.locator(".sl-class").get_by_role("status")).to_contain_text("by Li, Ana")
