"""What each file holds as a job goes on: its committed bytes, a regenerated output, or something else."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_left, insort
from collections import UserDict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from reprolint.commands.containers.dockerignore import left_out_by
from reprolint.commands.model import Cause, Command, Container, File
from reprolint.interpreter.files import may_fit
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project, derived
from reprolint.project.paths import parents

MOST_COPIED = 5_000
"""Once a job has copied so many files, what a further copy holds is not known."""
_PATH = attrgetter("path")
_WILD = re.compile(f"[*?[{HOLE}]")


class Place(Struct, frozen=True):
    path: str
    """From the repository's root, or absolute when it lies outside. It may hold wildcards."""
    owner: Container | None = None
    """The container whose own file it is."""

    @classmethod
    def of(cls, file: File) -> Place:
        return cls(file.path, file.private_to)

    def below(self, name: str) -> Place:
        return replace(self, path=posixpath.join(self.path, name)) if name else self


class Maker(Struct, frozen=True, eq=False):
    """A command that runs analysis code."""

    command: Command
    path: str
    masked: Cause | None = None
    enters: bool = False
    """It starts the project's environment by itself."""


class Content(Struct, frozen=True):
    committed: str | None = None
    """The committed file that this is, or was made from. Beside `doubt`, what it may still be."""
    makers: tuple[Maker, ...] = ()
    """What regenerated it, and the inputs that it was regenerated from."""
    inputs: frozenset[str] = frozenset()
    """The committed files that its maker had read."""
    doubt: Cause | None = None
    """Why it may not have been regenerated."""
    written: Cause | None = None
    """The last command to put something here."""
    partial: Cause | None = None
    """Why it may no longer hold all that was written here, or all that it was made from."""
    removed: bool = False
    sums_of: tuple[Place, ...] = ()
    name: str = ""
    """Where the analysis wrote it."""

    @property
    def is_baseline(self) -> bool:
        return self.committed is not None and not self.makers and not self.doubt


def merged(contents: Iterable[Content]) -> Content:
    """What is made from several files is as fresh as the freshest."""
    contents = list(contents)
    partial = next((content.partial for content in contents if content.partial), None)
    if fresh := [content for content in contents if content.makers]:
        makers = tuple(dict.fromkeys(maker for content in fresh for maker in content.makers))
        return replace(min(fresh, key=lambda content: bool(content.doubt)), makers=makers, partial=partial)
    return replace(next((content for content in contents if content.is_baseline), Content()), partial=partial)


def place_of(command: Command, word: str) -> Place | None:
    """None when even its folder is unknown."""
    if not word or word.startswith(HOLE) or "://" in word:
        return None
    if HOLE in command.cwd and not word.startswith("/"):
        return None
    if file := command.file(word.replace(HOLE, "\0")):
        return Place(file.path.replace("\0", HOLE), file.private_to)
    return Place(posixpath.normpath(posixpath.join(command.cwd, word)), command.container)


def has_wildcard(path: str) -> bool:
    return bool(_WILD.search(path))


def fits(path: str, pattern: str) -> bool:
    fixed = _fixed_start(pattern)
    if path == pattern or fixed == pattern or not path.startswith(fixed):
        return path == pattern
    if "?" in pattern or "[" in pattern:
        return fnmatchcase(path, pattern.replace(HOLE, "*"))
    return may_fit(path, pattern.replace("*", HOLE))


@lru_cache(maxsize=2**12)
def _fixed_start(pattern: str) -> str:
    return _WILD.split(pattern, 1)[0]


class _Changes(UserDict[Place, Content]):
    """Also in the order of their paths, since a job that copies a repository changes very many."""

    def __init__(self) -> None:
        self._ordered: list[Place] = []
        self._seen: set[Place] = set()
        self.patterns: list[Place] = []
        super().__init__()

    def __setitem__(self, place: Place, content: Content) -> None:
        if place not in self._seen:
            self._seen.add(place)
            insort(self._ordered, place, key=_PATH)
            self.patterns += [place] * has_wildcard(place.path)
        self.data[place] = content

    def starting(self, start: str) -> Iterator[Place]:
        later = (self._ordered[at] for at in range(bisect_left(self._ordered, start, key=_PATH), len(self._ordered)))
        return filter(self.data.__contains__, takewhile(lambda place: place.path.startswith(start), later))


