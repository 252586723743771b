"""A folder that the code writes into, and that a clean copy lacks."""

import posixpath
import re
from functools import partial
from itertools import accumulate

from reprolint.analysis.runs import study
from reprolint.commands.paths import CHECKOUT
from reprolint.fix.lines import inserted, lines_of
from reprolint.fix.mends.model import Fault, Mend
from reprolint.fix.plan import Plan
from reprolint.interpreter.events import Event, MakeDir, Probe
from reprolint.interpreter.table import table_for
from reprolint.project.modules import programs_at
from reprolint.project.paths import is_within

_KEEPER = "This file keeps its folder in git. The code writes its outputs here."
_PLAIN = re.compile(r"[\w ./+-]+")


def made(plan: Plan, fault: Fault) -> Mend | None:
    """By a file that keeps it in git. By a line of code where git would ignore that file, or the run notice it."""
    folder = fault.stop.detail
    # A name that is cut out of a path with backslashes is not known to be right.
    is_unsure = any("\\" in each.subject for each in fault.event.path.sources if each.kind == "literal")
    if not folder.startswith(f"{CHECKOUT}/") or fault.event.path.foreign or is_unsure:
        return None
    keeper = f"{folder.removeprefix(f'{CHECKOUT}/')}/.gitkeep"
    events = (each for step in study(plan.project).steps for each in step.events)
    if not plan.obstacle(keeper) and not any(_would_notice(each, folder) for each in events):
        return Mend(keeper, 1, lambda _, end: _KEEPER + end)
    return _by_code(plan, fault, posixpath.relpath(folder, fault.folder))


def _would_notice(event: Event, folder: str) -> bool:
    """It lists the folder, or makes one above it and fails if that is there."""
    if type(event) is MakeDir:
        return event.found == "absent" and event.must_be_new and is_within(folder, event.path.absolute)
    return type(event) is Probe and is_within(event.path.absolute, folder)


def _by_code(plan: Plan, fault: Fault, folder: str) -> Mend | None:
    """Above the statement of the top level that leads to the write."""
    place = next(each for each in (*fault.event.via, fault.event.place) if each.path == fault.event.place.path)
    for program in programs_at(plan.project, place.path)[:1]:
        forms = table_for(program.language).facts.get("make-folder") if program.code else None
        starts = [node.line for node in program.code.body if node.line <= (place.line or 0)] if program.code else []
        if forms and starts and program.kind == "script" and _PLAIN.fullmatch(folder):
            # A command that makes no parents is given once for each level.
            levels = list(accumulate(folder.split("/"), posixpath.join))
            lines = [form.replace("FOLDER", folder).replace("LEVEL", each) for form in forms for each in levels]
            return Mend(place.path, max(starts), partial(_above, max(starts), list(dict.fromkeys(lines))))
    return None


def _above(line: int, added: list[str], text: str, end: str) -> str:
    earlier = {each.strip() for each in lines_of(text)[: line - 1]}
    return inserted(
        text, line - 1, [each for each in added if not (each.startswith("import") and each in earlier)], end
    )
