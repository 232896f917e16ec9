"""Numbers as people write them: a half rounds up, thousands are parted, and no exponent shows."""

import math
from fractions import Fraction

Number = float | Fraction


def fixed(number: Number, places: int = 0) -> str:
    """With so many decimal places. A half rounds away from zero."""
    if not math.isfinite(number):
        return str(float(number))
    steps = math.floor(abs(_as_written(number)) * Fraction(10) ** places + Fraction(1, 2))
    whole, decimals = divmod(steps, 10**places)
    sign = "-" if number < 0 and (whole or decimals) else ""
    return f"{sign}{whole:,}.{decimals:0{places}}" if places else f"{sign}{whole:,}"


def significant(number: Number, digits: int = 3) -> str:
    """With at most so many significant digits, but never fewer than its whole part has."""
    if not number or not math.isfinite(number):
        return fixed(number)
    places = max(digits - 1 - math.floor(math.log10(math.fabs(number))), 0)
    text = fixed(number, places)
    return text.rstrip("0").rstrip(".") if places else text


def percent(chance: Number, places: int = 0) -> str:
    """A fraction of 1 as a percentage with so many decimal places."""
    return fixed(_hundredfold(chance), places) + "%"


def significant_percent(chance: Number, digits: int = 3) -> str:
    """A fraction of 1 as a percentage with at most so many significant digits."""
    return significant(_hundredfold(chance), digits) + "%"


def _hundredfold(chance: Number) -> Number:
    return 100 * _as_written(chance) if math.isfinite(chance) else chance


def _as_written(number: Number) -> Fraction:
    """The float 0.145 is a hair under 0.145, but stands for it."""
    return Fraction(str(number))
