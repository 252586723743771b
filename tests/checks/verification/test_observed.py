import json

import pytest

import reprolint
from reprolint.support.errors import UsageError
from tests.checks.verification.jobs import BUILD, DIFF, GATES, RUN, job, outcome, workflow
from tests.support import VERIFIED, WORKFLOW, commit, git, statuses, workflow_run, write


@pytest.fixture
def study(repository, tmp_path):
    """study(files) gives the repository, its commit, and a function that audits it with runs."""

    def make(files=None):
        root = repository(files, like=VERIFIED)

        def audit(*runs):
            (tmp_path / "runs.json").write_text(json.dumps({"workflow_runs": runs}))
            return reprolint.audit(root, runs=tmp_path / "runs.json")

        return root, git(root, "rev-parse", "HEAD"), audit

    return make


def observed(report):
    return report.gate("observed").status


def test_a_green_run_is_named_and_qualified(study):
    _, sha, audit = study()
    report = audit(workflow_run(sha))
    assert (report.level, report.qualifiers) == ("L3", ("runs-from-file",))
    named = {artifact.role: artifact.name for artifact in report.artifacts}
    assert (named["verification"], named["run"]) == ("verify", workflow_run(sha)["html_url"])
    assert audit().qualifiers == ()
    assert "runs-from-file" in audit(workflow_run(sha, "failure")).qualifiers


@pytest.mark.parametrize(
    ("latest", "expected"),
    [("failure", "fail"), ("timed_out", "fail"), ("cancelled", "unknown"), ("skipped", "pass"), (None, "pass")],
)
def test_the_latest_finished_execution_decides(study, latest, expected):
    _, sha, audit = study()
    runs = [workflow_run(sha), workflow_run(sha, latest, 2)]
    assert observed(audit(*runs)) == observed(audit(*runs[::-1])) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("failure", "success", "pass"), ("success", "failure", "fail"), ("failure", None, "fail")],
)
def test_the_last_finished_attempt_decides(study, first, second, expected):
    _, sha, audit = study()
    run = workflow_run(sha, first)
    run["jobs"].append(workflow_run(sha, second, 2)["jobs"][0] | {"run_attempt": 2})
    assert observed(audit(run)) == expected


def test_an_old_run_that_was_started_again_is_the_latest(study):
    _, sha, audit = study()
    again = workflow_run(sha, "failure", 1)
    again["jobs"][0]["completed_at"] = "2026-03-09T09:00:00Z"
    assert observed(audit(again, workflow_run(sha, number=2))) == "fail"


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"event": "pull_request"}, "pull request"),
        ({"event": "pull_request_target"}, "pull request"),
        ({"repository": {"full_name": "someone/else"}}, "belongs to someone/else"),
        ({"head_repository": {"full_name": "someone/fork"}}, "fork"),
        ({"path": ".github/workflows/lint.yml"}, "no finished run"),
        ({"jobs": {"verify-docs": "success"}}, "skipped or has not finished"),
        ({"head_sha": "--output=x"}, "no finished run"),
    ],
)
def test_runs_that_do_not_count(study, fields, says):
    _, sha, audit = study()
    gate = audit(workflow_run(sha, **fields)).gate("observed")
    assert gate.status == "unknown"
    assert says in gate.reason


def test_a_run_without_its_jobs_shows_nothing(study):
    _, sha, audit = study()
    assert "does not list its jobs" in audit(workflow_run(sha) | {"jobs": None}).gate("observed").reason


@pytest.mark.parametrize(
    ("run_id", "same_commit", "expected"), [("1", True, "pass"), ("2", True, "unknown"), ("1", False, "unknown")]
)
def test_a_pull_request_counts_from_inside(study, monkeypatch, run_id, same_commit, expected):
    root, branch_head, audit = study(workflow(BUILD, RUN, DIFF, on="pull_request"))
    merge = commit(root, {"data.csv": "1\n"})
    monkeypatch.setenv("GITHUB_RUN_ID", run_id)
    monkeypatch.setenv("GITHUB_SHA", merge if same_commit else branch_head)
    run = workflow_run(branch_head, event="pull_request", head_repository={"full_name": "someone/fork"})
    assert observed(audit(run)) == expected


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"README.md": "# Study\n", "LICENSE": "MIT\n", "CITATION.cff": "title: Study\n"}, "pass"),
        ({"README.Rmd": "Text\n"}, "unknown"),
        ({"README.md": "```{r}\n1\n```\n"}, "unknown"),
        ({"readme.py": "x = 1\n"}, "unknown"),
        ({"results/table.md": "| 1 |\n"}, "unknown"),
        ({"data/notes.txt": "1\n"}, "unknown"),
    ],
)
def test_an_ancestor_counts_when_only_prose_differs(study, change, expected):
    root, sha, audit = study()
    commit(root, change)
    assert observed(audit(workflow_run(sha))) == expected


def test_a_readme_that_the_job_compares_is_not_prose(study):
    root, sha, audit = study({"README.md": "1\n"} | workflow(BUILD, f"{RUN} > README.md", "git diff --exit-code"))
    commit(root, {"README.md": "2\n"})
    assert observed(audit(workflow_run(sha))) == "unknown"


def test_a_failure_here_outweighs_an_ancestor_and_a_descendant_never_counts(study):
    root, sha, audit = study()
    later = commit(root, {"README.md": "# Study\n"})
    assert observed(audit(workflow_run(later, "failure"), workflow_run(sha, number=2))) == "fail"
    git(root, "reset", "--hard", sha)
    assert observed(audit(workflow_run(later))) == "unknown"


