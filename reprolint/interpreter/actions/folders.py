"""Folders: making, entering and listing them, and asking what exists."""

import posixpath
import re
from functools import partial

from msgspec.structs import replace

from reprolint.interpreter.events import ChangeDir, Hitch, Lacking, MakeDir, Mark, Path, Probe, SearchPath
from reprolint.interpreter.files import tidied
from reprolint.interpreter.laziness import forced
from reprolint.interpreter.operators import joined_path, spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    TRUE,
    UNKNOWN,
    Arguments,
    Made,
    Scalar,
    Text,
    Unknown,
    Value,
    as_text,
    derived_from,
    either,
    items,
    options,
    record,
)
from reprolint.model.holes import HOLE, TEMPORARY

_NAMES_FOR_A_STEP = 8
_LONGEST_PATTERN = 80


def _make(site: Site) -> None:
    m, value = site.m, site.get("path") or UNKNOWN
    if (inner := site.get("name")) is not None and type(inner) is not Scalar:
        value = spread(joined_path, (value, inner))
    for path in site.paths(value):
        parents = site.flag("parents") is not False
        above = "made" if parents else m.files.folder_presence(posixpath.dirname(path.absolute))
        found, must_be_new = m.files.presence(path.absolute), site.insists
        site.emit(MakeDir, path, found, above, bool(site.row["optional"]), must_be_new)
        if must_be_new and found in ("shipped", "made") and not path.foreign:
            site.emit(Hitch, f"the folder {path.inside or path.written} is made, and is there already")
        if above != "absent" or not (site.row["optional"] or _is_caught(m)):
            m.files.make_folder(path.absolute)
        m.outside += 1
        m.meets(path.absolute)


def _is_caught(m: State) -> bool:
    return any(condition.kind == "try" for condition in m.conditions)


def change_folder(site: Site, value: Value) -> Value:
    """Gives the folder that was left. After a folder that is not there, the run goes on as its author meant."""
    m, before, folders = site.m, site.m.folder, []
    for path in site.paths(value):
        found = m.files.presence(path.absolute)
        site.emit(ChangeDir, path, found)
        if (path.foreign or found == "absent") and _is_caught(m):
            folders.append(before)
        elif path.written.startswith("..") and path.absolute == "/":
            folders.append(Text(f"{m.host.top}/.."))
        elif path.foreign:
            folders.append(Text(path.foreign, sources=path.sources))
        else:
            is_lost = found == "absent" and not m.files.in_another_case(path.absolute)
            folders.append(
                Text(f"~/{path.written}", sources=path.sources | site.source("lost")) if is_lost else _entered(m, path)
            )
    m.store.set(m.process.cell, "folder", either(folders) if folders else before)
    return before


def _entered(m: State, path: Path) -> Text:
    there = m.files.in_another_case(path.absolute) if m.files.kind(path.absolute) == "absent" else None
    return Text(there or path.absolute)


def _change(site: Site) -> Value | None:
    m, value = site.m, site.get("path")
    if value is None or type(value) is Scalar:
        return m.folder
    before = change_folder(site, value)
    if site.row["of-chunks"]:
        m.store.set(m.process.cell, "chunks-folder", m.folder)
    if (code := site.raw("code")) is not None:
        result = forced(m, code)
        result = m.call(result, Arguments(), site.line) if site.row["calls"] else result
        m.store.set(m.process.cell, "folder", before)
        return result
    if site.row["until-return"]:
        m.frame.at_exit += (lambda: m.store.set(m.process.cell, "folder", before),)
    return Made("earlier-folder", before) if site.row["context"] else before


def _end_of_chunk(site: Site) -> None:
    """knitr goes back to the document's folder, or to the one that it was told to use."""
    process = site.m.process
    if process.unit.program.kind == "document":
        site.m.store.set(process.cell, "folder", process.cell.values.get("chunks-folder") or Text(process.start.folder))


