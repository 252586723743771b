"""What lies beside the analysis is not taken for a part of it."""

import pytest

from tests.checks.verification.jobs import WORKFLOW, outcome
from tests.support import places


@pytest.mark.parametrize(
    ("submodule", "files", "incomplete"),
    [
        ("paper", {}, False),
        ("data/survey", {"read.py": "open('data/survey/a.csv')\n"}, False),
        ("solver", {}, True),
        ("data-tools", {}, True),
        ("data", {"read.py": "from data import load\n"}, True),
        ("data/survey", {"read.py": "import sys\nsys.path.append('data/survey')\n"}, True),
        ("data/survey", {"run.sh": "python data/survey/clean.py\n"}, True),
        ("paper", {"Makefile": "all:\n\t$(MAKE) -C paper\n"}, True),
        ("paper", {"run.sh": "cd paper && quarto render\n"}, True),
    ],
)
def test_a_submodule_of_data_or_prose_changes_no_gate(audited, submodule, files, incomplete):
    report = audited(files, like=["python-l1"], submodules=[submodule])
    assert ("incomplete-scan" in report.qualifiers) is incomplete


@pytest.mark.parametrize(("module", "status"), [("mpl_toolkits", "fail"), ("mpl_toolkits.unheard", "unknown")])
def test_a_bare_mpl_toolkits_is_matplotlib(audited, module, status):
    assert audited({"plot.py": f"import {module}\n"}, like=["python-l1"]).gate("in-step").status == status


PROJECT = {"pyproject.toml": '[project]\nname = "study"\nversion = "1"\ndependencies = ["numpy"]\n'}


def test_a_list_of_the_project_alone_is_no_fault_beside_a_lock(audited):
    report = audited(PROJECT | {"requirements-dev.txt": "-e .\n"}, like=["python-l1"])
    assert (report.level, places(report, "lock-empty")) == ("L1", [])


def test_a_list_of_the_project_alone_pins_nothing(audited):
    report = audited(PROJECT | {"requirements.txt": "-e .\n"}, like=["python-l1"])
    assert report.level == "L0"
    assert "lists only the project itself" in report.gate("locked").reason


@pytest.mark.parametrize(
    ("name", "step", "expected"),
    [
        ("pypi-publish", "uses: pypa/gh-action-pypi-publish@v1", "no-ci-job"),
        ("push_to_registry", "run: docker push example/analysis", "no-ci-job"),
        ("lint", "run: ruff check", "analysis-not-run job-not-automatic no-comparison"),
        ("publish", "run: python fit.py", "analysis-outside-environment job-not-automatic no-comparison run-not-seen"),
    ],
)
def test_a_job_that_only_publishes_is_no_verification(audited, name, step, expected):
    steps = f"[uses: actions/checkout@v4, {step}]"
    workflow = f"on: release\njobs:\n  {name}:\n    runs-on: ubuntu-24.04\n    steps: {steps}\n"
    assert outcome(audited({WORKFLOW: workflow}, like=["python-l1", "python-image"])) == expected


@pytest.mark.parametrize(("step", "counts"), [("COPY index.html /srv/", False), ("RUN apk add python3", True)])
def test_a_web_server_is_no_environment_unless_it_gets_the_language(audited, step, counts):
    report = audited({"Dockerfile": f"FROM nginx:alpine\n{step}\n", "index.html": ""}, like=["python-l1"])
    assert bool(places(report, "no-environment")) is not counts


def test_code_that_is_imported_from_a_submodule_may_need_any_package(audited):
    report = audited({"fit.py": "from solver import steps\n"}, submodules=["solver"])
    assert (report.level, report.gate("in-step").status) == ("L0", "unknown")
