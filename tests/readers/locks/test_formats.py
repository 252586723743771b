import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolint.readers.locks import FORMATS, MANIFESTS_OF
from reprolint.support.errors import MalformedError
from tests.support import COMMIT

MANIFESTS = tuple(each for formats in MANIFESTS_OF.values() for each in formats)


def read(path, text, formats=FORMATS + MANIFESTS):
    data = textwrap.dedent(text).replace("<commit>", COMMIT).encode()
    return next(format for format in formats if format.matches(path)).read(path, data)


def pins(lock):
    return [(entry.name, entry.pin, entry.location.line) for entry in lock.entries]


def test_uv():
    lock = read(
        "uv.lock",
        """\
        version = 1
        [[package]]
        name = "six"
        version = "1.15.0"
        [[package]]
        name = "six"
        version = "1.16.0"
        [[package]]
        name = "tide"
        version = "0.1"
        source = { git = "https://example.org/tide?branch=main#<commit>" }
        dependencies = [{ name = "six" }, { name = "colorama", marker = "os_name == 'nt'" }]
        [[package]]
        name = "study"
        source = { editable = "." }
        """,
    )
    assert pins(lock) == [("six", "1.15.0", 3), ("six", "1.16.0", 6), ("tide", COMMIT, 9), ("study", None, 14)]
    assert (lock.entries[2].needs, lock.entries[3].local_path) == (("six",), ".")


def test_poetry():
    lock = read(
        "poetry.lock",
        """\
        [[package]]
        category = "main"
        name = "tide"
        version = "0.1"
        [package.dependencies]
        six = "*"
        dask = {version = "*", optional = true}
        [package.source]
        type = "git"
        reference = "main"
        resolved_reference = "<commit>"
        """,
    )
    assert (pins(lock), lock.entries[0].needs) == ([("tide", COMMIT, 3)], ("six",))


def test_pdm():
    text = '[[package]]\nname = "tide"\nversion = "0.1"\ndependencies = ["six>=1", "tomli; python_version<\'3.11\'"]\n'
    assert read("pdm.lock", text).entries[0].needs == ("six",)
    assert pins(read("pdm.lock", text + 'git = "https://example.org/t"\nref = "main"\n')) == [("tide", None, 2)]


def test_pylock():
    lock = read(
        "pylock.dev.toml",
        """\
        [[packages]]
        name = "tide"
        vcs = {type = "git", commit-id = "<commit>"}
        [[packages.dependencies]]
        name = "six"
        [[packages]]
        name = "six"
        version = "1.16.0"
        """,
    )
    assert pins(lock) == [("tide", COMMIT, 2), ("six", "1.16.0", 7)]


def test_pipenv():
    document = {
        "_meta": {"requires": {"python_version": "3.10"}},
        "default": {"six": {"version": "==1.16.0"}},
        "develop": {"tide": {"git": "https://example.org/t", "ref": "main"}},
    }
    lock = read("Pipfile.lock", json.dumps(document, indent=4))
    assert (pins(lock), lock.runtimes) == ([("six", "1.16.0", 8), ("tide", None, 13)], (("python", "3.10"),))


def test_renv():
    packages = {
        "cli": {"Version": "3.6-2", "RemoteType": "standard", "RemoteSha": "3.6-2", "Imports": ["utils", "a (>= 1)"]},
        "tide": {"Version": "0.1", "Source": "GitHub", "RemoteRef": "main"},
        "wave": {"Version": "0.1", "Source": "GitHub", "RemoteRef": "main", "RemoteSha": COMMIT},
    }
    lock = read("renv.lock", json.dumps({"Packages": packages}, indent="\t"))
    assert pins(lock) == [("cli", "3.6-2", 3), ("tide", None, 12), ("wave", COMMIT, 17)]
    assert [entry.needs for entry in lock.entries] == [("utils", "a"), None, None]


