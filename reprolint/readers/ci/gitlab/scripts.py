"""A job's scripts as GitLab's runner puts them together.

`before_script` and `script` share one shell, under `set -e` and `pipefail`. The runner echoes each entry before it runs
it, which discards the status of the one before: `a && b` fails the job for `a` only as the last entry.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from reprolint.facts.ci import Caveat, Step
from reprolint.model.location import Location
from reprolint.readers.ci.gitlab.configuration import at
from reprolint.readers.ci.gitlab.rules import Variables
from reprolint.readers.tree import Tree

_SHELL = ("bash", "-e", "-o", "pipefail")
_STATUS_CHECK = 'status_=$?; if [ "$status_" -ne 0 ]; then exit "$status_"; fi'


def is_true(text: str) -> bool:
    return text.lower() in ("true", "yes", "on", "1")


def steps_of(
    job: Tree, scripts: Mapping[str, Sequence[Tree]], variables: Variables, masked: Caveat | None
) -> Iterator[Step]:
    values = tuple((name, value) for name, value in variables.known.items() if value is not None)
    base = Step("", at(job, key=True), shell=_SHELL, variables=values, masked=masked)
    checks = is_true(variables.known.get("FF_ENABLE_BASH_EXIT_CODE_CHECK") or "")
    yield from _steps([*scripts["before_script"], *scripts["script"]], base, checks)
    if not scripts["script"]:
        reason = "it starts another pipeline" if job["trigger"] else "its script is not in the repository"
        yield replace(base, script="script", unfollowed=Caveat(reason, base.location))
    if after := scripts["after_script"]:
        ignored = Caveat("a failure in `after_script` does not fail the job", at(after[0]))
        yield from _steps(after, replace(base, masked=ignored), checks)


def _steps(entries: Sequence[Tree], base: Step, checks_status: bool) -> Iterator[Step]:
    groups = [(is_lost, list(group)) for is_lost, group in groupby(entries, lambda entry: entry.tag == "!reference")]
    for index, (is_lost, group) in enumerate(groups, 1):
        if is_lost:
            caveat = Caveat("a `!reference` leads to nothing that can be read", at(group[0]))
            yield replace(base, script="!reference", location=caveat.location, unfollowed=caveat)
            continue
        lines = [line for entry in group for line in _lines(entry, checks_status)]
        lines += [("echo", lines[-1][1])] if index < len(groups) else []
        texts, places = zip(*lines, strict=True)
        yield replace(base, script="\n".join(texts), location=places[0], lines=places)


def _lines(entry: Tree, checks_status: bool) -> Iterator[tuple[str, Location]]:
    start = at(entry)
    yield "echo", start
    for offset, text in enumerate(entry.text.strip().split("\n")):
        yield text, replace(start, line=(start.line or 1) + offset)
    if checks_status:
        yield _STATUS_CHECK, start
