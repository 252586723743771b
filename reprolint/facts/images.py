"""The name of a container image, taken apart as the OCI distribution rules do."""

import re

from msgspec import Struct

from reprolint.support.patterns import deferred

DOCKER_HUB = "docker.io"

_COMPONENT = r"[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*"
_PATH = deferred(rf"{_COMPONENT}(?:/{_COMPONENT})*")
_TAG = deferred(r"\w[\w.-]{0,127}", re.ASCII)
_SHA256 = deferred(r"sha256:[0-9a-f]{64}")


class Reference(Struct, frozen=True):
    host: str
    path: str
    tag: str | None = None
    digest: str | None = None
    """As written, so it may be cut short."""

    @property
    def pinned(self) -> bool:
        return bool(self.digest and _SHA256.fullmatch(self.digest))

    @property
    def repository(self) -> str:
        """The same for every spelling, tag and digest of one image name."""
        return f"{self.host}/{self.path}"


def parse_reference(text: str | None) -> Reference | None:
    """None when the text is not the name of an image."""
    name, at, digest = (text or "").removeprefix("docker://").partition("@")
    host, slash, rest = name.partition("/")
    if not slash or not ("." in host or ":" in host or host == "localhost" or host != host.lower()):
        host, rest = DOCKER_HUB, name
    path, colon, tag = rest.partition(":")
    if not _PATH.fullmatch(path) or (colon and not _TAG.fullmatch(tag)):
        return None
    if host in (DOCKER_HUB, f"index.{DOCKER_HUB}"):
        host, path = DOCKER_HUB, path if "/" in path else f"library/{path}"
    return Reference(host, path, tag or None, digest if at else None)


def is_pinned(text: str | None) -> bool:
    """Whether the name ends in a whole digest. The digest fixes the contents whatever stands before it."""
    _, at, digest = (text or "").partition("@")
    return bool(at and _SHA256.fullmatch(digest))
