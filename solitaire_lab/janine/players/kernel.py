"""The honest players, compiled. The functions that choose are not given the deck."""

from typing import NamedTuple

import numpy as np

from solitaire_lab._compiled import kernel, part
from solitaire_lab._compiled.deals import Bytes
from solitaire_lab._compiled.generator import GOLDEN, mix
from solitaire_lab.janine.graph import KIND_BITS, PILES_SHIFT
from solitaire_lab.janine.players.moves_kernel import (
    CompiledRules,
    Endings,
    Ints,
    cover,
    legal_moves,
    note_ending,
    size_of,
)
from solitaire_lab.janine.players.worths_kernel import (
    TIE,
    Tables,
    by_group,
    counted_worth,
    node_of,
    worth_ahead,
)

ODD = 0b10101010101010  # a bit for each odd value
CLOSE = 0.75  # makes a call close within 1% in the standard game, which has 77 hands


class Player(NamedTuple):
    """The rules, whatever a player has worked out in advance, and its index card for the rest."""

    rules: CompiledRules
    kind_of: Ints
    planned: int  # the most piles that its tables cover
    counts: bool  # whether it goes by the unseen cards
    tables: Tables
    indifferent: bool  # its card gives no points at all
    covered: Ints  # this and the rest are those of `IndexCard`
    spare: int
    twins: int
    evens: int
    most_spares: int
    finish: int
    at_random: bool


@part
def _node_after(player: Player, tops: Bytes, piles: int, move: int) -> int:
    key = piles << PILES_SHIFT
    for pile in range(piles):
        stays = ~move >> pile & 1
        key += stays << KIND_BITS * player.kind_of[tops[pile]]
    return node_of(player.tables, key)


@part
def _worth(player: Player, node: int, piles: int, left: int, unseen: Ints) -> float:
    if not player.counts:
        return float(player.tables.worths[left, player.tables.rows[node], 0, 0])
    grouped = by_group(player.tables, unseen)
    return counted_worth(player.tables, node, left, unseen, grouped, player.planned + 1 - piles)


@part
def _points(
    player: Player, tops: Bytes, piles: int, left: int, move: int, moves: Ints, count: int
) -> float:
    """`IndexCard.points`, for a move that leaves `left` cards."""
    spares = 0
    for i in range(count):
        if not move & moves[i] and size_of(moves[i]) <= left:
            spares += 1
            if spares == player.most_spares:
                break
    points = spares * player.spare + (0 if left else player.finish)
    kept = twice = 0  # a bit for each value
    for pile in range(piles):
        value, covered = int(tops[pile]), move >> pile & 1
        points += covered * player.covered[np.uint8(value - 1)]
        twice |= kept & (1 - covered) << value
        kept |= (1 - covered) << value
    return float(points + (player.twins if twice else 0) + (0 if kept & ODD else player.evens))


@part
def shortlist(player: Player, tops: Bytes, piles: int, left: int, unseen: Ints, moves: Ints) -> int:
    """Put the moves that the player likes best at the front of `moves`, and count them."""
    count = legal_moves(player.rules, tops, piles, left, moves)
    if player.indifferent or count < 2:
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
    return liked if player.at_random else 1


@part
def _look_again(
    player: Player, tops: Bytes, piles: int, left: int, unseen: Ints, moves: Ints
) -> None:
    """If other moves come close to `moves[0]`, put there the one that is best a move later."""
    tables, choice = player.tables, moves[0]
    favourite = _node_after(player, tops, piles, choice)
    share = 1 - CLOSE / len(tables.hands)  # the more a look costs, the closer the call must be
    close, best = share * _worth(player, favourite, piles, left, unseen) + TIE, -1.0
    for i in range(legal_moves(player.rules, tops, piles, left, moves)):
        node = _node_after(player, tops, piles, moves[i])
        if node != favourite and _worth(player, node, piles, left, unseen) > close:
            best = worth_ahead(tables, favourite, left, unseen) if best < 0 else best
            worth = worth_ahead(tables, node, left, unseen)
            if worth > best + TIE:
                best, choice, favourite = worth, moves[i], node
    moves[0] = choice


@part
def pick(key: np.uint64, game: np.uint64, left: int, count: int) -> int:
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
    endings: Endings,
) -> int:
    """Play each row of values, from `start` piles. `line` gets the last game's moves by cards left.

    Returns how many rows it finished before one opened more piles than `tops` holds.
    """
    size = decks.shape[1]
    for game in range(len(decks)):
        deck, piles, left, made = decks[game], start, size - start, 0
        for pile in range(piles):
            tops[pile] = deck[pile]
        if player.counts:
            for kind in range(len(unseen)):
                unseen[kind] = 0
            for i in range(piles, size):
                unseen[player.kind_of[deck[i]]] += 1
        while left:
            count = shortlist(player, tops, piles, left, unseen, moves)
            if count:
                if len(player.tables.hands):
                    _look_again(player, tops, piles, left, unseen, moves)
                move = line[left] = moves[pick(key, first + np.uint64(game), left, count)]
                made += 1
            elif not player.rules.grows:
                break
            elif piles == len(tops):
                return game
            else:
                move, piles = 1 << piles, piles + 1
            if player.counts:
                for i in range(size - left, size - left + size_of(move)):
                    unseen[player.kind_of[deck[i]]] -= 1
            left = cover(tops, move, deck, left)
        note_ending(endings, game, piles if player.rules.grows else left, made, tops, piles)
    return len(decks)
