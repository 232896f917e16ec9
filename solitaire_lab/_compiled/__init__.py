"""What the kernels share. Importing this loads numba."""

import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import DTypeLike, NDArray

from solitaire_lab._compiled.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])

# The vectors and the cache use numba's internals. pyproject.toml has the same bounds.
OLDEST_NUMBA, FIRST_UNTRIED_NUMBA = (0, 61), (0, 69)

if not OLDEST_NUMBA <= numba.version_info.short < FIRST_UNTRIED_NUMBA:
    warnings.warn(
        f"Solitaire Lab has not been tried with numba {numba.__version__}. If its kernels fail: "
        'pip install "numba>={}.{},<{}.{}"'.format(*OLDEST_NUMBA, *FIRST_UNTRIED_NUMBA),
        stacklevel=2,
    )


def kernel(function: F) -> F:
    """Compile an entry point: it releases the GIL, and is cached on disk where that is possible."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    if numba.extending.is_jitted(dispatcher):  # as it is unless NUMBA_DISABLE_JIT is set
        dispatcher._cache = KernelCache(dispatcher)
    return cast(F, dispatcher)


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
