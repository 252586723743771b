import json
import os
import subprocess
import sys

import jsonschema
import pytest

import reprolint
from reprolint.support.resources import RULES, SCHEMAS, load
from tests.support import VERIFIED


def test_json_report_follows_its_schema_and_equals_the_api(cli, repository):
    root = repository(
        {"plot.py": "import scipy  # reprolint: ignore[package-not-locked] optional plot\n"}, like=VERIFIED
    )
    printed = json.loads(cli(root, "--format", "json").out)
    jsonschema.validate(printed, load(SCHEMAS / "report.schema.json"))
    assert printed == reprolint.audit(root).to_dict()
    assert set(printed) == set(load(SCHEMAS / "report.schema.json")["properties"]) - {"policy", "change"}


@pytest.mark.parametrize(("level", "status"), [("L0", 0), ("l1", 0), ("L2", 1)])
def test_minimum_level_sets_the_exit_status(cli, repository, level, status):
    assert cli("check", repository(like=["python-l1"]), "--min-level", level).status == status


def test_the_flag_outranks_the_setting(cli, repository):
    root = repository({".reprolint.toml": 'min-level = "L2"\n'}, like=["python-l1"])
    assert [cli(root).status, cli(root, "--min-level", "L1").status] == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--min-level", "L4"], "invalid choice"),
        (["--rev", "HEAD", "--staged"], "give one of them"),
        (["--rev", "nowhere"], "nowhere"),
        (["--locator", "my laptop"], "neither a DOI"),
        (["--runs", "absent.json"], "does not exist"),
        (["--output", "absent/folder/report.txt"], "cannot be written"),
    ],
)
def test_an_unusable_call_is_one_sentence(cli, repository, arguments, cause):
    result = cli(repository(like=["python-l1"]), *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_a_runs_file_inside_the_repository_is_refused(cli, repository):
    root = repository({"runs.json": '{"workflow_runs": []}'}, like=VERIFIED)
    result = cli(root, "--runs", root / "runs.json")
    assert result.status == 2
    assert "no evidence of a run" in result.err


def test_a_misspelt_command_gets_a_suggestion(cli):
    assert 'did you mean "explain"?' in cli("explian").err


def test_a_fault_of_our_own_is_status_3_with_no_traceback(cli, repository, monkeypatch):
    monkeypatch.delenv("REPROLINT_DEBUG")
    monkeypatch.setattr("reprolint.auditing.single.run_checks", lambda project: 1 / 0)
    result = cli(repository(like=["python-l1"]))
    assert result.status == 3
    assert "ZeroDivisionError" in result.err
    assert "Traceback" not in result.err


def test_output_goes_to_the_file_alone(cli, repository, tmp_path):
    assert cli(repository(like=["python-l1"]), "--output", tmp_path / "report.txt").out == ""
    assert "L1 pinned packages" in (tmp_path / "report.txt").read_text(encoding="utf-8")


def test_a_console_without_unicode_gets_plain_marks(repository):
    command = [sys.executable, "-m", "reprolint", repository({"größe.py": "import scipy\n"})]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=environment, cwd=RULES.parent, capture_output=True, check=True)
    assert "+ L0 locatable" in done.stdout.decode("ascii")
