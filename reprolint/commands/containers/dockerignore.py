"""Whether .dockerignore keeps a file out of the image that its folder was copied into."""

import posixpath
import re

from reprolint.commands.model import File
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import is_within, parents
from reprolint.support.patterns import MOST_WILDCARDS, glob_expression


def left_out_by(project: Project, file: File) -> Location | None:
    """The line that keeps it out."""
    image = file.private_to.image if file.private_to else None
    if image is None or image.recipe is None or image.recipe.kind != "Dockerfile":
        return None
    sources = [link.source for link in image.copies if link.source is not None and is_within(file.path, link.source)]
    # A build that names an ignored file stops. One that comes with its folder, or by a wildcard, goes missing unseen.
    if not sources or any(link.source == file.path and not link.by_pattern for link in image.copies):
        return None
    folder = min(sources, key=len)
    for context in (folder, *parents(folder)):
        for path in (f"{image.recipe.path}.dockerignore", posixpath.join(context, ".dockerignore")):
            if (text := project.text(path)) is not None:
                line = _ignoring(text, file.path.removeprefix(context).lstrip("/"))
                return Location(path, line) if line else None
    return None


def _ignoring(text: str, path: str) -> int | None:
    """Unlike git's, every pattern starts at the root, and the last that matches decides."""
    for number, line in reversed(list(enumerate(text.split("\n"), 1))):
        pattern = posixpath.normpath(line.strip().removeprefix("!")).lstrip("/")
        if line.startswith("#") or pattern.count("*") > MOST_WILDCARDS:
            continue
        if re.fullmatch(f"{glob_expression(pattern, classes=True)}(?:/.*)?", path):
            return None if line.strip().startswith("!") else number
    return None
