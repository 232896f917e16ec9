"""A lesson in JupyterLab: rehearsed, saved, and opened again for the class."""

import json

import pytest
from notebook_runner import FOLDER

from .players import expect

NAME = "3_is_it_wrong.ipynb"


def open_lesson(lab):
    lab.command("docmanager:open", path=NAME)
    kernel = f"{lab.NOTEBOOK}.sessionContext.session.kernel".replace(".", "?.")
    lab.page.wait_for_function(f"{kernel}?.status === 'idle'")
    return lab.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")


def close_lesson(lab):
    lab.page.evaluate(f"() => {lab.NOTEBOOK}.dispose()")


@pytest.fixture
def lesson(lab):
    content = json.loads((FOLDER / "lessons" / NAME).read_text("utf-8"))
    lab.page.evaluate(
        """([name, content]) =>
            jupyterapp.serviceManager.contents.save(name, { type: "notebook", content })""",
        [NAME, content],
    )
    usual = lab.page.viewport_size
    lab.page.set_viewport_size(usual | {"height": 12_000})  # only cells in view are drawn
    yield open_lesson(lab)
    lab.page.set_viewport_size(usual)
    lab.page.evaluate(f"() => {lab.NOTEBOOK}.sessionContext.shutdown()")
    close_lesson(lab)
    lab.command("docmanager:open", path="table.ipynb")


def reveals_nothing(lesson):
    expect(lesson.get_by_text("Result 5", exact=True)).to_be_visible()
    expect(lesson.locator("details[open]")).to_have_count(0)
    expect(lesson.locator(".jp-OutputArea img:visible")).to_have_count(0)
    expect(lesson.locator(".jp-OutputArea").get_by_text("happens to 34%")).to_be_hidden()


def open_every_fold(lesson):
    for summary in lesson.locator("summary:visible").all():
        summary.click()


def test_a_rehearsed_lesson_opens_with_nothing_revealed(lab, lesson):
    reveals_nothing(lesson)
    lab.command("notebook:run-all-cells")
    expect(lesson.locator(".sl-fold")).to_be_visible()
    reveals_nothing(lesson)

    open_every_fold(lesson)
    expect(lesson.locator(".jp-OutputArea").get_by_text("happens to 34%")).to_be_visible()
    expect(lesson.get_by_role("img", name="100 intervals")).to_have_count(2)
    menu = lesson.get_by_label("Games", exact=True)
    assert menu.locator("option").all_inner_texts() == ["1,000", "10,000", "100,000"]

    # In a low window most cells are out of view when the lesson is run again.
    tall = lab.page.viewport_size
    lab.page.set_viewport_size(tall | {"height": 700})
    lab.command("notebook:run-all-cells")
    lab.page.set_viewport_size(tall)
    expect(lesson.locator(".sl-fold")).to_be_visible()
    reveals_nothing(lesson)

    open_every_fold(lesson)
    lab.command("docmanager:save")
    close_lesson(lab)
    reveals_nothing(open_lesson(lab))
