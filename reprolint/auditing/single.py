"""The audit of one snapshot: find its settings, run the checks, grade."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from reprolint.auditing.request import Request
from reprolint.checks import run_checks, waivers
from reprolint.checks.encodings import with_encodings_named
from reprolint.checks.guard import Guarded
from reprolint.ladder import grade
from reprolint.model.readme import citation_file, licence_file
from reprolint.model.report import Report, Subject
from reprolint.model.results import Finding, Result
from reprolint.model.settings import Settings
from reprolint.project import Evidence, Project
from reprolint.project.archives import with_inner_archives
from reprolint.project.settings import OWN_FILE, find_settings
from reprolint.project.store import FactStore
from reprolint.snapshot.base import Snapshot
from reprolint.support.collector import few_collections
from reprolint.support.errors import UsageError


class Audit(Struct, frozen=True):
    report: Report
    project: Project


@few_collections()
def audit_once(
    snapshot: Snapshot, request: Request, evidence: Evidence, store: FactStore | None, *, past: bool = False
) -> Audit:
    """A `past` commit can no longer be mended, so its settings cannot stop the audit."""
    bare = Project(with_inner_archives(snapshot), Settings(), evidence, store)
    settings, remarks = _settings(bare, request, past)
    project = bare.under(settings)
    project.consulted.update([settings.source.path] if settings.source else [])
    results = [*remarks, *run_checks(project)]
    if request.heeds_waivers:
        results += Guarded(partial(waivers.check, results), "waivers")(project)
    if request.policy:
        from reprolint.checks.policy import check_policy

        results += check_policy(project, request.policy)
    if request.policy and request.policy.standard:
        from reprolint.checks import standard

        results += Guarded(standard.check, "the standard")(project)
    # Only a second pass shows what leaving files out has changed.
    unexcluded = run_checks(bare.under(replace(settings, exclude=()))) if settings.exclude else None
    report = grade(
        _subject(snapshot, request),
        with_encodings_named(project, results),
        unexcluded=unexcluded,
        settings=settings,
        read_text=partial(_text_with_waivers, project) if request.heeds_waivers else None,
        min_level=request.min_level or (None if request.policy else settings.min_level),
        policy=request.policy,
        dismissed=request.dismissed,
        require_preflight=request.require_preflight or (settings.require_preflight and not request.policy),
    )
    return Audit(report, project)


def _text_with_waivers(project: Project, path: str) -> str | None:
    return project.text(path) if waivers.waivers_in(project, path) else None


def _settings(project: Project, request: Request, past: bool) -> tuple[Settings, list[Result]]:
    try:
        settings = find_settings(project)
    except UsageError as error:
        # A strict audit is of somebody else's repository, whose settings must not be able to stop it.
        if request.heeds_waivers and not past:
            raise
        return Settings(), [Finding("settings-unusable", str(error).rstrip("."))]
    remarks: list[Result] = []
    if settings.shadowed:
        message = f"[tool.reprolint] does not count, since {OWN_FILE} exists"
        remarks.append(Finding("settings-shadowed", message, settings.shadowed))
    return settings if request.heeds_waivers else replace(settings, exclude=(), ignore=()), remarks


def _subject(snapshot: Snapshot, request: Request) -> Subject:
    origin = snapshot.origin
    files = [path for path, entry in snapshot.entries.items() if entry.kind == "file" and entry.state != "untracked"]
    front_page = min(files, key=lambda path: ("/" in path, path[:6].lower() != "readme", path[0] == "."), default=None)
    named = front_page, licence_file(files), citation_file(files)
    return Subject(origin.name, origin.kind, origin.commit, origin.remote, request.locator, origin.prefix, *named)
