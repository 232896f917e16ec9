"""Every link opens in Jupyter, which reaches nothing above its root."""

import json
import re
from pathlib import Path

import pytest

from solitaire_lab.cli import main

ROOT = Path(__file__).parents[1]


def prose_of(page):
    text = page.read_text("utf-8")
    if page.suffix == ".md":
        return text
    cells = json.loads(text)["cells"]
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    sources = [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]
    return "\n".join(map("".join, sources + [data.get("text/markdown", "") for data in outputs]))


def pages_in(folder):
    pages = [*folder.rglob("*.ipynb"), *folder.rglob("*.md")]
    return sorted(page for page in pages if ".ipynb_checkpoints" not in page.parts)


def links_in(page):
    return re.findall(r"\]\((?!http|#)([^)#]+)", prose_of(page))


def lost_links(pages, root):
    targets = {
        (page, link): (page.parent / link).resolve() for page in pages for link in links_in(page)
    }
    assert len(targets) > 30
    return [key for key, it in targets.items() if not (it.is_file() and it.is_relative_to(root))]


def test_every_link_opens_under_make_lab():
    root = re.search(r"jupyter lab .*--ServerApp.root_dir=(\S+)", (ROOT / "Makefile").read_text())[
        1
    ]
    assert lost_links(pages_in(ROOT / "notebooks"), (ROOT / root).resolve()) == []


@pytest.mark.slow
def test_every_link_opens_in_a_copy_and_no_solution_is_in_it(tmp_path):
    assert main(["notebooks", str(tmp_path)]) == 0
    assert lost_links(pages_in(tmp_path), tmp_path.resolve()) == []
    originals = sorted((ROOT / "notebooks").glob("[!.]*.ipynb"))
    for original in originals:
        assert len(links_in(tmp_path / original.name)) == len(links_in(original))
    assert (tmp_path / "data/published.csv").read_bytes() == (
        ROOT / "data/published.csv"
    ).read_bytes()
    assert not [
        path for path in tmp_path.rglob("*.ipynb") if b"BEGIN SOLUTION" in path.read_bytes()
    ]
