"""Practice: moments from games on small boards, at which one deduction is the easiest way on."""

from dataclasses import dataclass

import numpy as np

from sapper.analysis import find_layout
from sapper.errors import SapperError
from sapper.generator.making import generate
from sapper.generator.search import Layout, stuck_position
from sapper.generator.seeds import each_seed
from sapper.position import MINE, Cell, Position, Size
from sapper.position.masks import count_around
from sapper.proof import Kind, Proof, Prover, Rule, next_proof

SIZE = Size(9, 9, 17)  # as dense as Expert, and whole on a phone
MOST_STEPS, MOST_SENTENCES = 3, 12
FEWEST_CHOICES = 6  # covered cells
_MOST_BOARDS = 20_000

# What can be practised, by name: each kind of reasoning, and each rule. The single-clue rules
# only work together, and a rule that shares its kind's name stands for the whole kind.
TOPICS: dict[str, Kind | Rule] = {str(kind): kind for kind in Kind}
TOPICS |= {
    str(rule): rule.kind if rule.kind is Kind.ONE_CLUE else rule
    for rule in Rule
    if rule not in (*TOPICS, Rule.GIVEN, Rule.FIRST_CLICK)
}
_ROWS = {Rule.ONE_TWO_ONE: bytes([1, 2, 1]), Rule.ONE_TWO_TWO_ONE: bytes([1, 2, 2, 1])}


@dataclass(frozen=True)
class Puzzle:
    """Find a safe cell in `position`. `solution` proves the easiest one."""

    topic: Kind | Rule
    position: Position
    solution: Proof


@dataclass(frozen=True)
class Verdict:
    """A right answer's `proof`, or else a `layout` that fits every clue and has a mine there."""

    proof: Proof | None = None
    layout: Layout | None = None

    @property
    def right(self) -> bool:
        return self.proof is not None


def puzzle(topic: str = "pairs", seed: int | None = None) -> Puzzle:
    """A puzzle whose easiest safe cell takes this kind of reasoning, or this very rule."""
    wanted = TOPICS.get(topic)
    if wanted is None:
        raise SapperError(f"Unknown deduction {topic!r}: choose from {', '.join(TOPICS)}.")
    kind = wanted.kind if isinstance(wanted, Rule) else wanted
    for board_seed in each_seed(seed, _MOST_BOARDS):
        position = _moment(kind, board_seed)
        proof = _is_promising(position, wanted) and next_proof(position)
        if proof and _teaches(proof, wanted):
            return Puzzle(wanted, position, proof)
    raise SapperError(f"Found no puzzle for {topic} in {_MOST_BOARDS:,} games.")


def judge(position: Position, cell: Cell) -> Verdict:
    """Mark the answer that a covered cell is safe. Any cell that can be proved safe is right."""
    cell, prover = position.check(cell), Prover(position)
    if not position.covered[cell]:
        raise SapperError(f"{position.name(cell)} is not a covered cell.")
    if prover.analysis.mine_probability[cell] == 0:
        return Verdict(proof=prover.explain(cell))
    return Verdict(layout=find_layout(position, mine=cell))


def _moment(kind: Kind, seed: int) -> Position:
    """Play a game that needs this kind of reasoning, for as long as easier kinds will do."""
    start = divmod(seed % (SIZE.width * SIZE.height), SIZE.width)
    board = generate(SIZE, grade=kind, start=start, seed=seed)
    if kind is Kind.ONE_CLUE:
        return board.game().position
    return stuck_position(board.layout, SIZE, start, list(Kind)[kind.rank - 1])


def _is_promising(position: Position, topic: Kind | Rule) -> bool:
    """Whether it leaves a real choice and, for a rare pattern, has its numbers in a line."""
    if np.count_nonzero(position.covered) < FEWEST_CHOICES:
        return False
    if not isinstance(topic, Rule) or topic not in _ROWS:
        return True
    need = position.cells - count_around(position.cells == MINE)
    return _ROWS[topic] in need.tobytes() + need.T.tobytes()


def _teaches(proof: Proof, topic: Kind | Rule) -> bool:
    """A step with no clue only says that no mines are left, which is no puzzle."""
    on_topic = topic is proof.kind or topic is proof.rule
    sentences = sum(len(step.sentences) for step in proof.steps)
    short = len(proof.steps) <= MOST_STEPS and sentences <= MOST_SENTENCES
    return on_topic and short and all(step.clues for step in proof.steps)
