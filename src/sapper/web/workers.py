"""Work that would stall the event loop: the engine's first compile, and calls into it."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sapper.engine.cache import cache_folder
from sapper.errors import SapperError
from sapper.game import Game
from sapper.warm import is_warm, warm

THREADS = 3  # each keeps its own engine workspace, so this bounds memory
MOST_WAITING = 128

_Result = TypeVar("_Result")


class BusyError(SapperError):
    """The server cannot take this work now."""


class Workers:
    """A bounded pool. A call that is cancelled before its turn never runs."""

    def __init__(self) -> None:
        self.compiling = not is_warm()
        self.ready = asyncio.Event()
        self._pool = ThreadPoolExecutor(THREADS, "sapper-worker")
        self._calls: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._preparing = asyncio.create_task(self._prepare())

    @property
    def waiting(self) -> int:
        """The calls that are running or still to run."""
        return len(self._calls)

    async def run(self, work: Callable[[], _Result], *, engine: bool = True) -> _Result:
        """Call `work` on a thread, after the compile if it needs the engine."""
        if self._closed or self.waiting >= MOST_WAITING:
            raise BusyError("Sapper is busy with other analyses. Try again in a moment.")
        call = asyncio.create_task(self._when_ready(work) if engine else self._on_thread(work))
        self._calls.add(call)
        try:
            return await call
        except asyncio.CancelledError:
            if self._closed:
                raise BusyError("Sapper has been stopped.") from None
            raise
        finally:
            self._calls.discard(call)

    async def close(self) -> None:
        """Answer every call at once. A kernel cannot be interrupted, so none is waited for."""
        self._closed = True
        for task in [self._preparing, *self._calls]:
            task.cancel()
        await asyncio.wait([self._preparing])
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _prepare(self) -> None:
        try:
            await self._on_thread(_load_the_rules)
            if self.compiling and os.access(cache_folder(), os.W_OK):
                await _compile_elsewhere()
            await self._on_thread(warm)  # from the cache now, and not in the middle of a game
        finally:
            self.compiling = False
            self.ready.set()

    async def _when_ready(self, work: Callable[[], _Result]) -> _Result:
        await self.ready.wait()
        return await self._on_thread(work)

    async def _on_thread(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._pool, work)


def _load_the_rules() -> None:
    """The few kernels that plain play needs come first, and have the machine to themselves."""
    game = Game(2, 1, 0)
    game.open((0, 0))
    Game.from_layout(game.layout)


async def _compile_elsewhere() -> None:
    """In this process the compiler would hold the GIL, and every click would lag."""
    # Ctrl-C reaches the child too. A real fault shows anyway, when we load the kernels.
    command = sys.executable, "-P", "-m", "sapper.warm"
    compiler = await asyncio.create_subprocess_exec(*command, stderr=subprocess.DEVNULL)
    try:
        await compiler.wait()
    finally:
        if compiler.returncode is None:
            compiler.kill()
            await compiler.wait()
