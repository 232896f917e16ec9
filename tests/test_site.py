"""The site's files. tests/browser/test_site.py opens them."""

import json
import posixpath
import warnings
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from solitaire_lab import stored
from solitaire_lab._common import data
from solitaire_lab.site import cells, pages, prose
from solitaire_lab.site.article import Article
from solitaire_lab.web.settings import MIME

NOTEBOOKS = sorted(data.NOTEBOOKS.glob("[!.]*.ipynb")) + sorted(
    data.NOTEBOOKS.glob("lessons/*.ipynb")
)


@pytest.fixture(scope="module")
def built():
    """The site's files, and the warnings of links to pages that do not exist."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        files = pages.contents()
    return files, [str(warning.message) for warning in caught]


@pytest.fixture(scope="module")
def parsed(built):
    files, _ = built
    return {
        address: BeautifulSoup(content, "html.parser")
        for address, content in files.items()
        if address.endswith(".html")
    }


@pytest.mark.slow
def test_every_link_and_file_is_within_the_site(built, parsed):
    files, lost = built
    assert lost == []
    anchors = {
        address: {tag["id"] for tag in page.select("[id]")} for address, page in parsed.items()
    }
    for address, page in parsed.items():
        for tag in page.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if url.scheme == "data" or (tag.name == "a" and url.scheme == "https"):
                continue
            assert not url.scheme, (address, tag)
            path = posixpath.join(posixpath.dirname(address), unquote(url.path))
            target = posixpath.normpath(path) if url.path else address
            assert target in files, (address, tag)
            heading = unquote(url.fragment).partition("&")[0]  # settings may follow it
            assert not heading or heading in anchors[target], (address, tag)


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_has_its_page_with_every_widget_live(path, parsed):
    address = path.relative_to(data.NOTEBOOKS.parent).with_suffix(".html").as_posix()
    assert parsed["index.html"].select(f'.shelf a[href="{address}"]')
    page = parsed[address]
    kinds = [
        output["data"][MIME]["kind"]
        for cell in json.loads(path.read_text("utf-8"))["cells"]
        for output in cell.get("outputs", ())
        if MIME in output.get("data", ()) and "jupyter-only" not in cell["metadata"].get("tags", ())
    ]
    assert kinds == [json.loads(part["data-settings"])["kind"] for part in page.select(".live")]
    assert not page.select(".sl-folded[open]")
    words = "".join(
        text for text in page.article.strings if not text.find_parent(["code", "math", "pre"])
    )
    assert "Run the notebook" not in page.article.get_text()
    for stray in ("Run All", "$", "<Figure", "|---", "**"):
        assert stray not in words


@pytest.mark.slow
def test_the_front_page_gives_the_stored_answers(parsed):
    words = " ".join(parsed["index.html"].select_one(".questions").get_text().split())
    estimate = stored.run("impossible_poker").win_rate()
    assert estimate.interval in words
    assert f"1 in {estimate.games / estimate.wins:.0f}" in words
    assert f"{stored.ladder().rate['best play (exact)']:.4%} with best play" in words


@pytest.mark.slow
def test_every_stored_result_has_a_link(built, parsed):
    copied = {name for name in built[0] if name.startswith("data/") and name not in parsed}
    linked = {f"data/{link['href']}" for link in parsed["data/README.html"].select("article a")}
    assert len(copied) >= 20
    assert copied <= linked


@pytest.mark.slow
def test_maintainers_pages_stand_apart(parsed):
    def listed(shelf):
        return [link["href"] for link in parsed["index.html"].select(f"#{shelf} a")]

    assert "docs/architecture.html" in listed("maintainers")
    assert "docs/rules.html" in listed("manual")
    assert not set(listed("manual")) & set(listed("maintainers"))


@pytest.mark.slow
def test_no_assignment_is_published(built):
    assert [name for name in built[0] if "homework" in name] == ["docs/homework.html"]


def test_formulas_become_mathml_but_prices_and_code_do_not():
    page = BeautifulSoup(
        prose.markdown("$a_1 * b_2 * c$ costs $5 or $6,\n`$x$`\n\n$$\na\n- \\frac{1}{2}\n$$\n"),
        "html.parser",
    )
    assert [formula["display"] for formula in page.select("math")] == ["inline", "block"]
    assert len(page.select("msub")) == 2
    assert page.select("mfrac")
    assert "costs $5 or $6,\n$x$" in page.get_text()
    assert not page.select("em, li")


def test_formulas_side_by_side_are_parted():
    assert prose.markdown(r"$$a = 1 \qquad\qquad b = 2$$").count("<math") == 2


def test_a_table_may_stand_in_a_quotation():
    assert "<td>5</td>" in prose.markdown("> Points:\n>\n> | Q | K |\n> |---|---|\n> | 5 | 2 |")


def test_a_frame_has_one_row_of_headings():
    frame = pd.DataFrame({"rate": [0.5]}, pd.Index(["thumb"], name="player"))
    page = BeautifulSoup(Article.of("a.ipynb", frame._repr_html_(), ()).body, "html.parser")
    rows = [[cell.text for cell in row.select("th, td")] for row in page.select("tr")]
    assert rows == [["player", "rate"], ["thumb", "0.5"]]


def test_printed_text_stays_text_and_what_is_for_jupyter_is_left_out():
    printed = [{"output_type": "stream", "text": [part]} for part in ("<b>one", "\x1b[1m two\n")]
    notebook = [
        {"cell_type": "markdown", "metadata": {"tags": ["jupyter-only"]}, "source": "Run it."},
        {"cell_type": "markdown", "metadata": {}, "source": 'A<span class="jupyter-only">B</span>'},
        {"cell_type": "code", "metadata": {}, "source": "x < 1", "outputs": printed},
    ]
    html = cells.notebook(json.dumps({"cells": notebook}), None, code_open=False)
    page = BeautifulSoup(Article.of("notebooks/a.ipynb", html, ()).body, "html.parser")
    assert [tag.get_text() for tag in page.select("p, pre")] == ["A", "x < 1", "<b>one two"]


@pytest.mark.parametrize(("tags", "kept"), [([], "kind seed step"), (["any-deal"], "kind")])
def test_a_table_beside_text_about_any_deal_loses_its_seed(tags, kept):
    shown = {"output_type": "display_data", "data": {MIME: {"kind": "", "seed": "1", "step": 2}}}
    cell = {"cell_type": "code", "metadata": {"tags": tags}, "source": "t", "outputs": [shown]}
    page = cells.notebook(json.dumps({"cells": [cell]}), lambda kept, _: " ".join(kept), False)
    assert f'"output">{kept}<' in page


def test_links_follow_their_pages_and_a_lost_one_is_reported():
    text = "[a](../../docs/rules.md#The-Rules) [b](../../README.md) [c](../../x.py) [d](gone.ipynb)"
    with pytest.warns(UserWarning, match=r"links to gone\.ipynb"):
        article = Article.of(
            "notebooks/lessons/1.ipynb", prose.markdown(text), {"docs/rules.html", "index.html"}
        )
    assert article.body.strip() == (
        '<p><a href="../../docs/rules.html#the-rules">a</a> '
        '<a href="../../index.html">b</a> c d</p>'
    )
