"""What all charts share: colours, axes, a caption, and words for those who cannot see them."""

import base64
import io
from functools import partial
from html import escape
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import publish_display_data
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
from PIL import Image

from solitaire_lab.plots.fitting import Fitting, Refitting, make_room

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#E69F00", "#009E73", "#666666"
COLOURS = (BLUE, ORANGE, GREEN, "#CC79A7", "#56B4E9", "#D55E00", "#000000")
PERCENT = FuncFormatter(lambda share, _: f"{100 * share:.6g}%")

SCREEN_DPI, SHARPNESS = 100, 1.5  # a picture has more pixels than it covers, for projectors
SPOKEN = "sl-spoken"  # the class of the words that follow a picture in a notebook

# Journals refuse the Type 3 fonts that matplotlib embeds by default. It has no setting by figure.
TRUE_TYPE: dict[Any, int] = {"pdf.fonttype": 42, "ps.fonttype": 42}
plt.rcParams.update(TRUE_TYPE)


def axes(ax: Axes | None, xlabel: str, ylabel: str, size: tuple[float, float] = (7.5, 3.8)) -> Axes:
    """Label a chart and give it the house style. With `ax=None` it is new, and `size` inches."""
    plt.rcParams.update(TRUE_TYPE)  # again, since a change of style resets it
    if ax is None:
        ax = plt.subplots(figsize=size, layout=Refitting())[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#808080", alpha=0.2)
    Fitting.of(ax).fitted_to = (0, 0)
    return ax


def ink() -> Any:
    """The colour of text, for lines that would be black on white paper."""
    return plt.rcParams["text.color"]


def legend(ax: Axes, above: bool = False, **options: Any) -> None:
    """Ask for a legend, which is made when the chart is fitted. In a small chart it goes above."""
    fitting = Fitting.of(ax)
    fitting.legend_options = {"frameon": False, **options}
    fitting.legend, fitting.legend_above = ax.get_legend(), above


def caption(ax: Axes, text: str) -> Axes:
    """Say what was played, in a small title at the left. Call it after making the legend."""
    fitting, size = Fitting.of(ax), 0.95 * plt.rcParams["font.size"]
    fitting.caption = ax.set_title(text, loc="left", fontsize=size, alpha=0.8, parse_math=False)
    fitting.scales[fitting.caption] = 1
    fitting.fit()
    return ax


def describe(ax: Axes, words: str, title: str = "") -> Axes:
    """Finish a chart: fit it to its size, and say what it shows for those who cannot see it.

    The words should give the main numbers. They become the chart's `label`, and the picture's
    `alt` on a page. A `title` is its caption, and starts the words.
    """
    ax.set_label(f"{title}. {words}" if title else words)
    if title:
        caption(ax, title)
    figure, fitting = figure_of(ax), Fitting.of(ax)
    if fitting.fitted_to:  # and so not a picture of cards, or a chart in the user's own style
        fitting.fit()
        make_room(figure)
    figure._ipython_display_ = partial(_display, figure)  # type: ignore[attr-defined]
    return ax


def figure_of(ax: Axes) -> Figure:
    """The whole figure that a chart is in."""
    return ax.figure.figure


def description(figure: Figure) -> str:
    """The text alternatives of a figure's charts, or else what their titles and axes say."""
    charts = [ax for ax in figure.axes if not hasattr(ax, "_colorbar")]
    return " ".join(str(ax.get_label()) or _labels(ax) for ax in charts)


def _labels(ax: Axes) -> str:
    across, up = ax.get_xlabel(), ax.get_ylabel()
    measures = f"{up} against {across}" if across and up else across or up
    parts = [ax.get_title("left"), ax.get_title(), measures]
    return f"A chart: {'; '.join(filter(None, parts))}." if any(parts) else "A chart."


def png(figure: Figure) -> tuple[str, int]:
    """A figure as a PNG file in base 64, and the width to show it at."""
    full, small = io.BytesIO(), io.BytesIO()
    figure.savefig(full, format="png", dpi=SCREEN_DPI * SHARPNESS, bbox_inches="tight")
    with Image.open(full) as picture:
        # A palette takes a third of the room, and this method keeps flat colours as they are.
        reduced = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
        reduced.save(small, "png", dpi=picture.info["dpi"])  # by which LaTeX sizes it
        return base64.b64encode(small.getvalue()).decode(), round(picture.width / SHARPNESS)


def image_html(figure: Figure) -> str:
    """A figure as an HTML image with its text alternative."""
    return image(description(figure), *png(figure))


def image(words: str, data: str, width: int | None = None) -> str:
    """A PNG in base 64 as an HTML image."""
    size = f' width="{width}"' if width else ""
    return (
        f'<img alt="{escape(words)}"{size} style="max-width:100%;height:auto" '
        f'src="data:image/png;base64,{data}">'
    )


def still(figure: Figure) -> dict[str, str]:
    """A figure as HTML, PNG and text, to stand in for a widget. The figure is closed."""
    plt.close(figure)  # or a notebook would show it a second time
    words, (data, width) = description(figure), png(figure)
    return {"text/html": image(words, data, width), "image/png": data, "text/plain": words}


def outputs(words: str, data: str, width: int) -> list[dict[str, Any]]:
    """A picture as a notebook holds it: the plain PNG that Jupyter's tools expect, then its words.

    JupyterLab gives a PNG no alt, so the words follow it where only a screen reader finds them.
    """
    unseen = "width:1px;height:1px;margin:0;overflow:hidden"
    spoken = f'<p class="{SPOKEN}" style="{unseen}">{escape(words)}</p>'
    return [
        {
            "data": {"image/png": data, "text/plain": words},
            "metadata": {"image/png": {"alt": words, "width": width}},
        },
        {"data": {"text/html": spoken, "text/latex": ""}, "metadata": {}},
    ]


def _display(figure: Figure) -> None:
    for output in outputs(description(figure), *png(figure)):
        publish_display_data(**output)  # type: ignore[no-untyped-call]
