"""Where in a picture the board is."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from sapper.formats.picture.context import Opinion
from sapper.formats.picture.extent import Area, find_board
from sapper.formats.picture.lattice import Axis, Lattice
from sapper.formats.picture.marks import Pixels
from sapper.formats.picture.search import Search, Trial, Window
from sapper.formats.picture.sheet import Sheet

_MOST_PLACES = 3
_REACH = 26  # cells each way from the digits that were found, which are read first
_DRIFT = 0.04  # of a cell: a lattice that moves less than this need not be read again
_MARGIN = 3  # cells round a board that are kept when it is read again


@dataclass(frozen=True, slots=True)
class Place:
    """The board's area on a sheet, and a lattice whose cell (0, 0) is the sheet's first."""

    lattice: Lattice
    sheet: Sheet
    opinion: Opinion
    area: Area

    @classmethod
    def of_board(cls, picture: Pixels, lattice: Lattice, window: Window) -> Self:
        image = picture[window]
        x = Axis(lattice.x.origin - window[1].start, lattice.x.pitch)
        y = Axis(lattice.y.origin - window[0].start, lattice.y.pitch)
        sheet = Sheet.of(image, Lattice(x, y))
        opinion = Opinion.of(sheet)
        first = Lattice(
            Axis(lattice.x.at(x.across(image.shape[1]).start), x.pitch),
            Axis(lattice.y.at(y.across(image.shape[0]).start), y.pitch),
        )
        return cls(first, sheet, opinion, find_board(opinion))

    @property
    def rows(self) -> range:
        return range(self.area[0].start, self.area[0].stop)

    @property
    def cols(self) -> range:
        return range(self.area[1].start, self.area[1].stop)

    @property
    def box(self) -> tuple[float, float, float, float]:
        x, y, rows, cols = self.lattice.x, self.lattice.y, self.rows, self.cols
        return x.at(cols.start), y.at(rows.start), x.at(cols.stop), y.at(rows.stop)

    def lies_on(self, lattice: Lattice) -> bool:
        axes = (lattice.x, lattice.y) * 2
        steps = [(edge - a.origin) / a.pitch for edge, a in zip(self.box, axes, strict=True)]
        return all(abs(step - round(step)) < _DRIFT for step in steps)


def places(image: Pixels) -> Iterator[Place]:
    """A few grids in the picture that may be its board, likeliest first."""
    search = Search(image)
    for trial in itertools.islice(search.candidates(), _MOST_PLACES):
        lattice = trial.lattice
        if min(image.shape[0] / lattice.y.pitch, image.shape[1] / lattice.x.pitch) >= 3:
            yield _refitted(image, search, _around(image, trial))


def _around(image: Pixels, trial: Trial) -> Place:
    """The board on a lattice. A large screen is read whole only if the board is large too."""
    whole, lattice = (slice(0, image.shape[0]), slice(0, image.shape[1])), trial.lattice
    x, y = map(int, trial.middle)
    reach = int(_REACH * lattice.x.pitch)
    near = slice(max(y - reach, 0), y + reach), slice(max(x - reach, 0), x + reach)
    if 2 * image[near].size > image.size:
        return Place.of_board(image, lattice, whole)
    place = Place.of_board(image, lattice, near)
    apart = np.abs(np.subtract(place.box, (x, y, x, y))).max()
    return place if apart < reach - 2 * lattice.x.pitch else Place.of_board(image, lattice, whole)


def _refitted(image: Pixels, search: Search, place: Place) -> Place:
    """The board read again on a lattice that is fitted to it alone, if that could differ."""
    if min(len(place.rows), len(place.cols)) < 4:
        return place
    better = search.over(place.lattice, place.rows, place.cols)
    near = place.lattice.y.pixels(place.rows, _MARGIN), place.lattice.x.pixels(place.cols, _MARGIN)
    if place.lies_on(better) and 2 * image[near].size > image.size:
        return place
    return Place.of_board(image, better, near)
