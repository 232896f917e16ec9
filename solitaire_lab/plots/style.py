"""The colours and axes that all charts share."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#E69F00", "#009E73", "#666666"
COLOURS = (BLUE, ORANGE, GREEN, "#CC79A7", "#56B4E9", "#D55E00", "#000000")
PERCENT = FuncFormatter(lambda share, _: f"{100 * share:.6g}%")


def axes(ax: Axes | None, xlabel: str, ylabel: str, size: tuple[float, float] = (7.5, 3.8)) -> Axes:
    """`ax`, or a new one, labelled and in the house style."""
    if ax is None:
        ax = plt.subplots(figsize=size, layout="constrained")[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#e6e6e6")
    return ax
