"""The last report is given again only while nothing that it rests on has changed."""

import random
from datetime import date
from hashlib import sha256

import pytest

import reprolint
from reprolint import checks
from reprolint.checks import apart
from reprolint.support import forks
from tests.support import CHECKOUT, commit, git, places, write

FIT = "import random\nrandom.random()\n"
CHECK = "import sys\nassert open('results/means.csv').read() == open('expected.csv').read()\n"


@pytest.fixture
def audits(monkeypatch):
    """One item for each time that the checks have run."""
    runs, run_checks = [], checks.run_checks
    monkeypatch.setattr(checks, "run_checks", lambda project: runs.append(project) or run_checks(project))
    return runs


def staged(root, files, **options):
    write(root, files)
    git(root, "add", "-A")
    return reprolint.audit(root, staged=True, **options)


@pytest.fixture
def study(repository):
    root = repository(
        {"draw.py": FIT, "figure.png": "1", "README.md": "A study.\n", "data/raw.csv": "a\n1\n"},
        like=["python-l1", "python-image", "python-workflow"],
    )
    staged(root, {"figure.png": "2"})
    return root


@pytest.mark.parametrize(
    "edit",
    [{"figure.png": "3"}, {"draw.py": f"{FIT}# To do: plot it.\n"}, {"draw.py": FIT.replace("()", "( )")}],
)
def test_an_edit_that_changes_no_fact_runs_no_check_even_after_a_commit(study, audits, edit):
    commit(study)
    report = staged(study, edit)
    assert not audits
    assert report.subject.commit == git(study, "rev-parse", "HEAD")
    assert report == reprolint.audit(study, staged=True, cache=False)


@pytest.mark.parametrize(
    "edit",
    [
        {"draw.py": f"# A line further down.\n{FIT}"},
        {"draw.py": "import random\nrandom.random()  # reprolint: ignore[unseeded-rng] a toy\n"},
        {"draw.py": f"{FIT}import scipy\n"},
        {"README.md": "This study is fully reproducible.\n"},
        {"plot.R": "library(lme4)\n"},
        {".reprolint.toml": 'exclude = ["draw.py"]\n'},
        {"Dockerfile": "FROM python:3.12\n"},
    ],
)
def test_an_edit_that_matters_gives_a_fresh_report(study, edit):
    before = reprolint.audit(study, staged=True)
    report = staged(study, edit)
    assert report != before
    assert report == reprolint.audit(study, staged=True, cache=False)


@pytest.mark.parametrize("options", [{"min_level": "L3"}, {"strict": True}, {"locator": "10.1234/abc"}])
def test_other_options_are_another_audit(study, audits, options):
    reprolint.audit(study, staged=True, **options)
    assert audits


def test_a_comment_matters_only_if_it_names_a_function_that_seemed_unused(repository, audits):
    code = "def used():\n    pass\ndef older():\n    return open('raw/extra.csv')\nused()\n"
    root = repository({"figure.png": "1"})
    assert not places(staged(root, {"fit.py": code}), "unchecksummed-data")
    assert not places(staged(root, {"fit.py": f"{code}# To do.\n"}), "unchecksummed-data")
    assert len(audits) == 1
    assert places(staged(root, {"fit.py": f"{code}# older()\n"}), "unchecksummed-data") == ["fit.py:4"]


def test_a_report_lasts_one_day(study, audits, monkeypatch):
    monkeypatch.setattr("reprolint.cache.reports.date", type("Later", (), {"today": lambda: date(2100, 1, 1)}))
    reprolint.audit(study, staged=True)
    assert audits


def test_facts_that_are_equal_but_for_a_guard_are_a_change(repository):
    code = "import random\nif {}:\n    random.random()\n"
    root = repository({"figure.png": "1"})
    for test, found in (("False", []), ("x", ["fit.py:3"]), ("False", [])):
        assert places(staged(root, {"fit.py": code.format(test)}), "unseeded-rng") == found


@pytest.mark.parametrize("is_forked", [False, True])
def test_data_that_was_hashed_is_part_of_what_a_report_rests_on(repository, monkeypatch, is_forked):
    if is_forked:
        monkeypatch.setattr(apart, "_WORTH_A_PROCESS", 0)
        monkeypatch.setattr(forks, "cores", lambda: 2)
    sums = f"{sha256(b'1').hexdigest()}  raw.csv\n"
    root = repository({"fit.py": "open('raw.csv')\n", "raw.csv": "1", "SHA256SUMS": sums, "figure.png": "1"})
    assert "checksum-mismatch" not in staged(root, {"figure.png": "2"}).qualifiers
    assert "checksum-mismatch" in staged(root, {"raw.csv": "2"}).qualifiers


def test_a_report_that_rests_on_the_history_is_not_kept(repository, audits):
    manifest = (CHECKOUT / "examples/shade-claim/manifest.json").read_text()
    root = repository({"manifest.json": manifest, "fit.py": FIT})
    for _ in range(2):
        reprolint.audit(root, rev="HEAD")
    assert len(audits) == 2


def test_an_earlier_version_that_git_has_dropped_only_means_an_audit(study, audits):
    staged(study, {"draw.py": f"{FIT}x = 1\n"})
    write(study, {"draw.py": f"{FIT}x = 1 # one\n"})
    git(study, "add", "-A")
    git(study, "prune", "--expire=now")
    assert reprolint.audit(study, staged=True) == reprolint.audit(study, staged=True, cache=False)
    assert len(audits) == 3


@pytest.mark.parametrize("seed", range(3))
def test_whatever_line_is_changed_the_report_is_a_fresh_one(study, audits, seed):
    chance, reused = random.Random(seed), 0
    commit(study, {"check.py": CHECK})
    for _ in range(25):
        path = chance.choice(git(study, "ls-files").splitlines())
        lines = (study / path).read_text().split("\n")
        row = chance.randrange(len(lines))
        lines[row] = chance.choice([f"{lines[row]} ", f"{lines[row]} # note", f"# {lines[row]}", ""])
        if chance.random() < 0.3:
            commit(study)
        audits.clear()
        report = staged(study, {path: "\n".join(lines)})
        reused += not audits
        assert report == reprolint.audit(study, staged=True, cache=False)
    assert reused
