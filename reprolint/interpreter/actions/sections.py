"""An object that settings files of sections are read into, as `configparser` makes."""

from msgspec.structs import replace

from reprolint.interpreter.actions.disk import read
from reprolint.interpreter.events import Hitch
from reprolint.interpreter.functions import shared
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.values import UNKNOWN, Made, Record, Shared, Text, Unknown, Value, made_from, plain, unknown
from reprolint.interpreter.variables import index


def _contents(site: Site) -> Value:
    return plain(site.owner.about) if type(site.owner) is Made else UNKNOWN


def _fill(site: Site) -> Value:
    """Only the first file's values are known, and only until something else is put in."""
    found = plain(read(site) or UNKNOWN) if site.row["path"] is not None else Unknown(sources=site.source("given"))
    for section in (entry for _, entry in found.entries if type(entry) is Shared) if type(found) is Record else ():
        # A key may be asked for in any letter case.
        if type(entries := plain(section)) is Record:
            site.m.store.set(section.cell, "", replace(entries, open=True))
    if type(site.owner) is Made and type(holder := site.owner.about) is Shared:
        earlier = _contents(site)
        site.m.store.set(holder.cell, "", found if earlier == Record() else unknown([earlier, found]))
    return UNKNOWN


def _entry(site: Site) -> Value:
    found = _contents(site)
    files = [each.subject for each in made_from(found, "file")]
    is_demanded = (
        site.name.endswith("[]") and Text("DEFAULT") not in site.every("keys") and not made_from(found, "given")
    )
    if files and is_demanded and all(site.m.files.presence(each) == "absent" for each in files):
        site.emit(Hitch, f"a setting is taken from {site.m.host.inside(files[0]) or files[0]}, which is not here")
    for key in site.every("keys")[:2]:
        found = index(site.m, found, [key], site.line)
    return found


ACTIONS: dict[str, Action] = {
    "sections": lambda site: Made("sections", shared(site.m, Record())),
    "fill-sections": _fill,
    "section-entry": _entry,
}
