"""L3: a CI job that runs the analysis in its environment and compares the outputs with the committed ones."""

import json
import re
import shlex
from collections.abc import Callable

from reprolint.auditing.single import Audit
from reprolint.checks.verification.comparer import is_unedited_copy
from reprolint.compare import one_file
from reprolint.fix.analysis import Analysis, find_analysis
from reprolint.fix.entering import Entrance, entrance
from reprolint.fix.options import Options
from reprolint.fix.plan import Files, Plan, passed
from reprolint.fix.templating import filled
from reprolint.model.git import short_remote
from reprolint.model.terms import gates_of
from reprolint.model.wording import counted, listed
from reprolint.project.paths import folder_of
from reprolint.rerun.containers import image_of

_GATES = frozenset(gates_of("L3")) - {"observed"}
_GITLAB = ".gitlab-ci.yml"
_SPOKEN = ("no-ci-job", "no-comparison", "analysis-not-run")


def write(plan: Plan, options: Options) -> None:
    _renew_copies(plan)
    if passed(plan.report) >= _GATES or "restores" not in passed(plan.report):
        return
    if any(artifact.role == "verification" for artifact in plan.report.artifacts):
        # A job that compares is there, and the audit says what to mend in it.
        return
    if prefix := plan.snapshot.origin.prefix:
        _leave(plan, f"{prefix} is not the root of its repository", "Run `reprolint fix` at the root.")
    elif (analysis := find_analysis(plan, options)) is None:
        _leave(plan, "the command that runs the analysis was not found", 'Give it, as in `--command "make all"`.')
    elif not analysis.outputs:
        how = "Save the numbers as CSV, JSON or text, and commit them. `--outputs PATH` names files that are there."
        how = "Mend what stops the run first." if plan.report.preflight.status == "blocked" else how
        _leave(plan, f"`{analysis.command}` was not seen to write a committed table or text", how)
    elif (way := entrance(plan, analysis)) is None or (way.is_nix and _is_on_gitlab(plan)):
        how = "Add a CI job that runs the analysis in the environment, and then `git diff --exit-code` on its outputs."
        _leave(plan, "no way is known to enter this kind of environment from a job", how)
    else:
        _propose(plan, options, analysis, way)


def _renew_copies(plan: Plan) -> None:
    for finding in plan.found("comparer-outdated"):
        if finding.location and is_unedited_copy(plan.project, finding.location.path):
            path = finding.location.path
            files = {path: one_file.script().encode()}
            # The job that came with the first copy spells out an allowance within which 3e-13 agrees with 8e-250.
            call = f"{path} --relative 1e-6"
            for job in finding.related:
                files |= plan.edited(job.path, _replacing(f"{call} --absolute 1e-12 ", f"{call} "))
            plan.propose(files, f"{path}: today's `reprolint compare`, which has no absolute allowance by default")


def _replacing(old: str, new: str) -> Callable[[str, str], str]:
    return lambda text, _: text.replace(old, new)


def _propose(plan: Plan, options: Options, analysis: Analysis, way: Entrance) -> None:
    is_gitlab = _is_on_gitlab(plan)
    names = (f".github/workflows/{name}.yml" for name in ("verify", "reprolint-verify"))
    path = _GITLAB if is_gitlab else next((name for name in names if not plan.is_taken(name)), "")
    script = f"{'.gitlab' if is_gitlab else '.github'}/compare_outputs.py"
    source = one_file.script()
    if not path or (plan.is_taken(script) and plan.project.text(script) != source):
        _leave(plan, f"{script if path else 'verify.yml'} is in the way", "Rename it, and run `reprolint fix` again.")
        return
    copy = {} if plan.is_taken(script) else {script: source.encode()}
    place = "the Nix shell" if way.is_nix else "the image"
    change = f"{path}: runs `{analysis.command}` in {place} and compares {listed(analysis.outputs, 3)}"
    attempts = [{**_definition(plan, options, path, script, analysis, way, run), **copy} for run in way.runs]
    if _as_a_rerun(plan, options, path, analysis, change) or any(
        plan.propose(files, f"{change}, with {script}", _verifies) for files in attempts
    ):
        _caution(plan, options, analysis)
    elif not any(map(plan.obstacle, attempts[0])):
        report = plan.trial(attempts[0]).report
        gates = (
            gate
            for gate in report.gates
            if gate.status != "pass" and gate.id not in ("pinned", "observed") and gate.rung > "L1"
        )
        reason = next((gate.reason for gate in gates), "it cannot be followed")
        _leave(plan, f"`{analysis.command}` would verify nothing ({reason})", "Give `--command` and `--outputs`.")