def test_a_dirty_tree_is_never_observed(study):
    root, sha, audit = study()
    write(root, {"results/means.csv": "2.0\n"})
    assert "uncommitted changes to results/means.csv" in audit(workflow_run(sha)).gate("observed").reason


@pytest.mark.parametrize(
    ("jobs", "expected"),
    [
        ({"Check (a)": "success", "Check (b)": "success"}, "pass"),
        ({"Check (a)": "success", "Check (b)": "failure"}, "fail"),
        ({"Check (a)": "success", "Check (b)": None}, "unknown"),
        ({"Check (a)": "success"}, "unknown"),
        ({"verify": "success"}, "unknown"),
    ],
)
def test_every_leg_of_a_matrix_must_pass(study, jobs, expected):
    _, sha, audit = study(workflow(BUILD, RUN, DIFF, name="Check", strategy={"matrix": {"part": ["a", "b"]}}))
    assert observed(audit(workflow_run(sha, jobs=jobs))) == expected


def test_a_reusable_workflow_and_a_composite_action_are_followed(study):
    action = {
        "inputs": {"folder": {}},
        "runs": {
            "using": "composite",
            "steps": [{"run": "git diff --exit-code ${{ inputs.folder }}", "shell": "bash"}],
        },
    }
    inner = job(BUILD, RUN, {"uses": "./.github/actions/compare", "with": {"folder": "${{ inputs.outputs }}"}})
    outer = {"uses": "./.github/workflows/inner.yml", "with": {"outputs": "results"}}
    _, sha, audit = study(
        {
            WORKFLOW: json.dumps({"on": "push", "jobs": {"outer": outer}}),
            ".github/workflows/inner.yml": json.dumps({"on": "workflow_call", "jobs": {"inner": inner}}),
            ".github/actions/compare/action.yml": json.dumps(action),
        }
    )
    assert audit(workflow_run(sha, jobs={"outer / inner": "success"})).level == "L3"
    assert audit(workflow_run(sha, jobs={"inner": "success"})).level == "L2"


def test_a_namesake_does_not_stand_in_for_a_skipped_job(study):
    _, sha, audit = study(workflow(BUILD, RUN, DIFF, others={"decoy": job("true", name="verify")}))
    run = workflow_run(sha)
    run["jobs"].append(run["jobs"][0] | {"conclusion": "skipped"})
    assert observed(audit(run)) == "unknown"


@pytest.mark.parametrize(
    ("ended", "expected"), [("success", "L3"), ("skipped", "comparison-may-be-skipped run-not-seen")]
)
def test_the_run_shows_whether_a_conditional_step_ran(study, ended, expected):
    _, sha, audit = study(
        workflow(BUILD, RUN, {"name": "Compare", "run": DIFF, "if": "github.ref == 'refs/heads/main'"})
    )
    run = workflow_run(sha)
    run["jobs"][0]["steps"] = [{"name": "Compare", "conclusion": ended}]
    assert outcome(audit(run)) == expected


def test_a_run_counts_only_on_an_event_that_compares(study):
    steps = BUILD, RUN, {"run": DIFF, "if": "github.event_name == 'schedule'"}
    _, sha, audit = study(workflow(*steps, on=["push", "schedule"]))
    assert audit(workflow_run(sha)).level == "L2"
    assert audit(workflow_run(sha, event="schedule")).level == "L3"


def test_one_job_must_pass_all_five_gates(study):
    _, sha, audit = study(workflow(BUILD, RUN, others={"compare": job(DIFF, needs="verify")}))
    assert audit(workflow_run(sha, jobs={"verify": "success", "compare": "success"})).level == "L2"


def test_the_job_that_passed_is_chosen_and_the_others_are_silent(study):
    others = {"lint": job("ruff check"), "second": job(BUILD, RUN, DIFF)}
    _, sha, audit = study(workflow(BUILD, RUN, f"{DIFF} || true", others=others))
    report = audit(workflow_run(sha, jobs={"verify": "success", "lint": "failure", "second": "success"}))
    assert report.level == "L3"
    assert {finding.rule for finding in report.findings if finding.entry.family == "verification"} == {"runs-from-file"}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"if": "false"}, "failure-masked"),
        ({"continue-on-error": True}, "failure-masked"),
        (
            {"if": "github.event_name == 'workflow_dispatch'", "on": ["push", "workflow_dispatch"]},
            "job-not-automatic",
        ),
        ({"if": "github.repository_owner == 'example-lab'"}, "L3"),
    ],
)
def test_conditions_on_the_job(study, keys, expected):
    _, sha, audit = study(workflow(BUILD, RUN, DIFF, **keys))
    assert outcome(audit(workflow_run(sha))) == expected


def test_no_setting_waives_observed(audited):
    with pytest.raises(UsageError, match="cannot be waived"):
        audited({".reprolint.toml": 'ignore = ["run-failed"]\n'}, like=VERIFIED, run="failure")


def test_a_folder_inside_a_repository_cannot_see_its_workflows(repository):
    root = repository({"part/a.py": "print(1)\n"}, like=VERIFIED)
    report = reprolint.audit(root / "part")
    assert statuses(report, *GATES) == ["unknown"] * 5
    assert "outside the audited folder" in report.gate("compares").reason


def test_a_broken_workflow_leaves_the_gates_unknown(audited):
    assert statuses(audited({WORKFLOW: "jobs: [\n"}, like=VERIFIED), *GATES) == ["unknown"] * 5
