"""The README's figure and table: the article's experiment beside the stored ten billion games.

`python -m studies.reproduction` draws docs/reproduction.png, and prints the table as Markdown.
"""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from solitaire_lab import impossible, plots, stored
from solitaire_lab.impossible import article

PICTURE = Path(__file__).parents[1] / "docs" / "reproduction.png"


def figure(run: impossible.Run) -> Figure:
    """The histogram of final piles, and the four rates beside the published ones."""
    whole, (left, right) = plt.subplots(
        1, 2, figsize=(10, 3.5), width_ratios=(5, 3), layout="constrained"
    )
    plots.piles_histogram(run, ax=left)
    published = {objective: rate.value for objective, rate in article.published().items()}
    plots.wins_by_objective(run, published=published, ax=right, label="ours", capsize=0)
    return whole


def table(run: impossible.Run) -> str:
    """A row for each published rate, with its own interval and with ours."""
    verdicts = article.verdicts(run).to_dict("index")
    lines = [
        "| Most piles | Published | Its 95% interval | Ours | Our 95% interval | Verdict |",
        "|---|---|---|---|---|---|",
    ]
    for objective, published in article.published().items():
        row, theirs = verdicts[objective], published.interval
        cells = (
            objective,
            row["published"],
            theirs,
            row["ours"],
            row["95% interval"],
            row["verdict"],
        )
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines)


if __name__ == "__main__":
    games = stored.run("impossible_poker")
    figure(games).savefig(PICTURE, dpi=130, metadata={"Software": None})
    print(table(games))
