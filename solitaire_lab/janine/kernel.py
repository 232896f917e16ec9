"""The honest players, compiled. `_shortlist` and `_count` choose; neither is given the deck."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solitaire_lab.compiled import kernel, part
from solitaire_lab.compiled.deals import Bytes
from solitaire_lab.compiled.generator import GOLDEN, mix
from solitaire_lab.janine.counting_kernel import ROW, Estimates, Links, estimate, search
from solitaire_lab.janine.graph import PILES_SHIFT
from solitaire_lab.janine.moves_kernel import Ints, cover, legal_moves, size_of

RANDOM, SPARE, THUMB, TABLE, COUNTING = range(5)
TIE = 1e-9  # closer worths are equal, so that rounding never decides a choice


class Player(NamedTuple):
    """A strategy, the rules, and whatever the strategy has worked out in advance."""

    strategy: int
    sizes: int  # a bit for each move size
    grows: bool
    points: Ints  # of the rule of thumb: by value, and at 0 for leaving a spare move
    planned: int  # the most piles that the tables below cover
    kind_of: Ints
    keys: Ints
    links: Links
    worths: NDArray[np.float64]  # [cards left, ROW]
    estimates: Estimates
    endgame: int
    depth: int
    margin: float


@part
def _node_after(player: Player, tops: Bytes, piles: int, move: int) -> int:
    key = piles << PILES_SHIFT
    for pile in range(piles):
        key += (~move >> pile & 1) << 4 * player.kind_of[tops[pile]]
    low, high = 0, len(player.keys)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if player.keys[middle] <= key else (low, middle)
    return low


@part
def _shortlist(player: Player, tops: Bytes, piles: int, left: int, moves: Ints) -> int:
    """Put the moves that the player likes best at the front of `moves`, and count them."""
    count = legal_moves(player.sizes, tops, piles, left, moves)
    if player.strategy == RANDOM:
        return count
    best, liked = -np.inf, 0
    for i in range(count):
        move = moves[i]
        if piles <= player.planned:
            score = player.worths[left, player.links[_node_after(player, tops, piles, move), ROW]]
        else:
            score, rest = 0.0, left - size_of(move)
            for j in range(count):
                if not move & moves[j] and size_of(moves[j]) <= rest:
                    score = player.points[0]
            for pile in range(piles):
                score += player.points[tops[pile]] * (move >> pile & 1)
            if rest == 0 and player.strategy != SPARE:
                score = 1000.0
        if score > best + TIE:
            best, liked = score, 0
        if score >= best - TIE:
            moves[count + liked] = move
            liked += 1
    for i in range(liked):
        moves[i] = moves[count + i]
    return liked if player.strategy == SPARE else int(liked > 0)


@part
def _count(
    player: Player, tops: Bytes, piles: int, left: int, unseen: Ints, memo: Ints, moves: Ints
) -> int:
    """As `_shortlist`, for the player that counts cards."""
    count = legal_moves(player.sizes, tops, piles, left, moves)
    links, estimates, kinds = player.links, player.estimates, player.estimates.shape[2]
    depth = left if left <= player.endgame else player.depth
    margin = player.margin * (4 if left <= player.endgame else 1)
    best, rivals, name = -9.0, 0, 0
    for i in range(count):
        moves[count + i] = _node_after(player, tops, piles, moves[i])
        guess = estimate(links, estimates, unseen, moves[count + i], left)
        best = guess if guess > best else best
    for i in range(count):
        if estimate(links, estimates, unseen, moves[count + i], left) >= best - margin:
            moves[rivals], moves[count + rivals] = moves[i], moves[count + i]
            rivals += 1
    for kind in range(kinds):
        name += unseen[kind] * unseen[kinds + kind]
    best = -9.0
    for i in range(rivals if rivals > 1 else 0):
        worth = search(links, estimates, unseen, memo, moves[count + i], left, depth, name, margin)
        if worth > best + TIE:
            best, moves[0] = worth, moves[i]
    return int(count > 0)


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
    memo: Ints,
    moves: Ints,
    line: Ints,
    results: NDArray[np.uint8],
) -> None:
    """Play each row of values, from `start` piles. `line` gets the last game's moves by cards left."""
    size, kinds = decks.shape[1], len(unseen) // 2
    for game in range(len(decks)):
        deck, piles, left = decks[game], start, size - start
        for pile in range(piles):
            tops[pile] = deck[pile]
        while left:
            if player.strategy == COUNTING and piles <= player.planned:
                for kind in range(kinds):
                    unseen[kind] = 0
                for i in range(size - left, size):
                    unseen[player.kind_of[deck[i]]] += 1
                count = _count(player, tops, piles, left, unseen, memo, moves)
            else:
                count = _shortlist(player, tops, piles, left, moves)
            if count:
                line[left] = moves[_pick(key, first + np.uint64(game), left, count)]
                left = cover(tops, line[left], deck, left)
            elif player.grows:
                left = cover(tops, 1 << piles, deck, left)
                piles += 1
            else:
                break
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
            entry = _shortlist(player, tops, len(tops), left, moves)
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
            entry = np.int64(book[np.uint64(left if left < last else last), np.uint64(page)])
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
