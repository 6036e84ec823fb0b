import os
from pathlib import Path

import pytest
from hypothesis import settings

# As the command does. On a busy machine its threads spin while they wait for one another.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of reference positions, replays, boards and screenshots."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data is not beside this checkout, in ../shared/data")
    return folder
