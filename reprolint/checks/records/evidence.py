"""The claim manifests that speak of this code, and the hashes that they give for its data."""

from collections.abc import Iterator

from reprolint.checks.records.found import manifests
from reprolint.checks.records.subject import describes_this_code
from reprolint.facts.data import Checksum
from reprolint.project import Project
from reprolint.records.files import RecordFile
from reprolint.records.manifests import is_placeholder


def checksums(project: Project) -> Iterator[Checksum]:
    """With no algorithm, since `dataset-hash-differs` verifies the committed ones."""
    for dataset in (dataset for file in own_manifests(project) for dataset in file.root["datasets"]):
        if (digest := dataset["sha256"]).text and not is_placeholder(digest.text):
            for name in filter(None, (dataset["name"].text, dataset["url"].text)):
                yield Checksum(name, digest.location, "a claim manifest", is_only_a_name=True)


def own_manifests(project: Project) -> list[RecordFile]:
    return [file for file in manifests(project) if describes_this_code(project, file.root, file.path)]
