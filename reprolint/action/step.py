"""The Action's one audit, told as annotations, a job summary, files, outputs and a comment."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from reprolint.action import runner
from reprolint.action.inputs import Inputs, read_inputs
from reprolint.action.proposal import Proposal, read_proposal
from reprolint.auditing import Request, audit_target
from reprolint.auditing.policy import load_policy
from reprolint.cli import guarded
from reprolint.cli.output import destination, emit
from reprolint.model.report import Report
from reprolint.remote.comments import Conversation, RefusedError
from reprolint.remote.forges import github_server
from reprolint.remote.http import HttpError
from reprolint.render import Style, render
from reprolint.render.escaping import markdown_prose
from reprolint.render.summary import capitalised, policy_sentence
from reprolint.snapshot.repository import find_repository
from reprolint.support.errors import UsageError


def main() -> int:
    return guarded(_run, _tell_fault)


def _tell_fault(message: str) -> None:
    runner.annotate("error", message)
    runner.summarise(f"## reprolint could not finish\n\n{markdown_prose(message)}\n")


def _run() -> int:
    inputs = read_inputs()
    policy = load_policy(inputs.policy) if inputs.policy else None
    _refuse_empty(Path(inputs.path))
    proposal, base = _proposal_and_base(inputs)
    folder = Path(tempfile.mkdtemp(prefix="reprolint-report-", dir=os.environ.get("RUNNER_TEMP")))
    request = Request(
        min_level=inputs.min_level,
        require_preflight=inputs.require_preflight,
        strict=inputs.strict,
        policy=policy,
        base=base,
        online=inputs.online,
        save_runs=folder / "runs.json" if inputs.online else None,
    )
    report = audit_target(inputs.path, request)
    emit(render(report, "text", Style(width=100)))
    markdown = render(report, "markdown", Style())
    if report.policy and not report.policy.met:
        runner.annotate("error", f"{capitalised(policy_sentence(report.policy))}.")
    emit(render(report, "github", Style()))
    runner.summarise(markdown)
    answers = {"level": report.level, "qualifiers": ",".join(report.qualifiers), "preflight": report.preflight.status}
    runner.set_outputs(**answers, **_files(report, inputs, folder))
    if inputs.comment and proposal and proposal.number:
        _comment(proposal.number, report, markdown)
    return int(report.has_errors)


def _refuse_empty(target: Path) -> None:
    if target.is_dir() and not any(target.iterdir()):
        raise UsageError(f"The folder {target.resolve()} is empty; put actions/checkout before this step.")


def _proposal_and_base(inputs: Inputs) -> tuple[Proposal | None, str | None]:
    proposal, target = read_proposal(), Path(inputs.path)
    if proposal is None or not (inputs.compare or inputs.comment) or not target.exists():
        return None, None
    repository = find_repository(target.resolve()) if target.is_dir() else None
    if repository is None or not proposal.is_checked_out(repository):
        runner.annotate("warning", _NOT_THE_PROPOSAL if repository else _NO_GIT)
        return None, None
    return proposal, proposal.fetch_base(repository) if inputs.compare else None


_NOT_THE_PROPOSAL = (
    "The audited checkout is not the pull request, so nothing is compared and no comment is written. "
    "Use the event pull_request with the default checkout, or set `compare: false`."
)
_NO_GIT = (
    "The audited files are not a git checkout, so nothing is compared and no comment is written. "
    "In a container, install git before actions/checkout."
)


def _files(report: Report, inputs: Inputs, folder: Path) -> dict[str, Path]:
    files = {"report": folder / "report.json"}
    emit(render(report, "json", Style()), destination(str(files["report"])))
    if inputs.sarif:
        files["sarif"] = folder / "report.sarif" if inputs.sarif is True else Path(inputs.sarif).absolute()
        with suppress(OSError):
            files["sarif"].parent.mkdir(parents=True, exist_ok=True)
        emit(render(report, "sarif", Style()), destination(str(files["sarif"])))
    if (folder / "runs.json").exists() and any(artifact.role == "run" for artifact in report.artifacts):
        files["runs"] = folder / "runs.json"
    return files


def _comment(number: int, report: Report, markdown: str) -> None:
    """Each audited folder has a comment of its own. No fault here changes the step's result."""
    server = github_server(os.environ)
    marker = f"<!-- reprolint /{quote(report.subject.prefix, errors='replace').replace('-', '%2D')} -->"
    if not server.token:
        runner.annotate("notice", "No comment was written, because the input token is empty.")
        return
    try:
        Conversation(server.api, os.environ["GITHUB_REPOSITORY"], number, server.token).keep(marker, markdown)
    except RefusedError:
        runner.annotate(
            "notice",
            "No comment was written, because the token may not write one. Pull requests from forks and from "
            "Dependabot get such a token; for others, grant `pull-requests: write`. The job summary has the report.",
        )
    except HttpError as error:
        runner.annotate("warning", f"The comment may be missing or out of date, because {error}.")
