"""Reading, writing, copying, unpacking and downloading."""

import posixpath
import re
from functools import partial
from pathlib import PurePosixPath

from msgspec.structs import replace

from reprolint.interpreter import gaps
from reprolint.interpreter.events import (
    Condition,
    Download,
    Hitch,
    Lacking,
    Path,
    Presence,
    Read,
    Remove,
    Unpack,
    Write,
)
from reprolint.interpreter.functions import shared
from reprolint.interpreter.loading import search_path
from reprolint.interpreter.operators import joined_path, spread
from reprolint.interpreter.site import Action, Site
from reprolint.interpreter.state import State
from reprolint.interpreter.values import (
    NO_SOURCES,
    UNKNOWN,
    Made,
    Record,
    Scalar,
    Source,
    Sources,
    Text,
    Unknown,
    Value,
    as_text,
    derived_from,
    either,
    from_plain,
    is_a_list,
    items,
    made_from,
    options,
    plain,
    sources_of,
)
from reprolint.interpreter.workspaces import load_workspace, note_saved
from reprolint.model.holes import HOLE
from reprolint.support.errors import MalformedError
from reprolint.support.patterns import deferred

ADDRESS = deferred(r"(?i)(?:https?|s?ftps?|s3|gs|hf|az|doi)://")
_HAS_SUFFIX = deferred(r"\.[^./\\]*$")
_PAGE_NUMBER = deferred(r"%\d*d")
_NO_FILE = deferred(
    r"(?i)-?$|(stdin|stdout|stderr|clipboard|nul|con)$|/dev/|\w+://|.*[\n|]|\s*[{\[]\s*[\"{\[]"
    r"|(z?cat|gzip|gunzip|unzip|e?grep|awk|sed|head|tail|cut) "
)
_HUB_NAME = deferred(rf"\w[\w.{HOLE}-]*(/[\w.:{HOLE}-]+)?")


def _named(site: Site, field: str = "path") -> Value | None:
    """With the folder and the suffix that the function adds. None when the call is given no file."""
    value = site.get(field)
    if value is None or (type(value) is Scalar and not value.sources) or type(value) is Made:
        return value if type(value) is Made else None
    if (folder := site.get("folder")) is not None and type(folder) is not Scalar:
        value = spread(joined_path, (folder, value))
    if site.row["numbers-pages"] and type(value) is Text:
        value = replace(value, text=_PAGE_NUMBER.sub(HOLE, value.text))
    is_suffixed = site.row["suffix"] and field == "path"
    return spread(lambda each: _suffixed(site, each), [value], vectorised=True) if is_suffixed else value


def _suffixed(site: Site, value: Value) -> Value:
    name, suffixes = as_text(value), site.row["suffix"].split()
    if (kind := site.get("suffix-from")) is not None:
        suffixes = ["." + {"epsc": "eps", "jpeg": "jpg"}.get(as_text(kind), as_text(kind))]
    suffixes = [suffix for flag, suffix in (site.row["suffix-by"] or {}).items() if site.find(flag)] or suffixes
    is_whole = name.endswith(suffixes[0]) if site.row["insists"] else _HAS_SUFFIX.search(name)
    if is_whole or not name or name.rpartition("/")[2] == HOLE or made_from(value, "temporary"):
        return value
    named = [Text(name + suffix.strip("-")) for suffix in suffixes]
    m = site.m
    there = (each for each in named if m.files.kind(on_the_search_path(m, m.paths(each)[0]).absolute) == "file")
    return next(there, named[0]) if len(named) > 1 else named[0]


def read_paths(site: Site, value: Value, *, is_guess: bool = False) -> Sources:
    is_lenient = bool(site.row["lenient"]) and site.get("mode") is None
    m, found = site.m, NO_SOURCES
    if not is_guess and not ADDRESS.match(as_text(value)):
        gaps.note_in_input(site, value)
    for each in site.each(value):
        name = as_text(each)
        if type(each) is Made or (
            type(each) is Text and _NO_FILE.match(each.text) and not made_from(each, "environment")
        ):
            if ADDRESS.match(name):
                site.mark(Download, name=name)
                found |= site.source("address", name)
            continue
        for path in site.paths(each):
            path = on_the_search_path(m, path)
            if path.foreign and path.inside == "" and not is_guess:
                # It was taken for a root folder, since its name has no suffix.
                path = _moved(m, path, f"{path.absolute}/{posixpath.basename(path.foreign)}")
            is_pattern = "*" in path.written
            presence: Presence = "unknown" if is_pattern else m.files.presence(path.absolute)
            source = Source("file", path.absolute, m.at(site.line), m.host.follows_comparisons and m.store.tick())
            is_unsure = is_guess or (presence == "absent" and (is_lenient or _may_be_searched_for(m, path)))
            is_optional, implies = bool(site.row["optional"]), site.row["implies"] or ""
            site.emit(Read, path, presence, is_optional, is_unsure, implies, source, site.arguments)
            found |= {source}
            # Names from a listing are known to exist, so a loop over them need not be followed for each.
            if m.host.follows_comparisons or not made_from(each, "listing"):
                m.meets(path.absolute)
    return found


