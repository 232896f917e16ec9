"""Telling one Python player from another of the same name, in this process or a later one."""

import dis
import hashlib
import secrets
import site
import sys
from collections.abc import Iterator
from pickle import PicklingError
from types import CodeType, FunctionType, ModuleType
from typing import Any

_INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
_GLOBAL = ("LOAD_GLOBAL", "LOAD_NAME")
_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")


def fingerprint(player: object) -> str:
    """A digest of the player's code, and of the functions and values that the code refers to.

    Comments and the place in a file do not count. The version of Python may.
    """
    try:
        return _Walk(str(getattr(player, "__module__", ""))).digest(player)
    except Exception:  # it cannot be followed, so it equals no other
        return secrets.token_hex(8)


class _Walk:
    def __init__(self, home: str) -> None:
        self._home = home.partition(".")[0]
        self._seen: dict[int, tuple[str, object]] = {}  # holding each object keeps its id unique

    def digest(self, thing: Any) -> str:
        if type(thing) in (bool, int, float, complex, str, type(None)):
            return repr(thing)
        if id(thing) not in self._seen:
            self._seen[id(thing)] = "a loop", thing
            data = thing
            if not isinstance(thing, bytes | bytearray):
                parts = [self.digest(part) for part in self._parts(thing)]
                data = repr(sorted(parts) if type(thing) in (set, frozenset) else parts).encode()
            self._seen[id(thing)] = hashlib.sha256(data).hexdigest()[:16], thing
        return self._seen[id(thing)][0]

    def _parts(self, thing: Any) -> list[Any]:
        """What decides how `thing` behaves."""
        if type(thing) in (tuple, list, set, frozenset):
            return list(thing)
        if type(thing) is dict:
            return list(thing.items())
        if isinstance(thing, ModuleType):
            return [thing.__name__]
        if isinstance(thing, CodeType):
            return [thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames]
        if isinstance(thing, FunctionType):
            return self._function_parts(thing)
        if isinstance(thing, type):
            if not self._is_users(thing.__module__):
                return [thing.__module__, thing.__qualname__]
            members = [(n, v) for n, v in vars(thing).items() if callable(v) or n[:2] != "__"]
            return [thing.__bases__, members]
        if isinstance(thing, property):
            return [thing.fget]
        if hasattr(type(thing), "__get__") and hasattr(thing, "__wrapped__"):  # as from @cache
            return [thing.__wrapped__]
        try:
            recipe = thing.__reduce_ex__(4)
        except (TypeError, PicklingError):  # such as a lock or an open file
            return [type(thing)]
        return [type(thing), *(list(p) if isinstance(p, Iterator) else p for p in recipe)]

    def _function_parts(self, function: FunctionType) -> list[Any]:
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        if not self._is_users(function.__globals__.get("__name__", "")):
            return [function.__module__, function.__qualname__, closure]
        names = _names(function.__code__, _ATTRIBUTE)
        used = [function.__globals__.get(name) for name in _names(function.__code__, _GLOBAL)]
        modules = {m for m in used + closure if isinstance(m, ModuleType)}
        in_modules = {
            self.digest([vars(module).get(name) for name in names])
            for module in modules
            if self._is_users(module.__name__)
        }
        defaults = function.__defaults__, function.__kwdefaults__
        return [function.__code__, defaults, closure, used, in_modules, vars(function)]

    def _is_users(self, module: str) -> bool:
        """The user's own code is followed. A library's is known by its name."""
        package = module.partition(".")[0]
        if package in (*sys.stdlib_module_names, __package__):
            return False
        file = getattr(sys.modules.get(module), "__file__", None) or ""
        return package in (self._home, "__main__") or not file.startswith(_INSTALLED)


def _names(code: CodeType, operations: tuple[str, ...]) -> list[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = [_names(c, operations) for c in code.co_consts if isinstance(c, CodeType)]
    return sorted(names.union(*inner))
