"""The small fixes, and how any fix reaches the disk."""

import hashlib
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import reprolint
from reprolint.cli import main
from reprolint.fix import patch
from tests.fix.studies import PYTHON_STUDY, committed, contents
from tests.support import needs, write

READS = {
    "fit.py": 'open("data/a.csv").read()\nopen("data/b c.csv").read()\n',
    "data/a.csv": "1\n",
    ".gitignore": "data/b*\n",
}
OUTSIDE = {"data/b c.csv": "2\n"}
WRONG = f"{'0' * 64}  data/a.csv"
SUM = f"{hashlib.sha256(b'2' + bytes([10])).hexdigest()}  data/b c.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_sums_are_added_and_never_rewritten(repository, fix, encoding):
    done = fix(
        root := repository(READS | {"SHA256SUMS": f"# données\r\n{WRONG}".encode(encoding)}, uncommitted=OUTSIDE),
        "--only",
        "checksums",
    )
    assert (root / "SHA256SUMS").read_bytes() == f"# données\r\n{WRONG}\r\n{SUM}\r\n".encode(encoding)
    assert "checksum mismatch" in done.said


@needs("sha256sum")
def test_only_inputs_that_git_does_not_fix_get_sums(repository, fix):
    more = 'open("config.yml").read()\nopen("cache/x.csv").read()\n'
    files = {
        "b.py": more,
        "c.py": 'import sys\nopen(f"cache/{sys.argv[1]}.csv", "w")\n',
        ".gitignore": "data/b*\n*.yml\ncache\n",
    }
    fix(
        root := repository(READS | files, uncommitted=OUTSIDE | {"config.yml": "", "cache/x.csv": ""}),
        "--only",
        "checksums",
    )
    checked = subprocess.run(["sha256sum", "-c", "SHA256SUMS"], cwd=root, capture_output=True, text=True)
    assert checked.stdout == "data/b c.csv: OK\n"


def test_a_sum_is_refreshed_on_request(repository, fix):
    root = repository(READS | {"SHA256SUMS": f"{WRONG}\n{SUM}\n"}, uncommitted=OUTSIDE)
    assert fix(root, "--refresh", "fit.py").status == 2
    fix(root, "--refresh", "data/a.csv")
    assert (root / "SHA256SUMS").read_text() == f"{hashlib.sha256(b'1' + bytes([10])).hexdigest()}  data/a.csv\n{SUM}\n"


def test_a_terminal_gets_one_screen(repository, cli, monkeypatch):
    files = {
        f"s{n}.R": f'library(p{n})\nsetwd("/mnt/{n}")\nrunif(1)\ndownload.file("https://example.org/{n}.csv", "x")\n'
        for n in range(40)
    }
    root = repository(PYTHON_STUDY | files)
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("COLUMNS", "80")
    short, whole = cli("fix", root), cli("fix", root, "--verbose")
    assert (short.out, "--verbose shows" in short.err) == ("", True)
    assert short.err.count("\n") <= 25 < whole.err.count("\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", '"""Doc."""\r\nimport numpy as np\r\n«import numpy\r\nnumpy.random.seed(1)\r\n»np.random.rand()'),
        ("a.py", "from __future__ import annotations\nimport random\n«random.seed(1)\n»\nrandom.random()\n"),
        ("a.R", "# Título\nlibrary(stats)\n«set.seed(1)\n»library(\n  utils)\nrnorm(1)\n"),
        ("a.R", "rm(list = ls(all = TRUE))\n«set.seed(1)\n»rnorm(1)\n"),
        ("a.py", "from random import random\n«import random as random_module\nrandom_module.seed(1)\n»random()\n"),
        ("a.R", "«set.seed(1)\n»rnorm(1)\nrm(list = ls(all = TRUE))\n"),
        ("a.Rmd", "Text\n```{r}\n#| echo: false\n«set.seed(1)\n»rnorm(1)\n```\n"),
        ("main.m", "function main()\n«rng(1)\n»disp(rand(1))\nend\n"),
        ("a.jl", "«import Random; Random.seed!(1)\n»#=\nabout\n=#\nprintln(rand())\n"),
    ],
)  # fmt: skip
def test_a_seed_takes_unsafe(repository, fix, name, text):
    """What is added stands between « and »."""
    before = (text.partition("«")[0] + text.partition("»")[2]).encode()
    root = repository({name: before})
    assert "--unsafe" in fix(root, "--only", "seeds").said
    assert (root / name).read_bytes() == before
    assert "A seed changes the results" in fix(root, "--only", "seeds", "--unsafe").said
    assert (root / name).read_bytes().decode() == text.replace("«", "").replace("»", "")
    assert "unseeded-rng" not in committed(root).qualifiers


