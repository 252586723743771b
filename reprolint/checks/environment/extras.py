"""Whether the restore asks for the extras, groups and environments that hold what the code loads."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from reprolint.checks.packages.coverage import Covered
from reprolint.checks.packages.manifests import manifests_in
from reprolint.checks.packages.uses import Loaded, loaded_by
from reprolint.commands.installs import Installation
from reprolint.facts.locks import Entry, Lock, Manifest, PartKind
from reprolint.model.results import Finding
from reprolint.project import Project
from reprolint.project.paths import folder_of
from reprolint.support.graphs import reached
from reprolint.tables.spelling import folded


def extras_left_out(project: Project, restores: list[Installation], code: Covered, lock: Lock) -> Iterator[Finding]:
    # An exact installation takes out what an earlier one put into the same folder.
    lasting = [
        each
        for at, each in enumerate(restores)
        if not any(later.is_exact and later.folder == each.folder for later in restores[at + 1 :])
    ]
    selections = [each.selection for each in lasting if each.selection]
    if len(selections) < len(lasting):
        return
    for loaded, parts in parts_needed(project, code, lock):
        answers = {each.takes(folded(part), kind) for each in selections for part, kind in parts}
        if loaded.use == "required" and True not in answers:
            # A task of pixi's may bring its own environment.
            is_sure = None not in answers and lock.tool != "pixi"
            what = f"`{parts[0][0]}`, which holds the {loaded.name} that {loaded.location} needs"
            message = f"installing {lock.location.path} here {'leaves' if is_sure else 'may leave'} out {what}"
            remedy = f"Ask {lock.tool} for `{parts[0][0]}` too, on each line that installs the lock."
            if any(folded(parts[0][0]) in each.refused_groups | each.refused_extras for each in selections):
                remedy = (
                    f"Take out the option that leaves `{parts[0][0]}` out, or make {loaded.name} a plain dependency."
                )
            rule = "lock-not-restored" if is_sure else "restore-not-followed"
            yield Finding(rule, message, restores[-1].location, remedy, lock.location.path)
            return


def parts_needed(project: Project, code: Covered, lock: Lock) -> Iterator[tuple[Loaded, list[tuple[str, PartKind]]]]:
    """What the code loads, each with the parts of which any brings it."""
    manifest = next(manifests_in(project, "python", folder_of(lock.location.path), lock), None)
    holders = _holders(lock, manifest)
    kinds: dict[str, list[PartKind]] = defaultdict(list)
    for name, kind in manifest.parts if manifest else ():
        kinds[folded(name)].append(kind)
    for loaded in (each for program in code.programs for each in loaded_by(project, program)):
        parts = [part for name in loaded.providers or [loaded.name] for part in holders.get(folded(name), ())]
        if parts:
            yield loaded, [(part, _kind(part, kinds[folded(part)], is_extra=is_extra)) for part, is_extra in parts]


def _kind(part: str, declared: list[PartKind], *, is_extra: bool) -> PartKind:
    usual: PartKind = "main" if part == "main" else "default" if part in ("dev", "default") else "group"
    return "extra" if is_extra else min(declared, key="extra".__eq__, default=usual)


def _parts_of(entry: Entry) -> list[tuple[str, bool]]:
    """Each with whether it is known to be an extra."""
    others = Counter(entry.only_with or entry.environments or ["main"]) - Counter(entry.from_extras)
    return [*((part, True) for part in entry.from_extras), *((part, False) for part in others)]


def _holders(lock: Lock, manifest: Manifest | None) -> dict[str, list[tuple[str, bool]]]:
    """For each package, the parts that bring it. `main` stands for the plain dependencies."""
    holders: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    if manifest and lock.tool in ("poetry", "pdm"):
        needs: dict[str, list[str]] = defaultdict(list)
        for entry in lock.entries:
            needs[folded(entry.name)] += map(folded, entry.may_need)
        asked_for: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for entry in manifest.entries:
            for part in _parts_of(entry):
                asked_for[part].append(folded(entry.name))
        for part, names in asked_for.items():
            for name in reached(names, needs):
                holders[name].append(part)
    else:
        for entry in lock.entries:
            holders[folded(entry.name)] += _parts_of(entry)
    return holders
