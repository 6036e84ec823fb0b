"""Rebuild the weights that read screenshots: `python -m training.pictures`. It needs PyTorch."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch

from sapper.formats.picture import weights
from training.pictures.board_training import train_context
from training.pictures.mark_training import train_marks

# In the order of training: each network, and how many skins and steps it gets.
NETWORKS = {"marks": (train_marks, 30_000, 18_000), "context": (train_context, 22_000, 9000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=NETWORKS, help="keep the other network as it is")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    for name in [options.only] if options.only else NETWORKS:
        train, skins, steps = NETWORKS[name]
        matrices = map(np.float16, train(options.seed, skins, steps))
        np.savez_compressed(Path(weights.__file__).with_name(f"{name}.npz"), *matrices)


if __name__ == "__main__":
    main()
