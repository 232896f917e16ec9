"""Our own drawings of the eight suits, shared by the static pictures and the browser's cards.

A drawing is a list of (SVG path, colour) in a box from -50 to 50, with y pointing down.
Paths use only M, L, C and Z, which matplotlib has too.
"""

import math

from solitaire_lab.cards.card import Card, labels_for

Drawing = list[tuple[str, str]]

BLACK, RED, GOLD, BLUE, GREEN = "#1b1f24", "#c1272d", "#8a6100", "#0b5fa5", "#1d6b3c"
YELLOW = "#f0b92b"


def _circle(x: float, y: float, r: float) -> str:
    k = 0.552 * r  # the handle that makes a Bézier curve a quarter circle
    return (
        f"M{x},{y - r} C{x + k:.1f},{y - r} {x + r},{y - k:.1f} {x + r},{y} "
        f"C{x + r},{y + k:.1f} {x + k:.1f},{y + r} {x},{y + r} "
        f"C{x - k:.1f},{y + r} {x - r},{y + k:.1f} {x - r},{y} "
        f"C{x - r},{y - k:.1f} {x - k:.1f},{y - r} {x},{y - r} Z"
    )


def _star(points: int, outer: float, inner: float) -> str:
    corners = [(inner if i % 2 else outer, math.pi * i / points) for i in range(2 * points)]
    return "M" + " L".join(f"{r * math.sin(a):.1f},{r * math.cos(a):.1f}" for r, a in corners) + "Z"


_STEM = "M-3,8 L3,8 C3,30 8,42 18,49 L-18,49 C-8,42 -3,30 -3,8 Z"
_SPADE = (
    "M0,-50 C12,-28 44,-12 44,12 C44,36 12,42 0,16 C-12,42 -44,36 -44,12 C-44,-12 -12,-28 0,-50 Z"
)
_HEART = "M0,48 C-12,26 -46,6 -46,-21 C-46,-50 -8,-55 0,-23 C8,-55 46,-50 46,-21 C46,6 12,26 0,48 Z"
_DIAMOND = (
    "M0,-50 C11,-32 24,-15 39,0 C24,15 11,32 0,50 C-11,32 -24,15 -39,0 C-24,-15 -11,-32 0,-50 Z"
)
_LEAVES = [(0, -26, 22), (-25, 11, 22), (25, 11, 22), (0, 2, 11)]
_CUP = (
    "M-36,-47 L36,-47 C38,-14 24,2 6,8 L6,28 C10,37 28,38 28,49 L-28,49 "
    "C-28,38 -10,37 -6,28 L-6,8 C-24,2 -38,-14 -36,-47 Z"
)
_BLADE = "M46,-49 L40,-25 L-10,25 L-24,11 L23,-41 Z"
_GUARD = "M-37,-3 L-30,-10 L11,31 L4,38 Z"
_GRIP = "M-21,14 L-13,22 L-33,42 L-41,34 Z"
_CUDGEL = (
    "M-34,41 C-24,22 -16,6 -11,-8 L-22,-20 L-15,-26 L-6,-21 C-2,-38 8,-54 26,-48 "
    "C44,-40 38,-20 26,-6 L37,-1 L33,8 L17,4 C4,18 -8,32 -20,49 C-25,53 -36,47 -34,41 Z"
)

SUITS: dict[str, Drawing] = {
    "Spades": [(_SPADE, BLACK), (_STEM, BLACK)],
    "Clubs": [*((_circle(*leaf), BLACK) for leaf in _LEAVES), (_STEM, BLACK)],
    "Diamonds": [(_DIAMOND, RED)],
    "Hearts": [(_HEART, RED)],
    "oros": [(_circle(0, 0, 46), GOLD), (_circle(0, 0, 38), YELLOW), (_star(8, 29, 13), GOLD)],
    "copas": [(_CUP, RED), ("M-36,-35 L36,-35 L34,-25 L-34,-25 Z", YELLOW)],
    "espadas": [(_BLADE, BLUE), (_GRIP, BLUE), (_GUARD, GOLD), (_circle(-39, 40, 8), GOLD)],
    "bastos": [(_CUDGEL, GREEN), ("M19,-38 C26,-30 6,-2 -14,26 C-2,2 6,-32 19,-38 Z", "#8fd19e")],
}


def ink(suit: str) -> str:
    """The colour of a suit's values."""
    return SUITS[suit][0][1]


def index(card: Card) -> str:
    """What is printed in the card's corner. Spanish courts show their numbers."""
    return labels_for(card)(card.value)
