"""Which committed hash, if any, is for a file or a download."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from reprolint.checks.data.model import Download, Guard, Read
from reprolint.checks.data.names import Index, is_placed, is_vague, pattern, shown, suffix_of, tail
from reprolint.checks.data.sums import files_meant, home_of_a_name, places_meant
from reprolint.facts.data import Checksum
from reprolint.model.git import COMMIT
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import is_within, join, name_of, parents

_TOP = "<top>"
"""Paths are matched from their ends, so with this before both they must agree as a whole."""


class Cover:
    def __init__(
        self, project: Project, checksums: Sequence[Checksum], guards: Sequence[Guard], downloads: Sequence[Download]
    ) -> None:
        self.present: dict[str, str] = {}
        """What covers each file of the repository that has a hash."""
        self._bare: dict[str, list[tuple[str, Checksum]]] = defaultdict(list)
        """A bare name in a list is for a file at any depth of the folder that the list is of."""
        placed, unplaced, as_written = [], [], []
        for checksum in checksums:
            if files := files_meant(project, checksum):
                self.present[files[0]] = checksum.source
            elif not checksum.is_only_a_name and is_placed(checksum.path) and (places := places_meant(checksum)):
                if (home := home_of_a_name(checksum)) is not None:
                    self._bare[name_of(checksum.path)].append((home, checksum))
                placed += [(f"{_TOP}/{place}", checksum) for place in places]
                as_written.append((places[0] if checksum.source == "DVC" else checksum.path, checksum))
            else:
                unplaced.append((checksum.path, checksum))
        self._placed, self._unplaced, self._as_written = Index(placed), Index(unplaced), Index(as_written)
        self._unguarded = Counter(location.path for location in {download.location for download in downloads})
        for guard in guards:
            self._unguarded[guard.location.path] -= guard.count

    def of_file(self, path: str, reader: Location | None = None) -> str | None:
        """Where both have a place in the repository, a hash is for that place alone, and for no namesake."""
        places = _from_any_start(path, reader) if is_placed(path) else []
        own = (each for place in places for each in _named(self._placed, f"{_TOP}/{place}"))
        found = chain(own if places else _named(self._as_written, path), _named(self._unplaced, path))
        below = (each for home, each in self._bare[name_of(path)] if any(is_within(place, home) for place in places))
        return self._first(path, chain(found, below))

    def _first(self, path: str, found: Iterator[Checksum]) -> str | None:
        return self.present.get(path) or next((each.source for each in found), None)

    def of_download(self, download: Download, kept: Sequence[str], reads: Sequence[Read]) -> str | None:
        """`kept` are its committed copies, and `reads` those of what it saves or holds."""
        if COMMIT.search(download.name) and pattern("forge").search(download.name):
            return "a commit in its address"
        files = [target for target in download.targets if not is_vague(tail(target))]
        for path in (*kept, *files):
            if checksum := self.of_file(path, download.location):
                return checksum
        for name in (download.name, *([] if files else [name_of(shown(download.name))])):
            if checksum := self._of_an_address(name, is_saved=bool(files)):
                return checksum
        contents = [self.of_file(read.path, read.location) for read in reads]
        if contents and all(contents):
            return contents[0]
        return "a hash in the code" if self._unguarded[download.location.path] <= 0 else None

    def _of_an_address(self, name: str, *, is_saved: bool) -> str | None:
        """Its end stands for the file only where it is not known what that is saved as."""
        found = chain(_named(self._unplaced, name), () if is_saved else _named(self._as_written, name))
        return self._first(name, found)


def _named(index: Index[Checksum], path: str) -> Iterator[Checksum]:
    yield from index.same(path)
    yield from (checksum for checksum in index.above(path) if checksum.is_folder)
    yield from index.below(path) if not suffix_of(path) else ()


def _from_any_start(path: str, reader: Location | None) -> list[str]:
    """A script may be meant to start in another of the folders above it than the one that was taken."""
    folders = list(dict.fromkeys(("", *parents(reader.path if reader else ""))))
    rests = [path.removeprefix(f"{folder}/") for folder in folders]
    return list(dict.fromkeys(place for rest in rests for folder in folders if (place := join(folder, rest))))
