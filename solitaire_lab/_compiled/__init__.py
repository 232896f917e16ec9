"""What the kernels share. Importing this loads numba."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _fingerprint(folder: Path) -> str:
    sources = sorted([*Path(__file__).parent.glob("*.py"), *folder.glob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:10]


def kernel(function: F) -> F:
    """Compile an entry point: it releases the GIL, and is cached on disk where that is possible."""
    # numba's cache misses edits to a callee in another file, so its name takes those files in.
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)).parent)
    compile_with = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(F, numba.njit(cache=True, **compile_with)(function))
    except RuntimeError:  # no folder is writable
        return cast(F, numba.njit(**compile_with)(function))


def part(function: F) -> F:
    """Compile a function that only kernels call. It may not allocate.

    Without reference counts, passing it an array costs no atomic operation.
    """
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(F, numba.njit(error_model="numpy", forceinline=True, **options)(function))


def aligned_zeros(size: int, dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(size + 64, dtype)
    return spare[-spare.ctypes.data % 64 // spare.itemsize :][:size]
