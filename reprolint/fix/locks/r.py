"""renv.lock, from the packages that are installed here, or else from CRAN as it was on a day."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.manifests import all_manifests
from reprolint.checks.packages.uses import loaded_by
from reprolint.fix.locks import at_hand
from reprolint.fix.locks.common import NOT_THE_AUTHORS, as_of, day_for, passes_in, unlocked_at, untried
from reprolint.fix.options import Options, known
from reprolint.fix.plan import Plan
from reprolint.model.wording import counted, listed
from reprolint.readers.locks import dcf
from reprolint.readers.locks.values import full_commit
from reprolint.remote.http import Client, HttpError, host_of
from reprolint.support.errors import MalformedError
from reprolint.tables.names import is_standard

_PATH = "renv.lock"
_CRAN = "https://cloud.r-project.org"
_SNAPSHOTS = "https://packagemanager.posit.co/cran"
_FIRST_SNAPSHOT = "2017-10-10"
_REMOTE = ("RemoteType", "RemoteHost", "RemoteUsername", "RemoteRepo", "RemoteSubdir", "RemoteRef", "RemoteSha")

Fields = dict[str, str]


class _Source(Struct, frozen=True):
    title: str
    r_version: str
    address: str
    packages: dict[str, Fields]


def write(plan: Plan, options: Options, group: Judged) -> None:
    has_tool = any(each.tool not in (None, "renv") for each in all_manifests(plan.project, "r").values())
    if group.candidate or has_tool or plan.is_taken(_PATH) or not unlocked_at(plan, "r"):
        return
    loaded = [each for program in group.programs for each in loaded_by(plan.project, program) if each.language == "r"]
    needed = {each.name for each in loaded if each.use in ("required", "conditional")}
    lacking: list[str] = []
    for source in _sources(plan, options):
        spare = {each.name for each in loaded if not _closure({each.name}, source)[1]}
        records, lacking = _closure(needed | spare, source)
        if records and not lacking and _propose(plan, group, source, records):
            return
    if lacking:
        _leave(plan, options, lacking)


def _sources(plan: Plan, options: Options) -> Iterator[_Source]:
    if not options.as_of:
        version, packages = at_hand.r_library(plan.root)
        yield _Source("as they are installed here", version, _CRAN, packages)
    if not options.online or not (day := day_for(plan, options)) or day < _FIRST_SNAPSHOT:
        return
    address = f"{options.cran_snapshots or _SNAPSHOTS}/{day}"
    options.notify(f"asking {host_of(address)} for CRAN's packages of {day}")
    try:
        given = Client(may_change_server=True).request(f"{address}/src/contrib/PACKAGES")
        if given.status != 200:
            raise HttpError(f"{host_of(address)} has no snapshot of that day")
        records = at_hand.r_records(given.body)
    except (HttpError, MalformedError) as error:
        plan.leave(f"CRAN's packages of {day} could not be listed: {error.args[0]}", "Try another `--as-of`.")
        plan.failed = True
        return
    # A record with a path is for another version of R.
    packages = {
        each["Package"]: {**each, "Repository": "CRAN"} for each in records if "Package" in each and "Path" not in each
    }
    version = next((version for version, released in known("r-releases").items() if released <= day), "")
    yield _Source(as_of(day), version and f"{version}.0", address, packages)


def _closure(names: set[str], source: _Source) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """The records of the packages and of all that they need, and the names of those that have none."""
    records: dict[str, dict[str, Any]] = {}
    pending, lacking = sorted(names), []
    while pending:
        if (name := pending.pop()) in records or name in lacking or is_standard(name, "r"):
            continue
        fields = source.packages.get(name, {})
        if (origin := _origin(fields)) is None or "Version" not in fields:
            lacking.append(name)
            continue
        lists = ",".join(fields.get(key, "") for key in ("Depends", "Imports", "LinkingTo"))
        needs = sorted({need for need, _, _ in dcf.dependencies(lists)})
        system = {key: fields[key] for key in ("SystemRequirements",) if key in fields}
        records[name] = {"Package": name, "Version": fields["Version"], **origin, **system, "Requirements": needs}
        pending += needs
    return dict(sorted(records.items())), sorted(lacking)


def _origin(fields: Fields) -> Fields | None:
    """None for a package from a folder or a private repository, whose name may be a stranger's on CRAN."""
    if fields.get("RemoteType") == "github" and full_commit(fields.get("RemoteSha")):
        return {"Source": "GitHub", **{key: fields[key] for key in _REMOTE if key in fields}}
    if fields.get("RemoteType", "standard") not in ("standard", "cran", "repository", "bioc"):
        return None
    if fields.get("Repository") in ("CRAN", "RSPM"):
        return {"Source": "Repository", "Repository": "CRAN"}
    return (
        {"Source": "Bioconductor"}
        if "bioconductor" in (fields.get("git_url", "") + fields.get("Repository", "")).lower()
        else None
    )


def _propose(plan: Plan, group: Judged, source: _Source, records: dict[str, dict[str, Any]]) -> bool:
    branches = (re.fullmatch(r"RELEASE_(\d+)_(\d+)", source.packages[name].get("git_branch", "")) for name in records)
    lock = {
        "Comment": " ".join(NOT_THE_AUTHORS).replace(" # ", " "),
        "R": {"Version": source.r_version, "Repositories": [{"Name": "CRAN", "URL": source.address}]},
        **next(({"Bioconductor": {"Version": ".".join(each.groups())}} for each in branches if each), {}),
        "Packages": records,
    }
    change = f"{_PATH}: a lock of {counted(len(records), 'R package')}, {source.title}"
    if is_taken := plan.propose({_PATH: f"{json.dumps(lock, indent=2)}\n".encode()}, change, partial(passes_in, group)):
        plan.cautions.append(untried(_PATH, "renv::restore()"))
    return is_taken


def _leave(plan: Plan, options: Options, lacking: list[str]) -> None:
    how = "Run `reprolint fix` on the computer that ran the analysis, or `renv::init()` there."
    if not options.online and (day := day_for(plan, options)) and day >= _FIRST_SNAPSHOT:
        how += f" If those packages are gone, `reprolint fix --online` takes CRAN's of {day}."
    what = f"no R lock is written: no version from CRAN, Bioconductor or GitHub is at hand for {listed(lacking, 3)}"
    plan.leave(what, how, unlocked_at(plan, "r"), "lock-missing", language="r")
