"""Colour for a terminal. Rich would take seconds over the 65,025 cells of the largest board."""

import os
import shutil
import sys
from dataclasses import dataclass
from typing import Any, Self

import typer

STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "faint": {"dim": True},
    "struck": {"dim": True, "strikethrough": True},
    "safe": {"fg": "green", "bold": True},
    "mine": {"fg": "red", "bold": True},
    "if-safe": {"fg": "green", "italic": True},
    "if-mine": {"fg": "red", "italic": True},
    "clue": {"fg": "magenta"},
    "group": {"fg": "cyan"},
    "other": {"fg": "yellow"},
    "broken": {"fg": "red", "reverse": True},
    "odds": {"fg": "yellow"},
    "best": {"fg": "cyan", "reverse": True},
}
WIDEST = 10_000


@dataclass(frozen=True, slots=True)
class Ink:
    """How to write: in colour or not, and on lines of up to `columns`."""

    colour: bool = False
    columns: int = WIDEST

    @classmethod
    def for_output(cls) -> Self:
        terminal = sys.stdout.isatty()
        colour = (terminal and os.getenv("TERM") != "dumb") or bool(os.getenv("FORCE_COLOR"))
        columns = shutil.get_terminal_size().columns if terminal else WIDEST
        return cls(colour and not os.getenv("NO_COLOR"), columns)

    def __call__(self, text: str, style: str | None) -> str:
        return typer.style(text, **STYLES[style]) if style and self.colour else text
