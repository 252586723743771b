"""Calls that decide whether an error reaches the end of the program."""

from reprolint.interpreter.blocks import may_swallow
from reprolint.interpreter.events import Exit, Mark
from reprolint.interpreter.forks import perhaps
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.pending import awaited
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import NOWHERE
from reprolint.interpreter.values import NOTHING, UNKNOWN, Arguments, Made, Value, options


def _handle_errors(site: Site) -> Value:
    """A handler can end the program with success, or resume it. With `goes-on`, one that does not fail resumes it."""
    m, handler = site.m, site.get("handler") or UNKNOWN
    first, around = len(m.events), len(m.conditions) + 1

    def handle() -> Value:
        if type(handler) is Made:
            forced(m, handler.about)
        else:
            m.call(handler, Arguments(tuple(site.every("more")), partial="more" not in site.row.fields), site.line)
        # Its end is not that of the code which installs it.
        m.live, m.escaped, m.conditions = True, NOWHERE, m.conditions[:around]
        return NOTHING

    departures = m.process.target.departures[:]
    perhaps(m, "callback", site.line, handle)
    m.process.target.departures = departures
    own = m.events[first:]
    fails = any(type(each) is Exit and each.fails and len(each.conditions) == around for each in own)
    ends_well = any(type(each) is Exit and not each.fails for each in own)
    resumes = any(type(each) is Mark and each.mark == "resumes" for each in own)
    if ends_well or resumes or (site.row["goes-on"] and not fails):
        site.emit(Mark, "errors-off")
    return handler


def _enter(site: Site) -> Value:
    """Where the manager is left again is not followed."""
    manager = site.get("manager") or UNKNOWN
    if any(may_swallow(site.m, each) for each in options(manager)):
        site.emit(Mark, "errors-off")
    return manager if type(manager) is Made and manager.kind == "file" else UNKNOWN


ACTIONS: dict[str, Action] = {
    "handle-errors": _handle_errors,
    "enter-manager": _enter,
    "await": lambda site: awaited(site.m, site.raw("value") or UNKNOWN),
}
