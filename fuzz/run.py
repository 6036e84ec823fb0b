"""Fuzz one of the parsers. Any exception but a `SapperError`, or a slow input, is a fault.

    uv run --with atheris python -m fuzz.run TARGET -max_total_time=600 [FOLDER...]

Other arguments are libFuzzer's. A folder of real files makes a better start than the seeds
that are built here; it is only read. A fault's input is saved in the current folder.
"""

import importlib
import pkgutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

import sapper.engine

# Numba cannot compile instrumented code, so the kernels are imported first.
for kernels in pkgutil.iter_modules(sapper.engine.__path__, "sapper.engine."):
    importlib.import_module(kernels.name)

with atheris.instrument_imports(include=["sapper"]):
    from fuzz.targets import TARGETS
    from sapper.errors import SapperError

SLOW_SECONDS = 10


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    parse, make_seeds = TARGETS[sys.argv[1]]

    def attempt(data):
        with suppress(SapperError):
            parse(data)

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(make_seeds()):
            parse(seed)  # a seed must be readable; this also compiles, off the clock
            Path(corpus, f"seed-{number}").write_bytes(seed)
        atheris.Setup([sys.argv[0], f"-timeout={SLOW_SECONDS}", corpus, *sys.argv[2:]], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
