"""Where in a picture the board is."""

from dataclasses import dataclass
from typing import Self

from sapper.formats.picture.extent import find_board
from sapper.formats.picture.lattice import Lattice
from sapper.formats.picture.looks import Sheet
from sapper.formats.picture.marks import Pixels
from sapper.formats.picture.search import Search

_VISIBLE = 0.75  # the part of a cell that must be in the picture for it to be read
_DRIFT = 0.04  # of a cell: a lattice that moves less than this need not be read again


@dataclass(frozen=True, slots=True)
class Place:
    """Some rows and columns of a lattice, and their cells."""

    lattice: Lattice
    rows: range
    cols: range
    sheet: Sheet

    @classmethod
    def of_board(cls, image: Pixels, lattice: Lattice) -> Self:
        rows = lattice.y.within(image.shape[0], _VISIBLE)
        cols = lattice.x.within(image.shape[1], _VISIBLE)
        sheet = Sheet.of(lattice.cut(image, rows, cols))
        area = find_board(sheet)
        return cls(lattice, rows[area[0]], cols[area[1]], sheet.part(area))

    @property
    def box(self) -> tuple[float, float, float, float]:
        x, y, rows, cols = self.lattice.x, self.lattice.y, self.rows, self.cols
        return x.at(cols.start), y.at(rows.start), x.at(cols.stop), y.at(rows.stop)

    def lies_on(self, lattice: Lattice) -> bool:
        axes = (lattice.x, lattice.y) * 2
        steps = [(edge - a.origin) / a.pitch for edge, a in zip(self.box, axes, strict=True)]
        return all(abs(step - round(step)) < _DRIFT for step in steps)


def locate(image: Pixels) -> Place | None:
    """The most board-like grid in the picture, if it has any grid at all."""
    search = Search(image)
    lattice = search.anywhere()
    if (
        lattice is None
        or min(image.shape[0] / lattice.y.pitch, image.shape[1] / lattice.x.pitch) < 2
    ):
        return None
    place = Place.of_board(image, lattice)
    if min(len(place.rows), len(place.cols)) < 4:
        return place
    better = search.over(lattice, place.rows, place.cols)
    return place if place.lies_on(better) else Place.of_board(image, better)
