"""Compiled kernels on disk. A cache that is damaged, full or unwritable costs only time.

numba's own cache knows a kernel by its source file, and so misses a change to a function or a
value from another file, though both are baked into the machine code. Here a file is named by a
digest of all that the kernel reaches. It is never stale, and no other edit compiles it again.
"""

import hashlib
import inspect
import os
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite
import numba
import numpy as np

from solitaire_lab._common import files
from solitaire_lab._common.fingerprint import PACKAGE, Walk

SUFFIX = ".kernel"
CHECKSUM_BYTES = hashlib.sha256().digest_size
KEPT_SECONDS = 30 * 24 * 3600  # other versions of a kernel are cleared away when this old


class _KernelWalk(Walk):
    """Follows the package's own code as well as the user's."""

    def follows(self, module: str) -> bool:
        return module.partition(".")[0] == PACKAGE or super().follows(module)

    def parts(self, thing: Any) -> list[Any]:
        if numba.extending.is_jitted(thing):
            return [thing.py_func, thing.targetoptions]
        if type(thing).__module__ == "numba.core.extending":  # an intrinsic
            return [thing.__wrapped__]
        return super().parts(thing)

    def function_parts(self, function: FunctionType) -> list[Any]:
        if self.follows(function.__module__) and _extends_numba(function):
            # Such a module gives operators their meaning, and no code names those: take it whole.
            return [function.__name__, Path(inspect.getfile(function)).read_bytes()]
        return super().function_parts(function)


def _extends_numba(function: FunctionType) -> bool:
    tools = (numba.extending.lower_builtin, numba.extending.overload)
    return any(value is tool for value in function.__globals__.values() for tool in tools)


def _field_names(kinds: Any) -> list[Any]:
    """The name of a named tuple's type leaves out its fields, whose order is baked in too."""
    return [
        (getattr(kind, "fields", ()), _field_names(kind.types))
        for kind in kinds
        if isinstance(kind, numba.types.BaseTuple)
    ]


class KernelCache:
    """Takes the place of numba's cache in a dispatcher, which calls these methods."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher = dispatcher
        self._function = dispatcher.py_func
        self._source = Path(inspect.getfile(self._function))
        self._name = f"{self._source.stem}.{self._function.__name__}"

    @cached_property
    def _code_digest(self) -> str:
        """Taken at the first call, which is when numba reads the values that a kernel names."""
        digest = _KernelWalk.look(self._dispatcher).digest
        # Machine code from several processes meets in one, where like names would be confused.
        self._function.__qualname__ += f"_{digest}"
        return digest

    @property
    def cache_path(self) -> str:
        return str(next(self._folders()))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel for these types of argument, or None."""
        context.refresh()
        for folder in self._folders():
            with suppress(Exception):  # whatever is wrong with it, compiling will do
                data = (folder / self._file_name(signature)).read_bytes()
                checksum, code = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
                if hashlib.sha256(code).digest() == checksum:  # damaged machine code would crash
                    return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Store it in the first folder that takes it. Trying is the only probe of a folder."""
        with suppress(Exception):
            if compiled.library.has_dynamic_globals:  # it holds addresses of this process
                return
            code = numba.core.serialize.dumps(compiled._reduce())
            for folder in self._folders():
                with suppress(OSError):
                    folder.mkdir(parents=True, exist_ok=True)
                    file = folder / self._file_name(signature)
                    files.write(file, hashlib.sha256(code).digest() + code)
                    self._clear_old(folder)
                    return

    def flush(self) -> None:
        """Nothing here is ever stale."""

    def _file_name(self, signature: Any) -> str:
        facts = (
            self._code_digest,
            self._function.__module__,
            [str(kind) for kind in signature],
            _field_names(signature),
            self._dispatcher.targetctx.codegen().magic_tuple(),  # the processor
            (sys.version, numba.__version__, llvmlite.__version__, np.__version__),
            (numba.config.BOUNDSCHECK, int(numba.config.OPT)),
        )
        return f"{self._name}.{hashlib.sha256(repr(facts).encode()).hexdigest()[:20]}{SUFFIX}"

    def _folders(self) -> Iterator[Path]:
        """NUMBA_CACHE_DIR if it is set, or else beside the source; and then the user's cache."""
        chosen = numba.config.CACHE_DIR
        yield Path(chosen, PACKAGE) if chosen else self._source.parent / "__pycache__"
        users = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
        with suppress(RuntimeError):  # the user has no home
            yield Path(users or Path.home() / ".cache", PACKAGE)

    def _clear_old(self, folder: Path) -> None:
        for file in folder.glob(f"{self._name}.*{SUFFIX}"):
            with suppress(OSError):
                if file.stat().st_mtime < time.time() - KEPT_SECONDS:
                    file.unlink()
