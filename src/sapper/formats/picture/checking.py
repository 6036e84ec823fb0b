"""Let the rules of the game check a reading, and settle what the picture leaves open.

A real game always has a layout that fits it, so a reading with none is wrong somewhere.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from sapper.analysis import analyse, is_possible
from sapper.errors import ImpossiblePositionError
from sapper.formats.picture.context import BOMB, FLAGGED
from sapper.formats.picture.marks import DIGITS, Floats, Mask
from sapper.formats.picture.naming import CODES, Draft
from sapper.formats.picture.sheet import around
from sapper.position import COVERED, FLAG, MINE, Position, Side

_MOST_CONFLICTS = 12
_MOST_TRIALS = 60
_MOST_DOUBT = 0.3  # of all cells
_CHORUS = 4  # so many twins seldom fit the rules as the wrong digit
_SETTLED = 0.95
_PLAUSIBLE = 0.01
_MISPLACED = 0.02  # the chance of a flag where no mine can be


class Check:
    """A draft under repair. `position` is what can be relied on: a doubtful cell is covered."""

    def __init__(self, draft: Draft, cut: set[Side]) -> None:
        self.cells, self.doubtful = draft.cells.copy(), draft.doubtful.copy()
        self.cut = set(cut)
        self._draft = draft
        self._suspect = draft.suspect.copy()

    @property
    def position(self) -> Position:
        return Position(np.where(self.doubtful, COVERED, self.cells), cut=self.cut)

    def passes(self) -> bool:
        """Apply the rules. False if they cannot hold, or if too little is left to rely on."""
        if not self._repair():
            return False
        self._settle()
        numbers = self.cells > 0
        most_numbers = 2 * (self.doubtful & numbers).sum() > numbers.sum()
        return bool(self.doubtful.mean() <= _MOST_DOUBT and not most_numbers)

    def _repair(self) -> bool:
        """Rename cells, doubt them or cut sides until a layout fits. False if none does."""
        if is_possible(self.position):
            return True
        blamed = np.zeros_like(self.doubtful)
        for _ in range(_MOST_CONFLICTS):
            conflict = self._conflict()
            if not conflict.any():
                return False
            if not self._rename(conflict):
                self._doubt(conflict, blamed)
            if is_possible(self.position):
                return True
        return False

    def _settle(self) -> None:
        """Accept each doubtful mark whose rival readings all break the rules."""
        for cells in itertools.islice(self._twins(self.doubtful), _MOST_TRIALS):
            cells &= self.doubtful
            if self._suspect[cells].any():
                continue
            chances = self._chances(cells)
            for content in np.flatnonzero(chances > _PLAUSIBLE / 10):
                code = MINE if content in (FLAGGED, BOMB) else int(CODES[content])
                if not self._fits(cells, code):
                    chances[content] *= _MISPLACED if code == MINE else 0
            best = CODES[chances.argmax()]
            if chances[best == CODES].sum() > _SETTLED * chances.sum():
                self.cells[cells], self.doubtful[cells] = best, False

    def _chances(self, cells: Mask) -> Floats:
        """Of each content, for cells that look alike. With enough, any digit may be tried."""
        chances: Floats = self._draft.chances[cells].mean(axis=0)
        if cells.sum() >= _CHORUS and chances[DIGITS].sum() > 0.5:
            chances[DIGITS] += 2 * _PLAUSIBLE
        return chances

    def _twins(self, among: Mask) -> Iterator[Mask]:
        twins = self._draft.twins
        return (twins == number for number in np.unique(twins[among & (twins >= 0)]))

    def _fits(self, cells: Mask, code: int) -> bool:
        position = self.position
        return is_possible(position.replace(cells=np.where(cells, code, position.cells)))

    def _conflict(self) -> Mask:
        position = self.position
        room = around(position.covered, beyond=1)
        conflict: Mask = position.cells > room
        if not conflict.any():
            try:
                analyse(position)
            except ImpossiblePositionError as error:
                for cell in error.clues:
                    conflict[cell] = True
        return conflict

    def _rename(self, conflict: Mask) -> bool:
        """Mend everything by reading one kind of mark as something else that it could be."""
        if is_possible(self.position.replace(cut=Side)):
            return False  # a false wall explains it as well
        options, flags = [], around(self.cells == FLAG)
        for cells in self._twins(conflict):
            for code in CODES[self._chances(cells) > _PLAUSIBLE].tolist():
                believable = code == FLAG or code >= flags[cells].max()
                if believable and self._fits(cells, MINE if code == FLAG else code):
                    options.append((cells, code))
        if len(options) == 1:
            cells, code = options[0]
            self.cells[cells] = code
        return len(options) == 1

    def _doubt(self, conflict: Mask, blamed: Mask) -> None:
        """Stop relying on whatever may have caused the conflict."""
        position, walls = self.position, [side for side in Side if side not in self.cut]
        choices = (more for n in (1, 2, 3, 4) for more in itertools.combinations(walls, n))
        for more in choices:
            if is_possible(position.replace(cut=self.cut.union(more))):
                # A toolbar can pass for a wall, but one misread number would look the same.
                lone = self._fits(conflict, COVERED)
                self.doubtful |= conflict & lone
                self._suspect |= conflict
                self.cut.update(more)
                return
        blamed |= conflict
        self.doubtful |= conflict | ((around(conflict) > 0) & (self.cells == 0))
        for cells in self._twins(conflict):
            if 3 * (cells & blamed).sum() > cells.sum():
                self.doubtful |= cells
        self._suspect |= self.doubtful & ~self._draft.doubtful
