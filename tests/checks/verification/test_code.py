import pytest

from tests.checks.verification.jobs import (
    CLOSE,
    DIFF,
    NEW,
    OLD,
    PYTHON_FILES,
    UNKNOWN,
    in_python,
    in_r,
    python_outcome,
    r_outcome,
    workflow,
)
from tests.support import VERIFIED, only


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (CLOSE, "L3"),
        (f"new, old = {NEW}, {OLD}\nassert abs(new - old).max() < 1e-8", "L3"),
        (f"if not numpy.allclose({NEW}, {OLD}):\n    sys.exit(1)", "L3"),
        ("assert open('results/means.csv').read() == open('expected/means.csv').read()", "L3"),
        ("import filecmp\nassert filecmp.cmp('results/means.csv', 'expected/means.csv')", "L3"),
        (
            "def load(p):\n    return numpy.loadtxt(p)\nassert load('results/means.csv') == load('expected/means.csv')",
            "L3",
        ),
        (f"print(numpy.allclose({NEW}, {OLD}))", "difference-not-tested"),
        (f"try:\n    {CLOSE}\nexcept AssertionError:\n    print('changed')", "failure-masked"),
        (f"if len(sys.argv) > 1:\n    {CLOSE}", "comparison-may-be-skipped"),
        (f"def compare():\n    {CLOSE}", "no-comparison"),
        (f"assert {NEW}.mean() == 1.0", "no-comparison"),
        (f"numpy.testing.assert_allclose({NEW}, {NEW})", "baseline-overwritten"),
        (f"numpy.savetxt('expected/means.csv', {NEW})\n{CLOSE}", "baseline-overwritten"),
        (f"import shutil\nshutil.copy('results/means.csv', 'expected/means.csv')\n{CLOSE}", "baseline-overwritten"),
        (f"assert {NEW}.max() <= numpy.loadtxt('data/raw.csv').max()", "no-comparison"),
        (f"assert len({NEW}) == len({OLD})", "no-comparison"),
        (f"new, old = {NEW}, {OLD}\nassert new.shape == old.shape", "no-comparison"),
    ],
)
def test_a_python_script_that_checks(audited, code, expected):
    files = {"check.py": f"import sys\nimport numpy\n{code}\n"}
    assert python_outcome(audited, files, "python fit.py", "python check.py") == expected


def test_a_check_needs_the_analysis_to_run_first(audited):
    files = {"check.py": f"import numpy\n{CLOSE}\n"}
    assert python_outcome(audited, files, "python check.py", "python fit.py") == "no-comparison"


def test_a_check_takes_its_files_as_arguments(audited):
    files = {"check.py": "import sys, numpy\nassert numpy.loadtxt(sys.argv[1]) == numpy.loadtxt(sys.argv[2])\n"}
    assert (
        python_outcome(audited, files, "python fit.py", "python check.py results/means.csv expected/means.csv") == "L3"
    )


def test_optimised_python_asserts_nothing(audited):
    files = {"check.py": f"import numpy\nassert {NEW} == {OLD}\n"}
    assert python_outcome(audited, files, "python fit.py", "python -O check.py") == "failure-masked"


@pytest.mark.parametrize(
    ("code", "command", "expected"),
    [
        (f"def test_means():\n    assert fit.means() == {OLD}", "pytest", "L3"),
        (f"def test_means():\n    fit.main()\n    {CLOSE}", "python -m pytest tests", "L3"),
        (f"def test_means():\n    old = {NEW}\n    fit.main()\n    assert {NEW} == old", "pytest", "L3"),
        (f"def test_means():\n    subprocess.run(['python', 'fit.py'], check=True)\n    {CLOSE}", "pytest", "L3"),
        (
            f"@pytest.fixture\ndef old():\n    return {OLD}\ndef test_means(old):\n    assert fit.means() == old",
            "pytest",
            "L3",
        ),
        (f"def test_means():\n    subprocess.run(['python', 'fit.py'])\n    {CLOSE}", "pytest", "failure-masked"),
        (
            f"@pytest.mark.skip\ndef test_means():\n    assert fit.means() == {OLD}",
            "pytest",
            "comparison-may-be-skipped",
        ),
        (f"def test_means():\n    assert fit.means() == {OLD}", "pytest -k quick", "comparison-may-be-skipped"),
        (
            f"def test_means():\n    assert fit.means() == {OLD}",
            "pytest --collect-only",
            "analysis-not-run no-comparison",
        ),
        (f"def test_means():\n    {CLOSE}", "pytest", "analysis-not-run no-comparison"),
        ("def test_means():\n    assert fit.means() > 0", "pytest", "no-comparison"),
    ],
)
def test_pytest(audited, code, command, expected):
    files = {"tests/test_fit.py": f"import subprocess\nimport numpy, pytest\nimport fit\n{code}\n"}
    assert python_outcome(audited, files, command) == expected


