"""Boards to play: ordinary or free of guesses, graded, shared by code, or cut into puzzles."""

from sapper.generator.board import Board
from sapper.generator.making import NoBoardFoundError, generate, generate_many
from sapper.generator.practice import TOPICS, Puzzle, Verdict, judge, puzzle
from sapper.generator.search import Grade
from sapper.generator.sharing import is_code

__all__ = [
    "TOPICS",
    "Board",
    "Grade",
    "NoBoardFoundError",
    "Puzzle",
    "Verdict",
    "generate",
    "generate_many",
    "is_code",
    "judge",
    "puzzle",
]
