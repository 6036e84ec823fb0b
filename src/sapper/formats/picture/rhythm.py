"""How a picture's edges repeat, which gives the size of its cells and where they start."""

import itertools
from dataclasses import dataclass
from typing import Self, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from sapper.formats.picture.marks import Pixels

Reals: TypeAlias = NDArray[np.float64]

LEAST_PITCH = 10
_BANDS = 240  # rows of pixels are averaged down to this many
_PADDING = 16  # of a spectrum, so that a pitch is found to a small part of a pixel
# Faint grid lines must count nearly as much as bold digits, and compression noise not at all.
_LOUDNESS = (np.sqrt(np.clip(np.arange(256) - 2, 0, 64)) * 30).astype(np.uint8)


def edges(image: Pixels, axis: int) -> Pixels:
    """The change from the pixel before, so that edge `i` lies exactly at coordinate `i`."""
    ahead, behind = (image[:, 1:], image[:, :-1]) if axis else (image[1:], image[:-1])
    red, green, blue = cv2.split(cv2.absdiff(ahead, behind))
    loud = cv2.LUT(cv2.max(cv2.max(red, green), blue), _LOUDNESS)
    return np.asarray(cv2.copyMakeBorder(loud, 1 - axis, 0, axis, 0, cv2.BORDER_CONSTANT), np.uint8)


class Rhythm:
    """Along the rows of a picture: the edges that they cross, and those that they follow."""

    def __init__(self, crossed: Pixels, followed: Pixels) -> None:
        height, width = crossed.shape
        size = (width, min(height, _BANDS))
        lines = np.vstack(
            [cv2.resize(e, size, interpolation=cv2.INTER_AREA) for e in (crossed, followed)]
        ).astype(np.float32)
        lines -= lines.mean(axis=1, keepdims=True)
        padded = 2 * cv2.getOptimalDFTSize(width)
        waves = np.fft.rfft(lines, padded)
        alike = np.fft.irfft((waves.real**2 + waves.imag**2).sum(axis=0), padded)[:width]
        alike = np.convolve(alike / (alike[0] + 1e-9), [0.25, 0.5, 0.25], "same")
        lag = np.arange(width)
        reach = np.clip(lag // 4, 3, 24)
        low, high = np.maximum(lag - reach, 0), np.minimum(lag + reach + 1, width)
        running = np.append(0, np.cumsum(alike))
        # By distance: how much more alike edges are than at nearby distances.
        self._echo = alike - (running[high] - running[low]) / (high - low)
        self._profile = lines[: size[1]].sum(axis=0, dtype=np.float64)

    def repeats(self, pitches: Reals) -> Reals:
        lags = np.arange(len(self._echo))
        echoes = [np.interp(k * pitches, lags, self._echo, right=0) / k for k in (1, 2, 3, 4)]
        return np.asarray(np.sum(echoes, axis=0))

    def harmonics(self, pitches: Reals) -> NDArray[np.complex128]:
        """For each pitch, the Fourier series of the edges of an average cell."""
        length = 2 * _PADDING * cv2.getOptimalDFTSize(len(self._profile))
        orders = np.arange(1, min(int(pitches.min() / 2.2), 8) + 1)
        bins = np.rint(length * orders / pitches[:, None]).astype(np.intp)
        return np.fft.rfft(self._profile, length)[bins]

    def origins(self, pitch: float) -> list[float]:
        """The mirror lines of an average cell, likeliest first: its border and its middle."""
        series = self.harmonics(np.array([pitch]))[0]
        turns = np.arange(64) / 128
        phases = np.exp(4j * np.pi * np.outer(turns, np.arange(1, len(series) + 1)))
        peaks = _peaks(np.tile((phases @ series**2).real, 3))
        best = turns[peaks[(peaks >= 64) & (peaks < 128)][:2] - 64]
        return [(turn + half) * pitch for turn in best.tolist() for half in (0, 0.5)]


@dataclass(frozen=True, slots=True)
class Rhythms:
    """Both axes together."""

    x: Rhythm
    y: Rhythm
    pitches: Reals  # all that would fit

    @classmethod
    def of(cls, across: Pixels, down: Pixels) -> Self:
        """From the edges met going across and going down."""
        most = max(min(min(across.shape) / 1.9, max(across.shape) / 2.8), LEAST_PITCH + 1)
        turned = [np.asarray(cv2.transpose(e), np.uint8) for e in (down, across)]
        return cls(
            Rhythm(across, down),
            Rhythm(turned[0], turned[1]),
            np.exp(np.arange(np.log(LEAST_PITCH), np.log(most), 0.003)),
        )

    def rough_pitches(self) -> list[tuple[float, float]]:
        """Cell widths and heights worth trying, likeliest first."""
        pitches = self.pitches
        across, down = self.x.repeats(pitches), self.y.repeats(pitches)
        both = across + down + 4 * np.minimum(across, down)
        peaks = [peak for peak in _peaks(both).tolist() if both[peak] > max(0.2 * both.max(), 0)]
        parts = [
            peak
            for peak, divisor in itertools.product(peaks[3:], (2, 3, 4, 5))
            if abs(pitches[peak] * divisor / pitches[peaks[0]] - 1) < 0.02
        ]
        found = [(pitches[peak], pitches[peak]) for peak in peaks[:3] + parts[:2]]
        wide, tall = pitches[across.argmax()], pitches[down.argmax()]
        return [*found, (wide, tall)] if 0.03 < abs(np.log(wide / tall)) < 0.35 else found

    def exact_pitches(self, rough: tuple[float, float]) -> tuple[float, float]:
        scales = np.linspace(0.965, 1.035, 1401)
        wide, tall = (
            (np.abs(rhythm.harmonics(pitch * scales)) ** 2).sum(axis=1)
            for rhythm, pitch in zip((self.x, self.y), rough, strict=True)
        )
        # Cells are square unless an axis clearly says otherwise: a short one says little.
        shared = (wide + tall).argmax()
        i, j = (shared if p[shared] > 0.85 * p.max() else p.argmax() for p in (wide, tall))
        return float(rough[0] * scales[i]), float(rough[1] * scales[j])


def _peaks(values: Reals) -> NDArray[np.intp]:
    """The places of the local maxima, highest first."""
    found = np.flatnonzero((values[1:-1] > values[:-2]) & (values[1:-1] >= values[2:])) + 1
    return found[np.argsort(-values[found])]