def test_a_long_suite_is_followed_to_its_end_where_a_level_could_rest_on_it(audited):
    def suite(length):
        filler = "    x = 1\n" * length
        code = f"import numpy, fit\ndef test_other():\n{filler}def test_means():\n    assert fit.means() == {OLD}\n"
        return PYTHON_FILES | {"tests/test_fit.py": code}

    assert python_outcome(audited, suite(6000), "pytest") == "L3"
    on_host = [audited(suite(length) | workflow("pytest"), like=["python-l1"]) for length in (3000, 12000)]
    assert [report.gate("compares").status for report in on_host] == ["pass", "unknown"]


SAVE = "numpy.savetxt('results/means.csv', numpy.ones(4))"


@pytest.mark.parametrize(
    ("code", "command", "expected"),
    [
        (
            "for name in os.listdir('data'):\n    numpy.savetxt(f'results/{name}', [1])",
            "python fit.py",
            "baseline-not-committed",
        ),
        ("numpy.savetxt(sys.argv[1], [1])", "python fit.py results/means.csv", "L3"),
        ("numpy.savetxt(f'{sys.argv[2]}/means.csv', [1])", "python fit.py --out-dir results", "L3"),
        (f"def main():\n    {SAVE}", "python fit.py", UNKNOWN),
        (f"if not os.path.exists('results/means.csv'):\n    {SAVE}", "python fit.py", UNKNOWN),
        (f"if not os.path.exists('results/means.csv'):\n    {SAVE}", "rm results/* && python fit.py", "L3"),
        (f"try:\n    {SAVE}\nexcept Exception:\n    pass", "python fit.py", "failure-masked"),
        (f"numpy.savetxt('results/means.csv', {NEW})", "python fit.py", UNKNOWN),
        (
            "numpy.savetxt(os.getenv('OUT', 'results/means.csv'), [1])",
            "OUT=/tmp/m python fit.py",
            "nothing-regenerated",
        ),
        (f"os.chdir('/tmp')\n{SAVE}", "python fit.py", "nothing-regenerated"),
        ("numpy.savetxt(input(), [1])", "python fit.py", UNKNOWN),
        ("numpy.savetxt(input(), [1])", "rm results/* && python fit.py", "L3"),
        ("numpy.savetxt(f'results/{input()}.csv', [1])", "rm results/* && python fit.py", "L3"),
        (f"if __name__ == '__main__':\n    {SAVE}", "python -c 'import fit'", "analysis-not-run nothing-regenerated"),
        ("numpy.savetxt('scratch.csv', [1])", "python fit.py", "nothing-regenerated"),
    ],
)
def test_what_the_analysis_writes(audited, code, command, expected):
    assert python_outcome(audited, {"fit.py": f"import os, sys, numpy\n{code}\n"}, command, DIFF) == expected


R_NEW, R_OLD = "readLines('results/cars.txt')", "readLines('expected/cars.txt')"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"stopifnot(all.equal({R_NEW}, {R_OLD}))", "L3"),
        (f"if (!identical({R_NEW}, {R_OLD})) quit(status = 1)", "L3"),
        ("stopifnot(tools::md5sum('results/cars.txt') == tools::md5sum('expected/cars.txt'))", "L3"),
        (f"all.equal({R_NEW}, {R_OLD})", "difference-not-tested"),
        (f"try(stopifnot(all.equal({R_NEW}, {R_OLD})))", "failure-masked"),
        ("stopifnot(file.exists('results/cars.txt'))", "no-comparison"),
    ],
)
def test_r_code_that_checks(audited, code, expected):
    assert r_outcome(audited, {}, "Rscript fit.R", f'Rscript -e "{code}"') == expected


