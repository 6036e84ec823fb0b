"""What scaling and compression do to a picture on its way to a forum."""

import io

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from training.pictures import paints
from training.pictures.skins import Skin


def random_pitch(rng: Generator, skin: Skin) -> float:
    """A size of cell at which the skin's digits can still be read."""
    return max(np.exp(rng.uniform(np.log(11.5), np.log(44))), 6 / skin.height, 1.2 * skin.bitmap)


def degrade(rng: Generator, image: np.ndarray, scale: float) -> np.ndarray:
    up = rng.choice([cv2.INTER_NEAREST_EXACT, cv2.INTER_LINEAR, cv2.INTER_CUBIC])
    image = cv2.resize(image, None, None, scale, scale, cv2.INTER_AREA if scale < 1 else int(up))
    if rng.random() < 0.2:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 0.8))
    if rng.random() < 0.08:  # the grain of a textured skin
        grain = paints.clouds(rng, image.shape, rng.uniform(3, 6)) * np.float32(rng.uniform(2, 7))
        image = cv2.add(image, grain, dtype=cv2.CV_8U)
    if rng.random() < 0.35:
        return image
    stream = io.BytesIO()
    Image.fromarray(image).save(stream, "JPEG", quality=int(rng.integers(45, 95)))
    return np.asarray(Image.open(stream))
