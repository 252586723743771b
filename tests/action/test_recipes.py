"""Our workflows, action.yml and the recipes in the docs, as their linters and a shell see them."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.action.recipes import recipe, recipes
from tests.forge import pipeline
from tests.support import CHECKOUT, COMMIT, SLUG, commit, git, needs, write

ACTION = yaml.safe_load((CHECKOUT / "action.yml").read_text())


@pytest.fixture
def workflows(tmp_path):
    """A repository with the Action, our workflows, and every workflow in the docs, which here use that Action."""
    shutil.copytree(CHECKOUT / ".github", tmp_path / ".github")
    shutil.copy(CHECKOUT / "action.yml", tmp_path)
    git(tmp_path, "init", "-q")
    for page in (CHECKOUT / "README.md", *(CHECKOUT / "docs").rglob("*.md")):
        for number, text in enumerate(recipes(page)):
            if "jobs" in yaml.safe_load(text):
                write(tmp_path, {f".github/workflows/{page.stem}-{number}.yml": text})
    assert len(list(tmp_path.glob(".github/workflows/maintainers-*.yml"))) == 4
    return tmp_path


def assert_clean(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@needs("actionlint")
def test_actionlint_is_clean(workflows):
    assert_clean(workflows, "actionlint")
    # It knows the inputs and outputs of a local action only.
    for path in workflows.glob(".github/workflows/*"):
        path.write_text(path.read_text().replace(f"OWNER/reprolint@{COMMIT}", "./"))
    assert_clean(workflows, "actionlint")


@needs("zizmor")
def test_zizmor_is_clean(workflows):
    assert_clean(workflows, "zizmor", "--offline", "--strict-collection", "--no-progress", ".")


def test_inputs_reach_the_shell_through_the_environment_only():
    steps = ACTION["runs"]["steps"]
    assert not any("${{" in step["run"] for step in steps)
    passed = {value for step in steps for value in step["env"].values()}
    assert {f"${{{{ inputs.{name} }}}}" for name in ACTION["inputs"]} <= passed


def test_the_docs_list_every_input_and_output():
    page = (CHECKOUT / "docs/maintainers.md").read_text(encoding="utf-8")
    section = page.partition("## The GitHub Action")[2].partition("\n## ")[0]
    listed = [line.split("`")[1] for line in section.splitlines() if line.startswith("| `")]
    assert listed == [*ACTION["inputs"], *ACTION["outputs"]]


@pytest.mark.parametrize(("change", "status"), [({"README.md": "A study.\n"}, 0), ({"plot.py": "import pandas\n"}, 1)])
@pytest.mark.parametrize("is_merge_request", [True, False])
def test_the_script_of_the_gitlab_recipe(hosted, tmp_path, change, status, is_merge_request):
    text = recipe("# .gitlab-ci.yml")
    verify = """
        verify:
          script:
            - docker build -t analysis .
            - docker run -v "$PWD/results:/work/results" analysis python fit.py
            - git diff --exit-code results
    """
    files = {".gitlab-ci.yml": text + yaml.dump(yaml.safe_load(verify)), "results/means.csv": "1.0\n"}
    site = hosted(files, like=("python-l1", "python-image"))
    git(site.root, "remote", "set-url", "origin", f"https://gitlab.example.org/{SLUG}.git")
    base, head = git(site.root, "rev-parse", "HEAD"), commit(site.root, change)
    site.forge.pipelines = [pipeline(head, ("verify", "success"), ("reprolint", "running"))]
    variables = site.forge.gitlab_environment() | {"CI_PIPELINE_ID": "1", "CI_COMMIT_SHA": head}
    if is_merge_request:
        variables["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = base
        site.forge.pipelines[0]["source"] = "merge_request_event"
    installed = f'reprolint() {{ PYTHONPATH="{CHECKOUT}" "{sys.executable}" -P -m reprolint "$@"; }}'
    script = "\n".join([installed, *yaml.safe_load(text)["reprolint"]["script"][1:]])
    done = subprocess.run(
        ["sh", "-ec", script], cwd=site.root, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    level = "L0 locatable" if status else "L3 verified"
    assert done.returncode == (status and is_merge_request), done.stdout + done.stderr
    assert done.stdout.splitlines()[0].endswith(level)
    assert level in json.loads((site.root / "gl-code-quality.json").read_text())[0]["description"]
