"""Readers of CI definitions and of their runs.

A definition can draw on other files, so it is read in two steps: each file to a tree, then the trees to jobs.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module

from msgspec import Struct

from reprolint.facts.ci import Job
from reprolint.model.git import Remote
from reprolint.readers.formats import MEGABYTE, Format
from reprolint.readers.text import decode
from reprolint.readers.tree import Tree
from reprolint.support.patterns import MOST_WILDCARDS, glob_expression

Load = Callable[[str], Tree | None]
"""Gives the tree of another file of the repository, or None when it cannot be had."""

DEFINITION: Format[Tree] = Format("readers.ci:read_definition", limit=MEGABYTE)


class Repository(Struct, frozen=True):
    remote: Remote | None = None
    paths: Sequence[str] = ()

    @property
    def name(self) -> str | None:
        """`owner/name`, where that is known."""
        return self.remote.slug if self.remote else None

    def matching(self, glob: str) -> list[str]:
        if glob.count("*") > MOST_WILDCARDS:
            return []
        return list(filter(re.compile(glob_expression(glob)).fullmatch, self.paths))


class System(Struct, frozen=True):
    entry_points: str
    """A regular expression for the paths that the forge itself reads."""
    module: str
    """Below this package. It has `read_jobs(path, load, repository)`."""

    def read_jobs(self, path: str, load: Load, repository: Repository) -> tuple[Job, ...]:
        jobs: Iterable[Job] = import_module(f"{__name__}.{self.module}").read_jobs(path, load, repository)
        return tuple(jobs)


SYSTEMS = (
    System(r"\.github/workflows/[^/]+\.ya?ml", "github.workflow"),
    System(r"\.gitlab-ci\.yml", "gitlab.pipeline"),
)
UNREAD = {
    "CircleCI": r"\.circleci/config\.ya?ml",
    "Travis CI": r"\.travis\.yml",
    "Azure Pipelines": r"\.?azure-pipelines\.ya?ml",
    "Jenkins": "Jenkinsfile",
    "Bitbucket Pipelines": r"bitbucket-pipelines\.yml",
    "Woodpecker": r"\.woodpecker(/[^/]+)?\.ya?ml",
    "Forgejo Actions": r"\.(forgejo|gitea)/workflows/[^/]+\.ya?ml",
    "Buildkite": r"\.buildkite/pipeline\.ya?ml",
    "Drone": r"\.drone\.yml",
    "AppVeyor": r"\.?appveyor\.yml",
}
"""Services whose definitions are known by their paths alone."""


def read_definition(path: str, data: bytes) -> Tree:
    from reprolint.readers.yaml_tree import read_yaml_documents

    documents = read_yaml_documents(decode(data))
    first = next(documents, Tree())
    # GitLab declares a file's inputs in a document before it.
    return Tree(dict([*first.items(), *next(documents, Tree()).items()]), first.line) if "spec" in first else first