def _as_a_rerun(plan: Plan, options: Options, path: str, analysis: Analysis, change: str) -> bool:
    """So that what passed at home passes in CI. It takes a known source of reprolint, and Docker on the runner."""
    image = image_of(plan.project)
    if options.source is None or path == _GITLAB or image is None or image.is_apptainers:
        return False
    words = ["reprolint", "rerun", "--engine", "docker", "--command", analysis.command]
    lines = [shlex.join(words), *(f"  --outputs {shlex.quote(_as_a_pattern(each))}" for each in analysis.outputs)]
    lines += ["  --network"] * any(data.origin == "downloaded" for data in plan.report.inputs)
    text = filled("workflow", rerun=[f"{line} \\" for line in lines[:-1]] + lines[-1:], **_checkout(plan, options))
    return plan.propose(plan.extended(path, text), f"{change}, with `reprolint rerun`", _verifies)


def _as_a_pattern(path: str) -> str:
    return "/" * ("/" not in path or path[0] in "-!#") + re.sub(r"[][*?\\]", r"\\\g<0>", path)


def _checkout(plan: Plan, options: Options) -> dict[str, object]:
    has_lfs = "filter=lfs" in (plan.project.text(".gitattributes") or "")
    return {"source": options.source, "lfs": has_lfs, "submodules": plan.project.exists(".gitmodules")}


def _verifies(audit: Audit) -> bool:
    """A mount of the job's own can hide the packages."""
    return passed(audit.report) >= _GATES | {"restores", "not-shadowed"}


def _is_on_gitlab(plan: Plan) -> bool:
    host = short_remote(plan.snapshot.origin.remote or "").partition("/")[0].lower()
    return "gitlab" in host or ("github" not in host and plan.project.exists(_GITLAB))


def _definition(
    plan: Plan, options: Options, path: str, script: str, analysis: Analysis, way: Entrance, run: list[str]
) -> Files:
    baseline = "/tmp/baseline" if path == _GITLAB else '"$RUNNER_TEMP"/baseline'
    set_aside = []
    for folder in dict.fromkeys(map(folder_of, analysis.outputs)):
        target = baseline + shlex.quote(f"/{folder}".rstrip("/") + "/")
        names = (f"./{each}" if each[0] == "-" else each for each in analysis.outputs if folder_of(each) == folder)
        set_aside += [f"mkdir -p {target}", f"mv {shlex.join(names)} {target}"]
    text = filled(
        "gitlab-ci" if path == _GITLAB else "workflow",
        build=way.build,
        nix=way.is_nix,
        set_aside=set_aside,
        run=run,
        compare=f"python3 {script} --relative 1e-6 {baseline} .",
        rerun=None,
        **_checkout(plan, options),
        is_added=plan.project.exists(path),
        quoted=lambda line: json.dumps(line, ensure_ascii=False) if ": " in line or " #" in line else line,
    )
    return plan.extended(path, text)


def _caution(plan: Plan, options: Options, analysis: Analysis) -> None:
    for program in dict.fromkeys(re.findall(r"(?:^|[;&|(] *)([a-zA-Z][\w-]*) ", f"{analysis.command} ")):
        if program not in ("python", "Rscript", "julia", "bash", "sh", "env", "cd"):
            how = "Lock nbconvert and ipykernel" if program == "jupyter" else "Add it"
            plan.cautions.append(f"The job needs `{program}` in the environment. {how} if it is not there.")
    written = {*analysis.outputs, *analysis.others}
    if left := [each.path for each in plan.report.outputs if each.committed and each.path not in written]:
        plan.cautions.append(f"The job does not compare {listed(left, 3)}. `--command` and `--outputs` can add them.")
    if analysis.others:
        others = f"{counted(len(analysis.others), 'output')} ({listed(analysis.others, 2)})"
        plan.cautions.append(f"The job leaves out {others}, since figures and binary files vary by machine.")
    if "unseeded-rng" in plan.report.qualifiers:
        plan.cautions.append("The comparison will fail for as long as an output rests on unseeded random numbers.")
    if options.source is None:
        plan.leave(
            "the job that runs reprolint is skipped, because where this copy came from is not known",
            "Set the CI variable REPROLINT_SOURCE to `git+URL@COMMIT` of reprolint's repository. "
            "The comparison runs without it.",
        )


def _leave(plan: Plan, why: str, how: str) -> None:
    plan.leave(f"no workflow is written: {why}", how, None, *_SPOKEN)