def _may_be_searched_for(m: State, path: Path) -> bool:
    """The language brings sample data, and readers are often told to add folders to its search path by hand."""
    table, name = m.frame.unit.table, path.written
    if not table.facts.get("reads-search") or "/" in name:
        return False
    return name in table.words("own-data") or any(each.endswith(f"/{name}") for each in m.host.named(name))


def on_the_search_path(m: State, path: Path) -> Path:
    if m.frame.unit.table.facts.get("reads-search") and m.files.kind(path.absolute) == "absent":
        for folder in search_path(m)[1:]:
            other = m.files.resolve(Text(path.written, sources=path.sources), Text(folder), m.frame.unit.file)
            if m.files.kind(other.absolute) != "absent":
                return other
    return path


def read(site: Site) -> Value | None:
    if (value := _named(site)) is None or not as_text(value):
        gaps.note_empty_name(site)
    if value is None:
        return None
    gaps.note_undeclared(site, value)
    is_contents = (site.row["or-contents"] and type(value) is not Text) or (site.row["or-lines"] and is_a_list(value))
    is_contents = is_contents or site.row["only-contents"]
    sources = sources_of([value]) if is_contents else read_paths(site, value) | sources_of([value])
    is_assigned = getattr(site.m.frame.statement, "value", None) is site.node
    if site.row["defines"] and not (site.row["unless-assigned"] and is_assigned):
        load_workspace(site.m, sources)
    for stem in (posixpath.splitext(source.subject)[0] for source in sources if site.row["and-more"]):
        site.m.files.may_make(stem + HOLE)
    is_list = site.row["lines"] and as_text(value).endswith(".txt") and not site.m.host.follows_comparisons
    if (is_list or (site.row["settings"] and not as_text(value).endswith(".txt"))) and (
        settings := _settings(site, sources)
    ):
        return settings
    is_module = site.m.frame.unit.semantics.has_modules and site.owner is None
    return Unknown(
        maker=site.name.partition(".")[0] * is_module, sources=sources | site.source(site.row["gives"] or "read")
    )


def _settings(site: Site, sources: Sources) -> Value | None:
    m = site.m
    files = [source.subject for source in sources if source.kind == "file"]
    if len(files) != 1 or m.files.presence(files[0]) != "shipped" or (data := m.host.settings(files[0])) is None:
        return None
    if isinstance(data, MalformedError):
        site.emit(Lacking, f"{m.host.inside(files[0])} {data.message}")
        return None
    value = from_plain(data, sources | {Source("option", files[0])})
    if site.row["section"] and type(value) is Record:
        value = value.get(site.row["section"]) or UNKNOWN
    return _changeable(m, value) if m.frame.unit.semantics.has_modules else value


def _changeable(m: State, value: Value) -> Value:
    if type(value) is not Record:
        return value
    return shared(m, replace(value, entries=tuple((key, _changeable(m, entry)) for key, entry in value.entries)))


def write_path(site: Site, path: Path, data: Sources, copy_of: Path | None = None, *, appends: bool = False) -> None:
    m = site.m
    folder = posixpath.dirname(path.absolute)
    if site.row["makes-folder"] or site.flag("parents"):
        m.files.make_folder(folder)
    is_guess, is_optional = site.row.does == "guess", bool(site.row["optional"])
    found, folder_found = m.files.presence(path.absolute), m.files.folder_presence(folder)
    site.emit(Write, path, found, folder_found, data, appends, is_guess, is_optional, copy_of, bool(site.row["links"]))
    is_refused = site.row["replaces"] and site.raw("replaces") is None and not site.arguments.partial
    if is_refused and found in ("shipped", "made"):
        site.emit(Hitch, f"{path.written} is there already, and the command does not say `replace`")
    if HOLE in folder and not (is_guess or is_optional or path.foreign):
        gaps.note_in_folder(site, folder)
    note_saved(site, path.absolute)
    if is_guess or site.row["and-more"]:
        m.files.may_make(posixpath.splitext(path.absolute)[0] + HOLE)
    if not is_guess and path.absolute != HOLE:
        m.files.write(path.absolute)
    m.outside += 1
    m.meets(path.absolute)


