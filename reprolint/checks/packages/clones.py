"""The repositories that analysis code clones as it runs, or holds as submodules, and then imports from."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase import codebase
from reprolint.analysis.codebase.usage import pipeline_traces
from reprolint.analysis.runs import study
from reprolint.checks.packages.installs import commands_of, origin_of
from reprolint.checks.packages.uses import Loaded
from reprolint.commands.entry import recipe_image
from reprolint.commands.model import Command, Trace
from reprolint.facts.code import Program
from reprolint.interpreter.events import Include
from reprolint.ir.listing import names_called
from reprolint.model.git import COMMIT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Project, derived
from reprolint.project.paths import name_of
from reprolint.readers.environments import RECIPES

_CLONE_OPTIONS_WITH_VALUE = frozenset({"-b", "--branch", "--depth", "-o", "--origin", "-c", "--config", "-j", "--jobs"})


class Clone(Struct, frozen=True):
    folder: str
    location: Location
    pinned: bool
    may_be_pinned: bool = False
    """What is checked out is only known when it runs."""


def clone_behind(project: Project, program: Program, loaded: Loaded) -> Clone | None:
    """The clone that an import comes from: it has the module's name, or the program looks for modules in it."""
    if loaded.language != "python":
        return None
    for clone, entered in _clones(project, program):
        searched = entered or any(clone.folder in path for path, _ in program.search_paths)
        if _letters(clone.folder) == _letters(loaded.top) or (searched and not loaded.providers):
            return clone
    return None


def _letters(name: str) -> str:
    return re.sub(r"[-_.]", "", name).lower()


def _clones(project: Project, program: Program) -> Iterator[tuple[Clone, bool]]:
    """Each with whether a command moves into it. A submodule is a clone at a commit."""
    commands = commands_of(project, program)
    for command, clone in _cloned_by(commands):
        entered = any(each.words[:1] == ("cd",) and _mentions(each, clone.folder) for each in commands)
        entered = entered or "os.chdir" in names_called(program.code)
        yield replace(clone, location=origin_of(program, command)[0]), entered
    yield from ((Clone(name_of(path), Location(path), pinned=True), False) for path in _submodules(project))


def _cloned_by(commands: Trace) -> Iterator[tuple[Command, Clone]]:
    git = [command for command in commands if command.words[:1] == ("git",)]
    for index, command in enumerate(git):
        if "clone" in command.words[:4] and (folder := _cloned_into(command.words)):
            later = git[index + 1 :]
            clones_since = next((at for at, each in enumerate(later) if "clone" in each.words), len(later))
            fixing = [command, *later[:clones_since], *(each for each in later if _mentions(each, folder))]
            is_hidden = any("checkout" in each.words and HOLE in each.words[-1] for each in fixing)
            yield command, Clone(folder, command.location, any(map(_fixes_commit, fixing)), is_hidden)


def check_scripts_of_clones(project: Project) -> Iterator[Finding]:
    """The run starts or includes a script that only a clone supplies."""
    events = (event for event in study(project).run_events if not event.under("other-settings"))
    paths = ((each, each.path.inside) for each in events if type(each) is Include and each.found != "shipped")
    for event, path in ((event, path) for event, path in paths if path):
        clones = [each for each in _all_clones(project) if each.folder in path.split("/")[:-1]]
        if clones and not any(each.pinned for each in clones):
            folder, place = clones[0].folder, clones[0].location
            message = f"{name_of(path)} is run from a clone of {folder} that was not seen to be at a full commit id"
            rule = "called-code-absent" if clones[0].may_be_pinned else "import-from-clone"
            remedy = "Write the full commit id into a `git checkout` after the cloning."
            yield Finding(rule, message, event.place, remedy, folder, related=(place,))
            return


@derived
def _all_clones(project: Project) -> list[Clone]:
    images = filter(None, (recipe_image(project, path) for path in project.matching(RECIPES)))
    by_code = (commands_of(project, each) for each in codebase(project).analysis)
    traces = (*pipeline_traces(project), *(image.build for image in images), *by_code)
    return [clone for trace in traces for _, clone in _cloned_by(trace)]


def _cloned_into(words: tuple[str, ...]) -> str | None:
    rest = words[words.index("clone") :]
    operands = [
        word for before, word in pairwise(rest) if not word.startswith("-") and before not in _CLONE_OPTIONS_WITH_VALUE
    ]
    return name_of(operands[-1].rstrip("/")).removesuffix(".git") if operands else None


def _mentions(command: Command, folder: str) -> bool:
    return any(folder in word.split("/") for word in (command.cwd, *command.words))


def _fixes_commit(command: Command) -> bool:
    moves = {"checkout", "reset", "switch", "clone", "fetch"}.intersection(command.words)
    return bool(moves) and any(map(COMMIT.search, command.words))


@derived
def _submodules(project: Project) -> tuple[str, ...]:
    return tuple(path for path, entry in project.snapshot.entries.items() if entry.kind == "submodule")
