"""One error for each kind of mistake. Every message is written to be shown to a user."""

from collections.abc import Iterable


class SapperError(ValueError):
    """The base of every error that Sapper raises on purpose."""


class InvalidBoardError(SapperError):
    """A size, mine count or start rule that no board can have."""


class OffBoardError(SapperError):
    """A cell that lies outside the board."""


class UnreadableError(SapperError):
    """Text, an array or a file that cannot be read as what it should be."""


class NoProofError(SapperError):
    """A cell that is neither certainly safe nor certainly a mine."""


class ImpossiblePositionError(SapperError):
    """No layout of mines fits the position.

    `clues` conflict, together with the mine total if `uses_mine_count`.
    """

    def __init__(
        self,
        message: str,
        clues: Iterable[tuple[int, int]] = (),
        uses_mine_count: bool = False,
    ) -> None:
        super().__init__(message)
        self.clues = tuple(clues)
        self.uses_mine_count = uses_mine_count