def test_replicates_get_no_seed_that_would_make_them_alike(repository, fix):
    files = {"run.sh": "for i in 1 2 3; do python sim.py; done\n", "sim.py": "import random\nprint(random.random())\n"}
    before = contents(root := repository(files))
    assert "is run more than once" in fix(root, "--only", "seeds", "--unsafe").said
    assert contents(root) == before


@needs("pre-commit")
@pytest.mark.parametrize("indent", [None, "", "    "])
def test_the_hook_joins_the_others(repository, fix, indent):
    other = f"{indent}- repo: meta\r\n{indent}  hooks: [{{id: identity}}]\r\nfail_fast: true\r\n"
    root = repository({".pre-commit-config.yaml": None if indent is None else f"repos:  # ours\r\n{other}".encode()})
    fix(root, "--only", "pre-commit")
    text = (root / ".pre-commit-config.yaml").read_bytes().decode()
    assert "reprolint check --staged" in text
    assert indent is None or (text.endswith(other) and text.count("\n") == text.count("\r\n"))
    home = {"PRE_COMMIT_HOME": str(root.parent / "home")}
    subprocess.run(
        [shutil.which("pre-commit"), "validate-config", ".pre-commit-config.yaml"],
        cwd=root,
        check=True,
        env=home | {"PATH": str(Path(shutil.which("git")).parent)},
    )


@pytest.mark.parametrize("text", ["repos: [{repo: meta, hooks: []}]\n", "repos: [\n"])
def test_an_odd_hook_file_is_left(repository, fix, text):
    done = fix(root := repository({".pre-commit-config.yaml": text}), "--only", "pre-commit")
    assert ("is left as it is" in done.said, (root / ".pre-commit-config.yaml").read_text()) == (True, text)


def test_settings_follow_the_level_until_someone_edits_them(repository, fix):
    fix(root := repository(like=["python-l1"]), "--only", "settings")
    write(root, {"Dockerfile": "FROM python:3.12@<digest>\nCOPY . .\nRUN pip install -r requirements.txt\n"})
    fix(root, "--only", "settings")
    assert 'min-level = "L2"' in (root / ".reprolint.toml").read_text()
    write(root, {".reprolint.toml": 'min-level = "L1"\n'})
    assert "Nothing to change" in fix(root, "--only", "settings").said


@pytest.mark.parametrize("folder", ["", "the study/é/"])
def test_the_patch_is_what_write_does(repository, capsysbinary, folder):
    files = PYTHON_STUDY | READS | {"SHA256SUMS": "# é\r\n# no end".encode("utf-16"), "b.R": b"# \xe9\r\nrnorm(1)"}
    one, other = (
        repository({folder + name: text for name, text in files.items()}, uncommitted={f"{folder}data/b c.csv": "2"})
        for _ in range(2)
    )
    before = contents(one)
    assert main(["fix", str(one / folder), "--unsafe"]) == 0
    assert contents(one) == before
    subprocess.run(["git", "apply"], input=capsysbinary.readouterr().out, cwd=one / folder, check=True)
    assert main(["fix", str(other / folder), "--unsafe", "--write"]) == 0
    assert contents(one) == contents(other) != before


def test_nothing_is_written_through_a_link(repository, fix, tmp_path):
    write(tmp_path, {"outside/sums": "# theirs\n"})
    links = {
        ".github": "../outside",
        "SHA256SUMS": "../outside/sums",
        ".reprolint-x": "x",
        "Dockerfile": "../outside/new",
    }
    done = fix(repository(PYTHON_STUDY | READS, links=links, uncommitted=OUTSIDE))
    assert contents(tmp_path / "outside") == {"sums": b"# theirs\n"}
    assert ".github is not a plain folder" in done.said
    assert "SHA256SUMS is left as it is" in done.said


def test_an_ignored_file_is_neither_overwritten_nor_counted_on(repository, fix):
    root = repository(PYTHON_STUDY | {".gitignore": "*.txt\nSHA256SUMS\n"}, uncommitted={"SHA256SUMS": "mine"})
    done = fix(root)
    assert ("git would ignore it" in done.said, "stays at L0" in done.said) == (True, True)
    assert (root / "SHA256SUMS").read_text() == "mine"


