"""The built-in players, made ready for the kernels. Importing this loads numba.

Saved runs name their player, so a released player's choices may never change.
"""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled.deals import Bytes
from solitaire_lab._compiled.generator import key_of
from solitaire_lab.janine.graph import kind_of, kinds_of
from solitaire_lab.janine.players import book_kernel, foresight_kernel, kernel, planning
from solitaire_lab.janine.players.index_cards import CARDS, IndexCard, card_facts, fallback
from solitaire_lab.janine.players.moves_kernel import (
    MOST_OPEN_PILES,
    Endings,
    Ints,
    compiled_rules,
    most_moves,
    most_piles,
)
from solitaire_lab.janine.rules import KING, Rules
from solitaire_lab.runs.workers import stop_if_cancelled

Values = tuple[int, ...]  # of all the cards of a deck, rising
Who = str | IndexCard  # a built-in player's name, or any card


def _card(who: Who, rules: Rules) -> IndexCard:
    return who if isinstance(who, IndexCard) else CARDS.get(who, fallback(rules))


@lru_cache(maxsize=8)
def prepared(who: Who, rules: Rules, values: Values) -> kernel.Player:
    """An honest player as the kernels take it."""
    kinds, card, counts = kinds_of(rules, values), _card(who, rules), who == "counting"
    planned, tables = 0, planning.NO_TABLES
    if who in ("table", "counting"):
        planned = planning.planned_piles(rules, kinds, len(values))
        tables = planning.tables(counts, rules, values, kinds, planned)
    points: dict[str, Any] = card_facts(card) | {"covered": np.array(card.covered, np.int64)}
    points.pop("name", None)
    return kernel.Player(
        rules=compiled_rules(rules),
        kind_of=kind_of(kinds),
        planned=planned,
        counts=counts,
        tables=tables,
        indifferent=card == CARDS["random"],
        **points,
    )


def has_book(who: Who, rules: Rules) -> bool:
    """Whether every choice can be written down beforehand, as `book_kernel` explains."""
    sees_only_tops = who not in ("counting", "foresight")
    return sees_only_tops and rules.piles == book_kernel.PILES and not rules.grows


@lru_cache(maxsize=128)  # a comparison of many cards turns to each for every chunk of games
def _book(who: Who, rules: Rules, values: Values) -> tuple[NDArray[Any], book_kernel.Codes]:
    """A player's book, and the code of each value."""
    player, card, kinds = prepared(who, rules, values), _card(who, rules), kinds_of(rules, values)
    rows = len(values) - rules.piles + 1
    if not player.planned:
        rows = 2 * max(rules.sizes) + 1  # a card looks no further than a move and a spare move
        if card.twins or card.evens or len(set(card.covered)) > 1:
            kinds = tuple((value,) for value in sorted(set(values)))  # it tells them all apart
    # One move fits in a byte, and such a book stays in the processor's cache.
    book = np.empty((rows, len(kinds) ** rules.piles), np.int64 if card.at_random else np.uint8)
    examples, tops = np.array([kind[0] for kind in kinds], np.int8), np.empty(rules.piles, np.int8)
    moves, row = _room_for_moves(rules, len(values)), np.empty(book.shape[1], np.int64)
    for left in range(rows):
        stop_if_cancelled()
        book_kernel.fill_row(player, left, examples, tops, moves, row)
        book[left] = row
    return book, (kind_of(kinds) | np.arange(KING + 1) << book_kernel.VALUE).astype(np.uint8)


def _room_for_moves(rules: Rules, cards: int) -> Ints:
    return np.empty(2 * most_moves(rules, cards), np.int64)  # the legal ones, and a shortlist


def play_out(
    who: Who, rules: Rules, values: Values, decks: Bytes, piles: int, seed: int, first: int
) -> tuple[Endings, Ints]:
    """Play rows of values whose first `piles` are the tops, as games `first` and on.

    Returns their endings, and the last game's moves by cards left, as a bit for each pile.
    """
    size = decks.shape[1]
    if piles > MOST_OPEN_PILES:
        raise _too_many_piles(rules)
    endings = np.zeros((len(decks), 2 + (size if rules.grows else piles)), np.int16)
    line = np.zeros(size + 1, np.int64)
    if who == "foresight":
        _foresee(rules, values, decks, piles, line, endings)
        return endings, line
    player, key, game = prepared(who, rules, values), key_of(seed), np.uint64(first)
    tops, unseen = np.zeros(most_piles(rules, size), np.int8), np.zeros(KING, np.int64)
    moves = _room_for_moves(rules, size)
    done = kernel.play_games(player, decks, piles, key, game, tops, unseen, moves, line, endings)
    if done < len(decks):
        raise _too_many_piles(rules)
    return endings, line


def _too_many_piles(rules: Rules) -> ValueError:
    return ValueError(
        f"a game of {rules.name} needs more than {MOST_OPEN_PILES} piles, which is the most that "
        "the built-in players can hold. A player written as a function has no such limit"
    )


def _foresee(
    rules: Rules, values: Values, decks: Bytes, piles: int, line: Ints, endings: Endings
) -> None:
    size, kinds = decks.shape[1], kind_of(kinds_of(rules, values))
    widest = most_piles(rules, size)
    ways = np.minimum(np.bincount(kinds[list(values)]), widest) + 1
    if (size + 1) * math.prod(ways.tolist()) >= 2**63:
        raise ValueError(f"{size} cards are too many for foresight where piles grow")
    # The cards left, plus the units of the tops, name a position.
    units = (size + 1) * (np.cumprod(ways) // ways)[kinds]
    levels = size + 2
    path = foresight_kernel.Path(
        tops=np.zeros((levels, widest), np.int8),
        piles=np.empty(levels, np.int64),
        left=np.empty(levels, np.int64),
        moves=np.empty((levels, most_moves(rules, size)), np.int64),
        legal=np.empty(levels, np.int64),
        tried=np.empty(levels, np.int64),
    )
    done = 0
    for bits in range(13, 26, 2):  # a small table of positions is faster, and mostly enough
        stop_if_cancelled()
        seen = np.zeros((1 << bits, 2), np.int64)
        done += foresight_kernel.foresee(
            compiled_rules(rules), decks[done:], piles, units, path, seen, line, endings[done:]
        )
        if rules.grows and (endings[:done, 0] > widest).any():
            raise _too_many_piles(rules)
        if done == len(decks):
            return
    raise ValueError(f"a deal of {rules.name} has too many lines of play for foresight to search")


def endings(
    who: Who, rules: Rules, values: Values, decks: Bytes, piles: int, seed: int, first: int
) -> Endings:
    """The endings of `play_out`, by the book where there is one."""
    if not has_book(who, rules):
        return play_out(who, rules, values, decks, piles, seed, first)[0]
    book, codes = _book(who, rules, values)
    deck, found = np.empty(decks.shape[1], np.uint8), np.empty((len(decks), 2 + piles), np.int16)
    book_kernel.play_by_the_book(book, codes, decks, key_of(seed), np.uint64(first), deck, found)
    return found


def results(*arguments: Any) -> NDArray[np.int16]:
    """The results alone, of `endings` with these arguments."""
    return endings(*arguments)[:, 0]
