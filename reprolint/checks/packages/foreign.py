"""Package managers that serve several languages: which of a language's packages each of their own stands for."""

from collections.abc import Callable, Mapping

from reprolint.facts.locks import Entry
from reprolint.tables.names import provided_by_conda, provided_by_spack

SUPPLIES: Mapping[str, Callable[[str], tuple[tuple[str, str], ...]]] = {
    "conda": provided_by_conda,
    "spack": provided_by_spack,
}
"""By `Entry.ecosystem`: from a package's name to the (ecosystem, name) pairs that it supplies."""


def supplied(entry: Entry, ecosystem: str) -> tuple[str, ...]:
    """What an entry is called in an ecosystem. Nothing if it supplies no package of it."""
    if entry.ecosystem == ecosystem:
        return (entry.name,)
    pairs = (*entry.provides, *(SUPPLIES[entry.ecosystem](entry.name) if entry.ecosystem in SUPPLIES else ()))
    return tuple(dict.fromkeys(name for id, name in pairs if id == ecosystem))
