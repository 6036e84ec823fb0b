"""Train the network that judges a whole sheet. It builds on the stored network of marks."""

import numpy as np
import torch
from torch.nn import functional

from sapper.formats.picture import context
from sapper.formats.picture.evidence import Evidence, gather
from training.pictures.board_examples import Example, example_of_a_skin, varied
from training.pictures.descent import descend, first_matrix

_BATCH = 8
_RATE = 0.02
_CELLS = 200  # about as many as a sheet has
_PARTS = ((context.CONTENTS, 1), (context.PLACES, 1), (context.VIEWS, 0.5))  # and their weights


def _loss(weights: list[torch.Tensor], example: Example) -> torch.Tensor:
    evidence = Evidence(*map(torch.from_numpy, gather(example.sheet)))
    scores = context.forward(weights, evidence, torch).flatten(0, 1)
    labels = torch.from_numpy(example.labels.reshape(-1, len(_PARTS))).long()
    losses = (
        share * functional.cross_entropy(scores[:, part], wanted, reduction="sum")
        for (part, share), wanted in zip(_PARTS, labels.T, strict=True)
    )
    return sum(losses) / _CELLS


def train_context(seed: int, skins: int, steps: int) -> list[np.ndarray]:
    examples = [example_of_a_skin(np.random.default_rng([seed, 1, n])) for n in range(skins)]
    rng, sizes = np.random.default_rng(seed), gather(examples[0].sheet).features.shape[2]
    first = [first_matrix(rng, *size, gain=0.7) for size in context.layer_sizes(sizes)]

    def learn(weights: list[torch.Tensor]) -> float:
        losses = []
        for index in rng.integers(len(examples), size=_BATCH):
            loss = _loss(weights, varied(rng, examples[index]))
            loss.backward()
            losses.append(loss.item())
        return float(np.mean(losses))

    return descend(first, learn, steps, _RATE)
