"""A class's numbered deals, as pages to print and one page to share."""

from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from solitaire_lab import impossible
from solitaire_lab._common import checks, files
from solitaire_lab._common.messages import Argument, Message
from solitaire_lab._common.plurals import counted
from solitaire_lab.cards import POKER, Deck, checked_pack
from solitaire_lab.classroom.kit import printing
from solitaire_lab.web.catalogue import ENGLISH, Speaker
from solitaire_lab.web.page import page_of

OBJECTIVE = 10  # with 52 cards, 98% of classes of 30 have a winner
MOST_DEALS = 200
LONGEST_TITLE = 80
PURPOSES = {
    "worksheets.html": "a page for each student, to print",
    "rules.html": "one page, to print or project",
    "answer_key.html": "for you alone",
    "deals.html": "the same deals for phones, to share; it works offline",
}


@dataclass(frozen=True, repr=False)
class Kit:
    """Deals 1 to `deals` of the Impossible Solitaire, as pages for a class.

    Parameters
    ----------
    deals : int
        How many students, up to 200. Deal n is `deck.shuffled(seed, n)`.
    seed : int
        It is printed on each worksheet, so that a lost key can be made again.
    deck : Deck
        All or part of one pack.
    objective : int
        The most piles that win.
    title : str
        At most 80 characters. By default it is the game's name, in the kit's language.
    language : str
        Of the four pages: "en", "es" or "fr".

    Examples
    --------
    >>> from solitaire_lab.classroom import Kit
    >>> Kit(30, seed=417)
    <Kit of 30 deals, poker deck, seed 417; at most 10 piles win>
    """

    deals: int
    seed: int
    deck: Deck = POKER
    objective: int = OBJECTIVE
    title: str = "The Impossible Solitaire"
    language: str = field(default=ENGLISH, kw_only=True)

    def __post_init__(self) -> None:
        cards = len(checked_pack(self.deck, "a kit"))
        Speaker(self.language)  # which refuses an unknown one
        limits = {"deals": (1, MOST_DEALS), "seed": (0, checks.LARGEST), "objective": (2, cards)}
        for name, (low, high) in limits.items():
            object.__setattr__(self, name, checks.whole(name, getattr(self, name), low, high))
        if len(checks.instance("title", self.title, str, "'Year 12'")) > LONGEST_TITLE:
            raise ValueError(
                f"title must have at most {LONGEST_TITLE} characters, to fit on a worksheet, "
                f"not {len(self.title)}"
            )
        if len({game.deck for game in self.games.values()}) < self.deals:
            raise ValueError(
                f"seed {self.seed} repeats a deal among the first {self.deals}, as {cards} cards "
                "have few orders; use more cards, fewer deals or another seed"
            )

    @cached_property
    def games(self) -> dict[int, impossible.Game]:
        """Each deal played out, by its number."""
        numbers = range(1, self.deals + 1)
        return {n: impossible.play(self.deck.shuffled(self.seed, n)) for n in numbers}

    def files(self) -> dict[str, bytes]:
        """The contents of the four pages, by file name."""
        say = Speaker(self.language)
        own_title = "" if self.title == Kit.title else self.title
        title = say("title.impossible") if self.title == Kit.title else self.title
        printed = printing.pages(self.games, self.deck, self.seed, self.objective, title, say)
        pages = {name: page.encode("utf-8", "replace") for name, page in printed.items()}
        deals = page_of(self.games.values(), own_title, True, self.objective, self.language, title)
        return pages | {"deals.html": deals}

    def save(self, folder: str | PathLike[str], *, overwrite: bool = False) -> list[Path]:
        """Write the four files, all of them or none, and return their paths.

        The folder is made if need be. Files of another kit are replaced only with `overwrite`.
        """
        place = Path(folder).expanduser()
        pages = {place / name: contents for name, contents in self.files().items()}
        for path, contents in pages.items():
            if not overwrite and path.exists() and path.read_bytes() != contents:
                advice = f"{path} is not from this kit; choose another folder, or pass "
                raise FileExistsError(Message(advice, Argument("overwrite", True)))
        place.mkdir(parents=True, exist_ok=True)
        files.write_all(pages)
        return list(pages)

    def __repr__(self) -> str:
        return (
            f"<Kit of {counted(self.deals, 'deal')}, {self.deck.label}, seed {self.seed}; "
            f"at most {self.objective} piles win>"
        )
