"""Check the randomness tables against the real libraries.

    python scripts/check_randomness.py [--python PYTHON] [--rscript RSCRIPT]

PYTHON needs numpy, pandas, scipy, scikit-learn and torch. Each sample in randomness-samples.yaml is run with no
seed and under each of its language's seeds, twice each. The two results must be the same exactly where an audit
of that program finds nothing to warn of. Exits 1 on any disagreement.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import reprolint
from reprolint.support.resources import load

SAMPLES = Path(__file__).with_name("randomness-samples.yaml")
RULES = {"unseeded-rng", "parallel-rng"}

# Importing the libraries takes seconds, so one process runs every program and forgets the seeds in between.
PYTHON_RUNNER = """
import json, pickle, sys, warnings
warnings.simplefilter("ignore")
job = json.load(open(sys.argv[1]))
def run(code):
    names = {}
    exec(job["forget"], {})
    exec(code, names)
    result = names["result"]
    return pickle.dumps(result.tolist() if hasattr(result, "tolist") else result)
for code in job["programs"]:
    first = run(code)
    print("same" if all(first == run(code) for _ in range(3)) else "differs")
"""
R_RUNNER = """
run <- function(file) {
  RNGkind("default")
  rm(".Random.seed", envir = globalenv())
  names <- new.env()
  suppressWarnings(source(file, local = names))
  names$result
}
for (file in commandArgs(TRUE)) cat(if (identical(run(file), run(file))) "same" else "differs", "\\n")
"""


def programs_of(samples: dict[str, Any]) -> list[tuple[str, str]]:
    """(title, code) for each sample under each seed."""
    return [
        (f"{seed or 'no seed'}: {sample}", f"{samples['setup']}\n{seed}\nresult = {sample}\n")
        for sample in samples["samples"]
        for seed in ("", *samples["seeds"])
    ]


def observed(language: str, interpreter: str, samples: dict[str, Any], files: list[Path]) -> list[bool]:
    """Whether each program gives the same result again."""
    if language == "python":
        job = files[0].with_name("job.json")
        job.write_text(json.dumps({"forget": samples["forget"], "programs": [file.read_text() for file in files]}))
        command = [interpreter, "-c", PYTHON_RUNNER, str(job)]
    else:
        runner = files[0].with_name("runner.R")
        runner.write_text(R_RUNNER)
        command = [interpreter, str(runner), *map(str, files)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [word == "same" for word in printed.split()]


def disagreements(language: str, interpreter: str, samples: dict[str, Any]) -> int:
    programs = programs_of(samples)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"sample{number}{samples['suffix']}") for number in range(len(programs))]
        for file, (_, code) in zip(files, programs, strict=True):
            file.write_text(code)
        findings = reprolint.audit(folder).findings
        repeats = observed(language, interpreter, samples, files)
    warned = {found.location.path for found in findings if found.rule in RULES and found.location}
    wrong = 0
    for file, (title, _), same in zip(files, programs, repeats, strict=True):
        if same == (file.name in warned):
            wrong += 1
            print("warned, but repeats" if same else "not warned, but differs", title, sep=": ")
    print(f"{language}: {len(programs) - wrong} of {len(programs)} programs agree ({len(samples['samples'])} samples)")
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the randomness tables against the real libraries.")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--rscript", default="Rscript")
    options = parser.parse_args()
    samples = load(SAMPLES)
    interpreters = {"python": options.python, "r": options.rscript}
    return int(sum(disagreements(name, program, samples[name]) for name, program in interpreters.items()) > 0)


if __name__ == "__main__":
    sys.exit(main())
