"""The search for deductions: in rounds, each with the easiest reasoning that finds anything."""

from collections.abc import Iterable, Set

from sapper.analysis import Analysis, analyse
from sapper.analysis.clues import Clue, Clues, components
from sapper.position import BLANK, MINE, Cell, Position
from sapper.proof.cases import from_cases
from sapper.proof.count import from_count
from sapper.proof.deduction import Deduction, verdicts
from sapper.proof.local import PATTERNS, from_one_clue, from_pairs, from_patterns
from sapper.proof.rules import Kind, Rule

# Roughly what a step of each kind costs its reader, beside one for each clue.
EFFORT = {Kind.ONE_CLUE: 0, Kind.PAIRS: 2, Kind.CASES: 6, Kind.MINE_COUNT: 12}
PLAIN_EFFORT = 1.0


class Search:
    """What has been proved of one position so far, and by which deduction.

    Harder reasoning is tried only when all that is easier has run out, so no cell has an
    easier proof than the one found. `analysis` says which cells are worth the hard kinds.
    """

    def __init__(self, position: Position, analysis: Analysis) -> None:
        self.clues = Clues(position)
        self._analysis = analysis
        self._without_count: Analysis | None = None
        plain, rest = self.clues.plain_mines()
        self.facts = dict.fromkeys(plain, True)
        self.rounds: list[list[Cell]] = []  # the cells that each round settled
        self._round_of: dict[Cell, int] = {}
        self._plain_reasons: dict[Cell, list[Deduction]] = {}
        self._plain_by_clue: dict[Cell, Deduction] = {}
        self._reasons: dict[Cell, Deduction] = {}  # plain mines get theirs when asked for
        self._efforts: dict[Cell, float] = {}
        # The clues that still see an unsettled cell, less the cells that are settled.
        self._unmet = {clue.at: clue.given(self.facts) for clue in rest}
        self._untried_alone = set(self._unmet)
        self._untried_in_pairs = set(self._unmet)

    def advance(self, wanted: Set[Cell]) -> list[Cell]:
        """Settle some more cells, and list them. Some wanted cell must be certain and unproved."""
        self.rounds.append(
            self._accept(self._by_one_clue())
            or self._accept(self._by_pairs())
            or self._accept(self._by_cases(wanted))
            or self._accept([self._by_count(wanted)])
        )
        self._round_of.update(dict.fromkeys(self.rounds[-1], len(self.rounds)))
        return self.rounds[-1]

    def round_of(self, cells: Iterable[Cell]) -> int:
        """The round by which these cells were all settled: 0 for plain mines."""
        return max(self._round_of.get(cell, 0) for cell in cells)

    def reasons(self, cell: Cell) -> list[Deduction]:
        """The deductions, equally easy, that could prove a settled cell."""
        if reason := self._reasons.get(cell):
            return [reason]
        if cell not in self._plain_reasons:
            full = [clue for clue in self.clues.touching(cell) if clue.need == len(clue.cells)]
            self._plain_reasons[cell] = [
                self._all_mines(c) for c in sorted(full, key=lambda c: c.need)
            ]
        return self._plain_reasons[cell]

    def effort(self, cell: Cell) -> float:
        """An estimate of how much reading a settled cell's proof takes."""
        return self._efforts.get(cell, PLAIN_EFFORT)

    def _all_mines(self, full: Clue) -> Deduction:
        """Always the same object for a clue, since its mines then share one proof."""
        if full.at not in self._plain_by_clue:
            found = verdicts(mines=full.cells)
            self._plain_by_clue[full.at] = Deduction(Rule.ALL_MINES, (full.at,), found, ())
        return self._plain_by_clue[full.at]

    def _by_one_clue(self) -> list[Deduction]:
        untried, self._untried_alone = self._untried_alone, set()
        ready = [c for c in self._still_unmet(untried) if c.need in (0, len(c.cells))]
        return [d for clue in ready if (d := from_one_clue(self.clues[clue.at], self.facts))]

    def _by_pairs(self) -> list[Deduction]:
        untried, self._untried_in_pairs = self._untried_in_pairs, set()
        changed = self._still_unmet(untried)
        overlaps = {clue: self._overlapping(clue) for clue in changed}
        found: list[Deduction] = []
        for clue in sorted({*changed, *(o for others in overlaps.values() for o in others)}):
            others = overlaps.get(clue) or self._overlapping(clue)
            found += from_patterns(self.clues, self.facts, clue, self._unmet)
            found += from_pairs(self.clues, self.facts, clue, others)
        return found

    def _by_cases(self, wanted: Set[Cell]) -> list[Deduction]:
        """One deduction for each group of clues that holds a wanted cell, or else for all."""
        certain = self._unproved(self._by_clues_alone())
        groups = []
        for group in components(self._unmet.values()):
            cells = sorted({cell for clue in group for cell in clue.cells if cell in certain})
            if cells:
                groups.append((group, {cell: certain[cell] for cell in cells}))
        groups = [pair for pair in groups if not wanted.isdisjoint(pair[1])] or groups
        return [from_cases(self.clues, self.facts, *pair, wanted) for pair in groups]

    def _by_count(self, wanted: Set[Cell]) -> Deduction:
        certain = self._unproved(self._analysis)
        self._without_count = None  # what the count settles may let the clues settle more
        return from_count(self.clues, self.facts, list(self._unmet.values()), certain, wanted)

    def _by_clues_alone(self) -> Analysis:
        position = self.clues.position
        if position.mine_count is None or position.cut:
            return self._analysis
        if self._without_count is None:
            cells = position.cells.copy()
            for cell in self._reasons:
                cells[cell] = MINE if self.facts[cell] else BLANK
            self._without_count = analyse(Position(cells))
        return self._without_count

    def _unproved(self, analysis: Analysis) -> dict[Cell, bool]:
        covered = self.clues.position.covered
        cells = (analysis.safe | analysis.mines).difference(self.facts)
        return {cell: cell in analysis.mines for cell in sorted(cells) if covered[cell]}

    def _still_unmet(self, places: Iterable[Cell]) -> list[Clue]:
        return [self._unmet[at] for at in sorted(places) if at in self._unmet]

    def _overlapping(self, clue: Clue) -> list[Clue]:
        places = {other.at for cell in clue.cells for other in self.clues.touching(cell)}
        return self._still_unmet(places - {clue.at})

    def _accept(self, deductions: list[Deduction]) -> list[Cell]:
        """Give each cell that these deductions settle the one that is easiest to read."""
        efforts = {deduction: self._effort_of(deduction) for deduction in deductions}
        deductions.sort(key=lambda d: (not self._is_plain_pattern(d), efforts[d]))
        settled = []
        for deduction in deductions:
            if deduction.rule in PATTERNS and not self.facts.keys().isdisjoint(deduction.found):
                continue  # two rows can share a cell, and what is left of one is no pattern
            for cell in sorted(deduction.found):
                if cell not in self.facts:
                    self.facts[cell] = deduction.found[cell]
                    self._reasons[cell], self._efforts[cell] = deduction, efforts[deduction]
                    settled.append(cell)
        for at in {clue.at for cell in settled for clue in self.clues.touching(cell)}:
            self._unmet[at] = self._unmet[at].given(self.facts)
            if not self._unmet[at].cells:
                del self._unmet[at]
            self._untried_alone.add(at)
            self._untried_in_pairs.add(at)
        return settled

    def _effort_of(self, deduction: Deduction) -> float:
        overlap = deduction.rule in (Rule.ONE_TWO, Rule.OVERLAP)  # harder to see than a subset
        own = EFFORT[deduction.rule.kind] + len(deduction.clues) + 0.5 * overlap
        earlier = {self._reasons.get(cell) or cell: self.effort(cell) for cell in deduction.needs}
        return own + sum(earlier.values())

    def _is_plain_pattern(self, deduction: Deduction) -> bool:
        """A named row replaces pairs, unless it shows only once other cells are proved safe."""
        return deduction.rule in PATTERNS and all(self.facts[cell] for cell in deduction.needs)
