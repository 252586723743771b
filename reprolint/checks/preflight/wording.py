"""A stop as a finding, with a remedy in the language of its file."""

import posixpath
import re
import shlex
from collections.abc import Callable
from itertools import takewhile

from reprolint.analysis.host import Checkout
from reprolint.analysis.runs import study
from reprolint.analysis.stops import Stop
from reprolint.checks.preflight.names import homes_of
from reprolint.commands import make
from reprolint.commands.paths import CHECKOUT
from reprolint.interpreter.events import (
    ChangeDir,
    Event,
    FileEvent,
    Include,
    MakeDir,
    Probe,
    Refused,
    Remove,
    Undefined,
    Write,
)
from reprolint.interpreter.table import table_for
from reprolint.model.holes import HOLE
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.model.terms import language_name
from reprolint.model.wording import called
from reprolint.project import Project, derived
from reprolint.project.code_files import is_code_name
from reprolint.project.ignored import ignored_by
from reprolint.project.modules import programs_at
from reprolint.project.paths import is_within, name_of, parents

_LONGEST_PATH = 70
_VERBS: dict[type, str] = {ChangeDir: "entered", Include: "run", Probe: "listed"}
_SECRET = re.compile(r"(?i)(^|/)\.(env|renviron)|secret|token|credential|passw|keys?\b")
_LONE_CD = re.compile(r"\t[@ ]*cd +[^\s;&|\\]+\s*")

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


def shown(path: str) -> str:
    """From the top of the repository."""
    return path.removeprefix(f"{CHECKOUT}/").removeprefix(CHECKOUT).replace(HOLE, "*") or "."


def _shortened(path: str) -> str:
    """Its root and its name tell the most."""
    text, half = shown(path), _LONGEST_PATH // 2
    return text if len(text) <= _LONGEST_PATH else f"{text[: half - 1]}…{text[-half:]}"


def _advice(language: str, key: str, **words: str) -> str | None:
    form: str | None = table_for(language).facts.get("remedies", {}).get(key)
    for name, word in words.items():
        form = form and form.replace(name.upper(), word)
    return form


def _absolute(project: Project, stop: Stop, language: str) -> Wording:
    if not stop.subject:
        return "the code stops on any machine or account that it does not name", _advice(language, "root")
    if any(map(str.isspace, stop.subject.split("/"))):
        return "the root of the paths is left blank, to be filled in", _advice(language, "root")
    return f"{_shortened(stop.subject)} is a path on one machine, or stands for one", _advice(language, "root")


def _missing(project: Project, stop: Stop, language: str) -> Wording:
    path, event = shown(stop.subject), stop.event
    written = shown(event.path.written) if isinstance(event, FileEvent) else path
    if not stop.subject.startswith(CHECKOUT):
        return (
            f"{written} lies outside the repository",
            "Add the file to the repository, and write its path from there.",
        )
    if event.function == "<prerequisite>":
        return f"this step needs {path}, which is not in the repository and which no step makes", None
    verb = _VERBS.get(type(event), "read")
    if link := Checkout(project).link_to_elsewhere(path):
        message = f"{path} is {verb}, but {link[0]} is a link to {_shortened(link[1])}, a path on one machine"
        return message, "Commit the data in the link's place if they may be shared, or say how to get them."
    if removal := _removal_before(project, stop):
        return f"{path} is {verb} after {removal} has moved or removed it", "Change the order, or keep a copy there."
    elsewhere = [shown(other) for other in Checkout(project).named(posixpath.basename(path))]
    remedy = (
        f"There is a file of that name at {elsewhere[0]}. If that is meant, correct the path."
        if len(elsewhere) == 1
        else _similar(project, path)
    )
    if not remedy and (line := ignored_by(project, path)):
        advice = (
            "Say what it must hold." if _SECRET.search(path) else "Commit it if it may be shared, or say how to get it."
        )
        remedy = f"{line} keeps it out of git. {advice}"
    is_at_the_top = project.exists(posixpath.normpath(written)) or posixpath.normpath(written) in project.folders
    if written != path and not written.startswith(("/", "..")) and is_at_the_top:
        folder = path.removesuffix(posixpath.normpath(written))
        remedy = f"By then the working folder is {folder}, so {written} is looked for there. Change back first."
    if lost := _lost_folder(project, event):
        remedy = f"make runs each line in a new shell, so the `cd` at {lost} does not last. Join the lines with `&&`."
    if writer := _writer_aside(project, stop.subject):
        remedy = f"{writer} writes it, and is no part of the run. Add it to the commands, before this step."
    if archive := next((each for each in (f"{path}.zip", f"{path}.gz") if project.exists(each)), None):
        remedy = f"Unpack {archive} in an earlier step."
    elif not remedy and (archive := next(filter(project.exists, map("{}.zip".format, parents(path))), None)):
        remedy = f"If it is in {archive}, unpack that in an earlier step, or add its files unpacked."
    makes = "makes" if stop.is_sure else "was seen to make"
    return f"{path} is {verb}, but is not in the repository and no earlier step {makes} it", remedy


