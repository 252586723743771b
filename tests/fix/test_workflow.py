import json
from types import SimpleNamespace

import pytest
import yaml

from reprolint.fix import source
from tests.fix.studies import CONFIGURED, committed, lint
from tests.support import CHECKOUT, COMMIT, DIGEST, WORKFLOW, git, needs

pytestmark = needs("actionlint", "zizmor")
BASELINE = {"results/means.csv": "1.0\n"}
RECIPE = "FROM python:3.12@<digest>\nWORKDIR /w\nCOPY . .\n{}\nRUN pip install -r requirements.txt\n"
SAVE = 'import numpy\nnumpy.savetxt("{}", numpy.ones(4))\n'


@pytest.fixture
def study(repository):
    return lambda files=(): repository(BASELINE | dict(files), like=["python-l1", "python-image"])


@pytest.mark.parametrize(
    ("files", "arguments", "line"),
    [
        ({}, [], "analysis python fit.py"),
        ({"Makefile": "results/means.csv: fit.py\n\tpython fit.py\n"}, [], "analysis make -B"),
        ({"Makefile": "help:\n\t@echo all\nall:\n\tpython fit.py\n"}, [], "analysis make -B all"),
        ({"Snakefile": 'rule fit:\n    output: "results/means.csv"\n    shell: "python fit.py"\n'}, [], "--forceall"),
        ({"run_all.sh": "set -e\npython fit.py\n", "other.py": "print(1)\n"}, [], "analysis bash run_all.sh"),
        (
            {"fit.py": None, "2_b.py": SAVE.format("b.txt"), "10_a.py": SAVE.format("results/means.csv"), "b.txt": "1"},
            ["--only", "workflow"],
            "sh -c 'python 2_b.py && python 10_a.py'",
        ),
        ({"other.py": "print(1)\n"}, ["--command", "python fit.py --note 'a: b #1'"], "--note 'a: b #1'"),
        (
            {"fit.py": SAVE.format("new results/-a: b.csv"), "new results/-a: b.csv": "1"},
            [],
            "mv 'new results/-a: b.csv'",
        ),
        (
            {"fit.py": "import numpy, sys\nnumpy.ones(4).dump(sys.stdin.read())\n"},
            ["--outputs", "results"],
            "mv results/",
        ),
        (
            {"Dockerfile": RECIPE.format('USER lab\nENTRYPOINT ["python"]')},
            [],
            "--entrypoint '' --workdir /w",
        ),
        (
            {"Dockerfile": RECIPE.format("RUN python -m venv .venv\nENV PATH=/w/.venv/bin:$PATH")},
            [],
            "/results:/w/results",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_command_and_its_outputs_are_found(study, fix, files, arguments, line):
    done = fix(root := study(files), *arguments)
    assert committed(root).outlook.startswith(CONFIGURED.partition(";")[0]), done.said
    assert line in (root / WORKFLOW).read_text()
    lint(root)


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"fit.py": 'open("results/means.csv", "w").write("1")\n'}, "python fit.py"),
        ({"fit.Rmd": '```{r}\nwrite.csv(1, "results/means.csv")\n```\n'}, """-e 'rmarkdown::render("fit.Rmd")'"""),
    ],
)
def test_code_that_needs_no_package(repository, fix, files, line):
    done = fix(root := repository(BASELINE | files), "--image", f"lab/tools@{DIGEST}")
    assert (committed(root).outlook, line in (root / WORKFLOW).read_text()) == (CONFIGURED, True), done.said


def test_docker_is_not_started_inside_the_image(study, fix):
    fix(root := study({"Makefile": "all:\n\tdocker build -t a .\n\tdocker run -v $(PWD):/work a python fit.py\n"}))
    assert "analysis python fit.py" in (root / WORKFLOW).read_text()


def test_a_manifest_gives_the_command(repository, fix):
    root = repository(
        {"results/results.json": "{}", "Dockerfile": "FROM python:3.12@<digest>\n"}, like=["claim-manifest"]
    )
    done = fix(root)
    assert "DOTLAB_SEED=7" in (root / WORKFLOW).read_text(), done.said


@pytest.mark.parametrize(
    ("files", "arguments", "told"),
    [
        ({"fit.py": "def fit():\n    import numpy\n"}, [], "was not found"),
        ({"results/means.csv": None}, [], "was not seen to write a committed table"),
        ({}, ["--command", "python fit.py || true"], "would verify nothing"),
        ({}, ["--command", "echo", "--outputs", "results"], "would verify nothing"),
        ({".github/compare_outputs.py": "print()\n"}, [], "is in the way"),
    ],
)
def test_no_workflow_is_written_that_would_not_verify(study, fix, files, arguments, told):
    done = fix(root := study(files), *arguments)
    assert (told in done.said, "configured" in done.said, (root / WORKFLOW).exists()) == (True, False, False), done.said


