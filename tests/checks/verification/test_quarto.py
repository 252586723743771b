"""Which documents and scripts `quarto render` runs."""

import pytest

from tests.checks.verification.jobs import DIFF, in_r
from tests.support import statuses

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


@pytest.mark.parametrize(
    "settings",
    [
        "  type: book\nmetadata-files: [_quarto-en.yml]\n",
        "  type: book\nprofile:\n  group: [[en, fr]]\n",
        "  type: manuscript\n  render: [about.qmd]\nmanuscript:\n  notebooks: [{notebook: paper.qmd}]\n",
        "  render: ['*.{qmd,md}']\n",
    ],
)
def test_the_ways_to_list_a_document(audited, settings):
    files = {"paper.qmd": PAPER, "_quarto-en.yml": "execute: {freeze: false}\nbook:\n  chapters: [paper.qmd]\n"}
    assert compares(audited, files | {"_quarto.yml": PROJECT + settings}) == "pass"


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("open('_site/.nojekyll', 'w')", "clear"),
        ("open('_site/paper.html').read()", "clear"),
        ("import os\nprint(os.environ['QUARTO_PROJECT_OUTPUT_FILES'])", "clear"),
        ("open('gone.csv').read()", "blocked"),
    ],
)
def test_a_script_after_the_rendering_has_the_pages(audited, script, status):
    files = {"_quarto.yml": f"{PROJECT}  type: website\n  post-render: post.py\n", "post.py": f"{script}\n"}
    report = audited(files | {"paper.qmd": PAPER, "results/cars.txt": "1\n"} | in_r("quarto render", DIFF))
    assert report.preflight.status == status


@pytest.mark.parametrize(
    ("settings", "is_shown"),
    [
        ("execute:\n  error: true\n", False),
        ("knitr:\n  opts_chunk: {error: true}\n", False),
        ("execute:\n  error: false\n", True),
    ],
)
def test_a_project_may_have_its_chunks_go_on_after_an_error(audited, settings, is_shown):
    files = {"results/cars.txt": "1\n", "paper.qmd": PAPER, "_quarto.yml": PROJECT + settings}
    report = audited(files | in_r("quarto render", DIFF))
    assert (statuses(report, "compares", "can-fail") == ["pass", "pass"]) is is_shown


@pytest.mark.parametrize(
    ("kind", "files", "is_credited"),
    [
        ("website", {"index.qmd": "```{r}\n1\n```\n"}, True),
        ("book", {"index.qmd": "```{r}\n#| eval: false\n1\n```\n"}, False),
        ("website", {"a/index.qmd": "```{r}\n1\n```\n", "a/_metadata.yml": "execute:\n  eval: false\n"}, False),
        ("website", {"index.qmd": PAPER, "results/cars.txt": "1\n"}, False),
        ("website", {"posts/a.qmd": PAPER, "results/cars.txt": "1\n"}, True),
        ("book", {"index.qmd": PAPER, "results/cars.txt": "1\n"}, True),
    ],
)
def test_a_build_stands_for_a_comparison_only_in_a_blog_or_book_that_runs(audited, kind, files, is_credited):
    report = audited(files | {"_quarto.yml": f"{PROJECT}  type: {kind}\n"} | in_r("quarto render"))
    assert (report.gate("compares").status == "pass") is is_credited
