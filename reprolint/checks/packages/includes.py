"""Joins a list of packages with the lists that it includes and that constrain it."""

from msgspec import Struct, field
from msgspec.structs import replace

from reprolint.facts.locks import Entry, Lock
from reprolint.model.location import Location
from reprolint.model.results import Finding
from reprolint.project import Problem, Project
from reprolint.project.paths import folder_of, join
from reprolint.readers.locks import REQUIREMENTS
from reprolint.tables.dependencies import is_known, possibly_required_by
from reprolint.tables.spelling import normalise

MAX_DEPTH = 50


class Merged(Struct):
    entries: list[Entry] = field(default_factory=list)
    constraints: list[Entry] = field(default_factory=list)
    paths: dict[str, bool] = field(default_factory=dict)
    """Each file read, and whether it only constrains."""
    faults: list[Finding] = field(default_factory=list)
    reconstructed: Location | None = None


def merged(project: Project, lock: Lock) -> tuple[Lock, Merged]:
    whole = Merged()
    if lock.closure == "solved" and not lock.includes:
        return lock, replace(whole, paths={lock.location.path: False})
    _gather(project, lock, whole, (), constraining=False)
    entries = _constrained(whole.entries, whole.constraints)
    return replace(lock, entries=entries, reconstructed=whole.reconstructed), whole


def unread(problem: Problem, remedy: str | None = None) -> Finding:
    rule = "lock-broken" if problem.malformed else "lock-unreadable"
    path = problem.location.path
    return Finding(rule, f"{path} {problem.message}", problem.location, remedy if problem.malformed else None, path)


def _gather(project: Project, lock: Lock, whole: Merged, above: tuple[str, ...], constraining: bool) -> None:
    path = lock.location.path
    whole.paths[path] = constraining
    whole.reconstructed = whole.reconstructed or lock.reconstructed
    (whole.constraints if constraining else whole.entries).extend(lock.entries)
    chain = (*above, path)
    references = [(*each, constraining) for each in lock.includes] + [(*each, True) for each in lock.constraints]
    for written, location, constrains in references:
        target = None if "://" in written else join(folder_of(path), written)
        if target is None or not project.exists(target):
            where = "is outside the repository" if target is None else "is not in the repository"
            whole.faults.append(_lost(written, where, location))
        elif target in chain:
            whole.faults.append(_lost(written, "includes this file in turn", location))
        elif len(chain) > MAX_DEPTH:
            message = f"has includes that are nested deeper than the limit of {MAX_DEPTH}"
            whole.faults.append(unread(Problem(location, message, malformed=False)))
        elif target in whole.paths and (constrains or not whole.paths[target]):
            continue
        elif included := project.read(target, REQUIREMENTS):
            _gather(project, included, whole, chain, constrains)
        elif target in project.problems:
            whole.paths[target] = constrains
            whole.faults.append(unread(project.problems[target]))
        else:
            whole.faults.append(_lost(written, "is not a list that pip can read", location))


def _lost(written: str, why: str, location: Location) -> Finding:
    return Finding("lock-include-missing", f"it includes {written}, which {why}", location, subject=written)


def _constrained(entries: list[Entry], constraints: list[Entry]) -> tuple[Entry, ...]:
    """The entries with the pins that apply to them, and the constrained packages that they pull in."""
    pins = {_key(each): each for each in constraints if each.pin}
    # A package may be listed twice, once loosely. pip then obeys both lines.
    pins |= {_key(each): each for each in entries if each.pin and not each.optional}
    result = [
        replace(pins[_key(each)], optional=each.optional, indirect=each.indirect, extras=each.extras)
        if not each.pin and each.local_path is None and not each.remote and _key(each) in pins
        else each
        for each in entries
    ]
    listed = set(map(_key, entries))
    spare = {name: entry for name, entry in pins.items() if name not in listed}
    pending = sorted(listed)
    with_extras = {_key(each) for each in entries if each.extras}
    while pending and spare:
        name = pending.pop()
        # An extra, or a package that we do not know, may pull in any of them.
        is_open = name in with_extras or not is_known(name, "pypi")
        needs = set(spare) if is_open else possibly_required_by(name, "pypi")
        for need in sorted(spare.keys() & needs):
            result.append(replace(spare.pop(need), indirect=True))
            pending.append(need)
    return tuple(dict.fromkeys(result))


def _key(entry: Entry) -> str:
    """A pin among pip's lines does not bind conda's package of the same name."""
    name = normalise(entry.name, entry.ecosystem)
    return name if entry.ecosystem == "pypi" else f"{entry.ecosystem}:{name}"
