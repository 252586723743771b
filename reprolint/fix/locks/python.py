"""A lock for Python code, from its imports and the lists that its authors typed."""

import re
from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from reprolint.checks.packages.coverage import Judged, locks_of
from reprolint.checks.packages.includes import merged
from reprolint.checks.packages.manifests import all_manifests
from reprolint.checks.profiles import holds_runtime, profiles
from reprolint.facts.locks import Entry, Lock, Manifest
from reprolint.fix.locks import resolver
from reprolint.fix.locks.at_hand import PythonEnvironment, python_environments
from reprolint.fix.locks.common import NOT_THE_AUTHORS, as_of, untried
from reprolint.fix.locks.origins import Origin
from reprolint.fix.locks.solution import MOST_UNBUILT, Solution, solve
from reprolint.fix.locks.wants import Wants, pythons, wants_of
from reprolint.fix.options import UNDATED, Options
from reprolint.fix.plan import Plan
from reprolint.model.location import Location
from reprolint.model.wording import counted, listed, printable
from reprolint.project import Project
from reprolint.project.paths import folder_of, is_within, join
from reprolint.readers.locks import REQUIREMENTS
from reprolint.support.programs import find_uv

_RULES = ("lock-missing", "lock-empty", "package-not-pinned", "dependency-not-locked", "closure-unknown")
_NAMES = ("requirements.txt", "requirements.lock.txt")
_DATED = re.compile(r"^# The [\w ]+, (?:as of (\d{4}-\d\d-\d\d)|with no limit)", re.MULTILINE)
_TYPED = re.compile(
    r"^# Made from the imports(?: and| alone, at the versions that) (.+?)(?: may give)?\.$", re.MULTILINE
)
_MOST_PYTHONS = 4
_FREEZE = "Or run `pip freeze > requirements.txt` in the environment that ran the analysis."


def write(plan: Plan, options: Options, group: Judged) -> None:
    if _is_ours_to_write(plan.project, group):
        _Reconstruction(plan, options, plan.project, group).run()


def _is_ours_to_write(project: Project, group: Judged) -> bool:
    """Not where the project has a tool of its own, or a whole lock that has only fallen out of step."""
    if (candidate := group.candidate) is None:
        has_tool = any(each.tool not in (None, "uv", "pip-compile") for each in _manifests(project, group))
        has_tool = has_tool or any(each.lock.tool != "pip" for each in locks_of(project)["python"])
        return not has_tool and not any(holds_runtime(each, "python") for each in profiles(project))
    if candidate.lock.tool == "uv" and all(entry.local_path is not None for entry in candidate.lock.entries):
        return True
    if candidate.lock.tool != "pip" or candidate.faults:
        return False
    return _is_reconstruction(candidate.lock) or (
        candidate.lock.writer is None and any(finding.rule in _RULES for finding in group.findings)
    )


def _is_reconstruction(lock: Lock) -> bool:
    return lock.reconstructed is not None and lock.reconstructed.path == lock.location.path


def _manifests(project: Project, group: Judged) -> list[Manifest]:
    return [
        manifest
        for path, manifest in all_manifests(project, "python").items()
        if manifest.entries and all(is_within(program.path, folder_of(path)) for program in group.programs)
    ]


