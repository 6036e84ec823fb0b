"""Find the lattice: edges that repeat suggest a few, and the one that frames marks best wins."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from sapper.formats.picture import marks
from sapper.formats.picture.blobs import lattice_of_marks
from sapper.formats.picture.lattice import Axis, Lattice
from sapper.formats.picture.marks import Pixels
from sapper.formats.picture.rhythm import LEAST_PITCH, Reals, Rhythms, edges

Window: TypeAlias = tuple[slice, slice]  # rows and columns of pixels

_PROBES = 40  # places at which each lattice is tried
_CONVINCING = 0.65
_FAIR = 0.4
_WINDOWS = 3


class Trial(NamedTuple):
    """A lattice, and how much its cells look like cells: 1 if all that were tried hold digits."""

    fit: float
    lattice: Lattice
    middle: tuple[float, float]  # the x and y of the place where they do


class Search:
    def __init__(self, image: Pixels) -> None:
        self._image = image
        self._across, self._down = edges(image, axis=1), edges(image, axis=0)

    def candidates(self) -> Iterator[Trial]:
        """Lattices of the whole picture or, on a busy screen, of parts of it, likeliest first."""
        height, width = self._across.shape
        trials = self._trials((slice(0, height), slice(0, width)))
        plainest = trials[:1]
        convinced = any(trial.fit > _CONVINCING for trial in trials)
        if not convinced and (spaced := lattice_of_marks(self._across, self._down)):
            lattice, points = spaced
            trial = self._try(lattice, points[:: len(points) // _PROBES + 1])
            trials.append(trial._replace(fit=0.7 * trial.fit))  # probes on marks are easier
        windows = self._ruled_windows()
        while all(trial.fit < _FAIR for trial in trials) and (window := next(windows, None)):
            trials += self._trials(window)
        while trials:
            yield (best := _best(trials))
            trials = [t for t in trials if not t.lattice.resembles(best.lattice)]
            # Where the marks misled, the edges may not.
            trials = [t._replace(fit=t.fit + 0.2) if t in plainest else t for t in trials]

    def over(self, lattice: Lattice, rows: range, cols: range) -> Lattice:
        """The lattice fitted again to these cells alone, free of whatever surrounds them."""
        window = lattice.y.pixels(rows), lattice.x.pixels(cols)
        probes = self._probes(window)
        old = self._try(lattice, probes)
        best = _best([*self._trials(window, (lattice.x.pitch, lattice.y.pitch)), old])
        ruled = Lattice(
            _on_lines(best.lattice.x, self._across[window], window[1].start),
            _on_lines(best.lattice.y, self._down[window].T, window[0].start),
        )
        return ruled if self._try(ruled, probes).fit > 0.75 * best.fit else best.lattice

    def _ruled_windows(self) -> Iterator[Window]:
        """The parts of the picture with the most long edges both ways, which text lacks."""
        height, width = self._across.shape
        side = max(height, width) // 5
        if not 100 <= side <= min(height, width):
            return
        tops, lefts = (
            np.linspace(0, length - side, 2 * length // side - 1, dtype=int).tolist()
            for length in (height, width)
        )
        windows = [(slice(y, y + side), slice(x, x + side)) for y in tops for x in lefts]
        stroke = np.ones((LEAST_PITCH - 1, 1), np.uint8)
        lines = cv2.erode(self._across, stroke), cv2.erode(self._down, stroke.T)
        scores = [min(cv2.mean(each[window])[0] for each in lines) for window in windows]
        for index in np.argsort(scores)[::-1][:_WINDOWS]:
            yield windows[index]

    def _trials(self, window: Window, known: tuple[float, float] | None = None) -> list[Trial]:
        """A lattice for each pitch at which a window repeats, the plainest pitch first."""
        rhythms, probes = Rhythms.of(self._across[window], self._down[window]), self._probes(window)
        trials, spares = [], []
        for rough in [known] if known else rhythms.rough_pitches():
            wide, tall = rhythms.exact_pitches(rough)
            cols = [Axis(window[1].start + origin, wide) for origin in rhythms.x.origins(wide)]
            rows = [Axis(window[0].start + origin, tall) for origin in rhythms.y.origins(tall)]
            if cols and rows:
                pairs = itertools.product(cols[:2], rows[:2])
                trials.append(_best([self._try(Lattice(*pair), probes) for pair in pairs]))
                spares.append((cols[2:], rows[2:]))
                if trials[-1].fit > _CONVINCING:
                    break
        if trials:
            index = trials.index(_best(trials))
            trials[index] = self._nudged(trials[index], *spares[index], probes)
        return trials

    def _nudged(self, best: Trial, cols: list[Axis], rows: list[Axis], probes: Reals) -> Trial:
        """Lopsided marks and bevels can mislead the mirror lines, so try others and small moves."""
        x, y = best.lattice.x, best.lattice.y
        best = _best([best, *(self._try(Lattice(axis, y), probes) for axis in _near(x) + cols)])
        x = best.lattice.x
        return _best([best, *(self._try(Lattice(x, axis), probes) for axis in _near(y) + rows)])

    def _probes(self, window: Window) -> Reals:
        """Points (x, y) spread over the places where edges run both ways, as in a digit."""
        height, width = self._across[window].shape
        size = (max(width // 4, 1), max(height // 4, 1))
        across, down = (
            cv2.resize(e[window], size, interpolation=cv2.INTER_AREA)
            for e in (self._across, self._down)
        )
        running = np.cumsum(np.minimum(across, down).astype(np.float64) ** 2)
        chosen = np.searchsorted(running, (np.arange(_PROBES) + 0.5) / _PROBES * running[-1])
        rows, cols = np.divmod(chosen, size[0])
        inside = np.column_stack([(cols + 0.5) * width / size[0], (rows + 0.5) * height / size[1]])
        return np.asarray(inside + np.array([window[1].start, window[0].start]))

    def _try(self, lattice: Lattice, probes: Reals) -> Trial:
        x, y = lattice.x, lattice.y
        hit = np.floor((probes - (x.origin, y.origin)) / (x.pitch, y.pitch)).astype(int)
        cells, which = np.unique(hit, axis=0, return_inverse=True)
        spans = ((range(row, row + 1), range(col, col + 1)) for col, row in cells.tolist())
        patches = np.stack([lattice.mosaic(self._image, *span) for span in spans])
        chances = marks.name_marks(patches)[which.ravel()]
        emptiness = 1 / (1 + marks.unevenness(patches)[which.ravel()] / 12)
        numbers = chances[:, marks.DIGITS].sum(axis=1)
        icons = chances[:, [marks.FLAGGED, marks.BOMB, marks.SIGN]].sum(axis=1)
        # Much can pass for an icon, so icons count only in the company of digits.
        worth = min(0.8, (2 * numbers.mean() + 0.05) / (icons.mean() + 1e-6))
        fits = numbers + worth * icons + 0.3 * chances[:, marks.PLAIN] * emptiness
        # One cell can fit anything, and a small digit fits a cell of half or a third the size.
        variety = min(len(cells) / 8, 1)
        digits = cells[np.unique(which.ravel()[fits > 0.7])]
        sparse = len(digits) > 3 and any(
            np.unique(digits % n, axis=0, return_counts=True)[1].max() > 0.85 * len(digits)
            for n in (2, 3)
        )
        middle = np.median(probes[fits >= min(fits.max(), 0.7)], axis=0).tolist()
        return Trial(float(fits.mean()) * variety * (0.3 if sparse else 1), lattice, tuple(middle))


def _best(trials: list[Trial]) -> Trial:
    """Near ties go to the earliest, which the picture's edges favour."""
    most = max(trial.fit for trial in trials)
    return next(trial for trial in trials if trial.fit > most - min(0.05, 0.15 * most + 1e-6))


def _on_lines(axis: Axis, crossed: Pixels, start: int) -> Axis:
    """The axis centred on any lines near its borders, which are surer guides than marks are."""
    long = cv2.erode(np.ascontiguousarray(crossed), np.ones((int(0.7 * axis.pitch), 1), np.uint8))
    profile = np.asarray(long[:: max(int(axis.pitch) // 6, 1)].mean(axis=0))
    offsets = ((np.arange(len(profile)) + start - axis.origin) / axis.pitch + 0.5) % 1 - 0.5
    near = np.abs(offsets) < 0.24
    if profile[near].mean() < 1:
        return axis
    return Axis(axis.at(float(np.average(offsets[near], weights=profile[near] ** 2))), axis.pitch)


def _near(axis: Axis) -> list[Axis]:
    return [Axis(axis.at(step), axis.pitch) for step in (-0.1, 0.1)]