class Files:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.changed = _Changes()
        self._built_from: dict[Place, Content] = {}
        self._layers: dict[Container, None] = {}
        self._folders: dict[Place, bool] = {Place("/tmp"): True}
        """Whether each folder that the job has made or removed is there."""
        self._copied = 0
        self._links: list[tuple[Place, Place]] = []
        """Two names of one file or folder."""
        self.is_blurred = False
        """Something has run that may have made any file."""

    def is_all_known(self, place: Place) -> bool:
        """Whether a file that is not known to be here is surely absent."""
        above = (Place(path, place.owner) for path in (place.path, *parents(place.path)))
        around = (self.changed.get(other) for other in (*above, *self.changed.patterns) if covers(other, place))
        return not self.is_blurred and all(each is None or each.makers or each.removed for each in around)

    def note_build(self) -> None:
        """An image gets the host's files as they are when it is built."""
        self._built_from = dict(self.changed)
        self._layers.clear()

    def note_layer(self, container: Container | None) -> None:
        if container and container.building:
            self._layers[container] = None

    def _layers_below(self, owner: Container) -> list[Container]:
        """The steps of its image's build, latest first, after which nothing was copied in."""
        image = owner.image
        stage = image.recipe.stages[image.stage].location if image.recipe and image.stage is not None else None
        return [
            layer
            for layer in reversed(self._layers)
            if layer.location in (stage, owner.location) and layer.image.copies == image.copies
        ]

    def _baked(self, place: Place) -> Content | None:
        assert place.owner
        left = (self.changed.get(Place(place.path, layer)) for layer in self._layers_below(place.owner))
        return next(filter(None, left), None)

    def original(self, place: Place) -> Content | None:
        is_there = self._project.is_committed(place.path) and not (place.owner and _is_left_out(self._project, place))
        return Content(place.path) if is_there else None

    def at(self, place: Place) -> Content | None:
        """None when there is no such file."""
        content = self.changed.get(place)
        if content is None and place.owner:
            content = self._baked(place) or self._built_from.get(Place(place.path))
        content = content or self.original(place) or self._by_wildcard(place)
        return None if content is None or content.removed else content

    def within(self, place: Place) -> dict[Place, Content]:
        """The file at a place, the files in a folder, or those that a wildcard matches."""
        if not has_wildcard(place.path) and not self.is_folder(place) and (content := self.at(place)):
            return {place: content}
        found = {other: self.at(other) for other in self._candidates(place) if covers(place, other)}
        return {other: content for other, content in found.items() if content}

    def is_folder(self, place: Place) -> bool:
        return self._folders.get(place, place.path in self._project.folders) or any(
            other.owner is place.owner and not self.changed[other].removed
            for other in self.changed.starting(f"{place.path}/")
        )

    def make_folder(self, place: Place) -> None:
        self._folders[place] = True

    def write(self, place: Place, content: Content) -> None:
        """A wildcard writes the files that it matches, and stands for any new ones."""
        for other in [*self.within(place), *self.removed()] if has_wildcard(place.path) else ():
            if covers(place, other) and other.path.count("/") == place.path.count("/"):
                self._put(other, content)
        self._put(place, content)
        for own, other in (pair for names in self._links for pair in (names, names[::-1]) if covers(pair[0], place)):
            self._put(other.below(place.path.removeprefix(own.path).strip("/")), content)

    def append(self, place: Place, content: Content, location: Location) -> None:
        """What a committed file held stays at its start, where a check may read it."""
        before = merged(self.within(place).values())
        kept = Cause(
            f"this line adds to the committed {before.committed}, whose old contents stay in it",
            location,
            "Write the file anew, or delete it before the analysis.",
        )
        self.write(place, replace(content, partial=kept if before.is_baseline else before.partial or content.partial))

    def overwrite(self, place: Place, content: Content) -> None:
        for other in self.within(place) or (place,):
            self.changed[other] = content

    def remove(self, place: Place) -> None:
        self.changed.update(dict.fromkeys(self.within(place), Content(removed=True)))
        self._folders[place] = False
        self._links = [names for names in self._links if not any(covers(place, name) for name in names)]

    def link(self, source: Place, target: Place) -> None:
        """What is written under either name is then under both."""
        self._links += [(source, target)] * (len(self._links) < MOST_COPIED)

    def removed(self) -> list[Place]:
        """The committed files that the job has deleted."""
        return [place for place, content in self.changed.items() if content.removed and self.original(place)]

    def copy(
        self,
        source: Place | None,
        target: Place,
        cause: Cause,
        *,
        into: bool,
        doubt: Cause | None = None,
        links: bool = False,
    ) -> None:
        """With `into`, the source keeps its name inside the target. With `doubt`, a file that is there may stay."""
        is_vague = source and HOLE in source.path and HOLE in target.path
        found = self.within(source) if source and self._copied < MOST_COPIED and not is_vague else {}
        self._copied += len(found)
        if source is None or not found:
            name = posixpath.basename(source.path) if source and into else ""
            self.overwrite(target.below(name), Content(written=cause))
            return
        fixed = _WILD.split(source.path)[0]
        base = posixpath.dirname(fixed) if into or fixed != source.path else source.path
        for place, content in found.items():
            copy = target.below(place.path.removeprefix(base).strip("/"))
            if doubt and content.makers and (before := self.at(copy)) and not before.makers:
                content = replace(content, doubt=doubt, committed=before.committed)
            self.changed[copy] = replace(content, written=cause)
            if links:
                self.link(place, copy)

    def _put(self, place: Place, content: Content) -> None:
        before, content = self.at(place), replace(content, name=place.path)
        if not content.doubt or (before is None and has_wildcard(place.path)):
            self.changed[place] = content
        elif before is None:
            # If a file that is absent is not written after all, its comparison fails.
            self.changed[place] = replace(content, doubt=None)
        elif not before.makers:
            self.changed[place] = replace(content, committed=before.committed)

    def _by_wildcard(self, place: Place) -> Content | None:
        for other in filter(self.changed.__contains__, reversed(self.changed.patterns)):
            if other.owner is place.owner and HOLE in other.path and fits(place.path, other.path):
                return self.changed[other]
        return None

    def _candidates(self, place: Place) -> Iterator[Place]:
        start = _fixed_start(place.path)
        yield from (Place(path, place.owner) for path in _shipped_under(self._project, place.path))
        yield from list(self.changed.starting(start))
        if place.owner and (layers := self._layers_below(place.owner)):
            yield from (Place(other.path, place.owner) for other in self.changed if other.owner in layers)


@derived
def _is_left_out(project: Project, place: Place) -> bool:
    return left_out_by(project, File(place.path, place.owner)) is not None


@derived
def _sorted_paths(project: Project) -> list[str]:
    return sorted(project.snapshot.entries)


@derived
def _shipped_under(project: Project, pattern: str) -> list[str]:
    paths, start, outer = _sorted_paths(project), _fixed_start(pattern), Place(pattern)
    later = (paths[index] for index in range(bisect_left(paths, start), len(paths)))
    return [path for path in takewhile(lambda path: path.startswith(start), later) if covers(outer, Place(path))]


def covers(outer: Place, inner: Place) -> bool:
    if not inner.path.startswith(_fixed_start(outer.path)):
        return False
    if outer.owner is not inner.owner or inner.path.startswith("/") != outer.path.startswith("/"):
        return False
    return not outer.path or fits(inner.path, outer.path) or fits(inner.path, f"{outer.path}/*")
