"""One way in for everything that holds a position: text, a board or a picture."""

import operator
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from sapper.errors import InvalidBoardError, UnreadableError
from sapper.formats.files import load
from sapper.formats.links import find_board_link, find_position_link
from sapper.formats.mbf import find_hex, is_mbf, read_mbf
from sapper.formats.tatham import find_game_id
from sapper.generator import Board, is_code
from sapper.position import FLAG, MINE, Cell, Notation, Position, Side, cell_name
from sapper.position.text import check_length, transcribe

if TYPE_CHECKING:
    from sapper.formats import picture as pictures

MAX_FILE = 32 * 2**20  # bytes

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.S)
_PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp"}
_BOARD_SUFFIXES = {".mbf", ".abf"}
_REPLAY_SUFFIXES = {".avf", ".rmv", ".evf"}
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FILE_NAME = re.compile(r"[^\n]{1,255}\.(txt|mine|csv|tsv|[am]bf|png|jpe?g|webp)", re.I)


@dataclass(frozen=True, slots=True)
class Reading:
    """A position, and how it was read.

    `format` is a `Notation`, or "mbf", "link", "tatham-id", "share-code", "analyser-link" or
    "picture". `summary` says so in a sentence, and `notes` tell what was assumed or left out.
    `board` has the mines, if the source gave them; `position` is then a view of its game.
    """

    position: Position
    format: str
    summary: str
    notes: tuple[str, ...] = ()
    board: Board | None = None
    picture: "pictures.Reading | None" = None

    @property
    def uncertain(self) -> frozenset[Cell]:
        """The cells of a picture that may be misread. `position` has them as covered."""
        return frozenset(self.picture.uncertain if self.picture else ())


def read(
    source: PathLike[str] | bytes | str,
    *,
    mines: int | None = None,
    mines_left: int | None = None,
    notation: Notation | str | None = None,
    cut: Iterable[Side | str] | None = None,
    name: str = "",
) -> Reading:
    """Read a file (a path), a file's content (bytes), or a grid, link or ID (a string).

    A string is never taken for a file's name, so that it can come from anyone. `mines` is the
    total and `mines_left` the on-screen counter. `cut` lists the sides that are not walls, in
    place of what the source says. `name` is the file that the bytes came from, if known.
    """
    if isinstance(source, bytes):
        reading = _read_bytes(source, PurePath(name).suffix.lower(), notation)
    elif not isinstance(source, str):
        reading = _read_bytes(load(source, MAX_FILE), Path(source).suffix.lower(), notation)
    elif _FILE_NAME.fullmatch(source) and "://" not in source:
        raise UnreadableError(f"To read the file {source!r}, pass it as a pathlib.Path.")
    else:
        reading = _read_text(source, notation)
    if cut is not None:
        reading = replace(reading, position=reading.position.replace(cut=cut))
    return _with_total(reading, mines, mines_left)


def read_argument(argument: str, **options: Any) -> Reading:
    """Read what a command was given: a file, `-` for standard input, a link, an ID or a code."""
    if argument == "-":
        return read(sys.stdin.buffer.read(MAX_FILE + 1), **options)
    spelled_out = re.search(r"[:=#\n]|^[0-9A-Fa-f ]{12,}$", argument) or is_code(argument)
    if spelled_out and not _FILE_NAME.fullmatch(argument) and not _exists(Path(argument)):
        return read(argument, **options)
    return read(Path(argument), **options)


def read_shared(text: str) -> Reading:
    """Read a share code, a link or a game ID, where a typed grid would be of no use."""
    check_length(text)
    if reading := _find_shared(text, in_hex=True):
        return reading
    raise UnreadableError("That is not a share code, a link to a board or a game ID.")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # too long for a name
        return False


def _read_bytes(data: bytes, suffix: str, notation: Notation | str | None) -> Reading:
    if len(data) > MAX_FILE:
        raise UnreadableError(f"The file is too large: the limit is {MAX_FILE // 2**20} MB.")
    if _PICTURE.match(data) or suffix in _PICTURE_SUFFIXES:
        return _read_picture(data)
    if suffix in _REPLAY_SUFFIXES or data.startswith(b"*rmv"):
        raise UnreadableError("This is a replay, not a position: open it with `sapper review`.")
    binary = _CONTROL_BYTE.search(data)
    if (binary and is_mbf(data)) or (suffix in _BOARD_SUFFIXES and (binary or len(data) < 4)):
        return _of_board(read_mbf(data), "mbf", "an MBF board")
    if binary:
        raise UnreadableError(
            "This is not UTF-8 text, an MBF board, or a PNG, JPEG or WebP picture. "
            "If it is a grid, save it again as UTF-8."
        )
    return _read_text(data.decode("utf-8-sig", errors="replace"), notation)


def _read_picture(data: bytes) -> Reading:
    from sapper.formats.picture import read_picture

    picture = read_picture(data)
    summary = f"Read a picture of {picture.position.width}x{picture.position.height} cells."
    return Reading(picture.position, "picture", summary, picture.notes, picture=picture)


def _read_text(text: str, notation: Notation | str | None) -> Reading:
    check_length(text)
    text = text.removeprefix("\ufeff")
    if reading := _find_shared(text, in_hex=not notation):
        return reading
    read = transcribe(text, notation)
    summary = f"Read as {read.notation} notation ({read.notation.legend})."
    position = Position(read.cells, read.mines, labels=read.labels)
    return Reading(position, read.notation, summary, read.notes)


def _find_shared(text: str, *, in_hex: bool) -> Reading | None:
    if position := find_position_link(text):
        return _of_analyser_link(position, text)
    if board := find_board_link(text):
        return _of_board(board, "link", "a board link")
    if board := find_game_id(text):
        return _of_board(board, "tatham-id", "a Tatham game ID")
    if len(text.split()) == 1 and is_code(text) and not re.fullmatch(r"[0-8FXfx.\s-]+", text):
        return _of_board(Board.from_code(text), "share-code", "a share code")
    if in_hex and (board := find_hex(text)):
        return _of_board(board, "mbf", "an MBF board in hex")
    return None


def _of_analyser_link(position: Position, link: str) -> Reading:
    """The link also carries a share code if the mines behind the position are known."""
    board = Board.from_code(link) if "board=" in link else None
    if board and board.layout.shape != position.cells.shape:
        raise UnreadableError("The link is damaged: its rows are not the size of its board.")
    return Reading(position, "analyser-link", "Read an analyser link.", board=board)


def _of_board(board: Board, format: str, what: str) -> Reading:
    opened = f"{cell_name(board.start)} opened" if board.start else "no start cell"
    summary = f"Read {what}: {board.size}, with {opened}."
    return Reading(board.game().position, format, summary, board=board)


def _with_total(reading: Reading, mines: int | None, mines_left: int | None) -> Reading:
    if mines_left is not None:
        if mines is not None:
            raise InvalidBoardError("Give the mine total or the mines left, not both.")
        seen = (reading.picture.likeliest if reading.picture else reading.position).cells
        mines = operator.index(mines_left) + int(((seen == FLAG) | (seen == MINE)).sum())
    stated = reading.position.mine_count
    if mines is None or mines == stated:
        return reading
    if reading.board:
        raise InvalidBoardError(f"This board has {stated} mines, not {mines}.")
    note = f"The total of {mines} mines takes the place of the {stated} in the text."
    notes = reading.notes if stated is None else (*reading.notes, note)
    return replace(reading, position=reading.position.replace(mines=mines), notes=notes)
