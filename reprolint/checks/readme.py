"""Puts the README in the report."""

from collections.abc import Iterator

from reprolint.analysis.readme import readme
from reprolint.model.results import Result
from reprolint.project import Project


def check(project: Project) -> Iterator[Result]:
    yield from filter(None, [readme(project)])
