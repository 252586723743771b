import os
import subprocess

import pytest

from reprolint.snapshot import open_snapshot
from reprolint.snapshot.git import _GUARDS
from reprolint.support.errors import UsageError
from tests.snapshot.helpers import clone, contents, files, origin
from tests.support import commit, git, write

MISSING = "! is missing from this clone, which is partial or damaged"


def on_disk(root):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in root.rglob("*")}


def use_everything(root, **options):
    with open_snapshot(root, **options) as snapshot:
        history = snapshot.history
        new, old = (found.id for found in history.log("HEAD"))
        assert history.is_ancestor(old, new)
        assert history.merge_base(old, new) == old
        assert history.changed_between(old, new)
        return contents(snapshot), contents(history.at(old))


def test_a_revision_and_a_bare_repository(repository):
    root = repository({"a": "1"}, later=[{"a": "2"}], uncommitted={"a": "3"})
    git(root, "tag", "-a", "v1", "-m", "First", "HEAD~")
    bare = clone(root, "paper.git", "--bare")
    assert files(root, rev="v1") == files(bare, rev="v1") == {"a": "1"}
    assert files(bare) == files(root / ".git") == {"a": "2"}
    assert (origin(bare).name, origin(root, rev="v1").commit) == ("paper", git(root, "rev-parse", "HEAD~"))


def test_a_clone_without_a_checkout_is_read_at_its_commit(repository):
    assert files(clone(repository({"a": "1"}), "paper", "--no-checkout")) == {"a": "1"}


def test_history_seen_from_a_folder(repository):
    root = repository({"study/a": "1"}, later=[{"study/a": "2"}, {"notes": "1", "study/b": "1"}])
    third, second, first = git(root, "rev-list", "HEAD").split()
    with open_snapshot(root / "study") as snapshot:
        history = snapshot.history
        assert [found.id for found in history.log(third, "a")] == [second, first]
        (newest,) = history.log(third, first_parent=True, most=1)
        assert (newest.parents, newest.subject) == ((second,), "Change the study")
        assert newest.date == git(root, "log", "-1", "--format=%cI")
        assert history.changed_between(second, third) == ("notes", "study/b")
        assert (history.is_ancestor(first, third), history.is_ancestor(third, first)) == (True, False)
        assert (history.resolve("HEAD~"), history.resolve("absent"), history.resolve("--all")) == (second, None, None)
        assert history.changed_between(f"--output={root}/written", third) is None
        assert contents(history.at(first)) == {"a": "1"}


def test_all_commits_share_one_reading_process(repository, monkeypatch):
    root = repository({"a": "1", "b": "1"}, later=[{"a": "2"}, {"a": "3"}])
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1])
    with open_snapshot(root, rev="HEAD") as snapshot:
        for found, text in zip(snapshot.history.log("HEAD"), "321", strict=True):
            with snapshot.history.at(found.id) as older:
                assert contents(older) == {"a": text, "b": "1"}
    assert sum("cat-file" in process.args for process in started) == 1
    assert all(process.returncode is not None for process in started)


def test_a_shallow_clone_says_what_it_cannot_know(repository):
    root = repository({"a": "1"}, later=[{"a": "2"}])
    second, first = git(root, "rev-list", "HEAD").split()
    shallow = clone(root, "shallow", "--depth=1")
    with open_snapshot(shallow) as snapshot:
        history = snapshot.history
        assert (history.is_ancestor(first, second), history.changed_between(first, second)) == (None, None)
    with pytest.raises(UsageError, match="shallow clone"):
        open_snapshot(shallow, rev=first)


def test_a_partial_clone_fetches_nothing(repository):
    root = repository({"a": "x" * 999, "b": "1", "c": "y" * 999, "d": "2"})
    partial = clone(root, "partial.git", "--bare", "--filter=blob:limit=100")
    before = on_disk(partial)
    assert files(partial) == {"a": MISSING, "b": "1", "c": MISSING, "d": "2"}
    assert on_disk(partial) == before


def test_a_sparse_partial_work_tree(repository):
    root = clone(repository({"a": "1", "away/b": "2"}), "partial", "--sparse", "--filter=blob:none")
    assert files(root) == {"a": "1", "away/b": MISSING}


