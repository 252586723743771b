"""The Action as a runner runs it. Each run installs the locked packages anew, so there are few."""

import json
import os
import subprocess
import textwrap
from types import SimpleNamespace

import pytest

from tests.action.hosting import NUMBER
from tests.action.recipes import published, recipe
from tests.forge import TOKEN
from tests.support import COMMIT, commit, needs, workflow_run, write

pytestmark = needs("act")

# No Docker, no server on an outer address, and no look for a newer act.
ON_THIS_MACHINE = (
    "-P ubuntu-24.04=-self-hosted --no-cache-server --cache-server-addr 127.0.0.1 --artifact-server-addr 127.0.0.1 "
    "--container-daemon-socket - --action-offline-mode"
)


@pytest.fixture
def project(tmp_path):
    return published(tmp_path / "reprolint")


@pytest.fixture
def act(tmp_path, project):
    def run(workspace, site, event=None, *options):
        (tmp_path / "event.json").write_text(json.dumps(event or {}))
        command = ["act", "pull_request" if event else "push", *ON_THIS_MACHINE.split(), "--json", *options]
        command += ["--eventpath", tmp_path / "event.json", "--secret", f"GITHUB_TOKEN={TOKEN}", "--insecure-secrets"]
        command += ["--local-repository", f"OWNER/reprolint@{COMMIT}={project}"]
        command += [f"--env={name}={value}" for name, value in site.environment().items()]
        variables = {name: str(tmp_path / "act") for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME")}
        variables = os.environ | variables | {"ACT_DISABLE_VERSION_CHECK": "1"}
        done = subprocess.run(command, cwd=workspace, env=variables, capture_output=True, text=True, check=False)
        lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        log = "\n".join(line["msg"].rstrip() for line in lines) + done.stderr
        # act was told not to hide the token, so that a leak would show.
        assert TOKEN not in log
        jobs = {line["jobID"]: line["jobResult"] for line in lines if "jobResult" in line}
        # act tells a summary once for the step and once more for the action around it.
        summary = "".join(dict.fromkeys(line["content"] for line in lines if line.get("command") == "summary"))
        return SimpleNamespace(jobs=jobs, log=log, summary=summary)

    return run


def test_a_pass_gives_outputs_and_a_missed_minimum_fails(hosted, act, tmp_path):
    more = f"""\
      id: audit
      with:
        sarif: true
    - env:
        RESULT: ${{{{ steps.audit.outputs.level }}}} ${{{{ steps.audit.outputs.qualifiers }}}}
        REPORT: ${{{{ steps.audit.outputs.report }}}}
        SARIF: ${{{{ steps.audit.outputs.sarif }}}}
      run: |
        grep -q unseeded-rng "$REPORT"
        grep -q unseeded-rng "$SARIF"
        test -z "$(git status --porcelain --ignored)"
        echo "passed with $RESULT"
    - uses: OWNER/reprolint@{COMMIT}
      with:
        path: my $(study)
        min-level: L2
    """
    workflow = recipe("name: reprolint") + textwrap.indent(textwrap.dedent(more), " " * 6)
    workflow = workflow.replace("jobs:", "env:\n  PYTHONPATH: .\n  PIP_TARGET: packages\njobs:")
    # Modules that the job's folder or PYTHONPATH would put in the place of those that the Action uses.
    namesakes = {f"{name}.py": f"raise SystemExit('{name} of the study')\n" for name in ("reprolint", "pip", "venv")}
    files = {"draw.py": "import random\nrandom.random()\n", "my $(study)/fit.py": "print(1)\n"}
    site = hosted({".github/workflows/reprolint.yml": workflow} | files | namesakes)
    site.check_out(tmp_path / "workspace")
    run = act(tmp_path / "workspace", site)
    assert "passed with L1 unseeded-rng" in run.log, run.log
    assert run.summary.startswith("## reprolint: L1 pinned packages (unseeded randomness)")
    assert "::error title=reprolint below-min-level::the level is L1 and L2 is required" in run.log
    assert run.jobs == {"reprolint": "failure"}


def test_a_pull_request_that_lowers_the_level_fails_and_one_comment_says_so(hosted, act, tmp_path):
    workflow = recipe("name: comment")
    again = f"- uses: OWNER/reprolint@{COMMIT}\n  if: always()\n  with: {{comment: true, min-level: L1}}\n"
    site = hosted({".github/workflows/reprolint.yml": workflow + textwrap.indent(again, " " * 6)})
    event = site.propose({"plot.py": "import pandas\n"})
    site.check_out(tmp_path / "workspace", f"refs/pull/{NUMBER}/merge")
    run = act(tmp_path / "workspace", site, event)
    assert "::error file=plot.py,line=1,title=reprolint level-lowered::the level falls from L1 to L0" in run.log, (
        run.log
    )
    assert run.jobs == {"reprolint": "failure"}
    assert [call.method for call in site.forge.calls if call.body[:1] == b"{"] == ["POST", "PATCH"]
    (comment,) = site.comments
    assert "the level falls from L1 pinned packages to L0 locatable" in comment["body"]


@pytest.mark.parametrize("name", ["push", "pull_request"])
def test_l3_after_a_green_job(hosted, act, tmp_path, monkeypatch, name):
    write(tmp_path, {"bin/docker": '#!/bin/sh\n[ "$1" = build ] || echo 1.0 > results/means.csv\n'})
    (tmp_path / "bin" / "docker").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    site = hosted(like=("python-l1", "python-image", "python-workflow"))
    head = commit(site.root, {".github/workflows/verify.yml": recipe("name: verify")})
    event = site.propose({"plot.py": "import numpy\n"}) if name == "pull_request" else None
    head = event["pull_request"]["head"]["sha"] if event else head
    site.check_out(tmp_path / "workspace", f"refs/pull/{NUMBER}/merge" if event else "main")
    site.forge.private = True
    site.forge.runs = [workflow_run(head, None, jobs={"verify": "success", "reprolint": None}, event=name)]
    run = act(tmp_path / "workspace", site, event)
    assert run.jobs == {"verify": "success", "reprolint": "success"}, run.log
    assert run.summary.startswith("## reprolint: L3 verified")
    assert ("runs are not compared" in run.summary) == bool(event)


def test_the_project_passes_its_own_workflow(hosted, act, project):
    run = act(project, hosted(), None, "--workflows", ".github/workflows/reprolint.yml", "--matrix", "os:ubuntu-24.04")
    assert run.jobs == {"audit": "success"}, run.log
    assert run.summary.count("## reprolint: L1 pinned packages") == 2
