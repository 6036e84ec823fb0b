"""Positions as people and other programs write them.

`lines` finds the grid among titles and fences, `fields` cuts it into cells, `notations` and
`diagram` give the cells a meaning, and `reader` picks the meaning that the clues bear out.
"""

from sapper.position.text.lines import MAX_TEXT, check_length
from sapper.position.text.notations import Notation, Transcript
from sapper.position.text.reader import AmbiguousNotationError, reads_back, transcribe

__all__ = [
    "MAX_TEXT",
    "AmbiguousNotationError",
    "Notation",
    "Transcript",
    "check_length",
    "reads_back",
    "transcribe",
]
