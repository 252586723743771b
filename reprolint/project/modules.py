"""Which of the repository's own files an import or a `source()` loads."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from msgspec.structs import replace

from reprolint.facts.code import Need, Program
from reprolint.ir.listing import functions_named, names_bound
from reprolint.ir.nodes import Block
from reprolint.languages import FORMATS
from reprolint.model.holes import HOLE
from reprolint.project import Project, derived
from reprolint.project.own_code import julia_module, stata_command
from reprolint.project.paths import folder_of, is_within, join, name_of, parents
from reprolint.project.tails import by_tail
from reprolint.support.patterns import deferred
from reprolint.tables.names import distributions_of, is_standard

_MODULE_FILE = deferred(r"([^./]+)(?:\.(?:py|pyx|pyi|pyc|f90|f)|(?:\.[\w-]+)?\.(?:so|pyd))")
_PACKAGING = frozenset({"pyproject.toml", "setup.py", "setup.cfg"})
_FIND_THE_ROOT = ("rootutils", "pyrootutils", "autoroot", "autorootcwd", "rootpath")
"""They put the project's top on Python's path."""
_ROOTED = deferred(r"/(Users|home)/|[A-Za-z]:")
_PACKAGE_DIR = deferred(r"(?m)^[^#\n]{0,200}package[-_]dir\s*=\s*(\{[^{}]*\})")
_INSTALLED = ("site-packages/", "dist-packages/", "__pycache__/", ".ipynb_checkpoints/", "node_modules/")
_R_LIBRARY = deferred(r"(?:^|/)(?:renv|packrat|rv)/(?:lib|src|staging)")
_R_PACKAGE = deferred(r"^Package:\s*([\w.]+)", re.MULTILINE)
_FUNCTION_FILES = {"matlab": deferred(r"(?i)\.(m|mlx|p|mex\w*|slx|mdl)$"), "sas": deferred(r"(?i)\.sas$")}
_SUFFIXES = {"matlab": (".m",), "sas": (".sas",), "python": (".py",), "r": (".r",)}


def programs_at(project: Project, path: str) -> tuple[Program, ...]:
    """The code in a file: one program for each language, and none if it is not code or cannot be read."""
    return project.read_any(path, FORMATS) or ()


def local_modules(project: Project, program: Program, need: Need) -> tuple[str, ...] | None:
    """The repository's files that an import loads, or None when it is not first-party.

    Enclosing packages come first, then the module, then the submodules named after `import`. A folder with no
    `__init__.py`, or a compiled module, has no file.
    """
    language = need.language or program.language
    if language == "julia":
        return julia_module(project, need.name)
    if language == "stata":
        return stata_command(project, need.name)
    if language in _FUNCTION_FILES:
        return _defined(project, language).get(need.name)
    if language == "r":
        return _r_packages(project).get(need.name)
    return _python_modules(project).resolve(program, need) if language == "python" else None


def is_nowhere(project: Project, module: str) -> bool:
    """Whether no file or folder could be this part of one of the repository's Python packages."""
    return _python_modules(project).lacks(module.split("."))


def unsearched_folder(project: Project, script: Program) -> tuple[str, Need] | None:
    """A folder above a Python script, or `src`, that it imports from, though nothing has Python look there."""
    if script.language != "python" or script.kind != "script" or _python_modules(project).is_installable:
        return None
    above = [*list(parents(script.path))[1:], *(_below(folder, "src") for folder in parents(script.path))]
    for need in (each for each in script.needs if each.use == "required" and not each.name.startswith(".")):
        files = local_modules(project, script, need) or ()
        top, loaded = need.name.partition(".")[0], (each for path in files for each in programs_at(project, path))
        if top in _FIND_THE_ROOT or any(_adds_a_folder(each) for each in (script, *loaded)):
            return None
        homes = (folder for folder in above if files and re.match(rf"{re.escape(_below(folder, top))}[/.]", files[0]))
        if (home := next(homes, None)) is not None and not files[0].startswith(f"{folder_of(script.path)}/{top}"):
            return home, need
    return None


def _adds_a_folder(program: Program) -> bool:
    """Other than one on somebody's machine."""
    return any(not _ROOTED.match(path) for path, _ in program.search_paths)


def included_files(project: Project, program: Program) -> tuple[tuple[str, int], ...]:
    """(path, line) for each file of the repository that the program runs."""
    found = ((path, line) for written, line in program.includes for path in _included(project, program, written))
    return tuple(dict.fromkeys(pair for pair in found if pair[0] != program.path))


