import subprocess

import pytest
from markdown_it import MarkdownIt

import reprolint
from reprolint.model.terms import QUALIFIERS
from reprolint.render.statement import paragraphs
from tests.support import VERIFIED, commit, git, needs

ODD = "a_b & 50% $x^2$ {~}#`[x](y)`<b>é漢"


@pytest.fixture
def odd_study(repository):
    return repository({f"{ODD}/fit.py": "import numpy\n", f"{ODD}/requirements.txt": "numpy==2.2.1\n"})


def test_it_names_the_rung_its_artifacts_the_commit_and_the_sense(cli, repository):
    root = repository(like=VERIFIED)
    text = cli("statement", root).out
    for part in ("L2 (pinned environment)", "requirements.txt", "Dockerfile", git(root, "rev-parse", "HEAD")):
        assert part in text
    assert "no run of it was observed" in text
    assert "National Academies" in text
    assert "TO FILL IN" not in text


def test_it_claims_no_pin_that_the_report_lacks(cli, repository):
    text = cli("statement", repository({"requirements.txt": "numpy\n"}, like=VERIFIED[:2])).out
    assert "L0 (locatable)" in text
    assert "are fixed by" not in text
    assert "is pinned by" not in text


def test_a_waived_gate_is_not_told_as_a_pin(cli, repository):
    files = {"b.py": "import scipy\n", ".reprolint.toml": 'exclude = ["b.py"]\n'}
    text = cli("statement", repository(files, like=VERIFIED[:1])).out
    assert "has waived: exclude b.py" in text
    assert "are fixed by" not in text


def test_every_qualifier_has_a_sentence():
    assert {*paragraphs.QUALIFIERS, "waived"} == set(QUALIFIERS)


@pytest.mark.parametrize("like", [[], VERIFIED[:1], VERIFIED])
def test_pasted_into_the_readme_it_raises_no_finding(cli, repository, like):
    root = repository({"fit.py": "import numpy\n"}, like=like)
    before = reprolint.audit(root).findings
    commit(root, {"README.md": cli("statement", root, "--format", "markdown", "--template").out})
    assert set(reprolint.audit(root).findings) <= set(before)


def test_markdown_shows_a_strange_name_as_it_is(cli, odd_study):
    tokens = MarkdownIt().parse(cli("statement", odd_study, "--format", "markdown").out)
    spans = [span for token in tokens for span in token.children or ()]
    assert {span.type for span in spans} == {"text", "code_inline"}
    assert f"{ODD}/requirements.txt" in [span.content for span in spans]


@needs("pdflatex")
def test_the_latex_compiles_with_no_package(cli, odd_study, tmp_path):
    body = cli("statement", odd_study, "--format", "latex", "--template").out
    (tmp_path / "paper.tex").write_text(f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}\n")
    command = ["pdflatex", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_one_languages_lock_is_not_blamed_for_another(cli, repository):
    text = cli("statement", repository({"plot.R": "library(lme4)\n"}, like=VERIFIED[:1])).out
    assert "requirements.txt (Python). No package versions are known to be fixed for the R code." in text


def test_it_says_exactly_which_files_it_describes(cli, repository):
    root = repository({"study/fit.R": 'groundhog::groundhog.library("lme4", "2024-07-04")\n'})
    (root / "study/more.R").write_text("print(1)\n")
    git(root, "add", "-A")
    text = cli("statement", root / "study", "--locator", "doi:10.5555/0001", "--template").out
    for part in ("at https://doi.org/10.5555/0001", "in the folder study;", "a working copy of commit"):
        assert part in text
    assert "fixed by the dated snapshot named in fit.R" in text
    assert "lme4 (R package) as of 2024-07-04" in text


def test_it_names_no_folder_on_an_authors_machine(cli, repository):
    text = cli("statement", repository({"fit.R": 'read.csv("/Users/someone/study/raw.csv")\n'}), "--template").out
    assert ("raw.csv" in text, "someone" in text) == (True, False)
