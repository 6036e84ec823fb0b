"""Find the lattice: edges that repeat suggest a few, and the one that frames marks best wins."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture import marks
from sapper.formats.picture.lattice import Axis, Lattice
from sapper.formats.picture.marks import Floats, Pixels

LEAST_PITCH = 10
_LINES = 320  # rows or columns whose repeats are measured
_PROBES = 56  # places at which each lattice is tried
_PADDING = 32  # of a spectrum, so that a pitch is found to a small part of a pixel
# Faint grid lines must count nearly as much as bold digits, and compression noise not at all.
_LOUDNESS = (np.sqrt(np.clip(np.arange(256) - 2, 0, 64)) * 30).astype(np.uint8)


@dataclass(frozen=True, slots=True)
class _Rhythm:
    """How the picture's edges repeat along one axis."""

    echo: NDArray[np.float64]  # by distance: how much more alike edges are than at nearby distances
    spectrum: NDArray[np.complex128]

    @classmethod
    def along_rows(cls, crossed: Pixels, followed: Pixels) -> "_Rhythm":
        """From the edges that a row crosses, and those that it runs along."""
        height, width = crossed.shape
        size = (width, min(height, _LINES))
        lines = np.vstack(
            [cv2.resize(e, size, interpolation=cv2.INTER_AREA) for e in (crossed, followed)]
        ).astype(np.float32)
        padded = cv2.getOptimalDFTSize(2 * width)
        waves = np.fft.rfft(lines - lines.mean(axis=1, keepdims=True), padded)
        alike = np.fft.irfft((waves.real**2 + waves.imag**2).sum(axis=0), padded)[:width]
        alike = np.convolve(alike / (alike[0] + 1e-9), [0.25, 0.5, 0.25], "same")
        lag = np.arange(width)
        reach = np.clip(lag // 4, 3, 24)
        low, high = np.maximum(lag - reach, 0), np.minimum(lag + reach + 1, width)
        running = np.append(0, np.cumsum(alike))
        profile = lines[: size[1]].sum(axis=0, dtype=np.float64)
        return cls(
            alike - (running[high] - running[low]) / (high - low),
            np.fft.rfft(profile - profile.mean(), _PADDING * padded // 2),
        )

    def repeats(self, pitches: NDArray[np.float64]) -> NDArray[np.float64]:
        lags = np.arange(len(self.echo))
        return sum(np.interp(k * pitches, lags, self.echo, right=0) / k for k in (1, 2, 3, 4))

    def harmonics(self, pitches: NDArray[np.float64]) -> NDArray[np.complex128]:
        """For each pitch, the Fourier series of the edges of an average cell."""
        orders = np.arange(1, min(int(pitches.min() / 2.2), 8) + 1)
        bins = np.rint(2 * (len(self.spectrum) - 1) * orders / pitches[:, None]).astype(int)
        return self.spectrum[bins]

    def origins(self, pitch: float) -> list[float]:
        """The mirror lines of an average cell, likeliest first: its border and its middle."""
        series = self.harmonics(np.array([pitch]))[0]
        turns = np.arange(64) / 128
        phases = np.exp(4j * np.pi * np.outer(turns, np.arange(1, len(series) + 1)))
        symmetry = (phases @ series**2).real
        peaks = _peaks(np.tile(symmetry, 3))
        best = turns[peaks[(peaks >= 64) & (peaks < 128)][:2] - 64]
        return [(turn + half) * pitch for turn in best.tolist() for half in (0, 0.5)]


def find_lattice(image: Pixels) -> Lattice | None:
    across, down = _edges(image, axis=1), _edges(image, axis=0)
    x = _Rhythm.along_rows(across, down)
    y = _Rhythm.along_rows(_transposed(down), _transposed(across))
    probes = _probes(across, down)
    if not len(probes):
        return None
    trials = []
    for rough, strength in _rough_pitches(
        x, y, min(min(image.shape[:2]) / 1.9, max(image.shape[:2]) / 2.8)
    ):
        wide, tall = _exact_pitches(x, y, rough)
        columns = [Axis(origin, wide) for origin in x.origins(wide)]
        rows = [Axis(origin, tall) for origin in y.origins(tall)]
        lattices = [Lattice(*axes) for axes in itertools.product(columns[:2], rows[:2])]
        if lattices:
            fit, best = _best_fit(image, lattices, probes)
            trials.append((fit + 0.1 * strength, best, columns, rows))
    if not trials:
        return None
    _, best, columns, rows = max(trials, key=lambda trial: trial[0])
    # Lopsided marks and bevels can mislead the mirror lines, so try the others and small moves.
    best = _best_fit(image, [Lattice(a, best.y) for a in _near(best.x) + columns[2:]], probes)[1]
    return _best_fit(image, [Lattice(best.x, a) for a in _near(best.y) + rows[2:]], probes)[1]


def _near(axis: Axis) -> list[Axis]:
    return [Axis(axis.at(step), axis.pitch) for step in (0, -0.1, 0.1)]


def _transposed(edges: Pixels) -> Pixels:
    return np.asarray(cv2.transpose(edges), np.uint8)


def _edges(image: Pixels, axis: int) -> Pixels:
    """The change from the pixel before, so that edge `i` lies exactly at coordinate `i`."""
    ahead, behind = (image[:, 1:], image[:, :-1]) if axis else (image[1:], image[:-1])
    red, green, blue = cv2.split(cv2.absdiff(ahead, behind))
    loud = cv2.LUT(cv2.max(cv2.max(red, green), blue), _LOUDNESS)
    return np.asarray(cv2.copyMakeBorder(loud, 1 - axis, 0, axis, 0, cv2.BORDER_CONSTANT), np.uint8)


def _probes(across: Pixels, down: Pixels) -> NDArray[np.float64]:
    """Points (x, y) spread over the places where edges run both ways, as they do in a digit."""
    height, width = across.shape
    size = (max(width // 4, 1), max(height // 4, 1))
    busy = np.minimum(*(cv2.resize(e, size, interpolation=cv2.INTER_AREA) for e in (across, down)))
    running = np.cumsum(busy.astype(np.float64) ** 2)
    if not running[-1]:
        return np.empty((0, 2))
    chosen = np.searchsorted(running, (np.arange(_PROBES) + 0.5) / _PROBES * running[-1])
    rows, cols = np.divmod(chosen, size[0])
    return np.column_stack([(cols + 0.5) * width / size[0], (rows + 0.5) * height / size[1]])


def _peaks(values: NDArray[np.float64]) -> NDArray[np.intp]:
    """The places of the local maxima, highest first."""
    found = np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:])) + 1
    return found[np.argsort(-values[found])]


def _rough_pitches(x: _Rhythm, y: _Rhythm, most: float) -> list[tuple[tuple[float, float], float]]:
    """Cell widths and heights worth trying, each with its strength from 0 to 1."""
    pitches = np.exp(np.arange(np.log(LEAST_PITCH), np.log(max(most, LEAST_PITCH + 1)), 0.003))
    wide, tall = x.repeats(pitches), y.repeats(pitches)
    both = wide + tall + 2 * np.minimum(wide, tall)  # lines of text repeat one way only
    peaks = [peak for peak in _peaks(both).tolist() if both[peak] > max(0.2 * both.max(), 0)]
    parts = [
        peak
        for peak, divisor in itertools.product(peaks[3:], (2, 3, 4, 5))
        if abs(pitches[peak] * divisor / pitches[peaks[0]] - 1) < 0.02
    ]
    found = [((pitches[p], pitches[p]), both[p] / both.max()) for p in peaks[:3] + parts[:2]]
    stretched = pitches[wide.argmax()], pitches[tall.argmax()]
    if 0.03 < abs(np.log(stretched[0] / stretched[1])) < 0.35:
        found.append((stretched, 0.8))
    return found


def _exact_pitches(x: _Rhythm, y: _Rhythm, rough: tuple[float, float]) -> tuple[float, float]:
    scales = np.linspace(0.965, 1.035, 701)
    wide, tall = (
        (np.abs(rhythm.harmonics(pitch * scales)) ** 2).sum(axis=1)
        for rhythm, pitch in zip((x, y), rough, strict=True)
    )
    # Cells are square unless an axis clearly says otherwise: a short one says little.
    shared = (wide + tall).argmax()
    i, j = (shared if p[shared] > 0.85 * p.max() else p.argmax() for p in (wide, tall))
    return float(rough[0] * scales[i]), float(rough[1] * scales[j])


def _best_fit(
    image: Pixels, lattices: list[Lattice], probes: NDArray[np.float64]
) -> tuple[float, Lattice]:
    """The lattice whose cells at the probes look most like cells. Near ties go to the first."""
    fits = np.array([_fit(image, lattice, probes).mean() for lattice in lattices])
    best = int(np.argmax(fits > fits.max() - 0.02))
    return float(fits[best]), lattices[best]


def _fit(image: Pixels, lattice: Lattice, probes: NDArray[np.float64]) -> Floats:
    x, y = lattice.x, lattice.y
    cells = np.floor((probes - (x.origin, y.origin)) / (x.pitch, y.pitch)).astype(int).tolist()
    patches = np.concatenate(
        [lattice.cut(image, range(r, r + 1), range(c, c + 1))[0] for c, r in cells]
    )
    chances = marks.name_marks(patches)
    emptiness = 1 / (1 + marks.unevenness(patches) / 12)
    fit: Floats = (
        chances[:, marks.DIGITS].sum(axis=1)
        + 0.7 * chances[:, marks.FLAGGED]
        + 0.4 * chances[:, marks.PLAIN] * emptiness
    )
    return fit
