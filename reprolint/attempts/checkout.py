"""The state of the checkout in which a command runs."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from reprolint.attempts import Json
from reprolint.attempts.sealed_folder import SealedFolder, hash_of
from reprolint.attempts.sources import IMPLIED, is_code
from reprolint.records.disk import chunks
from reprolint.snapshot import Snapshot, open_snapshot
from reprolint.snapshot.folder import checkout_around
from reprolint.support.errors import UsageError


class Checkout:
    """The repository around the current folder, or the plain folder that was sealed. Paths are from its root."""

    def __init__(self, attempt: Path) -> None:
        self.here, self._attempt = Path.cwd().resolve(), attempt.resolve()
        self._sealed = SealedFolder.kept_in(self._attempt)
        if self._sealed:
            self.root = self._sealed.root if self.here.is_relative_to(self._sealed.root) else None
        else:
            self.root = checkout_around(self.here)
        self.folder = self.here.relative_to(self.root or self.here).as_posix()

    def resolve(self, code: Json) -> Json:
        """The plan's `code` with full commit ids. In a plain folder, the hash of its contents stands for the commit."""
        if self.root is None:
            if code["commit"].strip() != "HEAD" or "earlier_commit" in code:
                raise UsageError(
                    "This folder is not a git checkout, so it has no commits. Start in the study's folder; if it came "
                    'as an archive or a plain folder, give "HEAD" as the commit, and no earlier one.'
                )
            return code | {"commit": SealedFolder.seal(self.here, self._attempt).id}
        resolved = dict(code)
        with open_snapshot(self.root) as snapshot:
            for key in sorted(code.keys() & {"commit", "earlier_commit"}):
                resolved[key] = snapshot.history and snapshot.history.resolve(code[key].strip())
                if not resolved[key]:
                    raise UsageError(f'The `{key}` "{code[key]}" is not in the repository at {self.root}; fetch it.')
        if resolved["commit"] == resolved.get("earlier_commit"):
            raise UsageError("The plan's `earlier_commit` is the primary commit; name another, or leave it out.")
        return resolved

    def from_the_root(self, names: Iterable[str]) -> list[str]:
        return [posixpath.normpath(posixpath.join(self.folder, name)) for name in names]

    def drivers(self, command: list[str]) -> list[str]:
        """The scripts that the command names, also within `sh -c`."""
        words = {*command, *(word for each in command for word in re.split(r"""[\s;&|<>()="',]+""", each))}
        implied = (name for word in words for name in IMPLIED.get(Path(word).stem, ()))
        found = {*(word for word in words if is_code(word)), *implied, command[0]}
        paths = set()
        for path in (Path(os.path.realpath(name)) for name in found if os.path.isfile(name)):  # noqa: PTH113
            paths.add(path.relative_to(self.root).as_posix() if self.root and path.is_relative_to(self.root) else "")
        return sorted(paths - {""})

    def state(self, drivers: Iterable[str] = ()) -> Json | None:
        if self.root is None:
            return None
        state = self._sealed.state(self._attempt) if self._sealed else self._against_its_commit(self.root)
        return state | {"drivers": {path: hash_of(chunks, self.root / path) for path in drivers}}

    def _against_its_commit(self, root: Path) -> Json:
        with open_snapshot(root) as snapshot:
            paths = dict(self._uncommitted(snapshot, root))
            hashes = {path: hash_of(snapshot.chunks, path) for path in paths}
            return {
                "commit": snapshot.origin.commit,
                "changed": {path: hashes[path] for path, tracked in paths.items() if tracked},
                "untracked": {path: hashes[path] for path, tracked in paths.items() if not tracked},
            }

    def _uncommitted(self, snapshot: Snapshot, root: Path) -> Iterator[tuple[str, bool]]:
        yield from ((path, True) for path in snapshot.origin.deleted)
        for path, entry in snapshot.entries.items():
            if entry.state == "committed" or (root / path).is_relative_to(self._attempt):
                continue
            if entry.state != "untracked" or is_code(path):
                yield path, entry.state != "untracked"
