"""The stored weights of the two networks. `python -m training.pictures` rebuilds them."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray


@cache
def stored(network: str) -> list[NDArray[np.float32]]:
    """A matrix for each layer, whose last row is its bias."""
    with (files(__package__) / f"{network}.npz").open("rb") as stream, np.load(stream) as matrices:
        return [matrices[name].astype(np.float32) for name in matrices.files]
