"""The packages that are installed on this computer. Only their metadata are read."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from msgspec import Struct

from reprolint.fix.locks.origins import CONDA_BUILD
from reprolint.project.paths import join
from reprolint.readers.documents import table
from reprolint.readers.locks import dcf
from reprolint.readers.text import decode
from reprolint.rerun.process import Launch, answer
from reprolint.rerun.programs import installed
from reprolint.support.errors import MalformedError
from reprolint.tables.spelling import normalise

_OWN_FOLDERS = (".venv", "venv", "env", ".env")
_ASK_R = 'cat(paste(getRversion()), .libPaths(), sep = "\\n")'


class PythonEnvironment(Struct, frozen=True):
    title: str
    python: str
    versions: dict[str, str]
    """By normalised name."""
    elsewhere: frozenset[str]
    """Those that no index supplied."""


def python_environments(root: Path) -> Iterator[PythonEnvironment]:
    """The project's own, and then the active one unless it is reprolint's."""
    folders = {name: root / name for name in _OWN_FOLDERS}
    if (active := _active("VIRTUAL_ENV") or _active("CONDA_PREFIX")) is not None:
        folders["the active environment"] = active
    for title, folder in folders.items():
        for site in sorted((*folder.glob("lib/python3.*/site-packages"), *folder.glob("Lib/site-packages")))[-1:]:
            with suppress(OSError, ValueError):
                yield _read(title, folder, site)


def _active(variable: str) -> Path | None:
    named = os.environ.get(variable)
    return Path(named) if named and Path(named).resolve() != Path(sys.prefix).resolve() else None


def _read(title: str, folder: Path, site: Path) -> PythonEnvironment:
    versions, elsewhere = {}, set()
    for each in metadata.Distribution.discover(path=[str(site)]):
        name, version = (each.metadata.get_all(key, [""])[0] for key in ("Name", "Version"))
        if re.fullmatch(r"\w[\w.-]*", name) and re.fullmatch(r"\d[\w.!+]*", version):
            versions[normalise(name, "pypi")] = version.partition("+")[0]
            if (source := each.read_text("direct_url.json")) and not CONDA_BUILD.search(source):
                elsewhere.add(normalise(name, "pypi"))
    settings = decode(file.read_bytes()) if (file := folder / "pyvenv.cfg").is_file() else ""
    names = " ".join((site.parent.name, *(each.name for each in folder.glob("conda-meta/python-3*")), settings))
    python = re.search(r"(?:python-?|version(?:_info)? *= *)(3\.\d+)", names)
    return PythonEnvironment(title, python[1] if python else "", versions, frozenset(elsewhere))


def conda_records() -> list[dict[str, Any]]:
    """Of the active environment."""
    records = []
    for path in sorted(prefix.glob("conda-meta/*.json")) if (prefix := _active("CONDA_PREFIX")) else ():
        with suppress(OSError, ValueError):
            records.append(table(json.loads(path.read_bytes())))
    return records


def r_library(root: Path) -> tuple[str, dict[str, dict[str, str]]]:
    """The version of R, and the DESCRIPTION of each package. R starts far from the project, whose profile is code."""
    with tempfile.TemporaryDirectory(prefix="reprolint-") as empty:
        program = installed("Rscript")
        said = program and answer(Launch([program, "--no-init-file", "-e", _ASK_R], dict(os.environ), Path(empty)))
    version, *folders = (said or "").splitlines() or [""]
    own = (path for depth in (3, 4) for path in root.glob(f"renv/library/{'*/' * depth}DESCRIPTION"))
    packages: dict[str, dict[str, str]] = {}
    for path in (*own, *(path for folder in folders for path in Path(folder).glob("*/DESCRIPTION"))):
        with suppress(OSError, MalformedError):
            for fields in r_records(path.read_bytes())[:1]:
                packages.setdefault(path.parent.name, fields)
    return version, packages


def r_records(data: bytes) -> list[dict[str, str]]:
    text = decode(data).replace("\r\n", "\n")
    return [{key: " ".join(field.value.split()) for key, field in each.items()} for each in dcf.records(text)]


def stata_packages() -> Iterator[tuple[str, dict[str, Path]]]:
    """Each package that Stata's own record lists, with its files by their paths below the PLUS folder."""
    home = Path.home()
    folders = [
        home / "ado/plus",
        home / "Library/Application Support/Stata/ado/plus",
        home / "Documents/Stata/ado/plus",
    ]
    for folder in [*folders, *[Path("C:/ado/plus")] * (os.name == "nt")]:
        text = decode(record.read_bytes()) if (record := folder / "stata.trk").is_file() else ""
        for entry in re.split(r"(?m)^e\s*$", text):
            paths = (join("", each.strip().replace("\\", "/")) for each in re.findall(r"(?m)^f (.+)", entry))
            files = {path: folder / path for path in paths if path and (folder / path).is_file()}
            if files and (name := re.search(r"(?m)^N (\S+?)(?:\.pkg)?\s*$", entry)):
                yield name[1], files
