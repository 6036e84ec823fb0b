"""A bot in ten lines. Run it: sapper bench --player examples/lowest_risk.py:choose"""

import numpy as np

import sapper


def choose(position: sapper.Position) -> sapper.Cell:
    risks = sapper.analyse(position).mine_probability  # NaN on open cells
    return divmod(int(np.nanargmin(risks)), position.width)
