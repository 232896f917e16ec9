"""What a notebook shows of a long run, seen through a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

SETUP = """
import os, signal, time
from solitaire_lab import runs, simulate
runs.progress.PROGRESS_SECONDS = 0
"""
FINISHED = "simulate(lambda deck: time.sleep(0.01) or 3, 100, seed=1).games"
STOPPED = "simulate(lambda deck: os.kill(os.getpid(), signal.SIGINT) or time.sleep(1), 10**6)"


@pytest.mark.slow
@pytest.mark.skipif("os.name != 'posix'", reason="sends SIGINT")
def test_a_finished_bar_leaves_no_widget_and_stop_leaves_a_few_lines():
    cells = [nbformat.v4.new_code_cell(source) for source in (SETUP, FINISHED, STOPPED)]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells), allow_errors=True).execute()
    _, finished, stopped = notebook.cells
    assert [output.data for output in finished.outputs] == [
        {"text/plain": ""},
        {"text/plain": "100"},
    ]
    [error] = stopped.outputs
    assert error.ename == "KeyboardInterrupt"
    assert len(error.traceback) == 2
    assert "checkpoint=" in error.traceback[-1]
