"""Putting deductions into words, one module for each kind of reasoning.

A step is worded from what its own proof has shown so far, never from all that the search knows.
"""

from sapper.proof.wording.voice import Voice
from sapper.proof.wording.writer import Writer

__all__ = ["Voice", "Writer"]
