"""A conda lock. A typed list is solved, and what the code imports beyond conda's packages is added from PyPI."""

import re
from functools import partial
from urllib.parse import unquote

import yaml
from msgspec import Struct
from packaging.requirements import Requirement

from reprolint.checks.packages.coverage import Judged
from reprolint.checks.packages.foreign import supplied
from reprolint.checks.packages.uses import loaded_by
from reprolint.facts.locks import Entry, Lock
from reprolint.fix.locks import resolver, solver
from reprolint.fix.locks.common import NOT_THE_AUTHORS, as_of, day_for, passes_in, untried
from reprolint.fix.locks.solution import MOST_UNBUILT, solve, versions_in
from reprolint.fix.locks.wants import Wants, wants_of
from reprolint.fix.options import Options
from reprolint.fix.plan import Plan
from reprolint.model.location import Location
from reprolint.model.wording import counted, printable
from reprolint.project import Project
from reprolint.project.paths import join
from reprolint.readers.locks.matchspec import specification
from reprolint.readers.tree import Tree
from reprolint.readers.yaml_tree import read_yaml
from reprolint.support.programs import find_uv
from reprolint.tables.spelling import normalise

_NAME = "environment.lock.yml"
_ARCHIVE = re.compile(
    r"https://[\w.]*anaconda\.(?:org|com)/([\w/.-]+)/(?:linux-64|noarch)/([\w.+-]+)-([^/-]+)-([^/-]+)\.(?:conda|tar\.bz2)"
)


class _Environment(Struct):
    channels: list[str]
    conda: list[str]
    pip: list[str]
    origin: str
    """Where conda's versions come from, in words."""
    cautions: list[str] = []


def write(plan: Plan, options: Options, group: Judged) -> None:
    candidate = group.candidate
    if (
        not candidate
        or candidate.lock.tool != "conda"
        or candidate.faults
        or candidate.lock.includes
        or options.offline
    ):
        return
    lock, path = candidate.lock, join(candidate.folder, _NAME) or _NAME
    is_typed = lock.closure == "requested"
    typed = [each for each in lock.entries if each.ecosystem == "pypi" and (is_typed or not each.pin)]
    wants = wants_of(plan.project, group.programs, typed)
    is_mendable = is_typed or all(each.rule == "package-not-locked" for each in group.findings if each.blocked_gates)
    unknown = (each for each in wants.unknown.values() if not candidate.supplier(each))
    if plan.is_taken(path) or not is_mendable or wants.elsewhere or any(unknown):
        return
    try:
        environment = _solved(plan, options, lock) if is_typed else _as_listed(plan.project, lock)
        if environment is None:
            return
        added = _from_pypi(plan, options, group, environment, wants, typed)
    except resolver.ResolverError as error:
        plan.leave(f"no conda lock is written: {error}", "Try another `--as-of`, or loosen the pin.", lock.location)
        plan.failed = True
        return
    environment.pip += added
    dependencies = [*environment.conda, *([{"pip": environment.pip}] if environment.pip else [])]
    made = environment.origin + f", and {counted(len(added), 'more package')} from PyPI" * bool(added)
    listing = yaml.safe_dump({"channels": environment.channels, "dependencies": dependencies})
    text = "\n".join((*NOT_THE_AUTHORS, printable(f"# It holds {made}."), listing))
    if plan.propose({path: text.encode()}, f"{path}: {made}", partial(passes_in, group)):
        plan.cautions.append(untried(path, f"conda env create --name study --file {path}"))
        plan.cautions += environment.cautions


def _document(project: Project, lock: Lock) -> Tree | None:
    is_yaml = lock.location.path.endswith((".yml", ".yaml"))
    return read_yaml(project.text(lock.location.path) or "") if is_yaml else None


