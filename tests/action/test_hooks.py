"""The pre-commit hooks: through pre-commit and git, and then their finer points in process."""

import os
import subprocess

import pytest

from reprolint.cli import hooks
from tests.action.recipes import published, recipe
from tests.support import CHECKOUT, COMMIT, git, needs, write

OTHER_JSON = {
    "package.json": '{"name": "site", "version": "1.0.0"}',
    "tsconfig.json": '// A comment\n{"compilerOptions": {},}',
    "results.json": '{"accuracy": NaN}',
    "manifest.json": '{"name": "site", "icons": []}',
    "empty.json": "",
    "-x.json": "[]",
}


@pytest.fixture
def run(tmp_path):
    # The hooks get the versions that the other tests run with.
    pins = [line for line in (CHECKOUT / "requirements" / "runtime.txt").read_text().splitlines() if "==" in line]
    (tmp_path / "pins.txt").write_text("\n".join(line.rstrip(" \\") for line in pins))
    variables = {"PRE_COMMIT_HOME": tmp_path / "pre-commit", "PIP_CONSTRAINT": tmp_path / "pins.txt"}
    variables |= {"VIRTUALENV_NO_PERIODIC_UPDATE": "1", "PIP_NO_COMPILE": "0"}

    def in_folder(root, *command):
        both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(command, cwd=root, env=os.environ | variables, text=True, check=False, **both)

    return in_folder


def spoil_the_claim(root):
    write(root, {"claims.json": (root / "claims.json").read_text().replace('"replicated"', '"certain"')})


@needs("pre-commit")
def test_try_repo_runs_both_hooks(repository, run, tmp_path):
    root = repository({f"site/{name}": text for name, text in OTHER_JSON.items()}, like=["python-l1", "claim-pack"])
    spoil_the_claim(root)
    done = run(root, "pre-commit", "try-repo", published(tmp_path / "reprolint"), "--all-files")
    results = [line.replace(".", " ").split() for line in done.stdout.splitlines() if "....." in line]
    # The spoilt claim is not staged, so the index is sound.
    assert results == [["reprolint", "Passed"], ["reprolint", "validate", "Failed"]], done.stdout
    assert "claims.json:2" in done.stdout
    assert "site/" not in done.stdout


@needs("pre-commit")
def test_git_commit_is_stopped_by_what_it_would_commit(repository, run, tmp_path):
    project = published(tmp_path / "reprolint")
    config = recipe("repos:").replace("https://github.com/OWNER/reprolint", str(project))
    files = {".pre-commit-config.yaml": config.replace(COMMIT, git(project, "rev-parse", "HEAD"))}
    files |= {".reprolint.toml": 'min-level = "L1"', "reprolint.py": "raise SystemExit('the study')\n"}
    root = repository(files | OTHER_JSON, like=["python-l1"])
    assert run(root, "pre-commit", "install", "--install-hooks").returncode == 0

    write(root, {"fit.py": "import numpy\nimport scipy\n"})
    stopped = run(root, "git", "commit", "-am", "Fit a curve")
    assert (stopped.returncode, "fit.py:2" in stopped.stdout) == (1, True), stopped.stdout

    write(root, {"requirements.txt": "numpy==2.2.1\nscipy==1.14.1\n", "draft.py": "import pandas\n", "empty.json": "{"})
    assert run(root, "git", "commit", "-m", "Leave the lock out", "fit.py").returncode == 1
    passed = run(root, "git", "commit", "-qam", "Fit a curve")
    assert [line.rpartition(".")[2] for line in passed.stdout.splitlines()] == ["Passed", "Passed"], passed.stdout

    (root / "requirements.txt").unlink()
    assert run(root, "git", "commit", "-am", "Only delete").returncode == 1
    assert git(root, "log", "-1", "--format=%s") == "Fit a curve"


def test_a_minimum_of_l3_asks_for_everything_but_the_run(repository, monkeypatch):
    root = repository({".reprolint.toml": 'min-level = "L3"'}, like=["python-l1", "python-image", "python-workflow"])
    monkeypatch.chdir(root)
    statuses = []
    for change in ({"README.md": "A study.\n"}, {".github/workflows/verify.yml": None}):
        write(root, change)
        git(root, "add", "-A")
        statuses.append(hooks.audit([]))
    assert statuses == [0, 1]


def test_args_are_those_of_check(repository, monkeypatch):
    monkeypatch.chdir(repository({"policy.yaml": "version: 1\nname: Journal\nmin-level: L2\n"}, like=["python-l1"]))
    calls = ([], ["--policy", "policy.yaml"], ["--base", "HEAD"], ["--min-level", "L2", "--base", "HEAD"])
    assert [hooks.audit(words) for words in calls] == [0, 1, 0, 1]


def test_the_first_commit_can_be_made(tmp_path, monkeypatch):
    write(tmp_path, {"fit.py": "import numpy\n", "requirements.txt": "numpy==2.2.1\n"})
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", "-A")
    monkeypatch.chdir(tmp_path)
    assert [hooks.audit(words) for words in ([], ["--min-level", "L1"], ["--min-level", "L2"])] == [0, 0, 1]


def test_files_that_are_no_records_pass_in_silence(repository, monkeypatch, capsys):
    monkeypatch.chdir(repository(OTHER_JSON))
    assert (hooks.validate(list(OTHER_JSON)), *capsys.readouterr()) == (0, "", "")


@pytest.mark.parametrize("length", [0, 200])
def test_a_record_that_breaks_off_is_still_a_record(repository, monkeypatch, capsys, length):
    root = repository(like=["claim-pack"])
    write(root, {"claims.json": (root / "claims.json").read_text()[:length]})
    monkeypatch.chdir(root)
    assert hooks.validate(["claims.json"]) == 1
    assert "record-not-json" in capsys.readouterr().out


def test_the_audit_notices_a_deleted_record(repository, monkeypatch, capsys):
    root = repository(like=["claim-pack"])
    git(root, "rm", "-q", "evidence.json")
    monkeypatch.chdir(root)
    assert hooks.audit([]) == 1
    assert "claims.json:" in capsys.readouterr().out
