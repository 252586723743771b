"""The image in which a claim manifest says that the analysis runs."""

from collections.abc import Iterator

from reprolint.checks.environment.definition import Definition, runs_analysis
from reprolint.checks.records.evidence import own_manifests
from reprolint.checks.records.subject import starting_folder
from reprolint.commands.paths import on_host
from reprolint.commands.tracer import Tracer
from reprolint.facts.environments import ImageName
from reprolint.project import Project
from reprolint.records.manifests import is_placeholder


def images(project: Project) -> Iterator[Definition]:
    for file in own_manifests(project):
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