def _included(project: Project, program: Program, written: str) -> list[str]:
    if program.language in ("julia", "stata"):
        return _included_file(project, program, written)
    suffixes = _SUFFIXES.get(program.language, ())
    for path in (path for folder in parents(program.path) if (path := join(folder, written)) is not None):
        if project.exists(path):
            return [path]
        if path in project.folders:
            return [file for file in project.paths if is_within(file, path) and file.lower().endswith(suffixes)]
        # IPython's `%run` adds the suffix, and what was written on Windows or macOS may differ in letter case.
        patterns = [name_of(path).lower() + suffix for suffix in ("", *suffixes)]
        siblings = _files_by_folder(project).get(folder_of(path), ())
        if files := [file for file in siblings if any(fnmatchcase(name_of(file).lower(), glob) for glob in patterns)]:
            return files
    return []


def _included_file(project: Project, program: Program, written: str) -> list[str]:
    names = (written, f"{written}.do") if program.language == "stata" else (written,)
    exact = (join(folder, name) for folder in parents(program.path) for name in names)
    if path := next((path for path in exact if path and project.exists(path)), None):
        return [path]
    folder, _, name = written.replace("\\", "/").rpartition("/")
    if name.startswith(HOLE) and (folders := by_tail(project, folder, program.path)):
        # A loop over the files of a folder.
        suffixes = (name[1:],) if name[1:] else (".do", ".ado") if program.language == "stata" else (".jl",)
        return [path for path in _files_by_folder(project).get(folders[0], ()) if path.endswith(suffixes)]
    return [path for name in names for path in by_tail(project, name, program.path) if project.exists(path)]


@derived
def _defined(project: Project, language: str) -> dict[str, tuple[str, ...]]:
    """The names that any file supplies: its own, its class's or package's, and those that it sets for other scripts."""
    found: dict[str, tuple[str, ...]] = {}
    for path in filter(_FUNCTION_FILES[language].search, project.paths):
        programs = programs_at(project, path)
        stem = name_of(path).rpartition(".")[0]
        found[stem.lower() if language == "sas" else stem] = (path,) * bool(programs)
        shared = (name for each in programs for name in (*functions_named(each.code), *_set_at_the_top(each)))
        for name in (*re.findall(r"(?:^|/)[@+](\w+)(?=/)", path), *shared):
            found.setdefault(name, ())
    return found


def _set_at_the_top(program: Program) -> Iterable[str]:
    is_script = program.code and not (program.code.body and functions_named(Block(1, program.code.body[:1])))
    return names_bound(program.code) if is_script else ()


@derived
def _files_by_folder(project: Project) -> dict[str, list[str]]:
    files = defaultdict(list)
    for path in project.paths:
        files[folder_of(path)].append(path)
    return dict(files)


@derived
def _r_packages(project: Project) -> dict[str, tuple[str, ...]]:
    """The code of each R package whose source is in the repository."""
    packages: dict[str, tuple[str, ...]] = {}
    for path in project.snapshot.entries:
        if name_of(path) != "DESCRIPTION" or _R_LIBRARY.search(path):
            continue
        text = project.text(path) or ""
        # R adds `Built` when it installs a package.
        if (match := _R_PACKAGE.search(text)) and "\nBuilt:" not in text:
            files = _files_by_folder(project).get(_below(folder_of(path), "R"), ())
            packages.setdefault(match[1], tuple(file for file in files if file.lower().endswith(".r")))
    return packages


