"""The player: choosing a guess, and playing whole games."""