def write_paths(site: Site, value: Value, *, appends: bool = False) -> None:
    given = [*site.arguments.values, *([site.owner] if site.owner else ())]
    data = sources_of(plain(each) for each in given if type(each) is not Made and plain(each) != value)
    for each in site.each(value):
        if type(each) is Made:
            if each.kind == "file" and each.detail == "write":
                write_paths(site, each.about, appends=True)
        elif type(each) is not Scalar and not (type(each) is Text and _NO_FILE.match(each.text) and not each.sources):
            for path in site.paths(each):
                write_path(site, path, data, appends=appends)


def _write(site: Site) -> None:
    value = _named(site)
    if (
        value is not None
        and (not site.row["only-handles"] or type(value) is Made)
        and (not site.row["only-texts"] or as_text(options(value)[0]) != HOLE)
    ):
        gaps.note_undeclared(site, value)
        write_paths(site, value, appends=site.flag("append") is not False or site.text("mode") in ("a", "a+", "ab"))


def _open(site: Site) -> Value | None:
    value, given = _named(site), site.get("mode")
    if value is None or type(value) is Made:
        return value
    modes = [as_text(each) for each in options(given)] if given is not None and type(given) is not Scalar else [""]
    modes = ["w"] if site.flag("writes-if") else modes
    if site.owner is not None and not all(set(mode) <= set("rwaxbt+") for mode in modes):
        # Some other `open`, which takes a name first.
        return None
    if modes == [""] and site.row["waits"]:
        return value
    if is_writing := any(mode[:1] in ("w", "a", "x", "W", "A") for mode in modes):
        write_paths(site, value, appends=modes[0][:1] == "a")
    sources = read_paths(site, value) if not is_writing and modes != [HOLE] else NO_SOURCES
    if modes == [HOLE] or (modes == [""] and site.row["lenient"]):
        for path in site.paths(value):
            site.m.files.may_make(path.absolute)
    return Made(site.row["kind"] or "file", value, "write" if is_writing else "read", sources=sources)


def _copy(site: Site) -> None:
    m, source, target = site.m, _named(site), site.get("to")
    if source is None or target is None:
        return
    if ADDRESS.match(as_text(source)):
        return
    if site.row["from-its-folder"] and not as_text(source).startswith(("/", HOLE)):
        meant, source = source, spread(partial(_behind_a_link, m), (target, source))
        kinds = [m.files.kind(m.paths(Text(as_text(each)))[0].absolute) for each in (meant, source)]
        if kinds[0] in ("file", "folder") and kinds[1] == "absent":
            site.emit(Lacking, f"the link looks for {as_text(meant)} from its own folder, where that is not")
    # What is moved was mostly made just before, by something that may be out of sight.
    is_guess = bool(site.row["moves"])
    for path in site.paths(source):
        matches = m.files.matching(path.absolute) if "*" in path.written else None
        for each in [path] if matches is None else [_moved(m, path, match) for match in matches]:
            site.emit(
                Read, each, m.files.presence(each.absolute), bool(site.row["optional"]) or bool(matches), is_guess
            )
            for destination in site.paths(target):
                _copy_one(site, each, destination)
            if site.row["moves"]:
                site.emit(Remove, each)
                m.files.remove(each.absolute)


def _behind_a_link(m: State, link: Value, written: Value) -> Value:
    """It is looked for from the folder that the link is put in."""
    is_folder = m.files.is_folder(m.paths(Text(as_text(link)))[0].absolute)
    return joined_path(link if is_folder else Text(posixpath.dirname(as_text(link))), written)


def _moved(m: State, path: Path, absolute: str) -> Path:
    return replace(path, absolute=absolute, inside=m.host.inside(absolute))


def _copy_one(site: Site, source: Path, target: Path) -> None:
    m = site.m
    is_folder = m.files.is_folder(source.absolute)
    if m.files.is_folder(target.absolute) and not (is_folder and site.row["makes-folder"]):
        target = _moved(m, target, f"{target.absolute}/{posixpath.basename(source.absolute)}")
    if not is_folder:
        may_spare = site.row["overwrites"] and not site.flag("overwrites") and m.files.kind(target.absolute) != "absent"
        with m.under(Condition("branch", m.at(site.line)) if may_spare else None):
            write_path(site, target, NO_SOURCES, source)
        return
    m.files.make_folder(target.absolute)
    m.files.may_make(f"{target.absolute}/{HOLE}")
    site.emit(Write, target, "unknown", "made", copy_of=source, is_link=bool(site.row["links"]))


