"""What git writes, wherever it turns up: commit ids, the addresses of remotes, and the pointers of Git LFS."""

import re

from msgspec import Struct

from reprolint.support.patterns import deferred

COMMIT = deferred(r"\b[0-9a-f]{40}\b")
"""A whole commit id, as forges have them. For `fullmatch`, or for `search` in an address or a command."""
OBJECT_ID = deferred(r"\b(?:[0-9a-f]{40}|[0-9a-f]{64})\b")
"""Also a SHA-256, which is a content hash or an id in a repository of the newer format."""

_REMOTE = deferred(
    r"(?:(?P<scheme>[a-z+]+)://(?:[^@/]*@)?(?P<host>[^:/]*)(?P<port>:\d+)?|(?:[^@/]*@)?(?P<short>[^:/]{2,}):(?!//))"
    r"(?(scheme)/)/*(?P<path>[^/].*?)(?:\.git)?/*",
    re.IGNORECASE,
)
_LFS = deferred(
    rb"version https://(?:git-lfs|hawser)\.github\.com/spec/v1\s.*?^oid sha256:([0-9a-f]{64})\b",
    re.DOTALL | re.MULTILINE,
)
_LARGEST_POINTER = 1023


class Remote(Struct, frozen=True):
    host: str
    path: str
    """On the forge, with every group above it and without `.git`."""
    web_port: str = ""
    """With its colon. The port of an SSH address is no part of the repository's name."""

    @property
    def slug(self) -> str:
        """`owner/name`."""
        return "/".join(str(self).split("/")[-2:])

    def __str__(self) -> str:
        return f"{self.host}{self.web_port}/{self.path}"


def parse_remote(address: str | None) -> Remote | None:
    """A URL, or `git@host:path`."""
    if not (match := _REMOTE.fullmatch(address or "")):
        return None
    is_web = "http" in (match["scheme"] or "").lower()
    return Remote(match["host"] or match["short"] or "", match["path"], (is_web and match["port"]) or "")


def short_remote(address: str) -> str:
    """A remote as people name it: github.com/lab/study."""
    return str(parse_remote(address) or address.rstrip("/").removesuffix(".git"))


def lfs_hash(start: bytes) -> str | None:
    """The SHA-256 of the file for which a pointer stands. `start` is a whole file, or its first kilobyte at least."""
    match = _LFS.match(start) if len(start) <= _LARGEST_POINTER else None
    return match[1].decode() if match else None
