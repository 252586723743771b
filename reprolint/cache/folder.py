"""The cache folder: files that only this user, and only this very reprolint, can have written."""

import hashlib
import hmac
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from reprolint.cache.fingerprint import fingerprint
from reprolint.support.writing import DRAFT_SUFFIX, drafted

LARGEST_FILE = 48 * 2**20
MOST_BYTES = 256 * 2**20
MOST_FILES = 200

_HEADER = b"reprolint cache 1\n"
_SEAL_SIZE = _SECRET_SIZE = 32


class Folder:
    def __init__(self, path: Path, key: bytes) -> None:
        self._path = path
        self._key = key

    def read(self, name: str) -> memoryview | None:
        """What `write` was given, or None. Bytes that do not bear our seal are never handed on."""
        file, start = self._file(name), len(_HEADER) + _SEAL_SIZE
        try:
            status = file.lstat()
            if not stat.S_ISREG(status.st_mode) or status.st_size > start + LARGEST_FILE:
                return None
            data = memoryview(file.read_bytes())
        except OSError:
            return None
        with suppress(OSError):
            os.utime(file)
        return data[start:] if hmac.compare_digest(data[:start], self._head(name, data[start:])) else None

    def write(self, name: str, data: bytes) -> None:
        with suppress(OSError):
            _replace(self._file(name), self._head(name, data), data)
            self._prune()

    def _file(self, name: str) -> Path:
        return self._path / f"{hashlib.sha256(fingerprint() + os.fsencode(name)).hexdigest()[:32]}.facts"

    def _head(self, name: str, data: bytes | memoryview) -> bytes:
        seal = hmac.new(self._key, fingerprint() + os.fsencode(name) + b"\0", "sha256")
        seal.update(data)
        return _HEADER + seal.digest()

    def _prune(self) -> None:
        """The files that were used longest ago go first."""
        files = [(path.lstat(), path) for path in self._path.iterdir() if path.suffix in (".facts", DRAFT_SUFFIX)]
        total = 0
        for count, (status, path) in enumerate(sorted(files, key=lambda file: -file[0].st_mtime_ns), 1):
            total += status.st_size
            if total > MOST_BYTES or count > MOST_FILES:
                path.unlink(missing_ok=True)


def open_folder(outside: Path) -> Folder | None:
    """None when there is no folder that can be trusted, or when it lies in the audited one."""
    try:
        path = Path(os.path.realpath(_caches() / "reprolint"))
        if any(os.path.lexists(each) and _is_same(each, outside) for each in (path, *path.parents)):
            return None
        path.mkdir(0o700, parents=True, exist_ok=True)
        return Folder(path, _key(path / "secret")) if _is_ours(path.stat(), closed_to_others=0o022) else None
    except (OSError, RuntimeError):
        return None


def own_folder(name: str) -> Path | None:
    """One within the cache folder. None when others could write there."""
    with suppress(OSError, RuntimeError):
        (path := Path(os.path.realpath(_caches() / "reprolint"))).mkdir(0o700, parents=True, exist_ok=True)
        if _is_ours(path.stat(), closed_to_others=0o022):
            (path / name).mkdir(exist_ok=True)
            return path / name
    return None


def _caches() -> Path:
    # Nothing here can tell who may write a folder on Windows, so only the user's own is used there.
    named = Path(os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME", ""))
    usual = {"win32": "AppData/Local", "darwin": "Library/Caches"}.get(sys.platform, ".cache")
    return named if named.is_absolute() else Path.home() / usual


def _is_same(one: Path, other: Path) -> bool:
    """Names do not tell, where letter case is ignored."""
    return other.exists() and one.samefile(other)


def _is_ours(status: os.stat_result, closed_to_others: int) -> bool:
    return sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & closed_to_others)


def _key(secret: Path) -> bytes:
    """An archive can bring a secret of its own, but cannot choose its inode or the time at which it is unpacked."""
    if not _is_secret(secret):
        _replace(secret, os.urandom(_SECRET_SIZE))
    with secret.open("rb") as file:
        status = os.fstat(file.fileno())
        if not _is_ours(status, closed_to_others=0o077):
            raise PermissionError("This file system cannot keep a secret.")
        return file.read(_SECRET_SIZE) + b"%d %d" % (status.st_ino, status.st_ctime_ns)


def _is_secret(path: Path) -> bool:
    with suppress(FileNotFoundError):
        status = path.lstat()
        return stat.S_ISREG(status.st_mode) and status.st_size == _SECRET_SIZE and _is_ours(status, 0o077)
    return False


def _replace(path: Path, *pieces: bytes) -> None:
    with drafted(path.parent, pieces, mode=0o600, durable=False) as draft:
        draft.replace(path)
