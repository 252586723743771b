"""The commands that start scripts by hand."""

import json
import posixpath
import shlex
from collections.abc import Iterator, Sequence

from reprolint.facts.code import Program
from reprolint.interpreter.table import table_for
from reprolint.project import Project
from reprolint.project.modules import unsearched_folder
from reprolint.project.paths import is_within, parents


def launch(program: Program, folder: str) -> str:
    return _line(_words(program, folder), program, folder)


def launch_in(project: Project, program: Program, folder: str) -> str:
    """With what it takes for the language to find the script's modules, or its project, from that folder."""
    words, facts = _words(program, folder), table_for(program.language).facts
    if found := unsearched_folder(project, program):
        words.insert(0, f"PYTHONPATH={_from(folder, found[0])}")
    option, marker = facts.get("project-option", ("", ""))
    homes = (each for each in parents(program.path) if marker and project.exists(posixpath.join(each, marker)))
    if not is_within(folder, home := next(homes, "")):
        words = [f"{word}={_from(folder, home)}" if word == option else word for word in words]
    return _line(words, program, folder)


def _words(program: Program, folder: str) -> list[str]:
    facts, suffix = table_for(program.language).facts, program.path.rpartition(".")[2].lower()
    return list(_filled(facts["renderers"].get(suffix, facts["launch"]), program, folder))


def _line(words: Sequence[str], program: Program, folder: str) -> str:
    return in_folder(shlex.join(words), folder if program.kind == "script" else "")


def _from(folder: str, other: str) -> str:
    return posixpath.relpath(f"/{other}", f"/{folder}")


def launch_in_place(notebook: Program) -> str:
    return shlex.join(_filled(table_for(notebook.language).facts["in-place"], notebook, ""))


def launch_together(steps: Sequence[tuple[Program, str]]) -> str | None:
    """In one session. None unless they are scripts that start in one folder, in a language that has a way."""
    (first, folder), kinds = steps[0], {(each.language, each.kind, at) for each, at in steps}
    form = table_for(first.language).facts.get("launch-together")
    if not form or kinds != {(first.language, "script", folder)}:
        return None
    words = (word for program, _ in steps for word in _filled(form[1:], program, folder))
    return in_folder(shlex.join((form[0], *words)), folder)


def _filled(form: Sequence[str], program: Program, folder: str) -> Iterator[str]:
    path = program.path if program.kind != "script" else program.path.removeprefix(f"{folder}/")
    quoted = json.dumps(path, ensure_ascii=False)
    return (word.replace("QUOTED", quoted) if "QUOTED" in word else word.replace("FILE", path) for word in form)


def in_folder(line: str, folder: str) -> str:
    return f"(cd {shlex.quote(folder)} && {line})" if folder else line
