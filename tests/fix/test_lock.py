import io
import re
import tarfile

import pytest

import reprolint
from reprolint.render import FORMATS
from tests.fix.servers import wheel
from tests.fix.studies import committed, contents
from tests.forge import Forge
from tests.support import commit

CODE = {"fit.py": "import tabulate\n"}


@pytest.fixture
def locked(repository, fix):
    def run(files, *arguments):
        root = repository(CODE | files)
        done = fix(root, "--only", "lock", *arguments)
        path = next(
            filter(lambda path: path.exists(), (root / "requirements.lock.txt", root / "requirements.txt")), None
        )
        done.root, done.text = root, path.read_text() if path else ""
        done.pins = dict(re.findall(r"^([\w-]+)==(\S+)", done.text, re.MULTILINE))
        return done

    return run


def test_versions_are_those_of_the_last_commit(locked):
    done = locked({})
    assert done.pins == {"tabulate": "2.0", "example-cells": "0.1", "colorama": "0.1"}
    assert "as of 2024-06-01, resolved with Python 3.12" in done.text
    assert ("127.0.0.1" in done.text, done.text.count("--hash=sha256:")) == (False, 3)
    assert "asking the package index" in done.said


def test_the_qualifier_is_in_every_output_and_cannot_be_waived(locked, cli):
    root = locked({}).root
    commit(root)
    for command in (*(("check", "--format", name) for name in FORMATS), ("badge",), ("statement",)):
        assert re.search("reconstructed.lock", cli(*command, root).out), command
    commit(root, {"fit.py": "import tabulate\n", "requirements.txt": "-r pins/all.txt\n"} | _moved(root))
    assert "reconstructed-lock" in reprolint.audit(root).qualifiers


def _moved(root):
    text = (root / "requirements.txt").read_text()
    return {"pins/all.txt": text.replace("\n", " # reprolint: ignore[reconstructed-lock] no\n", 1)}


@pytest.mark.parametrize(
    ("day", "version", "told"), [("2023-06-01", "1.0", "Python 3.11"), ("none", "3.0", "no limit")]
)
def test_another_day(locked, day, version, told):
    done = locked({}, "--as-of", day)
    assert (done.pins["tabulate"], told in done.text) == (version, True)


def test_an_index_without_dates_gets_no_date_claimed(locked, index):
    index.dated = False
    done = locked({})
    assert (done.status, done.text, "does not tell when" in done.said) == (1, "", True), done.said
    done = locked({}, "--as-of", "none")
    assert (done.pins["tabulate"], "as of" in done.text) == ("3.0", False)


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "Tabulate[wide] <2  # tables\r\n".encode("utf-16")},
        {"requirements.txt": "-r more.txt\n", "more.txt": "tabulate[wide]<2\n"},
        {"requirements.in": "tabulate[wide]<2\n"},
        {"pyproject.toml": '[project]\nname = "study"\ndependencies = ["tabulate[wide]<2"]\n'},
    ],
    ids=lambda files: "+".join(files),
)
def test_typed_lists_constrain_and_stay(locked, files):
    done = locked(files)
    assert (done.pins["tabulate"], "wcwidth" in done.pins) == ("1.0", True)
    for name, content in files.items():
        assert (done.root / name).read_bytes() == (content if isinstance(content, bytes) else content.encode())
    report = committed(done.root)
    assert (report.level, [each.rule for each in report.findings if each.severity != "note"]) == (
        "L1",
        ["reconstructed-lock"],
    )


def test_a_new_import_extends_the_lock_and_moves_nothing(locked, fix, monkeypatch):
    root = locked({"requirements.txt": "tabulate[wide]\n"}).root
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2025-12-01T12:00:00Z")
    commit(root, {"plot.py": "import numpy\n"})
    fix(root, "--only", "lock")
    text = (root / "requirements.lock.txt").read_text()
    assert all(part in text for part in ("numpy==0.1", "tabulate==2.0", "wcwidth==", "2024-06-01", "Python 3.12"))


def test_an_unknown_import_is_not_guessed(locked, fix, index):
    done = locked({"more.py": "import lab_tools\n"})
    assert "which package supplies lab_tools is not known" in done.said
    assert not any("lab" in call.path for call in index.calls)
    assert "The level stays at L0" in done.said
    assert "Nothing to change" in fix(done.root, "--only", "lock").said
    commit(done.root, {"requirements.in": "lab-tools\n"})
    fix(done.root, "--only", "lock")
    assert committed(done.root).level == "L1"


def test_the_repository_does_not_steer_uv(locked, monkeypatch, tmp_path):
    with Forge() as stranger:
        files = {
            "uv.toml": f'index-url = "{stranger.url}/simple"\n',
            "pyproject.toml": f'[[tool.uv.index]]\nurl = "{stranger.url}/simple"\n',
            "requirements.txt": f"--extra-index-url {stranger.url}/simple\ntabulate\nnumpy @ {stranger.url}/n.zip\n",
            ".python-version": "./python\n",
            "more.py": "import numpy\n",
        }
        monkeypatch.setenv("UV_NO_BINARY", "1")
        monkeypatch.chdir(tmp_path)
        done = locked(files)
    assert (stranger.calls, done.pins["tabulate"], "numpy" in done.pins) == ([], "2.0", False)
    assert "numpy is left out of the lock" in done.said


PROJECT = '[project]\nname = "study"\nversion = "1"\ndependencies = ["lab-tools"]\n'
UV_SOURCES = (
    '{git = "https://example.org/t"}',
    '{path = "../t"}',
    '[{url = "https://example.org/t.zip"}]',
    '{index = "lab"}',
)


