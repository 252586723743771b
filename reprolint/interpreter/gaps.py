"""Paths with a part that is not known, where what that part was made from shows that the call is likely to fail."""

import posixpath

from reprolint.interpreter.events import Hitch, Undefined
from reprolint.interpreter.site import Site
from reprolint.interpreter.table import described
from reprolint.interpreter.values import (
    ABSENT_ARGUMENT,
    UNSET_VARIABLE,
    Library,
    Text,
    Unknown,
    Value,
    as_text,
    made_from,
)
from reprolint.model.holes import HOLE
from reprolint.model.wording import spelt


def note_in_input(site: Site, path: Value) -> None:
    """One of several alternatives may well be the author's default, so those are left alone."""
    if type(path) not in (Library, Text):
        return
    m, written = site.m, as_text(path)
    unset = made_from(path, UNSET_VARIABLE)
    if made_from(path, ABSENT_ARGUMENT):
        site.emit(Hitch, f"{m.process.unit.program.path} is not given the argument that names this file")
    elif unset and written.startswith((f"{HOLE}/", "/")) and m.host.inside(written) is None:
        site.emit(Hitch, f"nothing sets the environment variable {unset[0].subject}")
    elif HOLE in written and made_from(path, "today") and not (made_from(path, "listing") or m.files.vague):
        site.emit(Hitch, "the file's name holds the day's date, and no earlier step was seen to write it")


def note_in_folder(site: Site, folder: str) -> None:
    """For a write into a folder whose own name is not known, below one of the repository's."""
    m, above = site.m, posixpath.dirname(folder)
    if HOLE in above or not m.host.inside(above) or not m.host.knows_environment or m.files.may_hold_more(f"{above}/*"):
        return
    if not any(map(m.files.is_folder, m.files.matching(folder))):
        site.emit(Hitch, f"nothing was seen to make a folder such as {m.host.inside(folder.replace(HOLE, '*'))}")


def note_undeclared(site: Site, path: Value) -> None:
    """A path that starts with a name which nothing has declared."""
    if as_text(path).startswith(HOLE) and (names := made_from(path, "undeclared")):
        site.emit(Undefined, names[0].subject, language=site.m.frame.unit.program.language, is_sure=False)


def note_empty_name(site: Site) -> None:
    """A command that needs a file is given none, where a macro that nothing sets has left nothing."""
    unset = made_from(Unknown(sources=site.m.frame.ambient), "unset")
    if unset and described(site.row["path"]).position is not None:
        site.emit(Hitch, f"the file is named by {spelt(unset[0].subject)}, which nothing was seen to set")
