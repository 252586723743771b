"""Finds the code that `python`, `Rscript`, `quarto render` and their like run."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from msgspec.structs import replace

from reprolint.commands.model import Cause, Command
from reprolint.commands.options import Options, read_options
from reprolint.commands.outcome import Outcome
from reprolint.commands.session import Session
from reprolint.commands.shell import scripts
from reprolint.facts.code import Program, Snippet
from reprolint.languages import read_snippets
from reprolint.model.holes import HOLE
from reprolint.project.modules import programs_at
from reprolint.project.paths import is_within, name_of
from reprolint.support.resources import library_table

_Entry = dict[str, Any]
_MOST_FILES = 200


@cache
def _entries_named(program: str) -> list[tuple[list[str], _Entry]]:
    entries = library_table("command-interpreters.yaml")["interpreters"]
    names = ((name.split(), entry) for entry in entries for name in entry["names"])
    return [(words[1:], entry) for words, entry in names if re.fullmatch(words[0], program)]


def _entry_for(words: tuple[str, ...]) -> tuple[_Entry, tuple[str, ...]] | None:
    """The interpreter that these words start, and its arguments."""
    for subcommand, entry in _entries_named(name_of(words[0])):
        rest = read_options(words[1:], ()).operands if subcommand else words[1:]
        if list(rest[: len(subcommand)]) == subcommand:
            return entry, rest[len(subcommand) :]
    return None


def is_an_interpreter(command: Command) -> bool:
    return bool(command.words) and _entry_for(command.words) is not None


def run(session: Session, command: Command) -> Outcome | None:
    """None when the command is not an interpreter."""
    if (found := _entry_for(command.words)) is None:
        return None
    entry, arguments = found
    valued = [option for key in ("valued", "code", "file", "module") for option in entry.get(key, ())]
    options = read_options(arguments, valued, anywhere="operands" in entry)
    if options.has("--version", "--help", *entry.get("unless", ())):
        return session.record(command)
    if "needs" in entry and not options.has(*entry["needs"]):
        return session.record(command)
    if modules := options.all(*entry.get("module", ())):
        return _run_module(session, command, modules[0])
    outcome = _run_code(session, command, entry, options)
    if options.has(*entry.get("tolerant", ())):
        reason = f"`{command.name}` is told to go on after an error"
        return session.ledger.ignored(outcome, Cause(reason, command.location))
    if "logged-error" in entry:
        remedy = (
            f"Add a step that fails the job: `if grep '{entry['logged-error']['basic'][0]}' *.log; then exit 1; fi`."
        )
        return session.ledger.ignored(outcome, Cause(entry["status"], command.location, remedy))
    return outcome


def logging_of(command: Command) -> _Entry | None:
    """The entry of an interpreter that tells of an error only in its log."""
    found = _entry_for(command.words) if command.words else None
    return found[0] if found and "logged-error" in found[0] else None


def _run_code(session: Session, command: Command, entry: _Entry, options: Options) -> Outcome:
    if code := options.all(*entry.get("code", ())):
        return _run_snippets(session, command, entry, [Snippet(text, command.location.line or 1) for text in code])
    kind = entry.get("operands", "first")
    operands = {"first": options.operands[:1], "each": options.operands, "none": ()}[kind]
    words = [word for word in (*options.all(*entry.get("file", ())), *operands) if word != "-"]
    if not words and "default" in entry:
        words = ["."]
    if not words and command.input_text and "language" in entry:
        return _run_snippets(session, command, entry, [command.input_text])
    if not words and (piped := scripts.input_file(command)):
        words = [piped]
    programs, reason = list[Program](), None
    if not words and command.piped_from and "language" in entry:
        reason = scripts.PIPED_IN
    for word in words:
        paths = _files(session, command, entry, word.partition("::")[0])
        reason = reason or (scripts.missing(word) if paths is None else None)
        programs += [program for path in paths or () for program in _programs(session, path, entry)]
        unreadable = (
            f"it runs {path}, which cannot be read" for path in paths or () if path in session.project.problems
        )
        reason = reason or next(unreadable, None)
    if "notebooks-need" in entry and not options.has(*entry["notebooks-need"]):
        programs = [each for each in programs if each.kind != "notebook" or _is_told_to_run(session, each.path)]
    return session.record(replace(command, programs=tuple(programs)), reason)


def _is_told_to_run(session: Session, path: str) -> bool:
    texts = (session.project.text(each) or "" for each in (path, "_quarto.yml"))
    return any(re.search(r"execute:[^-]{0,200}?enabled: *true", text) for text in texts)


def _run_snippets(session: Session, command: Command, entry: _Entry, snippets: list[Snippet]) -> Outcome:
    is_unknown = any(snippet.text.strip() == HOLE for snippet in snippets)
    program = read_snippets(entry["language"], command.location.path, snippets)
    reason = "the code that it runs is only known when it runs" if is_unknown else None
    return session.record(replace(command, programs=(program,)), reason)


def _files(session: Session, command: Command, entry: _Entry, word: str) -> list[str] | None:
    project = session.project
    for name in (word, f"{word}/__main__.py", f"{word}.do"):
        if path := session.find(command, name):
            return [path]
    folder = command.file(word)
    if "default" not in entry or folder is None or folder.path not in project.folders:
        return None
    paths = (path for path in project.paths if is_within(path, folder.path))
    return [path for path in paths if any(fnmatchcase(name_of(path), glob) for glob in entry["default"])][:_MOST_FILES]


def _programs(session: Session, path: str, entry: _Entry) -> tuple[Program, ...]:
    programs = tuple(programs_at(session.project, path))
    if programs or "language" not in entry or path in session.project.problems:
        return programs
    text = session.project.text(path)
    return () if text is None else (read_snippets(entry["language"], path, [Snippet(text)]),)


def _run_module(session: Session, command: Command, module: str) -> Outcome:
    stem = module.replace(".", "/")
    for folder in (".", *command.variables.get("PYTHONPATH", "").split(":"), "src"):
        for name in (f"{stem}.py", f"{stem}/__main__.py"):
            if path := session.find(command, f"{folder or '.'}/{name}"):
                return session.record(replace(command, programs=_programs(session, path, {"language": "python"})))
    start = next(index for index, word in enumerate(command.words) if index and word.endswith(module))
    words = (module, *command.words[start + 1 :])
    return session.execute(replace(command, words=words, interpreter=command.words[0]))


def run_entry_point(session: Session, command: Command, code: str) -> Outcome:
    return _run_snippets(session, command, {"language": "python"}, [Snippet(code, command.location.line or 1)])


def run_by_shebang(session: Session, command: Command, path: str, shebang: tuple[str, ...]) -> Outcome:
    found = _entry_for(shebang)
    programs = _programs(session, path, found[0] if found else {})
    reason = None if programs else f"it runs {path}, which is in a language that cannot be followed"
    return session.record(replace(command, programs=programs), reason)
