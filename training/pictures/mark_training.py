"""Train the network that names one cell's mark."""

import numpy as np
import torch
from torch.nn import functional

from sapper.formats.picture import marks
from training.pictures.descent import descend, first_matrix
from training.pictures.mark_examples import examples_of_a_skin

_BATCH, _PART = 384, 96  # a part is small enough to stay in the processor's cache
_RATE = 0.02
_SMOOTHING = 0.002  # keeps the network from being certain of what it has never seen


def _scores(weights: list[torch.Tensor], inks: np.ndarray) -> torch.Tensor:
    """As `marks.forward`, with convolutions that are quick to differentiate."""
    values = torch.from_numpy(inks).float().permute(0, 3, 1, 2)
    for layer, ((size, stride, outputs), matrix) in enumerate(
        zip(marks.LAYERS, weights, strict=True)
    ):
        kernel = matrix[:-1].T.reshape(outputs, size, size, -1).permute(0, 3, 1, 2)
        values = functional.conv2d(values.relu_() if layer else values, kernel, matrix[-1], stride)
    return values[:, :, 0, 0]


def train_marks(seed: int, skins: int, steps: int) -> list[np.ndarray]:
    made = (examples_of_a_skin(np.random.default_rng([seed, 0, n])) for n in range(skins))
    inks, labels = zip(*((np.float16(marks.ink(p)), label) for p, label in made), strict=True)
    inks, labels = np.concatenate(inks), torch.from_numpy(np.concatenate(labels))
    rng, first, channels = np.random.default_rng(seed), [], marks.CHANNELS
    for size, _, outputs in marks.LAYERS:
        first.append(first_matrix(rng, size * size * channels, outputs))
        channels = outputs

    def learn(weights: list[torch.Tensor]) -> float:
        losses = []
        for part in rng.integers(len(labels), size=(_BATCH // _PART, _PART)):
            scores = _scores(weights, inks[part])
            loss = functional.cross_entropy(scores, labels[part], label_smoothing=_SMOOTHING)
            loss.backward()
            losses.append(loss.item())
        return float(np.mean(losses))

    return descend(first, learn, steps, _RATE)
