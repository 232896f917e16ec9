"""Sets of game numbers, held as ranges."""

from collections.abc import Iterable

from solitaire_lab._common import checks

MOST_GAMES = 2**63 - 1

Ranges = tuple[range, ...]  # rising, and neither empty, touching nor overlapping


def game_range(games: float, first_game: int = 0) -> range:
    """The numbers of `games` games."""
    first = checks.whole("first_game", first_game, 0, MOST_GAMES - 1)
    return range(first, first + checks.whole("games", games, 1, MOST_GAMES - first))


def union(ranges: Iterable[range]) -> Ranges:
    """The games of all the ranges."""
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
    """The games that both have."""
    return without(ranges, without(ranges, others))


def first(ranges: Ranges, count: int) -> Ranges:
    """The first so many games."""
    taken = []
    for games in ranges:
        taken.append(games[:count])
        count -= len(taken[-1])
    return union(taken)


def text(ranges: Ranges) -> str:
    """As "games 0 to 999 and 5,000 to 5,999"."""
    spans = [f"{games[0]:,} to {games[-1]:,}" for games in ranges[:3]]
    if len(ranges) > len(spans):
        spans.append("more")
    return "games " + " and ".join(spans)
