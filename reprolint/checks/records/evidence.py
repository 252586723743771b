"""What a claim manifest tells the ladder: the image in which the analysis runs, and the hashes of its data."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition, runs_analysis
from reprolint.checks.records.found import manifests
from reprolint.checks.records.subject import describes_this_code, starting_folder
from reprolint.commands.paths import on_host
from reprolint.commands.tracer import Tracer
from reprolint.facts.data import Checksum
from reprolint.facts.environments import ImageName
from reprolint.project import Project
from reprolint.records.files import RecordFile
from reprolint.records.manifests import is_placeholder


def images(project: Project) -> Iterator[Definition]:
    for file in _own(project):
        digest, command = file.root["environment"]["image_digest"], file.root["entrypoint"]["command"]
        if not digest.text or is_placeholder(digest.text) or not command.text:
            continue
        image = ImageName("the claim's image", digest.location, f"@{digest.text}")
        cwd = on_host(starting_folder(project, file.root, file.path))
        trace = Tracer(project).run(command.text, command.location, cwd=cwd)
        # A run has no network, so an install in the command restores nothing.
        session = tuple(each for each in trace if runs_analysis(project, each))
        yield Definition(
            project,
            "claim manifest's image",
            digest.location,
            (image,),
            image,
            pulled=True,
            session=session,
            paths=(file.path,),
            declared=True,
        )


def checksums(project: Project) -> Iterator[Checksum]:
    """With no algorithm, since `dataset-hash-differs` verifies the committed ones."""
    for dataset in (dataset for file in _own(project) for dataset in file.root["datasets"]):
        if (digest := dataset["sha256"]).text and not is_placeholder(digest.text):
            for name in filter(None, (dataset["name"].text, dataset["url"].text)):
                yield Checksum(name, digest.location, "a claim manifest")


def _own(project: Project) -> list[RecordFile]:
    return [file for file in manifests(project) if describes_this_code(project, file.root, file.path)]
