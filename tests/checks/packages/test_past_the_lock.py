"""The lock holds what the code loads, and the code takes it from somewhere else."""

import pytest

from tests.checks.environment.studies import JULIA, STUDY, UV
from tests.support import notebook, only, places

HEADER = '# /// script\n# dependencies = ["numpy"]\n# ///\nimport numpy\n'


@pytest.mark.parametrize(
    ("lock", "files", "level"),
    [
        (UV, {}, "L0"),
        (UV, {"run.sh": "uv run fit.py\n"}, "L0"),
        (UV, {"run.sh": "uv run python fit.py\n"}, "L1"),
        (UV, {"fit.py.lock": UV["uv.lock"]}, "L1"),
        (UV, {"fit.py": "import helper\n", "helper.py": HEADER}, "L1"),
        (UV, {"README.md": "Run `uv run python fit.py`.\n"}, "L1"),
        (STUDY, {}, "L1"),
        (STUDY, {"Makefile": "all:\n\tuv run fit.py\n"}, "L0"),
        (STUDY, {"run.sh": "pipx run fit.py\n"}, "L0"),
        (STUDY, {"README.md": "Run `uv run fit.py`.\n"}, "L0"),
        (STUDY, {"fit.py": "#!/usr/bin/env -S uv run --script\n" + HEADER}, "L0"),
    ],
)
def test_a_script_that_lists_its_own_packages_needs_its_own_lock(audited, lock, files, level):
    assert audited(lock | {"fit.py": HEADER} | files).level == level


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("Pkg.activate(temp=true)", "L0"),
        ("Pkg.activate(; temp = true)", "L0"),
        ("Pkg.activate(mktempdir())", "L0"),
        ('Pkg.activate("lab"; shared=true)', "L0"),
        ('Pkg.activate("/home/lab/project")', "L1"),
        ('Pkg.activate("."; temp=false)', "L1"),
        ("Pkg.activate(@__DIR__)", "L1"),
    ],
)
def test_julia_can_leave_the_project(audited, line, level):
    assert audited(JULIA | {"fit.jl": f'using Pkg\n{line}\nPkg.add("Example")\nusing Example\n'}).level == level


def renv_lock(*names):
    entries = (f'"{name}": {{"Package": "{name}", "Version": "1.0", "Requirements": []}}' for name in names)
    return {"renv.lock": f'{{"R": {{"Version": "4.4.2"}}, "Packages": {{{", ".join(entries)}}}}}'}


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("pacman::p_load(digest, update = TRUE)", "L0"),
        ("pacman::p_load(digest, update = FALSE)", "L1"),
        ("librarian::shelf(digest, update_all = TRUE)", "L0"),
        ("BiocManager::install(ask = FALSE)\nlibrary(digest)", "L0"),
        ("renv::deactivate()\nlibrary(digest)", "L0"),
        ('reticulate::virtualenv_create("e", packages = c("numpy"))', "L0"),
        ('reticulate::py_install("numpy==1.26.4")', "L0"),
        ('reticulate::conda_install("e", "scipy")', "L0"),
        ('reticulate::py_install("numpy==2.2.1")', "L1"),
        ('reticulate::virtualenv_create("e", packages = FALSE, requirements = "requirements.txt")', "L1"),
        ('reticulate::virtualenv_install("e", readLines("requirements.txt"))', "L1"),
        ('if (nzchar(Sys.getenv("BARE"))) renv::deactivate()\nlibrary(digest)', "L1"),
        ("if (!require(digest)) BiocManager::install(ask = FALSE)\nprint(digest(1))", "L1"),
        ("leave <- function() renv::deactivate()\nlibrary(digest)", "L1"),
        ('reticulate::virtualenv_create("e", requirements = "requirements.txt")', "L1"),
        ('if (!reticulate::py_module_available("numpy")) reticulate::py_install("numpy")', "L1"),
    ],
)
def test_r_can_replace_what_is_locked(audited, line, level):
    lock = renv_lock("digest", "pacman", "librarian", "reticulate", "BiocManager")
    assert audited(STUDY | lock | {"model.R": line + "\n"}).level == level


