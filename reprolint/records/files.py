"""Finds the records among a set of files, and runs the rules of their kinds."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.records.document import Document, Node
from reprolint.records.kinds import KINDS, Kind, kind_of, kind_of_head
from reprolint.records.parsing import read_document
from reprolint.snapshot.base import joined_within
from reprolint.support.errors import UnreadableError

LIMIT = 16 * 2**20
PROBLEM = "problem.json"

Chunks = Callable[[str], Iterator[bytes]]
"""A file's bytes, piece by piece. Raises UnreadableError."""

_PACK_ID = re.compile(r"[a-z0-9-]+/[a-z0-9-]+")


@dataclass(eq=False)
class RecordFile:
    kind: Kind
    document: Document
    pack: Node | None = None
    """The `id` in the problem.json beside it."""

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @cached_property
    def faults(self) -> list[Finding]:
        """Where it is not JSON, or does not follow its schema."""
        from reprolint.records.schema import schema_faults

        document = self.document
        return [*document.faults, *(schema_faults(document, self.kind.schema) if document.complete else ())]

    @property
    def root(self) -> Node:
        """Only sound values show in it, and none in a file that breaks off."""
        self.faults  # noqa: B018
        return self.document.root if self.document.complete else Node(self.document, "", None)

    @property
    def records(self) -> list[Node]:
        nodes = self.root if isinstance(self.root.raw, list) else [self.root]
        return [node for node in nodes if isinstance(node.raw, dict)]


def check_records(files: Sequence[RecordFile]) -> Iterator[Finding]:
    for file in files:
        yield from file.faults
    for module in dict.fromkeys(file.kind.rules for file in files if file.kind.rules):
        yield from import_module(f".{module}", __package__).check(files)


def load(path: str, chunks: Chunks) -> Document:
    try:
        data = joined_within(chunks(path), LIMIT)
    except UnreadableError as error:
        fault = Finding("record-not-json", f"the file {error}", Location(path, 1), "Make it readable.", pointer="")
        return Document(path, faults=[fault], complete=False)
    if path.endswith(".jsonl"):
        # As a list, with each record still on its own line.
        data = b"[" + re.sub(rb"(?<=\S)(?=[ \t\r]*\n\s*\S)", b",", data) + b"]"
    return read_document(path, data)


def recognise(path: str, chunks: Chunks, *, named: bool = False) -> RecordFile | None:
    """By contents alone."""
    try:
        likely = kind_of_head(next(chunks(path), b""), named=named)
    except UnreadableError:
        return None
    if likely is None:
        return None
    document = load(path, chunks)
    kind = kind_of(document.data, named=named)
    if kind is None and not document.complete and kind_of(document.data, named=True) in (likely, None):
        # What could be read must not speak against it, as the top level of another format would.
        first = document.data[0] if document.data and isinstance(document.data, list) else document.data
        kind = likely if not isinstance(first, dict) or _mostly_known(first, likely) else None
    return RecordFile(kind, document) if kind else None


def _mostly_known(keys: Collection[str], kind: Kind) -> bool:
    return 2 * sum(key in kind.record_schema["properties"] for key in keys) >= len(keys)


def find_records(paths: Iterable[str], chunks: Chunks, known: Sequence[RecordFile] = ()) -> list[RecordFile]:
    """The `known` files and the records among the paths: by contents, or by their place beside other records."""
    found = {file.path: file for file in known}
    paths = [path for path in paths if path not in found]
    found |= {path: file for path in paths if (file := recognise(path, chunks))}
    packs = _packs(paths, chunks, {file.folder for file in found.values() if file.kind.pack_files})
    by_name = {name: kind for kind in KINDS.values() for name in kind.pack_files}
    manifests = [file for file in found.values() if file.kind.name == "manifest"]
    for path in paths:
        folder, name = posixpath.split(path)
        if path not in found and folder in packs and name in by_name:
            found[path] = RecordFile(by_name[name], load(path, chunks))
        elif path not in found and manifests and name == "results.json":
            document = load(path, chunks)
            if any(are_results_of(document, manifest.document) for manifest in manifests):
                found[path] = RecordFile(KINDS["results"], document)
    for file in found.values():
        file.pack = packs.get(file.folder)
    return sorted(found.values(), key=lambda file: file.path)


def _packs(paths: Iterable[str], chunks: Chunks, with_records: Collection[str]) -> dict[str, Node]:
    packs = {}
    for folder, name in map(posixpath.split, paths):
        if name == PROBLEM:
            problem = load(posixpath.join(folder, name), chunks).root
            is_of_the_format = _PACK_ID.fullmatch(problem["id"].text or "") and problem["canonical_files"].raw
            if folder in with_records or is_of_the_format:
                packs[folder] = problem["id"]
    return packs


def are_results_of(results: Document, manifest: Document) -> bool:
    """Many files are called results.json. One that names half of the targets, and little else, is the manifest's."""
    names = {target["name"].text for target in manifest.root["targets"]}
    members = results.root.members()
    shared = names.intersection(members)
    foreign = [key for key, node in members.items() if key not in names and node.number is None]
    return bool(shared) and 2 * len(shared) >= len(names) and len(foreign) <= len(shared)
