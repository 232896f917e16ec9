"""Counts in words."""


def counted(number: int, noun: str) -> str:
    """As in "1 pile" and "1,000 games"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
