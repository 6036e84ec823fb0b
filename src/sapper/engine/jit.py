"""The JIT options and the disk cache that every kernel shares. Kernels never allocate."""

import pickle
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import serialize
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from sapper.engine.cache import cache_folder

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _CheckedCode(CompileResultCacheImpl):
    """Compressed for the sake of the checksum: damaged machine code must never be run."""

    def reduce(self, compiled: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(compiled)), 1)

    def rebuild(self, context: Any, payload: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class _ForgivingCache(FunctionCache):
    """Compiles afresh where Numba's own cache would raise on a damaged file or a full disk."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # The public method first imports all of Numba's compiler, which loading does not need.
            return self._load_overload(signature, context)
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


def teach(function: Any, typer: Callable[[Any], Any], emit: Callable[..., Any]) -> None:
    """Let kernels call `function`: `typer` gives a call's signature, and `emit` its code."""

    class Typing(AbstractTemplate):
        key = function

        def generic(self, arguments: Any, _keywords: Any) -> Any:
            return typer(arguments)

    infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(emit)


class _LinkOnly(JITCodeLibrary):
    """Code that waits to be optimised as part of an entry point.

    Numba would optimise and assemble each function with all that it calls, so a kernel six calls
    deep would be compiled six times over.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _widened(kind: Any) -> Any:
    """One version of a kernel serves every constant and every width of integer."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


def kernel(function: _Function) -> _Function:
    """Compile a function that only other kernels call, with positional arguments."""

    @cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        flags = Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.nrt = "numpy", False
        typing, target = cpu_target.typing_context, cpu_target.target_context
        library = _LinkOnly(target.codegen(), function.__name__)
        return compile_extra(typing, target, function, arguments, None, flags, {}, library)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = compiled(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    teach(function, lambda arguments: compiled(tuple(map(_widened, arguments))).signature, emit)
    return function


def entry(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    dispatcher = numba.njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)(
        function
    )
    if _CACHING:
        # The folder is a global setting, and the program that imports us may have its own.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            dispatcher._cache = _ForgivingCache(function)
        finally:
            numba.config.CACHE_DIR = theirs
    return cast(_Function, dispatcher)
