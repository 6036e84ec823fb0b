"""`sapper bench`: how often a player wins."""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from sapper.cli.exits import INTERRUPTED
from sapper.cli.progress import announce_compiling, progress_bar
from sapper.cli.sizes import LevelOption, SizeOption, chosen_size
from sapper.errors import SapperError

if TYPE_CHECKING:
    from sapper.selfplay import BenchResult, Estimate, Score


def bench(
    level: LevelOption = None,
    size: SizeOption = None,
    start: Annotated[str, Option(metavar="RULE", help="The first click: zero or safe.")] = "zero",
    effort: Annotated[
        str | None,
        Option(metavar="NAME", help="fast, strong (default), deep, or safest for the baseline."),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="MODULE:FUNCTION", help="Your own bot, in place of an effort.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="NAME", help="An effort or a bot to compare, board by board.")
    ] = None,
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 10_000,
    seed: Annotated[
        int | None, Option(metavar="N", help="Chooses the boards. Default: a new one.")
    ] = None,
    jobs: Annotated[int | None, Option(metavar="N", help="Processes. Default: one a core.")] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play many games and measure the win rate. Ctrl-C prints the result so far."""
    import logging

    from sapper import selfplay
    from sapper.warm import Part

    if effort is not None and player is not None:
        raise SapperError("Give --effort or --player, not both. To compare them, use --against.")
    if scheduler:  # Dask logs a traceback for each failure that it then reports to us
        logging.disable(logging.CRITICAL)
    elif player is None:
        announce_compiling(Part.SELF_PLAY)
    result: BenchResult | None = None

    def keep(so_far: "BenchResult") -> None:
        nonlocal result
        result = so_far
        bar.update(task, completed=so_far.games, description=f"{so_far.win_rate:.2%} won")

    try:
        with progress_bar() as bar, _until_ctrl_c():
            task = bar.add_task("Starting", total=games)
            selfplay.bench(
                chosen_size(level, size),
                start=start,
                effort=effort or "strong",
                games=games,
                seed=seed,
                player=player,
                against=against,
                jobs=jobs,
                scheduler=scheduler,
                progress=keep,
            )
    finally:  # hours of games are worth printing even if a bot or the cluster then failed
        played = result.games if result else 0
        if result:
            print(_as_json(result, played < games) if as_json else _as_text(result), flush=True)
    if played < games:
        print(f"Stopped after {played:,} of {games:,} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _until_ctrl_c() -> Iterator[None]:
    """Let the first Ctrl-C end the block, and a second one the program."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, before)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except KeyboardInterrupt:
        pass
    finally:
        signal.signal(signal.SIGINT, before)


def _as_json(result: "BenchResult", interrupted: bool) -> str:
    return json.dumps(asdict(result) | {"size": str(result.size), "interrupted": interrupted})


def _as_text(result: "BenchResult") -> str:
    lines = [f"{result.size}, {result.start} start, seed {result.seed}", _score(result)]
    if rival := result.against:
        lines += [_score(rival), _lead(f"{result.player} less {rival.player}", rival.difference)]
        if rival.luck_subtracted:
            lines.append(_lead("With luck subtracted", rival.luck_subtracted))
    return "\n".join(lines)


def _score(score: "Score") -> str:
    low, high = score.interval
    speed = score.games_per_cpu_second
    return (
        f"{score.player} won {score.wins:,} of {score.games:,}: {score.win_rate:.2%} "
        f"(95% interval {low:.2%} to {high:.2%}), "
        f"{speed:{',.0f' if speed >= 100 else '.3g'}} games a CPU-second"
    )


def _lead(title: str, lead: "Estimate") -> str:
    value, low, high = (f"{100 * fraction:+.2f}" for fraction in (lead.value, *lead.interval))
    return f"{title}: {value} points (95% interval {low} to {high})"
