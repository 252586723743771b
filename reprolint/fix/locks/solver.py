"""Has micromamba solve a list of conda packages. It installs nothing, and sees no file of the repository."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct
from packaging.specifiers import SpecifierSet

from reprolint.cache.folder import own_folder
from reprolint.facts.locks import Entry
from reprolint.fix.locks import at_hand
from reprolint.fix.locks.resolver import SECONDS, ResolverError
from reprolint.model.wording import clipped
from reprolint.readers.documents import items, string, table
from reprolint.rerun.programs import installed

CHANNEL = "conda-forge"
_OPTIONS = ("--json", "--override-channels", "--channel", CHANNEL, "--platform", "linux-64")
_PUBLIC = re.compile(r"https://[\w.]*anaconda\.(?:org|com)/([\w-]+|pkgs/\w+)/[\w-]+/[^/]+")


class Record(Struct, frozen=True):
    name: str
    version: str
    build: str
    channel: str


def find() -> str | None:
    return installed("micromamba")


def installed_records(asked: Sequence[Entry]) -> list[Record]:
    """What was asked for, and all that it needs, if the active environment has it all from public channels."""
    held = {string(each.get("name")): each for each in at_hand.conda_records()}
    found: dict[str, Record] = {}
    pending = [each.name.lower() for each in asked]
    while pending:
        if (name := pending.pop()) not in found and not name.startswith("__"):
            if not (channel := _PUBLIC.fullmatch(string(held.get(name, {}).get("url")))):
                return []
            found[name] = _record(held[name], channel[1])
            pending += [re.split(r"[ <>=!\[]", string(each))[0] for each in items(held[name].get("depends"))]
    fits = (
        not each.allows or any(SpecifierSet(one).contains(found[each.name.lower()].version) for one in each.allows)
        for each in asked
    )
    with suppress(ValueError):
        return list(found.values()) if all(fits) else []
    return []


def solve(program: str, asked: Sequence[Entry], day: str | None) -> list[Record]:
    """conda has no dated index. So each listed package is held to the versions of the day, and its needs follow."""
    wanted = {each.name.lower(): each.name.lower() + _versions(each) for each in asked}
    limits = _newest(_ask(program, "search", *wanted.values()), day) if day else {}
    specifications = [*wanted.values(), *(f"{name}<={limits[name]}" for name in wanted if name in limits)]
    solution = _ask(program, "create", "--dry-run", "--yes", "--name", "solved", *specifications)
    return [_record(table(each), CHANNEL) for each in items(table(solution, "actions").get("LINK"))]


def _versions(entry: Entry) -> str:
    written = entry.constraint if re.fullmatch(r"[\w.*<>=!~,|]*", entry.constraint) else ""
    return f"={written}" if written[:1].isdigit() else written


def _newest(found: dict[str, Any], day: str) -> dict[str, str]:
    """A search lists the newest first. Builds from before conda recorded times have none."""
    end = datetime.fromisoformat(f"{day}T23:59:59+00:00").timestamp()
    records = reversed(list(map(table, items(table(found, "result").get("pkgs")))))
    return {
        string(each.get("name")): string(each.get("version")) for each in records if each.get("timestamp", 0) <= end
    }


def _record(fields: dict[str, Any], channel: str) -> Record:
    name, version, build = (string(fields.get(key)) for key in ("name", "version", "build"))
    return Record(name, version, build, channel)


def _ask(program: str, verb: str, *words: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory(prefix="reprolint-") as empty:
        root = own_folder("conda") or Path(empty)
        variables = {**os.environ, "MAMBA_ROOT_PREFIX": str(root), "CONDA_OVERRIDE_GLIBC": "2.36"}
        try:
            command = [program, verb, *_OPTIONS, *words]
            done = subprocess.run(command, cwd=empty, env=variables, capture_output=True, timeout=SECONDS)
            said = table(json.loads(done.stdout or "{}"))
        except (OSError, ValueError, subprocess.TimeoutExpired):
            raise ResolverError("micromamba gave no answer") from None
    if done.returncode:
        problems = "; ".join(map(string, items(said.get("solver_problems"))))
        raise ResolverError(
            f'micromamba says "{clipped(problems, 400)}"' if problems else f"{CHANNEL} cannot be reached"
        )
    return said
