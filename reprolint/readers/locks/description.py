"""An R project's DESCRIPTION."""

import re

from reprolint.facts.locks import Entry, GitSource, Manifest
from reprolint.model.location import Location
from reprolint.readers.locks.dcf import dependencies, records
from reprolint.readers.locks.values import full_commit, git_source
from reprolint.readers.text import decode

_LISTS = ("Depends", "Imports", "LinkingTo", "Suggests")
_TELLTALE = re.compile(r"^(?:Package|Depends|Imports):", re.MULTILINE)
_REMOTE = re.compile(r"(?!local::|url::)(?:([\w.]+)=)?[^@#]*/([\w.-]+?)(?:\.git)?(?:[@#](.*))?")
_REFERENCE = re.compile(r"(?:^|[=:]|\.\w+/)([\w.-]+/[\w.-]+?)(?:\.git)?@([\w./-]+)$")


def read(path: str, data: bytes) -> Manifest | None:
    text = decode(data)
    if not _TELLTALE.search(text):
        return None
    fields = {key: field for record in records(text) for key, field in record.items()}
    listed = fields["Remotes"].value.split(",") if "Remotes" in fields else []
    remotes = {found[1] or found[2]: found for each in listed if (found := _REMOTE.fullmatch(each.strip()))}
    entries = tuple(
        Entry(
            name,
            "cran",
            Location(path, fields[key].line + below),
            pin=full_commit(remotes[name][3]) if name in remotes else None,
            git=_at_a_reference(remotes[name][0]) if name in remotes else None,
            remote=name in remotes,
            constraint=constraint,
            optional=key == "Suggests",
            allows=(constraint,) if constraint else (),
        )
        for key in _LISTS
        if key in fields
        for name, constraint, below in dependencies(fields[key].value)
    )
    name = fields["Package"].value.strip() if "Package" in fields else None
    return Manifest(Location(path), "r", name, entries)


def _at_a_reference(remote: str) -> GitSource | None:
    """One with no branch or tag often stays in the list once the package has reached CRAN."""
    found = _REFERENCE.search(remote)
    return git_source(found[1], found[2]) if found and found[2] != "HEAD" else None
