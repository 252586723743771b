"""A stop as a finding, with a remedy in the language of its file."""

import posixpath
import shlex
from collections.abc import Callable
from itertools import dropwhile

from reprolint.analysis.runs import study
from reprolint.analysis.stops import Stop
from reprolint.checks.preflight.absent_files import absent_file
from reprolint.checks.preflight.names import homes_of, name_like
from reprolint.checks.preflight.paths import shortened, shown
from reprolint.commands.paths import CHECKOUT
from reprolint.interpreter.events import (
    FileEvent,
    Include,
    MakeDir,
    Refused,
    Undefined,
    Write,
)
from reprolint.interpreter.table import table_for
from reprolint.model.results import Finding
from reprolint.model.terms import language_name
from reprolint.model.wording import called, spelt
from reprolint.project import Project
from reprolint.project.modules import programs_at

Wording = tuple[str, str | None]


def finding_of(project: Project, stop: Stop) -> Finding:
    language = next((program.language for program in programs_at(project, stop.location.path) if program.code), "shell")
    message, remedy = _WORDINGS[stop.rule](project, stop, language)
    related = (stop.event.place,) if stop.event.place != stop.location else ()
    subject = (
        stop.event.function
        if stop.rule == "needs-a-person"
        else shown(stop.detail if stop.rule == "missing-output-folder" else stop.subject)
    )
    return Finding(stop.rule, message, stop.location, remedy, subject, related=related)


def _advice(language: str, key: str, **words: str) -> str | None:
    form: str | None = table_for(language).facts.get("remedies", {}).get(key)
    for name, word in words.items():
        form = form and form.replace(name.upper(), word)
    return form


def _absolute(project: Project, stop: Stop, language: str) -> Wording:
    is_a_notebook = stop.location.path.endswith(".ipynb")
    remedy = (is_a_notebook and _advice(language, "root-in-notebook")) or _advice(language, "root")
    if not stop.subject:
        return "the code stops on any machine or account that it does not name", remedy
    if any(map(str.isspace, stop.subject.split("/"))):
        return "the root of the paths is left blank, to be filled in", remedy
    return f"{shortened(stop.subject)} is a path on one machine, or stands for one", remedy


def _missing(project: Project, stop: Stop, language: str) -> Wording:
    return absent_file(project, stop)


def _folder(project: Project, stop: Stop, language: str) -> Wording:
    folder = shown(stop.detail) if stop.detail.startswith(CHECKOUT) else posixpath.dirname(shown(stop.subject))
    written = posixpath.dirname(shown(stop.subject).replace("\\", "/"))
    name = shown(posixpath.basename(stop.subject.rstrip("/")))
    name = ("a folder" if name == "*" else f"the folder {name}") if isinstance(stop.event, MakeDir) else name
    message = f"{name} goes into {folder}/, which is not in the repository and which no step makes"
    if isinstance(stop.event, FileEvent) and stop.event.path.foreign and stop.detail.startswith(CHECKOUT):
        # A command would have to be written from the same root.
        return message, f"Add the folder {folder}/ to the repository, with a file such as .gitkeep in it."
    is_relative = written and not stop.subject.startswith("/")
    wanted = written if is_relative else folder
    # Some languages make only one level at a time.
    by_levels = "/" in wanted and _advice(language, "folders", folder=wanted)
    return message, by_levels or _advice(language, "folder", folder=wanted)


def _case(project: Project, stop: Stop, language: str) -> Wording:
    is_folder = isinstance(stop.event, (Write, MakeDir))
    written = posixpath.dirname(shown(stop.subject)) if is_folder else shown(stop.subject)
    return f"{written or shown(stop.subject)} is named {shown(stop.detail)} here, and Linux tells the two apart", None


def _backslash(project: Project, stop: Stop, language: str) -> Wording:
    return f"{shortened(stop.subject)} has backslashes between its folders, which work only on Windows", None


def _order(project: Project, stop: Stop, language: str) -> Wording:
    return f"{shown(stop.subject)} is read before {stop.detail} writes it", None


def _name(project: Project, stop: Stop, language: str) -> Wording:
    name = spelt(stop.subject)
    if isinstance(stop.event, Undefined) and (removal := stop.event.removed_at):
        return f"{name} is used after {removal} has removed it", f"Take out that line, or set {name} again after it."
    meant = name_like(project, stop.subject, language)
    if isinstance(stop.event, Undefined) and not stop.event.is_sure:
        hint = f"; {spelt(meant)} may be meant" if meant else ""
        return f"{name} is not defined by then, and is not known to come with {language_name(language)}{hint}", None
    if stop.event.function == "<unbound>":
        remedy = _advice(language, "unbound", name=name)
        return f"{name} is a new variable in this loop, and is used before it is set", remedy
    return f"{name} is used before anything has defined it", _how_to_define(project, stop, language, meant)


def _how_to_define(project: Project, stop: Stop, language: str, meant: str | None) -> str | None:
    if meant:
        return f"The code sets {spelt(meant)}. If that is meant, correct the name."
    if isinstance(stop.event, FileEvent) and stop.subject.startswith("$") and (root := _advice(language, "root")):
        return root
    for home in sorted(homes_of(project, stop.subject, language) - {stop.location.path}):
        if _is_loaded_later(project, home, stop):
            return f"{home} sets it, and is loaded only after this line. Load it first."
        usual = f"{home} sets it, but not on the way here. Set it in every case, or save it there and load it here."
        return (stop.subject.startswith("`") and _advice(language, "local-elsewhere", home=home)) or usual
    return None


def _is_loaded_later(project: Project, path: str, stop: Stop) -> bool:
    later = dropwhile(lambda each: each is not stop.event, study(project).run_events)
    return any(
        type(each) is Include and each.path.inside == path and each.place.path == stop.location.path for each in later
    )


def _syntax(project: Project, stop: Stop, language: str) -> Wording:
    return stop.event.reason if isinstance(stop.event, Refused) else "", None


def _person(project: Project, stop: Stop, language: str) -> Wording:
    function = called(stop.event.function.rpartition("::")[2], language)
    return f"{function} works only with a person at the keyboard, or inside an editor", _advice(language, "person")


def _denied(project: Project, stop: Stop, language: str) -> Wording:
    message = f"{stop.subject} is started as a program, but was committed without the right to execute it"
    word = shlex.quote(f"./{stop.subject}" if stop.subject.startswith("-") else stop.subject)
    return message, f"Run `git update-index --chmod=+x {word}` and commit. On Linux or macOS, also `chmod +x {word}`."


_WORDINGS: dict[str, Callable[[Project, Stop, str], Wording]] = {
    "absolute-path": _absolute,
    "missing-input": _missing,
    "missing-script": _missing,
    "missing-output-folder": _folder,
    "data-path-case": _case,
    "backslash-path": _backslash,
    "wrong-order": _order,
    "undefined-name": _name,
    "syntax-error": _syntax,
    "needs-a-person": _person,
    "not-executable": _denied,
}
