"""The compile cache, on a copy of the engine that the tests may change."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sapper

DEAL = """
import sapper
from sapper.engine.minefield import deal
game = sapper.Game(5, 5, 8, seed=1)
game.open((0, 0))
print(sum(deal.stats.cache_hits.values()), game.layout.tobytes().hex())
"""


@pytest.fixture
def deal(tmp_path):
    """Deals in a new process. Returns whether the code came from the cache, and the board."""
    shutil.copytree(Path(sapper.__file__).parent, tmp_path / "sapper")
    settings = {"PYTHONPATH": str(tmp_path), "SAPPER_CACHE_DIR": str(tmp_path / "cache")}

    def run():
        command = [sys.executable, "-c", DEAL]
        hits, board = subprocess.check_output(command, env=os.environ | settings).split()
        return hits == b"1", board

    return run


def test_cached_code_is_used_unless_it_is_damaged_or_stale(deal, tmp_path):
    cached, board = deal()
    assert not cached
    assert deal() == (True, board)

    for k, file in enumerate(sorted((tmp_path / "cache").rglob("*.nbc"))):
        data = bytearray(file.read_bytes())
        data[len(data) // 2] ^= 1
        file.write_bytes(data if k % 2 else data[:100])
    assert deal() == (False, board)
    assert deal() == (True, board)

    callee = tmp_path / "sapper" / "engine" / "chance.py"  # not the file that `deal` is in
    callee.write_text(callee.read_text().replace("0xBF58476D1CE4E5B9", "0xBF58476D1CE4E5B7"))
    cached, changed = deal()
    assert not cached
    assert changed != board


def test_with_nowhere_to_cache_nothing_is_left_beside_the_code(deal, tmp_path):
    (tmp_path / "cache").write_text("a file, so no folder can be made here")
    assert not deal()[0]
    assert not list(tmp_path.rglob("*.nbi"))