def test_packrat():
    lock = read("packrat/packrat.lock", "RVersion: 3.6.1\n\nPackage: glue\nVersion: 1.3.1\nRequires: a,\n    b\n")
    assert (pins(lock), lock.entries[0].needs, lock.runtimes) == ([("glue", "1.3.1", 3)], ("a", "b"), (("r", "3.6.1"),))


def test_rv():
    lock = read("rv.lock", '[[packages]]\nname = "glue"\nversion = "1.8.0"\ndependencies = ["a", {name = "b"}]\n')
    assert (pins(lock), lock.entries[0].needs) == ([("glue", "1.8.0", 2)], ("a", "b"))


@pytest.mark.parametrize(
    ("text", "day"),
    [("r-4.2-2023-02-01\n", "2023-02-01"), ("r-2019-04-10", "2019-04-10"), ("r-4.2", None), ("r-2023-13-01", None)],
)
def test_binder(text, day):
    lock = read("runtime.txt", text)
    assert (lock and lock.snapshot) == day


@pytest.mark.parametrize(
    ("path", "text", "asked"),
    [
        (
            "pyproject.toml",
            '[project]\nkeywords = ["six"]\ndependencies = [\n  # "six",\n  "six",\n]\n'
            '[dependency-groups]\ndev = ["ruff"]\n',
            [("six", 5, False), ("ruff", 8, True)],
        ),
        (
            "pyproject.toml",
            '[tool.poetry.dependencies]\npython = "^3.9"\nsix = "^1"\n'
            '[tool.poetry.group.dev.dependencies]\nruff = "*"\n',
            [("six", 3, False), ("ruff", 5, True)],
        ),
        ("Pipfile", '[packages]\nsix = "*"\n[dev-packages]\nruff = "*"\n', [("six", 2, False), ("ruff", 4, True)]),
        (
            "setup.cfg",
            "[options]\ninstall_requires =\n  six>=1\n[options.extras_require]\ndev = ruff\n",
            [("six", 3, False), ("ruff", 5, True)],
        ),
        ("requirements.in", "# tools\nsix\n", [("six", 2, False)]),
        (
            "DESCRIPTION",
            "Package: study\nDepends: R (>= 4.1)\nImports:\n    cli (>=\n 3.0),\n    glue\nSuggests: knitr\n",
            [("cli", 4, False), ("glue", 6, False), ("knitr", 7, True)],
        ),
        (
            "rproject.toml",
            '[project]\ndependencies = [\n"cli",\n{name = "glue"}]\n',
            [("cli", 3, False), ("glue", 4, False)],
        ),
    ],
)
def test_manifests_give_each_request_its_line(path, text, asked):
    assert [(each.name, each.location.line, each.optional) for each in read(path, text, MANIFESTS).entries] == asked


@pytest.mark.parametrize(
    ("written", "allows"),
    [
        ("^1.2.3", (">=1.2.3,<2",)),
        ("^0.2.3", (">=0.2.3,<0.3",)),
        ("~1.2.3", (">=1.2.3,<1.3",)),
        ("1.2.* || >= 2 < 3", ("==1.2.*", ">=2,<3")),
        ("*", ()),
    ],
)
def test_poetry_constraints(written, allows):
    assert read("pyproject.toml", f'[tool.poetry.dependencies]\nsix = "{written}"\n').entries[0].allows == allows


_KEYS = st.sampled_from(["Packages", "default", "_meta", "a", "Version", "version", "Imports", "git", "file", "hashes"])
_VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=6), lambda inner: st.lists(inner) | st.dictionaries(_KEYS, inner)
)


@settings(max_examples=60, deadline=None, database=None)
@given(_VALUES)
@pytest.mark.parametrize("path", ["renv.lock", "Pipfile.lock"])
def test_json_of_any_shape_is_read_or_refused(path, value):
    if isinstance(value, dict):
        assert all(entry.location.line == 1 for entry in read(path, json.dumps(value)).entries)
    else:
        with pytest.raises(MalformedError):
            read(path, json.dumps(value))
