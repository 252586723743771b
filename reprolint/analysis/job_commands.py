"""A CI job's commands, as they would be typed on a reader's machine and outside any container."""

import posixpath
import re
import shlex
from collections.abc import Collection, Iterator

from msgspec import Struct

from reprolint.analysis.codebase.steps import analysis_in
from reprolint.commands.jobs import TracedJob
from reprolint.commands.model import Command, Trace
from reprolint.commands.paths import CHECKOUT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import is_within
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_MAKERS = frozenset({"mkdir", "cp", "mv", "ln", "touch", "tee", "unzip", "gunzip", "tar", "rsync"})
_ONLY_PRINTS = deferred(r"curl (?!(.* )?(-\w*[oO]|--output|--remote-name))|wget (.* )?-\w*O ?- ")
_STEERS_A_LANGUAGE = deferred(r"PYTHON(PATH|HASHSEED)|MPLBACKEND|TZ|\w+_NUM_THREADS")
_OF_THE_MACHINE = deferred(r"CI|CHECKOUT|HOME|PATH|PWD|USER|(CI|GITHUB|GITLAB|RUNNER)_\w+")


class JobCommands(Struct, frozen=True):
    project: Project
    trace: Trace
    own: Trace
    """Those that the job's file writes out, up to the last that leads to analysis code."""
    starts: Trace
    """Those of them that do."""
    receives_files: bool

    @property
    def location(self) -> Location:
        return self.starts[0].location

    def line(self) -> str | None:
        """Of the commands that start the analysis."""
        return self._joined(self.starts)

    def prepared_line(self, outputs: Collection[str]) -> str | None:
        """With those that make its files and folders. A copy of one of the `outputs` is a baseline, and no input."""
        preparing = (each for each in self._preparing() if not _takes_any(each, outputs) and self._typed(each))
        kept = {*map(id, (*self.starts, *preparing))}
        return self._joined(tuple(each for each in self.own if id(each) in kept))

    @property
    def hides_files(self) -> bool:
        """Whether the analysis may get files in a way that cannot be typed."""
        return self.receives_files or not all(map(self._typed, self._preparing()))

    def _preparing(self) -> Iterator[Command]:
        others = (each for each in self.own if not any(each is start for start in self.starts))
        return (each for each in others if any(map(_makes_files, _led_to(each, self.trace))))

    def _joined(self, commands: Trace) -> str | None:
        fed = {id(source) for each in commands if not each.programs for source in _sources(each)}
        lines = [self._typed(each) for each in commands if id(each) not in fed]
        return None if None in lines else " && ".join(dict.fromkeys(filter(None, lines)))

    def _typed(self, command: Command) -> str | None:
        here = command.file(".")
        before = self._typed(command.piped_from) if command.piped_from and not command.programs else ""
        if here is None or before is None:
            return None
        words = (command.name, "-p", *command.words[1:]) if command.name == "mkdir" else command.words
        words = tuple(dict.fromkeys(words)) if command.name == "mkdir" else words
        parts = (*self._variables(command, here.path), shlex.join(words), *self._redirections(command, here.path))
        line = " ".join(parts).replace(f"{CHECKOUT}/", "")
        if not line.isprintable() or HOLE in line:
            return None
        line = f"(cd {shlex.quote(here.path)} && {line})" if here.path else line
        return f"{before} | {line}" if before else line

    def _variables(self, command: Command, folder: str) -> Iterator[str]:
        """Those that the code names, or that change what a language does. A path is written from the folder."""
        inner = _led_to(command, self.trace)
        files = {path for each in inner for path in (each.location.path, *(code.path for code in each.programs))}
        texts = [self.project.text(path) or "" for path in files - {command.location.path}]
        for name, value in command.variables.items() if texts else ():
            is_named = name.isidentifier() and any(re.search(rf"\b{name}\b", text) for text in texts)
            if (is_named or _STEERS_A_LANGUAGE.fullmatch(name)) and not _OF_THE_MACHINE.fullmatch(name):
                written = _from_folder(command, value, folder) if value.startswith("/") else value
                if written is not None and HOLE not in written and written.isprintable():
                    yield f"{name}={shlex.quote(written)}"

    def _redirections(self, command: Command, folder: str) -> Iterator[str]:
        for sign, word in (("<", command.stdin), (">>" if command.appends else ">", command.stdout)):
            if word and (path := _from_folder(command, word, folder)):
                yield f"{sign} {shlex.quote(path)}"


def commands_of(project: Project, job: TracedJob) -> JobCommands | None:
    """None for a job that runs no analysis code."""
    trace = tuple(each for each in job.trace if not (each.container and each.container.building))
    own = [each for each in trace if each.location.path == job.job.workflow and not each.started and not each.enters]
    starts: list[int] = []
    for at, command in enumerate(own):
        # What a script prints may be piped into its output file.
        is_piped = any(own[each] is source for source in _sources(command) for each in starts[-1:])
        starts += [at] * (_leads_to_code(project, command, trace) or (is_piped and _makes_files(command)))
    if not starts:
        return None
    up_to_the_last, chosen = tuple(own[: starts[-1] + 1]), tuple(own[at] for at in starts)
    return JobCommands(project, trace, up_to_the_last, chosen, bool(job.job.receives))


def _sources(command: Command) -> Iterator[Command]:
    """The earlier commands of its pipe."""
    source = command.piped_from
    while source:
        yield source
        source = source.piped_from


def _led_to(command: Command, trace: Trace) -> Trace:
    """The command, and those of other files that it runs."""
    path = command.location.path
    return tuple(
        each for each in trace if each is command or (command.location in each.via and each.location.path != path)
    )


def _leads_to_code(project: Project, command: Command, trace: Trace) -> bool:
    is_inline = any(each.path == command.location.path and each.includes for each in command.programs)
    is_starter = _may_start_files(command) and command.name != "pytest"
    return is_starter and (is_inline or bool(analysis_in(project, _led_to(command, trace))))


def _may_start_files(command: Command) -> bool:
    """A launcher does not. The command that it runs is listed by itself."""
    return (
        bool(command.programs)
        or command.name in ("make", "just", "dvc", "bash", "sh", "snakemake")
        or "/" in command.words[0]
    )


def _makes_files(command: Command) -> bool:
    """In the repository."""
    operands = [word for word in command.words[1:] if not word.startswith("-")]
    is_inside = bool(operands) and command.file(operands[-1]) is not None
    is_redirected = command.stdout is not None and command.file(command.stdout) is not None
    return is_redirected or (command.name in _MAKERS and is_inside) or _downloads_here(command)


def _downloads_here(command: Command) -> bool:
    line = " ".join((command.name, *command.words[1:], ""))
    is_download = any(line.startswith(f"{start} ") for start in library_table("downloads.yaml")["commands"])
    is_elsewhere = any(word.startswith(("/", "~")) and command.file(word) is None for word in command.words[1:])
    return is_download and not is_elsewhere and not _ONLY_PRINTS.match(line)


def _takes_any(command: Command, outputs: Collection[str]) -> bool:
    sources = (file.path for word in command.words[1:-1] if (file := command.file(word)))
    return command.name in ("cp", "mv", "rsync") and any(is_within(path, each) for each in sources for path in outputs)


def _from_folder(command: Command, word: str, folder: str) -> str | None:
    file = command.file(word)
    return None if file is None else posixpath.relpath(f"/{file.path}", f"/{folder}")
