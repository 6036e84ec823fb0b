"""The rules of deduction, and the four kinds of reasoning that they fall into."""

from enum import StrEnum

from sapper.position.board import Choice


class Kind(Choice):
    """A kind of reasoning, easiest first. Compare kinds by `rank`."""

    ONE_CLUE = "one-clue"
    PAIRS = "pairs"
    CASES = "cases"
    MINE_COUNT = "mine-count"

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def label(self) -> str:
        return "pairs and patterns" if self is Kind.PAIRS else self.replace("-", " ")


class Rule(StrEnum):
    """The reason for one step, easiest first."""

    GIVEN = "given"
    FIRST_CLICK = "first-click"
    ALL_MINES = "all-mines"
    ALL_SAFE = "all-safe"
    ONE_ONE = "1-1"
    SUBSET = "subset"
    ONE_TWO = "1-2"
    OVERLAP = "overlap"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CASES = "cases"
    SUPPOSE = "suppose"
    MINE_COUNT = "mine-count"

    @property
    def rank(self) -> int:
        return _RULE_RANKS[self]

    @property
    def kind(self) -> Kind:
        return _RULES[self][0]

    @property
    def label(self) -> str:
        """A heading for a step that uses this rule."""
        return _RULES[self][1]


_RULES = {
    Rule.GIVEN: (Kind.ONE_CLUE, "Given"),
    Rule.FIRST_CLICK: (Kind.ONE_CLUE, "First click"),
    Rule.ALL_MINES: (Kind.ONE_CLUE, "All mines"),
    Rule.ALL_SAFE: (Kind.ONE_CLUE, "All safe"),
    Rule.ONE_ONE: (Kind.PAIRS, "1-1 pattern"),
    Rule.SUBSET: (Kind.PAIRS, "Subtraction"),
    Rule.ONE_TWO: (Kind.PAIRS, "1-2 pattern"),
    Rule.OVERLAP: (Kind.PAIRS, "Overlap"),
    Rule.ONE_TWO_ONE: (Kind.PAIRS, "1-2-1 pattern"),
    Rule.ONE_TWO_TWO_ONE: (Kind.PAIRS, "1-2-2-1 pattern"),
    Rule.CASES: (Kind.CASES, "Cases"),
    Rule.SUPPOSE: (Kind.CASES, "Suppose the opposite"),
    Rule.MINE_COUNT: (Kind.MINE_COUNT, "Mine count"),
}
_RANKS = {kind: rank for rank, kind in enumerate(Kind)}
_RULE_RANKS = {rule: rank for rank, rule in enumerate(Rule)}