def unpack_to(site: Site, archive: Path, folder: Path) -> None:
    m = site.m
    members = m.host.members(archive.absolute) if m.files.presence(archive.absolute) == "shipped" else None
    m.files.make_folder(folder.absolute)
    m.outside += 1
    site.emit(Unpack, folder, "made", archive)
    if members is None:
        m.files.may_make(f"{folder.absolute}/{HOLE}")
    for name in members or ():
        if name.endswith("/"):
            m.files.make_folder(folder.absolute if site.flag("flat") else f"{folder.absolute}/{name[:-1]}")
            continue
        member = _moved(m, folder, f"{folder.absolute}/{posixpath.basename(name) if site.flag('flat') else name}")
        m.files.make_folder(posixpath.dirname(member.absolute))
        write_path(site, member, NO_SOURCES, archive)


def _unpack(site: Site) -> None:
    value = _named(site) or UNKNOWN
    if type(value) is not Made and site.owner is None:
        read_paths(site, value)
    # An archive that is held in memory has no path.
    value = value.about if type(value) is Made else value
    for archive in site.paths(UNKNOWN if value == items(()) else value):
        beside = Text(posixpath.dirname(archive.absolute) if site.row["beside"] else ".")
        for folder in site.paths(site.get("to") or beside):
            unpack_to(site, archive, folder)


def _remove(site: Site) -> None:
    m = site.m
    for path in (path for value in site.every("path") for path in site.paths(value)):
        for absolute in m.files.matching(path.absolute) if "*" in path.written else [path.absolute]:
            if not m.files.is_folder(absolute) or site.flag("recursive") is not False:
                site.emit(Remove, _moved(m, path, absolute), found := m.files.presence(absolute))
                if site.insists and found == "absent":
                    site.emit(Hitch, f"{path.written} is removed, and nothing was seen to make it")
                m.files.remove(absolute)
                m.outside += 1


def _download(site: Site) -> Value | None:
    name, row = site.get("name") or UNKNOWN, site.row
    builders, files = str(row["builders"] or "").split(), site.get("files")
    names = set(map(as_text, options(name)))
    if names <= {*builders, *[HOLE] * bool(files)}:
        return None if files is None else Unknown(sources=read_paths(site, files, is_guess=HOLE in names))
    if row["only"] and not any(re.search(row["only"], as_text(each), re.IGNORECASE) for each in options(name)):
        return None
    sources = NO_SOURCES
    for each in site.each(name):
        if type(each) is Scalar and not each.value and each is not name:
            # An alternative such as None or False names nothing.
            continue
        if row["local"] and not ADDRESS.match(as_text(each)) and _is_local(site, each):
            sources |= read_paths(site, each)
        else:
            site.mark(Download, name=as_text(each), targets=_saved(site, as_text(each)))
            sources |= site.source("address", as_text(each))
    return derived_from(Made("reply", either(options(name))) if row["reply"] else UNKNOWN, sources)


def _is_local(site: Site, name: Value) -> bool:
    """The same argument takes a folder or a name on the hub."""
    written = as_text(name)
    if not _HUB_NAME.fullmatch(written):
        return True
    top = site.m.paths(Text(written.partition("/")[0]))[0].absolute
    is_there = site.m.files.kind(top) in ("file", "folder")
    return is_there or bool(re.fullmatch(site.m.frame.unit.table.facts["local-folders"], written.partition("/")[0]))


def _saved(site: Site, address: str) -> tuple[Path, ...]:
    m, target = site.m, site.get("target")
    if target is None or type(target) is Scalar:
        if site.row["target"] is not None:
            m.files.may_make(f"{HOLE}/{address.rpartition('/')[2] if '://' in address else HOLE}")
        return ()
    paths = tuple(site.paths(target))
    for path in paths:
        if site.row["unpacks"] or not _HAS_SUFFIX.search(path.written):
            m.files.make_folder(path.absolute)
            m.files.may_make(f"{path.absolute}/{HOLE}")
        else:
            write_path(site, path, site.source("address", address))
    return paths


def _may_make(site: Site) -> None:
    """With `stem`, a file in the working folder that is named after the given one.

    With `from-file`, the path may start at the code's own folder too.
    """
    named = site.every("path")
    named = [Text(f"{PurePosixPath(as_text(each)).stem}.") for each in named] if site.row["stem"] else named
    beside = Text(posixpath.dirname(site.m.frame.unit.file))
    named += [spread(joined_path, (beside, each)) for each in named] if site.row["from-file"] else []
    for path in (path for value in named for path in site.paths(value)):
        if path.absolute != HOLE and site.m.files.kind(path.absolute) != "file":
            site.m.files.may_make(path.absolute + HOLE)


ACTIONS: dict[str, Action] = {
    "read": read,
    "write": _write,
    "open": _open,
    "copy": _copy,
    "unpack": _unpack,
    "remove": _remove,
    "download": _download,
    "may-make": _may_make,
}
