"""Runs notebooks from top to bottom. As a script, it stores their outputs and times them."""

import os
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(p for p in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)


def is_progress_bar(output):
    return "%|" in output.get("data", {}).get("text/plain", "")[:12]


def run(path):
    notebook = nbformat.read(path, as_version=4)
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=900,
        startup_timeout=300,
        record_timing=False,
        store_widget_state=False,
        resources={"metadata": {"path": str(Path(path).parent)}},
    ).execute(env=environment)
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_progress_bar(output)]
            for output in cell.outputs:  # a widget cannot outlive its kernel, but its text can
                output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


if __name__ == "__main__":
    for path in sys.argv[1:] or NOTEBOOKS:
        started = time.perf_counter()
        nbformat.write(run(path), path)
        print(f"{Path(path).name}: {time.perf_counter() - started:.0f} s")
