"""A manifest asks for a package from one place, and the lock has it from another."""

import pytest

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
