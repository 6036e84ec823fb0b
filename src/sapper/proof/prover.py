"""The library's verbs: explain a cell, find the easiest move, prove everything."""

from collections.abc import Iterable, Set
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sapper.analysis import analyse, find_layout, is_possible
from sapper.errors import ImpossiblePositionError, NoProofError
from sapper.position import BLANK, FLAG, MINE, Cell, Position
from sapper.proof.deduction import Deduction
from sapper.proof.outline import outline
from sapper.proof.search import Search
from sapper.proof.steps import Proof, Step
from sapper.proof.wording import Writer


class Prover:
    """Proves the certain cells of one position, sharing the work between them.

    Flags are notes, and count only once proved. With `trust_flags` they are assumed to be
    mines, and every proof rests on that. Raises `ImpossiblePositionError` if no layout fits.
    `density` only shapes the odds in `analysis`. A prover is for one thread at a time.
    """

    def __init__(
        self, position: Position, trust_flags: bool = False, density: float | None = None
    ) -> None:
        self._flags = position.flags
        self.position = trusting_flags(position) if trust_flags else position
        try:
            self.analysis = analyse(self.position, density)
        except ImpossiblePositionError as error:
            if not (trust_flags and self._flags and is_possible(position)):
                raise
            message = f"{error} That is with its flags taken as mines, so a flag must be wrong."
            raise ImpossiblePositionError(message, error.clues, error.uses_mine_count) from None
        self._steps: dict[Deduction, tuple[Step, ...]] = {}

    @cached_property
    def _search(self) -> Search:
        return Search(self.position, self.analysis)

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self._search)

    def explain(self, cell: Cell) -> Proof:
        """Why this cell is safe, or a mine. Raises `NoProofError` if it is neither for certain."""
        cell = self.position.check(cell)
        name = self.position.name(cell)
        if self.analysis.first_click:
            return Proof(cell, name, (self._writer.first_click(cell),))
        if self.position.cells[cell] == MINE:
            return Proof(cell, name, (self._writer.given(cell, cell in self._flags),))
        if self.analysis.mine_probability[cell] not in (0, 1):
            raise NoProofError(self._why_not(cell))
        self._settle({cell})
        reason = self._search.reasons(cell)[0]
        if reason not in self._steps:
            self._steps[reason] = self._writer.steps(outline(self._search, [cell]))
        return Proof(cell, name, self._steps[reason])

    def next_proof(self) -> Proof | None:
        """The easiest proof of a safe cell, or None if no cell is certainly safe."""
        easiest = self.easiest_cells()
        return self.explain(easiest[0]) if easiest else None

    def easiest_cells(self) -> list[Cell]:
        """The safe cells that the first successful round of the search reaches, easiest first."""
        safe = self.analysis.safe
        if not safe or self.analysis.first_click:
            return sorted(safe)
        while safe.isdisjoint(self._search.facts):
            self._search.advance(safe)
        first = next(cells for cells in self._search.rounds if not safe.isdisjoint(cells))
        return sorted(safe.intersection(first), key=lambda c: (self._search.effort(c), c))

    def all_proofs(self) -> dict[Cell, Proof]:
        """A proof of each certain cell, in reading order."""
        certain = self.analysis.safe | self.analysis.mines
        self._settle(self._deducible(certain))
        return {cell: self.explain(cell) for cell in sorted(certain)}

    def walkthrough(self, cells: Iterable[Cell] | None = None) -> tuple[Step, ...]:
        """One list of steps that proves all these certain cells, each step said once.

        By default: every safe cell, easiest first, and then every mine not yet mentioned.
        """
        if self.analysis.first_click:
            return self.explain(min(self.analysis.safe)).steps
        certain = self.analysis.safe | self.analysis.mines
        if cells is not None:
            certain = certain.intersection(map(self.position.check, cells))
        goals = self._deducible(certain)
        self._settle(goals)
        facts, effort = self._search.facts, self._search.effort
        ordered = sorted(goals, key=lambda cell: (facts[cell], effort(cell), cell))
        return self._writer.steps(outline(self._search, ordered))

    @property
    def wrongly_flagged(self) -> list[Cell]:
        """The flagged cells that are certainly safe."""
        return [] if self.analysis.first_click else sorted(self._flags & self.analysis.safe)

    def wrong_flags(self) -> list[Proof]:
        """For each flag on a cell that is certainly safe, the proof."""
        return [self.explain(cell) for cell in self.wrongly_flagged]

    def _deducible(self, cells: Set[Cell]) -> set[Cell]:
        if self.analysis.first_click:
            return set()
        return {cell for cell in cells if self.position.cells[cell] != MINE}

    def _settle(self, cells: Set[Cell]) -> None:
        wanted = {cell for cell in cells if cell not in self._search.facts}
        while wanted:
            wanted.difference_update(self._search.advance(wanted))

    def _why_not(self, cell: Cell) -> str:
        name = self.position.name(cell)
        if not self.position.covered[cell]:
            return f"{name} is already open."
        if self.analysis.too_wide:
            return f"No proof was found for {name}: the position is too wide to count in full."
        return f"Nothing proves {name}: some layouts that fit have a mine there, and some do not."


def trusting_flags(position: Position) -> Position:
    """The position with every flag assumed to be a mine."""
    return position.replace(cells=np.where(position.cells == FLAG, MINE, position.cells))


def counterexample(position: Position, cell: Cell, mine: bool) -> NDArray[np.bool_]:
    """A layout that fits, in which a covered cell is not what `mine` claims it to be.

    Raises `ImpossiblePositionError` if the claim is right.
    """
    cell = position.check(cell)
    if not position.covered[cell]:
        raise NoProofError(f"{position.name(cell)} is not a covered cell.")
    cells = position.cells.copy()
    cells[cell] = BLANK if mine else MINE
    return find_layout(position.replace(cells=cells))


def explain(position: Position, cell: Cell, *, trust_flags: bool = False) -> Proof:
    """Why a cell is safe, or a mine, by the simplest reasoning that works.

    Raises `NoProofError` if the cell is not certain.
    """
    return Prover(position, trust_flags).explain(cell)


def next_proof(position: Position, *, trust_flags: bool = False) -> Proof | None:
    """The easiest proof of a safe cell, or None if a guess is forced."""
    return Prover(position, trust_flags).next_proof()


def all_proofs(position: Position, *, trust_flags: bool = False) -> dict[Cell, Proof]:
    """A proof of every certain cell."""
    return Prover(position, trust_flags).all_proofs()
