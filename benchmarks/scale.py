"""Measures how time and memory grow, on generated repositories. Status 1 means that a bound is passed."""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.processes import CHECKOUT, Timing, commit_all, machine, medians, peak_megabytes, timed

MOST_GROWTH = 11
MOST_MEGABYTES = 500

Files = Iterator[tuple[str, str]]

THIS_CHECKOUT = f"import sys; sys.path[0] = {str(CHECKOUT)!r}; from reprolint.cli import main; sys.exit(main())"
_PYTHON = """\
import os
import numpy as np
import pandas as pd
from study{other} import model as earlier

def load(name):
    return pd.read_csv(os.path.join("study{number}", "data", name))

def fit(table, size={number}):
    noise = np.random.normal(size=size)
    if size > 10:
        table = earlier.load("run0.csv")
    return np.linalg.solve(table, noise)
"""
_MAIN = """\
import numpy as np
from study{number} import model

np.random.seed({number})
model.fit(model.load("run1.csv")).tofile("study{number}/results/fit.bin")
model.load("absent{number}.csv").to_csv("study{number}/results/table.csv")
"""
_R = """\
library(lme4)
source("study{other}/helpers.R")
rows <- read.csv("study{number}/data/run2.csv")
write.csv(draw{other}(rows), "study{number}/results/draws.csv")
"""


def studies(count: int) -> Files:
    """Folders of 100 files: eight are code that imports, reads and draws, and the rest are data."""
    chance = random.Random(0)
    for number in range(count // 100):
        fields, home = {"number": number, "other": chance.randrange(max(number, 1))}, f"study{number}"
        yield f"{home}/__init__.py", ""
        yield f"{home}/model.py", _PYTHON.format_map(fields)
        yield f"{home}/main.py", _MAIN.format_map(fields)
        yield f"{home}/tests/test_model.py", f"from {home} import model\n\ndef test_fit():\n    assert model.fit([1])\n"
        yield f"{home}/examples/demo.py", _PYTHON.format_map(fields)
        yield f"{home}/plot.R", _R.format_map(fields)
        yield f"{home}/helpers.R", f"draw{number} <- function(rows) rnorm(nrow(rows))\n"
        yield f"{home}/run.sh", f"set -e\npython -m {home}.main\nRscript {home}/plot.R\n"
        yield f"{home}/README.md", f"# Study {number}\n\nRun run.sh.\n"
        yield from ((f"{home}/data/run{run}.{'json' if run > 60 else 'csv'}", f"{run}\n") for run in range(91))
    yield "requirements.txt", "numpy==1.26.4\npandas==2.2.2\n"
    steps = "      - run: python -m study0.main\n      - run: pytest\n      - run: git diff --exit-code\n"
    yield ".github/workflows/verify.yml", f"on: push\njobs:\n  verify:\n    runs-on: ubuntu-24.04\n    steps:\n{steps}"


def notebook(megabytes: int) -> Files:
    """Its outputs are half images and half lines of text."""
    outputs = [
        {"output_type": "display_data", "data": {"image/png": "A" * 2**19}, "metadata": {}},
        {"output_type": "stream", "name": "stdout", "text": ["step 12345: loss 0.123456\n"] * (2**19 // 37)},
    ]
    source = ["import numpy as np\n", "np.random.rand(3)\n"]
    cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": outputs, "source": source}
    yield "analysis.ipynb", json.dumps({"cells": [cell] * megabytes, "metadata": {}, "nbformat": 4}, indent=1)


CASES: dict[str, tuple[Callable[[int], Files], int]] = {"files": (studies, 100_000), "MB of notebook": (notebook, 100)}


def write(root: Path, files: Files) -> None:
    for name, text in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    commit_all(root)


def measure(files: Files, rounds: int) -> tuple[Timing, float]:
    """The time with no cache, and the most memory with none, with an empty one and with a warm one."""
    with tempfile.TemporaryDirectory() as name:
        write(root := Path(name, "study"), files)
        command = [sys.executable, "-c", THIS_CHECKOUT, "check", str(root)]
        fresh = [*command, "--no-cache"]
        memory = max(peak_megabytes(each, root.parent) for each in (fresh, command, command))
        return medians([timed(fresh, root.parent) for _ in range(rounds)]), memory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, passed = parser.parse_args().rounds, True
    print(f"{machine()}\n\n| Repository | Median | CPU | Growth | Memory |\n| --- | --- | --- | --- | --- |")
    for unit, (generate, largest) in CASES.items():
        before = None
        for size in (largest // 100, largest // 10, largest):
            (seconds, cpu), memory = measure(generate(size), rounds)
            growth = f"{seconds / before:.1f}" if before else ""
            print(f"| {size:,} {unit} | {seconds:.2f} s | {cpu:.2f} s | {growth} | {memory:.0f} MB |", flush=True)
            passed &= memory < MOST_MEGABYTES and seconds <= MOST_GROWTH * (before or seconds)
            before = seconds
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
