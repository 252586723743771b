"""A manifest asks for a package from one place, and the lock has it from another."""

import json

import pytest

from tests.checks.environment.studies import JULIA
from tests.support import only

COMMIT, OTHER = "cd0a" * 10, "9f3b" * 10
ADDRESS = "https://example.org/lab/tools"
PROJECT = '[project]\nname = "study"\nversion = "0"\ndependencies = ["{}"]\n'
ENTRY = '[[package]]\nname = "tools"\nversion = "1.0"\n'


def with_uv(asked, locked):
    manifest = PROJECT.format("tools") + f"[tool.uv.sources]\ntools = {{ {asked} }}\n"
    return {"pyproject.toml": manifest, "uv.lock": f"version = 1\n{ENTRY}source = {{ {locked} }}\n"}


def with_poetry(asked, reference):
    source = f'type = "git"\nurl = "{ADDRESS}.git"\nreference = "{reference}"\nresolved_reference = "{COMMIT}"\n'
    return {
        "pyproject.toml": f"[tool.poetry.dependencies]\ntools = {{ {asked} }}\n",
        "poetry.lock": ENTRY + (f"[package.source]\n{source}" if reference else ""),
    }


def with_pip(asked, locked):
    return {"requirements.in": f"tools @ {asked}\n", "requirements.txt": f"tools{locked}\n"}


AT_V1, PUBLISHED = f'git = "{ADDRESS}?tag=v1#{COMMIT}"', 'registry = "https://example.org/simple"'


@pytest.mark.parametrize(
    "files",
    [
        with_uv(f'git = "{ADDRESS}", tag = "v2"', AT_V1),
        with_uv(f'git = "{ADDRESS}", tag = "v1"', f'git = "{ADDRESS}#{COMMIT}"'),
        with_uv(f'git = "{ADDRESS}", rev = "{OTHER}"', AT_V1),
        with_uv('git = "https://example.org/fork/tools", tag = "v1"', AT_V1),
        with_uv(f'git = "{ADDRESS}"', PUBLISHED),
        with_uv('path = "../tools"', PUBLISHED),
        with_poetry(f'git = "{ADDRESS}", tag = "v2"', "v1"),
        with_poetry(f'git = "{ADDRESS}", branch = "fix"', ""),
        with_pip(f"git+{ADDRESS}@fix", "==1.0"),
    ],
)
def test_another_source_is_out_of_date(audited, files):
    report = audited(files | {"fit.py": "import tools\n"})
    assert report.level == "L0"
    assert "asks for tools from " in only(report, "lock-out-of-date").message


@pytest.mark.parametrize(
    "files",
    [
        with_uv(f'git = "{ADDRESS}.git", tag = "v1"', AT_V1),
        with_uv('git = "ssh://git@example.org/Lab/tools", tag = "v1"', AT_V1),
        with_uv(f'git = "{ADDRESS}", branch = "fix/sums"', f'git = "{ADDRESS}?branch=fix%2Fsums#{COMMIT}"'),
        with_uv(f'git = "{ADDRESS}", rev = "{COMMIT[:8]}"', AT_V1),
        with_uv(f'git = "{ADDRESS}", marker = "sys_platform == \'win32\'"', PUBLISHED),
        with_uv('index = "own"', PUBLISHED),
        with_poetry('git = "git@example.org:lab/tools.git"', "HEAD"),
        with_poetry(f'git = "{ADDRESS}", tag = "v1"', "v1"),
        with_pip(f"git+{ADDRESS}.git@fix/sums#egg=tools", f" @ git+{ADDRESS}@{COMMIT}"),
    ],
)
def test_the_same_source_is_in_step(audited, files):
    assert audited(files | {"fit.py": "import tools\n"}).gate("in-step").status == "pass"


@pytest.mark.parametrize(
    ("remote", "status"),
    [("lab/tools@v1", "pass"), ("lab/tools", "pass"), ("lab/tools@v2", "fail"), ("github::fork/tools@v1", "fail")],
)
def test_remotes_against_renv(audited, remote, status):
    record = {"Package": "tools2", "Version": "1.0", "Source": "GitHub", "RemoteSha": COMMIT, "Requirements": []}
    record |= {"RemoteUsername": "lab", "RemoteRepo": "tools", "RemoteRef": "v1"}
    files = {
        "DESCRIPTION": f"Package: study\nImports: tools2\nRemotes: tools2={remote}\n",
        "renv.lock": json.dumps({"Packages": {"tools2": record}}),
        "fit.R": "library(tools2)\n",
    }
    assert audited(files).gate("in-step").status == status


@pytest.mark.parametrize(
    ("source", "status"),
    [(f'url = "{ADDRESS}.git", rev = "v1"', "pass"), (f'url = "{ADDRESS}", rev = "v2"', "fail")],
)
def test_julias_sources_against_its_manifest(audited, source, status):
    record = f'git-tree-sha1 = "{COMMIT}"\nrepo-rev = "v1"\nrepo-url = "{ADDRESS}"\nuuid = "1"\nversion = "1.0.0"\n'
    files = {
        "Project.toml": f'[deps]\nTools = "1"\n[sources]\nTools = {{{source}}}\n',
        "Manifest.toml": f'manifest_format = "2.0"\n[[deps.Tools]]\n{record}',
        "fit.jl": "using Tools\n",
    }
    assert audited(files).gate("in-step").status == status


@pytest.mark.parametrize(("then", "level"), [("", "L0"), (f"git -C ext/tools checkout {COMMIT}\n", "L1")])
def test_a_script_of_a_clone_needs_a_fixed_commit(audited, then, level):
    script = f"git clone {ADDRESS} ext/tools\n{then}python fit.py\npython ext/tools/sum.py\n"
    assert audited({"run_all.sh": script}, like=["python-l1"]).level == level


def test_a_registry_may_have_built_what_remotes_asks_for(audited):
    record = {"Package": "tools2", "Version": "1.0", "Source": "Repository", "Requirements": []}
    record |= {"RemoteUrl": f"{ADDRESS}2", "RemoteRef": "v1", "RemoteSha": COMMIT}
    files = {"DESCRIPTION": "Imports: tools2\nRemotes: lab/tools2@v1\n", "fit.R": "library(tools2)\n"}
    assert audited(files | {"renv.lock": json.dumps({"Packages": {"tools2": record}})}).level == "L1"


@pytest.mark.parametrize(("compat", "level"), [("0.5", "L1"), ("0.6", "L0")])
def test_a_workspaces_lock_must_meet_its_members(audited, compat, level):
    member = f'{JULIA["Project.toml"].partition("[compat]")[0]}\n[compat]\nExample = "{compat}"\n'
    files = {"Project.toml": '[workspace]\nprojects = ["scripts"]\n', "scripts/Project.toml": member}
    assert audited(JULIA | files).level == level