def _removal_before(project: Project, stop: Stop) -> Location | None:
    """Of a file that was there."""
    removals = (each for each in _removals(project) if is_within(stop.subject, each.path.absolute))
    return next((each.place for each in removals if project.exists(shown(stop.subject))), None)


@derived
def _removals(project: Project) -> list[Remove]:
    return [each for step in study(project).own_steps for each in step.events if type(each) is Remove and each.always]


def _lost_folder(project: Project, event: Event) -> Location | None:
    """A `cd` that stands alone on an earlier line of the same recipe."""
    for place in (each for each in (*event.via, event.place) if name_of(each.path) in make.NAMES):
        text = project.text(place.path) or ""
        above = reversed(list(enumerate(text.split("\n")[: (place.line or 1) - 1], 1)))
        for number, line in takewhile(lambda pair: pair[1].startswith("\t"), above):
            if _LONE_CD.fullmatch(line) and ".ONESHELL" not in text:
                return Location(place.path, number)
    return None


def _similar(project: Project, path: str) -> str | None:
    """One that differs only in its separators or its suffix. A digit tells two files apart."""
    other = _by_letters(project).get(_letters(path))
    return f"There is a file named {other}. If that is meant, correct the name." if other and other != path else None


@derived
def _by_letters(project: Project) -> dict[str, str]:
    paths = (*map(shown, sorted(study(project).written)), *project.paths)
    return {_letters(path): path for path in paths if not is_code_name(path)}


def _letters(path: str) -> str:
    return re.sub(r"[\W_]", "", posixpath.splitext(path)[0].lower())


def _writer_aside(project: Project, path: str) -> str | None:
    found = study(project)
    asides = (step for step in found.own_steps if found.is_aside(step)) if path in found.written else ()
    writes = ((step, each) for step in asides for each in step.events if type(each) is Write)
    return next((step.path for step, each in writes if each.path.absolute == path), None)


def _folder(project: Project, stop: Stop, language: str) -> Wording:
    folder = shown(stop.detail) if stop.detail.startswith(CHECKOUT) else posixpath.dirname(shown(stop.subject))
    written = posixpath.dirname(shown(stop.subject).replace("\\", "/"))
    name = shown(posixpath.basename(stop.subject.rstrip("/")))
    name = f"the folder {name}" if isinstance(stop.event, MakeDir) else name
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
    return f"{_shortened(stop.subject)} has backslashes between its folders, which work only on Windows", None


def _order(project: Project, stop: Stop, language: str) -> Wording:
    return f"{shown(stop.subject)} is read before {stop.detail} writes it", None


def _name(project: Project, stop: Stop, language: str) -> Wording:
    name = stop.subject + "'" * stop.subject.startswith("`")
    if isinstance(stop.event, Undefined) and (removal := stop.event.removed_at):
        return f"{name} is used after {removal} has removed it", f"Take out that line, or set {name} again after it."
    if isinstance(stop.event, Undefined) and not stop.event.is_sure:
        return f"{name} is not defined by then, and is not known to come with {language_name(language)}", None
    if stop.event.function == "<unbound>":
        return f"{name} is a new variable in this loop, and is used before it is set", _advice(
            language, "unbound", name=name
        )
    if isinstance(stop.event, FileEvent) and (root := _advice(language, "root")) and name.startswith("$"):
        return f"{name} is used before anything has defined it", root
    homes = sorted(homes_of(project, stop.subject, language) - {stop.location.path})
    remedy = (
        f"{homes[0]} sets it, but not on the way here. Set it in every case, or save it there and load it here."
        if homes
        else None
    )
    return f"{name} is used before anything has defined it", remedy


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
