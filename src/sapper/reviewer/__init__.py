"""Judge each move of a game on what could be seen at the time."""
