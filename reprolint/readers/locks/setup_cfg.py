"""setup.cfg: a project's name and what it asks for."""

import re

from msgspec.structs import replace

from reprolint.facts.locks import Manifest
from reprolint.model.location import Location
from reprolint.readers.locks.pep508 import requirement
from reprolint.readers.text import decode

_KEY = re.compile(r"([\w.-]+)\s*[=:](.*)")


def read(path: str, data: bytes) -> Manifest | None:
    section, key, name = "", "", None
    entries = []
    for number, line in enumerate(decode(data).split("\n"), 1):
        value = re.split(r"(?:^|\s)#", line)[0].strip()
        if line.startswith("["):
            section, key = value.strip("[] "), ""
            continue
        if opening := _KEY.match(line):
            key, value = opening[1].replace("-", "_"), opening[2].split(" #")[0].strip()
        if (section, key) == ("metadata", "name"):
            name = name or value
        required = (section, key) == ("options", "install_requires")
        if (required or section == "options.extras_require") and (entry := requirement(value, Location(path, number))):
            entries.append(replace(entry, optional=entry.optional or not required))
    if not name and not entries:
        return None
    return Manifest(Location(path), "python", name, tuple(entries))
