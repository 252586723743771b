import shlex

import pytest

from reprolint.commands.installs import installations
from reprolint.commands.model import Command
from reprolint.commands.paths import CHECKOUT
from reprolint.facts.code import Snippet
from reprolint.languages import read_snippets
from reprolint.model.location import Location
from tests.support import COMMIT


def installed(line, **fields):
    return installations(Command(tuple(shlex.split(line)), Location("setup.sh", 1), **fields))


def installed_by_r(code, **fields):
    return installed("Rscript", programs=(read_snippets("r", "setup.R", [Snippet(code)]),), **fields)


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("pip3.12 --timeout 60 install -Ur a.txt --requirement=b.txt -rc.txt", ["a.txt", "b.txt", "c.txt"]),
        ("uv pip sync --python 3.12 a.txt", ["a.txt"]),
        ("uv --directory code sync --locked", ["code/uv.lock"]),
        ("uv run python fit.py --no-sync", ["uv.lock"]),
        ("pip-sync", ["requirements.txt"]),
        ("poetry install --without dev", ["poetry.lock"]),
        ("pdm sync -L other.lock", ["other.lock"]),
        ("pipenv install --deploy", ["Pipfile.lock"]),
        ("micromamba install -y -n base -f env.lock", ["env.lock"]),
        ("conda env create", ["environment.yml"]),
        ("conda-lock install -n fit locks/a.yml", ["locks/a.yml"]),
        ("pixi install --manifest-path code/pixi.toml", ["code/pixi.lock"]),
        ("rv sync", ["rv.lock"]),
    ],
)
def test_finds_the_lists(line, files):
    (found,) = installed(line)
    assert ([file.path for file in found.files], found.packages, found.resolves) == (files, (), False)


@pytest.mark.parametrize(
    "line",
    [
        "pip list",
        "pip install --dry-run -r a.txt",
        "uv run --no-sync fit.py",
        "apt-get update",
        "echo pip install x",
        "",
    ],
)
def test_other_commands_install_nothing(line):
    assert installed(line) == ()


def test_names_packages_with_their_specifiers():
    (found,) = installed(f"pip install -i https://x a[b]==1.2 'c>=1' d==1.* git+https://x/e.git@{COMMIT} -e . f.whl")
    assert [(p.name, p.exact) for p in found.packages] == [("a", True), ("c", False), ("d", False), ("e", True)]
    assert set(found.projects) == {".", "f.whl"}


def test_system_packages():
    (found,) = installed("apt-get -o A=b install -y g++ curl=7.88.1-10")
    assert (found.system, [(p.name, p.exact) for p in found.packages]) == (True, [("g++", False), ("curl", True)])


@pytest.mark.parametrize("line", ["uv sync -U", "poetry update", "pipenv install --skip-lock", "conda update --all"])
def test_solving_again(line):
    assert installed(line)[0].resolves


@pytest.mark.parametrize(
    ("line", "variables", "folder"),
    [
        ("pip install a", {}, None),
        ("pip install a", {"PATH": "/opt/venv/bin:/usr/bin"}, "/opt/venv"),
        ("env/bin/pip install a", {}, f"{CHECKOUT}/env"),
        ("uv pip install --system a", {}, None),
        ("uv sync", {}, f"{CHECKOUT}/.venv"),
        ("uv sync", {"UV_PROJECT_ENVIRONMENT": "/opt/v"}, "/opt/v"),
        ("poetry install", {}, None),
        ("poetry install", {"POETRY_VIRTUALENVS_IN_PROJECT": "true"}, f"{CHECKOUT}/.venv"),
    ],
)
def test_where_packages_go(line, variables, folder):
    assert installed(line, variables=variables)[0].folder == folder


def test_renv_uses_the_project_library_only_once_activated():
    (plain,) = installed_by_r('renv::restore(lockfile = "env/renv.lock")')
    assert ([file.path for file in plain.files], plain.folder) == (["env/renv.lock"], None)
    (active,) = installed_by_r("library(renv)\nactivate()\nrestore()", variables={"RENV_PATHS_CACHE": "/cache"})
    assert (active.folder, active.cache, active.location.line) == (f"{CHECKOUT}/renv/library", "/cache", 3)


def test_a_function_that_is_never_called_restores_nothing():
    assert installed_by_r("setup <- function() renv::restore()") == ()
    assert installed_by_r("setup <- function() renv::restore()\nsetup()")[0].tool == "renv"
