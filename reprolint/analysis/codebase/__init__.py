"""Which files are analysis code."""

from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse

from reprolint.analysis.codebase.javascript import JAVASCRIPT, node_scripts
from reprolint.analysis.codebase.markdown import markdown_notebooks
from reprolint.analysis.codebase.roles import PathRoles, Role, is_named_like_a_test, role_by_contents, table
from reprolint.analysis.codebase.usage import files_run_by_pipelines, files_used_by, run_by_builds
from reprolint.facts.code import Program
from reprolint.languages import FORMATS, MYST
from reprolint.project import Project, derived
from reprolint.project.paths import name_of, parents

_LAST_RESORT: tuple[tuple[Role, ...], ...] = (("shelved",), ("vendored", "test", "docs", "ci", "packaging"))
"""What counts as analysis code, in this order, in a repository that has no other."""


class Codebase:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_path = PathRoles(project)
        self._roles: dict[str, Role] = {
            path: self._by_path(path) for path in project.matching(FORMATS) if not self._by_path.is_installed(path)
        }
        self._read_ahead()
        self._roles |= dict.fromkeys(markdown_notebooks(project, self._by_path), "analysis")
        for path, programs in project.read_all((*FORMATS, MYST), self._having("analysis")).items():
            roles = {role_by_contents(program) for program in programs}
            self._roles[path] = "analysis" if "analysis" in roles or not roles else min(roles)
        self._roles |= dict.fromkeys(run_by_builds(project, self._programs("analysis")), "environment")
        self._roles |= dict.fromkeys(node_scripts(project, self._by_path), "analysis")
        self._promote_what_is_used()
        for last_resort in _LAST_RESORT:
            if not any(program.size for program in self._programs("analysis")) and not self._unreadable():
                self._roles.update(dict.fromkeys(self._having(*last_resort), "analysis"))
                self._promote_what_is_used()
        self.analysis = self._programs("analysis")
        self.shelved = self._programs("shelved")
        self.setup = self._programs("environment")
        """Scripts that only make the environment, and R profiles."""
        self.unreadable = self._unreadable()
        """Analysis files that gave no facts."""

    def role(self, path: str) -> Role:
        """For any path. A file that is not code takes the role of its surroundings."""
        if path in self._roles:
            return self._roles[path]
        role = self._by_path(path)
        for folder in parents(path) if role == "analysis" else ():
            if folder in self._analysis_folders:
                break
            if name_of(folder).lower() in table()["docs-folders"]:
                return "docs"
            if name_of(folder).lower() in table()["output-folders"]:
                return "output"
        return role

    def is_installed(self, path: str) -> bool:
        return self._by_path.is_installed(path)

    def is_own_code(self, path: str) -> bool:
        return path in self._roles

    @cached_property
    def _analysis_folders(self) -> frozenset[str]:
        return frozenset(folder for program in self.analysis for folder in parents(program.path))

    def _read_ahead(self) -> None:
        wanted = {
            path: next(format for format in FORMATS if format.matches(self._project.typed(path)))
            for path in self._having("analysis", "shelved")
        }
        self._project.read_ahead(wanted)

    def _having(self, *roles: Role) -> list[str]:
        return [path for path, role in self._roles.items() if role in roles]

    def _programs(self, role: Role) -> tuple[Program, ...]:
        return self._read(self._having(role))

    def _read(self, paths: Iterable[str]) -> tuple[Program, ...]:
        found = self._project.read_all((*FORMATS, MYST, JAVASCRIPT), paths)
        return tuple(program for programs in found.values() for program in programs)

    def _unreadable(self) -> tuple[str, ...]:
        return tuple(path for path in self._having("analysis") if path in self._project.problems)

    def _promote_what_is_used(self) -> None:
        if set(self._roles.values()) <= {"analysis"}:
            return
        pending = self._having("analysis")
        # A Makefile that runs the tests or builds the docs does not make them part of the analysis.
        set_aside = {*self._having("shelved", "vendored"), *filterfalse(is_named_like_a_test, self._having("test"))}
        if set_aside:
            run = files_run_by_pipelines(self._project, lambda path: self._by_path(path) == "analysis")
            pending += sorted(set_aside & run)
        while pending:
            self._roles.update(dict.fromkeys(pending, "analysis"))
            used = {path for program in self._read(pending) for path in files_used_by(self._project, program)}
            pending = sorted(path for path in used if self._roles.get(path, "analysis") != "analysis")


@derived
def codebase(project: Project) -> Codebase:
    return Codebase(project)
