"""Answering a question: results to standard output, notes to standard error, and files."""

import sys
from pathlib import Path

from sapper.cli.solve import data, text
from sapper.cli.solve.answer import Answer, Question
from sapper.cli.solve.ink import Ink
from sapper.errors import ImpossiblePositionError, SapperError
from sapper.formats import files, write
from sapper.position import Side


def read_sides(options: list[str] | None) -> list[Side] | None:
    if options is None:
        return None
    names = " ".join(options).replace(",", " ").lower().split()
    sides = [Side(name) for name in names if name not in ("all", "none")]
    return list(Side) if "all" in names else sides


def run(question: Question, as_json: bool, image: Path | None, save: Path | None) -> None:
    reading = question.reading
    if image and image.suffix.lower() != ".png":
        raise SapperError(f"--image writes a PNG, so end the name in .png, not {image.name!r}.")
    _note(reading.summary, *reading.notes)
    if reading.board:
        _note("This solves the board's first position; `sapper prove` plays it to the end.")
    if save:
        _note(*write(reading, save), f"Wrote {save}.")
    ink = Ink.for_output()
    try:
        answer = Answer(question)
    except ImpossiblePositionError as error:
        print(data.conflict(question, error) if as_json else text.conflict(question, error, ink))
        raise
    if image:
        _draw(answer, image)
    print(data.answer(answer) if as_json else text.answer(answer, ink))


def _note(*sentences: str) -> None:
    print(*sentences, sep="\n", file=sys.stderr)


def _draw(answer: Answer, path: Path) -> None:
    from sapper.formats.picture import draw_board

    guess = answer.move.cell if answer.move and not answer.analysis.safe else None
    files.save(path, draw_board(answer.analysis, guess, answer.question.reading.uncertain))
    _note(f"Wrote {path}.")
