"""One submission's audit, or its failure, as the fields of a row and the files that go with it."""

import re
import time
from typing import Any

from msgspec.structs import asdict, replace

from reprolint.auditing import Request, audit_target
from reprolint.model.secrets import without_secrets
from reprolint.model.wording import clipped, printable
from reprolint.render import Style, render
from reprolint.render.summary import by_rule, capitalised
from reprolint.screen.demands import demands
from reprolint.screen.letter import failure_letter, letter
from reprolint.screen.model import LETTER, REPORT, RERUN, WORD_LETTER, Cause, Job, Result
from reprolint.screen.plain_words import for_authors
from reprolint.screen.revisions import edition_of, revision_of
from reprolint.screen.word import as_word
from reprolint.support.errors import TargetError, UsageError


def audited(job: Job) -> Result:
    try:
        return _audited(job)
    except UsageError as error:
        return failed(job, "unopened", str(error), is_theirs=isinstance(error, TargetError))
    except MemoryError:
        return failed(job, "memory", "The computer ran out of memory during the audit.")
    except Exception as error:
        return failed(job, "fault", f"A fault in reprolint itself; please report it ({type(error).__name__}: {error}).")


def _audited(job: Job) -> Result:
    submission, criteria, start = job.submission, job.criteria, time.monotonic()
    request = Request(
        min_level=criteria.min_level,
        strict=criteria.strict,
        locator=submission.locator,
        online=criteria.online,
        policy=criteria.policy,
        excerpts=True,
        dismissed=job.dismissed,
    )
    # Editors keep submissions in repositories of their own. A commit in the list says that this one is the authors'.
    report = audit_target(submission.address, request, rev=submission.rev, alone=submission.rev is None)
    asked = demands(report, criteria)
    edition, run = edition_of(job, report, asked), None
    revision = revision_of(edition, ("required",) if criteria.demanding else ("advice",))
    if criteria.rerun:
        from reprolint.screen.rerunning import rerun

        run = rerun(job, time.monotonic() - start)
    severities = [finding.severity for finding in report.findings]
    fields = _fields(
        asked.outcome,
        level=report.level,
        qualifiers=list(report.qualifiers),
        outlook=without_secrets(report.outlook),
        preflight=report.preflight.status,
        rerun=run and run.outcome,
        revision=revision and {word: len(points) for word, points in asdict(revision).items()},
        languages=[language.id for language in report.languages],
        commit=report.subject.commit,
        errors=severities.count("error"),
        warnings=severities.count("warning"),
        blockers=[
            {"rule": group[0].rule, "title": group[0].entry.title, "count": len(group)}
            for group in by_rule(asked.required if criteria.demanding else asked.next_rung)
        ]
        + [{"rule": "below-min-level", "title": capitalised(gate.reason), "count": 1} for gate in asked.unshown],
    )
    name = report.subject.name
    titled = replace(report.subject, name=name if name == submission.name else f"{submission.name} ({name})")
    findings = tuple(replace(each, remedy=for_authors(each.remedy or "")) for each in report.findings)
    page = render(replace(report, subject=titled, findings=findings), "html", Style()).encode(errors="replace")
    files = {REPORT: page, **_letters(letter(job, report, asked, revision, run))}
    if run:
        from reprolint.rerun.report import render as render_run

        files[RERUN] = render_run(run, "html", Style()).encode(errors="replace")
    return Result(fields, files, edition)


def failed(job: Job, cause: Cause, reason: str, *, is_theirs: bool = False) -> Result:
    if job.submission.address and cause != "list":
        reason = reason.replace(job.submission.address, job.submission.target)
    # A temporary folder's name differs from run to run.
    reason = re.sub(r"\S*reprolint-worker-[^\s:']*", "a temporary folder", reason)
    reason = clipped(printable(without_secrets(reason)), 1000)
    return Result(
        _fields("not audited", cause=cause, reason=reason), _letters(failure_letter(job, reason if is_theirs else None))
    )


def _letters(text: bytes) -> dict[str, bytes]:
    return {LETTER: text, WORD_LETTER: as_word(text)}


def _fields(outcome: str, **known: object) -> dict[str, Any]:
    absent = dict.fromkeys(
        ("level", "preflight", "rerun", "revision", "commit", "errors", "warnings", "cause", "reason")
    )
    return {"outcome": outcome, **absent, "qualifiers": [], "outlook": "", "languages": [], "blockers": [], **known}
