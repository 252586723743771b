"""--output replaces an earlier output of ours, and nothing else."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from reprolint.render import FORMATS
from tests.support import CHECKOUT, commit, git

MANIFEST = CHECKOUT / "examples/shade-claim/manifest.json"
REPORTS = [
    *(["check", "--format", format] for format in FORMATS),
    *(["validate", MANIFEST, "--format", format] for format in FORMATS),
    *(["validate", "claims.json", "--kind", "claim", "--format", format] for format in ("text", "github", "gitlab")),
    ["check", "--verbose"],
    ["check", "--base", "HEAD"],
    ["badge"],
    ["badge", "--format", "json"],
    ["history"],
    ["history", "--format", "json"],
]
PATCH = ["fix", "--offline"]
RUN = ["claim", "compare", MANIFEST, "--results", "results.json"]
COMMANDS = [["check"], ["badge"], ["history"], ["statement"], ["validate", MANIFEST], ["claim", "init"], PATCH, RUN]
FILES = {"analysis.py": "print(1)\n", "README.md": "# Study\n", "results.json": '{"gain": 1}\n', "claims.json": "{}"}


def name(command):
    return " ".join(Path(word).name for word in command)


@pytest.fixture(autouse=True)
def study(repository, monkeypatch):
    monkeypatch.chdir(root := repository(FILES))
    return root


@pytest.mark.parametrize("command", COMMANDS, ids=name)
def test_a_users_file_is_refused_with_the_reason(cli, study, command):
    for path in FILES:
        done = cli(*command, "--output", path)
        assert (done.status, path in done.err, "name a new file" in done.err) == (2, True, True)
    assert git(study, "status", "--porcelain") == ""


@pytest.mark.parametrize("command", COMMANDS, ids=name)
def test_no_link_is_followed_out_of_the_repository(cli, study, tmp_path, command):
    (outside := tmp_path / "outside").mkdir()
    for link, end in {"file": outside / "new", "folder": outside, "hook": ".git/new"}.items():
        (study / link).symlink_to(end)
    for path in ("file", "folder/new", "hook"):
        assert cli(*command, "--output", path).status == 2
    assert (list(outside.iterdir()), (study / ".git/new").exists()) == ([], False)


def test_nor_out_of_a_plain_folder_but_the_users_own_link_is(cli, study, tmp_path, monkeypatch):
    shutil.rmtree(study / ".git")
    monkeypatch.chdir(tmp_path)
    for link in (study / "report.txt", tmp_path / "latest.txt"):
        link.symlink_to(tmp_path / "new.txt")
    assert "is a link out of" in cli("check", study, "--output", study / "report.txt").err
    cli("check", study, "--output", "latest.txt")
    first = Path("new.txt").read_text()
    assert cli("check", study, "--output", "latest.txt").status != 2
    assert (Path("latest.txt").is_symlink(), Path("new.txt").read_text()) == (True, first)


@pytest.mark.parametrize("command", [*REPORTS, PATCH, RUN], ids=name)
def test_an_earlier_output_is_replaced_and_keeps_its_mode(cli, tmp_path, command):
    path = tmp_path / "out"
    status, written = cli(*command, "--output", path).status, path.read_bytes()
    path.write_bytes(written.replace(b"\n", b"\r\n"))
    path.chmod(0o600)
    assert (cli(*command, "--output", path).status, path.read_bytes()) == (status, written)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("format", FORMATS)
def test_a_report_with_notes_around_it_is_kept(cli, tmp_path, format):
    report, path = cli("check", "--format", format).out, tmp_path / "out"
    for text in (f"{report}Phoned the author.\n", f"# Notes\n\n{report}"):
        path.write_text(text)
        assert (cli("check", "--format", format, "--output", path).status, path.read_text()) == (2, text)


def test_a_patch_of_gits_and_another_jobs_record_are_kept(cli, study):
    (study / "analysis.py").write_text("print(2)\n")
    git(study, "diff", "--output=mine.patch")
    assert "not an earlier patch" in cli(*PATCH, "--output", "mine.patch").err
    cli(*RUN, "--job-id", "first", "--output", "run.json")
    assert "not an earlier record of this job" in cli(*RUN, "--job-id", "second", "--output", "run.json").err


@pytest.mark.parametrize("suffix", ["md", "tex", "txt"])
def test_a_statement_that_was_filled_in_is_kept_beside_the_new_one(cli, study, suffix):
    path, copy = study / f"statement.{suffix}", study / f"statement-earlier.{suffix}"
    for _ in range(2):
        assert cli("statement", "--output", path).status == 0
    commit(study)
    assert (cli("statement", "--output", path).status, copy.exists()) == (0, False)
    path.write_text(edited := path.read_text().replace("reads the materials", "reads our materials"))
    assert copy.name in cli("statement", "--output", path).err
    assert (copy.read_text(), "our materials" in path.read_text()) == (edited, False)


def test_a_device_is_written_to_and_not_replaced(cli):
    assert cli("check", "--output", os.devnull).status == 0
    assert Path(os.devnull).is_char_device()
