"""renv.lock, with or without the dependency lists that later versions of renv record."""

from typing import Any

from msgspec.structs import replace

from reprolint.facts.locks import Entry, GitSource, Lock
from reprolint.model.git import OBJECT_ID
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_json, string, table
from reprolint.readers.locks.dcf import dependencies, exact_version
from reprolint.readers.locks.values import full_commit, git_source, json_key_lines, reconstruction_in
from reprolint.readers.text import decode
from reprolint.support.errors import MalformedError

_LISTS = ("Requirements", "Depends", "Imports", "LinkingTo")
_REPOSITORIES = frozenset({"github", "gitlab", "bitbucket", "git", "git2r", "xgit"})


def read(path: str, data: bytes) -> Lock:
    text = decode(data)
    document = read_json(text)
    if not isinstance(document, dict):
        raise MalformedError("is not laid out as an renv lockfile", 1)
    lines = json_key_lines(text)
    packages = {name: table(record) for name, record in table(document, "Packages").items()}
    has_lists = any(key in record for record in packages.values() for key in _LISTS)
    entries = []
    for name, record in packages.items():
        entry = r_entry(name, record, Location(path, lines.get(("Packages", name))))
        # renv leaves an empty list out, but a record that was added by hand has neither a list nor these fields.
        if any(key in record for key in _LISTS) or "Title" in record or (has_lists and "Hash" in record):
            listed = ",".join(string(each) for key in _LISTS for each in items(record.get(key)))
            entry = replace(entry, needs=tuple(need for need, _, _ in dependencies(listed)))
        entries.append(entry)
    version = string(table(document, "R").get("Version"))
    runtimes = (("r", version),) if version else ()
    return Lock(
        Location(path),
        "renv lockfile",
        "renv",
        ("r",),
        tuple(entries),
        "recorded",
        runtimes=runtimes,
        manifests=("DESCRIPTION",),
        reconstructed=reconstruction_in(path, text),
    )


def r_entry(name: str, record: dict[str, Any], location: Location) -> Entry:
    """A record as renv and packrat write it."""
    written = string(record.get("Version"))
    version = exact_version(written)
    entry = Entry(name, "cran", location, version, version, written, git=_built_from(record))
    source = string(record.get("Source")).lower()
    remote_type = string(record.get("RemoteType")).lower()
    if source in _REPOSITORIES or (
        remote_type in _REPOSITORIES and source not in ("repository", "bioconductor", "cran")
    ):
        commit = full_commit(*map(record.get, ("RemoteSha", "GithubSha1", "GithubSHA1", "RemoteRef", "GithubRef")))
        reference = string(record.get("RemoteRef") or record.get("GithubRef"))
        return replace(entry, pin=commit, remote=True, constraint=reference)
    folder = string(record.get("RemoteUrl") or record.get("SourcePath") or record.get("Path"))
    if source in ("local", "source") and folder:
        return replace(entry, pin=None, local_path=folder, constraint=folder)
    if source == "url" and folder and not (version and version in folder) and not OBJECT_ID.search(folder):
        # The archive of a branch keeps its address, and often its version, as its contents change.
        return replace(entry, pin=None, remote=True, constraint=folder)
    return entry


def _built_from(record: dict[str, Any]) -> GitSource | None:
    """A registry such as R-universe notes that too."""
    owner, repository = string(record.get("RemoteUsername")), string(record.get("RemoteRepo"))
    address = f"{owner}/{repository}" if owner else record.get("RemoteSha") and record.get("RemoteUrl")
    return git_source(address, string(record.get("RemoteRef")).removeprefix("HEAD")) if address else None
