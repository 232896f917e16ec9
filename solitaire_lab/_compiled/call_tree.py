"""A fresh copy of a user's numba function, and of all the numba code that it calls.

The user's own copies will not do. Each froze the globals that it names when it was first compiled,
and checks no index.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba import njit
from numba.experimental import jitclass
from numba.experimental.jitclass.base import JitClassType
from numba.np.ufunc.dufunc import DUFunc

from solitaire_lab._common.fingerprint import ATTRIBUTE, GLOBAL, Walk, names_in

KEPT_OPTIONS = ("boundscheck", "error_model", "fastmath", "inline")  # the rest change no result


class CallTree:
    """`root` is the copy of a `numba.njit` function. Trees with one `key` compile alike."""

    def __init__(self, jitted: Any) -> None:
        self._boundscheck = jitted.targetoptions.get("boundscheck") is not False
        self._copies: dict[object, Any] = {}
        self._unfilled: list[tuple[FunctionType, FunctionType]] = []
        self._sources: list[object] = []  # functions, and the values that they take from modules
        self._settings: list[object] = []
        self._declared: list[tuple[Any, list[Any]]] = []
        self.root = self._copy(jitted, [])
        self.key = Walk.look(*self._sources).digest, repr(self._settings)
        for copy, signatures in self._declared:  # each comes after those that it calls
            for signature in signatures:
                (copy.add if isinstance(copy, DUFunc) else copy.compile)(signature)
            copy.disable_compile()

    def _copy(self, thing: Any, attributes: list[str]) -> Any:
        """What takes the place of a value, in code that names these attributes."""
        if type(thing) is tuple:
            return tuple(self._copy(item, attributes) for item in thing)
        if isinstance(thing, np.ndarray):  # numba keeps the address of a large one
            return thing.copy("K")
        if isinstance(thing, ModuleType):
            return self._module(thing, attributes)
        if numba.extending.is_jitted(thing):
            declared = [] if thing._can_compile else thing.nopython_signatures
            options = self._options(thing.targetoptions) | {"locals": thing.locals}
            return self._once(thing, partial(self._jit, njit, thing.py_func, options), declared)
        if isinstance(thing, DUFunc):
            options = self._options(thing.targetoptions) | {"identity": thing.identity}
            declared = thing._reduce_states()["siglist"] if thing._frozen else []
            make = partial(self._jit, numba.vectorize, thing.__wrapped__, options)
            return self._once(thing, make, declared)
        if (given := _jitable_options(thing)) is not None:
            return self._once(thing, partial(self._jit, njit, thing, self._options(given)), [])
        if isinstance(thing, JitClassType | numba.types.ClassInstanceType):
            copy = self._once(thing.class_type, partial(self._class, thing.class_type), [])
            return copy if isinstance(thing, type) else copy.class_type.instance_type
        return thing

    def _once(self, thing: object, make: Callable[[], Any], declared: list[Any]) -> Any:
        """The copy is noted before its globals are filled in, since they may lead back to it."""
        if thing not in self._copies:
            self._copies[thing] = make()
            while self._unfilled:
                self._fill(*self._unfilled.pop())
            if declared:
                signatures = [self._copy((s.return_type, *s.args), []) for s in declared]
                self._declared.append((self._copies[thing], [r(*args) for r, *args in signatures]))
                self._settings.append(declared)
        return self._copies[thing]

    def _options(self, given: dict[str, Any]) -> dict[str, Any]:
        kept = {name: given[name] for name in KEPT_OPTIONS if given.get(name) is not None}
        return {"boundscheck": self._boundscheck} | kept

    def _jit(self, decorator: Any, source: FunctionType, options: dict[str, Any]) -> Any:
        self._settings.append(options)
        return decorator(**options)(self._function(source))

    def _function(self, source: FunctionType) -> FunctionType:
        cells = tuple(CellType() for _ in source.__closure__ or ())
        names = {"__name__": source.__module__}
        defaults = self._copy(source.__defaults__, [])
        copy = FunctionType(source.__code__, names, source.__name__, defaults, cells)
        copy.__kwdefaults__ = source.__kwdefaults__
        self._sources.append(source)
        self._unfilled.append((source, copy))
        return copy

    def _fill(self, source: FunctionType, copy: FunctionType) -> None:
        attributes = names_in(source.__code__, ATTRIBUTE)
        for name in ("__builtins__", *names_in(source.__code__, GLOBAL)):
            if name in source.__globals__:
                copy.__globals__[name] = self._copy(source.__globals__[name], attributes)
        for old, new in zip(source.__closure__ or (), copy.__closure__ or (), strict=True):
            new.cell_contents = self._copy(old.cell_contents, attributes)

    def _module(self, module: ModuleType, attributes: list[str]) -> ModuleType:
        """A stand-in, if the code takes anything from the module that has a copy."""
        used = {name: vars(module)[name] for name in attributes if name in vars(module)}
        self._sources += [value for value in used.values() if not callable(value)]
        rest = [name for name in attributes if not isinstance(used.get(name), ModuleType)]
        copies = {name: self._copy(value, rest) for name, value in used.items()}
        if all(copies[name] is used[name] for name in used):
            return module
        stand_in = ModuleType(f"copy of {module.__name__}")
        vars(stand_in).update(copies)
        return stand_in

    def _class(self, kind: Any) -> Any:
        fields = {name: self._copy(field, []) for name, field in kind.struct.items()}
        members: dict[str, Any] = {n: self._function(f) for n, f in kind.methods.items()}
        members |= {n: staticmethod(self._function(f)) for n, f in kind.static_methods.items()}
        for name, ways in kind.jit_props.items():
            access: list[Any] = [self._function(way.py_func) for way in ways.values()]
            members[name] = property(*access)
        self._settings.append(kind.struct)
        copy = jitclass(type(kind.class_name, (), members), fields)
        kind = copy.class_type
        for methods in kind.jit_methods, kind.jit_static_methods, *kind.jit_props.values():
            for method in methods.values():
                method.targetoptions["boundscheck"] = self._boundscheck
        return copy


def _jitable_options(thing: object) -> dict[str, Any] | None:
    """The options of a function that has `register_jitable` above it; of anything else, None."""
    if isinstance(thing, FunctionType):
        context = numba.core.registry.cpu_target.typing_context
        context.refresh()
        with suppress(ValueError, AttributeError):
            template = context.resolve_value_type(thing).templates[0]
            if template._overload_func.__qualname__.startswith("register_jitable"):
                return dict(template._jit_options)
    return None
