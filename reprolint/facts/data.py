"""Hashes that a repository records for its data."""

from msgspec import Struct

from reprolint.model.location import Location


class Checksum(Struct, frozen=True):
    path: str
    """A file, folder or URL as written. It is looked for from the location's folder, and then from those above."""
    location: Location
    source: str
    """In words, to follow "checked by": "SHA256SUMS", "DVC"."""
    algorithm: str | None = None
    """As hashlib names it. None where the digest is not known to be that of the file's bytes, so it is not verified."""
    digest: str = ""
    """Hexadecimal, in lower case."""
    is_folder: bool = False
    is_only_a_name: bool = False
    """It is for the file of that name in whatever folder the data are put."""


class DataRecord(Struct, frozen=True):
    """What one sums file, data package or pipeline file says about data."""

    checksums: tuple[Checksum, ...] = ()
    faults: tuple[tuple[int, str], ...] = ()
    """(line, what is wrong with it) for each line that gives no checksum although it should."""
    outputs: tuple[tuple[str, int], ...] = ()
    """(path, line) of what a pipeline produces."""
    downloads: tuple[tuple[str, str, int], ...] = ()
    """(address, path, line) of what a pipeline fetches."""


class Pointer(Struct, frozen=True):
    """A small file or link that stands in git for contents kept elsewhere."""

    source: str
    algorithm: str | None
    """None when its key holds no hash."""
    digest: str = ""
