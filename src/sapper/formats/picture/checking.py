"""Let the rules of the game check a reading, and settle what the picture leaves open.

A real game always has a layout that fits it, so a reading with none is wrong somewhere.
"""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

from sapper.analysis import analyse, is_possible
from sapper.errors import ImpossiblePositionError
from sapper.formats.picture import marks
from sapper.formats.picture.looks import Sheet, around, nearest
from sapper.formats.picture.marks import Floats, Mask
from sapper.formats.picture.naming import CODES, Draft
from sapper.position import COVERED, FLAG, MINE, Position, Side

_MOST_CONFLICTS = 12
_MOST_TRIALS = 60
_CHORUS = 4  # so many twins seldom fit the rules as the wrong digit
_SETTLED = 0.95
_PLAUSIBLE = 0.01


class Check:
    """A draft under repair. `position` is what can be relied on: a doubtful cell is covered."""

    def __init__(self, draft: Draft, cut: set[Side]) -> None:
        self.cells, self.doubtful = draft.cells.copy(), draft.doubtful.copy()
        self.cut, self.looks_open = set(cut), draft.looks_open.copy()
        self._draft = draft
        self._suspect = draft.suspect.copy()

    @property
    def position(self) -> Position:
        return Position(np.where(self.doubtful, COVERED, self.cells), cut=self.cut)

    @property
    def doubts_most_numbers(self) -> bool:
        numbers = self.cells > 0
        return bool(2 * (self.doubtful & numbers).sum() > numbers.sum())

    def repair(self) -> bool:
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

    def settle(self) -> None:
        """Accept each doubtful mark whose rival readings all break the rules."""
        named_flags = ((self.cells == FLAG) & ~self.doubtful).sum()
        for cells in itertools.islice(self._twins(self.doubtful), _MOST_TRIALS):
            cells &= self.doubtful
            chances = self._chances(cells)
            if chances.argmax() == marks.PLAIN or self._suspect[cells].any():
                continue
            repeated = cells.sum() > max(1, named_flags / 2)
            if repeated and chances[marks.DIGITS].sum() < 0.5 and self._fits(cells, MINE):
                # An icon that stands only where mines can is a flag, or the mine of a lost game.
                by_numbers = (around(self.cells > 0)[cells] > 0).mean() > 0.9
                icons = chances[marks.FLAGGED :].sum()
                chances[marks.FLAGGED :] = 0
                chances[marks.FLAGGED if by_numbers else marks.BOMB] = icons
            for mark in np.flatnonzero(chances > _PLAUSIBLE / 10):
                code = MINE if mark in (marks.FLAGGED, marks.BOMB) else int(CODES[mark])
                if not self._fits(cells, code):
                    chances[mark] *= 1e-3 if code == MINE else 0  # players do misplace flags
            best = chances.argmax()
            if best != marks.JUNK and chances[best] > _SETTLED * chances.sum():
                self.cells[cells], self.doubtful[cells] = CODES[best], False

    def find_painted_flags(self) -> None:
        """Read a colour of tile as a flag if it, and no other, can all be mines."""
        fitting = [cells for cells in self._draft.painted if self._fits(cells, MINE)]
        if len(fitting) == 1:
            self.cells[fitting[0]] = FLAG

    def doubt_safe_islands(self, sheet: Sheet) -> None:
        """Covered cells that hold no mine, touch no others and look unlike them may be zeros."""
        position = self.position
        closed = position.cells < 0
        clusters = cv2.connectedComponents(closed.astype(np.uint8))[1]
        risky = np.isin(clusters, clusters[closed & ~analyse(position).safe_mask])
        islands = closed & ~risky & ~self.doubtful
        if islands.any() and (risky & ~self.doubtful).any():
            to_open, to_covered = (
                nearest(sheet.grounds(islands), sheet.grounds(known))
                for known in (~closed, risky & ~self.doubtful)
            )
            islands[islands.copy()] = to_open < 2 * to_covered
            self.doubtful |= islands
            self.looks_open |= islands

    def _chances(self, cells: Mask) -> Floats:
        """Of each mark, for cells that look alike. With enough of them, any digit may be tried."""
        chances: Floats = self._draft.chances[cells].mean(axis=0)
        if cells.sum() >= _CHORUS and chances[marks.DIGITS].sum() > 0.5:
            chances[marks.DIGITS] += 2 * _PLAUSIBLE
            chances[marks.PLAIN] = chances[marks.BOMB :] = 0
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
