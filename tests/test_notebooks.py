"""Every notebook survives being changed, and is stored fit to read."""

import re

import pytest
from notebook_runner import (
    FOLDER,
    NOTEBOOKS,
    kernel,
    outputs,
    read,
    settings_cells,
    with_other_settings,
)

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def run():
    with kernel() as run:
        yield run


def complaints(notebook):
    return [out.text for out in outputs(notebook) if out.get("name") == "stderr"]


@pytest.mark.slow
@each_notebook
def test_notebook_runs_with_another_deck_few_games_and_another_seed(run, path):
    notebook = run(with_other_settings(read(path)))
    assert not [text for text in complaints(notebook) if "Warning" in text]
    words = [out.get("text") or out.data.get("text/plain", "") for out in outputs(notebook)]
    assert not [text for text in words if re.search(r"\b(nan|inf)\b", text)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"DECK": "Deck.poker()", "GAMES": "30_000"}, "4 of the 4 rates agree"),
        ({"DECK": "Deck.poker()", "GAMES": "1"}, "too few"),
        ({"DECK": "Deck.piquet().packs(2)"}, "and this run is not"),
    ],
)
def test_the_article_is_compared_only_where_it_applies(run, settings, sentence):
    notebook = read(FOLDER / "01_impossible_solitaire.ipynb")
    shown = outputs(run(with_other_settings(notebook, **settings)))
    assert any(sentence in out.get("data", {}).get("text/markdown", "") for out in shown)


@each_notebook
def test_settings_stand_one_to_a_line_and_are_used(path):
    notebook = read(path)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = re.findall(r"(?m)^(DECK|GAMES|SEED)\b", code)
    in_the_cell = [
        re.match(r"\w+", line)[0]
        for cell in settings_cells(notebook)
        for line in cell.source.splitlines()
        if re.match("(DECK|GAMES|SEED) = ", line)
    ]
    assert names == in_the_cell
    assert [name for name in names if len(re.findall(rf"\b{name}\b", code)) < 2] == []


@each_notebook
def test_notebook_is_stored_with_clean_outputs(path):
    notebook = read(path)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not complaints(notebook)
    assert not re.search(r"site-packages|ipykernel_\d|widget-view", path.read_text("utf-8"))


@each_notebook
def test_every_stored_figure_has_a_text_alternative(path):
    for data in (out.get("data", {}) for out in outputs(read(path))):
        alternatives = re.findall('<img alt="([^"]*)"|<img ', data.get("text/html", ""))
        if "image/png" in data and not alternatives:
            alternatives = [data["text/plain"]]
        for words in alternatives:
            assert re.match("(?!A chart[:.]|<Figure).{20}", words), "call plots.describe on it"


@each_notebook
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!http|#)([^)#]+)", prose)
    assert [link for link in links if not (path.parent / link).exists()] == []
