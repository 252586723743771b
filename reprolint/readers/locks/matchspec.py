"""One conda package, as a specification (`conda-forge::numpy=1.26`) or as the address of its archive."""

import re
from urllib.parse import unquote

from msgspec.structs import replace

from reprolint.facts.locks import Entry
from reprolint.model.location import Location
from reprolint.support.patterns import deferred

_LONGEST = 2000
_SPEC = deferred(r"(?:\S*::|[\w-]+:)?(\w[\w.+-]*)\s*([^\[\]]*?)\s*(?:\[(.*)\])?")
_KEYWORD = deferred(r"""(version|build)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^,\s]+))""")
_ARCHIVE = deferred(r"(?:.*/)?([^/]+)-([^/-]+)-([^/-]+)\.(?:conda|tar\.bz2)")
_WITH_BUILD = deferred(r"(.*[\w*])(?:=|\s+)([\w*][\w.*+]*)")
_ONE_VERSION = deferred(r"(==?)?(\w[\w.+!]*)")
_TERM = deferred(r"([<>!=~]=|[<>=])?(.*)")
_SUBDIR = deferred(r"/((?:linux|osx|win|freebsd|emscripten|wasi|zos)-\w+)/[^/]+$")


def specification(text: str, location: Location) -> Entry | None:
    """None when the text is no specification."""
    text = " ".join(text.split())
    if len(text) > _LONGEST:
        return None
    if archive := from_archive(text, location):
        return archive
    match = _SPEC.fullmatch(text)
    if not match:
        return None
    keywords = {found[0]: "".join(found[1:]) for found in _KEYWORD.findall(match[3] or "")}
    wanted = re.sub(r"\s*([,|])\s*|([<>=!~])\s+", r"\1\2", keywords.get("version", match[2]))
    build = keywords.get("build", "")
    if split := _WITH_BUILD.fullmatch(wanted):
        wanted, build = split.groups()
    if wanted and not re.fullmatch(r"[\d<>=!~*(v][\w.+!<>=~*,|()-]*", wanted):
        return None
    channel = "" if "://" in text else text.rpartition("::")[0].partition("/")[0].strip("*")
    return replace(with_version(match[1], wanted, location, build), channel=channel)


def with_version(name: str, wanted: str, location: Location, build: str = "") -> Entry:
    one = _ONE_VERSION.fullmatch(wanted)
    # `=1.26` means any 1.26, unless a build follows. Few packages have a fourth number for `=1.26.4` to leave open.
    is_exact = one and (one[1] != "=" or build or one[2].count(".") >= 2)
    version = one[2] if one and is_exact else None
    alternatives = [",".join(map(_comparison, each.split(","))) for each in wanted.replace(" ", "").split("|")]
    allows = tuple(alternatives) if all(alternatives) else ()
    return Entry(name, "conda", location, version, version, wanted, allows=allows, build=build)


def _comparison(term: str) -> str:
    """In the notation of PEP 440."""
    match = _TERM.match(term)
    assert match
    sign, version = match[1], match[2].rstrip("*.")
    if not version:
        return ""
    if sign in (None, "="):
        return f"=={version}.*"
    return sign + version + (".*" if term.endswith("*") and sign in ("==", "!=") else "")


def from_archive(address: str, location: Location) -> Entry | None:
    path = unquote(address.partition("#")[0])
    if len(path) > _LONGEST or not (match := _ARCHIVE.fullmatch(path)):
        return None
    name, version = match[1], match[2]
    if "://" in path and not path.startswith("file:"):
        return Entry(
            name, "conda", location, version, version, f"=={version}", build=match[3], channel=path.split("/")[-3]
        )
    return Entry(name, "conda", location, None, version, local_path=re.sub(r"^file:(//)?", "", path))


def platform_of(address: str) -> str | None:
    match = _SUBDIR.search(address)
    return match[1] if match else None


def selects(selector: str, platform: str) -> bool:
    system, _, processor = platform.partition("-")
    return selector in (system, system + processor, processor) or (selector == "unix" and system in ("linux", "osx"))


def runtimes(entries: list[Entry]) -> tuple[tuple[str, str], ...]:
    """The first version of each, where environments or platforms differ."""
    named = {"python": "python", "r-base": "r", "r": "r"}
    found: dict[str, str] = {}
    for entry in entries:
        series = re.fullmatch(r"=(\d[\d.]*?)\.?\*?", entry.constraint)
        version = entry.version or (series and series[1])
        if entry.name in named and version and entry.ecosystem != "pypi":
            found.setdefault(named[entry.name], version)
    return tuple(found.items())


def languages(entries: list[Entry]) -> tuple[str, ...]:
    """Those whose packages it is meant to hold. A list that shows neither language is taken to be for Python."""
    has_r = any(each.ecosystem != "pypi" and re.match(r"r$|r-|bioconductor-", each.name.lower()) for each in entries)
    has_python = any(each.ecosystem == "pypi" or each.name.lower() in ("python", "pip") for each in entries)
    # A typed list can leave the runtime to be pulled in.
    has_python = has_python or any(each.name.lower() in ("numpy", "pandas", "scipy", "matplotlib") for each in entries)
    return (*(("python",) if has_python or not has_r else ()), *(("r",) if has_r else ()))
