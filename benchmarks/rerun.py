"""What `reprolint rerun` adds to a study's own time, once its environment is cached."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.processes import CHECKOUT, commit_all, machine, variables

ROUNDS = 5
MOST_SECONDS = 2


def added(study: Path, scratch: Path) -> float:
    command, start = [sys.executable, "-m", "reprolint", "rerun", str(study), "--format", "json"], time.perf_counter()
    done = subprocess.run([*command, "--engine", "local"], env=variables(scratch), capture_output=True, check=True)
    return time.perf_counter() - start - float(json.loads(done.stdout)["seconds"])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        commit_all(study := shutil.copytree(CHECKOUT / "examples/seedling-growth", Path(name, "study")))
        _, *cached = (added(study, Path(name)) for _ in range(ROUNDS + 1))
    print(f"{machine()}: a re-run adds {median(cached):.2f} s")
    if median(cached) >= MOST_SECONDS:
        raise SystemExit(f"That is not under {MOST_SECONDS} s.")


if __name__ == "__main__":
    main()
