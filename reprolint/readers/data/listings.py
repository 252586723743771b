"""Hashes in JSON or YAML: Frictionless data packages, and listings of no fixed form."""

from collections.abc import Iterator

from reprolint.facts.data import Checksum, DataRecord
from reprolint.model.location import Location
from reprolint.readers.data.sums import digest_in
from reprolint.readers.documents import read_json
from reprolint.readers.text import decode
from reprolint.readers.tree import Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.errors import MalformedError

_PATH_KEYS = ("path", "file", "filename", "file_name", "name", "url")


def _tree(path: str, data: bytes) -> Tree:
    text = decode(data)
    if not path.lower().endswith(".json"):
        return read_yaml(text)
    read_json(text)
    return read_yaml(text.replace("\t", " "))


def read_package(path: str, data: bytes) -> DataRecord:
    checksums, faults = [], []
    for resource in _tree(path, data)["resources"]:
        written, files = resource["hash"], resource["path"].texts or resource["url"].texts
        if found := digest_in(written.text):
            # The hash of a resource in several parts is that of them all together.
            algorithm = found[0] if len(files) == 1 else None
            place = Location(path, written.line)
            checksums += [Checksum(file, place, "the data package", algorithm, found[1]) for file in files]
        elif written.text:
            faults.append((written.line or 1, "has a hash that fits no algorithm"))
    return DataRecord(tuple(checksums), tuple(faults))


def read_hashes(path: str, data: bytes) -> DataRecord | None:
    """Nothing says what these are hashes of, so they are not verified."""
    try:
        pairs = list(_pairs(_tree(path, data), ""))
    except MalformedError:
        return None
    name = path.rpartition("/")[2]
    found = tuple(Checksum(file, Location(path, line), name, None, digest) for file, line, digest in pairs)
    return DataRecord(found) if found else None


def _pairs(tree: Tree, above: str) -> Iterator[tuple[str, int | None, str]]:
    named = [tree[key].text for key in _PATH_KEYS if tree[key].text] or [above]
    for key, value in tree.items() or [("", item) for item in tree if item is not tree]:
        if found := digest_in(value.text):
            yield from ((file, value.line, found[1]) for file in ([key] if "." in key else named) if file)
        elif not value.text:
            yield from _pairs(value, key)
