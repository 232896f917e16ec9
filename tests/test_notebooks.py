import re

import nbformat
import pytest
from notebook_runner import NOTEBOOKS, run

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_notebook
def test_notebook_runs_without_a_warning(path):
    streams = [out.text for out in outputs(run(path)) if out.get("name") == "stderr"]
    assert not [text for text in streams if "Warning" in text]


@each_notebook
def test_notebook_is_stored_with_clean_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not [out for out in outputs(notebook) if out.get("name") == "stderr"]
    assert not re.search(r"site-packages|ipykernel_\d", path.read_text("utf-8"))


@each_notebook
def test_links_lead_somewhere(path):
    cells = nbformat.read(path, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!http|#)([^)#]+)", prose)
    assert [link for link in links if not (path.parent / link).exists()] == []