def test_an_r_analysis_checks_itself(audited):
    code = "fit <- lm(dist ~ speed, cars)\nstopifnot(all.equal(coef(fit), readRDS('expected/fit.rds')))\n"
    assert r_outcome(audited, {"fit.R": code, "expected/fit.rds": "x"}, "Rscript fit.R") == "L3"


def test_checking_inputs_against_each_other_is_no_comparison(audited):
    code = "a <- read.csv('a.csv')\nb <- read.csv('b.csv')\nstopifnot(identical(sort(a$id), sort(b$id)))\n"
    assert r_outcome(audited, {"fit.R": code, "a.csv": "id", "b.csv": "id"}, "Rscript fit.R") == "no-comparison"


@pytest.mark.parametrize(
    ("call", "first", "expected"),
    [
        ("testthat::test_dir('tests')", "", "L3"),
        ("testthat::test_dir('tests', stop_on_failure = FALSE)", "", "failure-masked"),
        ("testthat::test_file('tests/test-cars.R')", "", "failure-masked"),
        ("testthat::test_dir('tests')", "skip_on_ci()", "comparison-may-be-skipped"),
    ],
)
def test_testthat(audited, call, first, expected):
    check = "expect_equal(readLines('../results/cars.txt'), readLines('../expected/cars.txt'))"
    test = f"test_that('cars', {{\n{first}\n{check}\n}})\n"
    assert r_outcome(audited, {"tests/test-cars.R": test}, "Rscript fit.R", f'Rscript -e "{call}"') == expected


@pytest.mark.parametrize(("store", "expected"), [({}, "pass"), ({"_targets/meta/meta": "name|type\n"}, "unknown")])
def test_targets_may_be_up_to_date(audited, store, expected):
    pipeline = "library(targets)\nlist(tar_target(out, writeLines(format(cars), 'results/cars.txt')))\n"
    files = {"_targets.R": pipeline, "results/cars.txt": "1\n"} | store | in_r("Rscript -e 'targets::tar_make()'", DIFF)
    assert audited(files).gate("compares").status == expected


def test_a_rendered_document_is_an_output(audited):
    files = {"fit.R": None, "paper.Rmd": "```{r}\nsummary(cars)\n```\n", "paper.md": "Summary\n"}
    assert r_outcome(audited, files, "Rscript -e 'rmarkdown::render(\"paper.Rmd\")'", "git diff --exit-code") == "L3"


PACKAGE = {
    "fit.R": None,
    "results/cars.txt": None,
    "DESCRIPTION": "Package: hashes\nImports: digest\n",
    "R/hash.R": "h <- function(x) digest::digest(x)\n",
}
PACKAGE_TEST = {"tests/testthat/test-h.R": "test_that('h', expect_type(h(1), 'character'))\n"}


@pytest.mark.parametrize(
    ("files", "step", "expected"),
    [
        ({}, "R CMD check .", "L3"),
        ({}, {"uses": "r-lib/actions/check-r-package@v2"}, "L3"),
        (PACKAGE_TEST, "Rscript -e 'testthat::test_local()'", "L3"),
        (PACKAGE_TEST, "Rscript -e 'devtools::test()'", "failure-masked"),
        ({}, "Rscript -e 'rcmdcheck::rcmdcheck()'", "failure-masked"),
        ({}, "Rscript -e 'testthat::test_local()'", "analysis-not-run no-comparison"),
        ({"results/cars.txt": "1\n"}, "R CMD check .", "analysis-not-run no-comparison"),
        ({}, "R CMD build .", "analysis-not-run no-comparison"),
        ({"analysis/fit.R": "print(lm(dist ~ speed, cars))\n"}, "R CMD check .", "analysis-not-run no-comparison"),
    ],
)
def test_a_package_is_verified_by_its_check(audited, files, step, expected):
    assert r_outcome(audited, PACKAGE | files, step) == expected


