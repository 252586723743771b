"""Logs that a session opens and closes by name."""

from reprolint.interpreter.events import Hitch
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import ABSENT, UNKNOWN, Text, as_text
from reprolint.model.holes import HOLE


def _name(site: Site) -> str:
    return as_text(site.get("name") or Text(""))


def _open_log(site: Site) -> None:
    m, name = site.m, _name(site)
    m.single_out()
    if type(earlier := m.process.cell.values.get(("log", name))) is Text:
        site.emit(Hitch, f"the log that {earlier.text} opens is still open")
    m.store.set(m.process.cell, ("log", name), UNKNOWN if HOLE in name else Text(str(m.at(site.line))))


def _close_log(site: Site) -> None:
    """A name that is not known may be any."""
    m, name = site.m, _name(site)
    m.single_out()
    logs = {key[1]: value for key, value in m.process.cell.values.items() if key[0] == "log" and value is not ABSENT}
    meant = [each for each in logs if name in (each, site.row["all"]) or HOLE in name + each]
    if not meant and name != site.row["all"]:
        site.emit(Hitch, "a log is closed, and none was seen to be open")
    for each in meant:
        m.store.set(m.process.cell, ("log", each), UNKNOWN if HOLE in name + each else ABSENT)


ACTIONS: dict[str, Action] = {"open-log": _open_log, "close-log": _close_log}
