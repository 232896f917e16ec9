"""A table's deal: what the stepper and the Janine table share."""

from solitaire_lab._common import checks
from solitaire_lab.cards import NAMED_DECKS, POKER, Deck
from solitaire_lab.runs import seed_or_new
from solitaire_lab.shuffle import Riffle, Shuffle
from solitaire_lab.web import traces
from solitaire_lab.web.traces import Facts
from solitaire_lab.widgets.app import App

NAMES = {make(): name for name, make in NAMED_DECKS.items()}
# Of a table's state, what a page that has no Python starts from.
STORED = (
    *("kind", "language", "title", "rules", "objective", "predict", "play", "chance", "step"),
    *("deck", "seed", "game", "riffles", "shuffle", "order", "player", "moves", "after", "fault"),
)


def first_deal(
    deck: Deck | None, seed: int | None, game: int, shuffle: Shuffle | None, title: str
) -> Facts:
    """A table's arguments as settings. Only a deck that comes alone is dealt as given."""
    game = checks.whole("game", game, 0, checks.LARGEST)
    cards = POKER if deck is None else checks.instance("deck", deck, Deck, "Deck.poker()")
    facts: Facts = {
        "title": checks.instance("title", title, str, "'Lesson 3'"),
        "deck": NAMES.get(cards) or traces.cards_of(cards),
        "seed": None,
        "game": str(game),
        "riffles": 0,
        "shuffle": None,
    }
    if deck is not None and seed is None and shuffle is None:
        if game:
            raise ValueError(f"game={game} needs a seed: without one the deck is dealt as given")
        return facts
    seed = seed_or_new(seed)
    if isinstance(shuffle, Riffle) and shuffle.times:  # to the browser, 0 is the uniform shuffle
        facts["riffles"] = shuffle.times
    elif shuffle is not None:
        order = traces.cards_of(cards.shuffled(seed, game, shuffle))
        facts |= {"shuffle": shuffle.name, "order": order}
    return facts | {"seed": str(seed)}


class Table(App):
    """A card table, with the controls that choose its deal."""

    @property
    def step(self) -> int:
        """The step on show. Set it to move there."""
        return int(self._state["step"])

    @step.setter
    def step(self, step: int) -> None:
        self._change(step=checks.whole("step", step, 0, self._last_step()), guesses={})

    def _last_step(self) -> int:
        raise NotImplementedError

    def _settings(self) -> Facts:
        return {name: fact for name, fact in self._state.items() if name in STORED}

    def __repr__(self) -> str:
        state = self._state
        deck, shuffle = self._host.deck(state), self._host.shuffle(state)
        deal = [f"{deck.name} deck", "as given"]
        if state["seed"] is not None:
            how = [shuffle.name] if shuffle else []
            deal = [deck.label, *how, f"seed {state['seed']}", f"game {state['game']}"]
        return f"<{type(self).__name__}: {', '.join(deal)}. Run the notebook to use it.>"
