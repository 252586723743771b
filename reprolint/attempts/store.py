"""The files of an attempt, in its folder or in a bundle. A bundle is a stranger's, and is never unpacked."""

from __future__ import annotations

import json
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from reprolint.model.wording import counted
from reprolint.records.document import quoted
from reprolint.records.hashing import sha256
from reprolint.snapshot.base import CHUNK, joined_within
from reprolint.snapshot.folder import Disk
from reprolint.snapshot.suggestions import absent
from reprolint.support.errors import UnreadableError, UsageError

LOG, ARTIFACTS, BUNDLE, CONTENTS = "log.jsonl", "artifacts", "bundle.zip", "bundle.json"
VERIFIER = "verify.py"
"""Bundles have it from version 2 of their format. Its bytes are part of that version."""
REPORTS = ("report.json", "report.md", "report.html")
LIMIT = 64 * 2**20
"""Of a file that is read whole. Others are only hashed, and may have any size."""

_MEMBER = re.compile("|".join([*map(re.escape, (LOG, CONTENTS, VERIFIER, *REPORTS)), ARTIFACTS + "/[0-9a-f]{64}"]))
_MOST_GROWTH = 100
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class Store:
    """An attempt's folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.faults: list[str] = []

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path / name)

    def chunks(self, name: str) -> Iterator[bytes]:
        if not self.has(name):
            raise UnreadableError("is missing")
        if (self.path / name).is_symlink():
            raise UnreadableError("is a link, which is not followed")
        return Disk(self.path).chunks(name)

    def read(self, name: str) -> bytes:
        return joined_within(self.chunks(name), LIMIT)

    def artifact(self, digest: str) -> bytes:
        return self.read(f"{ARTIFACTS}/{digest}")


class Bundle(Store):
    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        super().__init__(path)
        self._archive = archive
        members = [member for member in archive.infolist() if member.orig_filename != f"{ARTIFACTS}/"]
        self.names = Counter(member.orig_filename for member in members)
        if LOG not in self.names and any(name.endswith(f"/{LOG}") for name in self.names):
            self.faults.append("this is a zipped folder, not a bundle; unpack it, and verify the attempt's folder")
            return
        for name, count in self.names.items():
            if not _MEMBER.fullmatch(name):
                self.faults.append(f"the bundle holds {quoted(name)}, which is no file of an attempt")
            elif count > 1:
                self.faults.append(f"the bundle holds {name} {counted(count, 'time')}")
        if any(stat.S_ISLNK(member.external_attr >> 16) for member in members):
            self.faults.append("the bundle holds a link")
        # zipfile bounds what it inflates at once for these two methods only.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            self.faults.append("the bundle is packed by a method other than deflate")
        if sum(member.file_size for member in members) > LIMIT + _MOST_GROWTH * path.stat().st_size:
            self.faults.append(f"the bundle would unpack to more than {_MOST_GROWTH} times its size")

    def has(self, name: str) -> bool:
        return name in self.names

    def chunks(self, name: str) -> Iterator[bytes]:
        if not self.has(name):
            raise UnreadableError("is missing")
        try:
            with self._archive.open(name) as member:
                while piece := member.read(CHUNK):
                    yield piece
        except (*_ZIP_FAULTS, KeyError):
            raise UnreadableError("is damaged or encrypted in the bundle") from None


@contextmanager
def opened(path: Path) -> Iterator[Store]:
    if path.is_dir():
        yield Store(path)
        return
    if not path.is_file():
        raise UsageError(f"{path} {'is neither a folder nor a file.' if path.exists() else absent(path)}")
    try:
        archive = zipfile.ZipFile(path)
    except _ZIP_FAULTS:
        raise UsageError(f"{path} is not a whole zip file; name an attempt's folder or its {BUNDLE}.") from None
    with archive:
        yield Bundle(path, archive)


def json_bytes(value: Any) -> bytes:
    return (json.dumps(value, indent=2) + "\n").encode()


def bundled(artifacts: Iterable[str]) -> list[str]:
    return [LOG, *REPORTS, *(f"{ARTIFACTS}/{digest}" for digest in sorted(artifacts))]


def contents(store: Store, report: dict[str, Any], artifacts: Iterable[str]) -> dict[str, Any]:
    """For artifacts that have been verified, so that their names are their hashes."""
    hashes = {name: name.partition("/")[2] or sha256(store.chunks(name)) for name in bundled(artifacts)}
    version = _bundle_version(store)
    hashes |= {VERIFIER: sha256([verifier()])} if version > 1 else {}
    return {"bundle_version": version, "attempt": report["attempt"], "head": report["head"], "contents": hashes}


def verifier() -> bytes:
    return (Path(__file__).parent / "templates" / f"{VERIFIER}.txt").read_bytes()


def _bundle_version(store: Store) -> int:
    """A bundle that is there keeps its version, and so its bytes."""
    with suppress(UnreadableError, UsageError, ValueError, LookupError, TypeError, RecursionError):
        if store.has(CONTENTS):
            return 1 if json.loads(store.read(CONTENTS))["bundle_version"] == 1 else 2
        if store.has(BUNDLE) and (store.path / BUNDLE).is_file():
            with opened(store.path / BUNDLE) as bundle:
                return _bundle_version(bundle)
    return 2


def write_bundle(store: Store, listing: dict[str, Any], path: Path) -> None:
    """The same files give the same bytes anywhere: fixed dates and modes, and no compression, as zlibs differ."""
    own = {CONTENTS: json_bytes(listing), VERIFIER: verifier()}
    with zipfile.ZipFile(path, "w") as archive:
        for name in (CONTENTS, *listing["contents"]):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            member.file_size = 0 if name in own else (store.path / name).stat().st_size
            with archive.open(member, "w") as file:
                file.writelines([own[name]] if name in own else store.chunks(name))
