"""The JIT options, the disk cache and the workspaces that every kernel shares.

Kernels never allocate. They work in *records*: NumPy structures of scalars and fixed-size
arrays, passed as one pointer and free of reference counts. The system maps a record's pages
only when they are touched, so capacity that a board does not use costs nothing.
"""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache

from sapper.engine.cache import cache_folder

Record: TypeAlias = Any  # an instance of one of the engine's structured dtypes
Array: TypeAlias = Any  # a NumPy array, or an array field of a record
Word: TypeAlias = Any  # a uint64, which Numba turns into a float if mixed with a signed integer

_Function = TypeVar("_Function", bound=Callable[..., Any])


def structure(**fields: Any) -> np.dtype[np.void]:
    """A record type. Each field is a dtype, or a pair of a dtype and a shape."""
    return np.dtype(list(fields.items()), align=True)


def allocate(kind: np.dtype[np.void]) -> Record:
    """A zeroed record."""
    return np.zeros(1, kind)[0]


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Compiles afresh where Numba's own cache would raise on a damaged file or a full disk."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def _can_cache() -> bool:
    """Without this test Numba would fall back on `__pycache__`, where code can go stale."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError:
        return False
    return True


_CACHING = _can_cache()
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function that only other kernels call."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    if _CACHING:
        # The folder is a global setting, and the program that imports us may have its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            dispatcher._cache = _ForgivingCache(function)
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(_Function, dispatcher)
