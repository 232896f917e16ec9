"""Sets of game numbers, held as ranges."""

from collections.abc import Iterable

Ranges = tuple[range, ...]  # rising, and neither empty, touching nor overlapping


def union(ranges: Iterable[range]) -> Ranges:
    joined: list[range] = []
    for games in sorted(filter(None, ranges), key=lambda games: games.start):
        if joined and games.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, games.stop))
        else:
            joined.append(games)
    return tuple(joined)


def without(ranges: Ranges, others: Ranges) -> Ranges:
    """The games of `ranges` that are not in `others`."""
    left = []
    for games in ranges:
        start = games.start
        for other in others:
            left.append(range(start, min(other.start, games.stop)))
            start = max(start, other.stop)
        left.append(range(start, games.stop))
    return union(left)


def overlap(ranges: Ranges, others: Ranges) -> Ranges:
    return without(ranges, without(ranges, others))


def text(ranges: Ranges) -> str:
    """As "games 0 to 999 and 5,000 to 5,999"."""
    spans = [f"{games[0]:,} to {games[-1]:,}" for games in ranges[:3]]
    return "games " + " and ".join(spans + ["more"] * (len(ranges) > 3))
