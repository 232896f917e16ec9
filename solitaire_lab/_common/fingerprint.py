"""Digests of what a function does: of its code, and of everything that the code refers to.

They tell one Python player from another of the same name, and a kernel from its stale cache.
"""

import dataclasses
import dis
import hashlib
import io
import pickle
import secrets
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, NoReturn

PACKAGE = __name__.partition(".")[0]

_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
GLOBAL = ("LOAD_GLOBAL", "LOAD_NAME")
ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_ANNOTATIONS = ("__annotate__", "__annotate_func__")  # Python 3.14's; they hold a line number
_ATOMS = frozenset([bool, int, float, complex, str, type(None)])
_CONTAINERS = (tuple, list, set, frozenset, dict)
LARGE = 1000  # entries, from which it is quicker to pickle a table than to walk it again

_tables: dict[str, str] = {}  # the digests of large tables, by those of their pickles


class Look(NamedTuple):
    """A digest of some functions, and one of each value that their code names."""

    digest: str
    values: dict[str, str]

    def changed(self, other: "Look") -> str:
        """The names that both have, with other values."""
        names = [name for name, now in other.values.items() if self.values.get(name, now) != now]
        return ", ".join(f"`{name}`" for name in sorted(names))


def fingerprint(function: object) -> str:
    """A digest of a function's code, and of the functions and values that the code refers to.

    Comments, docstrings and the place in a file do not count. The version of Python may.
    """
    return Walk.look(function).digest


class Walk:
    """A visit to all that a function reaches. Subclasses may see some things differently."""

    def __init__(self, home: str) -> None:
        self.home = home.partition(".")[0]
        self._seen: dict[int, tuple[str, object]] = {}  # holding each object keeps its id unique
        self._named: dict[str, object] = {}

    @classmethod
    def look(cls, *functions: object) -> Look:
        """The functions as they are now. One that cannot be followed equals no other."""
        digest, values = "", dict[str, str]()
        for function in functions:
            walk = cls(str(getattr(function, "__module__", "")))
            try:
                digest += walk.digest(function)
                values |= {n: walk.digest(v) for n, v in walk._named.items() if not callable(v)}
            except Exception:
                digest += secrets.token_hex(8)
        return Look(digest, values)

    def digest(self, thing: Any) -> str:
        if type(thing) in _ATOMS:
            return repr(thing)
        if id(thing) not in self._seen:
            self._seen[id(thing)] = "a loop", thing
            table = _table_key(thing)
            digest = _tables.get(table) or _hashed(self._contents(thing))
            if table:
                _tables[table] = digest
            self._seen[id(thing)] = digest, thing
        return self._seen[id(thing)][0]

    def _contents(self, thing: Any) -> bytes | bytearray | list[str]:
        if isinstance(thing, bytes | bytearray):
            return thing
        if type(thing) is dict:
            return [_hashed([self.digest(key), self.digest(value)]) for key, value in thing.items()]
        parts = [self.digest(part) for part in self.parts(thing)]
        return sorted(parts) if type(thing) in (set, frozenset) else parts

    def parts(self, thing: Any) -> list[Any]:
        """What decides how `thing` behaves."""
        if type(thing) in _CONTAINERS:
            return list(thing)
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
        except (TypeError, pickle.PicklingError):  # such as a lock or an open file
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
        code = function.__code__
        names = names_in(code, ATTRIBUTE)
        named = {name: function.__globals__.get(name) for name in names_in(code, GLOBAL)}
        self._named |= named | dict(zip(code.co_freevars, closure, strict=True))
        used = list(named.values())
        modules = {m for m in used + closure if isinstance(m, ModuleType)}
        in_modules = {
            self.digest([vars(module).get(name) for name in names])
            for module in modules
            if self.follows(module.__name__)
        }
        defaults = function.__defaults__, function.__kwdefaults__
        return [code, defaults, closure, used, in_modules, vars(function)]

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


def _hashed(contents: bytes | bytearray | list[str]) -> str:
    data = repr(contents).encode() if isinstance(contents, list) else contents
    return hashlib.sha256(data).hexdigest()[:16]


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, thing: object) -> NoReturn:
        raise pickle.PicklingError  # it is called for all but numbers, text and their containers


def _table_key(thing: Any) -> str:
    """For a large table of plain data, a quick digest that may vary with its layout in memory."""
    if type(thing) in _CONTAINERS and len(thing) >= LARGE:
        with suppress(pickle.PicklingError):
            _PlainPickler(file := io.BytesIO()).dump(thing)
            return _hashed(file.getvalue())
    return ""


def _is_ours(module: object) -> bool:
    return str(module).partition(".")[0] == PACKAGE


def names_in(code: CodeType, operations: tuple[str, ...]) -> list[str]:
    """The `GLOBAL` or the `ATTRIBUTE` names that some code uses, and the code inside it."""
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = [names_in(c, operations) for c in code.co_consts if isinstance(c, CodeType)]
    return sorted(names.union(*inner))
