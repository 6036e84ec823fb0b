"""What a finished proof is made of: steps, their sentences, and the phrases that point at cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sapper.position import Cell
from sapper.proof.rules import Kind, Rule


class Role(StrEnum):
    """The part that some cells play in a sentence, and so how to highlight them."""

    CLUE = "clue"
    GROUP = "group"  # covered cells that are counted together
    OTHER = "other"  # a second group, set against the first
    SAFE = "safe"
    MINE = "mine"
    IF_SAFE = "if-safe"  # true only while something is supposed
    IF_MINE = "if-mine"
    STRUCK = "struck"  # cases that a clue rules out
    BROKEN = "broken"  # the clue that a supposition breaks


@dataclass(frozen=True, slots=True)
class Phrase:
    """A run of words. With a role, it refers to `cells`."""

    text: str
    role: Role | None = None
    cells: tuple[Cell, ...] = ()

    def to_json(self) -> dict[str, Any]:
        if self.role is None:
            return {"text": self.text}
        return {"text": self.text, "role": self.role, "cells": self.cells}


@dataclass(frozen=True, slots=True)
class Sentence:
    """`depth` counts the suppositions that are open while it is read."""

    phrases: tuple[Phrase, ...]
    depth: int = 0

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)

    def to_json(self) -> dict[str, Any]:
        return {"phrases": [phrase.to_json() for phrase in self.phrases], "depth": self.depth}


@dataclass(frozen=True, slots=True)
class Step:
    """`safe` and `mines` follow from `clues`, the steps before and, if it says so, the mine count.

    Past a cut side, a cell may lie one row or column off the board. `letters` are the short
    names that the sentences give to cells.
    """

    rule: Rule
    clues: tuple[Cell, ...]
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    sentences: tuple[Sentence, ...] = field(repr=False)
    letters: Mapping[Cell, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def uses_mine_count(self) -> bool:
        return self.rule is Rule.MINE_COUNT

    @property
    def kind(self) -> Kind:
        return self.rule.kind

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def to_json(self, highlights: bool = True) -> dict[str, Any]:
        """Plain data. `highlights` adds what a display needs to follow the text on a board."""
        data = {
            "rule": self.rule,
            "clues": self.clues,
            "uses_mine_count": self.uses_mine_count,
            "safe": sorted(self.safe),
            "mines": sorted(self.mines),
            "text": self.text,
        }
        if highlights:
            data["label"] = self.rule.label
            data["sentences"] = [sentence.to_json() for sentence in self.sentences]
            data["letters"] = [{"cell": c, "letter": name} for c, name in self.letters.items()]
        return data


@dataclass(frozen=True, slots=True)
class Proof:
    """Why `cell` is safe, or a mine. The last step concludes it."""

    cell: Cell
    name: str  # what the steps call the cell
    steps: tuple[Step, ...]

    @property
    def is_mine(self) -> bool:
        return self.cell in self.steps[-1].mines

    @property
    def rule(self) -> Rule:
        """The hardest rule that it uses."""
        return max((step.rule for step in self.steps), key=lambda rule: rule.rank)

    @property
    def kind(self) -> Kind:
        """The hardest kind of reasoning that it uses. No proof of this cell uses an easier one."""
        return self.rule.kind

    @property
    def text(self) -> str:
        """The steps, one to a line."""
        return "\n".join(step.text for step in self.steps)

    def to_json(self, highlights: bool = True) -> dict[str, Any]:
        return {
            "cell": self.cell,
            "name": self.name,
            "is_mine": self.is_mine,
            "kind": self.kind,
            "rule": self.rule,
            "steps": [step.to_json(highlights) for step in self.steps],
        }

    def __str__(self) -> str:
        return self.text
