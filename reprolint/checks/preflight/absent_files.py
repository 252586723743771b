"""What to say of a file that the run asks for in vain, and what to do about it."""

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from reprolint.analysis.host import Checkout
from reprolint.analysis.runs import study
from reprolint.analysis.stops import Stop
from reprolint.checks.preflight.paths import shortened, shown
from reprolint.commands import make
from reprolint.commands.paths import CHECKOUT
from reprolint.interpreter.events import ChangeDir, Event, FileEvent, Include, Probe, Remove, Write
from reprolint.model.location import Location
from reprolint.model.wording import spelt
from reprolint.project import Project, derived
from reprolint.project.code_files import is_code_name
from reprolint.project.ignored import ignored_by
from reprolint.project.paths import is_within, name_of, parents

_VERBS: dict[type, str] = {ChangeDir: "entered", Include: "run", Probe: "listed"}
_SECRET = re.compile(r"(?i)(^|/)\.(env|renviron)|secret|token|credential|passw|keys?\b")
_LONE_CD = re.compile(r"\t[@ ]*cd +[^\s;&|\\]+\s*")


def absent_file(project: Project, stop: Stop) -> tuple[str, str | None]:
    """The message and the remedy."""
    path, event = shown(stop.subject), stop.event
    written = shown(event.path.written) if isinstance(event, FileEvent) else path
    if not stop.subject.startswith(CHECKOUT):
        remedy = "Add the file to the repository, and write its path from there."
        return f"{written} lies outside the repository", remedy
    if event.function == "<prerequisite>":
        return f"this step needs {path}, which is not in the repository and which no step makes", None
    verb = _VERBS.get(type(event), "read")
    if link := Checkout(project).link_to_elsewhere(path):
        message = f"{path} is {verb}, but {link[0]} is a link to {shortened(link[1])}, a path on one machine"
        return message, "Commit the data in the link's place if they may be shared, or say how to get them."
    if removal := removal_before(project, stop):
        return f"{path} is {verb} after {removal} has moved or removed it", "Change the order, or keep a copy there."
    makes = "makes" if stop.is_sure else "was seen to make"
    message = f"{path} is {verb}, but is not in the repository and no earlier step {makes} it"
    return message, next(_remedies(project, stop, written), None)


def removal_before(project: Project, stop: Stop) -> Location | None:
    """Of a file that was there."""
    removals = (each for each in _removals(project) if is_within(stop.subject, each.path.absolute))
    is_shipped = project.exists(shown(stop.subject))
    return next((each.place for each in removals if is_shipped or _has_undone_a_write(project, each, stop)), None)


@derived
def _removals(project: Project) -> list[Remove]:
    return [each for step in study(project).own_steps for each in step.events if type(each) is Remove and each.always]


def _has_undone_a_write(project: Project, removal: Remove, stop: Stop) -> bool:
    earlier = takewhile(lambda each: each is not stop.event, study(project).run_events)
    is_made = removal.found == "made" and removal.path.absolute == stop.subject
    return is_made and any(each is removal for each in earlier)


def _remedies(project: Project, stop: Stop, written: str) -> Iterator[str]:
    """The likeliest cause first."""
    path, event = shown(stop.subject), stop.event
    yield from (f"Unpack {each} in an earlier step." for each in (f"{path}.zip", f"{path}.gz") if project.exists(each))
    if writer := _writer_aside(project, stop.subject):
        yield f"{writer} writes it, and is no part of the run. Add it to the commands, before this step."
    if lost := _lost_folder(project, event):
        yield f"make runs each line in a new shell, so the `cd` at {lost} does not last. Join the lines with `&&`."
    plain = posixpath.normpath(written)
    if written != path and not written.startswith(("/", "..")) and (project.exists(plain) or plain in project.folders):
        folder = path.removesuffix(plain)
        yield f"By then the working folder is {folder}, so {written} is looked for there. Change to the top first."
    sources = event.path.sources if isinstance(event, FileEvent) else frozenset()
    for name in sorted(each.subject for each in sources if each.kind == "unset"):
        yield f"Nothing has set {spelt(name)}, so it is empty here. Set it, or correct its name."
    file, cut_at_a_space = name_of(path), f"{posixpath.splitext(path)[0]} "
    for folder in sorted(each for each in project.folders if each.startswith(cut_at_a_space)):
        yield f'The folder "{folder}" has a space in its name. If that is meant, put the whole path in double quotes.'
    made = (each for each in study(project).written if name_of(each) == file and each != stop.subject)
    if len(elsewhere := Checkout(project).named(file) or list(made)) == 1:
        yield f"There is a file of that name at {shown(elsewhere[0])}. If that is meant, correct the path."
    if (other := _by_letters(project).get(_letters(path), path)) != path:
        yield f"There is a file named {other}. If that is meant, correct the name."
    if line := ignored_by(project, path):
        usual = "Commit it if it may be shared, or say how to get it."
        yield f"{line} keeps it out of git. {'Say what it must hold.' if _SECRET.search(path) else usual}"
    for archive in filter(project.exists, map("{}.zip".format, parents(path))):
        yield f"If it is in {archive}, unpack that in an earlier step, or add its files unpacked."
    if type(event) is ChangeDir:
        yield "Make the folder in an earlier line, or commit a file in it: git keeps no empty folder."


def _lost_folder(project: Project, event: Event) -> Location | None:
    """A `cd` that stands alone on an earlier line of the same recipe."""
    for place in (each for each in (*event.via, event.place) if name_of(each.path) in make.NAMES):
        text = project.text(place.path) or ""
        above = reversed(list(enumerate(text.split("\n")[: (place.line or 1) - 1], 1)))
        for number, line in takewhile(lambda pair: pair[1].startswith("\t"), above):
            if _LONE_CD.fullmatch(line) and ".ONESHELL" not in text:
                return Location(place.path, number)
    return None


@derived
def _by_letters(project: Project) -> dict[str, str]:
    paths = (*map(shown, sorted(study(project).written)), *project.paths)
    return {_letters(path): path for path in paths if not is_code_name(path)}


def _letters(path: str) -> str:
    """Without its separators and its suffix. A digit tells two files apart."""
    return re.sub(r"[\W_]", "", posixpath.splitext(path)[0].lower())


def _writer_aside(project: Project, path: str) -> str | None:
    found = study(project)
    asides = (step for step in found.own_steps if found.is_aside(step)) if path in found.written else ()
    writes = ((step, each) for step in asides for each in step.events if type(each) is Write)
    return next((step.path for step, each in writes if each.path.absolute == path), None)
