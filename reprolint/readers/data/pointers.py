"""The pointers of Git LFS and git-annex."""

from reprolint.facts.data import Pointer
from reprolint.model.git import lfs_hash
from reprolint.support.patterns import deferred

_ANNEX = deferred(rb"(?:[./\w-]*\.git)?/annex/objects/(?:\S+/)?([A-Z0-9_]+?)E?(?:-[a-zA-Z]\d+)*--([0-9a-f]*)")


def read_pointer(start: bytes) -> Pointer | None:
    """`start` is the beginning of a file, or the text of a link."""
    if digest := lfs_hash(start):
        return Pointer("Git LFS", "sha256", digest)
    if match := _ANNEX.match(start[:1024]):
        backend = match[1].decode().lower()
        return Pointer("git-annex", None if backend in ("worm", "url", "vurl") else backend, match[2].decode())
    return None
