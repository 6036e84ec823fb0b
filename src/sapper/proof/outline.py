"""Choosing, from all that a search found, just the deductions that some cells need."""

from collections.abc import Iterable

from sapper.analysis.clues import Clues
from sapper.position import Cell
from sapper.proof.count import Recount
from sapper.proof.deduction import Deduction
from sapper.proof.local import PATTERNS
from sapper.proof.rules import Rule
from sapper.proof.search import Search


def outline(search: Search, cells: Iterable[Cell]) -> list[Deduction]:
    """Deductions that prove these settled cells, each after those it needs, with none to spare."""
    goals = tuple(cells)
    known: set[Cell] = set()
    deductions = [d for goal in goals for d in _gathered(search, goal, known)]
    while len(fewer := _thinned(search.clues, deductions, goals)) < len(deductions):
        deductions = fewer
    return deductions


def _gathered(search: Search, goal: Cell, known: set[Cell]) -> list[Deduction]:
    """The deductions that one more cell takes, in the order in which they were found."""
    rounds: dict[Deduction, int] = {}
    given_in: dict[Cell, int] = {}
    # The stack is explicit because a chain of single clues can cross the whole board.
    stack: list[tuple[tuple[Cell, ...], int]] = [((goal,), search.round_of([goal]) + 1)]
    while stack:
        needs, deadline = stack.pop()
        wanted = {c for c in needs if c not in known and given_in.get(c, deadline) >= deadline}
        for cell in needs:
            if cell in wanted:
                reason = _most_useful(search.reasons(cell), wanted)
                rounds[reason] = found_in = search.round_of([cell])
                for found in reason.found:
                    given_in[found] = min(given_in.get(found, found_in), found_in)
                wanted.difference_update(reason.found)
                stack.append((reason.needs, found_in))
    known.update(given_in)
    # A named row goes first in its round: with one of its cells settled, it has a clue to spare.
    return sorted(rounds, key=lambda reason: (rounds[reason], reason.rule not in PATTERNS))


def _most_useful(reasons: list[Deduction], wanted: set[Cell]) -> Deduction:
    """The first of those that settle the most wanted cells."""
    return max(reasons, key=lambda reason: len(wanted.intersection(reason.found)))


def _thinned(clues: Clues, deductions: list[Deduction], goals: tuple[Cell, ...]) -> list[Deduction]:
    """Without each deduction whose cells are either not used, or proved in time by another.

    A mine count can often do without a cell that it was found with, so it is asked each time.
    """
    first_use = dict.fromkeys(goals, len(deductions))
    provers: dict[Cell, set[int]] = {}
    for index, deduction in enumerate(deductions):
        for cell in deduction.found:
            provers.setdefault(cell, set()).add(index)
        if deduction.rule is not Rule.MINE_COUNT:
            for cell in deduction.needs:
                first_use[cell] = min(first_use.get(cell, index), index)

    def lost(index: int, cell: Cell, deadline: int) -> bool:
        return index < deadline <= min(provers[cell] - {index}, default=deadline)

    kept: list[Deduction] = []
    counts: dict[int, Recount] = {}  # those that are kept, by their index
    for index, deduction in reversed(list(enumerate(deductions))):
        found = deduction.found
        losses = {count: [c for c in found if lost(index, c, at)] for at, count in counts.items()}
        used = any(lost(index, cell, first_use.get(cell, 0)) for cell in found)
        if used or not all(count.holds_without(cells) for count, cells in losses.items()):
            kept.append(deduction)
            if deduction.rule is Rule.MINE_COUNT:
                counts[index] = Recount(clues, deduction, deductions[:index])
            continue
        for cell in found:
            provers[cell].remove(index)
        for count, cells in losses.items():
            count.forget(cells)
    return kept[::-1]
