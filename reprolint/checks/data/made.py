"""Whether something in the repository writes a file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

from reprolint.analysis.codebase import codebase
from reprolint.checks.data.model import Read, Write
from reprolint.checks.data.names import Index, is_vague, overlap, pattern, shown, starred, suffix_of, tail
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import name_of
from reprolint.support.patterns import deferred

_DATE = deferred(r"\d{4}[-_.]?\d\d[-_.]?\d\d|\d\d[-_.]?\d\d[-_.]?\d{2,4}")
_SAVING = deferred(
    r"\s*(?![#*%]|//)\S.{0,120}?(?<![a-z])(save|write|export|dump|outsheet|to_(?!date|num))|\s*(save|write|export)"
)
_TEMPLATE = deferred(r"[a-z]{5,}[_-]")


class Made:
    def __init__(self, project: Project, writes: Sequence[Write], reads: Sequence[Read] = ()) -> None:
        self._project = project
        self._writes, self._reads = [write for write in writes if not write.is_guess], reads
        self._index = Index((write.path, write) for write in self._writes)
        self._guessed = Index((write.path, write) for write in writes if write.is_guess)

    def by_name(self, read: Read, path: str) -> bool:
        return _any_before(read, (write for write in self._index.same(path) if "*" not in name_of(starred(write.path))))

    def exactly(self, read: Read) -> bool:
        return _any_before(
            read, (write for write in self._index.same(read.path) if tail(write.path) == tail(read.path))
        )

    def surely(self, read: Read) -> bool:
        return _any_before(read, self._index.near(read.path))

    def likely(self, read: Read) -> bool:
        """By a function that no table knows, or by one that adds the suffix itself."""
        return _any_before(read, chain(self._index.same(read.path.rpartition(".")[0]), self._guessed.near(read.path)))

    def possibly(self, read: Read) -> bool:
        """Paths are often edited by hand between one step and the next."""
        name = shown(read.path)
        *folders, file = tail(name).split("/")
        if not pattern("raw").search(name):
            if pattern("output").search(name) and self._may_be_a_result(read, folders, file):
                return True
            if "*" not in file and (self._is_moved(file) or self._is_redated(read, folders, file)):
                return True
        if self._shares_a_template(read, file) or self._seems_saved(read, file):
            return True
        words = (*folders[-1:], re.split(r"[^a-z_]", file)[0][:5])
        return any(all(word in text for word in words) for text in self._generators)

    def _may_be_a_result(self, read: Read, folders: list[str], file: str) -> bool:
        # The folder for results is often an option, so a file of that name may be written to any.
        if "*" not in file and _any_before(read, self._index.same(file)):
            return True
        if any(overlap(file, end) for end in self._vague):
            return True
        results = {folder for folder in folders if pattern("results").fullmatch(folder)}
        alike = (write for end, write in self._ends if results and suffix_of(end) == suffix_of(file))
        return _any_before(read, (write for write in alike if not results.isdisjoint(tail(write.path).split("/")[:-1])))

    def _seems_saved(self, read: Read, file: str) -> bool:
        """A line that no run has reached, in another script, saves something under this name."""
        stem = file.rpartition(".")[0] or file
        if "*" in stem or len(stem) < 5 or pattern("stock-name").search(file):
            return False
        return any(place.path != read.location.path for place in self._saving_lines.get(stem.lower(), ()))

    @cached_property
    def _saving_lines(self) -> dict[str, list[Location]]:
        """Those that no run has reached, by each word in them."""
        found, reached = defaultdict(list), {write.location for write in self._writes}
        for program in codebase(self._project).analysis:
            text = (self._project.text(program.path) or "") if program.kind != "notebook" else ""
            for number, line in enumerate(text.lower().split("\n"), 1):
                if _SAVING.match(line) and (place := Location(program.path, number)) not in reached:
                    for word in set(re.findall(r"[\w-]{5,}", line)):
                        found[word].append(place)
        return found

    def _is_moved(self, file: str) -> bool:
        """Another script writes a file of this name, and does not make it from its namesake."""
        writers = {write.location.path for end, write in self._ends if end == file}
        if not writers or pattern("stock-name").search(file):
            return False
        return bool(writers - {other.location.path for other in self._reads if name_of(tail(other.path)) == file})

    def _is_redated(self, read: Read, folders: list[str], file: str) -> bool:
        """Another script writes it to the same folder under another date."""
        undated = _DATE.sub("", file)
        return undated != file and any(
            _DATE.sub("", end) == undated != end
            and write.location.path != read.location.path
            and tail(write.path).split("/")[-2:-1] == folders[-1:]
            for end, write in self._ends
        )

    def _shares_a_template(self, read: Read, file: str) -> bool:
        """`paste0("fits_", job, ".csv")` is written and read, and `job` is set by hand before each run."""
        start = _TEMPLATE.match(file)
        if start is None or not self._builds(read.location.path, start[0], file):
            return False
        return any(
            write.location.path != read.location.path and self._builds(write.location.path, start[0], end)
            for end, write in self._ends
            if start[0] in end and suffix_of(end) == suffix_of(file)
        )

    def _builds(self, path: str, start: str, name: str) -> bool:
        text = (self._project.text(path) or "").lower()
        return name not in text and any(start + end in text for end in ('"', "'", "{"))

    @cached_property
    def _ends(self) -> list[tuple[str, Write]]:
        return [(name_of(tail(write.path)), write) for write in self._writes]

    @cached_property
    def _vague(self) -> set[str]:
        ends = (tail(write.path) for write in self._writes)
        return {name_of(end) or "*" for end in ends if is_vague(end)}

    @cached_property
    def _generators(self) -> list[str]:
        """The text of the files that write code, in whose templates anything may be written."""
        paths = {write.location.path for write in self._writes if suffix_of(write.path) in ("py", "r", "jl", "sh")}
        return [(self._project.text(path) or "").lower() for path in paths]


def _any_before(read: Read, writes: Iterable[Write]) -> bool:
    """A script that reads a file and then overwrites it does not produce it."""
    return any(
        not (read.at_top and write.at_top and write.location.path == read.location.path)
        or write.location.order < read.location.order
        for write in writes
    )
