"""For writing notebooks: sentences that are computed, and results that wait to be asked for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output

from solitaire_lab.plots.style import SPOKEN, still

__all__ = ["folded", "say", "shut_folds"]

WIDGET = "application/vnd.jupyter.widget-view+json"
IN_THE_FOLD = "<!-- This picture is in the fold above. -->"
# JupyterLab takes a Markdown cell off the page while it is out of view, so opened folds are noted.
SHUT_FOLDS = """<script>{
  const notebook = document.currentScript?.closest(".jp-Notebook") ?? document;
  if (!notebook.openedFolds) {
    notebook.openedFolds = new Set();
    notebook.addEventListener("toggle", (event) => notebook.openedFolds.add(event.target), true);
  }
  for (const fold of [...notebook.openedFolds, ...notebook.querySelectorAll("details")]) {
    fold.open = false;
  }
}</script>"""
# JupyterLab prefers a saved widget to its picture even when the widget is gone, and shows an error
# (the only output with the class jupyter-widgets itself). These rules put a stand-in in its place.
STAND_IN = "sl-stand-in"
WHEN_GONE = """<style>
.jp-OutputArea-child:has(> .jupyter-widgets.jp-OutputArea-output):has(+ * .sl-stand-in) {
  display: none;
}
.jp-OutputArea-child:has(> .jupyter-widgets.jp-OutputArea-output) + * .sl-stand-in {
  display: block !important;
}
</style>"""


def say(text: str) -> None:
    """Show a computed sentence, written in Markdown, as prose. Outside a notebook it is printed."""
    if get_ipython() is None:
        print(text)
    else:
        _show({"text/markdown": text, "text/plain": text})


@contextmanager
def folded(summary: str = "Result") -> Iterator[None]:
    """Put what a block prints, displays and draws into a fold that opens on a click.

    `summary` is the words to click on. A notebook does not save whether a fold is open, so a lesson
    that was rehearsed still opens with nothing revealed. An export to LaTeX or PDF shows what is
    inside. A live widget cannot be folded, and comes after the fold. Outside a notebook the block
    simply runs.

    Examples
    --------
    >>> from solitaire_lab.display import folded
    >>> with folded("Result 1"):
    ...     print("15/51")
    15/51
    """
    if get_ipython() is None:
        yield
        return
    earlier = set(plt.get_fignums())
    with capture_output(stderr=False) as captured:
        yield
    # A progress bar is a display that is later updated, and has no place among the results.
    shown = [output.data for output in captured.outputs if not output.transient.get("display_id")]
    printed = [{"text/plain": captured.stdout.rstrip()}] if captured.stdout else []
    drawn = [still(plt.figure(number)) for number in plt.get_fignums() if number not in earlier]
    parts = [data for data in [*printed, *shown, *drawn] if not _is_live(data)]
    parts = [data for data in parts if not _is_of_class(data, SPOKEN)]
    words = [data.get("text/plain", "") for data in parts if "image/png" not in data]
    inside = "".join(map(_html, parts))
    _show({"text/html": fold_html(summary, inside), "text/plain": "\n".join([summary, *words])})
    for data in parts:
        if "image/png" in data:  # LaTeX takes the PNG, where a browser prefers the empty HTML
            _show(data | {"text/html": IN_THE_FOLD})
    for data in shown:
        if _is_live(data):
            _show(data)


def shut_folds() -> None:
    """Shut the folds in a notebook's Markdown cells, which running the notebook leaves open."""
    if get_ipython() is not None:
        _show({"text/html": SHUT_FOLDS, "text/latex": ""})


def show_widget(data: Mapping[str, object], advice: str) -> None:
    """Show a widget. Once it has outlived its kernel, its still and the advice take its place."""
    _show(data)
    if WIDGET in data:
        inside = f"{data.get('text/html', '')}<p>{escape(advice)}</p>"
        stand_in = f'<div class="{STAND_IN}" style="display:none">{inside}</div>'
        _show({"text/html": stand_in + WHEN_GONE, "text/latex": ""})


def _is_live(data: Mapping[str, str]) -> bool:
    return WIDGET in data or _is_of_class(data, STAND_IN)


def _is_of_class(data: Mapping[str, str], name: str) -> bool:
    return f'class="{name}"' in data.get("text/html", "")


def fold_html(summary: str, inside: str = "") -> str:
    """A shut fold round some HTML."""
    words = f'<summary style="cursor:pointer"><b>{escape(summary)}</b></summary>'
    return f'<details class="sl-folded">{words}{inside}</details>'


def _show(data: Mapping[str, object]) -> None:
    display(data, raw=True)  # type: ignore[no-untyped-call]


def _html(data: Mapping[str, str]) -> str:
    if "text/html" in data:
        return f"<div>{data['text/html']}</div>"
    words = escape(data.get("text/plain", ""))
    if "image/png" in data:
        return f'<div><img alt="{words}" src="data:image/png;base64,{data["image/png"]}"></div>'
    return f'<pre style="margin:.6em 0">{words}</pre>'
