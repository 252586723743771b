"""Studies that are laid out as packages, and jobs that hand their work to something else."""

import pytest

from tests.checks.verification.jobs import BUILD, DIFF, PYTHON_FILES, RUN, in_python, in_r, job, outcome, workflow
from tests.support import VERIFIED, statuses

PACKAGE = {
    "pyproject.toml": '[project]\nname = "study"\n[project.scripts]\nrun-study = "study.fit:main"\n',
    "src/study/__init__.py": "",
    "src/study/fit.py": "def main():\n    open('results/means.csv', 'w').write('1')\n",
    "tests/test_fit.py": "import study.fit\ndef test_it():\n    assert study.fit.main\n",
}


@pytest.mark.parametrize(
    ("beside", "status"),
    [
        ({}, "pass"),
        ({"results/README.md": "Empty until a run.\n", "figures/logo.svg": "<svg/>"}, "pass"),
        ({"results/means.csv": "1"}, "fail"),
        ({"reports/tables/means.csv": "1"}, "fail"),
        ({"experiments/__init__.py": "", "experiments/first.py": "import study.fit\nstudy.fit.main()\n"}, "fail"),
    ],
)
def test_a_packages_tests_do_not_stand_for_a_study(audited, beside, status):
    assert statuses(audited(PACKAGE | beside | workflow("pytest")), "compares") == [status]


def test_the_projects_own_program_is_followed(audited):
    files = PACKAGE | {"results/means.csv": "1"} | in_python("run-study", DIFF)
    assert statuses(audited(files), "in-environment", "compares", "can-fail") == ["pass"] * 3


@pytest.mark.parametrize(("task", "status"), [("tox -e paper", "unknown"), ("tox -e lint", "fail")])
def test_a_job_that_uses_a_task_runner_may_be_the_one(audited, task, status):
    files = workflow("python fit.py", others={"tasks": job(task)})
    assert statuses(audited(files, like=["python-l1"]), "compares") == [status]


@pytest.mark.parametrize(("name", "status"), [("paper.qmd", "fail"), ("fit.py", "unknown"), ("new.csv", "unknown")])
def test_a_step_for_a_source_file_that_is_absent(audited, name, status):
    files = workflow("python fit.py", {"if": f"hashFiles('{name}') != ''", "run": "quarto render paper.qmd"})
    assert statuses(audited(files, like=["python-l1"]), "compares") == [status]


def test_a_step_that_is_switched_off_is_not_said_to_run_elsewhere(audited):
    report = audited(workflow(BUILD, {"run": RUN, "if": False}, DIFF), like=VERIFIED, run="success")
    assert (report.level, report.gate("in-environment").status) == ("L2", "pass")


def test_a_study_may_lie_at_the_root_of_its_image(audited):
    recipe = "FROM python:3.12@<digest>\nCOPY . .\nRUN pip install -r requirements.txt\n"
    run = 'docker run -v "$PWD/results:/results" analysis python fit.py'
    files = PYTHON_FILES | {"Dockerfile": recipe} | workflow(BUILD, run, DIFF)
    assert outcome(audited(files, like=["python-l1", "python-workflow"], run="success")) == "L3"


@pytest.mark.parametrize(("task", "status"), [("python fit.py", "pass"), ("python fit.py; echo done", "fail")])
def test_a_pixi_task_goes_on_after_a_semicolon(audited, task, status):
    files = PYTHON_FILES | {"pixi.toml": f'[tasks]\nfit = "{task}"\n', "results/means.csv": "1\n"}
    assert audited(files | in_python("pixi run fit", DIFF)).gate("can-fail").status == status


@pytest.mark.parametrize("launcher", ["python -m torch.distributed.run", "python -m cProfile -o /tmp/p", "mprof run"])
def test_a_launcher_runs_its_script(audited, launcher):
    files = PYTHON_FILES | {"results/means.csv": "1\n"} | in_python(f"{launcher} fit.py", DIFF)
    assert audited(files).gate("compares").status == "pass"


def test_a_command_that_the_recipe_makes_is_not_taken_to_do_nothing(audited):
    recipe = "FROM python:3.12@<digest>\nWORKDIR /work\nCOPY . .\nRUN ln -s /work/fit.py /usr/local/bin/reproduce\n"
    files = PYTHON_FILES | {"Dockerfile": recipe} | workflow(BUILD, "docker run analysis reproduce", DIFF)
    assert audited(files).gate("in-environment").status == "unknown"


@pytest.mark.parametrize(
    ("tag", "first", "status"),
    [("3.12-slim", "true", "unknown"), ("3.12-slim", "apt-get install -y git", "pass"), ("3.12", "true", "pass")],
)
def test_git_prints_nothing_where_it_is_absent(audited, tag, first, status):
    steps = (first, "python fit.py", 'test -z "$(git status --porcelain results)"')
    files = PYTHON_FILES | {"results/means.csv": "1\n"} | workflow(*steps, container=f"python:{tag}")
    assert audited(files).gate("compares").status == status


@pytest.mark.parametrize(("ignored", "is_compared"), [("expected/", False), ("notes/", True)])
def test_a_baseline_must_be_in_the_image(audited, ignored, is_compared):
    check = """
        import filecmp, pathlib
        for old in pathlib.Path("expected").glob("*.csv"):
            assert filecmp.cmp(old, f"results/{old.name}", shallow=False)
    """
    files = PYTHON_FILES | {"check.py": check, ".dockerignore": f"{ignored}\n"}
    steps = workflow(BUILD, "docker run analysis sh -c 'python fit.py && python check.py'")
    assert (audited(files | steps, like=["python-image"]).gate("compares").status == "pass") is is_compared


@pytest.mark.parametrize(("data", "status"), [("data/raw.csv", "unknown"), ("tests/fixtures/toy.csv", "fail")])
def test_a_fixture_may_be_a_baseline_of_what_the_studys_data_give(audited, data, status):
    test = f"""
        import numpy
        from fit import means
        def test_means():
            numpy.testing.assert_allclose(means("{data}"), numpy.loadtxt("tests/fixtures/means.csv"))
    """
    files = {"fit.py": "import numpy\ndef means(path):\n    return numpy.loadtxt(path).mean()\n", data: "1.5\n"}
    files |= {"tests/test_fit.py": test, "tests/fixtures/means.csv": "1.5\n"}
    assert audited(files | in_python("python -m pytest")).gate("compares").status == status


def test_a_check_of_what_targets_has_kept_is_not_called_absent(audited):
    files = {
        "_targets.R": "library(targets)\nlist(tar_target(fit, colMeans(cars)))\n",
        "check.R": 'stopifnot(isTRUE(all.equal(targets::tar_read(fit), read.csv("expected/fit.csv"))))\n',
        "expected/fit.csv": "x\n1.5\n",
    }
    report = audited(files | in_r("Rscript -e 'targets::tar_make()'", "Rscript check.R"))
    assert report.gate("compares").status == "unknown"
