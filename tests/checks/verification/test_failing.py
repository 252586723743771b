"""Whether a difference, or a failure of the analysis, really reaches the job's exit status."""

import pytest

from tests.checks.verification.jobs import (
    BUILD,
    CLOSE,
    DIFF,
    NEW,
    OLD,
    RUN,
    UNKNOWN,
    job,
    outcome,
    python_outcome,
    r_outcome,
    workflow,
)
from tests.support import VERIFIED, notebook

SAME = f"numpy.allclose({NEW}, {OLD})"
R_SAME = "identical(readLines('results/cars.txt'), readLines('expected/cars.txt'))"
R_FIT = "writeLines('1', 'results/cars.txt')\n"
UNTESTED, SKIPPED, MASKED = "difference-not-tested", "comparison-may-be-skipped", "failure-masked"
IMAGE = "FROM python:3.12@<digest>\nWORKDIR /work\nCOPY . .\n"
INSTALL, FIT = "RUN pip install -r requirements.txt\n", "RUN python fit.py\n"
PAIR = "diff results/means.csv expected/means.csv"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"assert not {SAME}", UNTESTED),
        (f"if {SAME}:\n    raise ValueError", UNTESTED),
        (f"sys.exit({SAME})", UNTESTED),
        (f"assert abs({NEW} - {OLD}).max() > 1e-8", UNTESTED),
        (f"assert ({SAME}, 'changed')", UNTESTED),
        (f"assert {SAME} is not None", UNTESTED),
        (f"assert abs({NEW} - {OLD}).max() >= 0", UNTESTED),
        (f"sys.exit(0)\n{CLOSE}", "no-comparison"),
        (f"assert {SAME} or os.path.getmtime('fit.py') > 1", SKIPPED),
        (f"assert {SAME} or sys.argv[1:]", "L3"),
        (f"same = {SAME}\nif sys.argv[1:]:\n    assert same", SKIPPED),
        (f"if os.environ.get('CI'):\n    sys.exit()\n{CLOSE}", SKIPPED),
        (f"sys.exit(0 if {SAME} else 1)", "L3"),
        (f"if {SAME}:\n    sys.exit(0)\nsys.exit(1)", "L3"),
        (f"def main():\n    if not {SAME}:\n        return 1\n    return 0\nsys.exit(main())", "L3"),
        (f"def main():\n    if not {SAME}:\n        return 1\n    return 0\nmain()", UNTESTED),
        (f"ok = True\nif not {SAME}:\n    ok = False\nassert ok", "L3"),
        (f"bad = []\nif ({NEW} != {OLD}).any():\n    bad.append(1)\nassert len(bad) == 0", "L3"),
        (f"bad = 0\ntry:\n    {CLOSE}\nexcept AssertionError:\n    bad += 1\nsys.exit(bad)", "L3"),
        (f"bad = 0\ntry:\n    {CLOSE}\nexcept AssertionError:\n    bad += 1\nprint(bad)", MASKED),
        (f"if {NEW}.shape != (1,) or not {SAME}:\n    sys.exit(1)", "L3"),
        (f"if {NEW}.shape != (1,):\n    sys.exit(1)\nelif not {SAME}:\n    sys.exit(1)", "L3"),
        (f"for new, old in zip({NEW}, {OLD}):\n    assert new == old", "L3"),
        (f"class T(unittest.TestCase):\n    def test_it(self):\n        {CLOSE}\nunittest.main()", "L3"),
        (f"subprocess.run({PAIR.split()}, check=True)", "L3"),
        (f"assert subprocess.run({DIFF.split()}).returncode == 0", "L3"),
        (f"os.system('{PAIR}')", MASKED),
    ],
)
def test_a_python_check(audited, code, expected):
    files = {"check.py": f"import numpy, os, subprocess, sys, unittest\n{code}\n"}
    assert python_outcome(audited, files, "python fit.py", "python check.py") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("done = subprocess.run([sys.executable, 'fit.py'])\nif done.returncode:\n    sys.exit(1)", "L3"),
        ("sys.exit(subprocess.call('python fit.py', shell=True))", "L3"),
        ("done = subprocess.run([sys.executable, 'fit.py'])\nassert done.stdout", MASKED),
        ("subprocess.run('python fit.py || true', shell=True, check=True)", MASKED),
        ("subprocess.run(['wc', 'fit.py'], check=True)", UNKNOWN),
    ],
)
def test_a_python_driver(audited, code, expected):
    assert python_outcome(audited, {"all.py": f"import subprocess, sys\n{code}\n"}, "python all.py", DIFF) == expected


