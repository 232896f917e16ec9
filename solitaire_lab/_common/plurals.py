"""Counts in words."""


def counted(number: int, noun: str) -> str:
    """As in "1 pile" and "1,000 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
