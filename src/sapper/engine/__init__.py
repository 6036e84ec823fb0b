"""Numba kernels on flat arrays. Importing this package alone does not import Numba."""