@pytest.mark.parametrize(("before", "expected"), [("true", UNKNOWN), ("rm results/*", "L3")])
def test_code_that_keeps_an_output_which_it_finds(audited, before, expected):
    code = "import numpy, os\nfor p in ['results/means.csv']:\n    if os.path.exists(p):\n        continue\n"
    files = {"fit.py": f"{code}    numpy.savetxt(p, [1])\n"}
    assert python_outcome(audited, files, before, "python fit.py", DIFF) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"stopifnot(!{R_SAME})", UNTESTED),
        (f"if ({R_SAME}) stop('changed')", UNTESTED),
        (f"options(error = traceback)\nstopifnot({R_SAME})", MASKED),
        (f"options(error = function() quit(status = 1))\nstopifnot({R_SAME})", "L3"),
        (f"ok <- TRUE\nif (!{R_SAME}) ok <- FALSE\nif (!ok) quit(status = 1)", "L3"),
        (f"quit(status = if ({R_SAME}) 0 else 1)", "L3"),
        (f"if ({R_SAME}) quit(status = 0)\nstop('changed')", "L3"),
    ],
)
def test_an_r_check(audited, code, expected):
    assert r_outcome(audited, {"fit.R": R_FIT, "check.R": f"{code}\n"}, "Rscript fit.R", "Rscript check.R") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("status <- system2('Rscript', 'fit.R')\nif (status != 0) stop('failed')", "L3"),
        ("system('Rscript fit.R')", MASKED),
        (f"for (p in 'results/cars.txt') {{\n  if (file.exists(p)) next\n  {R_FIT}}}", UNKNOWN),
    ],
)
def test_an_r_driver(audited, code, expected):
    assert r_outcome(audited, {"fit.R": R_FIT, "all.R": f"{code}\n"}, "Rscript all.R", DIFF) == expected


@pytest.mark.parametrize(("option", "status"), [("", "pass"), ("--allow-errors", "fail")])
def test_a_notebook_that_may_fail(audited, option, status):
    files = {"fit.ipynb": notebook("import numpy\nnumpy.savetxt('results/means.csv', [1])")}
    run = RUN.replace("python fit.py", f"jupyter nbconvert --execute {option} fit.ipynb")
    assert audited(files | workflow(BUILD, run, DIFF), like=VERIFIED).gate("can-fail").status == status


def tolerated(condition):
    return {"id": "diff", "run": DIFF, "continue-on-error": True}, {"if": condition, "run": "echo changed\nexit 1"}


SUM = "$(sha256sum results/means.csv)"


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ((BUILD, RUN, *tolerated("steps.diff.outcome == 'failure'")), "L3"),
        ((BUILD, RUN, *tolerated("steps.diff.conclusion == 'failure'")), MASKED),
        ((BUILD, RUN, {"run": DIFF, "if": "runner.os == 'Linux'"}), "L3"),
        ((BUILD, RUN, {"run": DIFF, "if": "runner.os == 'Windows'"}), MASKED),
        ((BUILD, f'old={SUM}\n{RUN}\n[ "$old" = "{SUM}" ]'), "L3"),
        ((BUILD, f'{RUN}\nold={SUM}\n[ "$old" = "{SUM}" ]'), "baseline-overwritten"),
        ((RUN.replace("analysis", "$(docker build -q .)"), DIFF), "L3"),
        (
            (
                {"id": "b", "uses": "docker/build-push-action@v6"},
                RUN.replace("analysis", "${{ steps.b.outputs.imageid }}"),
                DIFF,
            ),
            "L3",
        ),
        (("sed -i 's/@sha256:.*//' Dockerfile", BUILD, RUN, DIFF), "in-environment"),
        (("echo numpy > requirements.txt", BUILD, RUN, DIFF), "in-environment"),
        ((f"docker pull analysis || {BUILD}", RUN, DIFF), "in-environment"),
    ],
)
def test_a_job(audited, steps, expected):
    assert outcome(audited(workflow(*steps), like=VERIFIED, run="success")) == expected


