"""A CI job's commands, as they would be typed on a reader's machine and outside any container."""

import posixpath
import re
import shlex
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from reprolint.analysis.codebase.steps import analysis_in
from reprolint.commands.jobs import TracedJob
from reprolint.commands.model import Command, Trace
from reprolint.commands.paths import CHECKOUT
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.project import Project
from reprolint.project.paths import is_within, name_of
from reprolint.support.patterns import deferred
from reprolint.support.resources import library_table

_COPIERS = frozenset({"cp", "mv", "ln", "rsync"})
_MAKERS = _COPIERS | {"mkdir", "touch", "tee", "unzip", "gunzip", "tar"}
_STAND_IN = deferred(r"(?i)(?<![a-z])(tests?|fixtures?|toy|tiny|dummy|mock|fake|smoke|synthetic)(?![a-z])")
_COMPARES = deferred(r"(git )?diff\b|cmp |numdiff |\w+sum |reprolint compare")
_ONLY_PRINTS = deferred(r"curl (?!(.* )?(-\w*[oO]|--output|--remote-name))|wget (.* )?-\w*O ?- ")
_STEERS_A_LANGUAGE = deferred(r"PYTHON(PATH|HASHSEED)|MPLBACKEND|TZ|\w+_NUM_THREADS")
_OF_THE_MACHINE = deferred(r"CI|CHECKOUT|HOME|PATH|PWD|USER|(CI|GITHUB|GITLAB|RUNNER)_\w+")


class JobCommands(Struct, frozen=True, dict=True):
    project: Project
    trace: Trace
    own: Trace
    """Those that the job's file writes out, up to the last that leads to analysis code."""
    starts: Trace
    """Those of them that do."""
    receives_files: bool
    keeps_settings: bool
    """Whether the variables that the code names count. A job that compares nothing may set them for a short trial."""

    @property
    def location(self) -> Location:
        return self.starts[0].location

    def line(self) -> str | None:
        """Of the commands that start the analysis."""
        return self._joined(self.starts)

    def prepared_line(self, outputs: Collection[str]) -> str | None:
        """With the variables that the code names, and the commands that make its files and folders.

        A copy from or to one of the `outputs` is a baseline or a shortcut, and no input.
        """
        needed = [each for each in self._preparing if self._is_for_readers(each) and not _copies_any(each, outputs)]
        kept = tuple(each for each in self.own if _is_among(each, (*self.starts, *needed)))
        return replace(self, keeps_settings=True)._joined(kept)

    @property
    def hides_files(self) -> bool:
        """Whether the analysis may get files in a way that no reader can."""
        return self.receives_files or not all(map(self._is_for_readers, self._preparing))

    @cached_property
    def _preparing(self) -> Trace:
        others = (each for each in self.own if not _is_among(each, self.starts))
        return tuple(each for each in others if any(map(_makes_files, _led_to(each, self.trace))))

    def _is_for_readers(self, command: Command) -> bool:
        """It can be typed, and puts no stand-in in the place of the data."""
        sources = (word for each in _led_to(command, self.trace) if each.name in _COPIERS for word in each.words[1:-1])
        return self._typed(command) is not None and not any(map(_STAND_IN.search, sources))

    def _joined(self, commands: Trace) -> str | None:
        fed = [source for each in commands for source in _sources(each)]
        distinct = {self._typed(each): each for each in commands if not _is_among(each, fed)}
        lines, begun = [], set[str | None]()
        for command in distinct.values():
            # The commands of a loop or a group share its one redirection.
            lines.append(self._typed(command, appends=command.stdout in begun))
            begun.add(command.stdout)
        return None if None in lines else " && ".join(filter(None, lines))

    def _typed(self, command: Command, *, appends: bool = False) -> str | None:
        here, source = command.file("."), command.piped_from
        before = self._typed(source) if source else ""
        if here is None or before is None or (command.input_text and not source):
            return None
        is_bare = command.name == "mkdir" and {"-p", "--parents"}.isdisjoint(command.words)
        words = ("mkdir", "-p", *command.words[1:]) if is_bare else command.words
        redirections = _redirections(replace(command, appends=command.appends or appends), here.path)
        parts = (*self._variables(command, here.path), shlex.join(words), *redirections)
        line = " ".join(parts).replace(f"{CHECKOUT}/", "")
        if not line.isprintable() or HOLE in line:
            return None
        line = f"(cd {shlex.quote(here.path)} && {line})" if here.path else line
        return f"{before} | {line}" if before else line

    def _variables(self, command: Command, folder: str) -> Iterator[str]:
        """Those that change what a language does, and the settings. A path is written from the folder."""
        inner = _led_to(command, self.trace)
        files = {path for each in inner for path in (each.location.path, *(code.path for code in each.programs))}
        texts = [self.project.text(path) or "" for path in files - {command.location.path}]
        for name, value in command.variables.items() if texts else ():
            is_named = (
                self.keeps_settings and name.isidentifier() and any(re.search(rf"\b{name}\b", each) for each in texts)
            )
            if (is_named or _STEERS_A_LANGUAGE.fullmatch(name)) and not _OF_THE_MACHINE.fullmatch(name):
                parts = value.split(":") if name.endswith("PATH") else [value]
                found = (_from_folder(command, each, folder) if each.startswith("/") else each for each in parts)
                known = [each for each in found if each is not None and HOLE not in each and each.isprintable()]
                yield from [f"{name}={shlex.quote(':'.join(known))}"] if known else ()


def _redirections(command: Command, folder: str) -> Iterator[str]:
    for sign, word in (("<", command.stdin), (">>" if command.appends else ">", command.stdout)):
        if word and (path := _from_folder(command, word, folder)):
            yield f"{sign} {shlex.quote(path)}"


def _is_among(command: Command, others: Iterable[Command]) -> bool:
    """A job may give the same command twice."""
    return any(each is command for each in others)


def commands_of(project: Project, job: TracedJob) -> JobCommands | None:
    """None for a job that runs no analysis code."""
    trace = tuple(each for each in job.trace if not (each.container and each.container.building))
    own = [each for each in trace if each.location.path == job.job.workflow and not each.started and not each.enters]
    starts: list[Command] = []
    end = 0
    for count, command in enumerate(own, 1):
        # What a script prints may be piped into its output file.
        is_piped = any(_is_among(source, starts[-1:]) for source in _sources(command))
        if _leads_to_code(project, command, trace) or (is_piped and _makes_files(command)):
            starts, end = [*starts, command], count
    compares = any(_COMPARES.match(" ".join((each.name, *each.words[1:2]))) for each in own[end:])
    found = JobCommands(project, trace, tuple(own[:end]), tuple(starts), bool(job.job.receives), compares)
    return found if starts else None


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


def _copies_any(command: Command, outputs: Collection[str]) -> bool:
    files = [file.path for word in command.words[1:] if command.name in _COPIERS and (file := command.file(word))]
    landed = [f"{files[-1]}/{name_of(each)}".lstrip("/") for each in files[:-1]]
    is_source = any(is_within(path, each) for each in files[:-1] for path in outputs)
    return is_source or any(each in outputs for each in (*files[-1:], *landed))


def _from_folder(command: Command, word: str, folder: str) -> str | None:
    file = command.file(word)
    return None if file is None else posixpath.relpath(f"/{file.path}", f"/{folder}")
