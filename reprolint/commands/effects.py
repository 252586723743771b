"""What common utilities print, remove and export, as far as later commands depend on it."""

from __future__ import annotations

import posixpath
from collections.abc import Sequence

from msgspec.structs import replace

from reprolint.commands.model import Command, File
from reprolint.commands.options import pairs, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.paths import CHECKOUT, absolute
from reprolint.commands.session import Session
from reprolint.model.holes import CHANGING, HOLE, TEMPORARY
from reprolint.support.patterns import deferred

GITHUB_ENV = "/__github_env__"
CHANNELS = {"GITHUB_ENV": GITHUB_ENV, "GITHUB_OUTPUT": "/__github_output__"}
_WHOLE = deferred(r"-?[0-9]{1,9}")
_MOST_COUNTED = 20
"""A longer count is followed once, for any number."""


def output_of(session: Session, command: Command) -> str:
    operands = [word for word in command.words[1:] if not word.startswith("-")]
    match command.name, *operands:
        case "echo", *_:
            words = command.words[2:] if command.words[1:2] in (("-e",), ("-n",)) else command.words[1:]
            return " ".join(words) + ("" if command.words[1:2] == ("-n",) else "\n")
        case "printf", form, *values if form.count("%") == form.count("%s") == len(values):
            return form.replace("\\n", "\n") % tuple(values)
        case ("uname",) if command.words[1:] in ((), ("-s",)):
            return "Linux\n"
        case (("docker" | "podman"), *_) if "build" in operands[:2] and {"-q", "--quiet"} & set(command.words):
            return image_id(command) + "\n"
        case "date", form if len(command.words) == 2 and form.startswith("+") and " " not in form:
            return CHANGING + "\n"
        case "shuf", *_ if "-n1 " in " ".join((*command.words, "")).replace("-n 1", "-n1"):
            return CHANGING + "\n"
        case _ if "/dev/urandom" in (command.stdin, *operands):
            return CHANGING + "\n"
        case ("seq", *_) if counted := _counted(command.words[1:]):
            return counted + "\n"
        case "cat", *paths:
            return _contents(session, command, paths)
    path = _path_printed(command, operands)
    return _container_id(session, command) if path is None else path + "\n"


def _path_printed(command: Command, operands: list[str]) -> str | None:
    match command.name, *operands:
        case ("pwd",):
            return command.cwd
        case "dirname", path if HOLE not in path:
            return posixpath.dirname(path.rstrip("/")) or "."
        case "basename", path, *suffix:
            return posixpath.basename(path.rstrip("/")).removesuffix("".join(suffix))
        case (("realpath" | "readlink"), path):
            return absolute(path, command.cwd)
        case (("which" | "command"), program):
            return program
        case "git", "rev-parse" if "--show-toplevel" in command.words:
            return _top_folder(command)
        case _, path if command.launchers and command.launchers[-1][0] == "mktemp":
            return path
    return None


def _counted(words: Sequence[str]) -> str | None:
    """What `seq` prints, for a few whole numbers."""
    if not (1 <= len(words) <= 3 and all(_WHOLE.fullmatch(word) for word in words)):
        return None
    *before, last = map(int, words)
    first, step = (*before, 1, 1)[:2]
    numbers = range(first, last + (1 if step > 0 else -1), step or 1)
    return "\n".join(map(str, numbers)) if step and len(numbers) <= _MOST_COUNTED else None


def make_temporary(session: Session, command: Command) -> Outcome:
    """`mktemp` is taken for the command that makes a folder or a file of a new name."""
    if command.words[1:] not in ((), ("-d",), ("--directory",)):
        return session.record(command)
    # The leading zero keeps it apart from the names that code asks for.
    words = ("mkdir" if command.words[1:] else "touch", f"{TEMPORARY}0{len(session.ledger.commands)}")
    return session.record(replace(command, words=words, launchers=(*command.launchers, command.words)))


def image_id(build: Command) -> str:
    """Stands for what `docker build -q` prints."""
    return f"built-on-line-{build.location.line}"


def _top_folder(command: Command) -> str:
    here = command.file(".")
    if here is None:
        return HOLE if command.container else CHECKOUT
    return command.cwd.removesuffix("/" + here.path) if here.path else command.cwd


def _contents(session: Session, command: Command, paths: list[str]) -> str:
    """Only settings and code: the contents of a result may have changed by the time that it is read."""
    if not paths:
        return command.input_text.text if command.input_text else HOLE
    path = session.find(command, paths[0]) if len(paths) == 1 else None
    is_setting = path is not None and any(mark in path.lower() for mark in ("version", "image", "docker"))
    return (session.project.text(path) if path and is_setting else None) or HOLE


def _container_id(session: Session, command: Command) -> str:
    named = (name for name, setting in session.containers.items() if setting.container in command.started)
    return next(named, HOLE)


def exported_by(session: Session, command: Command) -> dict[str, str]:
    exports = command.variables.get("GITHUB_ENV")
    if not exports or not (command.stdout == exports or (command.name == "tee" and exports in command.words)):
        return {}
    return pairs((command.input_text.text if command.input_text else output_of(session, command)).splitlines())


def apply(session: Session, command: Command) -> None:
    session.exported.update(exported_by(session, command))
    operands = read_options(command.words[1:], (), anywhere=True).operands
    match command.name, *operands:
        case ("rm", *paths) | ("git", "rm", *paths):
            session.removed += _files(command, paths)
        case "mv", *paths, _:
            session.removed += _files(command, paths)
        case "touch", *paths:
            session.touched += _files(command, paths)
        case "find", *_ if "-delete" in command.words:
            session.removed += _found(session, command)
        case "git", "checkout" | "restore" | "reset" | "stash", *_:
            session.removed.clear()


def _files(command: Command, words: list[str]) -> list[File]:
    return [file for word in words if (file := command.file(word))]


def _found(session: Session, command: Command) -> list[File]:
    """What `find FOLDER [-type f] [-name PATTERN] -delete` removes. Other forms are not followed."""
    match [word for word in command.words[1:] if word not in ("-type", "f", "-delete")]:
        case [folder]:
            return _files(command, [folder])
        case [folder, "-name", pattern]:
            depths = (f"{folder}/{'*/' * depth}{pattern}" for depth in range(4))
            return _files(command, [path for glob in depths for path in session.glob(command, glob)])
    return []
