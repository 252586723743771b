"""The committed hashes, and whether the files that are present match them."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from reprolint.analysis.codebase import codebase
from reprolint.checks.data.model import Download, Event, Write
from reprolint.facts.data import Checksum, DataRecord
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.wording import listed
from reprolint.project import Project, derived
from reprolint.project.paths import folder_of, join, name_of, parents
from reprolint.readers.data import FORMATS, may_be_a_record
from reprolint.readers.data.pointers import read_pointer
from reprolint.readers.data.sums import digest_in
from reprolint.records.manifests import is_placeholder
from reprolint.snapshot.conversions import with_line_feeds
from reprolint.support.errors import UnreadableError
from reprolint.support.timing import time_limit

_SOURCE = re.compile(
    r"(?i)\.(sh|tex|bib|sty|cls|md|rst|typ|ya?ml|toml|lock|cfg|ini|mk)$|(make|docker)file$|requirements[^/]*$"
)
_FOLDER_OF_LISTS = re.compile(r"(?i)(check)?sums?|hash(es)?|md5s?|sha\d*|meta(data)?|manifests?")


@derived
def _records(project: Project) -> dict[str, DataRecord]:
    named = filter(may_be_a_record, project.paths)
    own = (path for path in named if codebase(project).role(path) not in ("vendored", "test", "web"))
    return project.read_all(FORMATS, [path for path in own if project.snapshot.entries[path].kind == "file"])


def recorded(project: Project) -> Iterator[Event]:
    for path, record in _records(project).items():
        yield from record.checksums
        yield from (Write(file, Location(path, line)) for file, line in record.outputs)
        yield from (Download(address, Location(path, line), (file,)) for address, file, line in record.downloads)


def malformed(project: Project) -> Iterator[Finding]:
    for path, record in _records(project).items():
        unfilled = (each.location.line or 1 for each in record.checksums if is_unfilled(project, each))
        if faults := sorted((*record.faults, *((line, "has a placeholder for a hash") for line in unfilled))):
            (line, fault), *others = faults
            repeats = tuple(Location(path, line) for line, _ in others)
            yield Finding(
                "checksum-malformed", f"this line {fault}", Location(path, line), subject=path, repeats=repeats
            )
    for path, problem in list(project.problems.items()):
        if problem.malformed and any(format.matches(path) for format in FORMATS[:3]):
            del project.problems[path]
            yield Finding("checksum-malformed", f"the file {problem.message}", problem.location, subject=path)


def files_meant(project: Project, checksum: Checksum) -> list[str]:
    """The files that are present at its path. A list is often written from the root and then kept in a folder."""
    written = checksum.path.replace("\\", "/")
    if re.match(r"/|[A-Za-z]:/", written):
        # The author's own full path. Its end must hold a folder, unless the file lies beside the list.
        *folders, name = written.split("/")
        ends = [
            *("/".join((*folders[at:], name)) for at in range(1, len(folders))),
            join(folder_of(checksum.location.path), name),
        ]
        return [end for end in ends if end and project.exists(end)][:1]
    return [path for path in places_meant(checksum) if project.exists(path)]


def places_meant(checksum: Checksum) -> list[str]:
    """Where in the repository a relative path may lead, likeliest first."""
    near, *above = (join(folder, checksum.path) for folder in parents(checksum.location.path))
    if may_be_a_record(checksum.location.path):
        # DVC's paths start at its own file, and a bare name such as README.md in a download's list is not our own.
        above = [] if checksum.source == "DVC" else above
        above = [join(home, checksum.path)] * bool(home) if (home := home_of_a_name(checksum)) is not None else above
    return list(dict.fromkeys(path for path in (near, *above) if path))


def home_of_a_name(checksum: Checksum) -> str | None:
    """For a bare name in a list: the folder whose files the list is of. Some keep their lists in a folder apart."""
    is_bare = not folder_of(join("", checksum.path) or checksum.path)
    if not (is_bare and may_be_a_record(checksum.location.path)) or checksum.source == "DVC":
        return None
    folder = folder_of(checksum.location.path)
    return folder_of(folder) if _FOLDER_OF_LISTS.fullmatch(name_of(folder)) else folder


def is_a_hash(text: str) -> bool:
    found = digest_in(text)
    return found is not None and not is_placeholder(found[1])


def is_unfilled(project: Project, checksum: Checksum) -> bool:
    """A placeholder for an absent file. One for a file that is present is a mismatch."""
    return is_placeholder(checksum.digest) and not files_meant(project, checksum)


def mismatches(project: Project, checksums: Iterable[Checksum]) -> Iterator[Finding]:
    wrong: dict[str, list[tuple[Checksum, str]]] = defaultdict(list)
    for checksum in checksums:
        paths = files_meant(project, checksum) if checksum.algorithm else []
        # A list cannot hold its own hash, and DVC notes the sources of a stage only to know when to run it again.
        if not paths or checksum.location.path in paths:
            continue
        if checksum.source == "DVC" and (codebase(project).is_own_code(paths[0]) or _SOURCE.search(paths[0])):
            continue
        project.consulted.update(paths)
        if all(_differs(project, path, checksum) for path in paths):
            wrong[checksum.location.path].append((checksum, paths[0]))
    for source, found in wrong.items():
        paths = list(dict.fromkeys(path for _, path in found))
        verb = "does not match its hash" if len(paths) == 1 else "do not match their hashes"
        first, *others = (checksum.location for checksum, _ in found)
        message = f"{listed(paths, 2)} {verb} in {name_of(source)}"
        related = tuple(map(Location, paths))
        yield Finding("checksum-mismatch", message, first, subject=paths[0], related=related, repeats=tuple(others))


def _differs(project: Project, path: str, checksum: Checksum) -> bool:
    """False also where it cannot be told."""

    def fits(chunks: Iterable[bytes]) -> bool:
        digest = hashlib.new(checksum.algorithm or "", usedforsecurity=False)
        for piece in chunks:
            digest.update(piece)
        return digest.hexdigest() == checksum.digest

    def differs() -> bool:
        start = next(chunks := snapshot.chunks(path), b"")
        if pointer := read_pointer(start):
            return pointer.algorithm == checksum.algorithm and pointer.digest != checksum.digest and not fits([start])
        if snapshot.entries[path].kind != "file" or fits(chain([start], chunks)):
            return False
        # Git converts the line ends of any file whose start has no zero byte.
        return b"\0" in start[:8000] or not any(
            fits(piece.replace(b"\n", end) for piece in with_line_feeds(snapshot.chunks(path)))
            for end in (b"\n", b"\r\n")
        )

    snapshot = project.snapshot
    question = f"{snapshot.entries[path].kind} differs from {checksum.algorithm} {checksum.digest}"
    try:
        with time_limit(0):
            return project.remembered(question, path, differs)
    except UnreadableError:
        return False
