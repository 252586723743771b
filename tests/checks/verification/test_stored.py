import pytest

from tests.checks.verification.jobs import (
    BUILD,
    DIFF,
    PYTHON_FILES,
    UNKNOWN,
    in_python,
    outcome,
    python_outcome,
    r_outcome,
    workflow,
)
from tests.support import VERIFIED

RAW = "numpy.loadtxt('data/raw.csv')"
SAVE = "numpy.savetxt('results/means.csv', {})"
CLEAN = f"import numpy\nnumpy.savetxt('data/clean.csv', {RAW} * 2)\n"
FROM_CLEAN = SAVE.format("numpy.loadtxt('data/clean.csv')")


@pytest.mark.parametrize(
    ("code", "stored"),
    [
        (
            f"if not os.path.exists('results/fit.npy'):\n    numpy.save('results/fit.npy', {RAW})\n"
            + SAVE.format("numpy.load('results/fit.npy')"),
            "results/fit.npy",
        ),
        (
            f"path = f'fits/{{len({RAW})}}.npy'\nif not os.path.exists(path):\n    numpy.save(path, {RAW})\n"
            + SAVE.format("numpy.load(path)"),
            "fits/1.npy",
        ),
        (f"old = numpy.load('data/b.npy')\nnumpy.save('data/b.npy', {RAW})\n" + SAVE.format("old"), "data/b.npy"),
        (SAVE.format("numpy.loadtxt('results/fit.csv')"), "results/fit.csv"),
        (SAVE.format("numpy.loadtxt('cache/fit.csv')"), "cache/fit.csv"),
        (f"memory = joblib.Memory('kept')\n{SAVE.format(RAW)}", "kept/joblib/output.pkl"),
        (f"kept = shelve.open('kept')\n{SAVE.format(RAW)}", "kept.dat"),
        (f"sqlite3.connect('a.db').execute('insert or ignore into t values (1)')\n{SAVE.format(RAW)}", "a.db"),
    ],
)
def test_a_committed_result_stands_in_the_way_until_it_is_deleted(audited, code, stored):
    files = {"fit.py": f"import joblib, numpy, os, shelve, sqlite3\n{code}\n", stored: "1\n"}
    files["requirements.txt"] = "numpy==2.1.3\njoblib==1.4.2\n"
    assert python_outcome(audited, files, "python fit.py", f"{DIFF}/means.csv") == UNKNOWN
    assert python_outcome(audited, files, f"rm {stored}", "python fit.py", f"{DIFF}/means.csv") == "L3"


@pytest.mark.parametrize(
    ("cleaning", "steps", "expected"),
    [
        (CLEAN, ["python clean.py", "python fit.py"], "L3"),
        (CLEAN, ["python fit.py", "python clean.py"], UNKNOWN),
        (CLEAN, ["python fit.py"], UNKNOWN),
        (CLEAN.replace("raw.csv", "withheld.csv"), ["python fit.py"], "L3"),
    ],
)
def test_an_intermediate_file_is_an_input_only_if_it_cannot_be_made(audited, cleaning, steps, expected):
    files = {"clean.py": cleaning, "fit.py": f"import numpy\n{FROM_CLEAN}\n", "data/clean.csv": "2.0\n"}
    assert python_outcome(audited, files, *steps, DIFF) == expected


def test_a_database_that_is_only_read_is_an_input(audited):
    code = "import numpy, sqlite3\n" + SAVE.format("sqlite3.connect('a.db').execute('select y from t').fetchall()")
    assert python_outcome(audited, {"fit.py": code, "a.db": "1"}, "python fit.py", DIFF) == "L3"


@pytest.mark.parametrize(("start", "expected"), [("R -f", UNKNOWN), ("R --vanilla -f", "L3"), ("Rscript", "L3")])
def test_r_restores_a_committed_workspace(audited, start, expected):
    files = {"fit.R": "write.csv(cars, 'results/cars.txt')\n", ".RData": "1"}
    assert r_outcome(audited, files, f"{start} fit.R", DIFF) == expected