@pytest.mark.parametrize(("script", "expected"), [({}, "pass"), ({"paper/fit.py": "print(1)\n"}, "fail")])
def test_a_python_package_is_verified_by_its_tests(audited, script, expected):
    files = {
        "pyproject.toml": "[project]\nname = 'means'\n",
        "src/means/__init__.py": "def mean(x):\n    return sum(x) / len(x)\n",
        "tests/test_mean.py": "import means\ndef test_mean():\n    assert means.mean([1]) == 1\n",
    }
    assert audited(files | script | in_python("pytest")).gate("compares").status == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [({}, "pass"), ({"_freeze/index/html.json": "{}"}, "unknown"), ({"_quarto.yml": "format: pdf\n"}, "fail")],
)
def test_a_book_is_verified_by_its_build(audited, files, expected):
    book = {"_quarto.yml": "project:\n  type: book\n", "index.qmd": "```{r}\nsummary(cars)\n```\n"}
    report = audited(book | files | in_r({"uses": "quarto-dev/quarto-actions/render@v2"}))
    assert report.gate("compares").status == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('system("Rscript fit.R")', "failure-masked"),
        ('system2("Rscript", args = "fit.R")', "failure-masked"),
        ('stopifnot(system("Rscript fit.R") == 0)', "L3"),
        ('status <- system2("Rscript", "fit.R")\nif (status != 0) stop("failed")', "L3"),
        ('status <- system("Rscript fit.R")\nif (strict) if (status != 0) stop("failed")', "failure-masked"),
        ('status <- system("Rscript fit.R")\nstatus <- 0\nif (status != 0) stop("failed")', "failure-masked"),
    ],
)
def test_r_ignores_the_status_of_system_unless_it_is_checked(audited, code, expected):
    assert r_outcome(audited, {"run.R": code}, "Rscript run.R", DIFF) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("ROOT / settings.path", "no-comparison"),
        ("ROOT / f'{name}.csv'", "no-comparison"),
        ("ROOT / folder / name", "no-comparison"),
        ("ROOT / 'expected' / name", "L3"),
    ],
)
def test_a_path_that_may_name_any_file_is_no_baseline(audited, path, expected):
    code = (
        "import numpy, pathlib\nROOT = pathlib.Path(__file__).parent\n"
        f"old = numpy.loadtxt({path})\nnew = numpy.ones(3).sum()\nassert new == old\n"
    )
    assert python_outcome(audited, {"fit.py": code}, "python fit.py") == expected


@pytest.mark.parametrize(
    "check",
    [
        "stopifnot(all(abs(both$y.x - both$y.y) < 1e-8))",
        "stopifnot(nrow(subset(both, abs(y.x - y.y) > 1e-8)) == 0)",
        "stopifnot(identical(load('results/cars.txt'), load('expected/cars.txt')))",
    ],
)
def test_a_check_that_cannot_be_judged_is_unknown_and_no_failure(audited, check):
    join = "both <- merge(read.csv('results/cars.txt'), read.csv('expected/cars.txt'), by = 'g')"
    files = {"fit.R": "write.csv(cars, 'results/cars.txt')\n", "check.R": f"{join}\n{check}\n"}
    assert r_outcome(audited, files, "Rscript fit.R", "Rscript check.R") == UNKNOWN


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("['fit']['slope']", "L3"),
        ("['fit' if json.loads(input()) else 'other']['slope']", "L3"),
        (".get('fit')", "L3"),
        (".get('slope', 0)", UNKNOWN),
        ("['model']", UNKNOWN),
    ],
)
def test_an_entry_of_a_json_baseline_must_hold_a_result(audited, part, expected):
    read = "json.load(open('{}/fit.json'))" + part
    files = {
        "fit.py": "import json, numpy\njson.dump(numpy.loadtxt('data/raw.csv'), open('results/fit.json', 'w'))\n",
        "check.py": f"import json\nassert {read.format('results')} == {read.format('expected')}\n",
        "expected/fit.json": '{\n"model": "ols",\n"fit": {"slope": 0.5}, "other": {"slope": 0.7}\n}\n',
    }
    assert python_outcome(audited, files, "python fit.py", "python check.py") == expected


@pytest.mark.parametrize(("keys", "expected"), [("'site'", "L3"), ("['site', 'error']", UNKNOWN)])
def test_tables_must_be_joined_by_what_does_not_move(audited, keys, expected):
    both = f"pandas.read_csv('expected/fit.csv').merge(pandas.read_csv('results/fit.csv'), on={keys})"
    files = {
        "fit.py": "import numpy\nnumpy.savetxt('results/fit.csv', numpy.loadtxt('data/raw.csv'))\n",
        "check.py": f"import pandas\nboth = {both}\nassert (both['slope_x'] == both['slope_y']).all()\n",
        "expected/fit.csv": "site,slope,error\n1,0.5,0.1\n",
    }
    report = audited(PYTHON_FILES | files | in_python("python fit.py", "python check.py"), like=VERIFIED, run="success")
    assert (report.gate("compares").status == "pass") == (expected == "L3")


