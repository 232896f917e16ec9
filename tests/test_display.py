"""Computed sentences, folds and text alternatives, as a notebook receives them."""

import base64
import io

import matplotlib.pyplot as plt
import nbformat
import pytest
from bs4 import BeautifulSoup
from notebook_runner import LIVE, kernel
from PIL import Image

from solitaire_lab import plots
from solitaire_lab.plots import style

IMPORTS = "from solitaire_lab import plots\nfrom solitaire_lab.display import folded, say\n"


@pytest.fixture(scope="module")
def shown():
    """What a cell shows."""

    def outputs(source):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS + source)])
        return run(notebook).cells[0].outputs

    with kernel() as run:
        yield outputs


@pytest.mark.slow
def test_a_sentence_is_markdown(shown):
    (output,) = shown("say(f'**{6 * 7}** piles')")
    assert output.data["text/markdown"] == "**42** piles"


@pytest.mark.slow
def test_a_fold_holds_all_that_its_block_shows_and_is_shut(shown):
    output, for_export = shown(
        "import pandas\n"
        "with folded('Result <1>'):\n"
        "    print('3 < 4')\n"
        "    display(pandas.DataFrame({'wins': [17]}))\n"
        "    plots.describe(plots.axes(None, 'x', 'y'), 'A \"flat\" line')"
    )
    page = output.data["text/html"]
    assert page.startswith('<details class="sl-folded"><summary')
    assert page.endswith("</details>")
    for part in ("Result &lt;1&gt;", "3 &lt; 4", "<td>17</td>", 'alt="A &quot;flat&quot; line"'):
        assert part in page
    assert output.data["text/plain"].split() == ["Result", "<1>", "3", "<", "4", "wins", "0", "17"]
    assert for_export.data["image/png"] in page
    assert not BeautifulSoup(for_export.data["text/html"], "html.parser").get_text()


@pytest.mark.slow
def test_a_figure_is_one_png_and_then_its_words(shown):
    picture, words = shown("plots.describe(plots.axes(None, 'x', 'y'), '3 < 4');")
    assert picture.data.keys() == {"image/png", "text/plain"}
    assert picture.metadata["image/png"]["alt"] == "3 < 4"
    assert BeautifulSoup(words.data["text/html"], "html.parser").get_text() == "3 < 4"


@pytest.mark.slow
def test_a_fold_leaves_out_earlier_figures_and_live_widgets(shown):
    fold, widget, figure, _ = shown(
        "import ipywidgets\n"
        "plots.describe(plots.axes(None, 'x', 'y'), 'Earlier')\n"
        "with folded():\n"
        "    display(ipywidgets.Button())"
    )
    assert "<img" not in fold.data["text/html"]
    assert LIVE in widget.data
    assert figure.data["text/plain"] == "Earlier"


@pytest.mark.slow
def test_a_table_and_its_stand_in_come_after_a_fold(shown):
    fold, table, stand_in = shown(
        "from solitaire_lab.widgets import Stepper\nwith folded():\n    display(Stepper(seed=1))"
    )
    assert "<img" not in fold.data["text/html"]
    assert table.data.keys() >= {LIVE, "image/png"}
    assert table.data["image/png"] in stand_in.data["text/html"]


@pytest.mark.slow
def test_an_error_in_a_fold_is_not_hidden(shown):
    with pytest.raises(Exception, match="ZeroDivisionError"):
        shown("with folded():\n    1 / 0")


def test_a_figure_is_described_chart_by_chart():
    figure, (left, right) = plt.subplots(1, 2)
    plots.describe(left, "Rising.")
    plots.axes(right, "Cards", "Piles")
    assert style.description(figure) == "Rising. A chart: Piles against Cards."


def test_a_picture_keeps_its_flat_colours():
    ax = plots.axes(None, "x", "y", size=(2, 1.5))
    ax.bar([0, 1], [1, 1], color=[plots.BLUE, plots.ORANGE])
    data, _ = style.png(ax.figure)
    counts = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB").getcolors()
    commonest = {colour for _, colour in sorted(counts)[-3:]}
    assert commonest == {(255, 255, 255), (0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00)}
