"""Readers of the files that record hashes of data. A new format is a reader and a line in this table."""

from reprolint.facts.data import DataRecord
from reprolint.readers.formats import MEGABYTE, Format
from reprolint.support.patterns import deferred

_LIMIT = 64 * MEGABYTE
_ALGORITHMS = ("md5", "sha1", "sha224", "sha256", "sha384", "sha512")
_SUMS = ("{}sums", "{}sums.txt", "{}sum.txt", "*.{}", "*.{}sum", "*.{}sums", "*.{}.txt", "*manifest-{}.txt")
_WORDS = ("md5", "sha1", "sha256", "sha-256", "sha512", "shasum", "checksum", "hashes", "manifest", "registry")

FORMATS: tuple[Format[DataRecord], ...] = (
    Format("readers.data.pipelines:read_dvc", ("*.dvc", "dvc.lock", "dvc.yaml"), _LIMIT),
    Format("readers.data.pipelines:read_showyourwork", ("showyourwork.yml",)),
    Format("readers.data.listings:read_package", ("datapackage.json", "datapackage.yaml", "datapackage.yml")),
    Format("readers.data.sums:read", tuple(form.format(name) for form in _SUMS for name in _ALGORITHMS), _LIMIT),
    Format(
        "readers.data.sums:read_if_sums",
        (
            *(f"*{word}*.{suffix}" for word in _WORDS for suffix in ("txt", "csv", "tsv")),
            *("*sums", "*sums.asc", "*.sum", "*.sha", "*checksum", "*.hash", "*hashes", "manifest", "sums.txt"),
            *(f"*{name}sum" for name in _ALGORITHMS),
        ),
        _LIMIT,
    ),
    Format(
        "readers.data.listings:read_hashes",
        tuple(
            f"*{word}*.{suffix}"
            for word in ("checksum", "hashes", "sha256", "md5", "data*manifest", "registry")
            for suffix in ("json", "yaml", "yml")
        ),
    ),
)

_MARK = deferred("sum|md5|sha|hash|manifest|registry|dvc|datapackage|showyourwork")


def may_be_a_record(path: str) -> bool:
    """A quick first look, since a repository of data has very many files."""
    name = path[path.rfind("/") + 1 :].lower()
    return bool(_MARK.search(name)) and any(format.matches(path) for format in FORMATS)
