"""A lattice from the spacing of separate marks, for skins whose few lines hardly repeat."""

import cv2
import numpy as np

from sapper.formats.picture.lattice import Axis, Lattice
from sapper.formats.picture.marks import Pixels
from sapper.formats.picture.rhythm import LEAST_PITCH, Reals

_OUTLINE = 110  # how loud an edge must be to outline a mark
_MOST_ASKED = 400
_LEAST_MARKS = 3


def lattice_of_marks(across: Pixels, down: Pixels) -> tuple[Lattice, Reals] | None:
    """The lattice that marks of one height lie on, and the middles (x, y) of some of them."""
    outlines = (cv2.max(across, down) > _OUTLINE).astype(np.uint8)
    boxes = np.asarray(cv2.connectedComponentsWithStats(outlines)[2][1:, :4], np.float64)
    boxes = boxes[(boxes[:, 3] >= 7) & (boxes[:, 2] <= 1.25 * boxes[:, 3])]
    if len(boxes) < _LEAST_MARKS:
        return None
    middles, heights = boxes[:, :2] + boxes[:, 2:] / 2 - 0.5, boxes[:, 3]
    step = len(boxes) // _MOST_ASKED + 1
    gaps = np.stack([_gaps(middles, heights, step, axis) for axis in (0, 1)])

    # Text has even gaps too, but not the same ones across and down.
    pitches = np.exp(np.arange(np.log(LEAST_PITCH), np.log(400), 0.02))
    votes = np.abs(gaps[..., None] / pitches - 1) < 0.07
    best = votes.sum(axis=1).prod(axis=0).argmax()
    voters = votes[..., best]
    if not voters.any(axis=1).all() or voters.sum() < _LEAST_MARKS:
        return None
    points = middles[::step][voters.any(axis=0)]
    pitches = np.median(gaps[voters]) * np.linspace(0.95, 1.05, 401)
    waves = np.exp(2j * np.pi * points[..., None] / pitches).sum(axis=0)
    best = np.abs(waves).sum(axis=0).argmax()
    pitch, turns = float(pitches[best]), np.angle(waves[:, best]) / (2 * np.pi)
    return Lattice(*(Axis((turn - 0.5) * pitch, pitch) for turn in turns.tolist())), points


def _gaps(middles: Reals, heights: Reals, step: int, axis: int) -> Reals:
    """From every `step`th mark to the next of its height along an axis; infinite if no cell."""
    along, aside = (middles[:, a] - middles[::step, a, None] for a in (axis, 1 - axis))
    height = heights[::step, None]
    in_line = (along > 2) & (np.abs(aside) < 0.25 * height) & (np.abs(heights / height - 1) < 0.2)
    gaps = np.where(in_line, along, np.inf).min(axis=1)
    return np.where((gaps > height[:, 0]) & (gaps < 4.5 * height[:, 0]), gaps, np.inf)
