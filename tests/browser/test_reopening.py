"""Run All, save, stop JupyterLab, start it again, and run the notebook once more."""

from .hosts import IMPORTS, Lab, Watched, serve
from .players import expect

WIDGETS = "Stepper(seed=1)", "JanineTable(seed=1)", "Explorer(seed=1)"
ADVICE = "not live until the notebook is run"


def is_live(page):
    expect(page.locator(".sl-panel")).to_have_count(len(WIDGETS))
    expect(page.locator(".sl-table").nth(1)).to_be_visible()
    expect(page.locator(".sl-stand-in")).to_have_count(len(WIDGETS))
    expect(page.locator(".sl-stand-in:visible")).to_have_count(0)


def test_a_saved_table_is_a_picture_until_the_notebook_is_run_again(browser, tmp_path):
    tall = {"width": 1280, "height": 4000}  # only cells in view are drawn
    with serve("jupyterlab", tmp_path) as address:
        lab = Lab(browser, address, tmp_path)
        lab.page.set_viewport_size(tall)
        lab.run(IMPORTS, *WIDGETS)
        is_live(lab.page)
        lab.page.evaluate(f"async () => {{ await {Lab.NOTEBOOK}.context.save() }}")
        lab.page.context.close()

    with serve("jupyterlab", tmp_path) as address:
        page = Watched(browser, viewport=tall).page
        page.goto(address("lab/tree/table.ipynb"))
        expect(page.get_by_text(ADVICE).filter(visible=True)).to_have_count(len(WIDGETS))
        expect(page.get_by_role("img", name="A card table")).to_have_count(2)
        expect(page.get_by_role("img", name="Histogram of piles")).to_have_count(1)
        expect(page.get_by_text("Error displaying").filter(visible=True)).to_have_count(0)

        page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
        is_live(page)
        page.context.close()
