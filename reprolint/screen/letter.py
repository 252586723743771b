"""The letter to the authors, as plain text whose paragraphs a mail program wraps."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from reprolint.model.policy import Policy
from reprolint.model.report import Gate, Report
from reprolint.model.results import Finding
from reprolint.model.secrets import without_secrets
from reprolint.model.wording import clipped, counted, listed, printable
from reprolint.render.summary import SAID_BY_THE_TITLE, by_rule, capitalised, level_name, next_level
from reprolint.screen.demands import Demands
from reprolint.screen.model import REPORT, RERUN, Job
from reprolint.screen.plain_words import MEANINGS, RESERVATIONS, explained, for_authors
from reprolint.screen.revisions import Revision
from reprolint.snapshot import is_git_url

if TYPE_CHECKING:
    from reprolint.rerun.model import Result as Run

_MOST_CASES, _MOST_ADVICE, _LONGEST_LINE = 5, 5, 600


def letter(job: Job, report: Report, demands: Demands, revision: Revision | None, run: "Run | None") -> bytes:
    commit = f", commit {report.subject.commit[:12]}" if report.subject.commit else ""
    opening = (
        f"We have checked the materials for this submission ({_materials(job)}{commit}) with reprolint, a program that "
        "reads the files and does not run them. The check is about whether others could run the analysis again. It "
        "says nothing about whether the results are right."
    )
    closing = f"The report that comes with this letter ({REPORT}) gives the details."
    if demands.required or demands.unshown or demands.next_rung or demands.advice:
        closing += " An automatic check can be mistaken: if a point does not apply, please tell us."
    points = [*_since(job, revision), *_points(report, demands)]
    if terms := explained("\n".join(points)):
        points += ["TERMS USED ABOVE", "\n".join(f"- {term}" for term in terms)]
    return _composed(
        job,
        [
            *_decision(job, report, demands, run),
            opening,
            *_standing(report, demands),
            *_of_the_run(run),
            *points,
            closing,
        ],
    )


def failure_letter(job: Job, reason: str | None) -> bytes:
    """`reason` is given only where the materials are known to be at fault."""
    if reason is None:
        named = f" ({_materials(job)})" if job.submission.target else ""
        return _composed(
            job,
            [
                f"We have not yet been able to complete our automatic check of the materials for this submission"
                f"{named}. This is no finding about the materials, and we ask nothing of you at present."
            ],
        )
    request = (
        "Please check that the address is right, that the repository can be read without a login, and that it holds "
        "the submitted version. Or send us the materials as a zip archive."
        if is_git_url(job.submission.address)
        else "Please send the materials again as a zip archive, or send us the address of a git repository."
    )
    # What follows a semicolon is advice to the editor.
    reason = re.sub(r"; .*", ".", reason.replace(job.submission.target, _materials(job)))
    opening = "We could not open the materials for this submission, so they have not been checked. The reason was:"
    return _composed(job, [opening, _line(f"    {reason}"), request])


def _composed(job: Job, paragraphs: list[str]) -> bytes:
    subject = f"Subject: Reproducibility check of the materials for {job.submission.name}"
    policy = job.criteria.policy or Policy("")
    opening, signature = policy.opening or "Dear authors,", policy.signature or "Kind regards,\nThe data editor"
    text = "\n\n".join([subject, opening, *paragraphs, signature])
    # Without the mark, a browser or an editor may take it for a code page.
    return f"{text}\n".encode("utf-8" if text.isascii() else "utf-8-sig", "replace")


def _materials(job: Job) -> str:
    """Where the editor keeps the files is not the authors' business."""
    submission = job.submission
    if is_git_url(submission.address) or submission.fault:
        return submission.target if "://" in submission.target else re.split(r"\\|^.*/(?=.)", submission.target)[-1]
    return printable(Path(submission.address).name)


def _standing(report: Report, demands: Demands) -> Iterator[str]:
    if report.preflight.status == "blocked" and not demands.required and not demands.excused:
        yield "A clean copy of the materials would stop before the end of its run; see the advice below."
    elif report.preflight.status == "unknown" and not demands.speaks_of_levels:
        yield _line(
            f"The check cannot tell whether a clean copy runs to its end: {for_authors(report.preflight.reason)}."
        )
    if not demands.speaks_of_levels:
        return
    scale = "On a scale from L0 to L3, the materials"
    if report.level == "none":
        standing = f"{scale} do not yet reach L0, at which {MEANINGS['L0']}."
    else:
        standing = f"{scale} are at {_level(report.level)}."
    noted = listed(RESERVATIONS[each] for each in report.qualifiers)
    yield standing + (f" The check also found {noted}." if noted else "")


def _of_the_run(run: "Run | None") -> Iterator[str]:
    """One that could not be set up says nothing of the materials."""
    if run and run.outcome != "setup-failed":
        result = run.headline.partition(": ")[2]
        words = {"reproduced": f"{result} came back the same", "failed": f"It did not reach its end: {result}"}
        said = capitalised(words.get(run.outcome, result))
        yield _line(f"We also ran the code from a clean copy, with no network. {said}. {RERUN} gives the details.")