class _Reconstruction:
    def __init__(self, plan: Plan, options: Options, project: Project, group: Judged) -> None:
        self._plan, self._options, self._project, self._group = plan, options, project, group
        self._lock = lock = group.candidate.lock if group.candidate else None
        self._folder = folder_of(lock.location.path) if lock else ""
        self._earlier = (project.text(lock.location.path) or "") if lock and _is_reconstruction(lock) else ""
        kept = _DATED.search(self._earlier)
        day = options.as_of or ((kept[1] or UNDATED) if kept else plan.date())
        self._day = None if day == UNDATED else day
        self._chosen, self._is_narrow = "newest wheels that fit", False

    def run(self) -> None:
        paths = (each for each in map(self._beside, _NAMES) if not self._plan.is_taken(each))
        path = self._lock.location.path if self._lock and self._earlier else next(paths, None)
        typed = self._typed()
        wants = wants_of(self._project, self._group.programs, typed)
        environment = self._at_hand(wants)
        self._report_left_out(wants, typed)
        if path is None:
            self._leave(f"{self._beside(_NAMES[-1])} is in the way", "Rename it, and run `reprolint fix` again.")
        elif not wants.requirements:
            return
        elif self._options.offline:
            self._leave("it takes a package index", "Run `reprolint fix` without --offline.")
        elif (uv := find_uv()) is None:
            self._leave("uv is not installed", "Run `pip install uv`, then `reprolint fix` again.")
        else:
            self._options.notify("asking the package index for versions (--offline prevents this)")
            if solution := self._as_installed(uv, wants, environment) or self._solve(uv, wants):
                self._propose(path, *solution, typed)

    def _at_hand(self, wants: Wants) -> PythonEnvironment | None:
        """One that holds all that the code imports. What it took from a folder or from git is barred in `wants`."""
        is_wanted = wants.imported and not (self._options.as_of or self._earlier)
        for each in python_environments(self._plan.root / self._folder) if is_wanted else ():
            if wants.imported - {"nbconvert"} <= each.versions.keys():
                place = Origin(self._group.programs[0].at(1), f"a folder or a repository, in {each.title}")
                for name in each.elsewhere:
                    wants.bar(name, place if name in wants.imported else replace(place, place=None))
                return each
        return None

    def _as_installed(
        self, uv: str, wants: Wants, environment: PythonEnvironment | None
    ) -> tuple[str, Solution] | None:
        if environment is None or not (python := self._options.python or environment.python):
            return None
        day, self._day = self._day, None
        held = {f"{name}=={version}" for name, version in environment.versions.items() if name not in wants.elsewhere}
        try:
            solution = self._resolve(uv, replace(wants, constraints=wants.constraints | held), python, MOST_UNBUILT)
        except resolver.ResolverError as error:
            self._plan.cautions.append(f"The versions in {environment.title} cannot be locked: {error}.")
            self._day = day
            return None
        self._chosen = "versions that were installed"
        return python, solution

    def _beside(self, name: str) -> str:
        return join(self._folder, name) or name

    def _typed(self) -> list[Entry]:
        """A list that a reconstruction was made from goes on counting."""
        project, candidate = self._project, self._group.candidate
        entries = list(self._lock.entries) if self._lock and self._lock.tool == "pip" and not self._earlier else []
        for path in names[1].split(", ") if (names := _TYPED.search(self._earlier)) else ():
            if path.endswith(".txt") and (listing := project.read(path, REQUIREMENTS)):
                entries += merged(project, listing)[0].entries
        manifests = candidate.manifests if candidate else _manifests(project, self._group)
        return [*entries, *(entry for manifest in manifests for entry in manifest.entries)]

    def _report_left_out(self, wants: Wants, typed: Sequence[Entry]) -> None:
        lists = (entry.location.path for entry in typed)
        source = next(lists, self._beside("requirements.in"))
        for name, loaded in wants.unknown.items():
            how = f"Commit the module if it is your own. Otherwise name its package in {source}, and run this again."
            what = f"which package supplies {name} is not known, and none is guessed"
            self._plan.leave(what, how, loaded.location, "import-unknown", "lock-missing", language="python")
        for name, origin in wants.elsewhere.items():
            if origin.place:
                what = f"{name} is left out of the lock, because it comes from {origin.place}"
                how = f"Run `uv pip compile {origin.location.path} -o {self._beside(_NAMES[-1])}`, which gets it there."
                self._plan.leave(what, how, origin.location)

    def _solve(self, uv: str, wants: Wants) -> tuple[str, Solution] | None:
        options, fault = self._options, ""
        versions = [options.python] if options.python else pythons(self._project, self._folder, self._lock, self._day)
        versions, narrow = versions[:_MOST_PYTHONS], wants.narrowed()
        lists = [wants, narrow] if narrow.requirements and narrow != wants else [wants]
        # Packages without wheels come last, and first with the oldest Python, for which old pins have the most wheels.
        attempts = [*product(lists, versions, [0]), *product(lists, versions[::-1], [MOST_UNBUILT])]
        for asked, python, most_unbuilt in attempts:
            try:
                solution = self._resolve(uv, asked, python, most_unbuilt)
            except resolver.NoSolutionError as error:
                fault = f"For {python}, {error}"
                continue
            except resolver.UndatedIndexError as error:
                if asked is not lists[-1]:
                    continue
                self._leave(f"{error}, so no date can be applied", "`--as-of none` takes the newest versions.")
                break
            except resolver.ResolverError as error:
                self._leave(str(error), "Check the connection. UV_DEFAULT_INDEX names another index.")
                break
            if asked is narrow:
                self._is_narrow = True
                self._plan.cautions.append(
                    "The listed packages cannot all be had as wheels, so the lock holds only what the code imports, "
                    "at the listed versions. A package that is used without an import will be missing."
                )
            return python, solution
        else:
            why = f"no wheels fit Python {listed(versions, None, 'or')}{f' on {self._day}' if self._day else ''}"
            self._leave(f"{why}. {fault}", f"Try another `--python` or `--as-of`, or loosen the pin. {_FREEZE}")
        self._plan.failed = True
        return None

    def _resolve(self, uv: str, asked: Wants, python: str, most_unbuilt: int) -> Solution:
        requirements, constraints = tuple(sorted(asked.requirements)), tuple(sorted(asked.constraints))
        wanted = resolver.Wanted(requirements, constraints, self._day, self._earlier, (), asked.barred())
        return solve(uv, wanted, python, most_unbuilt)

    def _propose(self, path: str, python: str, solution: Solution, typed: Sequence[Entry]) -> None:
        sources = list(dict.fromkeys(entry.location.path for entry in typed))
        when = as_of(self._day)
        platform = "" if solution.is_universal else " and --python-platform linux"
        lists = " alone, at the versions that {} may give" if self._is_narrow else " and {}"
        header = [
            *NOT_THE_AUTHORS,
            f"# The {self._chosen}, {when}, resolved with Python {python}{platform}.",
            printable(f"# Made from the imports{lists.format(', '.join(sources)) * bool(sources)}."),
        ]
        if unbuilt := listed(f"{each.name} {each.version}" for each in solution.unbuilt):
            header.append(f"# No hashes are given, because uv can use no wheel of {unbuilt}.")
        text = "\n".join([*header, solution.pins])
        size = counted(len(solution.versions), "package")
        files = self._plan.edited(path, lambda _, end: text.replace("\n", end))
        when = "as they are installed here" if "installed" in self._chosen else when
        if not self._plan.propose(files, f"{path}: a lock of {size} for Python {python}, {when}"):
            return
        self._plan.cautions.append(untried(path, f"pip install -r {path}"))
        self._plan.cautions += solution.cautions

    def _leave(self, why: str, how: str) -> None:
        place = Location(self._lock.location.path) if self._lock else None
        self._plan.leave(
            f"no Python lock is written: {why}", how, place, *_RULES, "package-not-locked", language="python"
        )
