import itertools
import os
import signal
from types import SimpleNamespace

import pytest

from reprolint.cli import main
from tests import support


@pytest.fixture(autouse=True, scope="session")
def _interruptible():
    """`&` and `nohup` make children ignore these signals, and the tests that send one would wait for ever."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def _isolated_environment(monkeypatch, tmp_path_factory):
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "GH_", "GITLAB_", "CI_", "REPROLINT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("REPROLINT_DEBUG", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Example Lab")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "lab@example.org")


@pytest.fixture
def _new_folder(tmp_path):
    numbers = itertools.count(1)
    return lambda: tmp_path / f"study{next(numbers)}"


@pytest.fixture
def repository(_new_folder):
    """repository({"a.py": "..."}, like=["python-l1"], ...) is the path of a new repository."""

    def make(files=None, **example):
        root = _new_folder()
        support.build(root, {"files": files, **example})
        return root

    return make


@pytest.fixture
def audited(_new_folder):
    """audited({"a.py": "..."}, like=["python-l1"], options={...}, ...) is the report of a new repository."""
    return lambda files=None, **example: support.audit_example(_new_folder(), {"files": files, **example})


@pytest.fixture
def cli(capsys):
    """cli("check", root) runs the command line in process and gives its status, out and err."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
