"""The honest players, compiled. The functions that choose are not given the deck."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab._compiled.generator import GOLDEN, mix
from solitaire_lab.janine.graph import PILES_SHIFT
from solitaire_lab.janine.players.moves_kernel import Ints, cover, legal_moves, size_of
from solitaire_lab.janine.players.worths_kernel import (
    TIE,
    Tables,
    by_group,
    counted_worth,
    node_of,
    worth_ahead,
)

RANDOM, SPARE, THUMB, TABLE, COUNTING = range(5)
ODD = 0b10101010101010  # a bit for each odd value
CLOSE = 0.75  # makes a call close within 1% in the standard game, which has 77 hands


class Player(NamedTuple):
    """A strategy, the rules, and whatever the strategy has worked out in advance."""

    strategy: int
    sizes: int  # a bit for each move size
    grows: bool
    points: Ints  # the numbers of an `IndexCard`, in a row
    kind_of: Ints
    planned: int  # the most piles that its tables cover
    tables: Tables


@part
def _node_after(player: Player, tops: Bytes, piles: int, move: int) -> int:
    key = piles << PILES_SHIFT
    for pile in range(piles):
        key += (~move >> pile & 1) << 4 * player.kind_of[tops[pile]]
    return node_of(player.tables, key)


@part
def _worth(player: Player, node: int, piles: int, left: int, unseen: Ints) -> float:
    if player.strategy == TABLE:
        return float(player.tables.worths[left, player.tables.rows[node], 0, 0])
    grouped = by_group(player.tables, unseen)
    return counted_worth(player.tables, node, left, unseen, grouped, player.planned + 1 - piles)


@part
def _points(
    player: Player, tops: Bytes, piles: int, left: int, move: int, moves: Ints, count: int
) -> float:
    """What `spare` or `strategies.thumb` makes of a move that leaves `left` cards."""
    spares = 0
    for i in range(count):
        if spares < 2 and not move & moves[i] and size_of(moves[i]) <= left:
            spares += 1
    if player.strategy == SPARE:
        return 1.0 if spares else 0.0
    points, kept, twins = 1000 * (left == 0) + spares * player.points[13], 0, 0
    for pile in range(piles):
        if move >> pile & 1:
            points += player.points[tops[pile] - 1]
        else:
            twins |= kept >> tops[pile] & 1
            kept |= 1 << tops[pile]
    return float(points + twins * player.points[14] + (not kept & ODD) * player.points[15])


@part
def _shortlist(
    player: Player, tops: Bytes, piles: int, left: int, unseen: Ints, moves: Ints
) -> int:
    """Put the moves that the player likes best at the front of `moves`, and count them."""
    count = legal_moves(player.sizes, tops, piles, left, moves)
    if player.strategy == RANDOM or count < 2:
        return count
    best, liked = -np.inf, 0
    for i in range(count):
        move = moves[i]
        if piles <= player.planned:
            score = _worth(player, _node_after(player, tops, piles, move), piles, left, unseen)
        else:
            score = _points(player, tops, piles, left - size_of(move), move, moves, count)
        if score > best + TIE:
            best, liked = score, 0
        if score >= best - TIE:
            moves[count + liked] = move
            liked += 1
    for i in range(liked):
        moves[i] = moves[count + i]
    return liked if player.strategy == SPARE else 1


@part
def _look_again(
    player: Player, tops: Bytes, piles: int, left: int, unseen: Ints, moves: Ints
) -> None:
    """If other moves come close to `moves[0]`, put there the one that is best a move later."""
    tables, choice = player.tables, moves[0]
    favourite = _node_after(player, tops, piles, choice)
    share = 1 - CLOSE / len(tables.hands)  # the more a look costs, the closer the call must be
    close, best = share * _worth(player, favourite, piles, left, unseen) + TIE, -1.0
    for i in range(legal_moves(player.sizes, tops, piles, left, moves)):
        node = _node_after(player, tops, piles, moves[i])
        if node != favourite and _worth(player, node, piles, left, unseen) > close:
            best = worth_ahead(tables, favourite, left, unseen) if best < 0 else best
            worth = worth_ahead(tables, node, left, unseen)
            if worth > best + TIE:
                best, choice, favourite = worth, moves[i], node
    moves[0] = choice


@part
def _pick(key: np.uint64, game: np.uint64, left: int, count: int) -> int:
    """A random number below `count`, from a stream that the shuffle does not use."""
    word = mix(mix(game * GOLDEN + ~key) + np.uint64(left) * GOLDEN)
    return int(word >> 32) * count >> 32


@kernel
def play_games(
    player: Player,
    decks: Bytes,
    start: int,
    key: np.uint64,
    first: np.uint64,
    tops: Bytes,
    unseen: Ints,
    moves: Ints,
    line: Ints,
    results: NDArray[np.uint8],
) -> None:
    """Play each row of values, from `start` piles.

    `line` gets the last game's moves, by cards left.
    """
    size = decks.shape[1]
    for game in range(len(decks)):
        deck, piles, left = decks[game], start, size - start
        for pile in range(piles):
            tops[pile] = deck[pile]
        for i in range(piles, size):
            unseen[player.kind_of[deck[i]]] += 1
        while left:
            count = _shortlist(player, tops, piles, left, unseen, moves)
            if count:
                if len(player.tables.hands):
                    _look_again(player, tops, piles, left, unseen, moves)
                move = line[left] = moves[_pick(key, first + np.uint64(game), left, count)]
            elif player.grows:
                move, piles = 1 << piles, piles + 1
            else:
                break
            for i in range(size - left, size - left + size_of(move)):
                unseen[player.kind_of[deck[i]]] -= 1
            left = cover(tops, move, deck, left)
        for kind in range(len(unseen)):
            unseen[kind] = 0
        results[game] = piles if player.grows else left


@kernel
def fill_book(player: Player, values: Bytes, tops: Bytes, moves: Ints, book: Ints) -> None:
    """Write every shortlist for four piles: four bits of count, then four bits for each move."""
    base = len(values)
    for page in range(book.shape[1]):
        digits = page
        for pile in range(4):
            tops[pile] = values[digits % base]
            digits //= base
        for left in range(len(book)):
            entry = _shortlist(player, tops, len(tops), left, moves[:0], moves)
            for i in range(entry):
                entry |= moves[i] << 4 * i + 4
            book[left, page] = entry


@kernel
def play_by_the_book(
    book: NDArray[np.integer],
    digits: Bytes,
    decks: Bytes,
    key: np.uint64,
    first: np.uint64,
    deck: Bytes,
    results: NDArray[np.uint8],
) -> None:
    """As `play_games` on four piles, with each choice looked up."""
    size, last, base = decks.shape[1], len(book) - 1, round(book.shape[1] ** 0.25)
    for game in range(len(decks)):
        for i in range(size):
            deck[i] = digits[np.uint8(decks[game, i])]
        a, b, c, d, dealt = deck[0], deck[1], deck[2], deck[3], 4
        while True:
            left, page = size - dealt, a + base * (b + base * (c + base * d))
            entry: Any = np.int64(book[np.uint64(left if left < last else last), np.uint64(page)])
            if entry == 0:
                break
            choice = _pick(key, first + np.uint64(game), left, entry & 15) if entry & 14 else 0
            move = entry >> 4 * choice + 4
            a, dealt = _covered(a, move, deck, dealt)
            b, dealt = _covered(b, move >> 1, deck, dealt)
            c, dealt = _covered(c, move >> 2, deck, dealt)
            d, dealt = _covered(d, move >> 3, deck, dealt)
        results[game] = size - dealt


@part
def _covered(top: int, move: int, deck: Bytes, dealt: int) -> tuple[int, int]:
    """The pile's top and the cards dealt, after the move's lowest bit. It does not branch."""
    taken = move & 1
    dealt += taken
    return top ^ (top ^ deck[np.uint64(dealt - 1)]) & -taken, dealt