def test_a_failed_write_changes_nothing(repository, fix, monkeypatch):
    root = repository(PYTHON_STUDY | READS | {"SHA256SUMS": "# sums\n"}, uncommitted=OUTSIDE)
    before, replace = contents(root), Path.replace

    def full(self, target):
        if target.name == ".reprolint.toml":
            raise OSError(28, "No space left on device")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", full)
    done = fix(root)
    assert (done.status, "nothing was changed" in done.said, contents(root)) == (2, True, before)


def test_an_edit_made_meanwhile_is_kept(repository, fix, monkeypatch):
    root, apply = repository(READS | {"SHA256SUMS": "# sums\n"}, uncommitted=OUTSIDE), patch.write
    monkeypatch.setattr(patch, "write", lambda plan: (write(root, {"SHA256SUMS": "# new\n"}), apply(plan)))
    assert (fix(root).status, (root / "SHA256SUMS").read_text(), (root / "Dockerfile").exists()) == (
        2,
        "# new\n",
        False,
    )


def test_a_mode_is_kept(repository, fix):
    root = repository({"a.R": "rnorm(1)\n"})
    (root / "a.R").chmod(0o750)
    fix(root, "--only", "seeds", "--unsafe")
    assert (root / "a.R").stat().st_mode & 0o777 == 0o750


def test_a_plain_folder_is_promised_no_level(repository, fix):
    done = fix(root := repository(PYTHON_STUDY, git=False))
    assert "is not under git" in done.said
    assert reprolint.audit(root, locator="10.1234/example").level == "L1"


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--only", "locks"], 'did you mean "lock"'),
        (["--as-of", "01/02/2024"], "a date such as"),
        (["--python", "./python"], "a version such as"),
        (["--image", "a\nRUN b"], "the name of an image"),
        (["--command", "echo ${{ secrets.A }}"], "one line of shell"),
        (["--source", "https://example.org/r@main"], "a full commit id"),
        (["--outputs", "../results"], "no committed output"),
        (["--online", "--offline"], "not allowed with"),
    ],
)
def test_an_unusable_call_changes_nothing(repository, fix, arguments, told):
    before = contents(root := repository(like=["python-l1"]))
    done = fix(root, *arguments)
    assert (done.status, told in done.said, contents(root)) == (2, True, before)


def test_only_files_on_disk_can_be_fixed(repository, fix, index):
    root = repository(like=["python-l1"])
    for target in (root / ".git", root / "fit.py", f"{index.url}/study.git"):
        assert "needs a work tree" in fix(target).said


def test_a_read_only_file_is_left_alone(repository, fix):
    root = repository({".pre-commit-config.yaml": "repos: []\r\n"})
    (path := root / ".pre-commit-config.yaml").chmod(0o444)
    assert "because it is read-only" in fix(root, "--only", "pre-commit").said
    path.chmod(0o644)
    fix(root, "--only", "pre-commit")
    assert path.read_bytes().startswith(b"repos:\r\n  - repo: local\r\n")


SIGNALLED = """
import os, sys
from pathlib import Path
from reprolint.cli import main

def replace(self, target, move=Path.replace):
    moved = move(self, target)
    if moved.name == "Dockerfile":
        os.kill(os.getpid(), int(sys.argv[1]))
    return moved

Path.replace = replace
sys.exit(main(["fix", "--offline", "--write", sys.argv[2]]))
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_signal_between_two_files_leaves_no_half_of_a_fix(repository, fix, number):
    files = {"a.py": "import six\n", "requirements.txt": "six==1.16.0\n"}
    whole, root = repository(files), repository(files)
    fix(whole, "--offline")
    done = subprocess.run([sys.executable, "-c", SIGNALLED, str(number.value), root], capture_output=True)
    assert done.returncode == (-number if number == signal.SIGKILL else 128 + number)
    if number == signal.SIGKILL:
        fix(root, "--offline")
    assert contents(root) == contents(whole)


def test_a_drafted_section_counts_once_it_is_filled_in(repository, fix):
    fix(root := repository(PYTHON_STUDY | {"README.md": "# Heights\n\nIt needs Python 3.12.\n"}), "--only", "readme")
    text = (root / "README.md").read_text()
    assert ("run `python analysis.py`" in text, "`results/mean.csv`, written at `analysis.py:" in text) == (True, True)
    assert ("Software Requirements" in text, reprolint.audit(root).readme.stated) == (False, ("software",))
    assert "Nothing to change" in fix(root, "--only", "readme").said
    write(
        root,
        {"README.md": text.replace("**[TO FILL IN: what must be done first, and whether this is the whole run]**", "")},
    )
    assert reprolint.audit(root).readme.stated == ("software", "instructions")
