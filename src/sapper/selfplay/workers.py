"""Where batches run: processes on this machine, or a Dask cluster, behind one `Executor`."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from typing import NamedTuple

import loky
import psutil

from sapper.errors import SapperError

CONNECT_SECONDS, FIRST_WORKER_SECONDS = 10, 60
# loky takes 300 MB of growth for a leak, but compiling or a bot's own model needs as much.
_WORKER_ENVIRONMENT = {"LOKY_MAX_MEMORY_LEAK_SIZE": str(2**62)}


class Workers(NamedTuple):
    executor: Executor
    number: Callable[[], int]  # a cluster may grow or shrink during a run


def all_cores() -> int:
    """The cores that this process may use, within a container's limits too."""
    return int(loky.cpu_count())


@contextmanager
def local_pool(jobs: int) -> Iterator[Workers]:
    """Processes, since only a process can be stopped in the middle of compiled code.

    Unlike multiprocessing, loky needs no main guard, and can send a notebook's functions.
    """
    pool = loky.ProcessPoolExecutor(
        jobs, initializer=_begin_worker, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT
    )
    try:
        with _children_ignore_ctrl_c():
            pool.submit(int)  # starts every process
        yield Workers(pool, lambda: jobs)
    except BrokenExecutor as error:
        raise SapperError(f"A worker stopped before its games were done. {error}") from error
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler, which plays a lost worker's batches again elsewhere."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SapperError("A scheduler needs Dask: install Sapper's `cluster` extra.") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SapperError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
            yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
        except CancelledError as error:
            raise SapperError(f"The Dask scheduler at {address} was lost.") from error
        except (KilledWorker, OSError, ImportError) as error:
            raise SapperError(f"The cluster at {address} failed: {error!r}") from error


@contextmanager
def _children_ignore_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches a whole process group, and a child that is starting prints a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # starting it would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not land in the JSON
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Leave no worker behind if the parent is killed."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
