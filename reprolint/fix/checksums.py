"""Adds to SHA256SUMS the inputs that git does not fix. A sum that is there changes only on request."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from pathlib import Path

from reprolint.checks.data.inputs import SOURCES, Inputs, inputs
from reprolint.checks.data.made import Made
from reprolint.checks.data.model import Read, Write
from reprolint.checks.data.sums import files_meant
from reprolint.facts.data import Checksum
from reprolint.fix.lines import lines_of
from reprolint.fix.options import Options, known
from reprolint.fix.plan import Plan
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.wording import listed
from reprolint.project.paths import is_within, join, name_of
from reprolint.support.errors import UsageError

_PATH = "SHA256SUMS"
_MEANT_TO_CHANGE = re.compile(rf"{known('output-folders')}|.+\.(ya?ml|toml|ini|cfg)", re.IGNORECASE)


def record(plan: Plan, options: Options) -> None:
    for word in options.refresh:
        _refresh(plan, word)
    found, sums = inputs(plan.project), {}
    named = {checksum.path.removeprefix("./") for checksum in found.checksums}
    events = (event for source in SOURCES for event in source(plan.project))
    made = Made(plan.project, [event for event in events if isinstance(event, Write)])
    in_a_plain_folder = [] if plan.snapshot.history else found.without_sums()
    for path in filterfalse(
        _MEANT_TO_CHANGE.fullmatch, dict.fromkeys((*_outside_git(plan, found), *in_a_plain_folder))
    ):
        is_made = made.surely(read := Read(path, Location(path))) or made.likely(read)
        is_new = path not in (_PATH, *named, *plan.files) and path.isprintable() and "\\" not in path
        if is_new and not is_made and (digest := _digest(plan.root, path, "sha256")):
            sums[path] = digest
    if sums:
        lines = "".join(f"{digest}  {path}\n" for path, digest in sums.items())
        plan.propose(plan.extended(_PATH, lines), f"{_PATH}: the SHA-256 of {listed(sums, 3)}")


def _outside_git(plan: Plan, found: Inputs) -> Iterator[str]:
    """The inputs that lie in the folder, and that git ignores."""
    missing = (data.name for data in found.listed if data.origin == "missing" and not data.checksum)
    for name in (*missing, *(target for download in found.loose for target in download.targets)):
        pattern = join("", name.replace(HOLE, "*"))
        if pattern and not pattern.startswith(("*", "~", "/")) and "**" not in pattern:
            paths = (path.relative_to(plan.root).as_posix() for path in sorted(plan.root.glob(pattern)))
            yield from (path for path in paths if path not in plan.snapshot.entries and name_of(path)[0] != ".")


def _digest(root: Path, path: str, algorithm: str) -> str | None:
    """Nothing through a link, which may lead to any file of the user's."""
    file = root / path
    with suppress(OSError):
        if file.resolve() == file and file.is_file():
            with file.open("rb") as opened:
                return hashlib.file_digest(opened, algorithm).hexdigest()
    return None


def _refresh(plan: Plan, word: str) -> None:
    wanted, is_known = join("", word.replace("\\", "/")), False
    for checksum in inputs(plan.project).checksums:
        path = next(iter(files_meant(plan.project, checksum)), None) or join("", checksum.path)
        if wanted is None or not (path and is_within(path, wanted) and checksum.algorithm):
            continue
        if digest := _digest(plan.root, path, checksum.algorithm):
            files = plan.edited(checksum.location.path, partial(_with_digest, checksum, digest))
            plan.propose(files, f"{checksum.location.path}: a new sum for {path}")
            is_known = True
    if not is_known:
        raise UsageError(f"--refresh names {word}, where no file is here that has a recorded sum.")


def _with_digest(checksum: Checksum, digest: str, text: str, _: str) -> str:
    lines, at = lines_of(text), (checksum.location.line or 1) - 1
    old = re.compile(re.escape(checksum.digest), re.IGNORECASE)
    return "".join(lines[:at]) + old.sub(digest, "".join(lines[at:]), count=1) if digest != checksum.digest else text
