"""Files as version 1 wrote or read them. Every later release must open them, so the samples are never edited."""

import json
import shutil
from pathlib import Path

import jsonschema

import reprolint
from reprolint.support.resources import SCHEMAS, load
from tests.screen.tools import CHECKOUT, archive, rows_in, table_in
from tests.support import git

STORED = Path(__file__).parent
VERIFIED = ["python-l1", "python-image", "python-workflow"]


def test_settings(audited):
    files = {
        ".reprolint.toml": (STORED / "settings-1/reprolint.toml").read_bytes(),
        "playground/a.py": "import scipy\n",
    }
    report = audited(files, like=VERIFIED[:2])
    assert (report.level, report.has_errors) == ("L2", False)
    assert "below-min-level" in {
        each.rule for each in audited(files | {"b.py": "import h5py\n"}, like=VERIFIED[:2]).findings
    }


def test_a_policy(repository):
    code = 'import os, random, six\nos.chdir("/home/lab/study")\nprint(random.random())\n'
    root = repository({"fit.py": code, "requirements.txt": "six==1.16.0\n", "survey.sav": "1"})
    report = reprolint.audit(root, policy=STORED / "policy-1/policy.yaml")
    errors = dict.fromkeys(("no-codebook", "changes-folder", "absolute-path", "unseeded-rng"), "error")
    expected = errors | {"spss-file": "warning", "uses-six": "note"}
    assert {each.rule: each.severity for each in report.findings if each.rule in expected} == expected


def test_saved_runs(repository, tmp_path):
    root, text = repository(like=VERIFIED), (STORED / "runs-1/runs.json").read_text()
    of_its_day = json.loads(text)["workflow_runs"][0]["head_sha"]
    (runs := tmp_path / "runs.json").write_text(text.replace(of_its_day, git(root, "rev-parse", "HEAD")))
    assert reprolint.audit(root, runs=runs).level == "L3"


def test_a_screening_goes_on(cli, tmp_path, monkeypatch):
    """The sample lacks its two pages, which are large."""
    monkeypatch.chdir(shutil.copytree(STORED / "screening-1", tmp_path / "desk"))
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    archive("a.zip")
    folder = Path("screening")
    rows, table = rows_in(folder), table_in(folder)
    for row in rows:
        jsonschema.validate(row, load(SCHEMAS / "screening.schema.json"))

    done = cli("screen", "list.csv", "--min-level", "L1", "--output", folder)
    assert done.status == 1, done.err
    for old, new in zip([*rows, *table], [*rows_in(folder), *table_in(folder)], strict=True):
        assert old.keys() <= new.keys()
        assert all(old[key] == new[key] for key in ("submission", "outcome", "level", "cause", "letter"))
    assert all((folder / name).is_file() for name in ("index.html", rows[0]["report"]))
