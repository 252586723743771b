"""packrat.lock."""

from msgspec.structs import replace

from reprolint.facts.locks import Lock
from reprolint.model.location import Location
from reprolint.readers.locks.dcf import dependencies, records
from reprolint.readers.locks.renv import r_entry
from reprolint.readers.text import decode


def read(path: str, data: bytes) -> Lock:
    entries = []
    runtimes: tuple[tuple[str, str], ...] = ()
    for record in records(decode(data)):
        values = {key: field.value.strip() for key, field in record.items()}
        if "RVersion" in values:
            runtimes = (("r", values["RVersion"]),)
        if "Package" in values:
            entry = r_entry(values["Package"], values, Location(path, record["Package"].line))
            needs = tuple(name for name, _, _ in dependencies(values.get("Requires", "")))
            entries.append(replace(entry, needs=needs))
    return Lock(
        Location(path),
        "packrat lockfile",
        "packrat",
        ("r",),
        tuple(entries),
        "recorded",
        runtimes=runtimes,
        manifests=("DESCRIPTION",),
    )
