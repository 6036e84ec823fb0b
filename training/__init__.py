"""Rebuilding what Sapper has learned: one command for each file of weights."""
