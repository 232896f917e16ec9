"""What a command has to say, for people and for programs."""

from typing import Any, NamedTuple

from solitaire_lab.stats import Estimate, Mean


class Report(NamedTuple):
    lines: list[str]
    data: dict[str, Any]


def figure(estimate: Estimate | Mean) -> dict[str, Any]:
    data = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return data | vars(estimate) if isinstance(estimate, Estimate) else data
