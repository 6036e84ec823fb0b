"""Work that would stall the event loop: the engine's first compile, and calls into it."""

import asyncio
import importlib.util
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sapper.errors import SapperError

THREADS = 3  # each keeps its own engine workspace, so this bounds memory
MOST_WAITING = 128

_Result = TypeVar("_Result")


class BusyError(SapperError):
    """More work is waiting than the server will hold."""


class Workers:
    """A bounded pool. A call that is cancelled before its turn never runs."""

    def __init__(self) -> None:
        self.compiled = asyncio.Event()
        self._pool = ThreadPoolExecutor(THREADS, "sapper-worker")
        self._waiting = 0

    async def compile(self) -> None:
        """Fill the engine's disk cache in another process: the compiler holds the GIL."""
        try:
            if importlib.util.find_spec("sapper.warm") is None:
                return
            if importlib.import_module("sapper.warm").is_warm():
                return
            compiler = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "sapper.warm", stdout=subprocess.DEVNULL
            )
            try:
                await compiler.wait()
            except asyncio.CancelledError:
                compiler.kill()
                await compiler.wait()
                raise
        finally:
            self.compiled.set()

    async def run(self, work: Callable[[], _Result], *, engine: bool = True) -> _Result:
        """Call `work` on a thread, after the compile if it needs the engine."""
        if self._waiting >= MOST_WAITING:
            raise BusyError("Sapper is busy with other analyses. Try again in a moment.")
        self._waiting += 1
        try:
            if engine:
                await self.compiled.wait()
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