def _solved(plan: Plan, options: Options, lock: Lock) -> _Environment | None:
    """Only conda-forge is asked, so a list that draws on another channel is left to its author."""
    document = _document(plan.project, lock)
    written = [each.text for each in document["dependencies"] if each.text] if document else []
    channels = {*(document["channels"].texts if document else ()), *re.findall(r"(\S+)::", " ".join(written))}
    asked = [each for each in lock.entries if each.ecosystem == "conda" and not each.optional]
    if not options.as_of and (records := solver.installed_records(asked)):
        return _of_records(records, f"the packages of {lock.location.path} as they are installed here")
    if not asked or not channels <= {solver.CHANNEL, "defaults", "nodefaults"} or not (program := solver.find()):
        return None
    options.notify(f"asking {solver.CHANNEL} for versions (--offline prevents this)")
    day = day_for(plan, options)
    records = solver.solve(program, asked, day)
    return _of_records(records, f"the packages of {lock.location.path} from {solver.CHANNEL}, {as_of(day)}")


def _of_records(records: list[solver.Record], origin: str) -> _Environment:
    channels = [*dict.fromkeys(each.channel for each in records), "nodefaults"]
    return _Environment(channels, sorted(f"{each.name}={each.version}={each.build}" for each in records), [], origin)


def _as_listed(project: Project, lock: Lock) -> _Environment | None:
    origin, document = f"the packages of {lock.location.path}", _document(project, lock)
    if document and "dependencies" in document:
        listed_there = document["dependencies"]
        pip = [text for each in listed_there for text in each["pip"].texts]
        return _Environment(
            list(document["channels"].texts), [each.text for each in listed_there if each.text], pip, origin
        )
    if document:
        rows = (each for each in document["package"] if each["platform"].text == "linux-64")
        addresses = [each["url"].text for each in rows if each["manager"].text == "conda"]
    else:
        addresses = re.findall(r"(?m)^\w+://\S+", project.text(lock.location.path) or "")
    found = [match for address in addresses if (match := _ARCHIVE.match(unquote(address)))]
    if not found or len(found) < len(addresses):
        return None
    environment = _of_records([solver.Record(*match.group(2, 3, 4, 1)) for match in found], origin)
    environment.pip = sorted({f"{each.name}=={each.pin}" for each in lock.entries if each.ecosystem == "pypi"})
    return environment


def _from_pypi(
    plan: Plan, options: Options, group: Judged, environment: _Environment, wants: Wants, typed: list[Entry]
) -> list[str]:
    """Blank wheels stand in for what the environment holds, so that none of it moves."""
    entries = [each for text in environment.conda if (each := specification(text, Location("")))]
    held = {normalise(name, "pypi"): each.version for each in entries for name in supplied(each, "pypi")}
    held = {name: version for name, version in held.items() if name[:1].isalnum()}
    held |= {normalise(name, "pypi"): version for name, version in versions_in("\n".join(environment.pip)).items()}
    loaded = (each for program in group.programs for each in loaded_by(plan.project, program))
    supplied_already = {name for each in loaded if held.keys() & set(each.providers) for name in each.providers}
    asked = {normalise(each.name, "pypi") for each in typed} | (
        wants.imported - supplied_already - {"nbconvert", "ipykernel"}
    )
    names = {text: normalise(Requirement(text).name, "pypi") for text in wants.requirements}
    requirements = tuple(sorted(text for text, name in names.items() if name in asked - held.keys()))
    python = next(
        (".".join(each.version.split(".")[:2]) for each in entries if each.name == "python" and each.version), ""
    )
    if not requirements or not python or not (uv := find_uv()):
        return []
    options.notify("asking the package index for versions (--offline prevents this)")
    plain = {
        name: version for name, version in held.items() if re.fullmatch(r"\d+(\.\d+)*(\.?post\d+)?", version or "")
    }
    stand_ins = tuple(resolver.Unbuilt(name, version or "", ()) for name, version in plain.items())
    constraints = tuple(f"{name}=={version}" for name, version in plain.items())
    barred = tuple(held.keys() - plain.keys())
    wanted = resolver.Wanted(requirements, constraints, day_for(plan, options), "", stand_ins, barred, for_linux=True)
    solution = solve(uv, wanted, python, MOST_UNBUILT)
    added = [f"{name}=={version}" for name, version in solution.versions.items() if name not in held]
    environment.cautions += solution.cautions
    environment.conda += ["pip"] * bool(added and "pip" not in held)
    return added
