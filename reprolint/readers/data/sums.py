"""Lists of hashes, one file a line: GNU and BSD sums files, pooch registries, and tables."""

import re

from reprolint.facts.data import Checksum, DataRecord
from reprolint.model.location import Location
from reprolint.readers.text import decode
from reprolint.support.patterns import deferred

_BY_LENGTH = {32: "md5", 40: "sha1", 56: "sha224", 64: "sha256", 96: "sha384", 128: "sha512"}
_DIGEST = deferred(r"(?:([a-z][\w-]*)[:=])?([0-9a-f]{32,128})", re.IGNORECASE)
_GNU = deferred(r"\\?(?P<digest>[0-9a-fA-F]{16,})[ \t]+[*^]?(?P<path>.+)")
_BSD = deferred(r"\\?(?P<kind>[\w/-]+) ?\((?P<path>.+)\) ?= ?(?P<digest>[0-9a-fA-F]+)")
_REGISTRY = deferred(
    r"""(?P<path>"[^"]+"|[^\s,]+):? +(?:(?P<kind>\w+):)?(?P<digest>[0-9a-fA-F]{32,})(?: +\S+://\S+)?"""
)
_SIGNATURE = deferred(r"^-----BEGIN PGP SIGNATURE.*", re.MULTILINE | re.DOTALL)
_CERTUTIL = deferred(r"(?m)^(\w+) hash of (?:file )?(.+):\r?\n((?:[0-9a-fA-F]{2} ?)+)\r?$")
_NO_ENTRY = ("#", ";", "-----", "Hash: ", "Algorithm  ", "CertUtil:")
_OTHER_HASHES = deferred(r"b2|b3|blake|sha3[-_]|xxh", re.IGNORECASE)


def digest_in(text: str) -> tuple[str | None, str] | None:
    """(algorithm, digest) if the text is a hash, bare or as in `sha256:...`."""
    match = _DIGEST.fullmatch(text.strip())
    if match is None or len(match[2]) not in _BY_LENGTH:
        return None
    return _algorithm(match[1], match[2]), match[2].lower()


def _algorithm(named: str | None, digest: str) -> str | None:
    algorithm = _BY_LENGTH.get(len(digest))
    return algorithm if not named or named.lower().replace("sha2-", "sha").replace("-", "") == algorithm else None


def read(path: str, data: bytes) -> DataRecord:
    return parse(decode(data), path)


def read_if_sums(path: str, data: bytes) -> DataRecord | None:
    """For a name that other files have too."""
    if not re.search("[0-9a-fA-F]{32}", decode(data[:8192])):
        return None
    record = parse(decode(data), path)
    is_list = len(record.checksums) > len(record.faults) and not path.lower().endswith((".csv", ".tsv"))
    return record if is_list and "sum" in path.rpartition("/")[2].lower() else DataRecord(record.checksums)


def parse(text: str, path: str, first_line: int = 1) -> DataRecord:
    name = path.rpartition("/")[2]
    checksums, faults = [], []
    text = _CERTUTIL.sub(lambda found: f"{found[1]} ({found[2]}) = {found[3].replace(' ', '')}\n", text)
    for number, line in enumerate(_SIGNATURE.sub("", text).split("\n"), first_line):
        if not (line := line.strip()) or line.startswith(_NO_ENTRY):
            continue
        entry = _entry(line, name)
        if entry is None:
            faults.append((number, "is not a hash followed by a file name"))
        elif len(entry[2]) not in _BY_LENGTH:
            faults.append((number, f"has a hash of {len(entry[2])} digits, which fits no algorithm"))
        else:
            file, kind, digest = entry
            algorithm = None if _OTHER_HASHES.search(name) else _algorithm(kind, digest)
            checksums.append(Checksum(file, Location(path, number), name, algorithm, digest.lower()))
    return DataRecord(tuple(checksums), tuple(faults))


def _entry(line: str, name: str) -> tuple[str, str | None, str] | None:
    """(path, algorithm as named, digest)."""
    # A hash alone is that of the file which the sums file is named after. So is one taken from a pipe.
    sibling = name.removesuffix(".txt").rpartition(".")[0]
    if sibling and (alone := digest_in(line.removesuffix("-").rstrip(" *"))):
        return sibling, alone[0] or "other", alone[1]
    is_table = name.lower().endswith((".csv", ".tsv"))
    if not is_table and (match := _GNU.fullmatch(line) or _BSD.fullmatch(line) or _REGISTRY.fullmatch(line)):
        path = match["path"].replace("\\\\", "\\") if line.startswith("\\") else match["path"].strip('"')
        return path, match.groupdict().get("kind"), match["digest"]
    fields = [field.strip(" \"'") for field in re.split(r"[,;\t|]| {2,}", line)]
    digest = next(filter(None, map(digest_in, fields)), None)
    file = next((field for field in fields if re.search(r"\.[A-Za-z]\w*$", field)), None)
    # PowerShell's table starts with the algorithm.
    kind = fields[0] if fields[0].lower() in _BY_LENGTH.values() else "other"
    return (file, kind, digest[1]) if digest and file else None
