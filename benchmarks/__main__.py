"""Print every table, each from a process of its own: `python -m benchmarks`."""

import subprocess
import sys

TABLES = [
    "features",
    "odds",
    "strength",
    "proofs",
    "boards",
    "formats",
    "history",
    "page",
    "screens",
    "pictures",
]

for table in TABLES:
    print(f"\n== {table}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{table}"], check=True)