@pytest.mark.parametrize("options", [{}, {"rev": "HEAD"}, {"staged": True}])
def test_the_repository_runs_nothing_and_is_not_written_to(repository, tmp_path, options):
    root = repository({".gitattributes": "* filter=own diff=own text", "a": "1", "b": "1"}, later=[{"a": "2"}])
    program, trace = root / ".git/hooks/post-index-change", tmp_path / "ran"
    write(root, {program: f"#!/bin/sh\ntouch {trace}\n", "b": "2"})
    program.chmod(0o755)
    os.utime(root / "a", (1, 1))
    for name in ("core.fsmonitor", "core.pager", "filter.own.clean", "filter.own.smudge", "diff.own.textconv"):
        git(root, "config", name, program)
    before = on_disk(root)
    now, earlier = use_everything(root, **options)
    assert (now["a"], earlier["a"]) == ("2", "1")
    assert not trace.exists()
    assert on_disk(root) == before
    git(root, "status")
    assert trace.exists(), "git itself would have run the program"


def test_replacements_and_grafts_are_ignored(repository):
    root = repository({"a": "1"}, later=[{"a": "2"}])
    git(root, "replace", git(root, "rev-parse", "HEAD:a"), git(root, "rev-parse", "HEAD~:a"))
    git(root, "config", "core.useReplaceRefs", "true")
    write(root, {".git/info/grafts": git(root, "rev-parse", "HEAD") + "\n"})
    assert use_everything(root, rev="HEAD") == ({"a": "2"}, {"a": "1"})


def test_a_work_tree_configured_elsewhere_is_not_read(repository, tmp_path):
    root = repository({"a": "1"})
    write(tmp_path, {"private.txt": "private"})
    git(root, "config", "core.worktree", tmp_path)
    assert "private" not in files(root).values()


def test_a_repository_of_another_user_gets_advice(repository, monkeypatch):
    root = repository({"a": "1"})
    # Git's own switch for testing this, which needs no second user.
    monkeypatch.setitem(_GUARDS, "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setitem(_GUARDS, "GIT_CONFIG_NOSYSTEM", "1")
    with pytest.raises(UsageError, match=f"another user owns it.*--add safe.directory {root}`"):
        open_snapshot(root)


@pytest.mark.parametrize(
    ("remote", "shown"),
    [
        ("https://me:secret@example.org/lab/a.git", "https://example.org/lab/a.git"),
        ("https://secret@example.org/lab/a.git", "https://example.org/lab/a.git"),
        ("https://me:se/c@r#et@example.org/lab/a.git", "https://example.org/lab/a.git"),
        ("https://example.org/lab/a.git?token=secret", "https://example.org/lab/a.git"),
        ("https://example.org:8443/lab/a@b.git", "https://example.org:8443/lab/a@b.git"),
        ("ssh://git@example.org/lab/a.git", "ssh://git@example.org/lab/a.git"),
        ("git@example.org:lab/a.git", "git@example.org:lab/a.git"),
        ("me:secret@example.org:lab/a.git", "example.org:lab/a.git"),
    ],
)
def test_the_remote_has_no_credentials(repository, remote, shown):
    root = repository(remote=False)
    git(root, "remote", "add", "upstream", remote)
    assert origin(root).remote == shown


def test_unusable_targets_get_one_sentence(repository, tmp_path, monkeypatch):
    root, folder, broken = repository({"a.py": "1"}), repository(git=False), repository({"a": "1"})
    commit(root, {"new/b.py": "2"})
    write(broken, {".git/index": "cut short"})
    git(tmp_path, "init", "-q", "--bare", "empty.git")
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "pipe")
    for target, options, message in [
        (tmp_path / "absent", {}, "absent does not exist"),
        ("", {}, "is empty"),
        (tmp_path / "loop", {}, "cannot be opened"),
        (tmp_path / "pipe", {}, "is a single file"),
        (root / "a.py", {}, "is a single file"),
        (root, {"rev": "v9"}, "no commit named 'v9'"),
        (root, {"rev": "HEAD:a.py"}, "no commit named"),
        (root / "new", {"rev": "HEAD~"}, "new/ is not in commit"),
        (root, {"rev": "HEAD", "staged": True}, "cannot be used together"),
        (folder, {"rev": "HEAD"}, "--rev needs a git repository"),
        (folder, {"staged": True}, "--staged needs a git repository"),
        (tmp_path / "empty.git", {}, "has no commit"),
        (root / ".git", {"staged": True}, "needs a work tree"),
        (broken, {}, "git cannot read the repository"),
    ]:
        with pytest.raises(UsageError, match=rf"^.*{message}.*\.\Z"):
            open_snapshot(target, **options)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UsageError, match="not installed"):
        open_snapshot(root)
