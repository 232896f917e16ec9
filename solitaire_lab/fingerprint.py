"""Telling one Python player from another of the same name, in this session or a later one."""

import hashlib
import secrets
import site
import sys
import sysconfig
from pickle import PicklingError
from types import CodeType, FunctionType, ModuleType
from typing import Any

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())


def fingerprint(player: object) -> str:
    """A digest of the player's code, and of the functions and values that the code refers to.

    Comments and the place in a file do not count. The version of Python may.
    """
    try:
        return _digest(player, ())
    except Exception:  # too tangled to follow, so it equals no other
        return secrets.token_hex(8)


def _digest(thing: Any, path: tuple[int, ...]) -> str:
    if id(thing) in path:
        return f"loop {path.index(id(thing))}"
    if type(thing) in (bool, int, float, complex, str, type(None)):
        return repr(thing)
    data = thing
    if not isinstance(thing, bytes | bytearray):
        parts = [_digest(part, (*path, id(thing))) for part in _parts(thing)]
        data = repr(sorted(parts) if isinstance(thing, set | frozenset) else parts).encode()
    return hashlib.sha256(data).hexdigest()[:16]


def _parts(thing: Any) -> list[Any]:
    """What decides how `thing` behaves."""
    if type(thing) in (tuple, list, set, frozenset):
        return list(thing)
    if isinstance(thing, dict):
        return [type(thing), *thing.items()]
    if isinstance(thing, ModuleType):
        return [thing.__name__]
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames]
    if isinstance(thing, FunctionType):
        closure = [cell.cell_contents for cell in thing.__closure__ or ()]
        if _in_library(thing.__globals__.get("__name__", "")):
            return [thing.__module__, thing.__qualname__, closure]
        names = _names(thing.__code__)
        used = [thing.__globals__[name] for name in names if name in thing.__globals__]
        modules = [m for m in used + closure if isinstance(m, ModuleType)]
        used += [vars(m).get(n) for m in modules if not _in_library(m.__name__) for n in names]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, closure, used]
    if isinstance(thing, type):
        if _in_library(thing.__module__):
            return [thing.__module__, thing.__qualname__]
        members = [(n, v) for n, v in vars(thing).items() if callable(v) or n[:2] != "__"]
        return [thing.__bases__, members]
    if isinstance(thing, property):
        return [thing.fget]
    if hasattr(type(thing), "__get__") and hasattr(thing, "__wrapped__"):  # as from functools.cache
        return [thing.__wrapped__]
    try:
        return [type(thing), thing.__reduce_ex__(4)]
    except (TypeError, PicklingError):  # such as a lock or an open file
        return [type(thing)]


def _names(code: CodeType) -> list[str]:
    inner = [name for c in code.co_consts if isinstance(c, CodeType) for name in _names(c)]
    return sorted({*code.co_names, *inner})


def _in_library(module: str) -> bool:
    """Whether a module is installed, rather than the user's own."""
    if module.partition(".")[0] in (*sys.stdlib_module_names, __package__):
        return True
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return module != "__main__" and file.startswith(_LIBRARIES)
