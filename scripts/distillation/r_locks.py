"""The dependency edges of renv.lock, rv.lock and packrat.lock."""

import json
import re
from collections.abc import Iterable, Iterator
from email import message_from_string

import tomli

from reprolint.tables.names import is_recommended, is_standard
from scripts.distillation.sighting import Sighting

_NAME = re.compile(r"\s*([A-Za-z][A-Za-z0-9.]*)")
_RENV_FIELDS = ("Requirements", "Depends", "Imports", "LinkingTo")
# A package from GitHub or a folder may differ from the release that has its version.
_RELEASED = ("Repository", "CRAN", "Bioconductor")


def _sighting(name: str, version: str, requirements: Iterable[str]) -> Sighting:
    names = {match[1] for match in map(_NAME.match, requirements) if match}
    needs = {needed for needed in names if needed != "R" and not is_standard(needed, "r")}
    # Locks differ in whether they list recommended packages, and may always do without them.
    recommended = set(filter(is_recommended, needs))
    return Sighting("cran", name, version, always=needs - recommended, sometimes=recommended)


def read_renv(text: str) -> Iterator[Sighting]:
    for name, record in json.loads(text).get("Packages", {}).items():
        # A record with a title copies the whole DESCRIPTION. A short one with no list may just not say.
        lists_needs = any(field in record for field in (*_RENV_FIELDS, "Title"))
        if lists_needs and record.get("Source") in _RELEASED and "Version" in record:
            requirements = [line for field in _RENV_FIELDS for line in _as_list(record.get(field, []))]
            yield _sighting(name, record["Version"], requirements)


def _as_list(value: str | list[str]) -> list[str]:
    return value.split(",") if isinstance(value, str) else value


def read_rv(text: str) -> Iterator[Sighting]:
    for package in tomli.loads(text).get("packages", []):
        if "repository" in package["source"]:
            needs = (edge if isinstance(edge, str) else edge["name"] for edge in package.get("dependencies", []))
            yield _sighting(package["name"], package["version"], needs)


def read_packrat(text: str) -> Iterator[Sighting]:
    for record in map(message_from_string, re.split(r"\r?\n\r?\n", text)):
        if record["Package"] and record["Version"] and record["Source"] in _RELEASED:
            yield _sighting(record["Package"].strip(), record["Version"].strip(), record.get("Requires", "").split(","))
