"""Python source that replays one game of a run, for the message about a faulty player."""

import sys
from contextlib import suppress

from solitaire_lab.cards import NAMED_DECKS, Deck
from solitaire_lab.janine.rules import STANDARD, Game
from solitaire_lab.shuffle import names_luck


def replay_source(player: object, played: Game, deck: Deck, seed: int, game: int) -> str:
    """Two lines to paste where the player is defined. The game was dealt by shuffling `deck`."""
    dealt = _deck_source(played.deck, deck, seed, game)
    rules = "" if played.rules == STANDARD else f", janine.{played.rules!r}"
    if name := _name_of(player):
        luck = f", seed={seed}, game={game}" if callable(player) and names_luck(player) else ""
        call = f"janine.play({dealt}, {name}{rules}{luck})"
    else:  # it cannot be asked again, so its moves are written out
        moves = "".join(f".move({step.move})" for step in played.steps if step.action == "cover")
        call = f"janine.Game({dealt}{rules}){moves}"
    return f"from solitaire_lab import Card, Deck, janine\n{call}"


def _deck_source(dealt: Deck, deck: Deck, seed: int, game: int) -> str:
    """The shortest way that is sure to give these cards."""
    if deck.name in NAMED_DECKS and Deck.named(deck.name).shuffled(seed, game) == dealt:
        return f'Deck.named("{deck.name}").shuffled(seed={seed}, game={game})'
    with suppress(ValueError):  # not every deck can be written in one notation
        if Deck.parse(text := dealt.to_text("english"), "english", partial=True) == dealt:
            return f'Deck.parse({text!r}, "english", partial=True)'
    cards = ", ".join(f'Card({card.value}, "{card.suit}")' for card in dealt)
    return f"Deck([{cards}], repeats=True)"


def _name_of(player: object) -> str | None:
    """The name that the user has for the player. A lambda or an object has none of its own."""
    own = str(getattr(player, "__name__", ""))
    places = vars(sys.modules["__main__"]), getattr(player, "__globals__", {})
    names = [name for place in places for name, thing in list(place.items()) if thing is player]
    names = [name for name in names if not name.startswith("_")]  # IPython's names for outputs
    if own in names or (own.isidentifier() and not names):
        return own
    return names[0] if names else None