def _below(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _renamed_in(project: Project, path: str) -> dict[str, str]:
    """The packages that setuptools is told to take from a folder of another name."""
    mapping = _PACKAGE_DIR.search(project.text(path) or "")
    pairs = re.findall(r"""[{,\s]["']?(\w+)["']?\s*[=:]\s*["']([\w./-]+)["']""", mapping[1] if mapping else "")
    folders = {name: join(folder_of(path), written) for name, written in pairs}
    return {name: folder for name, folder in folders.items() if folder is not None and folder in project.folders}


class _PythonModules:
    """A module is known here by its path without a suffix: `src/study/fit`, or `src/study` for the package."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._sources: dict[str, str | None] = {}
        self._namespaces: set[str] = set()
        self._opaque: set[str] = set()
        """Submodules and links, whose contents cannot be seen."""
        self._installable: list[str] = []
        self._renamed: dict[tuple[str, str], str] = {}
        """By the folder of a project, and the name that it gives."""
        self._resolved: dict[object, tuple[Program, tuple[str, ...] | None]] = {}
        for path, entry in project.snapshot.entries.items():
            if entry.kind != "file" and "." not in name_of(path):
                self._opaque.add(path)
            elif (match := _MODULE_FILE.fullmatch(name_of(path))) and not any(part in path for part in _INSTALLED):
                self._add(path, match[1])
            if name_of(path) in _PACKAGING:
                self._installable += [folder_of(path), _below(folder_of(path), "src")]
                self._renamed |= {(folder_of(path), name): to for name, to in _renamed_in(project, path).items()}
        self._homes: dict[str, set[str]] = defaultdict(set)
        """For each name, the folders that hold a module of that name."""
        for module in (*self._sources, *self._namespaces, *self._opaque):
            self._homes[name_of(module)].add(folder_of(module))

    @property
    def is_installable(self) -> bool:
        return bool(self._installable)

    def _add(self, path: str, stem: str) -> None:
        module = folder_of(path) if stem == "__init__" else _below(folder_of(path), stem)
        if not self._sources.get(module) or (stem == "__init__" and path.endswith(".py")):
            self._sources[module] = path if path.endswith(".py") else None
        for folder in parents(path):
            if folder in self._namespaces:
                break
            self._namespaces.add(folder)

    def lacks(self, parts: list[str]) -> bool:
        is_hidden = any(name_of(path) in parts for path in self._opaque)
        return not is_hidden and any(part not in self._homes for part in parts[1:] if part)

    def resolve(self, program: Program, need: Need) -> tuple[str, ...] | None:
        key = id(program), need.name, need.members
        if key not in self._resolved:
            # Keeping the program keeps its id its own.
            self._resolved[key] = program, self._resolve(program, need)
        return self._resolved[key][1]

    def _resolve(self, program: Program, need: Need) -> tuple[str, ...] | None:
        written = need.name.lstrip(".")
        if level := len(need.name) - len(written):
            folder = join(folder_of(program.path), "../" * (level - 1))
            return () if folder is None else self._files(folder, need)
        top = written.partition(".")[0]
        if not (homes := self._homes.get(top)):
            renamed = next(filter(None, (self._renamed.get((each, top)) for each in parents(program.path))), None)
            if not renamed or _is_outside(written):
                return None
            return self._files(renamed, replace(need, name=written.removeprefix(top) or "."))
        outside = _is_outside(written)
        is_namespace = False
        for folder, certain in self._search_path(program):
            module = _below(folder, top)
            if folder not in homes or f"{module}.py" == program.path:
                continue
            if not outside or (certain and module in self._sources) or self._is_meant(program, folder, need):
                # As in Python, a plain folder gives way to a package of its name further on.
                if (files := self._files(folder, need)) or module not in self._namespaces or module in self._sources:
                    return files
                if f"{module}/{top}" in self._sources:
                    return self._files(module, need)
                is_namespace = True
        if is_namespace:
            return ()
        if outside:
            return None
        others = [folder for folder in homes if _below(folder, f"{top}.py") != program.path]
        return self._files(self._likeliest(others, program, need), need) if others else None

    def _search_path(self, program: Program) -> Iterator[tuple[str, bool]]:
        """Folders that may be searched, and whether a module there would hide an installed one of its name."""
        above = list(parents(program.path))
        for written, _ in program.search_paths:
            yield from ((path, True) for folder in above if (path := join(folder, written)) is not None)
        in_package = False
        for folder in above:
            is_package = bool(folder) and folder in self._sources
            yield folder, not is_package and (folder in (above[0], "") or in_package)
            in_package = is_package
        for folder in above:
            yield _below(folder, "src"), _below(folder, "src") not in self._sources
        yield from ((folder, folder not in self._sources) for folder in self._installable)

    def _is_meant(self, program: Program, folder: str, need: Need) -> bool:
        """Whether a module that shares its name with an installed one has all that the import asks of it."""
        module = _below(folder, need.name.replace(".", "/"))
        if module in self._opaque or _below(folder, need.name.partition(".")[0]) in self._opaque:
            return not is_standard(need.name, "python")
        if folder in self._sources and any(other.name.startswith(".") for other in program.needs):
            return False
        if "." in need.name:
            return module in self._sources
        missing = {name for name, _ in need.members if f"{module}/{name}" not in self._sources}
        if missing and (source := self._sources.get(module)) and source != program.path:
            for loaded in programs_at(self._project, source):
                missing -= _own_names(loaded)
        return bool(need.members) and not missing

    def _likeliest(self, folders: list[str], program: Program, need: Need) -> str:
        above = set(parents(program.path))

        def rank(folder: str) -> tuple[bool, int, str]:
            shared = next(parent for parent in parents(f"{folder}/_") if parent in above)
            return _below(folder, need.name.replace(".", "/")) not in self._sources, -len(shared), folder

        return min(folders, key=rank)

    def _files(self, folder: str, need: Need) -> tuple[str, ...]:
        modules = [folder] if need.name.startswith(".") else []
        for part in filter(None, need.name.split(".")):
            folder = _below(folder, part)
            modules.append(folder)
        modules += [_below(folder, name) for name, _ in need.members]
        return tuple(source for module in modules if (source := self._sources.get(module)))


@derived
def _python_modules(project: Project) -> _PythonModules:
    return _PythonModules(project)


def _own_names(program: Program) -> set[str]:
    return {
        *names_bound(program.code),
        *(alias for need in program.needs if need.name.startswith(".") for _, alias in need.members),
    }


def _is_outside(module: str) -> bool:
    """The standard library or a known distribution has a module of that name."""
    return is_standard(module.partition(".")[0], "python") or bool(distributions_of(module))
