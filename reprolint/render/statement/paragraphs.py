"""The statement itself. Each sentence rests on a gate, a qualifier or a layer of the report."""

import re
from collections.abc import Iterator

from reprolint.model.git import short_remote
from reprolint.model.report import Report
from reprolint.model.results import Artifact
from reprolint.model.terms import RUNGS, gates_of, language_name, rank
from reprolint.model.wording import listed
from reprolint.render.statement.markup import Code, Line, series
from reprolint.render.statement.practical import how_to_run, terms, where_the_data_are
from reprolint.render.statement.rerun import CitedRun, citation
from reprolint.version import VERSION

OPENING = "The code for this study is "

_PLACES = {"L0": "the lowest", "L1": "the second", "L2": "the third", "L3": "the highest"}

QUALIFIERS = {
    "unseeded-rng": "The analysis has unseeded randomness, so some results may differ from run to run.",
    "unchecksummed-data": "Some input data come from outside these materials and have no checksum, so a change to them "
    "would go unnoticed.",
    "checksum-mismatch": "At least one file differs from its recorded checksum.",
    "uncovered-code": "Some of the code could not be assessed, and the level does not speak for it.",
    "reconstructed-lock": "The package versions come from a reconstructed lock, written after the analysis, and may "
    "not be those that gave the reported results.",
    "partly-verified": "Some of the committed outputs are not among those that are compared.",
    "runs-from-file": "The record of CI runs was taken from a file and not directly from the CI service.",
    "dirty-tree": "The audited files include uncommitted changes, so they are not exactly those of that commit.",
    "incomplete-scan": "The audit was incomplete, because some files could not be read.",
}

_LAYERS = {
    "hardware": "the hardware",
    "numerics": "the numerical libraries",
    "system": "the operating system",
    "runtime": "the language version",
    "packages": "the package versions",
    "session": "the session settings",
    "code": "the way the code is run",
    "data": "the input data",
    "nondeterminism": "the timing or order of operations",
}

_SENSE = (
    "Following the National Academies (2019) and ACM (2020), we call a result reproduced when the same code and the "
    "same data give it again. This does not mean that it has been replicated, or that it is correct."
)


def statement(report: Report, run: CitedRun | None = None) -> list[Line]:
    runs = (verification(report), *map(citation, filter(None, [run])))
    parts = (
        (availability(report), _level(report), *_packages(report), *_environment(report), *runs),
        (*how_to_run(report), *where_the_data_are(report), *terms(report)),
        (*_qualifiers(report), *_layers(report), [_SENSE]),
    )
    return [[span for sentence in paragraph for span in (" ", *sentence)][1:] for paragraph in parts if paragraph]


def holds(report: Report, rung: str) -> bool:
    """Whether the rung's gates pass with none of them waived, whatever the rungs below it do."""
    waived = {gate for waiver in report.waivers for gate in waiver.changed}
    return all(report.gate(gate).status == "pass" and gate not in waived for gate in gates_of(rung))


def artifacts(report: Report, role: str) -> list[Artifact]:
    return list({(item.location.path, item.name): item for item in report.artifacts if item.role == role}.values())


def availability(report: Report) -> Line:
    subject = report.subject
    places: list[Line] = [["deposited at ", Code(_address(subject.locator))]] if subject.locator else []
    folder = [" in the folder ", Code(subject.prefix.rstrip("/"))] if subject.prefix else []
    if subject.remote:
        places.append(["kept at ", Code(short_remote(subject.remote)), *folder])
    if not places:
        places.append(
            ["kept under version control", *folder] if report.level != "none" else ["not yet deposited or versioned"]
        )
    state = "a working copy of commit " if "dirty-tree" in report.qualifiers else "commit "
    state = "staged changes to commit " if subject.kind == "index" else state
    commit = [f"; this statement describes {state}", Code(subject.commit)] if subject.commit else []
    return [OPENING, *series(places), *commit, "."]


def _address(locator: str) -> str:
    """A DOI as a paper cites it."""
    return re.sub(r"(?i)^(?:doi:\s*)?(?=10\.\d+/)", "https://doi.org/", locator)


def _level(report: Report) -> Line:
    audit = f"An audit with reprolint {VERSION}, which reads the materials without running them,"
    if report.level == "none":
        return [f"{audit} therefore gives it no level."]
    return [f"{audit} places it at {report.level} ({RUNGS[report.level]}), {_PLACES[report.level]} of four levels."]