def _since(job: Job, revision: Revision | None) -> Iterator[str]:
    if revision is None or not (revision.mended or revision.remains or revision.new):
        return
    yield "SINCE THE LAST VERSION"
    kind = "required points" if job.criteria.demanding else "suggestions"
    lines = [f"{kind.capitalize()} mended: {len(revision.mended):,}; remaining: {len(revision.remains):,}."]
    for label, points in (("Mended", revision.mended), ("Remains", revision.remains), ("New", revision.new)):
        lines += [
            f"- {label}: {for_authors(': '.join(filter(None, (each.place, each.message))))}"
            for each in points[:_MOST_CASES]
        ]
        lines += [f"- {label}: {len(points) - _MOST_CASES:,} more"] * (len(points) > _MOST_CASES)
    yield "\n".join(map(_line, lines))


def _decision(job: Job, report: Report, demands: Demands, run: "Run | None") -> Iterator[str]:
    policy, level = job.criteria.policy, job.criteria.required_level
    if not job.criteria.demanding:
        return
    requirement = f'our policy ("{printable(policy.name)}")' if policy else "our requirement"
    if demands.outcome == "met" and run and run.outcome == "failed" and demands.excused:
        yield (
            f"As far as reading shows, the materials meet {requirement}. Our run of them lacked what a reader must "
            "supply, as listed below, so it does not show whether they give the results again."
        )
        return
    if demands.outcome == "met" and run and run.outcome in ("failed", "differs"):
        yield (
            f"As far as reading shows, the materials meet {requirement}. "
            "But our run of them did not give the results again, so please look into the cause."
        )
        return
    if demands.outcome == "met":
        yield f"The materials meet {requirement}. No change is required."
        return
    terms = [f"The materials do not yet meet {requirement}."]
    if level and any(gate.status != "pass" and gate.rung <= level for gate in report.gates):
        terms.append(f"We ask for {_level(level)}.")
    if refused := [RESERVATIONS[each] for each in report.qualifiers if policy and each in policy.refused]:
        terms.append(f"The policy does not accept {listed(refused, conjunction='or')}.")
    yield " ".join(terms)


def _level(level: str) -> str:
    return f"{level_name(level).replace(' ', ' (', 1)}): {MEANINGS[level]}"


def _points(report: Report, demands: Demands) -> Iterator[str]:
    required = [*map(_point, by_rule(demands.required)), *map(_unshown, demands.unshown)]
    if required:
        yield "REQUIRED"
        yield f"Please address {'this point' if len(required) == 1 else 'these points'} and send the materials again."
        yield from (f"{number}. {point}" for number, point in enumerate(required, 1))
    if demands.excused:
        yield "WHAT A READER MUST SUPPLY"
        cases = [_line(f"- {_case(each)}") for each in demands.excused[: 2 * _MOST_CASES]]
        more = [f"The report lists {len(demands.excused) - len(cases):,} more."] * (len(demands.excused) > len(cases))
        yield "\n".join(["The policy allows these, so they need no change:", *cases, *more])
    climbing = by_rule(demands.next_rung)
    advice = [*climbing, *by_rule(demands.advice)]
    if not advice:
        return
    shown = advice[: max(_MOST_ADVICE, len(climbing))]
    yield "ADVICE (NOT REQUIRED)"
    introduction = "The following would make the materials easier to run again."
    if climbing:
        numbers = [str(len(required) + number) for number in range(1, len(climbing) + 1)]
        which = f"Point {numbers[0]} is a step" if len(numbers) == 1 else f"Points {listed(numbers)} are steps"
        introduction += f" {which} towards {_level(next_level(report) or report.level)}."
    yield introduction
    yield from (f"{number}. {_point(group)}" for number, group in enumerate(shown, len(required) + 1))
    if len(advice) > len(shown):
        yield f"The report has {counted(len(advice) - len(shown), 'further suggestion')}."


def _point(findings: list[Finding]) -> str:
    rule, shown = findings[0].entry, findings[: _MOST_CASES + (len(findings) == _MOST_CASES + 1)]
    cases: dict[str, list[str]] = {}
    for each in shown:
        repeats_title = not each.location and (
            rule.id in SAID_BY_THE_TITLE or each.message.startswith(rule.title.lower())
        )
        cases.setdefault(each.remedy or rule.remedy, []).extend(
            [] if repeats_title else [f"   - {for_authors(_case(each))}"]
        )
    lines = [for_authors(rule.title), f"   {for_authors(rule.why)}"]
    for remedy, its_cases in cases.items():
        lines += [*its_cases, f"     What to do: {for_authors(remedy)}"]
    if len(findings) > len(shown):
        lines.append(f"   The report lists {len(findings) - len(shown):,} more of this kind.")
    return "\n".join(map(_line, lines))


def _case(finding: Finding) -> str:
    place = finding.location
    again = f" (also in {counted(len(finding.repeats), 'other place')})" if finding.repeats else ""
    if place is None or (not place.line and finding.message.startswith(place.path)):
        return finding.message + again
    within = f", cell {place.cell}" if place.cell else f", line {place.line}" if place.line else ""
    return f"{place.path}{within}: {finding.message}{again}"


def _unshown(gate: Gate) -> str:
    lines = [f"The files do not show that {level_name(gate.rung)} holds", f"   - {for_authors(gate.reason)}"]
    return "\n".join(map(_line, [*lines, "     What to do: Add what is missing, or tell us where to find it."]))


def _line(text: str) -> str:
    """A submission's text cannot start a line of its own."""
    return clipped(printable(without_secrets(text[: 4 * _LONGEST_LINE])), _LONGEST_LINE).rstrip()
