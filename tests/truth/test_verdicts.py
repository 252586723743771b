"""A result is moved and the job's commands are run. Where `compares` and `can-fail` pass, the job must go red."""

import itertools
import os
import random
import shutil
import subprocess

import pytest
import yaml

import reprolint
from tests.support import WORKFLOW, commit

SAMPLES = int(os.environ.get("TRUTH_SAMPLES", "40"))
OUTPUT = "results/mean.csv"
ANALYSES = {
    "python3 fit.py": [
        "open('OUT', 'w').write(str(VALUE))",
        "def save(path):\n    with open(path, 'w') as file:\n        file.write(str(VALUE))\nsave('OUT')",
        "import os\nif not os.path.exists('OUT'):\n    open('OUT', 'w').write(str(VALUE))",
        "def save():\n    open('OUT', 'w').write(str(VALUE))",
        "import os\nif os.environ.get('SAVE'):\n    open('OUT', 'w').write(str(VALUE))",
        "open('mean.csv', 'w').write(str(VALUE))",
        "import time\nopen(f'results/mean-{time.time()}.csv', 'w').write(str(VALUE))",
        "import os\nif not os.path.exists('fit.txt'):\n    open('fit.txt', 'w').write(str(VALUE))\n"
        "open('OUT', 'w').write(open('fit.txt').read())",
        "import sys\nif len(sys.argv) < 2:\n    sys.exit(0)\nopen('OUT', 'w').write(str(VALUE))",
        "try:\n    open('absent.csv')\n    open('OUT', 'w').write(str(VALUE))\nexcept OSError:\n    pass",
    ],
    "Rscript fit.R": [
        "cat(VALUE, file = 'OUT')",
        "save_it <- function(path) cat(VALUE, file = path)\nsave_it('OUT')",
        "if (!file.exists('OUT')) cat(VALUE, file = 'OUT')",
        "if (interactive()) cat(VALUE, file = 'OUT')",
        "setwd(tempdir())\ndir.create('results')\ncat(VALUE, file = 'OUT')",
        "if (!file.exists('fit.txt')) cat(VALUE, file = 'fit.txt')\ncat(readLines('fit.txt'), file = 'OUT')",
        "try({ readLines('absent.csv'); cat(VALUE, file = 'OUT') })",
    ],
}
JOBS = [
    ["RUN", "git diff --exit-code results"],
    ["rm OUT", "RUN", "git diff --exit-code"],
    ["cp OUT old.csv", "RUN", "diff old.csv OUT"],
    ["RUN", 'test -z "$(git status --porcelain results)"'],
    ["sha256sum OUT > sums", "RUN", "sha256sum -c sums"],
    ["RUN", "git diff results"],
    ["RUN", "git diff --exit-code results || true"],
    ["RUN", "git diff --exit-code results | cat"],
    ["RUN", "git add results", "git diff --exit-code results"],
    ["RUN", "cp OUT old.csv", "diff old.csv OUT"],
    ["git diff --exit-code results", "RUN"],
    ["RUN", "git checkout results", "git diff --exit-code results"],
    ["RUN", "git diff --exit-code results && echo same\necho done"],
    ["RUN", "if git diff --quiet results; then echo same; else exit 1; fi"],
    ["RUN", "set +e\ngit diff --exit-code results\necho done"],
]
STUDIES = [(run, code, job) for run, codes in ANALYSES.items() for code, job in itertools.product(codes, JOBS)]
SOUND = [(run, codes[0], job) for run, codes in ANALYSES.items() for job in JOBS[:3]]


def moved(repository, run, code, job):
    """A study whose analysis now gives 2.5, though 1.5 is committed; and its job's steps."""
    if not shutil.which(run.split()[0]):
        pytest.skip(f"{run.split()[0]} is not installed")
    steps = [step.replace("RUN", run).replace("OUT", OUTPUT) for step in job]
    listed = [{"uses": "actions/checkout@v4"}, *({"run": step} for step in steps)]
    workflow = yaml.safe_dump({"on": "push", "jobs": {"verify": {"runs-on": "ubuntu-24.04", "steps": listed}}})
    root = repository({OUTPUT: "1.5", "fit.txt": "1.5", WORKFLOW: workflow})
    commit(root, {run.split()[1]: code.replace("OUT", OUTPUT).replace("VALUE", "2.5") + "\n"})
    return root, steps


def is_credited(root):
    report = reprolint.audit(root)
    return report.gate("compares").status == report.gate("can-fail").status == "pass"


def goes_red(root, steps):
    runs = (subprocess.run(["bash", "-ec", step], cwd=root, capture_output=True, check=False) for step in steps)
    return any(done.returncode for done in runs)


@pytest.mark.parametrize("number", random.Random(1).sample(range(len(STUDIES)), min(SAMPLES, len(STUDIES))))
def test_a_job_that_is_credited_notices_a_moved_result(repository, number):
    root, steps = moved(repository, *STUDIES[number])
    assert not is_credited(root) or goes_red(root, steps), STUDIES[number]


@pytest.mark.parametrize("study", SOUND)
def test_a_sound_job_is_credited(repository, study):
    root, steps = moved(repository, *study)
    assert (is_credited(root), goes_red(root, steps)) == (True, True)
