"""Every command of the manual is run, against an index and a registry on loopback."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fix.conftest import _loopback_only, _registries, index, registry  # noqa: F401
from tests.manual.guides import blocks, steps
from tests.support import CHECKOUT, commit, git, needs

PAGES = sorted(page.name for page in CHECKOUT.glob("docs/*.md") if page.name != "rules.md")
# The other pages start in reprolint's folder.
OWN_PROJECT = {"authors.md": "as-submitted", "maintainers.md": "seedling-growth", "records.md": "shade-claim"}


@pytest.mark.parametrize("page", PAGES)
def test_no_command_stands_where_it_would_not_be_run(page):
    others = (token.content for token in blocks(page) if token.info != "console")
    assert [text for text in others if re.search(r"(?m)^(\$ )?reprolint\b(?![:.])", text)] == []


@needs("docker-registry", "openssl", "bwrap")
@pytest.mark.usefixtures("registry")
@pytest.mark.parametrize("page", [page for page in PAGES if steps(page)])
def test_each_command_prints_what_is_shown(page, tmp_path):
    source, inner = (f"examples/{OWN_PROJECT[page]}", "") if page in OWN_PROJECT else ("examples", "examples")
    folder = tmp_path / "projects/start"
    shutil.copytree(CHECKOUT / source, folder / inner, ignore=shutil.ignore_patterns("out", "__pycache__"))
    git(folder, "init", "-q")
    commit(folder)

    script = "".join(f'{command} 2>&1\necho "<status $?>"\n' for command, *_ in steps(page))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = os.environ | {"PATH": path, "PYTHONPATH": str(CHECKOUT), "PYTHONUTF8": "1"}
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=variables, capture_output=True, check=True)
    answers = re.findall(r"(?s)(.*?)<status (\d+)>", done.stdout.decode())
    for (command, *shown), (printed, status) in zip(steps(page), answers, strict=True):
        # One of the example submissions does not meet the policy.
        assert int(status) == ("--policy" in command), f"{command}\n{printed}"
        for part in (part for line in shown for part in line.split("...")):
            assert " ".join(part.split()) in " ".join(printed.split()), f"{command}\n{printed}"
