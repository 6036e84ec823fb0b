"""An endless grid laid over a picture, and the cells cut out along it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from sapper.formats.picture.marks import PATCH, Pixels


@dataclass(frozen=True, slots=True)
class Axis:
    """Cell `i` runs from `origin + i * pitch` to the next, in pixels from the picture's edge."""

    origin: float
    pitch: float

    def at(self, index: float) -> float:
        return self.origin + index * self.pitch

    def pixels(self, cells: range) -> slice:
        """Those of these cells, and enough beside them to hold their outer lines."""
        return slice(max(int(self.at(cells.start - 0.2)), 0), int(self.at(cells.stop + 0.2)))

    def within(self, length: int, visible: float) -> range:
        """The cells of which at least the part `visible` lies inside a picture this long."""
        first = math.ceil(-self.origin / self.pitch - (1 - visible))
        return range(first, math.floor((length - self.origin) / self.pitch + (1 - visible)))


@dataclass(frozen=True, slots=True)
class Lattice:
    x: Axis
    y: Axis

    def cut(self, image: Pixels, rows: range, cols: range) -> Pixels:
        """These cells, as (rows, cols, PATCH, PATCH, 3). The picture's edge repeats beyond it."""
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
        sheet = cv2.warpAffine(
            part,
            source,
            (len(cols) * PATCH, len(rows) * PATCH),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        cells = sheet.reshape(len(rows), PATCH, len(cols), PATCH, 3).swapaxes(1, 2)
        return np.ascontiguousarray(cells, np.uint8)
