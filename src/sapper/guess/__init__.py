"""The best guess, why it is best, and whole games played by it."""

from sapper.guess.advice import best_move, rate_move
from sapper.guess.blind import dead_cells, fifty_fifties
from sapper.guess.efforts import Effort
from sapper.guess.games import Results, play_games
from sapper.guess.move import WIN_CHANCE_ERROR, Move

__all__ = [
    "WIN_CHANCE_ERROR",
    "Effort",
    "Move",
    "Results",
    "best_move",
    "dead_cells",
    "fifty_fifties",
    "play_games",
    "rate_move",
]
