"""Which documents and scripts `quarto render` runs."""

import pytest

from tests.checks.verification.jobs import DIFF, in_r

WRITE = "write(mean(cars$dist), 'results/cars.txt')\n"
PAPER = f"```{{r}}\n{WRITE}```\n"
PROJECT = "project:\n  execute-dir: project\n"


def compares(audited, files, options=""):
    files = {"results/cars.txt": "1\n", "about.qmd": "```{r}\n1\n```\n"} | files
    return audited(files | in_r(f"quarto render {options}", DIFF)).gate("compares").status


@pytest.mark.parametrize(
    ("settings", "path", "is_rendered"),
    [
        ("", "paper/index.qmd", True),
        ("", "_paper/index.qmd", False),
        ("  render: ['*.qmd']\n", "paper/index.qmd", True),
        ("  render: [about.qmd, index.qmd]\n", "paper/index.qmd", False),
        ("  render: ['*.qmd', '!paper/']\n", "paper/index.qmd", False),
        ("  render: [paper]\n", "paper/index.qmd", True),
    ],
)
def test_only_the_documents_of_the_project_are_rendered(audited, settings, path, is_rendered):
    assert (compares(audited, {"_quarto.yml": PROJECT + settings, path: PAPER}) == "pass") is is_rendered


@pytest.mark.parametrize(("options", "status"), [("", "pass"), ("--profile web", "pass"), ("--profile ci", "unknown")])
def test_a_profile_may_turn_the_code_off(audited, options, status):
    profiles = {"_quarto-ci.yml": "execute:\n  eval: false\n", "_quarto-web.yml": "format: html\n"}
    assert compares(audited, {"_quarto.yml": PROJECT, "paper.qmd": PAPER} | profiles, options) == status


def test_a_script_is_run_before_the_rendering(audited):
    assert compares(audited, {"_quarto.yml": f"{PROJECT}  pre-render: fit.R\n", "fit.R": WRITE}) == "pass"
