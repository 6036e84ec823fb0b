"""Deductions that take three clues or more: a table of cases, or else a chain."""

from collections.abc import Collection, Iterator, Set

from sapper.analysis.clues import Clue, Clues, by_cell, cells_of, linked
from sapper.analysis.subsets import can_hold, irreducible, shortest_start
from sapper.position import Cell
from sapper.proof.chains import Chain, Follower
from sapper.proof.deduction import Deduction, Facts
from sapper.proof.rules import Rule
from sapper.proof.tables import CaseTable, case_table, overlapping, squeeze

MOST_CASES = 6  # a longer list is harder to follow than a chain
MOST_LINKS = 30
DEEP_TRIES = 4  # cells for which the engine picks out clues, when no table or chain is in sight


def from_cases(
    clues: Clues, facts: Facts, group: list[Clue], certain: Facts, wanted: Set[Cell]
) -> Deduction:
    """The deduction with the fewest clues that settles one of a linked group's certain cells."""
    leads = [*_table_leads(group, certain), *_chain_leads(group, certain)]
    leads = leads or list(_deep_leads(group, certain, wanted))
    # A cell that was not asked about needs at least one more step to be of use.
    cell, cited = min(leads, key=lambda lead: len(lead[1]) + 1.5 * (lead[0] not in wanted))
    mine = certain[cell]
    cited = irreducible(cited, lambda some: _forces(some, cell, mine))
    whole = [clues[clue.at] for clue in cited]
    needs = _needs(whole, facts, cell, mine)
    cited = sorted(clue.given({known: facts[known] for known in needs}) for clue in whole)
    if not (table := _deciding_table(cited, cell)):
        return Deduction(Rule.SUPPOSE, tuple(clue.at for clue in cited), {cell: mine}, needs)
    others = [clue for clue in cited if clue.at != table.clue]
    places = (table.clue, *(clue.at for clue in others))
    return Deduction(Rule.CASES, places, table.verdicts(others), needs)


def _needs(whole: list[Clue], facts: Facts, cell: Cell, mine: bool) -> tuple[Cell, ...]:
    """The proved cells without which these clues would not settle the cell."""

    def suffice(cells: list[Cell]) -> bool:
        some = {known: facts[known] for known in cells}
        return _forces([clue.given(some) for clue in whole], cell, mine)

    near = [known for known in cells_of(whole) if known in facts]
    return tuple(sorted(irreducible(sorted(near, key=lambda c: (not facts[c], c)), suffice)))


def _deciding_table(cited: list[Clue], cell: Cell) -> CaseTable | None:
    """The shortest table of one of these clues that settles the cell, if it is easy to read."""
    tables = []
    for clue in cited:
        others = [other for other in cited if other != clue]
        if all(clue.cells & other.cells for other in others):
            table = case_table(clue, others)
            readable = len(table.cases) <= MOST_CASES or squeeze(clue, others) is not None
            if readable and cell in table.verdicts(others):
                tables.append(table)
    return min(tables, key=lambda table: len(table.cases), default=None)


def readable_chain(cited: Collection[Clue], cell: Cell, mine: bool) -> Chain | None:
    """Why the cell cannot be the opposite of `mine`, if that can be told in a few links."""
    if len(cited) > MOST_LINKS:
        return None
    chain = Follower(cited).branching(cell, not mine, {})
    return chain if chain and len(chain) <= MOST_LINKS else None


def _forces(some: list[Clue], cell: Cell, mine: bool) -> bool:
    return not can_hold([clue.given({cell: not mine}) for clue in some])


def _table_leads(group: list[Clue], certain: Facts) -> Iterator[tuple[Cell, list[Clue]]]:
    seen_by = by_cell(group)
    for clue in group:
        others = overlapping(clue, seen_by)
        if len(others) > 1 and not cells_of([clue, *others]).isdisjoint(certain):
            for cell in sorted(case_table(clue, others).verdicts(others).keys() & certain.keys()):
                yield cell, [clue, *_objectors(clue, others, cell)]


def _objectors(clue: Clue, others: list[Clue], cell: Cell) -> list[Clue]:
    return irreducible(others, lambda some: cell in case_table(clue, some).verdicts(some))


def _chain_leads(group: list[Clue], certain: Facts) -> Iterator[tuple[Cell, list[Clue]]]:
    follower = Follower(group)
    chains = [follower.straight(cell, not mine, {}) for cell, mine in certain.items()]
    for chain in sorted(filter(None, chains), key=len):
        yield chain.cell, sorted(set(chain.clues()))


def _deep_leads(
    group: list[Clue], certain: Facts, wanted: Set[Cell]
) -> Iterator[tuple[Cell, list[Clue]]]:
    seen_by = by_cell(group)
    for cell in sorted(certain, key=lambda cell: cell not in wanted)[:DEEP_TRIES]:

        def suffice(some: list[Clue], cell: Cell = cell) -> bool:
            return _forces(some, cell, certain[cell])

        yield cell, irreducible(shortest_start(linked([cell], seen_by), suffice), suffice)
