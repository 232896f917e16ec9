"""Whether a run's Python functions still look as they did, and if not, what has changed.

A function may change its own values as it plays, as when it fills a memo. It keeps its fingerprint
through that. Any change between two plays is the user's, and gives it another.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solitaire_lab._common.fingerprint import Look, Walk
from solitaire_lab._common.first_release import FirstReleaseWalk
from solitaire_lab.runs.experiment import Experiment

ANYTHING = "in code, in the values that the code uses, or in the version of Python"
USE_LUCK = "For random numbers, give it an argument called `luck`, and draw from that alone"

_fingerprints: dict[str, str] = {}  # by digest: the first digest that those functions had
_latest: dict[str, Look] = {}  # by fingerprint


def _look(experiment: Experiment, fingerprint: str | None = None) -> tuple[Look, str]:
    """The functions as they are now, and their fingerprint: if they are new, the one given."""
    look = Walk.look(*experiment.functions())
    fingerprint = _fingerprints.setdefault(look.digest, fingerprint or look.digest)
    _latest[fingerprint] = look
    return look, fingerprint


@contextmanager
def watched(experiment: Experiment) -> Iterator[str]:
    """Let the functions play in this block. It gives their fingerprint, or "" if there are none."""
    _, fingerprint = _look(experiment)
    try:
        yield fingerprint
    finally:
        _look(experiment, fingerprint)


def note_first_release(experiment: Experiment) -> None:
    """Make these functions known by the digest that a file of format 1 would hold."""
    _, fingerprint = _look(experiment)
    _fingerprints.setdefault(FirstReleaseWalk.look(*experiment.functions()).digest, fingerprint)


def between(one: str, other: str) -> str:
    """How the functions of two fingerprints differ, if they do: "in ...", with any advice."""
    one, other = (_fingerprints.get(digest, digest) for digest in (one, other))
    if one == other:
        return ""
    if one in _latest and other in _latest and (names := _latest[one].changed(_latest[other])):
        return (
            f"in {names}. Put back what was there, or start a new run. If it is only a memo, use "
            "functools.cache in its place"
        )
    return ANYTHING


def learning(experiment: Experiment, replay: Callable[[], object]) -> str:
    """What the functions change each time that they play the same games. A memo is filled once."""
    look, fingerprint = _look(experiment)
    if look.digest == fingerprint:
        return ""
    replay()
    once, _ = _look(experiment, fingerprint)
    replay()
    twice, _ = _look(experiment, fingerprint)
    if once.digest == twice.digest:
        return ""
    names = once.changed(twice) or "its own values"
    return (
        f"the Python {experiment.roles} changes {names} each time that it plays, so its games may "
        f"depend on one another. Keep nothing between games but a memo. {USE_LUCK}"
    )
