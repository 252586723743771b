"""What Python code asks for, from its imports and from the lists that its authors typed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta

from msgspec import Struct, field
from msgspec.structs import replace
from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from reprolint.analysis.codebase import codebase
from reprolint.checks.environment.sources import definitions
from reprolint.checks.environment.stock import stock_of
from reprolint.checks.packages.ecosystems import NOT_INSTALLABLE
from reprolint.checks.packages.uses import Loaded, loaded_by
from reprolint.facts.code import Program
from reprolint.facts.locks import Entry, Lock
from reprolint.fix.locks.origins import Origin, origins
from reprolint.fix.options import known
from reprolint.project import Project
from reprolint.project.paths import is_within, join, parents
from reprolint.tables.names import resembles
from reprolint.tables.spelling import normalise

_VERSION = re.compile(r"(?:c?python-?)?(3\.\d{1,2})(?:\.\d+)?")
_RANGE = re.compile(r"""^\s*(?:requires-python|python_requires|python)\s*=\s*["']?([<>=~^!][^"'\n]*)""", re.MULTILINE)
_WHEEL = re.compile(r'[/"](\w+)-[\w.+]+-([\w.]+)-(\w+)-(?:manylinux[\w.]+x86_64|any)\.whl')
_KERNEL = re.compile(r'"version": *"(3\.\d{1,2})\.')
_QUOTED = re.compile(r""""([^"]+)"|'([^']+)'""")
_UNTIL_WHEELS = timedelta(days=180)
"""How long a new Python takes to be in common use."""


class Wants(Struct):
    """Each requirement is built from parsed parts, so that no option, path or address reaches the resolver."""

    requirements: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)
    """The names of those that the code loads."""
    constraints: set[str] = field(default_factory=set)
    elsewhere: dict[str, Origin] = field(default_factory=dict)
    """What does not come from the index, also where another package needs it."""
    unknown: dict[str, Loaded] = field(default_factory=dict)
    """Imports that no table knows and no typed name resembles."""

    def barred(self) -> tuple[str, ...]:
        return tuple(sorted(name for name in self.elsewhere if re.fullmatch(r"[\w-]+", name) and _parsed(name)))

    def bar(self, name: str, origin: Origin) -> None:
        self.elsewhere.setdefault(name, origin)
        self.requirements = {text for text in self.requirements if normalise(Requirement(text).name, "pypi") != name}

    def narrowed(self) -> Wants:
        """Only what the code loads, with the rest as constraints. A typed list often holds a whole desktop."""
        parsed = {text: Requirement(text) for text in self.requirements}
        kept = {text for text, each in parsed.items() if normalise(each.name, "pypi") in self.imported}
        rest = {re.sub(r"\[.*?\]", "", text) for text in self.requirements - kept}
        return replace(self, requirements=kept, constraints=self.constraints | rest)


def wants_of(project: Project, programs: Sequence[Program], typed: Sequence[Entry]) -> Wants:
    paths = [*(program.path for program in programs), *(entry.location.path for entry in typed)]
    wants = Wants(elsewhere=origins(project, {folder for path in paths for folder in parents(path)}, typed))
    for entry in typed:
        if normalise(entry.name, "pypi") not in wants.elsewhere and (requirement := _requirement(project, entry)):
            is_spare = entry.optional and not requirement.marker
            requirement.extras = set() if is_spare else requirement.extras
            (wants.constraints if is_spare else wants.requirements).add(str(requirement))
    names = {normalise(entry.name, "pypi") for entry in typed} | wants.elsewhere.keys()
    barred = wants.elsewhere.keys() | NOT_INSTALLABLE.keys()
    for loaded in (each for program in programs for each in loaded_by(project, program)):
        if loaded.language != "python" or loaded.use not in ("required", "conditional"):
            continue
        named = sorted(name for name in names if name in loaded.providers or resembles(loaded.module, name))
        if not (choices := named or loaded.providers):
            wants.unknown.setdefault(loaded.top, loaded)
        elif barred.isdisjoint(choices) and (loaded.use == "required" or named) and _parsed(choices[0]):
            wants.imported.add(choices[0])
    if any(program.kind == "notebook" for program in programs):
        wants.imported |= {"ipykernel", "nbconvert"} - wants.elsewhere.keys()
    wants.requirements |= wants.imported
    return wants


def _requirement(project: Project, entry: Entry) -> Requirement | None:
    """The readers keep neither extras nor markers, so those are taken from the line itself."""
    number = entry.location.line or 1
    line = "".join((project.text(entry.location.path) or "").split("\n")[number - 1 : number])
    plain = _parsed(entry.name + (entry.allows[0] if len(entry.allows) == 1 else ""))
    for text in (re.split(r"\s(?:#|--|\\)", line)[0], *map("".join, _QUOTED.findall(line))):
        if plain and (found := _parsed(text)) and normalise(found.name, "pypi") == normalise(plain.name, "pypi"):
            plain.extras, plain.marker = found.extras, found.marker
            break
    return plain


def _parsed(text: str) -> Requirement | None:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:
        return None
    is_file = requirement.name.lower().endswith((".whl", ".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar", ".zst"))
    return None if requirement.url or is_file else requirement


def pythons(project: Project, folder: str, lock: Lock | None, day: str | None) -> list[str]:
    """The version that the repository states, or else those in use on the day, newest first."""
    stated = (match[1] for text in _stated(project, folder, lock) if (match := _VERSION.fullmatch(text.strip())))
    if version := next(stated, None):
        return [version]
    releases: dict[str, str] = known("python-releases")
    allowed = [version for version in releases if _range(project, folder).contains(f"{version}.99")] or [*releases]
    allowed = list(filter(_wheels_fit(project, lock), allowed)) or allowed
    if recorded := [version for version in _of_notebooks(project, folder) if version in allowed]:
        return [recorded[0], *(version for version in allowed if releases[version] < releases[recorded[0]])]
    settled = ((date.fromisoformat(day) if day else date.today()) - _UNTIL_WHEELS).isoformat()
    return [version for version in allowed if releases[version] <= settled] or allowed[-1:]


def _wheels_fit(project: Project, lock: Lock | None) -> Callable[[str], bool]:
    """Whether each locked package with wheels for Linux has one for a version of Python."""
    tags = defaultdict(set)
    for name, python, abi in _WHEEL.findall(project.text(lock.location.path) or "" if lock else ""):
        tags[name].add(python if abi.startswith("cp") else "any")
    return lambda version: all(not each.isdisjoint(("any", f"cp{version.replace('.', '')}")) for each in tags.values())


def _of_notebooks(project: Project, folder: str) -> Iterator[str]:
    for program in codebase(project).analysis:
        if program.kind == "notebook" and program.language == "python" and is_within(program.path, folder):
            yield from _KERNEL.findall((project.text(program.path) or "").rpartition('"language_info"')[2][:1000])


def _stated(project: Project, folder: str, lock: Lock | None) -> Iterator[str]:
    yield dict(lock.runtimes if lock else ()).get("python", "")
    for image in (image for each in definitions(project) if not each.editor for image in each.images):
        if (stock := stock_of(image)) and stock.languages[:1] == ("python",):
            yield stock.version or ""
    for name in (".python-version", "runtime.txt"):
        yield project.text(join(folder, name) or name) or ""


def _range(project: Project, folder: str) -> SpecifierSet:
    for name in ("pyproject.toml", "setup.cfg", "setup.py"):
        if match := _RANGE.search(project.text(join(folder, name) or name) or ""):
            try:
                return SpecifierSet(match[1].replace("^", ">="))
            except InvalidSpecifier:
                continue
    return SpecifierSet()
