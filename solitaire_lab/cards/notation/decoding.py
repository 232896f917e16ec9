"""Moved to `solitaire_lab._tables.decoding`."""

from solitaire_lab._tables.decoding import MOST_BYTES

__all__ = ["MOST_BYTES"]
