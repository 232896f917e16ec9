"""What all charts share: colours, axes, a caption, and words for those who cannot see them."""

import base64
import io
import textwrap
from functools import partial
from html import escape
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import publish_display_data
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
from PIL import Image

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#E69F00", "#009E73", "#666666"
COLOURS = (BLUE, ORANGE, GREEN, "#CC79A7", "#56B4E9", "#D55E00", "#000000")
PERCENT = FuncFormatter(lambda share, _: f"{100 * share:.6g}%")

SCREEN_DPI, SHARPNESS = 100, 1.5  # a picture has more pixels than it covers, for projectors
SPOKEN = "sl-spoken"  # the class of the words that follow a picture in a notebook
LETTERS_AN_INCH = 13  # of a caption


def axes(ax: Axes | None, xlabel: str, ylabel: str, size: tuple[float, float] = (7.5, 3.8)) -> Axes:
    """Label a chart and give it the house style.

    Parameters
    ----------
    ax : Axes or None
        The chart. None makes a new one.
    xlabel, ylabel : str
        What each axis measures.
    size : (float, float)
        The width and height of a new chart, in inches.

    Examples
    --------
    >>> from solitaire_lab import plots
    >>> plots.axes(None, "Cards dealt", "Piles").get_ylabel()
    'Piles'
    """
    if ax is None:
        ax = plt.subplots(figsize=size, layout="constrained")[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#e6e6e6")
    return ax


def caption(ax: Axes, text: str) -> Axes:
    """Say what was played, in a small title at the left. Call it after making the legend.

    Parameters
    ----------
    ax : Axes
        The chart, which is returned.
    text : str
        The game, deck, rules and player. It is wrapped to the width of the chart.

    Examples
    --------
    >>> from solitaire_lab import plots
    >>> plots.caption(plots.axes(None, "x", "y"), "Poker deck").get_title("left")
    'Poker deck'
    """
    figure = figure_of(ax)
    inches = ax.get_position().width * figure.get_figwidth()
    legend, room = ax.get_legend(), 6.0
    if legend and legend.get_bbox_to_anchor().y0 >= ax.bbox.y1 - 1:  # it stands above the chart
        room += 72 * legend.get_window_extent().height / figure.dpi + 4
    lines = textwrap.fill(text, max(20, round(LETTERS_AN_INCH * inches * 1.15)))
    ax.set_title(lines, loc="left", fontsize=9.5, color="#444444", pad=room, parse_math=False)
    return ax


def describe(ax: Axes, words: str) -> Axes:
    """Give a chart its text alternative, which notebooks and pages put in the picture's `alt`.

    Parameters
    ----------
    ax : Axes
        The chart, which is returned. The words become its `label`.
    words : str
        What the chart shows, with its main numbers. They replace any earlier words.

    Examples
    --------
    >>> from solitaire_lab import plots
    >>> plots.describe(plots.axes(None, "x", "y"), "A rising line.").get_label()
    'A rising line.'
    """
    ax.set_label(words)
    figure = figure_of(ax)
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
        picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png")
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
