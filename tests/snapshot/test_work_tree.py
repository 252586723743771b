import hashlib
import os
import shutil
import subprocess

import pytest

from reprolint.snapshot import open_snapshot
from reprolint.support.errors import LimitError, UsageError
from tests.snapshot.helpers import clone, contents, files, origin, states
from tests.support import commit, git, write

MODES = [{}, {"rev": "HEAD"}, {"staged": True}]


def settle(root):
    """Make the index newer than every file, so that recorded times are trusted."""
    later = (root / ".git/index").stat().st_mtime + 5
    os.utime(root / ".git/index", (later, later))


@pytest.mark.parametrize("settled", [False, True])
def test_each_state(repository, settled):
    root = repository(dict.fromkeys(("same", "edited", "added", "gone", "forgotten"), "1") | {".gitignore": "*.log"})
    write(root, {"added": "2"})
    git(root, "add", "added")
    git(root, "rm", "-q", "--cached", "forgotten")
    write(root, {"edited": "22", "gone": None, "new/file": "3", "run.log": ""})
    if settled:
        settle(root)
    assert list(states(root).items()) == [
        (".gitignore", "committed"),
        ("added", "staged"),
        ("edited", "modified"),
        ("forgotten", "modified"),
        ("new/file", "untracked"),
        ("same", "committed"),
    ]
    assert origin(root).deleted == ("gone",)
    assert files(root)["edited"] == "22"


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_hidden_from_git_status_is_modified(repository, flag):
    root = repository({"a.py": "1"})
    git(root, "update-index", flag, "a.py")
    write(root, {"a.py": "2"})
    assert git(root, "status", "--porcelain") == ""
    assert states(root) == {"a.py": "modified"}


def test_a_copied_repository_is_clean(repository, tmp_path):
    root = repository({"a.py": "1"}, links={"b.py": "a.py"})
    assert set(states(shutil.copytree(root, tmp_path / "copy", symlinks=True)).values()) == {"committed"}


@pytest.mark.parametrize("settled", [False, True])
@pytest.mark.parametrize(("attributes", "options"), [("", ["-c", "core.autocrlf=true"]), ("*.R eol=crlf", [])])
def test_line_endings_that_git_converted_are_no_change(repository, attributes, options, settled):
    root = clone(repository({"a.R": "x\ny\n", "b.R": "x\n", ".gitattributes": attributes}), "windows", *options)
    write(root, {"b.R": b"z\r\n"})
    settle(root) if settled else os.utime(root / "a.R", (1, 1))
    with open_snapshot(root) as snapshot:
        assert snapshot.read("a.R", 99) == b"x\r\ny\r\n"
        assert (snapshot.entries["a.R"].state, snapshot.entries["b.R"].state) == ("committed", "modified")
        assert snapshot.entries["a.R"].blob in (None, git(root, "hash-object", "--no-filters", "a.R"))


def test_line_endings_that_git_would_commit_are_a_change(repository):
    assert states(repository({"a.sh": "x\n"}, uncommitted={"a.sh": b"x\r\n"})) == {"a.sh": "modified"}


def test_a_file_that_its_lfs_pointer_names_is_no_change(repository):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{hashlib.sha256(b'1,2').hexdigest()}\nsize 3\n"
    root = repository(
        {".gitattributes": "*.csv filter=lfs -text", "a.csv": pointer, "b.csv": pointer},
        uncommitted={"a.csv": "1,2", "b.csv": "1,3"},
    )
    assert states(root) == {".gitattributes": "committed", "a.csv": "committed", "b.csv": "modified"}


def test_an_unchanged_file_has_its_blob_id(repository):
    root = repository({"a.py": "1"})
    settle(root)
    with open_snapshot(root) as snapshot:
        assert snapshot.entries["a.py"].blob == git(root, "rev-parse", "HEAD:a.py")


@pytest.mark.parametrize("options", MODES)
def test_a_folder_inside_a_repository(repository, options):
    root = repository({"top.py": "0", "paper [1]/code/a.py": "1"})
    found = origin(root / "paper [1]", **options)
    assert (found.name, found.prefix, found.commit) == ("paper [1]", "paper [1]/", git(root, "rev-parse", "HEAD"))
    assert files(root / "paper [1]", **options) == {"code/a.py": "1"}


@pytest.mark.parametrize("folder", ["ignored", "untracked"])
def test_a_folder_that_git_does_not_track_borrows_no_commit(repository, folder):
    root = repository({".gitignore": "ignored/"}, uncommitted={f"{folder}/a.py": "1"})
    found = origin(root / folder)
    assert (found.kind, found.versioned, found.commit, found.remote) == ("folder", False, None, None)
    assert files(root / folder) == {"a.py": "1"}
    for options in MODES[1:]:
        with pytest.raises(UsageError):
            open_snapshot(root / folder, **options)


