"""Rebuilding the player's weights: `uv run python -m training`."""
