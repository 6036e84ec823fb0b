"""Deductions that need the number of mines left."""

from collections.abc import Iterable, Iterator, Set
from functools import partial
from typing import NamedTuple, Self

from sapper.analysis.clues import Clue, Clues, cells_of, components
from sapper.analysis.subsets import can_hold, irreducible
from sapper.position import MINE, Cell, Position, cells_where
from sapper.proof.deduction import Deduction, Facts, proved
from sapper.proof.rules import Rule

MOST_PACKINGS = 200  # kept at once for one group of clues; the engine finds what this misses
MOST_TRIES = 12


class Remainder(NamedTuple):
    """The `mines` not yet found, and the `cells` that they could be in."""

    mines: int
    cells: frozenset[Cell]

    @classmethod
    def of(cls, position: Position) -> Self:
        known = int((position.cells == MINE).sum())
        return cls((position.mine_count or 0) - known, frozenset(cells_where(position.covered)))

    def given(self, facts: Facts) -> "Remainder":
        return Remainder(self.mines - sum(facts.values()), self.cells.difference(facts))

    def forces(self, clues: Iterable[Clue], cell: Cell, mine: bool) -> bool:
        """Whether the count and these clues leave the cell no choice."""
        opposite = {cell: not mine}
        return not can_hold([clue.given(opposite) for clue in clues], *self.given(opposite))


class Recount:
    """Tells whether a mine-count deduction still holds as cells proved before it are taken away."""

    def __init__(self, clues: Clues, deduction: Deduction, earlier: list[Deduction]) -> None:
        self._whole = Remainder.of(clues.position)
        self._cited = [clues[at] for at in deduction.clues]
        self._inside = cells_of(self._cited)
        self._facts = {cell: mine for other in earlier for cell, mine in other.found.items()}
        self._verdict = next(v for v in deduction.found.items() if v[0] not in self._facts)
        self._too_much: set[object] = set()

    def holds_without(self, cells: list[Cell]) -> bool:
        # Of the cells that no cited clue sees, only the number of each kind matters.
        outside = sorted(self._facts[cell] for cell in cells if cell not in self._inside)
        loss = self._inside.intersection(cells), *outside
        if cells and loss not in self._too_much:
            facts = {cell: self._facts[cell] for cell in self._facts.keys() - cells}
            cited = [clue.given(facts) for clue in self._cited]
            if not self._whole.given(facts).forces(cited, *self._verdict):
                self._too_much.add(loss)
        return loss not in self._too_much

    def forget(self, cells: list[Cell]) -> None:
        for cell in cells:
            del self._facts[cell]


def from_count(
    clues: Clues, facts: Facts, unmet: list[Clue], certain: Facts, wanted: Set[Cell]
) -> Deduction:
    """A deduction that settles one of the certain cells, by separate groups where it can."""
    whole = Remainder.of(clues.position)
    left = whole.given(facts)
    seen = cells_of(unmet)
    targets = sorted(certain, key=lambda cell: (cell not in wanted, cell in seen))
    # Cells that no clue sees are all alike, so one stands for the rest.
    unseen = next((cell for cell in targets if cell not in seen), None)
    targets = [cell for cell in targets if cell in seen or cell == unseen]
    tries = _by_packing(left, unmet, {cell: certain[cell] for cell in targets[:MOST_TRIES]})
    cell, cited = next(tries, None) or _by_search(left, unmet, targets[0], certain[targets[0]])
    cited, mine = sorted(clues[clue.at] for clue in cited), certain[cell]
    needs, inside = _needs(whole, cited, facts, cell, mine), cells_of(cited)
    found = [cell] if cell in inside else whole.cells.difference(inside, needs)
    places = tuple(clue.at for clue in cited)
    return Deduction(Rule.MINE_COUNT, places, dict.fromkeys(found, mine), needs)


def _by_packing(
    left: Remainder, unmet: list[Clue], targets: Facts
) -> Iterator[tuple[Cell, list[Clue]]]:
    """Clues with no cell in common, that hold every mine left, or else every safe cell."""
    for cell, mine in targets.items():
        apart = [clue for clue in unmet if cell not in clue.cells]
        packings = [_best_packing(group, mine) for group in components(apart)]
        held = sum(weight for weight, _ in packings)
        if held == (len(left.cells) - left.mines if mine else left.mines):
            yield cell, [clue for _, packed in packings for clue in packed]


def _best_packing(group: list[Clue], count_safe: bool) -> tuple[int, tuple[Clue, ...]]:
    """The clues with no cell in common that hold the most mines (or safe cells), and how many."""
    best: dict[frozenset[Cell], tuple[int, tuple[Clue, ...]]] = {frozenset(): (0, ())}

    def merit(packing: tuple[int, tuple[Clue, ...]]) -> tuple[int, int]:
        return packing[0], -len(packing[1])

    for index, clue in enumerate(group):
        weight = len(clue.cells) - clue.need if count_safe else clue.need
        options = list(best.items())
        options += [
            (taken | clue.cells, (held + weight, (*packed, clue)))
            for taken, (held, packed) in options
            if taken.isdisjoint(clue.cells)
        ]
        # Packings that block the same cells of the clues to come are rivals: keep the best.
        to_come = cells_of(group[index + 1 :])
        options.sort(key=lambda option: merit(option[1]))
        best = {taken & to_come: packing for taken, packing in options[-MOST_PACKINGS:]}
    return max(best.values(), key=merit)


def _by_search(
    left: Remainder, unmet: list[Clue], cell: Cell, mine: bool
) -> tuple[Cell, list[Clue]]:
    return cell, irreducible(unmet, lambda some: left.forces(some, cell, mine))


def _needs(
    whole: Remainder, cited: list[Clue], facts: Facts, cell: Cell, mine: bool
) -> tuple[Cell, ...]:
    """To run out of mines takes every mine proved; to run out of room, every safe cell."""

    def suffice(counted: list[Cell], others: list[Cell]) -> bool:
        some = {known: facts[known] for known in counted + others}
        return whole.given(some).forces([clue.given(some) for clue in cited], cell, mine)

    for kind in (not mine, mine):
        counted = proved(facts, facts, kind)
        others = sorted(proved(cells_of(cited), facts, not kind))
        if suffice(counted, others):
            return tuple(sorted(counted + irreducible(others, partial(suffice, counted))))
    return tuple(sorted(facts))