def test_before_the_first_commit_only_the_index_is_versioned(repository):
    root = repository({"a.py": "1", "b.py": "2"}, git=False)
    git(root, "init", "-q")
    assert not origin(root, staged=True).versioned
    git(root, "add", "a.py")
    assert states(root) == {"a.py": "staged", "b.py": "untracked"}
    assert (origin(root).versioned, origin(root, staged=True).versioned) == (False, True)


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize(
    ("init", "change"),
    [
        (["--object-format=sha256"], ["status"]),
        ([], ["update-index", "--index-version", "4"]),
        ([], ["update-index", "--split-index"]),
    ],
)
def test_other_storage_formats(repository, init, change, options):
    root = repository({"code/a.py": "1", "code/b.py": "2"}, git=False)
    git(root, "init", "-q", *init)
    commit(root)
    git(root, *change)
    os.utime(root / "code/a.py", (1, 1))
    assert files(root, **options) == {"code/a.py": "1", "code/b.py": "2"}
    assert set(states(root, **options).values()) == {"committed"}


@pytest.mark.parametrize("options", MODES)
@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_is_read_whole(repository, index, options):
    root = repository({"here/a.py": "1", "away/b.py": "2"})
    git(root, "sparse-checkout", "set", "--cone", index, "here")
    assert not (root / "away").exists()
    assert files(root, **options) == {"away/b.py": "2", "here/a.py": "1"}
    assert origin(root, **options).deleted == ()


def test_a_linked_work_tree_has_its_own_commit(repository, tmp_path):
    root = repository({"a.py": "1"})
    git(root, "worktree", "add", "-q", tmp_path / "linked")
    head = commit(tmp_path / "linked", {"a.py": "2"})
    assert (origin(tmp_path / "linked").commit, states(tmp_path / "linked")) == (head, {"a.py": "committed"})


def test_a_merge_conflict(repository):
    root = repository({"a.py": "1\n"}, later=[{"a.py": "2\n"}])
    git(root, "checkout", "-q", "-b", "other", "HEAD~")
    commit(root, {"a.py": "3\n"})
    subprocess.run(["git", "merge", "main"], cwd=root, capture_output=True, check=False)
    assert states(root) == {"a.py": "modified"}
    with pytest.raises(UsageError, match=r"a\.py has a merge conflict"):
        open_snapshot(root, staged=True)


@pytest.mark.parametrize("options", MODES)
def test_links_and_submodules_are_not_followed(repository, tmp_path, options):
    write(tmp_path, {"outside.py": "private"})
    root = repository(links={"a.py": "../outside.py"}, submodules=["lib"], uncommitted={"lib/b.py": "1"})
    with open_snapshot(root, **options) as snapshot:
        assert [entry.kind for entry in snapshot.entries.values()] == ["link", "submodule"]
        assert contents(snapshot) == {"a.py": "../outside.py", "lib": "! is a submodule, which is not followed"}


def test_a_nested_repository_is_one_entry(repository):
    root = repository(uncommitted={"inner/a.py": "1"})
    git(root / "inner", "init", "-q")
    assert files(root) == {"inner": "! is a submodule, which is not followed"}


def test_a_folder_replaced_by_a_link_is_not_followed(repository, tmp_path):
    root = repository({"code/deep/a.py": "1"})
    (root / "code").rename(tmp_path / "outside")
    (root / "code").symlink_to("../outside")
    assert (files(root), origin(root).deleted) == ({"code": "../outside"}, ("code/deep/a.py",))


@pytest.mark.parametrize("versioned", [True, False])
@pytest.mark.parametrize("name", ["a.py", ".gitignore", "code/.gitignore", ".gitattributes"])
def test_a_pipe_does_not_block(repository, versioned, name):
    root = repository({name: "1", "b.py": "1"}, git=versioned, uncommitted={name: None, "b.py": "2"})
    os.mkfifo(root / name)
    assert files(root) == {name: "! is a pipe, socket or device, not a file", "b.py": "2"}


@pytest.mark.parametrize(("versioned", "options"), [(False, {}), *((True, mode) for mode in MODES)])
def test_odd_names_are_printable_and_distinct(repository, versioned, options):
    names = [os.fsdecode(b"caf\xe9.py"), "caf\\xe9.py", "two\nlines\x1b.py", "größe.R"]
    root = repository({name: str(number) for number, name in enumerate(names)}, git=versioned)
    assert files(root, **options) == {
        "caf\\xe9.py~": "0",
        "caf\\xe9.py": "1",
        "two\\x0alines\\x1b.py": "2",
        names[3]: "3",
    }


def test_a_plain_folder_needs_no_git(repository, monkeypatch):
    root = repository({"a.py": "1", "lib/.git/config": "", "lib/b.py": "2"}, git=False, links={"up": ".."})
    monkeypatch.setenv("PATH", "")
    assert files(root) == {"a.py": "1", "lib/b.py": "2", "up": ".."}


@pytest.mark.parametrize("options", MODES)
def test_a_file_over_the_limit_does_not_spoil_the_next(repository, options):
    with open_snapshot(repository({"big": bytes(3 * 2**20), "small": "1"}), **options) as snapshot:
        with pytest.raises(LimitError, match="1 MB"):
            snapshot.read("big", 2**20)
        pieces = snapshot.chunks("big")
        start = next(pieces)
        assert snapshot.read("small", 9) == b"1"
        assert start + b"".join(pieces) == bytes(3 * 2**20)
