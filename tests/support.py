"""Builds real repositories for tests, in the form that the catalogue's examples have."""

import hashlib
import io
import json
import os
import re
import shutil
import subprocess
import textwrap
import zipfile
from pathlib import Path

import pytest

import reprolint
from reprolint.model.rules import own_files
from reprolint.support.resources import RULES, load

DIGEST = "sha256:" + hashlib.sha256(b"image").hexdigest()
COMMIT = hashlib.sha1(b"commit").hexdigest()
SLUG = "example-lab/analysis"
CHECKOUT = Path(__file__).parent.parent
WORKFLOW = ".github/workflows/verify.yml"
VERIFIED = ["python-l1", "python-image", "python-workflow"]
"""The bases of a study that needs only a passing run to reach L3."""
L1_GATES = ("locked", "complete", "in-step")


def needs(*programs):
    """Skip a test where a real program is absent."""
    absent = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(absent), reason=f"needs {', '.join(absent)}")


def git(root, *arguments):
    return subprocess.run(["git", *arguments], cwd=root, check=True, capture_output=True, text=True).stdout.strip()


def write(root, files):
    """Text is dedented and its placeholders are filled, bytes are written as they are, and None removes a file."""
    for name, content in sorted(files.items(), key=lambda item: "<sha256:" in str(item[1])):
        path = root / name
        if content is None:
            path.unlink(missing_ok=True)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else _filled(root, content).encode())


def _filled(root, text):
    text = textwrap.dedent(text).replace("<digest>", DIGEST).replace("<commit>", COMMIT)
    return re.sub(r"<sha256:(.+?)>", lambda match: hashlib.sha256((root / match[1]).read_bytes()).hexdigest(), text)


def commit(root, files=None, message="Change the study"):
    write(root, files or {})
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", message)
    return git(root, "rev-parse", "HEAD")


def notebook(*cells, language="python"):
    code = [
        {"cell_type": "code", "execution_count": count, "metadata": {}, "outputs": [], "source": cell.splitlines(True)}
        for count, cell in enumerate(cells, 1)
    ]
    return json.dumps({"cells": code, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}, indent=1)


def workflow_run(sha, conclusion="success", number=1, jobs=None, **fields):
    """A run as GitHub lists it, with its jobs."""
    started = f"2026-03-{number:02}T09:00:00Z"
    jobs = [
        {"id": 10 * number + index, "name": name, "status": "completed" if ended else "in_progress"}
        | {"conclusion": ended, "started_at": started, "completed_at": ended and started, "run_attempt": 1}
        for index, (name, ended) in enumerate((jobs or {"verify": conclusion}).items())
    ]
    return {
        "id": number,
        "path": WORKFLOW,
        "head_sha": sha,
        "event": "push",
        "status": "completed" if conclusion else "in_progress",
        "conclusion": conclusion,
        "run_attempt": 1,
        "created_at": started,
        "html_url": f"https://github.com/{SLUG}/actions/runs/{number}",
        "repository": {"full_name": SLUG},
        "head_repository": {"full_name": SLUG},
        "jobs": jobs,
        **fields,
    }


def build(root, example):
    """Lay an example down at `root` and return the options to audit it with."""
    root.mkdir(parents=True)
    for base in example.get("like", ()):
        write(root, load(RULES / "example-bases.yaml")[base])
    write(root, own_files(example))
    for name, target in example.get("links", {}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        os.symlink(target, root / name)  # noqa: PTH211
    options = dict(example.get("options", {}))
    if example.get("git", True):
        git(root, "init", "-q", "-b", "main")
        if example.get("remote", True):
            git(root, "remote", "add", "origin", f"https://github.com/{SLUG}.git")
        for name in example.get("submodules", ()):
            (root / name).mkdir(parents=True)
            git(root, "update-index", "--add", "--cacheinfo", f"160000,{COMMIT},{name}")
        first = commit(root)
        for files in example.get("later", ()):
            commit(root, files)
        if example.get("shallow"):
            (root / ".git" / "shallow").write_text(git(root, "rev-parse", "HEAD") + "\n")
        if "run" in example:
            options["runs"] = root.with_name(f"{root.name}-runs.json")
            options["runs"].write_text(json.dumps({"workflow_runs": [workflow_run(first, example["run"])]}))
    write(root, example.get("uncommitted", {}))
    return options


def audit_example(root, example):
    return reprolint.audit(root, **build(root, example))


def places(report, rule):
    """Where a rule was found, as "path:line"."""
    found = [finding.location for finding in report.findings if finding.rule == rule]
    return [location and f"{location.path}:{location.line}" for location in found]


def statuses(report, *gates):
    return [report.gate(gate).status for gate in gates]


def only(report, rule):
    (finding,) = (finding for finding in report.findings if finding.rule == rule)
    return finding


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return data.getvalue()
