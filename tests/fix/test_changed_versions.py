"""A recipe is at L2 if and only if its lines, run with the real tools, give the analysis the locked version."""

import os
import subprocess
import sys

import pytest

import reprolint
from tests.fix.test_installers import PROJECT, _installers  # noqa: F401
from tests.fix.test_optional_parts import SOURCES
from tests.support import DIGEST, commit, needs

CODE = 'import importlib.metadata\nimport tabulate\nprint(importlib.metadata.version("tabulate"))\n'
HEADER = '# /// script\n# dependencies = ["tabulate"]\n# ///\n'
PIP = "pip install -r requirements.txt"
LINES = [
    ("uv", "uv sync && uv add wcwidth && uv run fit.py", True),
    ("uv", "uv sync && uv add tabulate==1.0 && uv run fit.py", False),
    ("uv", "uv run --with tabulate fit.py", True),
    ("uv", "uv run --with tabulate==3.0 fit.py", False),
    ("uv", "uv run --with tabulate==3.0 python -V && uv run fit.py", True),
    ("uv", "export UV_RESOLUTION=lowest-direct && uv run fit.py", False),
    ("uv", "export UV_RESOLUTION=lowest-direct && uv run --frozen fit.py", True),
    ("uv", "uv sync && uvx --with tabulate python fit.py", False),
    ("header", "uv sync && uv run fit.py", False),
    ("header", "uv sync && uv run python fit.py", True),
    ("poetry", "poetry install && poetry add wcwidth && poetry run python fit.py", True),
    ("poetry", "poetry add tabulate@latest && poetry install && poetry run python fit.py", False),
    ("pip", f"{PIP} && pip install tabulate && python fit.py", True),
    ("pip", f"{PIP} && PIP_UPGRADE=1 pip install tabulate && python fit.py", False),
    ("pip", f"{PIP} && PIP_CONSTRAINT=requirements.txt pip install -U tabulate && python fit.py", True),
    ("pip", f"{PIP} && uv run fit.py", False),
    ("pip", f"{PIP} && uv run --no-project fit.py", True),
]


def manifest(tool, index, wanted):
    return PROJECT.format(f'dependencies = ["{wanted}"]') + SOURCES.get(tool, "").replace("INDEX", index.url)


@pytest.mark.parametrize(
    ("kind", "line", "is_kept"),
    [pytest.param(*each, marks=needs("poetry" if each[0] == "poetry" else "uv"), id=each[1]) for each in LINES],
)
def test_the_level_agrees_with_the_version_that_runs(repository, index, tmp_path, kind, line, is_kept):
    tool = "uv" if kind == "header" else kind
    recipe = f"FROM python:3.11@{DIGEST}\nWORKDIR /study\nCOPY . .\nCMD {line}\n"
    files = {"fit.py": HEADER * (kind == "header") + CODE, "Dockerfile": recipe, ".gitignore": ".venv\n"}
    root = repository(files | {"pyproject.toml": manifest(tool, index, "tabulate==2.0")})
    variables = os.environ | {"POETRY_VIRTUALENVS_IN_PROJECT": "true"}

    def run(script):
        done = subprocess.run(script, shell=True, cwd=root, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    if tool == "pip":
        run(f"{sys.executable} -m venv {tmp_path}/system && uv pip compile -o requirements.txt pyproject.toml")
        variables["PATH"] = f"{tmp_path}/system/bin:{variables['PATH']}"
    for wanted in ("tabulate==2.0", "tabulate>=1"):
        (root / "pyproject.toml").write_text(manifest(tool, index, wanted))
        run("true" if tool == "pip" else f"{tool} lock")
    commit(root)
    level = reprolint.audit(root).level
    assert (run(line).split()[-1] == "2.0", level == "L2") == (is_kept, is_kept)
