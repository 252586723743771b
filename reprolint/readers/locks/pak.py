"""pak's pkg.lock."""

from reprolint.facts.locks import Entry, Lock
from reprolint.model.location import Location
from reprolint.readers.documents import items, read_json, string, table
from reprolint.readers.locks.dcf import exact_version
from reprolint.readers.locks.values import full_commit
from reprolint.readers.text import decode, line_at

_FROM_A_REPOSITORY = ("github", "gitlab", "git")


def read(path: str, data: bytes) -> Lock | None:
    text = decode(data)
    document = table(read_json(text))
    if "lockfile_version" not in document:
        return None
    entries = []
    for record in map(table, items(document.get("packages"))):
        name, version = string(record.get("package")), exact_version(string(record.get("version")))
        place, kind = Location(path, line_at(text, max(text.find(f'"{name}"'), 0))), record.get("type")
        if kind in ("local", "deps"):
            entries.append(Entry(name, "cran", place, local_path=string(record.get("ref")).partition("::")[2] or "."))
        elif kind in _FROM_A_REPOSITORY:
            commit = full_commit(table(record, "metadata").get("RemoteSha"))
            entries.append(Entry(name, "cran", place, commit, version, string(record.get("ref")), remote=True))
        else:
            entries.append(Entry(name, "cran", place, version, version, version or ""))
    platforms = tuple(filter(None, [string(document.get("platform"))]))
    return Lock(
        Location(path),
        "pak lockfile",
        "pak",
        ("r",),
        tuple(entries),
        "solved",
        platforms=platforms,
        manifests=("DESCRIPTION",),
    )
