import re

import pytest

from tests.manual.guides import blocks
from tests.support import CHECKOUT, git

PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("examples/*/*.md")])


def links_of(page):
    prose = re.sub(r"(?ms)^(`{3,}).*?^\1", "", page.read_text(encoding="utf-8"))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link]


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_every_link_leads_somewhere(page):
    broken = []
    for link in links_of(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md")} <= set(links_of(CHECKOUT / "README.md"))


def test_the_readme_shows_the_real_report(cli, repository):
    study = CHECKOUT / "examples/seedling-growth"
    files = (path for path in study.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    root = repository({path.relative_to(study).as_posix(): path.read_bytes() for path in files})
    subject = f"{root.name} @ {git(root, 'rev-parse', 'HEAD')[:7]}"
    report = cli(root).out.replace(subject, "seedling-growth @ ...")
    assert f"```text\n{report}```" in (CHECKOUT / "README.md").read_text(encoding="utf-8")


def test_the_rule_reference_is_current(cli):
    generated = cli("explain", "--format", "markdown").out
    assert (CHECKOUT / "docs/rules.md").read_text(encoding="utf-8") == generated, "run `make docs`"


def test_the_settings_and_the_policy_that_are_shown_can_be_used(cli, repository, tmp_path):
    (settings,) = (token.content for token in blocks("maintainers.md") if token.info == "toml")
    (policy,) = (token.content for token in blocks("editors.md") if token.info == "yaml")
    (tmp_path / "policy.yaml").write_text(policy)
    root = repository({".reprolint.toml": settings, "fit.py": "print(1)\n", "docker/Dockerfile": "FROM python\n"})
    assert "make tables" in cli(root, "--verbose").out
    assert "readme-missing" in cli(root, "--policy", tmp_path / "policy.yaml").out
