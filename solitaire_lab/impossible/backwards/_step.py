"""The compiled step: one more card laid before those that are laid already.

A history is not copied, as `plain` copies it. Each laid card records the two tops at the moment
that it goes, and the history is followed through those. So decks that end alike share their ends.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solitaire_lab._compiled import part
from solitaire_lab._compiled.bits import ones
from solitaire_lab._compiled.generator import u64
from solitaire_lab.impossible.tables import Matches

Cards = NDArray[np.uint64]  # a set, with a bit for each place in the unshuffled deck
Laid = NDArray[Any]  # records from `room`, which refer to one another by index

# For each byte, the places of its ones, and then of its zeros.
NTH_BIT = np.argsort(~np.arange(256)[:, None] >> np.arange(8) & 1, kind="stable").astype(np.uint8)


def as_sets(rows: Matches) -> Cards:
    """Each row of truths as a set."""
    padded = np.zeros((len(rows), (rows.shape[1] + 63) // 64 * 64), np.bool_)
    padded[:, : rows.shape[1]] = rows
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def room(count: int, deck_size: int) -> Laid:
    """Records for so many laid cards. A set's size is part of the type, so its loops unroll."""
    cards = np.uint64, ((deck_size + 63) // 64,)
    fields: list[Any] = [
        ("card", np.uint32),
        ("next", np.uint32),  # the card after it in the deck
        ("cover", np.uint32),  # the first top when it goes, which is mounted on it
        ("partner", np.uint32),  # the second top then, which it matches
        ("matchers", *cards),  # the cards that match it
        ("lasting", *cards),  # those that match a second top when it goes, or later
        ("unseen", *cards),
        ("fitting", *cards),  # the unseen cards that match any second top
    ]
    return np.empty(count, fields)


@part
def common(these: Cards, those: Cards) -> int:
    """How many cards are in both sets."""
    count = 0
    for word in range(len(these)):
        count += ones(these[word] & those[word])
    return count


@part
def nth_common(these: Cards, those: Cards, rank: int) -> int:
    """The card of both sets that has `rank` others before it."""
    word = place = 0
    while word < len(these) - 1 and rank >= ones(these[word] & those[word]):
        rank -= ones(these[word] & those[word])
        word += 1
    cards = these[word] & those[word]
    for halving in range(3):
        half = 32 >> halving
        lower = ones(cards >> u64(place) << u64(64 - half))
        beyond = -(rank >= lower)  # a mask, since a branch would be guessed wrong half the time
        rank -= lower & beyond
        place += half & beyond
    return int(64 * word + place + NTH_BIT[cards >> u64(place) & u64(255), u64(rank)])


@part
def remove(cards: Cards, card: int) -> None:
    cards[u64(card >> 6)] &= ~(u64(1) << u64(card & 63))


@part
def next_moment(laid: Laid, first: Any, second: Any) -> tuple[Any, Any]:
    """The two tops after one of these has gone."""
    promoted = second == laid[first].cover
    partner, cover = laid[first].partner, laid[second].cover
    return second if promoted else first, partner if promoted else cover


@part
def begin(
    laid: Laid, matchers: Cards, last: int, before: int, end_at: int, new: int, replace: bool
) -> None:
    """Lay the two cards that never go: the last one as `end_at`, and the one before it as `new`."""
    end, top = laid[end_at], laid[new]
    end.card, top.card = last, before
    top.next = top.cover = top.partner = end.next = end.cover = end.partner = end_at
    for word in range(len(top.unseen)):
        top.unseen[word] = ~u64(0) >> u64(max(64 * (word + 1) - len(matchers), 0))
    if not replace:
        remove(top.unseen, last)
        remove(top.unseen, before)
    for word in range(len(top.unseen)):
        end.matchers[word], top.matchers[word] = matchers[last, word], matchers[before, word]
        top.lasting[word] = 0
        top.fitting[word] = end.matchers[word] & top.unseen[word]


@part
def step(
    laid: Laid, matchers: Cards, top: Any, new: Any, among: Cards, rank: int, replace: bool
) -> None:
    """Lay one of the fitting cards `among` before `top`, as `new`.

    They are ranked by the moment at which they would go. With `replace` the card stays unseen.
    """
    this, words = laid[new], len(laid[new].unseen)
    waiting = this.unseen  # borrowed for the cards that no moment has matched yet
    first, second = np.uint32(top), laid[top].next
    for word in range(words):
        waiting[word], this.fitting[word] = among[word], laid[top].matchers[word]
    while rank >= common(waiting, laid[second].matchers):
        rank -= common(waiting, laid[second].matchers)
        passed = laid[second]
        first, second = next_moment(laid, first, second)
        for word in range(words):
            waiting[word] &= ~passed.matchers[word]
            this.fitting[word] |= laid[first].matchers[word]  # first tops become second ones
    card = nth_common(waiting, laid[second].matchers, rank)
    this.card, this.next, this.cover, this.partner = card, top, first, second

    for word in range(words):
        this.matchers[word], this.unseen[word] = matchers[u64(card), word], laid[top].unseen[word]
        this.lasting[word] = laid[first].lasting[word] | laid[second].matchers[word]
    while second != laid[first].cover:
        second = laid[second].cover
        for word in range(words):
            this.lasting[word] |= laid[second].matchers[word]
    if not replace:
        remove(this.unseen, card)
    for word in range(words):
        this.fitting[word] = (this.fitting[word] | this.lasting[word]) & this.unseen[word]