@pytest.mark.parametrize("flag", ["", "-i"])
def test_docker_passes_input_on_only_when_told_to(audited, flag):
    run = f'docker run {flag} -v "$PWD/results:/work/results" analysis bash <<END\npython fit.py\nEND'
    assert (outcome(audited(workflow(BUILD, run, DIFF), like=VERIFIED, run="success")) == "L3") is bool(flag)


def test_what_code_does_with_a_file_from_git_is_unknown(audited):
    old = "subprocess.check_output(['git', 'show', 'HEAD:results/means.csv'])"
    files = {"check.py": f"import subprocess\nassert open('results/means.csv', 'rb').read() == {old}\n"}
    assert python_outcome(audited, files, "python fit.py", "python check.py") == UNKNOWN


@pytest.mark.parametrize(("force", "expected"), [("-F", "L3"), ("-f results/means.csv", UNKNOWN)])
def test_a_pipeline_must_run_the_step_before_too(audited, force, expected):
    rule = "rule {}:\n    input: '{}'\n    output: '{}'\n    shell: 'python {}.py'\n".format
    rules = rule("fit", "data/clean.csv", "results/means.csv", "fit") + rule(
        "clean", "data/raw.csv", "data/clean.csv", "clean"
    )
    files = {"Snakefile": rules, "clean.py": CLEAN, "fit.py": f"import numpy\n{FROM_CLEAN}\n", "data/clean.csv": "2\n"}
    assert python_outcome(audited, files, f"snakemake -c1 {force}", DIFF) == expected


def test_a_baseline_whose_comparison_is_lost_counts_as_left_out(audited):
    code = "import numpy\nfor name in 'ab':\n    numpy.savetxt(f'results/{name}.csv', numpy.loadtxt('data/raw.csv'))\n"
    files = PYTHON_FILES | {"fit.py": code, "expected/a.csv": "1", "expected/b.csv": "1", "results/means.csv": None}
    steps = in_python("python fit.py", "diff expected/a.csv results/a.csv || true", "diff expected/b.csv results/b.csv")
    report = audited(files | steps, like=["python-l1", "python-workflow"], run="success")
    assert (report.verified.compared, report.verified.committed, "partly-verified" in report.qualifiers) == (1, 2, True)


@pytest.mark.parametrize(("workspace", "expected"), [("expected/fit.RData", UNKNOWN), ("data/more.RData", "L3")])
@pytest.mark.parametrize(
    "use", ["write(fit, 'results/cars.txt')", "stopifnot(all.equal(fit, scan('expected/cars.txt')))"]
)
def test_a_saved_workspace_may_replace_what_was_computed(audited, workspace, use, expected):
    files = {"fit.R": f"fit <- mean(cars$dist)\nload('{workspace}')\n{use}\n", workspace: "1"}
    assert r_outcome(audited, files, "Rscript fit.R", DIFF) == expected


@pytest.mark.parametrize(("stored", "expected"), [({"cache/fit_" + "ab" * 16 + ".rds": "x"}, UNKNOWN), ({}, "L3")])
def test_a_cache_may_lie_in_its_usual_folder(audited, stored, expected):
    code = "write(xfun::cache_rds(mean(cars$dist), file = 'fit.rds'), 'results/cars.txt')\n"
    lock = '{"Packages": {"xfun": {"Package": "xfun", "Version": "0.49", "Requirements": []}}}'
    assert r_outcome(audited, {"fit.R": code, "renv.lock": lock} | stored, "Rscript fit.R", DIFF) == expected


@pytest.mark.parametrize(("statement", "expected"), [("insert into fits values (1)", UNKNOWN), ("select 1", "L3")])
def test_a_rerun_leaves_a_database_in_place(audited, statement, expected):
    code = f"import numpy, sqlite3\nsqlite3.connect('fits.db').execute('{statement}')\n{SAVE.format(RAW)}\n"
    files = {"fit.py": code, "fits.db": "x"}
    assert python_outcome(audited, files, "reprolint rerun --no-sandbox --command 'python fit.py'") == expected
