"""An independent checker of proofs. It shares no code with the prover or the engine."""

from functools import lru_cache


@lru_cache(maxsize=200_000)
def totals(equations):
    """The numbers of mines with which all these (cells, need) equations can hold."""
    if any(not 0 <= need <= len(cells) for cells, need in equations):
        return frozenset()
    equations = frozenset(equation for equation in equations if equation[0])
    if not equations:
        return frozenset([0])
    cell = min(min(equations, key=lambda e: (0 < e[1] < len(e[0]), min(e[0])))[0])
    return frozenset(
        mine + total for mine in (0, 1) for total in totals(assigned(equations, {cell: mine}))
    )


def assigned(equations, facts):
    return frozenset(
        (frozenset(c for c in cells if c not in facts), need - sum(facts.get(c, 0) for c in cells))
        for cells, need in equations
    )


class Checker:
    def __init__(self, position):
        self.position = position
        self.rows = position.rows
        self.equations = {}

    def shown(self, row, col):
        height, width = len(self.rows), len(self.rows[0])
        beyond = {"top": row < 0, "bottom": row >= height, "left": col < 0, "right": col >= width}
        sides = {side for side, past in beyond.items() if past}
        if sides:
            return "." if sides <= self.position.cut else "-"
        return self.rows[row][col]

    def equation(self, clue):
        if clue not in self.equations:
            around = [(clue[0] + r, clue[1] + c) for r in (-1, 0, 1) for c in (-1, 0, 1)]
            shown = {cell: self.shown(*cell) for cell in around}
            cells = frozenset(cell for cell in around if shown[cell] in ".F")
            self.equations[clue] = cells, int(shown[clue]) - list(shown.values()).count("X")
        return self.equations[clue]

    def possible(self, clues, facts, counting):
        equations = assigned([self.equation(clue) for clue in clues], facts)
        if not counting:
            return bool(totals(equations))
        text = "".join(self.rows)
        left = self.position.mine_count - text.count("X") - sum(facts.values())
        seen = {cell for cells, _ in equations for cell in cells}
        unseen = text.count(".") + text.count("F") - len(facts) - len(seen)
        return any(0 <= left - total <= unseen for total in totals(equations))

    def follows(self, found, clues, facts, counting):
        return not any(
            self.possible(clues, facts | {cell: 1 - mine}, counting) for cell, mine in found.items()
        )

    def check(self, steps):
        """Each step follows from the ones before, says something new, and needs all it cites."""
        facts = {}
        for step in steps:
            found = dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
            assert found and found.keys().isdisjoint(facts), step
            assert all(self.shown(*cell) in ".F" for cell in found), step
            counting = step.uses_mine_count
            assert self.possible(step.clues, facts, counting), step
            assert self.follows(found, step.clues, facts, counting), step
            for clue in step.clues:
                others = [other for other in step.clues if other != clue]
                assert not self.follows(found, others, facts, counting), (step, clue)
            assert not counting or not self.follows(found, step.clues, facts, False), step
            facts |= found
        return facts

    def check_proof(self, proof):
        """As `check`, and each step but the last settles a cell that a later one looks at."""
        facts = self.check(proof.steps)
        assert proof.cell in proof.steps[-1].safe | proof.steps[-1].mines
        looked_at, counting = {proof.cell}, False
        for step in reversed(proof.steps):
            assert counting or looked_at & (step.safe | step.mines), step
            looked_at.update(*(self.equation(clue)[0] for clue in step.clues))
            counting |= step.uses_mine_count
        return bool(facts[proof.cell])

    def spare_steps(self, proof):
        """The steps that the rest of the proof would hold without."""
        return [step for step in proof.steps[:-1] if self._holds_without(proof, step)]

    def _holds_without(self, proof, dropped):
        facts = {}
        for step in proof.steps:
            if step is not dropped:
                found = dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
                if not self.follows(found, step.clues, facts, step.uses_mine_count):
                    return False
                facts |= found
        return True