@pytest.mark.parametrize(
    "ending",
    [
        "changed <- c('a', 'b')[old != new]\nif (length(changed)) stop('moved')",
        "d <- data.frame(new)\nd$gap <- abs(new - old)\nif (nrow(d[d$gap > 0, ])) stop('moved')",
    ],
)
def test_a_check_that_stops_is_never_said_not_to(audited, ending):
    files = {"check.R": f"new <- scan('results/cars.txt')\nold <- scan('expected/cars.txt')\n{ending}\n"}
    files["fit.R"] = "write(mean(cars$dist), 'results/cars.txt')\n"
    assert r_outcome(audited, files, "Rscript fit.R", "Rscript check.R") in ("L3", UNKNOWN)


@pytest.mark.parametrize(
    ("code", "steps", "expected"),
    [
        ("print(numpy.ones(1)[0], file=open('results/means.csv', 'a'))", ["python fit.py"], UNKNOWN),
        ("print(numpy.ones(1)[0], file=open('results/means.csv', 'a'))", ["rm results/*", "python fit.py"], "L3"),
        ("print(numpy.ones(1)[0])", ["python fit.py >> results/means.csv"], UNKNOWN),
        ("print(numpy.ones(1)[0])", ["python fit.py > results/means.csv"], "L3"),
        ("numpy.table().to_csv('results/means.csv', mode='a')", ["python fit.py"], UNKNOWN),
        ("numpy.table().to_csv('results/means.csv', mode='w')", ["python fit.py"], "L3"),
    ],
)
def test_adding_to_a_committed_output_leaves_its_old_rows_for_the_check(audited, code, steps, expected):
    check = "assert open('results/means.csv').readlines()[0] == open('expected/means.csv').readlines()[0]\n"
    files = {"fit.py": f"import numpy\n{code}\n", "check.py": check}
    assert python_outcome(audited, files, *steps, "python check.py") == expected


def test_the_tests_may_run_the_analysis_in_an_image_that_has_a_command_of_its_own(audited):
    recipe = "FROM python:3.12@<digest>\nWORKDIR /w\nCOPY . .\nRUN pip install -r requirements.txt\nCMD python fit.py\n"
    files = {
        "Dockerfile": recipe,
        "tests/test_fit.py": f"import fit, numpy\ndef test():\n    fit.main()\n    {CLOSE}\n",
    }
    job = workflow("docker build -t a .", "docker run a pytest")
    assert audited(PYTHON_FILES | files | job, like=VERIFIED, run="success").level == "L3"


def test_a_file_that_another_step_of_the_job_makes_blocks_nothing(audited):
    check = "assert open('old.csv').read() == open('results/means.csv').read()\n"
    job = in_python("python fit.py", "git show HEAD:results/means.csv > old.csv", "python check.py")
    assert audited({"check.py": check} | job, like=VERIFIED).preflight.status == "clear"


@pytest.mark.parametrize(("line", "advice"), [(f"{DIFF} | cat", "pipefail"), (f"{DIFF} && echo same; true", "`&&`")])
def test_the_remedy_fits_what_hides_the_failure(audited, line, advice):
    assert advice in only(audited(in_python("python fit.py", line), like=VERIFIED), "failure-masked").remedy


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("", "pass"),
        ("out", "pass"),
        ('names = c("fit", "out")', "pass"),
        ("names = NULL", "pass"),
        ("fit", "unknown"),
        ('names = !starts_with("out")', "unknown"),
        ("c(out, -out)", "unknown"),
    ],
)
def test_only_the_targets_that_are_asked_for_surely_run(audited, steps, expected):
    pipeline = "list(tar_target(fit, mean(cars$dist)), tar_target(out, write(fit, 'results/cars.txt')))\n"
    run = f"Rscript -e 'targets::tar_make({steps})'"
    files = {"_targets.R": f"library(targets)\n{pipeline}", "results/cars.txt": "1\n"} | in_r(run, DIFF)
    assert audited(files).gate("compares").status == expected
