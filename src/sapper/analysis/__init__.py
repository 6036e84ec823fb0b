"""Exact odds: each cell's chance of a mine, and the cells that are certain."""

from sapper.analysis.layouts import find_layout
from sapper.analysis.odds import DEFAULT_DENSITY, Analysis, analyse, is_possible

__all__ = ["DEFAULT_DENSITY", "Analysis", "analyse", "find_layout", "is_possible"]