def _exists(site: Site) -> Value:
    m, wanted = site.m, site.row["kind"]

    def exists(value: Value) -> Value:
        if type(value) is not Text:
            return UNKNOWN
        answers: list[Value] = []
        for path in m.paths(Text(as_text(value), sources=value.sources)):
            kind = "absent" if path.foreign else m.files.kind(path.absolute)
            site.emit(Probe, path, "absent" if path.foreign else m.files.presence(path.absolute))
            is_there, source = kind != "absent" and wanted in (None, kind), site.source("exists", path.absolute)
            answer = (site.row["answers"] or {}).get(kind, 0) if site.row["answers"] else is_there
            answers.append(Unknown(sources=source) if kind == "unknown" else Scalar(answer, sources=source))
        return either(answers)

    return site.spread(exists, site.get("path") or UNKNOWN)


def _list(site: Site) -> Value:
    """A listing that finds nothing may be of data that are not shipped, so it stands for names that are not known."""
    m, row = site.m, site.row
    start, glob = site.get("path") or Text("."), site.get("glob")
    if glob is not None and Text not in map(type, (*options(start), *options(glob))):
        return UNKNOWN
    found: list[Value] = []
    is_open = False
    for path in site.paths(start if glob is None else spread(joined_path, (start, glob))):
        is_folder = not (row["globs"] or glob) or (row["or-folder"] and m.files.is_folder(path.absolute))
        below = "/**/*" if site.flag("recursive") else "/*"
        pattern = path.absolute + below if is_folder else path.absolute
        if not is_folder and site.row["recursive"] is True:
            pattern = "/**/".join(posixpath.split(pattern))
        if row["needs-folder"] and not path.foreign and m.files.presence(path.absolute) == "absent":
            site.emit(Probe, path, "absent", is_needed=True)
        before = m.files.looked_at
        matches = _kept(site, m.files.matching(pattern) if HOLE not in pattern else [])
        m.steps += (m.files.looked_at - before) // _NAMES_FOR_A_STEP
        site.emit(Probe, replace(path, absolute=pattern), "shipped" if matches else "absent")
        may_hold_more = m.files.may_hold_more(pattern)
        if not (matches or may_hold_more or HOLE in pattern) and row["globs"] and m.host.knows_environment:
            site.emit(Lacking, f"no file fits {path.written}")
        is_whole = bool(matches) and not may_hold_more
        names = [*matches, *[re.sub(r"(\*\*/)?[*?]+", HOLE, pattern) + _suffix(site)] * (not is_whole)]
        is_open = is_open or not is_whole or any(m.files.kind(each) == "unknown" for each in matches)
        found += [_entry(site, path, name, is_folder) for name in names]
    unordered = site.source("unordered", site.name) if row["unordered"] else frozenset()
    if unordered and m.frame.assigning:
        site.emit(Mark, "keeps-order", arguments=Arguments((Unknown(sources=unordered),)))
    return items((derived_from(each, unordered) for each in found), is_open)


def _suffix(site: Site) -> str:
    ending = re.search(r"\.\]?(\w+)\$?$", site.text("pattern") or "")
    return f".{ending[1]}" if ending else ""


def _kept(site: Site, paths: list[str]) -> list[str]:
    if site.row["kind"] or site.flag("recursive"):
        paths = [path for path in paths if site.m.files.kind(path) == (site.row["kind"] or "file")]
    if (given := site.get("pattern")) is None or type(given) is Scalar:
        return paths
    pattern = as_text(given).lstrip("*")
    # A stranger's expression could take very long to match.
    if (
        HOLE in pattern
        or len(pattern) > _LONGEST_PATTERN
        or re.search(r"\)[*+{]|\[:", pattern)
        or len(re.findall("[*+]", pattern)) > 4
    ):
        return []
    try:
        expression = re.compile(pattern, re.IGNORECASE if site.flag("any-case") else 0)
    except re.error:
        return []
    return [path for path in paths if expression.search(posixpath.basename(path))]


def _entry(site: Site, listed: Path, found: str, is_folder: bool) -> Value:
    """Under the name that the code would see."""
    sources = listed.sources | site.source("listing")
    if site.row["records"]:
        folder, name = (Text(part, sources=sources) for part in posixpath.split(found))
        return record([("name", name), ("folder", folder), ("isdir", Scalar(site.m.files.is_folder(found)))], True)
    if site.row["bare"] or (is_folder and site.flag("full") is False):
        above = listed.absolute if is_folder else posixpath.dirname(listed.absolute)
        return Text(found.removeprefix(f"{above}/"), sources=sources)
    fixed = listed.absolute if is_folder else posixpath.dirname(re.split(r"[*?\[]", listed.absolute)[0])
    written = listed.written.replace("\\", "/")
    written = written if is_folder else posixpath.dirname(re.split(r"[*?\[]", written)[0])
    return Text(posixpath.join(written, found.removeprefix(fixed).lstrip("/")), sources=sources)


