"""Digests of what a function does: of its code, and of everything that the code refers to.

They tell one Python player from another of the same name, and a kernel from its stale cache.
"""

import dataclasses
import dis
import hashlib
import secrets
import site
import sys
from collections.abc import Iterator
from itertools import pairwise
from pickle import PicklingError
from types import CodeType, FunctionType, ModuleType
from typing import Any

PACKAGE = __name__.partition(".")[0]

_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
_GLOBAL = ("LOAD_GLOBAL", "LOAD_NAME")
_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_ANNOTATIONS = ("__annotate__", "__annotate_func__")  # Python 3.14's; they hold a line number


def fingerprint(function: object) -> str:
    """A digest of a function's code, and of the functions and values that the code refers to.

    Comments, docstrings and the place in a file do not count. The version of Python may.
    """
    return Walk.of(function)


class Walk:
    """A visit to all that a function reaches. Subclasses may see some things differently."""

    def __init__(self, home: str) -> None:
        self.home = home.partition(".")[0]
        self._seen: dict[int, tuple[str, object]] = {}  # holding each object keeps its id unique

    @classmethod
    def of(cls, function: object) -> str:
        """The digest of a function. One that cannot be followed equals no other."""
        try:
            return cls(str(getattr(function, "__module__", ""))).digest(function)
        except Exception:
            return secrets.token_hex(8)

    def digest(self, thing: Any) -> str:
        if type(thing) in (bool, int, float, complex, str, type(None)):
            return repr(thing)
        if id(thing) not in self._seen:
            self._seen[id(thing)] = "a loop", thing
            data = thing
            if not isinstance(thing, bytes | bytearray):
                parts = [self.digest(part) for part in self.parts(thing)]
                data = repr(sorted(parts) if type(thing) in (set, frozenset) else parts).encode()
            self._seen[id(thing)] = hashlib.sha256(data).hexdigest()[:16], thing
        digest, _ = self._seen[id(thing)]
        return digest

    def parts(self, thing: Any) -> list[Any]:
        """What decides how `thing` behaves."""
        if type(thing) in (tuple, list, set, frozenset):
            return list(thing)
        if type(thing) is dict:
            return list(thing.items())
        if isinstance(thing, ModuleType):
            return [thing.__name__]
        if isinstance(thing, CodeType):
            return self.code_parts(thing)
        if isinstance(thing, FunctionType):
            return self.function_parts(thing)
        if isinstance(thing, type):
            if not self.follows(thing.__module__):
                return [self.module_of(thing), thing.__qualname__]
            return [thing.__bases__, self.members(thing)]
        if isinstance(thing, property):
            return [thing.fget]
        if hasattr(type(thing), "__get__") and hasattr(thing, "__wrapped__"):  # as from @cache
            return [thing.__wrapped__]
        try:
            recipe = list(thing.__reduce_ex__(4))
        except (TypeError, PicklingError):  # such as a lock or an open file
            return [type(thing)]
        if _is_ours(type(thing).__module__) and dataclasses.is_dataclass(thing):
            recipe = [self.fields(thing) if isinstance(p, dict) else p for p in recipe]
        return [type(thing), *(list(p) if isinstance(p, Iterator) else p for p in recipe)]

    def code_parts(self, code: CodeType) -> list[Any]:
        steps, constants = [], []
        for step, following in pairwise([*dis.get_instructions(code), None]):
            assert step is not None
            if following is not None and following.argval == "__firstlineno__":
                continue  # a class records the line that it starts on
            if step.opcode in dis.hasconst:
                steps.append(step.opname)
                constants.append(code.co_consts[step.arg or 0])
            else:
                steps.append(f"{step.opname} {step.arg}")
        return [" ".join(steps), constants, code.co_names, code.co_varnames, code.co_exceptiontable]

    def function_parts(self, function: FunctionType) -> list[Any]:
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        if not self.follows(function.__globals__.get("__name__", "")):
            return [self.module_of(function), function.__qualname__, closure]
        names = _names(function.__code__, _ATTRIBUTE)
        used = [function.__globals__.get(name) for name in _names(function.__code__, _GLOBAL)]
        modules = {m for m in used + closure if isinstance(m, ModuleType)}
        in_modules = {
            self.digest([vars(module).get(name) for name in names])
            for module in modules
            if self.follows(module.__name__)
        }
        defaults = function.__defaults__, function.__kwdefaults__
        return [function.__code__, defaults, closure, used, in_modules, vars(function)]

    def members(self, kind: type) -> list[tuple[str, Any]]:
        """A class's methods and values, without Python's notes on it."""
        return [(name, value) for name, value in all_members(kind) if name not in _ANNOTATIONS]

    def fields(self, thing: Any) -> dict[str, Any]:
        """Of one of our own values: those that are set, so that a later release may add others."""
        values = {field: getattr(thing, field.name) for field in dataclasses.fields(thing)}
        return {field.name: value for field, value in values.items() if value != field.default}

    def module_of(self, thing: Any) -> Any:
        """Of our own names only the subpackage counts, so that a later release may move them."""
        module = thing.__module__
        return module.split(".")[:2] if _is_ours(module) else module

    def follows(self, module: str) -> bool:
        """The user's own code is followed. A library's is known by its name."""
        package = module.partition(".")[0]
        if package in (*sys.stdlib_module_names, PACKAGE):
            return False
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        return package in (self.home, "__main__") or not file.startswith(_INSTALLED)


def all_members(kind: type) -> list[tuple[str, Any]]:
    """All that can be called in a class, and its values that are not Python's own."""
    members = vars(kind).items()
    return [(name, v) for name, v in members if callable(v) or not name.startswith("__")]


def _is_ours(module: object) -> bool:
    return str(module).partition(".")[0] == PACKAGE


def _names(code: CodeType, operations: tuple[str, ...]) -> list[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = [_names(c, operations) for c in code.co_consts if isinstance(c, CodeType)]
    return sorted(names.union(*inner))
