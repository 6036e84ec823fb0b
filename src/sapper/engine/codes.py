"""What a cell can show, beside the numbers 0 to 8, and how large a board can be."""

COVERED = -1
FLAG = -2  # covered, with a player's note on it: never evidence
MINE = -3  # known to be a mine
BLANK = -4  # open with no number given, or outside the board
SAFE = -5  # inside the engine only: proved safe, and not yet opened

MAX_SIDE = 255
