"""One Python requirement, as pip takes it: a name with versions, an address or a folder."""

import re

from msgspec.structs import replace

from reprolint.facts.locks import Entry
from reprolint.model.location import Location
from reprolint.readers.locks.values import full_commit, git_source
from reprolint.support.patterns import deferred

_NAME = r"([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)[ \t]*(?:\[[^\]]*\])?[ \t]*"
_PLAIN_PIN = deferred(r"([A-Za-z0-9][\w.-]*)==(\d[\w.+!]*)")
_NAMED_ADDRESS = deferred(_NAME + r"@[ \t]*(\S.*)")
_ADDRESS = deferred(r"[\w+.-]+:[/\\.]|git\+|git@|[.~/\\]|\$\{|[\w.-]+[/\\]|\S+\.(?:whl|zip|tar\.gz)$")
_REMOTE = deferred(r"(?!file:|git\+file:)[\w+.-]+://|git[+@](?!file:)")
_VCS = deferred(r"(?:git|hg|svn|bzr)[+:@]")
_EGG = deferred(r"[#&]egg=([\w.-]+)")
_HASH = deferred(r"[#&](sha\d+=[0-9a-fA-F]{40,}|md5=[0-9a-fA-F]{32})")
_ARCHIVE = deferred(r"(.+?)-(\d[\w.+!]*)(?:-.+\.whl|\.tar\.gz|\.tar\.bz2|\.zip)")
_COMMIT_IN_PATH = deferred(r"/([0-9a-f]{40})(?:\.zip|\.tar\.gz|/|$)")
_PROJECT_ROOT = deferred(r"/*(?:\$\{PROJECT_ROOT\}|\$\{PWD\}|\{root:uri\})")


def requirement(text: str, location: Location) -> Entry | None:
    """None when the text is no requirement."""
    text = text.strip()
    if plain := _PLAIN_PIN.fullmatch(text):
        name, version = plain.groups()
        return Entry(name, "pypi", location, version, version, f"=={version}", allows=(f"=={version}",))
    named = _NAMED_ADDRESS.fullmatch(text)
    if named and not text.startswith("git@"):
        return _with_marker(named[1], named[2], location) if _ADDRESS.match(named[2]) else None
    return _with_marker("", text, location) if _ADDRESS.match(text) else _with_versions(text, location)


def _with_versions(text: str, location: Location) -> Entry | None:
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(text)
    except InvalidRequirement:
        return None
    exact = (each.version for each in parsed.specifier if each.operator in ("==", "===") and "*" not in each.version)
    version = min(exact, default=None)
    constraint = str(parsed.specifier)
    allows = (constraint,) if constraint else ()
    entry = Entry(parsed.name, "pypi", location, version, version, constraint, None, bool(parsed.marker), allows=allows)
    return replace(entry, extras=tuple(sorted(parsed.extras))) if parsed.extras else entry


def _with_marker(name: str, text: str, location: Location) -> Entry:
    address, _, marker = text.partition(";")
    return replace(from_address(name, address.strip(), location), optional=bool(marker))


def from_address(name: str, address: str, location: Location) -> Entry:
    """A package in a repository, an archive or a folder. Without a name, the address gives one."""
    base = re.split(r"[#?]|\[", address)[0].rstrip("/")
    last = re.split(r"[/\\]", base)[-1].replace("%2B", "+")
    archive = _ARCHIVE.fullmatch(last)
    egg = _EGG.search(address)
    name = name or (egg[1] if egg else archive[1] if archive else _repository_name(base))
    entry = Entry(name, "pypi", location, version=archive[2] if archive else None, constraint=address)
    if not _REMOTE.match(address):
        return replace(entry, local_path=_local_path(base))
    if _VCS.match(address):
        return replace(entry, remote=True, pin=full_commit(base.rpartition("@")[2]), git=git_source(base))
    fixed = _HASH.search(address) or _COMMIT_IN_PATH.search(base)
    return replace(entry, remote=True, pin=entry.version or (fixed[1] if fixed else None))


def _repository_name(address: str) -> str:
    address = re.split(r"(?:/-)?/(?:archive|tarball|zipball)/|\.git\b", address)[0]
    return re.split(r"[/\\]", re.sub(r"(/[^/@]+/[^/@]+)@.*", r"\1", address))[-1] or address


def _local_path(address: str) -> str:
    path = re.sub(r"^(?:git\+)?file:(?://)?", "", address)
    return _PROJECT_ROOT.sub(".", path, count=1) if _PROJECT_ROOT.match(path) else path
