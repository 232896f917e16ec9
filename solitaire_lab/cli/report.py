"""What a command has to say, for people and for programs."""

import math
from typing import Any, NamedTuple

from solitaire_lab.stats import Estimate, Mean


class Report(NamedTuple):
    lines: list[str]
    data: dict[str, Any]


def figure(estimate: Estimate | Mean) -> dict[str, Any]:
    """JSON has no infinity, so the mean of one game has null for its limits."""
    limits = {"low": estimate.low, "high": estimate.high}
    data = {"value": estimate.value} | {
        k: x if math.isfinite(x) else None for k, x in limits.items()
    }
    return data | vars(estimate) if isinstance(estimate, Estimate) else data
