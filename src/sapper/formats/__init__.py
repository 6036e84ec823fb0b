"""Other programs' positions, boards, pictures and replays.

`picture` and `replay` are imported only by those who need them: the first loads OpenCV.
"""

from sapper.formats.reading import MAX_FILE, Reading, read, read_argument, read_shared
from sapper.formats.writing import encode, write

__all__ = ["MAX_FILE", "Reading", "encode", "read", "read_argument", "read_shared", "write"]
