"""The phrases that sentences are built from."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_lowercase
from typing import Self

from sapper.analysis.clues import Clue, Clues
from sapper.position import Cell, cell_name
from sapper.position.names import clue_name, counted, listing
from sapper.proof.deduction import Facts, proved
from sapper.proof.steps import Phrase, Role, Sentence

MOST_NAMED = 8  # a longer list of cells is counted instead
Words = str | int | Phrase | list[Phrase]


def phrases(template: str, *parts: Words) -> list[Phrase]:
    """Fill each `{}` of the template with the next part, keeping what phrases refer to."""
    filled: list[Phrase] = []
    plain, *literals = template.split("{}")
    for part, literal in zip(parts, literals, strict=True):
        for piece in part if isinstance(part, list) else [part]:
            if not isinstance(piece, Phrase):
                plain += str(piece)
            elif piece.role is None:
                plain += piece.text
            else:
                filled += [Phrase(plain), piece] if plain else [piece]
                plain = ""
        plain += literal
    return [*filled, Phrase(plain)] if plain else filled


def say(template: str, *parts: Words, depth: int = 0) -> Sentence:
    first, *rest = phrases(template, *parts)
    if first.text.startswith("the "):  # and never a diagram's letter, whose case matters
        first = Phrase(f"T{first.text[1:]}", first.role, first.cells)
    return Sentence((first, *rest), depth)


def joined(parts: Iterable[Words]) -> list[Phrase]:
    """`a, b and c`."""
    parts = list(parts)
    return phrases(listing(["{}"] * len(parts)), *parts)


def pointing(text: str, role: Role, cells: Iterable[Cell]) -> Phrase:
    return Phrase(text, role, tuple(sorted(cells)))


def plural(things: Collection[object] | int, one: str, many: str) -> str:
    return one if (things if isinstance(things, int) else len(things)) == 1 else many


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks of one position, at the point in a proof where `known` has been shown."""

    clues: Clues
    known: Facts
    letters: Mapping[Cell, str] = field(default_factory=dict)

    def left(self, at: Cell) -> Clue:
        """A clue, less what is known."""
        return self.clues[at].given(self.known)

    def lettering(self, cells: Iterable[Cell]) -> Self:
        """A voice that calls these cells a, b, c..., unless the position has its own letters."""
        cells = sorted(cells)
        if self.clues.position.labels or len(cells) > len(ascii_lowercase):
            return self
        return replace(self, letters=dict(zip(cells, ascii_lowercase, strict=False)))

    def name(self, cell: Cell) -> str:
        position = self.clues.position
        row, col = cell
        inside = min(max(row, 0), position.height - 1), min(max(col, 0), position.width - 1)
        if cell in self.letters or cell == inside:
            return self.letters.get(cell) or position.name(cell)
        up_down = "above" if row < 0 else "below" if row > inside[0] else ""
        across = "left of" if col < 0 else "right of" if col > inside[1] else ""
        way = " and ".join(filter(None, (up_down, across)))
        return f"the unseen cell {way} {cell_name(inside)}"

    def cells(self, cells: Collection[Cell], role: Role, joiner: str = "and") -> Phrase:
        if len(cells) > MOST_NAMED:
            return pointing(f"{len(cells)} cells", role, cells)
        return pointing(listing([self.name(cell) for cell in sorted(cells)], joiner), role, cells)

    def clue(self, at: Cell, role: Role = Role.CLUE) -> Phrase:
        return pointing(clue_name(self.clues.position, at), role, [at])

    def number(self, at: Cell) -> int:
        return int(self.clues.position.cells[at])

    def mines_beside(self, at: Cell) -> list[Cell]:
        """The mines next to a clue that were given, or have been proved."""
        return self.clues.known_mines(at) + proved(self.clues[at].cells, self.known, True)

    def verdict(self, cells: Collection[Cell], mine: bool) -> list[Phrase]:
        """`a is safe`, `a and b are mines`."""
        named = self.cells(cells, Role.MINE if mine else Role.SAFE)
        if mine:
            return phrases("{} {}", named, plural(cells, "is a mine", "are mines"))
        return phrases("{} {} safe", named, plural(cells, "is", "are"))

    def verdicts(self, found: Facts) -> list[Phrase]:
        mines, safe = (proved(found, found, kind) for kind in (True, False))
        if mines and safe:
            return phrases("{}, and {}", self.verdict(mines, True), self.verdict(safe, False))
        return self.verdict(mines or safe, bool(mines))

    def introduce(self, at: Cell, role: Role = Role.GROUP) -> Sentence:
        """What a clue still needs, and where."""
        clue = self.left(at)
        place = phrases("among {}", self.cells(clue.cells, role))
        if clue.need == 1 or len(clue.cells) == 1:
            place = phrases("in {}", self.cells(clue.cells, role, "or"))
        if not (mines := self.mines_beside(at)):
            return say("{} needs {} {}.", self.clue(at), counted(clue.need, "mine"), place)
        has = pointing(counted(len(mines), "mine"), Role.MINE, mines)
        return say(
            "{} already has {}, so it needs {} more {}.", self.clue(at), has, clue.need, place
        )
