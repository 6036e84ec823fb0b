"""Proofs and case tables as text."""

from collections.abc import Iterable, Iterator, Sequence

from sapper.cli.solve.answer import Answer
from sapper.cli.solve.ink import Ink
from sapper.position import Cell, Position
from sapper.position.names import clue_name, counted, listing
from sapper.proof import CaseTable, Step


def proofs(answer: Answer, ink: Ink) -> Iterator[str]:
    if proof := answer.asked:
        yield ink(f"Why {proof.name} is {'a mine' if proof.is_mine else 'safe'}", "heading")
        yield from _numbered(proof.steps, ink)
    elif answer.question.explain:
        steps = answer.prover.walkthrough()
        yield (
            ink("Why", "heading") if steps else "No cell is certain, so there is nothing to prove."
        )
        yield from _numbered(steps, ink)


def wrong_flags(answer: Answer, ink: Ink) -> Iterator[str]:
    if flags := answer.prover.wrongly_flagged:
        names = listing([answer.position.name(cell) for cell in flags])
        wrong = f"flag on {names} is" if len(flags) == 1 else f"flags on {names} are"
        yield ink(f"The {wrong} wrong", "heading")
        yield from _numbered(answer.prover.walkthrough(flags), ink)


def _numbered(steps: Sequence[Step], ink: Ink) -> Iterator[str]:
    """A step of one or two sentences takes a line; a longer one, a line for each sentence."""
    margin = len(str(len(steps))) + 1
    for number, step in enumerate(steps, 1):
        start = f"{number:>{margin}}. {ink(step.rule.label + ':', 'heading')}"
        sentences = [
            "  " * sentence.depth + "".join(ink(p.text, p.role) for p in sentence.phrases)
            for sentence in step.sentences
        ]
        if len(sentences) <= 2:
            yield " ".join([start, *sentences])
        else:
            yield start
            yield from (" " * (margin + 4) + sentence for sentence in sentences)


def tables(answer: Answer, ink: Ink) -> Iterator[str]:
    yield ink("Cases", "heading")
    if not answer.position.labels:
        yield "Mines that one clue shows at a glance are already deducted."
    if answer.position.cut:
        yield "A row or column just off the board, such as R0, holds the unseen cells."
    for table in (every := answer.tables):
        yield from _table(answer.position, table, ink)
    if not every:
        yield "No clue has any cell left to decide."


def _table(position: Position, table: CaseTable, ink: Ink) -> Iterator[str]:
    def names(cells: Iterable[Cell]) -> list[str]:
        return [position.name(cell) for cell in sorted(cells)]

    def together(cells: Iterable[Cell]) -> str:
        return f"{{{' and '.join(names(cells)) or 'no mines'}}}"

    clue = ink(clue_name(position, table.clue).replace("t", "T", 1), "clue")
    yield f"\n{clue} needs {counted(table.need, 'mine')} in {listing(names(table.cells))}."
    for number, case in enumerate(table.cases):
        line = together(case.mines)
        if case.ruled_out_by:
            why = f"too {'many' if case.too_many else 'few'}"
            by = clue_name(position, case.ruled_out_by)
            line = f"{ink(line, 'struck')}  ruled out: {why} for {by}"
        yield f"  {'or' if number else 'Must be true:':>14} {line}"
    if table.must_be_false:
        yield f"  Must be false: {', '.join(map(together, table.must_be_false))}"
    shared = [ink(f"{name} is a mine", "mine") for name in names(table.mines)]
    shared += [ink(f"{name} is safe", "safe") for name in names(table.safe)]
    yield f"  {'All survivors:':>14} {', '.join(shared) or 'agree on no cell'}"
