"""Checks as people write them are run before and after a result moves. One that is credited must notice.

They stand in checks/, parted by lines of dashes, and each follows the opening that `LANGUAGES` gives.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import reprolint
from tests.support import WORKFLOW, commit

TABLE = "term,estimate\nlow,1.5\nmiddle,{}\nhigh,3.5\n"
LANGUAGES = {
    "py": (
        "python",
        "open('results/fit.csv', 'w').write({!r})",
        "import csv, difflib, filecmp, hashlib, os, sys, numpy as np, pandas as pd, pytest\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "NEW, OLD = 'results/fit.csv', 'expected/fit.csv'\n"
        "a, b = pd.read_csv(NEW), pd.read_csv(OLD)\n"
        "new, old = a.estimate.to_numpy().copy(), b.estimate.to_numpy().copy()\n"
        "def check(name):\n    assert open('results/' + name).read() == open('expected/' + name).read()\n",
    ),
    "R": (
        "Rscript",
        "cat({!r}, file = 'results/fit.csv')",
        "a <- read.csv('results/fit.csv'); b <- read.csv('expected/fit.csv'); new <- a$estimate; old <- b$estimate\n",
    ),
    "jl": (
        "julia",
        'write("results/fit.csv", """{}""")',
        'differs(name) = read("results/$name", String) != read("expected/$name", String)\n',
    ),
}


def checks_that_are(kind):
    files = sorted((Path(__file__).parent / "checks").glob(f"{kind}-*.txt"))
    return each_of({file.stem.partition("-")[2]: file.read_text().strip().split("\n----\n") for file in files})


def each_of(checks):
    return [(suffix, check) for suffix, listed in checks.items() for check in listed]


def tried(repository, suffix, check):
    """Whether the job is credited, and whether it goes red once the result has moved."""
    statuses, goes_red = judged_and_run(repository, suffix, check)
    return statuses == {"pass"}, goes_red


def judged_and_run(repository, suffix, check):
    """Before the result moves, the job must be green."""
    program, analysis, start = LANGUAGES[suffix]
    if not (found := sys.executable if suffix == "py" else shutil.which(program)):
        pytest.skip(f"{program} is not installed")
    steps = [{"uses": "actions/checkout@v4"}, *({"run": f"{program} {name}.{suffix}"} for name in ("fit", "check"))]
    workflow = yaml.safe_dump({"on": "push", "jobs": {"verify": {"runs-on": "ubuntu-24.04", "steps": steps}}})
    files = dict.fromkeys(("results/fit.csv", "expected/fit.csv", "b.csv"), TABLE.format(2.5))
    root = repository(files | {WORKFLOW: workflow, f"check.{suffix}": f"{start}{check}\n"})
    commit(root, {f"fit.{suffix}": analysis.format(TABLE.format(2.75)) + "\n"})
    report = reprolint.audit(root)

    def fails(name):
        return subprocess.run([found, f"{name}.{suffix}"], cwd=root, capture_output=True, check=False).returncode != 0

    assert not fails("check")
    assert not fails("fit")
    return {report.gate("compares").status, report.gate("can-fail").status}, fails("check")


@pytest.mark.parametrize(("suffix", "check"), checks_that_are("sound"))
def test_a_check_that_notices_is_credited(repository, suffix, check):
    assert tried(repository, suffix, check) == (True, True)


@pytest.mark.parametrize(("suffix", "check"), checks_that_are("blind"))
def test_a_check_that_stays_green_is_not_credited(repository, suffix, check):
    assert tried(repository, suffix, check) == (False, False)


@pytest.mark.parametrize(("suffix", "check"), checks_that_are("roundabout"))
def test_a_check_that_notices_in_a_way_that_is_not_followed_is_not_failed(repository, suffix, check):
    statuses, goes_red = judged_and_run(repository, suffix, check)
    assert goes_red
    assert "fail" not in statuses
