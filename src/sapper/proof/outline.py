"""Choosing, from all that a search found, just the deductions that some cells need."""

from collections.abc import Iterable

from sapper.position import Cell
from sapper.proof.deduction import Deduction
from sapper.proof.search import Search


def outline(search: Search, cells: Iterable[Cell]) -> list[Deduction]:
    """Deductions that prove these settled cells, each after those it needs, with none to spare."""
    goals = tuple(cells)
    deductions = _gathered(search, goals)
    while len(fewer := _thinned(deductions, goals)) < len(deductions):
        deductions = fewer
    return deductions


def _gathered(search: Search, goals: tuple[Cell, ...]) -> list[Deduction]:
    """Depth first, so that each line of argument is read to its end before the next begins."""
    known: set[Cell] = set()
    deductions: list[Deduction] = []
    # The stack is explicit because a chain of single clues can cross the whole board.
    stack: list[tuple[Deduction | None, list[Cell], frozenset[Cell]]]
    stack = [(None, list(reversed(goals)), frozenset(goals))]
    while stack:
        waiting, to_prove, wanted = stack[-1]
        if not to_prove:
            stack.pop()
            if waiting:
                deductions.append(waiting)
                known.update(waiting.found)
        elif (cell := to_prove.pop()) not in known:
            reason = _most_useful(search.reasons(cell), wanted, known)
            stack.append((reason, list(reversed(reason.needs)), frozenset(reason.needs)))
    return deductions


def _most_useful(reasons: list[Deduction], wanted: frozenset[Cell], known: set[Cell]) -> Deduction:
    """The one that settles the most wanted cells, and says the least besides."""
    return max(reasons, key=lambda d: (len(wanted.intersection(d.found) - known), -len(d.found)))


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
