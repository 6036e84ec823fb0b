"""Boards to play: ordinary or free of guesses, graded, shared by code, or cut into puzzles."""

from sapper.generator.board import Board
from sapper.generator.grade import Grade
from sapper.generator.making import NoBoardFoundError, generate, generate_many
from sapper.generator.sharing import is_code

__all__ = ["Board", "Grade", "NoBoardFoundError", "generate", "generate_many", "is_code"]
