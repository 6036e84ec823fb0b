"""Pictures of boards: read a screenshot, and draw an answer. Importing this loads OpenCV."""

from sapper.formats.picture.drawing import draw_board
from sapper.formats.picture.reading import Reading, read_picture

__all__ = ["Reading", "draw_board", "read_picture"]
