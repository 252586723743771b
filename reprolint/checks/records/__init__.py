"""Validates the repository's records, and holds its claim manifests against its files and history."""

from collections.abc import Iterator

from reprolint.checks.records.found import manifests, records
from reprolint.facts.data import Checksum
from reprolint.model.results import Result
from reprolint.project import Project


def check(project: Project) -> Iterator[Result]:
    if records(project):
        from reprolint.records.files import check_records

        yield from check_records(records(project))
    for file in manifests(project):
        from reprolint.checks.records.repository import against_repository

        yield from against_repository(project, file, file.path)


def manifest_checksums(project: Project) -> Iterator[Checksum]:
    if manifests(project):
        from reprolint.checks.records.evidence import checksums

        yield from checksums(project)
