"""A notebook as HTML, from its cells and their stored outputs. Nothing is run."""

import html
import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from solitaire_lab.plots.style import SPOKEN, image
from solitaire_lab.site import prose
from solitaire_lab.web.settings import MIME

JUPYTER_ONLY = "jupyter-only"  # a cell's tag, or a class, for what is untrue of a page
ANY_DEAL = "any-deal"  # a cell's tag: its text fits any deal, so its table draws a fresh one
ONE_DEAL = ("seed", "moves", "step")  # the settings that such a table leaves out
DEFINITION = re.compile(r"^(def|class) ", re.MULTILINE)
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")

Json = dict[str, Any]
# From a widget's settings, and what a reader without JavaScript sees, to its place in the page.
Widgets = Callable[[Json, str], str]


def _joined(text: str | list[str]) -> str:
    return "".join(text)


def _printed(text: str) -> str:
    return f'<pre class="printed">{html.escape(TERMINAL_COLOUR.sub("", text).rstrip())}</pre>'


def _still(output: Json) -> str:
    """The richest form of an output that needs no script."""
    data = output["data"]
    words = _joined(data.get("text/plain", ""))
    if "text/html" in data:
        markup = _joined(data["text/html"])
        return "" if f'class="{SPOKEN}"' in markup else markup  # a page has the words in the alt
    if "image/png" in data:
        about = output.get("metadata", {}).get("image/png", {})
        return image(
            about.get("alt", words), _joined(data["image/png"]).strip(), about.get("width")
        )
    if "text/markdown" in data:
        return prose.markdown(_joined(data["text/markdown"]))
    return _printed(words) if words else ""


def _outputs(cell: Json, widgets: Widgets) -> Iterator[str]:
    left_out = ONE_DEAL if ANY_DEAL in cell["metadata"].get("tags", ()) else ()
    for kind, run in groupby(cell["outputs"], lambda output: output["output_type"]):
        if kind == "stream":
            yield _printed("".join(_joined(output["text"]) for output in run))
        elif kind == "error":
            yield from (_printed(f"{error['ename']}: {error['evalue']}") for error in run)
        else:
            for output in run:
                stored, still = output["data"].get(MIME, {}), _still(output)
                settings = {name: stored[name] for name in stored if name not in left_out}
                yield widgets(settings, still) if settings else still


def _code_can_wait(cell: Json) -> bool:
    """Whether the cell only sets up, or makes a sentence, a figure or a widget."""
    sets_up = not cell["outputs"] and cell["source"].startswith(("import ", "from "))
    draws = any(
        data.keys() & {MIME, "text/markdown", "image/png"}
        or "<img" in _joined(data.get("text/html", ""))
        for data in (output.get("data", {}) for output in cell["outputs"])
    )
    return (sets_up or draws) and not DEFINITION.search(cell["source"])


def _code_cell(cell: Json, widgets: Widgets, code_open: bool) -> str:
    fold = " open" if code_open and not _code_can_wait(cell) else ""
    outputs = "\n".join(_outputs(cell, widgets))
    return (
        f'<details class="source"{fold}><summary>Code</summary>'
        f"{prose.code(cell['source'], 'python')}</details>\n"
        + (f'<div class="output">{outputs}</div>\n' if outputs else "")
    )


def _shown_cells(cells: list[Json]) -> list[Json]:
    """Those for the page. Code cells in a row that show nothing become one."""
    shown: list[Json] = []
    for cell in cells:
        source = _joined(cell["source"])
        if JUPYTER_ONLY in cell["metadata"].get("tags", ()) or not source.strip():
            continue
        if shown and shown[-1].get("outputs") == cell.get("outputs") == []:
            source = f"{shown.pop()['source']}\n\n{source}"
        shown.append(cell | {"source": source})
    return shown


def notebook(text: str, widgets: Widgets, code_open: bool) -> str:
    """The body of a page, from the text of a notebook file."""
    parts = []
    for cell in _shown_cells(json.loads(text)["cells"]):
        if cell["cell_type"] == "markdown":
            parts.append(prose.markdown(cell["source"]))
        elif cell["cell_type"] == "code":
            parts.append(_code_cell(cell, widgets, code_open))
    return "".join(parts)
