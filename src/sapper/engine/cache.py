"""Where compiled kernels are kept. Needs no Numba, so it is cheap to ask."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """The folder for this very engine's compiled code.

    Numba notices a change only in a function's own file, though it compiles callees into
    their callers. So the folder is named after every kernel source and, since Numba also
    recompiles for a new date or a new Numba, after those too.
    """
    engine = Path(__file__).parent
    digest = hashlib.sha256(f"{engine}{sys.version}{os.getenv('NUMBA_BOUNDSCHECK')}".encode())
    for source in sorted(engine.rglob("*.py")):
        digest.update(source.read_bytes() + str(source.stat().st_mtime_ns).encode())
    if (numba := find_spec("numba")) and numba.origin:
        digest.update(str(Path(numba.origin).stat().st_mtime_ns).encode())
    root = os.getenv("SAPPER_CACHE_DIR") or user_cache_path("sapper", appauthor=False)
    return Path(root) / digest.hexdigest()[:16]
