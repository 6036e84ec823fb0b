"""Case tables: each way to meet one clue, less the ways that its neighbours rule out."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import combinations

from sapper.analysis.clues import Clue, Clues, by_cell
from sapper.position import Cell, Position
from sapper.proof.deduction import verdicts


@dataclass(frozen=True, slots=True)
class Case:
    """Mines on exactly these of a clue's cells, and the other clue, if any, that this breaks."""

    mines: tuple[Cell, ...]
    ruled_out_by: Cell | None = None
    too_many: bool = False  # it gives that clue too many mines, rather than too few


@dataclass(frozen=True, slots=True)
class CaseTable:
    """The clue at `clue` needs `need` mines among `cells`, so one of its `cases` must be true."""

    clue: Cell
    need: int
    cells: tuple[Cell, ...]
    cases: tuple[Case, ...]

    @property
    def must_be_false(self) -> list[tuple[Cell, ...]]:
        """Each set of cells that would be one mine too many."""
        return list(combinations(self.cells, self.need + 1))

    @property
    def survivors(self) -> list[Case]:
        return [case for case in self.cases if case.ruled_out_by is None]

    @property
    def safe(self) -> frozenset[Cell]:
        """The cells that are safe in every surviving case."""
        return frozenset(self.cells).difference(*(case.mines for case in self.survivors))

    @property
    def mines(self) -> frozenset[Cell]:
        """The cells that are mines in every surviving case."""
        return frozenset(self.cells).intersection(*(case.mines for case in self.survivors))

    def verdicts(self, others: Iterable[Clue]) -> dict[Cell, bool]:
        """What all survivors share: among the table's own cells, and in those of these clues."""
        found = verdicts(self.safe, self.mines)
        for other in others:
            found |= self.knock_on(other)
        return found

    def knock_on(self, other: Clue) -> dict[Cell, bool]:
        """Another clue's own cells, if every survivor satisfies it, or leaves it needing all."""
        own = other.cells.difference(self.cells)
        needs = {other.need - len(other.cells.intersection(c.mines)) for c in self.survivors}
        return dict.fromkeys(own, needs != {0}) if needs in ({0}, {len(own)}) else {}


def case_tables(position: Position, *, deduct_plain: bool = False) -> list[CaseTable]:
    """A table for each clue that touches a covered cell, after deducting known mines.

    `deduct_plain` also deducts the mines that one clue shows at a glance, which spares a real
    game a table for every number behind its frontier.
    """
    clues = Clues(position)
    plain = verdicts(mines=clues.plain_mines()[0] if deduct_plain else ())
    every = [left for clue in clues.where(clues.room > 0) if (left := clue.given(plain)).cells]
    seen_by = by_cell(every)
    return [case_table(clue, overlapping(clue, seen_by)) for clue in every]


def overlapping(clue: Clue, seen_by: dict[Cell, list[Clue]]) -> list[Clue]:
    """The other clues that share a cell with this one, in reading order."""
    return sorted({other for cell in clue.cells for other in seen_by[cell]} - {clue})


def case_table(clue: Clue, others: Iterable[Clue]) -> CaseTable:
    cells = tuple(sorted(clue.cells))
    limits = [(other, other.need - len(other.cells - clue.cells)) for other in others]

    def judged(mines: tuple[Cell, ...]) -> Case:
        for other, least in limits:
            shared = len(other.cells.intersection(mines))
            if not least <= shared <= other.need:
                return Case(mines, other.at, shared > other.need)
        return Case(mines)

    ways = () if clue.broken else combinations(cells, clue.need)
    return CaseTable(clue.at, clue.need, cells, tuple(map(judged, ways)))


def squeeze(clue: Clue, others: Collection[Clue]) -> bool | None:
    """Whether the others take separate shares of the clue's cells, whose limits just add up.

    True if it needs the most that each share allows, and all its other cells too. False if the
    least that the shares hold is all it can take. Either way, the cases need not be listed.
    """
    shared = [cell for other in others for cell in other.cells & clue.cells]
    if len(set(shared)) < len(shared):
        return None
    if sum(other.need for other in others) + len(clue.cells) - len(shared) == clue.need:
        return True
    least = sum(other.need - len(other.cells - clue.cells) for other in others)
    return False if least == clue.need else None
