"""CODECHECK's codecheck.yml: reading it, and the rules that its schema cannot hold."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.readers.text import decode
from reprolint.readers.tree import ABSENT, Tree
from reprolint.readers.yaml_tree import read_yaml_documents
from reprolint.records.disk import chunks
from reprolint.records.document import Document, Node, child_pointer
from reprolint.records.files import LIMIT, RecordFile
from reprolint.records.kinds import KINDS
from reprolint.snapshot.base import joined_within
from reprolint.support.errors import MalformedError, UnreadableError

NAME = "codecheck.yml"
_INVALID = "record-field-invalid"


def read(path: str) -> RecordFile | None:
    """None for the format of coding tests that has the same name."""
    document = Document(path)
    try:
        tree = next(iter(read_yaml_documents(decode(joined_within(chunks(path), LIMIT)))), ABSENT)
    except (MalformedError, UnreadableError) as error:
        place = Location(path, getattr(error, "line", 1))
        document.faults, document.complete = (
            [Finding(_INVALID, f"the file {error.args[0]}", place, "Mend it.", pointer="")],
            False,
        )
    else:
        if "test" in tree and "manifest" not in tree:
            return None
        document.data = _plain(tree, "", document.lines)
    return RecordFile(KINDS["codecheck"], document)


def _plain(tree: Tree, pointer: str, lines: dict[str, int]) -> Any:
    lines[pointer] = tree.key_line or tree.line or 1
    if isinstance(tree.value, dict):
        return {key: _plain(each, child_pointer(pointer, key), lines) for key, each in tree.items()}
    if isinstance(tree.value, list):
        return [_plain(each, child_pointer(pointer, at), lines) for at, each in enumerate(tree)]
    return tree.value


def check(files: Sequence[RecordFile]) -> Iterator[Finding]:
    for file in (each for each in files if each.kind.name == "codecheck"):
        root = file.root
        for person in (*root["paper"]["authors"], *root["codechecker"]):
            if (orcid := person["ORCID"]).text and not _adds_up(orcid.text):
                yield orcid.finding(_INVALID, f"{orcid.label} has a wrong last digit", "Copy it from the ORCID record.")
        for node in _texts(root):
            if re.search(r"\b(FIXME|TODO)\b", node.text or ""):
                yield node.finding(_INVALID, f"{node.label} is still a placeholder", "Fill it in.")
        # An author's file lists outputs that the checker is yet to make.
        for node in (each["file"] for each in root["manifest"] if root["report"].text):
            places = (Path(file.folder, below, node.text or "") for below in ("", "codecheck/outputs"))
            if not any(map(Path.exists, places)):
                yield node.finding(
                    _INVALID, f"{node.label} names {node.text}, which is not here", "Add it, or correct the path."
                )


def _texts(node: Node) -> Iterator[Node]:
    yield node
    for inner in (*node, *node.members().values()):
        yield from _texts(inner)


def _adds_up(orcid: str) -> bool:
    """ISO 7064, MOD 11-2."""
    total = 0
    for digit in orcid.replace("-", "")[:-1]:
        total = (total + int(digit)) * 2
    return "0123456789X"[(12 - total % 11) % 11] == orcid[-1]
