"""Runs notebooks from top to bottom. As a script, it stores their outputs and times them."""

import html
import os
import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from solitaire_lab.display import SHUT_FOLDS, STAND_IN
from solitaire_lab.plots import style

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(p for p in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)
OTHER_SETTINGS = {"DECK": "Deck.spanish(40)", "GAMES": "2e2", "SEED": "42"}
LIVE = "application/vnd.jupyter.widget-view+json"
STILL = r'<img alt="(?P<alt>[^"]*)" width="(?P<width>\d+)"[^>]*base64,(?P<png>[^"]*)">'


def read(path):
    return nbformat.read(path, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def settings_cells(notebook):
    return [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", ())]


def with_other_settings(notebook, **settings):
    """Another deck, few games and another seed; or what a line's "# try ..." comment suggests."""

    def changed(line):
        name, suggestion = line["name"], line["rest"].partition("# try ")[2]
        return f"{name} = {suggestion or (OTHER_SETTINGS | settings).get(name, line['rest'])}"

    for cell in settings_cells(notebook):
        cell.source = re.sub(r"(?m)^(?P<name>[A-Z_]+) = (?P<rest>.*)$", changed, cell.source)
    return notebook


def folded_numbers(lesson):
    """The bold words in each of a lesson's folded explanations and answers, by title."""
    prose = "\n".join(cell.source for cell in read(FOLDER / "lessons" / f"{lesson}.ipynb").cells)
    folds = re.findall(r"<summary>(\w+ \d+).*?</summary>(.*?)</details>", prose, re.DOTALL)
    return {title: re.findall(r"\*\*(.+?)\*\*", text) for title, text in folds}


@contextmanager
def kernel(**variables):
    """Yields a function that runs a notebook. Each starts with no names, but loads no code anew."""
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    client = NotebookClient(
        nbformat.v4.new_notebook(),
        kernel_name="python3",
        timeout=900,
        startup_timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(FOLDER)}},
    )

    def run(notebook):
        client.nb = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("%reset -f")])
        client.execute_cell(client.nb.cells[0], 0)
        client.nb = notebook
        client.reset_execution_trackers()
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
        return notebook

    with client.setup_kernel(env=environment | variables):
        yield run


def is_for_a_kernel(output):
    """A finished progress bar, the script that shuts the folds, or a widget's hidden stand-in."""
    data = output.get("data", {})
    markup = data.get("text/html", "")
    return data == {"text/plain": ""} or markup == SHUT_FOLDS or STAND_IN in markup


def without_a_kernel(output):
    """A widget cannot outlive its kernel, but its still can, as any other picture is stored."""
    data = output.get("data", {})
    data.pop(LIVE, None)
    still = re.fullmatch(STILL, data.get("text/html", ""))
    if not still:
        return [output]
    picture, words = style.outputs(html.unescape(still["alt"]), still["png"], int(still["width"]))
    del data["text/html"]
    picture["data"] = data | picture["data"]
    return [nbformat.v4.new_output("display_data", **part) for part in (picture, words)]


def tidied(notebook):
    """The notebook as it is stored: the same on every machine, and whole without a kernel."""
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            shown = [output for output in cell.outputs if not is_for_a_kernel(output)]
            cell.outputs = [kept for output in shown for kept in without_a_kernel(output)]
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = cell.execution_count
    return notebook


def stored(notebook):
    with kernel(SOLITAIRE_LAB_STORING="1") as run:
        return tidied(run(notebook))


if __name__ == "__main__":
    for path in sys.argv[1:] or NOTEBOOKS:
        started = time.perf_counter()
        nbformat.write(stored(read(path)), path)
        print(f"{Path(path).name}: {time.perf_counter() - started:.0f} s")