def _packages(report: Report) -> Iterator[Line]:
    locks = artifacts(report, "lock")
    named = series(map(_lock, locks))
    if holds(report, "L1") and locks:
        yield ["The packages that the analysis needs, and their dependencies, are fixed by ", *named, "."]
    elif holds(report, "L1"):
        yield ["The analysis uses only the standard library, so there are no packages to pin."]
    elif locks and rank(report.level) >= rank("L1"):
        yield ["Package versions are recorded in ", *named, "."]
    elif locks:
        yield from _partly_locked(report, locks)
    elif report.gate("locked").status == "fail":
        yield ["The versions of the packages that the analysis uses are not recorded in a form that fixes them."]
    elif report.gate("locked").status == "unknown":
        yield ["The audit could not establish which packages it depends on."]


def _partly_locked(report: Report, locks: list[Artifact]) -> Iterator[Line]:
    """One language's lock is not blamed for another that has none."""
    unmet = [each.id for each in report.languages if any(gate.status != "pass" for gate in each.gates)]
    bare = [language for language in unmet if all(lock.language != language for lock in locks)]
    doubt = "" if unmet and bare == unmet else ", but not every version that the analysis needs is known to be fixed"
    yield ["Packages are listed in ", *series(map(_lock, locks)), f"{doubt}."]
    if bare:
        yield [f"No package versions are known to be fixed for the {listed(map(language_name, bare))} code."]


def _lock(lock: Artifact) -> Line:
    details = [language_name(lock.language)] if lock.language else []
    details += [f"for {listed(lock.platforms)}"] if lock.platforms else []
    dated = "the dated snapshot named in " if lock.kind.endswith("snapshot") else ""
    return [dated, Code(lock.location.path), f" ({', '.join(details)})" if details else ""]


def _environment(report: Report) -> Iterator[Line]:
    paths = dict.fromkeys(item.location.path for item in artifacts(report, "environment"))
    named = series([Code(path)] for path in paths)
    if not paths:
        yield ["The audit found no container image or other definition of the computing environment."]
    elif rank(report.level) >= rank("L2") and holds(report, "L2"):
        provides = " and provides those package versions" if artifacts(report, "lock") else ""
        yield ["The computing environment is pinned by ", *named, f"{provides}."]
    elif rank(report.level) >= rank("L2"):
        yield ["The computing environment is defined in ", *named, "."]
    elif report.gate("pinned").status == "pass":
        yield ["An environment is defined in ", *named, " on a pinned base, but is not shown to fix every package."]
    elif report.gate("pinned").status == "unknown":
        yield ["An environment is defined in ", *named, ", but the audit could not establish that it is pinned."]
    else:
        yield ["An environment is defined in ", *named, ", but it is not pinned and may change when it is rebuilt."]


def verification(report: Report) -> Line:
    job = next(iter(artifacts(report, "verification")), None)
    configured = all(report.gate(gate).status == "pass" for gate in gates_of("L3")[:-1])
    if job is None or not configured:
        return ["No automated run was seen to reproduce the results."]
    where = ["A continuous-integration job (", Code(job.location.path), ")"]
    if report.level == "L3":
        runs = [span for run in artifacts(report, "run")[:1] if run.name for span in (" (", Code(run.name), ")")]
        return [*where, " reproduced the outputs that it checks in that environment", *runs, "."]
    outcome = {
        "pass": "its latest run passed, though the rungs below do not all hold",
        "fail": "its latest run did not pass",
        "unknown": "no run of it was observed",
    }[report.gate("observed").status]
    return [*where, f" is set up to re-run and check the analysis; {outcome}."]


def _qualifiers(report: Report) -> Iterator[Line]:
    for qualifier in report.qualifiers:
        if qualifier == "waived":
            waived = dict.fromkeys(waiver.what for waiver in report.waivers if waiver.changed)
            yield [
                "This result rests on checks that the repository has waived: ",
                *series([Code(w)] for w in waived),
                ".",
            ]
        else:
            yield [QUALIFIERS[qualifier]]


def _layers(report: Report) -> Iterator[Line]:
    sentences = {
        "exposed": "The results may depend on {}, which the materials leave exposed.",
        "partial": "The materials fix {} only in part.",
        "unknown": "The audit could not assess {}.",
    }
    for status, sentence in sentences.items():
        if names := [_LAYERS[layer.id] for layer in report.layers if layer.status == status]:
            yield [sentence.format(listed(names))]
