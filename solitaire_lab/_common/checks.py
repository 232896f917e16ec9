"""Argument checks whose errors name the value and what is allowed."""

from numbers import Integral, Real
from typing import TypeVar

from solitaire_lab._common.messages import Argument, Message

T = TypeVar("T")

LARGEST = 2**64 - 1  # of seeds and game numbers


class FixedObjectiveError(ValueError):
    """An objective was given for rules that are simply won or lost."""


def about(name: str, problem: str) -> Message:
    """A message that begins with an argument's name, or with words such as "a value of oros"."""
    return Message(Argument(name) if name.isidentifier() else name, " ", problem)


def whole(
    name: str,
    value: object,
    low: int | None,
    high: int | None = None,
    error: type[ValueError] = ValueError,
) -> int:
    """`value` as an int. `1e6` passes; `1.5`, `True` and `"3"` do not."""
    number = None
    if isinstance(value, Integral):
        number = None if isinstance(value, bool) else int(value)
    elif isinstance(value, Real) and float(value).is_integer():
        number = int(float(value))
        if abs(number) > 2**53 and number <= (high or number):
            raise error(
                about(name, f"{value!r} is too large for a float to hold; give it as an int")
            )
    if number is None or (low is not None and number < low) or (high is not None and number > high):
        raise error(about(name, f"must be a whole number{_allowed(low, high)}, not {value!r}"))
    return number


def _allowed(low: int | None, high: int | None) -> str:
    if low is None:
        return "" if high is None else f" of at most {high:,}"
    return f" of at least {low}" if high is None else f" from {low} to {high:,}"


def share(name: str, value: object) -> float:
    """`value`, if it is a share of some rate."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        allowed = "above 0 and below 1, such as 0.01 for 1% of the rate"
        raise ValueError(about(name, f"must be {allowed}, not {value!r:.80}"))
    return float(value)


def one_of(name: str, value: T, choices: tuple[T, ...], error: type[ValueError] = ValueError) -> T:
    """The choice that equals `value`."""
    if isinstance(value, bool) or value not in choices:
        raise error(about(name, f"must be one of {', '.join(map(repr, choices))}, not {value!r}"))
    return choices[choices.index(value)]


def instance(name: str, value: object, kind: type[T], example: str) -> T:
    """`value`, if it is a `kind`."""
    if not isinstance(value, kind):
        problem = f"must be a {kind.__name__}, such as {example}, not {value!r:.80}"
        raise TypeError(about(name, problem))
    return value
