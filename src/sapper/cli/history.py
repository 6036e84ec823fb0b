"""`sapper history`: list, export, import and delete the games played in the page."""

import sys
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Abort, Argument, Context, Exit, Option, Typer, confirm

from sapper.cli.exits import UNREADABLE
from sapper.cli.progress import with_progress
from sapper.errors import SapperError, UnreadableError

SHOWN_FAULTS = 20

history = Typer(rich_markup_mode=None)


@history.callback(invoke_without_command=True)
def list_games(
    context: Context,
    count: Annotated[int, Option(metavar="N", min=1, max=10**9, help="How many to list.")] = 20,
) -> None:
    """List your latest games, or export, import or delete them."""
    if context.invoked_subcommand:
        return
    from sapper.store import Store
    from sapper.store.statistics import entries

    with Store(strict=True) as store:
        games = entries(store, limit=count)
    for game in games:
        day = datetime.fromtimestamp(game.started / 1000)
        notes = ", ".join(["no-guess"] * game.mode.no_guess + game.marks)
        line = f"{game.id}  {day:%Y-%m-%d %H:%M}  {game.mode.size!s:<9}  {game.status:<7}"
        print(f"{line} {game.seconds:7.2f} s  {notes}".rstrip())
    print(f"{'The history is' if games else 'No games yet'} in {store.path}.", file=sys.stderr)


@history.command()
def export(
    file: Annotated[Path, Argument(help="The .jsonl file to write, or - for standard output.")],
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write every game to one file."""
    from sapper.store import Store
    from sapper.store.exchange import export_lines

    with Store(strict=True) as store:
        count = len(store.ids())
        lines = export_lines(store)
        try:
            if str(file) == "-":
                sys.stdout.writelines(lines)
                return
            if file.exists() and (not file.is_file() or file.samefile(store.path)):
                raise SapperError(f"{file} cannot be replaced. Choose another name.")
            if file.exists() and not force:
                raise SapperError(f"{file} exists. Choose another name, or add --force.")
            _write_whole(file.resolve(), with_progress(lines, "Exporting", count + 2))
        except BrokenPipeError:
            raise
        except OSError as error:
            raise SapperError(f"Cannot write {file}: {error.strerror}.") from error
    print(f"Exported {_games(count)} to {file}.", file=sys.stderr)


def _write_whole(file: Path, lines: Iterable[str]) -> None:
    """An export that fails half-way must not take the place of a whole one."""
    partial = Path(f"{file}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as output:
            output.writelines(lines)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


@history.command("import")
def import_(
    file: Annotated[Path, Argument(help="A file that export wrote, or - for standard input.")],
) -> None:
    """Add the games of an export. Those already here are not added again."""
    from sapper.store import Store
    from sapper.store.exchange import import_file

    try:
        with (
            sys.stdin.buffer if str(file) == "-" else file.open("rb") as source,
            Store(strict=True) as store,
        ):
            result = import_file(store, source, lambda lines: with_progress(lines, "Importing"))
    except OSError as error:
        raise UnreadableError(f"Cannot read {file}: {error.strerror}.") from error
    print(f"Added {_games(result.added)}; {result.known:,} already here.")
    if result.faults:
        print(*result.faults[:SHOWN_FAULTS], sep="\n", file=sys.stderr)
        if len(result.faults) > SHOWN_FAULTS:
            print(f"And {len(result.faults) - SHOWN_FAULTS:,} more.", file=sys.stderr)
        raise Exit(UNREADABLE)


@history.command()
def delete(
    ids: Annotated[list[str] | None, Argument(metavar="[ID]...", help="Which games.")] = None,
    everything: Annotated[bool, Option("--all", help="Delete every game.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete games for good. Asks first."""
    from sapper.store import Store

    if bool(ids) == everything:
        raise UnreadableError("Name either the games to delete, by their ids, or --all.")
    with Store(strict=True) as store:
        stored = store.ids()
        chosen = set(ids or stored)
        if unknown := chosen.difference(stored):
            raise UnreadableError(f"There is no game {min(unknown)!r}, so nothing was deleted.")
        if chosen and not (yes or _agrees(f"Delete {_games(len(chosen))} for good?")):
            print("Nothing was deleted.")
            return
        print(f"Deleted {_games(store.delete(chosen))}.")


def _agrees(question: str) -> bool:
    try:
        return confirm(question, err=True)
    except Abort:  # there is nobody to answer
        raise UnreadableError("\nNothing was deleted. To delete unasked, add --yes.") from None


def _games(count: int) -> str:
    return f"{count:,} game{'' if count == 1 else 's'}"