@pytest.mark.parametrize("edit", ["", "# Ours.\n"])
def test_an_old_comparer_is_replaced_unless_edited(study, fix, edit):
    fix(root := study())
    copy, job = root / ".github/compare_outputs.py", root / WORKFLOW
    today = copy.read_text(), job.read_text()
    old = (CHECKOUT / "tests/stored/comparer-1/compare_outputs.py.txt").read_text() + edit
    before = old, today[1].replace("--relative 1e-6", "--relative 1e-6 --absolute 1e-12")
    copy.write_text(before[0])
    job.write_text(before[1])
    committed(root)
    done = fix(root)
    assert (copy.read_text(), job.read_text()) == (before if edit else today), done.said


def test_figures_are_left_out_and_other_workflows_alone(study, fix):
    code = SAVE.format("results/means.csv") + 'open("results/plot.png", "wb").write(b"")\n'
    other = "on: push\njobs: {lint: {runs-on: ubuntu-24.04, steps: [{run: ls}]}}\n"
    done = fix(root := study({"fit.py": code, "results/plot.png": b"\0", WORKFLOW: other}))
    assert "leaves out 1 output (results/plot.png)" in done.said
    assert ((root / WORKFLOW).read_text(), committed(root).outlook) == (
        other,
        CONFIGURED.replace("1 output", "2 outputs"),
    )


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://github.com/example-lab/reprolint", "uses: example-lab/reprolint@"),
        ("https://example.org/r.git", "git+https://example.org/r.git@"),
    ],
)
def test_a_known_source_is_used(study, fix, url, line):
    done = fix(root := study(), "--source", f"{url}@{COMMIT}")
    assert (line + COMMIT in (root / WORKFLOW).read_text(), "is skipped" in done.said) == (True, False)
    assert yaml.safe_load((root / ".pre-commit-config.yaml").read_text())["repos"][0]["rev"] == COMMIT
    assert committed(root).outlook == CONFIGURED
    lint(root)


def test_an_unknown_source_is_reported(study, fix):
    assert "Set the CI variable REPROLINT_SOURCE" in fix(study()).said


def test_the_source_is_where_pip_got_it_without_the_password(monkeypatch):
    def installed(record):
        found = SimpleNamespace(read_text=lambda _: record and json.dumps(record))
        monkeypatch.setattr(source.metadata, "distribution", lambda _: found)
        return source.installed_from()

    commit = {"vcs_info": {"commit_id": COMMIT}}
    assert installed({"url": "https://me:secret@example.org/r.git", **commit}) == source.Source(
        "https://example.org/r", COMMIT
    )
    assert [installed(each) for each in (None, {"url": "file:///r", **commit}, {"url": "file:///r"})] == [None] * 3


@pytest.mark.parametrize("earlier", [None, "stages: [build]\nlint:\n  stage: build\n  script: [ls]"])
def test_gitlab(study, fix, earlier):
    root = study({".gitlab-ci.yml": earlier})
    git(root, "remote", "set-url", "origin", "git@gitlab.example.org:lab/study.git")
    done = fix(root)
    assert (committed(root).outlook, (root / ".github").exists()) == (CONFIGURED, False), done.said
    text = (root / ".gitlab-ci.yml").read_text()
    assert text.startswith(earlier or "verify-outputs:")
    assert all(isinstance(line, str) for line in yaml.safe_load(text)["verify-outputs"]["script"])


PACKAGES = "mkShell { packages = [ (python3.withPackages (ps: [ ps.numpy ])) ]; }"
TARBALL = f"https://github.com/NixOS/nixpkgs/archive/{COMMIT}.tar.gz"
NIXPKGS = {"type": "github", "owner": "NixOS", "repo": "nixpkgs", "rev": COMMIT}
NODES = {"root": {"inputs": {"nixpkgs": "nixpkgs"}}, "nixpkgs": {"locked": NIXPKGS, "original": NIXPKGS}}


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (
            {"shell.nix": f'with import (fetchTarball "{TARBALL}") {{}}; {PACKAGES}'},
            "nix-shell ./shell.nix --run 'python fit.py'",
        ),
        (
            {
                "flake.nix": f'{{ inputs.nixpkgs.url = "github:NixOS/nixpkgs/{COMMIT}"; outputs = {{ nixpkgs, ... }}: '
                f"{{ devShells.x86_64-linux.default = with nixpkgs.legacyPackages.x86_64-linux; {PACKAGES}; }}; }}",
                "flake.lock": json.dumps({"version": 7, "root": "root", "nodes": NODES}),
            },
            "nix develop . --command python fit.py",
        ),
        (
            {
                "compose.yaml": "services: {fit: {image: 'python:3.12@<digest>'}}\n",
                "fit.py": 'open("results/means.csv", "w").write("1")\n',
            },
            f"python:3.12@{DIGEST} python fit.py",
        ),
    ],
    ids=["nix-shell", "flake", "pulled image"],
)
def test_an_environment_with_no_dockerfile(repository, fix, files, line):
    root = repository(BASELINE | {"fit.py": SAVE.format("results/means.csv")} | files)
    done = fix(root, "--only", "workflow")
    assert committed(root).outlook == CONFIGURED, done.said
    assert line in (root / WORKFLOW).read_text()
    lint(root)
