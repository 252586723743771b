"""The findings that the editor has dismissed. They are kept in the screening's folder, and outlast revisions."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from reprolint.readers.text import decode
from reprolint.screen.folder import FINDINGS, OutputFolder
from reprolint.support.errors import UsageError
from reprolint.support.writing import drafted

FILE = "dismissed.json"


class Dismissals(Struct):
    dismissals_version: Literal[1]
    reasons: dict[str, dict[str, str]]
    """By the submission's folder, and then by the finding's id."""


def updated(
    output: OutputFolder, dismiss: Sequence[Sequence[str]], restore: Sequence[str]
) -> dict[str, dict[str, str]]:
    path = output.path / FILE
    try:
        kept = msgspec.json.decode(decode(path.read_bytes()), type=Dismissals) if path.exists() else Dismissals(1, {})
    except msgspec.DecodeError as error:
        raise UsageError(f"{path} is damaged: {error}. Mend it, or delete it to take back every dismissal.") from None
    for name, reason in dismiss:
        folder, id = _known(output, name)
        if not reason.strip():
            raise UsageError(f"Give the reason for dismissing {name}; the report shows it.")
        kept.reasons.setdefault(folder, {})[id] = " ".join(reason.split())
    for name in restore:
        folder, id = _known(output, name)
        if kept.reasons.get(folder, {}).pop(id, None) is None:
            raise UsageError(f"{name} has not been dismissed.")
    if dismiss or restore:
        with drafted(output.path, [msgspec.json.format(msgspec.json.encode(kept)) + b"\n"]) as draft:
            draft.replace(path)
    return kept.reasons


def _known(output: OutputFolder, name: str) -> tuple[str, str]:
    folder, _, id = name.strip().rpartition("/")
    edition = output.edition(folder) if folder and "/" not in folder and folder[0] != "." else None
    if edition is None or all(each.id != id.lower() for each in edition.points):
        raise UsageError(f'There is no finding {name}; copy one from the column "finding" of {output.path / FINDINGS}.')
    return folder, id.lower()
