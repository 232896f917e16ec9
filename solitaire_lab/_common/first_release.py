"""Fingerprints as release 0.1.0 took them, so that its checkpoints resume.

They held the modules that our own names were in, and every field of our own values.
"""

import dataclasses
from types import CodeType
from typing import Any

from solitaire_lab._common.fingerprint import PACKAGE, Walk, all_members

# The names that a player might use, by the module that they were in.
_MODULES = {
    "cards": ("Card", "Deck", "DeckError"),
    "janine.advice": ("advise", "review"),
    "janine.rules": ("Game", "IllegalMove", "Position", "Rules", "Step", "is_prime"),
    "janine.simulation": ("simulate",),
    "janine.solver": ("Solution", "solve"),
    "janine.strategies": ("IndexCard", "play", "thumb"),
}
_LATER_FIELDS = ("sums", "points", "copies")


class FirstReleaseWalk(Walk):
    """Its digest of a player is what a file of format 1 holds."""

    def code_parts(self, code: CodeType) -> list[Any]:
        return [code.co_code, code.co_consts, code.co_names, code.co_varnames]

    def members(self, kind: type) -> list[tuple[str, Any]]:
        return all_members(kind)

    def fields(self, thing: Any) -> dict[str, Any]:
        names = [field.name for field in dataclasses.fields(thing)]
        now_set = super().fields(thing)
        return {n: getattr(thing, n) for n in names if n not in _LATER_FIELDS or n in now_set}

    def module_of(self, thing: Any) -> Any:
        name = thing.__qualname__.partition(".")[0]
        for module, names in _MODULES.items():
            subpackage = f"{PACKAGE}.{module.partition('.')[0]}"
            if name in names and str(thing.__module__).startswith(subpackage):
                return f"{PACKAGE}.{module}"
        return thing.__module__
