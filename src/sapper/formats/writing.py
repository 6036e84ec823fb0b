"""Positions and boards as files for other programs."""

from os import PathLike
from pathlib import Path

from sapper.errors import SapperError
from sapper.formats.files import save
from sapper.formats.mbf import write_mbf
from sapper.formats.reading import Reading
from sapper.generator import Board
from sapper.position import BLANK, MINE, Position, cell_name

# The format has no public letter for a known mine, so a flag is the nearest that others read.
_MINE_FILE_SYMBOLS = str.maketrans(".X", "HF")


def encode(source: Reading | Position | Board, suffix: str) -> bytes:
    """The content of a `.mine`, `.txt` (native text), `.mbf` or `.abf` file."""
    position, board = _parts(source)
    match suffix.lower():
        case ".txt":
            return f"{position}\n".encode()
        case ".mine":
            return _mine_file(position).encode()
        case ".mbf" | ".abf" if board:
            return write_mbf(board)
        case ".mbf" | ".abf":
            raise SapperError(
                "An MBF file lists every mine, and a position does not show them. Save it as .mine."
            )
    raise SapperError(f"Cannot write {suffix!r} files: end the name in .mine, .mbf, .abf or .txt.")


def write(source: Reading | Position | Board, path: PathLike[str] | str) -> tuple[str, ...]:
    """Save in the format that the file's suffix names. Returns a note on what it cannot hold."""
    save(path, encode(source, Path(path).suffix))
    return _losses(source, Path(path).suffix.lower())


def _parts(source: Reading | Position | Board) -> tuple[Position, Board | None]:
    if isinstance(source, Reading):
        return source.position, source.board
    if isinstance(source, Board):
        return source.game().position, source
    return source, None


def _losses(source: Reading | Position | Board, suffix: str) -> tuple[str, ...]:
    position, board = _parts(source)
    if suffix in (".mbf", ".abf") and board and board.start:
        return (f"An MBF file has no start cell: begin at {cell_name(board.start)}.",)
    if isinstance(source, Reading) and source.uncertain:
        return ("The picture's unclear cells were written as covered.",)
    if suffix == ".mine" and (position.cells == MINE).any():
        return ("Known mines were written as flags.",)
    if suffix == ".txt" and position.cut:
        return (f"The file does not say which sides are cut: {', '.join(sorted(position.cut))}.",)
    return ()


def _mine_file(position: Position) -> str:
    if position.mine_count is None:
        raise SapperError("A .mine file states the mine total. Give one, or save as .txt.")
    if position.cut:
        raise SapperError("A .mine file holds a whole board, and this one has a cut side.")
    if (position.cells == BLANK).any():
        raise SapperError("A .mine file cannot hold an open cell with no number. Save as .txt.")
    return f"{position}\n".translate(_MINE_FILE_SYMBOLS)
