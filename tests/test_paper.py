"""Notebooks leave through nbconvert whole, and the examples of docs/paper.md can be used."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from nbconvert import LatexExporter, MarkdownExporter
from notebook_runner import FOLDER, outputs, read

from solitaire_lab import __version__

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/paper.md").read_text("utf-8")
TABLE = re.search(r"(?s)\\begin\{tabular\}.*\\end\{tabular\}", PAGE)[0]
CITATION = re.search(r"(?s)```bibtex\n(.*?)```", PAGE)[1]
LESSON = FOLDER / "lessons/1_counting.ipynb"  # it has figures, stills and folds

needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, ["pandoc", "xelatex", "bibtex"])), reason="needs pandoc and XeLaTeX"
)


def pictures(notebook):
    return [
        out.data["image/png"] for out in outputs(notebook) if "image/png" in out.get("data", {})
    ]


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]


def compiled(folder):
    run(folder, "xelatex", "-interaction=nonstopmode", "paper.tex")
    return (folder / "paper.log").read_text("utf-8", "replace")


@pytest.mark.slow
def test_markdown_has_each_figure_as_a_file_with_its_words():
    text, resources = MarkdownExporter().from_notebook_node(read(LESSON))
    unfolded = re.sub(r"(?s)<details .*?</details>", "", text)
    assert "base64" not in unfolded
    assert len(resources["outputs"]) == len(pictures(read(LESSON)))
    assert unfolded.count("![png]") == unfolded.count("sl-spoken") >= 5
    assert "A card table. 3 piles, 49 cards left." in unfolded


@needs_tex
@pytest.mark.slow
def test_a_pdf_has_every_picture_result_and_suit(tmp_path):
    exporter = LatexExporter(template_file=str(ROOT / "docs/pdf.tex.j2"))
    text, resources = exporter.from_notebook_node(read(LESSON))
    assert text.count(r"\adjustimage{") == len(pictures(read(LESSON))) >= 6
    assert "384 of 720 orders" in text  # from inside a fold
    for name, contents in (resources["outputs"] | {"paper.tex": text.encode()}).items():
        (tmp_path / name).write_bytes(contents)
    assert "Missing character" not in compiled(tmp_path)


def test_the_table_has_no_bare_percent_sign():
    assert TABLE.count("%") == TABLE.count(r"\%") > 0


def test_the_citation_is_that_of_the_citation_file():
    facts = (ROOT / "CITATION.cff").read_text("utf-8")
    for name in ("title", "version", "  - name"):
        assert re.search(rf"(?m)^{name}: (.*)", facts)[1] in CITATION
    assert __version__ in CITATION


@needs_tex
@pytest.mark.slow
def test_the_table_and_the_citation_compile(tmp_path):
    (tmp_path / "lab.bib").write_text(CITATION)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        + TABLE
        + r"\cite{solitairelab}\bibliographystyle{plain}\bibliography{lab}\end{document}"
    )
    compiled(tmp_path)
    run(tmp_path, "bibtex", "paper")
    assert "The Solitaire Lab developers" in (tmp_path / "paper.bbl").read_text()
