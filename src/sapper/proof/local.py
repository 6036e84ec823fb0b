"""Deductions from one clue, from two, and from the named rows of three and four."""

from collections.abc import Iterator, Mapping

from sapper.analysis.clues import Clue, Clues, cells_of
from sapper.analysis.subsets import can_hold
from sapper.position import Cell
from sapper.proof.deduction import Deduction, Facts, proved, verdicts
from sapper.proof.rules import Rule

# For each named row: what its clues still need, and which of the cells facing them are mines.
PATTERNS = {
    Rule.ONE_TWO_ONE: ((1, 2, 1), (True, False, True)),
    Rule.ONE_TWO_TWO_ONE: ((1, 2, 2, 1), (False, True, True, False)),
}


def from_one_clue(clue: Clue, facts: Facts) -> Deduction | None:
    """If the clue needs no more mines, or as many as it has cells."""
    left = clue.given(facts)
    if not left.cells or 0 < left.need < len(left.cells):
        return None
    mine = left.need > 0
    needs = sorted(proved(clue.cells, facts, not mine))
    found = dict.fromkeys(clue.cells.difference(needs), mine)
    return Deduction(Rule.ALL_MINES if mine else Rule.ALL_SAFE, (clue.at,), found, tuple(needs))


def from_pairs(clues: Clues, facts: Facts, high: Clue, others: list[Clue]) -> Iterator[Deduction]:
    """Where `high` can be met only by filling every cell that one of the others does not see.

    Their shared cells then hold all that the other allows. Subtraction is the case where one
    of the two has no cell of its own.
    """
    for low in others:
        if high.need - low.need == len(high.cells - low.cells) and high.cells != low.cells:
            only_high = clues[high.at].cells - clues[low.at].cells
            only_low = clues[low.at].cells - clues[high.at].cells
            needs = sorted(proved(only_high, facts, False) + proved(only_low, facts, True))
            found = verdicts(only_low.difference(needs), only_high.difference(needs))
            yield Deduction(pair_rule(low, high), (low.at, high.at), found, tuple(needs))


def pair_rule(low: Clue, high: Clue) -> Rule:
    if high.cells <= low.cells:
        return Rule.ONE_ONE if high.need == 1 else Rule.SUBSET
    if low.cells <= high.cells:
        return Rule.SUBSET
    return Rule.ONE_TWO if (low.need, high.need) == (1, 2) else Rule.OVERLAP


def from_patterns(
    clues: Clues, facts: Facts, second: Clue, unmet: Mapping[Cell, Clue]
) -> Iterator[Deduction]:
    """The named rows in which this clue is the first 2.

    The clues must see the cells that face them and no others: a look-alike gets no name. Nor does
    a row that shows only after a step that the answer does not need: pairs get there sooner.
    """
    if second.need != 2 or len(second.cells) != 3:
        return
    first, middle, last = sorted(second.cells)
    down, right = middle[0] - first[0], middle[1] - first[1]
    if (down, right) not in ((0, 1), (1, 0)) or last != (middle[0] + down, middle[1] + right):
        return
    for rule, (needs, mines) in PATTERNS.items():
        offsets = [(down * n, right * n) for n in range(-1, len(needs) - 1)]
        places = [(second.at[0] + r, second.at[1] + c) for r, c in offsets]
        facing = [(middle[0] + r, middle[1] + c) for r, c in offsets]
        row = [
            Clue(at, need, frozenset(facing[max(n - 1, 0) : n + 2]))
            for n, (at, need) in enumerate(zip(places, needs, strict=True))
        ]
        if all(unmet.get(clue.at) == clue for clue in row):
            whole = [clues[at] for at in places]
            settled = {cell: facts[cell] for cell in cells_of(whole) if cell in facts}
            found = dict(zip(facing, mines, strict=True))
            if all(_rests_on(cell, whole, settled, found) for cell in settled):
                yield Deduction(rule, tuple(places), found, tuple(sorted(settled)))


def _rests_on(cell: Cell, whole: list[Clue], settled: Facts, found: Facts) -> bool:
    """Whether the clues would allow another answer, were this one settled cell still in doubt."""
    others = {known: mine for known, mine in settled.items() if known != cell}
    return any(
        can_hold([clue.given(others | {facing: not mine}) for clue in whole])
        for facing, mine in found.items()
    )
