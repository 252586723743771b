"""L2: adds to each image's tag the digest that it stands for today."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from reprolint.auditing.single import Audit
from reprolint.checks.environment.sources import definitions
from reprolint.commands.jobs import jobs
from reprolint.facts.environments import ImageName
from reprolint.facts.images import parse_reference
from reprolint.fix.lines import lines_of
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.model.location import Location
from reprolint.model.wording import listed
from reprolint.project.paths import folder_of
from reprolint.remote.http import HttpError, host_of
from reprolint.remote.registry import Registries

_RULE = "image-not-pinned"
_DEFAULT = re.compile(r"\s*(?:-\s|(?:ARG\s+|export\s+)?[\w.-]+\s*(?:[:?]?=|:\s))", re.IGNORECASE)


def pin(plan: Plan, options: Options) -> None:
    by_name: dict[str, list[ImageName]] = defaultdict(list)
    for image in dict.fromkeys(_moving(plan.audit)):
        by_name[image.resolved or ""].append(image)
    if by_name and not options.online:
        what = f"no digest is added to {listed(by_name, 3)}, because that takes a registry"
        plan.leave(what, "Run `reprolint fix --online`.", None, _RULE)
        return
    registries = Registries(options.hub_mirror)
    values: dict[Location, set[str]] = defaultdict(set)
    for name, images in by_name.items():
        for image in images:
            values[image.location].add(name)
    for images in by_name.values():
        if digest := _digest(plan, options, registries, images[0]):
            for image in images:
                _write(plan, image, digest, has_one_value=len(values[image.location]) == 1)


def _moving(audit: Audit) -> Iterator[ImageName]:
    """Those that the audit reports, and the containers of CI jobs that the repository does not build."""
    reported = {(finding.location, finding.subject) for finding in audit.report.findings if finding.rule == _RULE}
    own = {each.name for each in definitions(audit.project) if each.built and each.pulled}
    images = [
        *(image for each in definitions(audit.project) for image in each.images),
        *(of_jobs := [job.image for job in jobs(audit.project) if job.image and job.image not in own]),
    ]
    for image in images:
        is_wanted = image in of_jobs or (image.location, image.resolved) in reported
        if is_wanted and not image.unpinnable and parse_reference(image.resolved) and "@" not in (image.resolved or ""):
            yield image


def _digest(plan: Plan, options: Options, registries: Registries, image: ImageName) -> str | None:
    reference = parse_reference(image.resolved)
    assert reference
    try:
        options.notify(f"asking {host_of(registries.address(reference))} for the digest of {image.resolved}")
        resolved = registries.resolve(reference)
    except HttpError as error:
        how = f"`docker buildx imagetools inspect {image.resolved}` prints the digest. Add it after the tag and an @."
        plan.leave(f"{image.resolved} gets no digest: {error}", how, image.location, _RULE)
        plan.failed = True
        return None
    if not resolved.is_index:
        plan.cautions.append(f"{image.resolved} is published for one platform only, so its digest is too.")
    return resolved.digest


def _write(plan: Plan, image: ImageName, digest: str, has_one_value: bool) -> None:
    # One default can serve several places.
    if image not in _moving(plan.audit):
        return
    path = image.location.path
    dotenv = posixpath.join(folder_of(path), ".env")
    places = [(path, False), *[(dotenv, False)] * plan.project.exists(dotenv), *[(path, True)] * has_one_value]
    for file, as_written in places:
        files = plan.edited(file, partial(_with_digest, image, digest, as_written, file == path))
        if plan.propose(files, f"{file}: the digest of {image.resolved}", lambda audit: image not in _moving(audit)):
            return
    what = f"where {image.resolved} is spelled out was not found"
    plan.leave(what, f"Add `@{digest}` after its tag.", image.location, _RULE)


def _with_digest(image: ImageName, digest: str, as_written: bool, is_its_file: bool, text: str, _: str) -> str:
    """Where the name is used, or else where a variable gets it. `as_written`, after the variables that spell it."""
    lines = lines_of(text)
    start = (image.location.line or 1) - 1
    used = [index for index in range(start, len(lines)) if is_its_file and _continues(lines, start, index)]
    defaults = [index for index, line in enumerate(lines) if _DEFAULT.match(line)]
    name = re.escape(image.written if as_written else image.resolved or "")
    whole = re.compile(rf"(?:(?<![\w./:@-])|(?<=:-)|(?<=docker://)){name}(?![\w./:@$-])")
    for index in used if as_written else used + defaults:
        if (match := whole.search(lines[index])) and not re.search(r"(^|\s)#", lines[index][: match.start()]):
            lines[index] = f"{lines[index][: match.end()]}@{digest}{lines[index][match.end() :]}"
            return "".join(lines)
    return text


def _continues(lines: list[str], start: int, index: int) -> bool:
    return all(line.rstrip().endswith(("\\", "`", ":", ">-", ">")) for line in lines[start:index])
