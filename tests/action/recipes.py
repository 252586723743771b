"""What users get: the project as a repository, and the YAML that the docs tell them to copy."""

import shutil

from markdown_it import MarkdownIt

from tests.support import CHECKOUT, COMMIT, commit, git


def recipes(page):
    """Each block of YAML, with a commit id in the place of the placeholder."""
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [token.content.replace("COMMIT\n", f"{COMMIT}\n") for token in tokens if token.info in ("yaml", "yml")]


def recipe(first_line):
    (found,) = (text for text in recipes(CHECKOUT / "docs/maintainers.md") if text.startswith(f"{first_line}\n"))
    return found


def published(folder):
    """A repository of the project as it is now, uncommitted changes included."""
    for name in git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git(folder, "init", "-q", "-b", "main")
    commit(folder)
    return folder
