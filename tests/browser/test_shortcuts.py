"""No key that is pressed in a widget changes the user's code, in JupyterLab or in Notebook 7."""

import pytest

from .hosts import Lab, serve
from .players import at_step, click, expect, press

# To a notebook these delete, cut, insert, retype, merge, move, split and undo cells.
EDITS = ("d", "d", "x", "a", "b", "m", "1", "z", "Shift+M", "Control+Shift+ArrowUp")
EDITS += ("Control+Shift+Minus", "Alt+Enter", "Control+z")
WATCH = """() => {
    if (!window.commands)
        jupyterapp.commands.commandExecuted.connect((_, { id }) => commands.push(id));
    window.commands = [];
}"""
PANELS = {
    "Stepper(seed=1)": "Seed",
    "Explorer(seed=1)": "Seed",
    "classroom.KitBox()": "Most piles that win",
    "classroom.PoolBox('12 25 7')": "Pile counts",
}


@pytest.fixture(scope="module", params=["jupyterlab", "notebook"])
def jupyter(request, browser, tmp_path_factory):
    if request.param == "jupyterlab":
        yield request.getfixturevalue("shared_lab")
        return
    folder = tmp_path_factory.mktemp("notebook")
    with serve("notebook", folder) as address:
        notebook = Lab(browser, address, folder, "notebook")
        yield notebook
        notebook.page.context.close()


def shown(jupyter, source):
    """The widget's panel. Its cell ends in a typed comment, which an undo would take away."""
    page = jupyter.page
    jupyter.run("from solitaire_lab import classroom", source, "pass")
    panel = page.locator(".sl-panel")
    expect(panel.locator("button, select").first).to_be_visible()
    expect(panel.locator(".sl-guarded")).to_be_attached()
    page.locator(".cm-content").nth(1).click()
    page.keyboard.press("Control+End")
    page.keyboard.type("  # mine")
    page.evaluate(WATCH)
    return panel, jupyter.cells


def untouched(jupyter, cells):
    commands = jupyter.page.evaluate("commands")
    assert (jupyter.cells, [it for it in commands if it.startswith(("notebook", "edit"))]) == (
        cells,
        [],
    )


def test_arrows_step_and_d_deals(jupyter):
    panel, cells = shown(jupyter, "Stepper(seed=1)")
    table = panel.locator(".sl-table")
    table.locator(".sl-title").click()
    press(table, "ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp")
    at_step(table, 2)
    untouched(jupyter, cells)
    panel, cells = shown(jupyter, "Stepper(seed=1, play=True)")
    table.locator(".sl-title").click()
    press(table, "d", "d")
    at_step(table, 2)
    untouched(jupyter, cells)


@pytest.mark.parametrize(
    "source",
    [
        *PANELS,
        "JanineTable(seed=1)",
        "classroom.LiveChart(classroom.charts.at_least_one, chance=[0.1, 0.2])",
    ],
)
def test_no_control_lets_an_edit_through(jupyter, source):
    panel, cells = shown(jupyter, source)
    panel.click(position={"x": panel.bounding_box()["width"] - 2, "y": 2})  # beside the controls
    press(panel, *EDITS)
    for kind in ("button", "select", "input", "textarea", "[tabindex='0']"):
        for control in panel.locator(f"{kind}:visible").all()[:1]:
            control.focus()
            press(panel, *(key for key in EDITS if (kind, key) != ("button", "Alt+Enter")))
    untouched(jupyter, cells)


@pytest.mark.parametrize(("source", "label"), [*PANELS.items(), ("Stepper(seed=2)", "Your deck")])
def test_undo_and_shift_enter_stay_in_a_field(jupyter, source, label):
    panel, cells = shown(jupyter, source)
    if label == "Your deck":
        click(panel, "Paste a deck")
    field = panel.get_by_label(label, exact=True).first
    before = field.input_value()
    field.click()
    press(panel, "End", "7", "Control+z")
    expect(field).to_have_value(before)
    press(panel, "Control+z", "Control+z")  # a browser's own undo goes on to what was typed before
    field.click()
    press(panel, "End", "7", "Shift+Enter", "Control+Enter")
    assert "7" in field.input_value()
    untouched(jupyter, cells)


def test_saving_running_and_leaving_still_work(jupyter):
    panel, _ = shown(jupyter, "Stepper(seed=1)")
    page = jupyter.page
    click(panel, "Forward")
    press(panel, "Escape")
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    for key, command in [("Control+s", "save"), ("Shift+Enter", "run")]:
        click(panel, "Forward")
        press(panel, key)
        page.wait_for_function("name => commands.some((id) => id.includes(name))", arg=command)
