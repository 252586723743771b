"""The layers that no rung pins: hardware, numerics, session and nondeterminism, and the habits of the code."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from reprolint.analysis.codebase import codebase
from reprolint.checks.exposure.sightings import Sighting, in_code
from reprolint.checks.exposure.surroundings import surroundings
from reprolint.model.location import Location
from reprolint.model.results import Finding, Layer, Result
from reprolint.model.terms import language_name
from reprolint.model.wording import listed
from reprolint.project import Project

Seen = Mapping[str, Sequence[Sighting]]
"""By sign. A sign that was not seen has no sightings."""

_MOST_EVIDENCE = 5
_SESSION = {
    "rng-kind": "the kind of random generator",
    "locale": "the locale",
    "time-zone": "the time zone",
    "contrasts": "the default contrasts",
    "hash-order": "the hash seed",
}


def check(project: Project) -> Iterator[Result]:
    seen: dict[str, list[Sighting]] = defaultdict(list)
    for sighting in (*in_code(project), *surroundings(project)):
        seen[sighting.sign].append(sighting)
    unread = _unread(project)
    for judge in _JUDGES:
        for result in judge(seen):
            # What was not seen may lie in the code that could not be read.
            if unread and isinstance(result, Layer) and result.status in ("inert", "pinned"):
                yield Layer(result.id, "unknown", unread)
            else:
                yield result
    if not project.snapshot.origin.versioned and not project.evidence.locator:
        yield Layer("code", "exposed", "the code is neither versioned nor deposited")


def _unread(project: Project) -> str:
    code = codebase(project)
    if languages := sorted({program.language for program in code.analysis if not program.analysed}):
        return f"the {listed(map(language_name, languages))} code cannot be analysed"
    if code.unreadable:
        return f"{listed(code.unreadable, 2)} could not be read"
    return "" if code.analysis else "there is no analysis code"


def _hardware(seen: Seen) -> Iterator[Result]:
    if gpu := seen["gpu"] or seen["gpu-offered"]:
        yield Layer("hardware", "exposed", f"{gpu[0].what} asks for a GPU, which no rung pins", _places(gpu))
    if native := seen["native-build"]:
        yield from _exposure("native-build", native, "{} compiles for the processor of the machine that builds")
    if platform := seen["fixed-platform"]:
        reason = f"the platform is fixed as {platform[0].what}, the processor is not"
        yield Layer("hardware", "partial", reason, _places(platform))
    yield Layer("hardware", "inert", "no use of a GPU or of one processor's features was seen")


def _numerics(seen: Seen) -> Iterator[Result]:
    uses, threads = seen["linear-algebra"], seen["fixed-threads"]
    if uses and threads:
        reason = f"{threads[0].what} fixes the number of threads, but {uses[0].what} still depends on the BLAS"
        yield Layer("numerics", "partial", reason, _places([threads[0], *uses]))
    elif uses:
        reason = f"{uses[0].what} depends on the BLAS, so its last digits can differ between machines"
        yield Layer("numerics", "exposed", reason, _places(uses))
    else:
        yield Layer("numerics", "inert", "no linear algebra or model fitting was seen")


def _session(seen: Seen) -> Iterator[Result]:
    fixed = {words: seen[f"fixed-{sign}"] for sign, words in _SESSION.items() if seen[f"fixed-{sign}"]}
    open_ = {words: seen[sign][0] for sign, words in _SESSION.items() if seen[sign] and words not in fixed}
    is_set = f"{listed(fixed)} {'is' if len(fixed) == 1 else 'are'} set"
    settings = [sightings[0] for sightings in fixed.values()]
    if open_:
        words, first = next(iter(open_.items()))
        reason = f"{first.what} depends on {words}, which is not set" + (f"; {is_set}" if fixed else "")
        yield Layer("session", "partial" if fixed else "exposed", reason, _places([*open_.values(), *settings]))
    elif fixed:
        is_whole = {_SESSION["locale"], _SESSION["time-zone"]} <= fixed.keys()
        yield Layer("session", "pinned" if is_whole else "partial", is_set, _places(settings))
    else:
        yield Layer("session", "inert", "nothing was seen to depend on the locale, time zone or other session settings")


def _nondeterminism(seen: Seen) -> Iterator[Result]:
    yield from _exposure("unsorted-listing", seen["unsorted-listing"], "{} gives files in the file system's order")
    yield from _exposure("depends-on-the-date", seen["date-arithmetic"], "a value is computed from {}")
    if seen["autotuning"]:
        yield from _exposure("gpu-kernels-vary", seen["autotuning"], "{} picks GPU kernels by timing them")
    elif seen["gpu"] and not seen["fixed-kernels"]:
        reason = "GPU kernels may add up numbers in another order in each run"
        yield Layer("nondeterminism", "exposed", reason, _places(seen["gpu"]))
    elif seen["gpu"]:
        reason = f"{seen['fixed-kernels'][0].what} asks for deterministic GPU kernels, which holds for one kind of GPU"
        yield Layer("nondeterminism", "partial", reason, _places(seen["fixed-kernels"]))
    if racing := seen["completion-order"]:
        yield Layer("nondeterminism", "exposed", f"{racing[0].what} gives results as they finish", _places(racing))
    yield Layer("nondeterminism", "inert", "no use of the clock, of races or of an unfixed order was seen")


def _habits(seen: Seen) -> Iterator[Result]:
    for sighting in seen["out-of-order"]:
        yield from _exposure("notebook-out-of-order", [sighting], "{}")
    yield Layer("code", "pinned", "the code is versioned")


_JUDGES: tuple[Callable[[Seen], Iterator[Result]], ...] = (_hardware, _numerics, _session, _nondeterminism, _habits)


def _exposure(rule: str, sightings: Sequence[Sighting], message: str) -> Iterator[Result]:
    if sightings:
        first, *others = dict.fromkeys(sighting.location for sighting in sightings)
        subject = "" if message == "{}" else sightings[0].what
        finding = Finding(rule, message.format(sightings[0].what), first, subject=subject, repeats=tuple(others))
        title = finding.entry.title
        yield finding
        yield Layer(str(finding.entry.layer), "exposed", title[0].lower() + title[1:], (first,))


def _places(sightings: Sequence[Sighting]) -> tuple[Location, ...]:
    return tuple(dict.fromkeys(sighting.location for sighting in sightings))[:_MOST_EVIDENCE]
