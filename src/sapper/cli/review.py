"""`sapper review`: mistake or bad luck?"""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from sapper.cli.exits import UNREADABLE
from sapper.cli.progress import announce_compiling, with_progress
from sapper.errors import SapperError, UnreadableError

if TYPE_CHECKING:
    from sapper.formats.replay import Replay
    from sapper.reviewer import Review, Summary
    from sapper.reviewer.figures import Figures


def review(
    source: Annotated[
        Path | None,
        Argument(
            metavar="FILE|FOLDER",
            help="An AVF, RMV or EVF replay, - for standard input, or a folder of replays.",
            readable=False,
        ),
    ] = None,
    game: Annotated[
        str | None, Option(metavar="ID", help="Review a game of your history: its id, or last.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Print the proofs missed.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Judge each move of a game on what could be seen at the time."""
    if (source is None) == (game is None):
        raise UnreadableError("Name either a replay, a folder, or a game as in --game last.")
    if source and str(source) != "-" and os.path.isdir(source):  # noqa: PTH112 (it never raises)
        _review_folder(source, as_json)
        return
    result = _review_file(source) if source else _review_stored(game or "")
    print(json.dumps(result.to_json()) if as_json else _describe(result, explain))


def _review_file(path: Path) -> "Review":
    from sapper.formats.replay import MAX_BYTES, read_replay

    return _judge(read_replay(sys.stdin.buffer.read(MAX_BYTES + 1) if str(path) == "-" else path))


def _review_stored(game_id: str) -> "Review":
    from sapper.store import Store

    with Store(strict=True) as store:
        record = store.last_finished() if game_id == "last" else store.require(game_id)
    return _judge(record.replay())


def _judge(replay: "Replay") -> "Review":
    from sapper import Position, best_move, review
    from sapper.warm import Part

    if announce_compiling(Part.ODDS, Part.GUESSES):
        best_move(Position([[-1, -1]], 1))  # now, in case this game has no guess to rate
    return review(replay)


def _review_folder(folder: Path, as_json: bool) -> None:
    from sapper.formats.replay import read_replay
    from sapper.reviewer import Summary, replays_in

    paths = replays_in(folder)
    if not paths:
        raise UnreadableError(f"There is no .avf, .rmv or .evf file in {_printable(folder)}.")
    summary, games, unreadable = Summary(), [], []
    for path in with_progress(paths, "Reviewing"):
        name = _printable(path.relative_to(folder))
        try:
            result = _judge(read_replay(path))
        except SapperError as error:
            unreadable.append({"file": name, "error": str(error)})
            print(f"{name}: {error}", file=sys.stderr)
            continue
        summary.add(result)
        if as_json:
            games.append({"file": name} | result.to_json())
            del games[-1]["moves"]
        else:
            print(f"{name}: {result.game.size}, {result.seconds:.2f} s. {result.verdict}")
    if as_json:
        print(json.dumps(vars(summary) | {"reviews": games, "unreadable": unreadable}))
    else:
        print("", *_sum_up(summary, len(unreadable)), sep="\n")
    if not summary.games:
        raise Exit(UNREADABLE)


def _printable(path: Path) -> str:
    """A file's name, with nothing in it that a terminal would obey or fail to encode."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))


def _describe(result: "Review", explain: bool) -> str:
    from sapper.position.names import percent

    lines = [result.verdict, "", f"{result.game.size} in {result.seconds:.2f} s"]
    lines += _figures(result.figures) if result.figures else []
    guesses = [(number, move) for number, move in enumerate(result.moves, 1) if move.risk]
    if guesses and result.survival is not None:
        about = "" if all(move.exact for move in result.moves) else "about "
        doomed = any(move.risk == 1 for move in result.moves)
        survival = "none" if doomed else about + percent(result.survival)
        lines.append(f"Chance of surviving the guesses taken: {survival}")
    lines += [""] if guesses else []
    for number, move in guesses:
        label = move.judgement.replace("-", " ")
        lines.append(f"Move {number}, {move.action.seconds:.2f} s, {label}. {move.text}")
        if explain and move.missed:
            lines += [f"    {step.text}" for step in move.missed.steps]
    if not explain and result.missed:
        lines += ["", "Add --explain for the proofs."]
    return "\n".join(lines)


def _figures(figures: "Figures") -> list[str]:
    clicks, speed, ioe = figures.clicks, figures.bbbv_per_second, figures.ioe
    done = "" if figures.solved_bbbv == figures.bbbv else f"{figures.solved_bbbv} of "
    parts = [
        f"3BV {done}{figures.bbbv}",
        "" if speed is None else f"3BV/s {speed:.2f}",
        "" if ioe is None else f"IOE {ioe:.2f}",
        f"openings {figures.openings}",
        f"islands {figures.islands}",
    ]
    return [
        ", ".join(filter(None, parts)),
        f"Clicks: {clicks.left} left, {clicks.right} right, {clicks.chord} chord",
    ]


def _sum_up(summary: "Summary", unreadable: int) -> list[str]:
    from sapper.position.names import counted
    from sapper.proof import Rule

    missed = [f"{Rule(rule).label.lower()} ({n})" for rule, n in summary.missed.most_common()]
    best = [f"{size} in {seconds:.2f} s" for size, seconds in summary.best_seconds.items()]
    lines = [
        f"{counted(summary.games, 'game')}: {summary.wins} won, {summary.losses} lost",
        f"Losses: {summary.unlucky} by bad luck, {summary.mistaken} by a mistake",
        f"Guesses: {summary.guesses}, of which mistakes: {summary.mistakes}",
        f"Deductions missed: {', '.join(missed)}" if missed else "",
        f"Best times: {', '.join(best)}" if best else "",
        f"{counted(unreadable, 'file')} could not be read" if unreadable else "",
    ]
    return list(filter(None, lines))
