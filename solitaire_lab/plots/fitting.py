"""Fits a chart's words to its size, from a journal's column up to a slide.

A chart is fitted when it is captioned or described, and again when a figure of ours is resized.
"""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.gridspec import SubplotParams
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation

# Lengths are in points. Words have their usual size on a screen, and no less than 7 in a column.
INCH, MARGIN = 72, 14
WIDTHS, SCALES = INCH * np.array([3.4, 5.5, 9, 13.3]), (0.7, 1, 1, 1.8)
LETTER = 0.56  # its usual width, as a share of its size


@dataclass
class Fitting:
    """What one chart needs in order to be fitted again."""

    ax: Axes
    caption: Text | None = None
    legend_options: dict[str, Any] = field(default_factory=dict)
    legend_above: bool = False
    legend: Legend | None = None  # one that the user makes in its place is left alone
    scales: dict[Artist, float] = field(default_factory=dict)
    fitted_to: tuple[int, int] | None = None

    @classmethod
    def of(cls, ax: Axes) -> "Fitting":
        """The chart's own, which is kept on its Axes."""
        fitting: Fitting = vars(ax).setdefault("fitting", cls(ax))
        return fitting

    @property
    def room(self) -> tuple[int, int]:
        """The width and height of the chart with all that stands round it."""
        figure, cell = self.ax.figure, self.ax.get_subplotspec()
        box = cell.get_position(figure.figure) if cell else self.ax.get_position()
        edges = figure.subplotpars
        shares = np.divide(box.size, (edges.right - edges.left, edges.top - edges.bottom))
        width, height = np.minimum(shares, 1) * figure.bbox.size * INCH / figure.dpi
        return round(width), round(height)

    def fit(self) -> None:
        """Size the words and lines, wrap the labels, thin the ticks, and place the heading."""
        ax = self.ax
        width, height = self.fitted_to = self.room
        scale = _scale(width, height)
        self._resize(scale)
        _wrap(ax.yaxis.label, 0.7 * height)
        labels = ax.yaxis.get_tightbbox()
        indent = (ax.bbox.x0 - labels.x0) * INCH / ax.figure.dpi if labels else 0
        _wrap(ax.xaxis.label, width - indent - MARGIN)
        _thin_ticks(ax, width - indent - MARGIN)

        # A small chart has no room for a legend inside, nor for a heading that starts at its axis.
        outdent = indent if scale < 1 else 0
        shift = ScaledTranslation(-outdent / INCH, 0, ax.figure.dpi_scale_trans)
        across = width - indent + outdent - MARGIN
        if self.legend_options and ax.get_legend() is self.legend:
            above: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1)}
            above["bbox_transform"] = ax.transAxes + shift
            self._make_legend(scale, across, above if self.legend_above or scale < 1 else {})
        if caption := self.caption:
            _wrap(caption, across)
            pad = 6 * scale + _legend_room(ax)
            ax.set_title(caption.get_text(), loc="left", pad=pad, fontsize=caption.get_fontsize())
            caption.set_transform(caption.get_transform() + shift)

    def _resize(self, scale: float) -> None:
        ax = self.ax
        texts = [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts, self.caption]
        for text in filter(None, texts):
            text.set_fontsize(float(text.get_fontsize()) * self._growth(text, scale))
        for line in ax.lines:
            growth = self._growth(line, scale)
            line.set(linewidth=line.get_linewidth() * growth, ms=line.get_markersize() * growth)
        for axis in (ax.xaxis, ax.yaxis):
            size = float(axis.get_major_ticks(1)[0].label1.get_fontsize())
            axis.set_tick_params(which="both", labelsize=size * self._growth(axis, scale))

    def _growth(self, part: Artist, scale: float) -> float:
        before, self.scales[part] = self.scales.get(part, 1), scale
        return scale / before

    def _make_legend(self, scale: float, across: float, place: dict[str, Any]) -> None:
        """Above the chart, it has as many columns as fit."""
        size = scale * FontProperties(size=mpl.rcParams["legend.fontsize"]).get_size()
        options: dict[str, Any] = {"fontsize": size, "title_fontsize": size, "alignment": "left"}
        if place:
            options |= {"columnspacing": 1.2, "handletextpad": 0.5, "borderpad": 0}
        options |= self.legend_options | place
        for columns in range(4 if place else 1, 0, -1):
            self.legend = self.ax.legend(ncols=columns, **options)
            if self.legend.get_window_extent().width * INCH / self.ax.figure.dpi <= across:
                return
        for text in self.legend.get_texts() if self.legend else ():
            _wrap(text, across - 3 * size)


class Refitting(ConstrainedLayoutEngine):
    """The layout of our own figures, which can be resized after they are drawn."""

    def execute(self, fig: Figure) -> Any:
        """Fit the charts whose size has changed, and then lay them out."""
        resized = [f for f in map(Fitting.of, fig.axes) if f.fitted_to not in (None, f.room)]
        if resized:
            _settle(resized, partial(super().execute, fig))
        return super().execute(fig)


def literal(text: str) -> str:
    """A name as a label. matplotlib reads $...$ as a formula, and hides a label that starts "_"."""
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def make_room(figure: Figure) -> None:
    """Keep the labels of a lone chart on a user's figure, unless the user has laid it out."""
    untouched = vars(figure.subplotpars) == vars(SubplotParams())
    alone = len(figure.axes) == 1 and figure.axes[0].get_subplotspec()
    if alone and untouched and not figure.get_layout_engine():
        lay_out = partial(TightLayoutEngine(pad=0.4).execute, figure)
        _settle([Fitting.of(figure.axes[0])], lay_out)


def _settle(fittings: list[Fitting], lay_out: Callable[[], object]) -> None:
    for _ in range(2):  # a layout changes the ticks, and so the room that they take
        for fitting in fittings:
            fitting.fit()
        lay_out()


def _scale(width: float, height: float) -> float:
    if mpl.rcParams["font.size"] != mpl.rcParamsDefault["font.size"]:
        return 1  # the user has chosen a size
    no_strip = max(WIDTHS[2], 1.8 * height)  # a wide, low chart is not a slide
    return float(np.interp(min(width, no_strip), WIDTHS, SCALES))


def _wrap(text: Text, room: float) -> None:
    """Our line breaks follow a space, so that they can be told from the writer's and undone."""
    letters = max(12, int(room / (LETTER * float(text.get_fontsize()))))
    lines = text.get_text().replace(" \n", " ").split("\n")
    whole_words: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
    text.set_text("\n".join(" \n".join(textwrap.wrap(s, letters, **whole_words)) for s in lines))


def _thin_ticks(ax: Axes, room: float) -> None:
    """matplotlib allows for labels of about four digits, and ours are often longer."""
    labels, locator = ax.get_xticklabels(), ax.xaxis.get_major_locator()
    widest = max((label.get_window_extent().width for label in labels), default=0)
    most = max(2, int(room / (widest * INCH / ax.figure.dpi + MARGIN / 2)))
    if len(labels) <= most:
        return
    if isinstance(locator, MaxNLocator):
        locator.set_params(nbins=most)
    elif isinstance(locator, LogLocator):
        locator.set_params(numticks=most + 1)


def _legend_room(ax: Axes) -> float:
    legend = ax.get_legend()
    if legend and legend.get_bbox_to_anchor().y0 >= ax.bbox.y1 - 1:  # it stands above the chart
        return legend.get_window_extent().height * INCH / ax.figure.dpi + 3
    return 0
