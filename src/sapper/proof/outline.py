"""Choosing, from all that a search found, just the deductions that some cells need."""

from collections.abc import Iterable

from sapper.position import Cell
from sapper.proof.deduction import Deduction
from sapper.proof.local import PATTERNS
from sapper.proof.search import Search


def outline(search: Search, cells: Iterable[Cell]) -> list[Deduction]:
    """Deductions that prove these settled cells, each after those it needs, with none to spare."""
    goals = tuple(cells)
    known: set[Cell] = set()
    deductions = [d for goal in goals for d in _gathered(search, goal, known)]
    while len(fewer := _thinned(deductions, goals)) < len(deductions):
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


def _thinned(deductions: list[Deduction], goals: tuple[Cell, ...]) -> list[Deduction]:
    """Without each deduction whose cells are either not used, or proved in time by another."""
    first_use = dict.fromkeys(goals, len(deductions))
    provers: dict[Cell, set[int]] = {}
    for index, deduction in enumerate(deductions):
        for cell in deduction.found:
            provers.setdefault(cell, set()).add(index)
        for cell in deduction.needs:
            first_use[cell] = min(first_use.get(cell, index), index)
    kept = []
    for index, deduction in reversed(list(enumerate(deductions))):
        used = [cell for cell in deduction.found if first_use.get(cell, -1) > index]
        if any(min(provers[c] - {index}, default=first_use[c]) >= first_use[c] for c in used):
            kept.append(deduction)
        else:
            for cell in deduction.found:
                provers[cell].remove(index)
    return kept[::-1]
