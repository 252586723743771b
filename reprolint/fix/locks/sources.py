"""What the index says beyond what uv reads: the versions of a day, and what a source archive needs. Nothing is run."""

import email
import hashlib
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any
from urllib.parse import urljoin

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from reprolint.project.paths import folder_of, name_of
from reprolint.readers.documents import items, string, table
from reprolint.readers.formats import MEGABYTE
from reprolint.readers.text import decode
from reprolint.remote.http import Client, HttpError
from reprolint.tables.spelling import folded, normalise

_METADATA = re.compile(r"[^/]+/(?:PKG-INFO|(?:[^/]+/){0,2}[^/]+\.egg-info/(?:requires|SOURCES)\.txt)")
_MOST_UNPACKED = 256 * MEGABYTE


def published(index: str, name: str, allowed: SpecifierSet, day: str | None) -> tuple[str, tuple[str, ...]] | None:
    """The newest version of the day, and its requirements. None if they are not recorded."""
    with suppress(HttpError, tarfile.TarError, zipfile.BadZipFile, EOFError, OSError, zlib.error):
        files = {version: file for version, file in _files(index, name, day) if not file["url"].endswith(".whl")}
        if version := max(allowed.filter(files), default=None):
            data = Client(may_change_server=True).request(files[version]["url"]).body
            is_whole = hashlib.sha256(data).hexdigest() == table(files[version], "hashes").get("sha256")
            if is_whole and (needs := _requirements(dict(_metadata(data)), name)) is not None:
                return str(version), needs
    return None


def newest(index: str, name: str, day: str, python: str) -> Version | None:
    """On that day, for that Python, with a wheel or without."""
    with suppress(HttpError, InvalidSpecifier):
        files = _files(index, name, day)
        fitting = (
            version
            for version, file in files
            if SpecifierSet(string(file.get("requires-python"))).contains(f"{python}.99")
        )
        return max((each for each in fitting if not each.is_prerelease), default=None)
    return None


def _files(index: str, name: str, day: str | None) -> Iterator[tuple[Version, dict[str, Any]]]:
    address = f"{index.rstrip('/')}/{normalise(name, 'pypi')}/"
    page = Client(may_change_server=True).request(address, headers={"Accept": "application/vnd.pypi.simple.v1+json"})
    for file in map(table, items(table(page.json()).get("files"))):
        called, place = string(file.get("filename")), urljoin(page.url, string(file.get("url"))).partition("#")[0]
        if not file.get("yanked") and (not day or string(file.get("upload-time") or "9")[:10] <= day):
            with suppress(ValueError):
                parse = parse_wheel_filename if called.endswith(".whl") else parse_sdist_filename
                yield parse(called)[1], {**file, "url": place}


def _metadata(data: bytes) -> Iterator[tuple[str, str]]:
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            for name in filter(_METADATA.fullmatch, packed.namelist()):
                yield name, decode(packed.open(name).read(MEGABYTE))
        return
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in takewhile(lambda each: each.offset_data + each.size < _MOST_UNPACKED, archive):
            if _METADATA.fullmatch(member.name) and member.isfile() and (file := archive.extractfile(member)):
                yield member.name, decode(file.read(MEGABYTE))


def _requirements(files: dict[str, str], name: str) -> tuple[str, ...] | None:
    """setuptools leaves requires.txt out where there are none. Other tools of its time record nothing."""
    fields = email.message_from_string(next((text for path, text in files.items() if path.endswith("PKG-INFO")), ""))
    needs = fields.get_all("Requires-Dist", [])
    own = {
        name_of(path): text
        for path, text in files.items()
        if folded(name_of(folder_of(path))) == folded(f"{name}.egg-info")
    }
    is_dynamic = "requires-dist" in map(str.lower, fields.get_all("Dynamic", []))
    if not (needs or own or (fields.get("Metadata-Version", "") >= "2.2" and not is_dynamic)):
        return None
    try:
        parsed = [Requirement(each) for each in needs or _of_setuptools(own.get("requires.txt", ""))]
    except InvalidRequirement:
        return None
    return None if any(each.url for each in parsed) else tuple(map(str, parsed))


def _of_setuptools(text: str) -> Iterator[str]:
    """A section is headed `[extra:marker]`, and either part may be left out."""
    extra = marker = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line.strip("[]").partition(":")
        elif not extra:
            yield f"{line}; {marker}" if marker else line
