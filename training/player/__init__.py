"""Rebuilding the player's weights."""