@pytest.mark.parametrize(
    ("files", "is_told"),
    [
        *(({"pyproject.toml": f"{PROJECT}[tool.uv.sources]\nLab_Tools = {each}\n"}, True) for each in UV_SOURCES),
        ({"pyproject.toml": f"{PROJECT}[tool.uv.sources]\nlab-tools = {{workspace = true}}\n"}, False),
        ({"pyproject.toml": PROJECT, "uv.toml": 'extra-index-url = ["https://example.org/simple"]\n'}, True),
        ({"requirements.txt": "lab-tools @ file:///home/lab/tools\n"}, True),
        ({"requirements.txt": "lab-tools @ git+file:///home/lab/tools\n"}, True),
        ({"requirements.txt": "-e ../lab-tools\n"}, True),
        ({"requirements.txt": "./vendor/lab_tools-0.1-py3-none-any.whl\n"}, False),
        ({"requirements.txt": "--extra-index-url https://example.org/simple\nlab-tools\n"}, True),
    ],
)
def test_a_namesake_on_the_index_is_not_locked(locked, index, files, is_told):
    done = locked(files | {"more.py": "import lab_tools\n"})
    assert ("tabulate" in done.pins, "lab-tools" in done.pins) == (True, False)
    assert not any("lab" in call.path for call in index.calls)
    assert ("lab-tools is left out of the lock, because it comes from" in done.said) == is_told


def test_nor_is_one_that_another_package_needs(locked, index):
    done = locked({"requirements.txt": "tabulate\nexample-cells @ git+https://example.org/cells\n"})
    assert set(done.pins) == {"tabulate", "colorama"}
    assert not any("cells" in call.path for call in index.calls)


def test_the_users_own_index_and_a_conda_build_are_no_other_place(locked, index):
    built = "lab-tools @ file:///home/conda/feedstock_root/build_artifacts/lab-tools_1650000000000/work\n"
    for typed in (built, f"-i {index.url}/simple/\nlab-tools\n"):
        assert locked({"requirements.txt": typed}).pins["lab-tools"] == "0.1"


def test_nothing_is_built(locked, index, tmp_path):
    setup = f"open({str(tmp_path / 'ran')!r}, 'w')\n".encode()
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("scipy-1.0/setup.py")
        member.size = len(setup)
        archive.addfile(member, io.BytesIO(setup))
    index.publish("2022-01-01", "scipy-1.0.tar.gz", buffer.getvalue())
    done = locked({"more.py": "import scipy\n"})
    assert (done.status, done.text, "no usable wheels" in done.said) == (1, "", True)
    done = locked({"requirements.txt": "scipy\ntabulate<2\n"})
    assert (done.pins["tabulate"], "holds only what the code imports" in done.said) == ("1.0", True)
    assert not (tmp_path / "ran").exists()


def test_the_python_follows_the_wheels_or_the_repository(locked, index):
    index.publish("2022-01-01", *wheel("scipy", "1.0", "", tag="cp310-cp310-manylinux2014_x86_64"))
    assert "Python 3.10" in locked({"more.py": "import scipy\n"}).text
    assert "Python 3.9" in locked({".python-version": "3.9.18\n"}).text
    assert "Python 3.10" in locked({"pyproject.toml": '[project]\nrequires-python = ">=3.8,<3.11"\n'}).text


def test_offline_and_without_uv(locked, index, monkeypatch):
    assert "without --offline" in locked({}, "--offline").said
    monkeypatch.setattr("reprolint.fix.locks.python.find_uv", lambda: None)
    assert "pip install uv" in locked({}).said
    assert index.calls == []


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"pyproject.toml": '[tool.poetry.dependencies]\ntabulate = "*"\n'}, "`poetry lock`"),
        ({"Pipfile": '[packages]\ntabulate = "*"\n'}, "`pipenv lock`"),
        ({"environment.yml": "channels: [our-lab]\ndependencies:\n  - python\n  - tabulate\n"}, "conda env export"),
        (
            {"uv.lock": 'version = 1\n[[package]]\nname = "six"\nversion = "1.0"\nsource = {registry = "x"}\n'},
            "uv add tabulate",
        ),
        ({"shell.nix": "with import <nixpkgs> {}; mkShell { packages = [ python3 ]; }\n"}, "shell.nix"),
        ({"fit.py": None, "fit.R": "library(lme4)\n"}, "CRAN's of 2024-06-01"),
        ({"fit.py": None, "fit.jl": "using CSV\n"}, "julia --project=."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_tools_are_named_and_not_run(repository, fix, index, files, command):
    root = repository(CODE | files)
    before, done = contents(root), fix(root, "--only", "lock,dockerfile")
    assert (command in done.said, "pip freeze" in done.said) == (True, False), done.said
    assert (contents(root), index.calls) == (before, [])


def test_a_pin_with_no_wheel_is_kept_with_its_needs(locked, index):
    index.publish("2019-01-01", "python_dateutil-2.8.0.tar.gz", b"never opened")
    index.publish("2019-01-01", *wheel("six", "1.12.0", ""))
    files = {"more.py": "import dateutil\n", "requirements.txt": "python-dateutil==2.8.0\ntabulate\n"}
    done = locked(files, "--python", "3.11")
    assert (done.pins.get("python-dateutil"), done.pins.get("six")) == ("2.8.0", "1.12.0"), done.said
    assert ("--hash" in done.text, "no wheel of python-dateutil 2.8.0" in done.said) == (False, True)
    assert not any(call.path.endswith(".tar.gz") for call in index.calls)
    assert committed(done.root).level == "L1"
