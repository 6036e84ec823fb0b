"""`sapper.bench`: cut a run into batches, hand them to workers, and add up what comes back."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from sapper.errors import SapperError
from sapper.game import read_seed
from sapper.position import Size, Start
from sapper.selfplay.match import Match, Player, read_player
from sapper.selfplay.result import BenchResult
from sapper.selfplay.tally import Tally
from sapper.selfplay.workers import Workers, all_cores, cluster, local_pool

BATCH_SECONDS = 0.25  # long beside the cost of sending a batch, short beside a person's patience
LARGEST_BATCH = 100_000
MOST_JOBS = 1024


def bench(
    size: Size | str = "expert",
    *,
    start: Start | str = Start.ZERO,
    effort: str = "strong",
    games: int = 10_000,
    seed: int | None = None,
    player: Player | None = None,
    against: Player | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[BenchResult], object] | None = None,
) -> BenchResult:
    """Play many games, and count the wins. One seed gives one result, wherever it is run.

    The player is `best_move` at this `effort`, or "safest" for the baseline that always opens
    the safest cell. `player` replaces it with a bot: a function from a `Position` to a cell, or
    its name as "module:function". `against` is a second player of either kind, on the same
    boards. Games run in `jobs` processes (by default one a core), or on the Dask cluster at
    `scheduler`. `progress` is called with the result so far, several times a second.
    """
    size, start = Size.parse(str(size)), Start(start)
    size.check(start)
    games = operator.index(games)
    if games < 1:
        raise SapperError(f"Cannot play {games} games: the least is 1.")
    if jobs is not None and scheduler is not None:
        raise SapperError("Give a number of jobs or a scheduler, not both.")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise SapperError(f"Cannot run {jobs} jobs: choose from 1 to {MOST_JOBS}.")
    rival = None if against is None else read_player(against)
    match = Match(size, start, read_seed(seed), read_player(player or effort), rival)
    place = cluster(scheduler) if scheduler else local_pool(min(jobs or all_cores(), games))
    with place as workers:
        for tally in _running_totals(match, games, workers):
            result = BenchResult.of(match, tally)
            if progress:
                progress(result)
    return result


def _running_totals(match: Match, games: int, workers: Workers) -> Iterator[Tally]:
    """Totals of the run's first games, growing to all of them.

    Batches are added in order, not as they finish. Lost games finish sooner, so a run that was
    stopped would otherwise be biased.
    """
    workers.executor.submit(match.play, 0, 0).result()  # one worker compiles for all
    total, sent = Tally(), 0
    batches: deque[Future[Tally]] = deque()
    while total.games < games:
        running = [batch for batch in batches if not batch.done()]
        slots = 2 * max(workers.number(), 1)  # one batch to play and one in hand, for each
        while sent < games and len(running) < slots:
            count = max(1, min(_batch_size(total), (games - sent) // slots))
            batches.append(workers.executor.submit(match.play, sent, count))
            running.append(batches[-1])
            sent += count
        if not batches[0].done():
            wait(running, return_when=FIRST_COMPLETED)
        while batches and batches[0].done():
            total += batches.popleft().result()
            yield total


def _batch_size(done: Tally) -> int:
    """As many games as fill a batch's time, judging by at least a quarter as many."""
    pace = done.games / max(done.cpu_seconds, 1e-6)
    return min(int(pace * BATCH_SECONDS), 4 * done.games, LARGEST_BATCH)
