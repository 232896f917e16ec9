"""What a command has to say, for people and for programs."""

from typing import Any, NamedTuple

from solitaire_lab.stats import Estimate, Mean


class Report(NamedTuple):
    lines: list[str]
    data: dict[str, Any]


def figure(estimate: Estimate | Mean) -> dict[str, Any]:
    """A figure with its interval, as JSON values."""
    data = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    if isinstance(estimate, Estimate):
        return data | {"wins": estimate.wins, "games": estimate.games, "label": estimate.label}
    return data