def _temporary(site: Site) -> Value:
    m = site.m
    suffix = site.text("suffix") or ""
    name = Text(f"{TEMPORARY}{m.store.tick()}{suffix}", sources=site.source("temporary"))
    m.single_out()
    if site.row["kind"] == "folder":
        m.files.make_folder(name.text)
    elif site.row["kind"] == "file":
        m.files.write(name.text)
    return Made(site.row["kind"], name, "write") if site.row["object"] else name


def marked_above(m: State, folder: str, markers: list[str]) -> str | None:
    """The nearest of the repository's folders, from this one up, that holds one of the markers."""
    while f"{folder}/".startswith(f"{m.host.top}/"):
        if any(m.files.matching(f"{folder}/{each}") for each in markers):
            return folder
        folder = posixpath.dirname(folder)
    return None


def _project_root(site: Site) -> Value:
    """The nearest folder with a marker, from where the process began. It stays the same after a change of folder."""
    m = site.m
    folder = posixpath.dirname(m.frame.unit.file) if site.row["from-file"] else m.process.start.folder
    markers, given = site.row["markers"].split(), site.every("parts")
    m.outside += 1
    if folder.startswith(f"{m.host.top}/"):
        # Only newer versions of the library know some markers, so they count where the path then leads somewhere.
        newer = marked_above(m, folder, [*markers, *(site.row["newer-markers"] or "").split()]) or m.host.top
        first = as_text(given[0]).partition("/")[0] if given else ""
        is_right = m.files.kind(f"{newer}/{first}".rstrip("/")) != "absent"
        folder = newer if is_right else marked_above(m, folder, markers) or m.host.top
    root = m.process.cell.values.get("root") or Text(folder)
    parts = [Text(site.row["below"])] if site.row["below"] else []
    # Only the first part can be a root of its own.
    start = site.spread(joined_path, root, *parts, *given[:1])
    return site.spread(partial(joined_path, restarts=False), start, *given[1:])


def _declare_root(site: Site) -> None:
    """`here::i_am("code/run.R")` names the running file from the root."""
    file, written = site.m.frame.unit.file, site.text("path")
    if written and file.endswith(f"/{written}"):
        site.m.store.set(site.m.process.cell, "root", Text(file.removesuffix(f"/{written}")))


def _search(site: Site) -> None:
    m = site.m
    is_meant = site.row["to"] is None or getattr(site.raw("to"), "kind", "") == "load-path"
    for path in (path for value in site.every("path") if is_meant for path in site.paths(value)):
        if not path.written.startswith("-"):
            site.emit(SearchPath, path, m.files.presence(path.absolute))
            if (
                path.foreign
                and path.inside
                and m.files.presence(path.absolute) == "shipped"
                and path.absolute != posixpath.dirname(m.process.unit.file)
            ):
                site.emit(Lacking, f"code in {path.inside} is looked for in {path.written}, a folder on one machine")
            is_deep = any(source.kind == "and-below" for source in path.sources)
            for folder in m.files.matching(f"{path.absolute}/**") if is_deep else [path.absolute]:
                m.store.set(m.process.cell, ("search", folder), TRUE)


def _absolute(site: Site) -> Value:
    def absolute(value: Value) -> Value:
        written = as_text(value)
        if type(value) is not Text or re.match(rf"[/~{HOLE}]|[A-Za-z]:", written):
            return Text(tidied(written)) if type(value) is Text and written.startswith("/") else value
        return spread(lambda folder: Text(tidied(f"{as_text(folder)}/{written}")), [site.m.folder])

    return site.spread(absolute, site.spread(joined_path, *site.every("path") or [UNKNOWN]))


ACTIONS: dict[str, Action] = {
    "make-folder": _make,
    "change-folder": _change,
    "end-of-chunk": _end_of_chunk,
    "working-folder": lambda site: site.m.folder,
    "exists": _exists,
    "list": _list,
    "temporary": _temporary,
    "project-root": _project_root,
    "declare-root": _declare_root,
    "search-path": _search,
    "absolute": _absolute,
}
