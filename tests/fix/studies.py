"""Studies to fix, and ways to look at the result."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import dockerfile
import yaml

import reprolint
from tests.support import CHECKOUT, WORKFLOW, commit, git, write

CONFIGURED = "verification is configured but not observed; 1 of 1 output compared in CI"

PYTHON_STUDY = {
    "analysis.py": """\
        from tabulate import tabulate

        heights = [float(line) for line in open("data/heights.csv")]
        with open("results/mean.csv", "w") as file:
            file.write(tabulate([len(heights), sum(heights) / len(heights)]) + "\\n")
        """,
    "data/heights.csv": "41\n44\n46\n",
    # The last digits are those of another machine.
    "results/mean.csv": "3,43.66666666666671\n",
}


def committed(root):
    """The audit of a fresh commit of everything."""
    commit(root)
    return reprolint.audit(root, rev="HEAD")


def contents(root):
    files = (path for path in root.rglob("*") if ".git" not in path.relative_to(root).parts)
    return {path.relative_to(root).as_posix(): path.is_file() and path.read_bytes() for path in files}


def lint(root):
    """Docker's parser, actionlint and zizmor on what is there."""
    for recipe in root.glob("*Dockerfile"):
        assert {step.cmd.lower() for step in dockerfile.parse_file(str(recipe))} <= set(dockerfile.all_cmds())
    for command in (
        (["actionlint"], ["zizmor", "--offline", "--strict-collection"]) if (root / WORKFLOW).exists() else ()
    ):
        done = subprocess.run([*command, WORKFLOW], cwd=root, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def run_job(root, image=None):
    """Run the shell steps of the job `verify` on a fresh clone. `image` holds files of the base image."""
    scratch = Path(tempfile.mkdtemp(dir=root.parent))
    git(scratch, "clone", "-q", root, "checkout")
    docker = scratch / "docker"
    docker.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{Path(__file__).parent}/stand_in_docker.py" "$@"\n')
    docker.chmod(0o755)
    steps = yaml.safe_load((root / WORKFLOW).read_text())["jobs"]["verify"]["steps"]
    variables = {"PATH": f"{scratch}:{os.environ['PATH']}", "RUNNER_TEMP": scratch, "IMAGE_ROOT": scratch / "image"}
    write(scratch / "image", image or {})
    script = f'pipx() {{ :; }}\nreprolint() {{ PYTHONPATH="{CHECKOUT}" "{sys.executable}" -m reprolint "$@"; }}\n'
    script += "\n".join(step["run"] for step in steps if "run" in step)
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(["bash", "-ec", script], cwd=scratch / "checkout", env=os.environ | variables, **output)
