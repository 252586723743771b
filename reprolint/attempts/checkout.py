"""The state of the checkout in which a command runs."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from reprolint.attempts import Json
from reprolint.attempts.sources import IMPLIED, is_code
from reprolint.records.disk import chunks
from reprolint.records.hashing import sha256
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.folder import checkout_around
from reprolint.support.errors import UnreadableError, UsageError


class Checkout:
    """The repository around the current folder. Paths are from its root."""

    def __init__(self, attempt: Path) -> None:
        self.here = Path.cwd().resolve()
        self.root = checkout_around(self.here)
        self.folder = self.here.relative_to(self.root or self.here).as_posix()
        self._attempt = attempt.resolve()

    def resolve(self, code: Json) -> Json:
        """The plan's `code` with full commit ids."""
        if self.root is None:
            raise UsageError(
                "This folder is not a git checkout. Start in the study's folder; if the code came as an archive, "
                'commit it first with `git init`, `git add -A` and `git commit`, and give "HEAD" as the commit.'
            )
        resolved = dict(code)
        with open_snapshot(self.root) as snapshot:
            for key in sorted(code.keys() & {"commit", "earlier_commit"}):
                resolved[key] = snapshot.history and snapshot.history.resolve(code[key].strip())
                if not resolved[key]:
                    raise UsageError(f'The `{key}` "{code[key]}" is not in the repository at {self.root}; fetch it.')
        if resolved["commit"] == resolved.get("earlier_commit"):
            raise UsageError("The plan's `earlier_commit` is the primary commit; name another, or leave it out.")
        return resolved

    def drivers(self, command: list[str], declared: Iterable[str]) -> list[str]:
        """Those that the plan declares, and the scripts that the command names, also within `sh -c`."""
        words = {*command, *(word for each in command for word in re.split(r"""[\s;&|<>()="',]+""", each))}
        implied = (name for word in words for name in IMPLIED.get(Path(word).stem, ()))
        found = {*(word for word in words if is_code(word)), *implied, command[0]}
        paths = {posixpath.normpath(posixpath.join(self.folder, name)) for name in declared}
        for path in (Path(os.path.realpath(name)) for name in found if os.path.isfile(name)):  # noqa: PTH113
            paths.add(path.relative_to(self.root).as_posix() if self.root and path.is_relative_to(self.root) else "")
        return sorted(paths - {""})

    def state(self, drivers: Iterable[str] = ()) -> Json | None:
        if self.root is None:
            return None
        with open_snapshot(self.root) as snapshot:
            paths = dict(self._uncommitted(snapshot, self.root))
            hashes = {path: _hash(snapshot.chunks, path) for path in paths}
            return {
                "commit": snapshot.origin.commit,
                "changed": {path: hashes[path] for path, tracked in paths.items() if tracked},
                "untracked": {path: hashes[path] for path, tracked in paths.items() if not tracked},
                "drivers": {path: _hash(chunks, self.root / path) for path in drivers},
            }

    def _uncommitted(self, snapshot: Snapshot, root: Path) -> Iterator[tuple[str, bool]]:
        yield from ((path, True) for path in snapshot.origin.deleted)
        for path, entry in snapshot.entries.items():
            if entry.state == "committed" or (root / path).is_relative_to(self._attempt):
                continue
            if entry.state != "untracked" or is_code(path):
                yield path, entry.state != "untracked"


def _hash(read: Any, path: str | Path) -> str | None:
    with suppress(UnreadableError):
        return sha256(read(path))
    return None