@pytest.mark.parametrize(
    ("path", "code", "is_warned"),
    [
        ("fit.py", 'import sys; sys.path.insert(0, "/lab/env/lib/python3.9/site-packages"); import numpy', True),
        ("fit.py", 'import sys; sys.path.insert(0, "src"); import numpy', False),
        ("model.R", '.libPaths(c("~/R/library", .libPaths())); library(digest)', True),
        ("model.R", 'library(digest, lib.loc = "/lab/rlibs")', True),
        ("model.R", '.libPaths("library"); library(digest)', False),
        ("model.R", '.libPaths(file.path(getwd(), "library")); library(digest)', False),
        ("model.R", "print(.libPaths()); library(digest)", False),
    ],
)
def test_a_library_outside_the_repository_is_warned_of(audited, path, code, is_warned):
    report = audited(STUDY | renv_lock("digest") | {path: code + "\n"})
    assert (report.level, places(report, "outside-library")) == ("L1", [f"{path}:1"] * is_warned)


@pytest.mark.parametrize(("earlier", "level"), [('["fresh"]', "L0"), ("[]", "L1")])
def test_a_task_of_pixis_can_upgrade_before_the_analysis(audited, earlier, level):
    tasks = f'[tasks]\nfit = {{cmd = "python fit.py", depends-on = {earlier}}}\nfresh = "pip install -U numpy"\n'
    assert audited(STUDY | {"pixi.toml": tasks}).level == level


def test_a_notebook_may_install_the_lock_from_a_folder_above(audited):
    report = audited(
        STUDY | {"notebooks/a.ipynb": notebook("%cd ..\n%pip install -r requirements.txt", "import numpy")}
    )
    assert (report.level, places(report, "optional-package-not-locked")) == ("L1", [])


def test_a_package_that_no_line_names_is_said_to_be_the_calls(audited):
    finding = only(audited(renv_lock("ggplot2") | {"a.R": "library(ggplot2)\ngeom_hex()\n"}), "package-not-locked")
    assert finding.message == "hexbin is not in renv.lock, and this call needs it"
    assert "library(hexbin)" in finding.remedy


@pytest.mark.parametrize(("held", "level"), [("cython<3", "L0"), ("numpy==2.2.1", "L1")])
def test_constraints_excuse_an_upgrade_only_of_what_they_pin(audited, held, level):
    script = "export PIP_CONSTRAINT=limits.cfg\npip install -U numpy\npython fit.py\n"
    assert audited(STUDY | {"run.sh": script, "limits.cfg": held + "\n"}).level == level


def test_a_script_with_no_suffix_may_be_started_by_uv(audited):
    script = "#!/usr/bin/env -S uv run --script\nopen('absent.csv')\n"
    assert audited({"fit": script, "run.sh": "./fit\n"}).preflight.status == "blocked"


SHELL = "import subprocess as sp, sys\ndef sh(line):\n    sp.run(line, shell=True)\n"


@pytest.mark.parametrize(
    ("helper", "call", "level"),
    [
        ("", "sh('pip install -U numpy')", "L0"),
        ("", "sh('pip install -r requirements.txt')", "L1"),
        ("", "sh('pip list')", "L1"),
        ("def go():\n    sh('pip install -U numpy')", "go()", "L0"),
        ("def get(name):\n    sp.check_call([sys.executable, '-m', 'pip', 'install', name])", "get('scipy')", "L0"),
        ("def get(name):\n    sp.check_call([sys.executable, '-m', 'pip', 'install', name])", "get('numpy')", "L1"),
        ("import importlib\ndef load(name):\n    return importlib.import_module(name)", "load('scipy')", "L0"),
        ("import importlib\ndef load(name):\n    return importlib.import_module(name)", "load('numpy')", "L1"),
    ],
)
def test_what_a_helper_in_another_file_is_told_to_install_or_load(audited, helper, call, level):
    files = {"helpers.py": f"{SHELL}{helper}\n", "more.py": f"from helpers import *\n{call}\n"}
    assert audited(files, like=["python-l1"]).level == level
