"""What `solve` was asked, and what the library says to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sapper.analysis import analyse
from sapper.cli.progress import announce_compiling
from sapper.formats import Reading
from sapper.guess import Effort, Move, best_move
from sapper.position import BLANK, Position
from sapper.position.names import counted, named_cell
from sapper.proof import CaseTable, Proof, Prover, case_tables
from sapper.warm import Part


@dataclass(frozen=True, slots=True)
class Question:
    reading: Reading
    trust_flags: bool
    density: float | None
    effort: str
    explain: bool
    why: str | None
    tables: bool

    @property
    def shown(self) -> Position:
        """The position to print: for a picture, with the likeliest reading of doubtful cells."""
        picture = self.reading.picture
        position = self.reading.position
        return position.replace(cells=picture.likeliest.cells) if picture else position

    @property
    def sure(self) -> Position:
        """The position to solve, in which a picture's doubtful cells give no clue.

        One that looks open and is safe in any case counts as open, or it would be the next move.
        """
        position = self.reading.position
        if not self.reading.uncertain:
            return position
        opened = analyse(position).safe_mask & ~self.shown.covered
        return position.replace(cells=np.where(opened, BLANK, position.cells))


class Answer:
    """Raises `ImpossiblePositionError` if no layout fits."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self._effort = Effort(question.effort)
        self.prover = Prover(question.sure, question.trust_flags, question.density)
        self.position = self.prover.position
        self.analysis = self.prover.analysis
        self.asked: Proof | None = None
        if question.why is not None:
            self.asked = self.prover.explain(named_cell(self.position, question.why))

    @cached_property
    def move(self) -> Move | None:
        """The best move, unless every covered cell is a mine."""
        if not (self.position.covered & ~self.analysis.mine_mask).any():
            return None
        announce_compiling(Part.GUESSES)
        return best_move(self.position, self._effort, density=self.question.density)

    @property
    def tables(self) -> list[CaseTable]:
        # A diagram is small, and its reader wants to see every clue worked out.
        return case_tables(self.position, deduct_plain=not self.position.labels)

    @property
    def assumptions(self) -> list[str]:
        """What the answer takes for granted."""
        reading, position = self.question.reading, self.position
        sentences = []
        if self.question.trust_flags:
            flags = counted(len(reading.position.flags), "flag")
            sentences.append(f"Flags are assumed to be mines ({flags}): the answer rests on that.")
        if position.cut:
            sentences.append("The answer holds whatever lies past the cut sides.")
        elif not reading.board and not reading.picture:
            sentences.append(
                "All four sides are assumed to be walls; if the board goes on, use --cut."
            )
        if self.analysis.density is not None:
            reason = "With a side cut" if position.cut else "With no mine total"
            sentences.append(
                f"{reason}, certain cells come from the clues alone, and the odds assume a density"
                f" of {100 * self.analysis.density:g}%."
            )
        elif self.question.density is not None:
            sentences.append("The mine total is known, so --density is not used.")
        if self.analysis.too_wide:
            sentences.append(
                "The position is too wide to count in full: the odds are an estimate, and some"
                " certain cells may be missed."
            )
        return sentences
