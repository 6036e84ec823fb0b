"""An endless grid laid over a picture, and the cells cut out along it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sapper.formats.picture.marks import PATCH, Floats, Pixels

WHOLE = 0.75  # the part of a cell that must show for it to be read


@dataclass(frozen=True, slots=True)
class Axis:
    """Cell `i` runs from `origin + i * pitch` to the next, in pixels from the picture's edge."""

    origin: float
    pitch: float

    def at(self, index: float) -> float:
        return self.origin + index * self.pitch

    def pixels(self, cells: range, margin: float = 0.2) -> slice:
        """Those of these cells and of a margin, which by default just holds their outer lines."""
        return slice(max(int(self.at(cells.start - margin)), 0), int(self.at(cells.stop + margin)))

    def across(self, length: int) -> range:
        """The whole cells of a picture this long, and one more at each end."""
        first = math.ceil(-self.origin / self.pitch - (1 - WHOLE))
        return range(first - 1, math.floor((length - self.origin) / self.pitch + (1 - WHOLE)) + 1)

    def shown(self, cells: range, length: int, strips: int) -> Floats:
        """How much of each strip of each cell lies inside a picture this long."""
        ends = np.linspace(self.at(cells.start), self.at(cells.stop), len(cells) * strips + 1)
        widths = np.diff(np.clip(ends, 0, length)) * strips / self.pitch
        return np.asarray(widths.reshape(-1, strips), np.float32)


@dataclass(frozen=True, slots=True)
class Lattice:
    x: Axis
    y: Axis

    def resembles(self, other: "Lattice") -> bool:
        """Whether the cells are of about one size."""
        pairs = ((self.x, other.x), (self.y, other.y))
        return all(abs(ours.pitch / theirs.pitch - 1) < 0.02 for ours, theirs in pairs)

    def cut(self, image: Pixels, rows: range, cols: range) -> Pixels:
        """These cells, as (rows, cols, PATCH, PATCH, 3)."""
        return as_patches(self.mosaic(image, rows, cols))

    def mosaic(self, image: Pixels, rows: range, cols: range) -> Pixels:
        """These cells as one picture, PATCH pixels each. The picture's edge repeats beyond it."""
        left, top = self.x.at(cols.start), self.y.at(rows.start)
        x0, y0 = max(int(left) - 2, 0), max(int(top) - 2, 0)
        part = image[y0 : int(self.y.at(rows.stop)) + 3, x0 : int(self.x.at(cols.stop)) + 3]
        across, down = self.x.pitch / PATCH, self.y.pitch / PATCH
        if across > 1.4:  # sampling alone would skip thin lines
            width = int(across) | 1 if across > 3 else 3
            part = np.asarray(cv2.GaussianBlur(part, (width, width), 0.4 * across))
        source = np.array(
            [[across, 0, left - x0 + across / 2 - 0.5], [0, down, top - y0 + down / 2 - 0.5]]
        )
        mosaic = cv2.warpAffine(
            part,
            source,
            (len(cols) * PATCH, len(rows) * PATCH),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(mosaic, np.uint8)


def as_patches(mosaic: Pixels, height: int = PATCH, width: int = PATCH) -> Pixels:
    cells = mosaic.reshape(len(mosaic) // height, height, mosaic.shape[1] // width, width, -1)
    return np.ascontiguousarray(cells.swapaxes(1, 2))
