"""The examples that the networks learn from."""

import numpy as np
import pytest

from sapper.formats.picture import context
from sapper.formats.picture.context import Opinion
from training.pictures import board_examples, marks


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.setattr(marks, "TUNING_FONTS", ())  # Pillow's own font is everywhere
    return [board_examples.example_of_a_skin(np.random.default_rng(seed)) for seed in range(8)]


def test_the_labels_lie_on_the_cells_that_they_describe(examples):
    rng, right = np.random.default_rng(1), []
    for example in examples:
        for each in (example, board_examples.varied(rng, example)):
            inside = each.labels[..., 1] == context.INSIDE
            read = Opinion.of(each.sheet).contents.argmax(axis=2)
            right += (read == each.labels[..., 0])[inside].tolist()
    assert len(right) > 1000
    assert np.mean(right) > 0.9
