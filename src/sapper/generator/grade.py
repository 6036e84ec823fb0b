"""How hard a board is."""

from sapper.position.board import Choice


class Grade(Choice):
    """The hardest reasoning that a board needs, from the easiest to the hardest."""

    SINGLE = "single"
    PAIRS = "pairs"
    CASES = "cases"
    COUNT = "count"

    @property
    def label(self) -> str:
        """What to call it in a sentence or a menu."""
        return _LABELS[self]


_LABELS = {
    Grade.SINGLE: "one clue",
    Grade.PAIRS: "pairs and patterns",
    Grade.CASES: "cases",
    Grade.COUNT: "mine count",
}