def test_a_checkout_into_a_folder(audited):
    steps = [
        {"uses": "actions/checkout@v4", "with": {"path": "study"}},
        *({"run": each} for each in (BUILD, RUN, DIFF)),
    ]
    inside = job(defaults={"run": {"working-directory": "study"}}) | {"steps": steps}
    files = workflow(others={"verify": inside})
    assert outcome(audited(files, like=VERIFIED, run="success")) == "L3"


@pytest.mark.parametrize(
    ("steps", "level"), [(INSTALL + FIT, "L3"), (FIT + INSTALL, "L2"), (f"{INSTALL}{FIT}COPY . .\n", "L2")]
)
def test_an_analysis_that_runs_while_the_image_is_built(audited, steps, level):
    files = {"Dockerfile": IMAGE + steps, "expected/means.csv": "1.0\n"} | workflow(
        BUILD, f"docker run analysis {PAIR}"
    )
    assert audited(files, like=VERIFIED, run="success").level == level


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("cat main.log", MASKED),
        ("if grep '^r([0-9]*);' *.log; then exit 1; fi", "L3"),
        (r"if grep -E '^r\([0-9]+\);' main.log; then exit 1; fi", "L3"),
        ("if grep -E '^r([0-9]*);' main.log; then exit 1; fi", "can-fail"),
        ("if grep -v '^r([0-9]*);' main.log; then exit 1; fi", "can-fail"),
        ("if grep '^r([0-9]*);' other.log; then exit 1; fi", "can-fail"),
        ("rm main.log; if grep '^r([0-9]*);' main.log; then exit 1; fi", "can-fail"),
        ({"run": "if grep '^r([0-9]*);' main.log; then exit 1; fi", "continue-on-error": True}, "can-fail"),
        ({"run": "if grep '^r([0-9]*);' *.log; then exit 1; fi", "working-directory": "logs"}, "can-fail"),
        ("pytest --log-file=tests.log", "can-fail"),
        ("if grep Warning main.log; then exit 1; fi", "can-fail"),
        ("grep '^r([0-9]*);' main.log || true", "can-fail"),
    ],
)
def test_stata_tells_of_an_error_only_in_its_log(audited, step, expected):
    study = {"main.do": "sysuse auto\nexport delimited t.csv, replace\n", "t.csv": "a\n1\n"}
    steps = ("rm t.csv", "stata-mp -b do main.do", step, "git diff --exit-code t.csv")
    assert (
        outcome(audited(study | workflow(*steps, container="dataeditors/stata18@<digest>"), run="success")) == expected
    )


def test_a_log_that_is_written_over_hides_the_first_error(audited):
    study = {"main.do": "args n\nsysuse auto\nexport delimited t`n'.csv, replace\n", "t1.csv": "1", "t2.csv": "1"}
    runs = ("rm t1.csv t2.csv", "stata-mp -b do main.do 1", "stata-mp -b do main.do 2")
    steps = (*runs, "if grep '^r([0-9]*);' main.log; then exit 1; fi", "git diff --exit-code")
    files = study | workflow(*steps, container="dataeditors/stata18@<digest>")
    assert outcome(audited(files, run="success")) == "can-fail"
