"""The repository as the interpreter sees it."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.roles import table
from reprolint.analysis.settings_files import settings_in
from reprolint.commands.paths import CHECKOUT, below
from reprolint.facts.code import Need, Program, Snippet
from reprolint.interpreter.host import Kind
from reprolint.languages import MYST, read_snippets
from reprolint.project import Project, derived
from reprolint.project.modules import is_nowhere, local_modules, programs_at
from reprolint.project.paths import folder_of, name_of, parents
from reprolint.readers.environments import RECIPES
from reprolint.support.patterns import deferred

_SYSTEM = deferred(r"/(tmp|dev|proc|sys|usr|etc|opt|var|bin|lib|run|__github\w+)(/|$)|/$")
_PROSE = (".qmd", ".rmd", ".md", ".ipynb", ".rnw", ".tex")
"""Such a file with no code in it gives no program."""


class Checkout:
    """A fresh clone on somebody else's machine."""

    top = CHECKOUT
    follows_comparisons = looks_everywhere = False
    knows_environment = True

    def __init__(self, project: Project) -> None:
        self.project, self._index = project, _index(project)

    def inside(self, path: str) -> str | None:
        return below(path, self.top)

    def kind(self, path: str) -> Kind:
        inside, index = self.inside(path), self._index
        if inside is None:
            return "folder" if path in ("/", "/tmp") else "absent" if path.startswith("/tmp/") else "unknown"
        if inside in index.files:
            return "file"
        if inside in index.listings:
            return "folder"
        hiding = index.opaque and index.opaque.intersection((inside, *parents(inside)))
        return "unknown" if hiding and not self.link_to_elsewhere(inside) else "absent"

    def link_to_elsewhere(self, inside: str) -> tuple[str, str] | None:
        """A committed link on the way to a path that leads to one machine's own folders, and where to."""
        links = ((each, self.project.link_target(each)) for each in (inside, *parents(inside)))
        return next(((link, to) for link, to in links if to and to[0] == "/" and self.is_foreign(to)), None)

    def listing(self, folder: str) -> Sequence[str]:
        inside = self.inside(folder)
        return [self.top[1:]] * (not folder) if inside is None else self._index.listings.get(inside, ())

    def is_foreign(self, path: str) -> bool:
        """A container may have any folder mounted in it, unless the path is plainly somebody's own."""
        if self.inside(path) is not None or _SYSTEM.match(path):
            return False
        return not self._index.has_container or bool(re.match(table()["machine-paths"], path, re.VERBOSE))

    def named(self, name: str) -> Sequence[str]:
        return [f"{self.top}/{path}" for path in self._index.by_name.get(name.lower(), ())]

    def programs(self, path: str, language: str) -> Sequence[Program]:
        inside = self.inside(path)
        return () if inside is None else _programs(self.project, inside, language)

    def module(self, importer: Program, name: str) -> Sequence[str] | None:
        return local_modules(self.project, importer, Need(name, 1))

    def lacks_module(self, name: str) -> bool:
        return is_nowhere(self.project, name)

    def settings(self, path: str) -> object:
        return settings_in(self.project, self.inside(path) or "")

    def members(self, archive: str) -> Sequence[str] | None:
        return self._index.members.get(self.inside(archive) or "")

    def packages(self, language: str) -> Collection[str]:
        return packages_of(self.project, language)


def packages_of(project: Project, language: str) -> set[str]:
    programs = (each for each in codebase(project).analysis if each.language == language)
    return {
        need.name.partition(".")[0] if language == "python" else need.name for each in programs for need in each.needs
    }


class _Index:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.files: set[str] = set()
        self.opaque: set[str] = set()
        """Links and submodules, behind which anything may lie."""
        self.listings: dict[str, list[str]] = {"": []}
        self.members: dict[str, list[str]] = defaultdict(list)
        audited = set(project.paths)
        for path, entry in project.snapshot.entries.items():
            if entry.archive:
                self.members[entry.archive].append(path.removeprefix(f"{entry.archive}/"))
            if not entry.archive or path in audited:
                (self.files if entry.kind == "file" else self.opaque).add(path)
                self._list(path)
        for folder in project.snapshot.origin.empty_folders:
            archive = next((each for each in parents(folder) if each in self.members), None)
            if archive:
                self.members[archive].append(folder.removeprefix(f"{archive}/") + "/")
            if folder not in self.listings and (not archive or archive in self.listings):
                self.listings[folder] = []
                self._list(folder)

    def _list(self, path: str) -> None:
        for folder in parents(path):
            is_known = folder in self.listings
            self.listings.setdefault(folder, []).append(name_of(path))
            if is_known:
                return
            path = folder_of(path)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Installed libraries are not followed."""
        found, code = defaultdict(list), codebase(self._project)
        for path in sorted(self.files):
            if not path.endswith(".ado") or code.is_own_code(path):
                found[name_of(path).lower()].append(path)
        return found

    @cached_property
    def has_container(self) -> bool:
        return bool(self._project.matching(RECIPES))


@derived
def _index(project: Project) -> _Index:
    return _Index(project)


@derived
def _programs(project: Project, path: str, language: str) -> Sequence[Program]:
    """A file that is included is code, whatever its name. What a tool has installed is not followed."""
    if project.exists(path) and codebase(project).is_installed(path):
        return (read_snippets(language, path, []),)
    if (found := programs_at(project, path) or project.read_any(path, [MYST])) or path in project.problems:
        return found or ()
    if (text := project.text(path)) is None or "\0" in text:
        return ()
    return (read_snippets(language, path, [] if path.lower().endswith(_PROSE) else [Snippet(text)]),)
