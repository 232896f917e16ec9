"""The best line of play when the order of the deck is known."""

from typing import NamedTuple

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab.janine.players.moves_kernel import (
    CompiledRules,
    Endings,
    Ints,
    cover,
    legal_moves,
    note_ending,
)

KEY, SEARCH = 0, 1  # the columns of `seen`
SCRAMBLE = 0x2545F4914F6CDD1D


class Path(NamedTuple):
    """The positions from the start of a game to the one being searched, with a row for each."""

    tops: Bytes
    piles: Ints
    left: Ints
    moves: Ints
    legal: Ints  # how many moves it has
    tried: Ints  # how many of them have been tried


@part
def _is_new(tops: Bytes, piles: int, left: int, units: Ints, seen: Ints, search: int) -> bool:
    """Note a position in the hash table `seen`. The rows of earlier searches count as empty."""
    key, last = left, len(seen) - 1
    for pile in range(piles):
        key += units[tops[pile]]
    slot = (key * SCRAMBLE >> 32) & last
    while seen[slot, SEARCH] == search:
        if seen[slot, KEY] == key:
            return False
        slot = (slot + 1) & last
    seen[slot, KEY], seen[slot, SEARCH] = key, search
    return True


@kernel
def foresee(
    rules: CompiledRules,
    decks: Bytes,
    start: int,
    units: Ints,
    path: Path,
    seen: Ints,
    line: Ints,
    endings: Endings,
) -> int:
    """The best ending of each row of values. `line` gets the last game's moves by cards left.

    A depth-first search, allowed one more pile each time it fails, up to what `path` holds; a
    result past that says only that it was not enough. Returns how many rows it finished before
    `seen` filled up.
    """
    size, search, tops, moves = decks.shape[1], 0, path.tops, path.moves
    for game in range(len(decks)):
        deck, most, fewest = decks[game], start - 1, size
        while most < start or (rules.grows and fewest):
            most, search, fewest, room = most + 1, search + 1, size, len(seen) // 2
            if most > tops.shape[1]:
                break
            level, piles, left, move = -1, start, size, (1 << start) - 1
            while True:
                below = tops[level + 1]
                left = cover(below, move, deck, left)
                count = legal_moves(rules, below, piles, left, moves[level + 1])
                while left and not count and piles < most:
                    left = cover(below, 1 << piles, deck, left)
                    piles += 1
                    count = legal_moves(rules, below, piles, left, moves[level + 1])
                if left < fewest and not count:
                    fewest = left
                    note_ending(endings, game, left, level + 1, below, piles)
                    for i in range(level + 1 if game == len(decks) - 1 else 0):
                        line[path.left[i]] = moves[i, path.tried[i] - 1]
                if count and _is_new(below, piles, left, units, seen, search):
                    if not room:
                        return game
                    level, room = level + 1, room - 1
                    path.piles[level], path.left[level] = piles, left
                    path.legal[level], path.tried[level] = count, 0
                while level >= 0 and path.tried[level] == path.legal[level]:
                    level -= 1
                if level < 0 or not fewest:
                    break
                piles, left = path.piles[level], path.left[level]
                move = moves[level, path.tried[level]]
                path.tried[level] += 1
                for pile in range(piles):
                    tops[level + 1, pile] = tops[level, pile]
        if rules.grows:
            endings[game, 0] = most
    return len(decks)
