"""The audit step, in process, with the variables that a runner would give it."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import reprolint
from reprolint.action.step import main
from tests.action.hosting import BOT, LOGIN, NUMBER, PERSON
from tests.forge import TOKEN
from tests.support import SLUG, commit, git, workflow_run

MERGE, HEAD = f"refs/pull/{NUMBER}/merge", f"refs/pull/{NUMBER}/head"
VERIFIABLE = ("python-l1", "python-image", "python-workflow")
UNLOCKED = {"plot.py": "import pandas\n"}
PROSE = {"README.md": "A study.\n"}
BROKEN_SUM = {"data/a.csv": "1\n", "data/SHA256SUMS": f"{'0' * 64}  a.csv\n", "read.py": "open('data/a.csv')\n"}


@pytest.fixture
def job(tmp_path, monkeypatch, capsys):
    """job(site, event) checks out and gives a function that runs the step with some inputs."""

    def start(site, event=None, ref=None, name=None, **checkout):
        workspace = tmp_path / "workspace"
        sha = site.check_out(workspace, ref or (MERGE if event else "main"), **checkout)
        (tmp_path / "event.json").write_text(json.dumps(event or {}))
        files = {"GITHUB_OUTPUT": tmp_path / "output", "GITHUB_STEP_SUMMARY": tmp_path / "summary"}
        variables = files | site.environment() | {"GITHUB_EVENT_PATH": tmp_path / "event.json", "RUNNER_TEMP": tmp_path}
        variables |= {"GITHUB_EVENT_NAME": name or ("pull_request" if event else "push"), "GITHUB_RUN_ID": 1}
        variables["GITHUB_SHA"] = git(site.root, "rev-parse", MERGE) if event and not name else sha
        monkeypatch.chdir(workspace)

        def step(token=TOKEN, **inputs):
            for file in files.values():
                file.write_text("")
            with monkeypatch.context() as patch:
                for key, value in (variables | {f"INPUT_{key.upper()}": each for key, each in inputs.items()}).items():
                    patch.setenv(key, str(value))
                patch.setenv("GITHUB_TOKEN", token)
                status = main()
            outputs = re.findall(r"(\w+)<<(\w+)\n(.*)\n\2\n", files["GITHUB_OUTPUT"].read_text())
            outputs = {key: value for key, _, value in outputs}
            report = json.loads(Path(outputs["report"]).read_text()) if outputs else None
            summary, log = files["GITHUB_STEP_SUMMARY"].read_text(), "".join(capsys.readouterr())
            return SimpleNamespace(status=status, log=log, summary=summary, outputs=outputs, report=report)

        step.sha, step.workspace = sha, workspace
        return step

    return start


def run_so_far(sha, verify, event="push"):
    return workflow_run(sha, None, jobs={"verify": verify, "reprolint": None}, event=event)


def test_one_audit_gives_the_log_annotations_summary_and_files(hosted, job):
    step = job(hosted({"draw.py": "import random\nrandom.random()\n"}))
    done = step(sarif="true")
    assert (done.status, done.outputs["level"], done.outputs["qualifiers"]) == (0, "L1", "unseeded-rng")
    assert "::warning file=draw.py,line=2,title=reprolint unseeded-rng::" in done.log
    assert done.summary.startswith("## reprolint: L1 pinned packages (unseeded randomness)")
    assert done.report["subject"]["commit"] == step.sha
    assert "unseeded-rng" in Path(done.outputs["sarif"]).read_text()
    assert git(step.workspace, "status", "--porcelain", "--ignored") == ""
    assert set(step().outputs) == {"level", "qualifiers", "preflight", "report"}
    assert step(sarif="out/my audit.sarif").outputs["sarif"] == str(step.workspace / "out" / "my audit.sarif")


def test_a_missed_minimum_fails_and_still_gives_the_outputs(hosted, job):
    done = job(hosted())(min_level=" l2 ")
    assert (done.status, done.outputs["level"]) == (1, "L1")
    assert "::error title=reprolint below-min-level::the level is L1 and L2 is required" in done.log


def test_strict_ignores_waivers(hosted, job):
    step = job(hosted(UNLOCKED | {".reprolint.toml": 'exclude = ["plot.py"]'}))
    assert [step(strict=word).outputs["level"] for word in ("", "False", "TRUE")] == ["L1", "L1", "L0"]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"strict": "ture"}, 'The input strict is "ture"; it must be true or false.'),
        ({"min_level": "2"}, "it must be L0, L1, L2 or L3"),
        ({"path": "elsewhere"}, "elsewhere does not exist."),
        ({"path": "a\n::warning::b"}, "The input path has several lines"),
        ({"policy": "journal.yaml"}, "journal.yaml"),
        ({"path": "empty"}, "put actions/checkout before this step"),
        ({"sarif": "fit.py/report.sarif"}, "cannot be written"),
    ],
)
def test_a_bad_input_is_an_error_that_names_it(hosted, job, inputs, message):
    step = job(hosted())
    (step.workspace / "empty").mkdir()
    done = step(**inputs)
    assert done.status == 2
    assert message in done.log.splitlines()[-1]
    assert done.log.splitlines()[-1].startswith("::error title=reprolint::")
    assert "could not finish" in done.summary


@pytest.mark.parametrize("ref", [MERGE, HEAD])
@pytest.mark.parametrize("options", [["--depth=1"], [], ["--filter=blob:none"], ["--depth=1", "--filter=blob:none"]])
def test_a_lower_level_fails_from_any_checkout(hosted, job, ref, options):
    site = hosted()
    commit(site.root, PROSE)
    step = job(site, site.propose({"requirements.txt": "numpy\n"}, {"NEWS": "1\n"}), ref, options=options)
    before = git(step.workspace, "for-each-ref"), (step.workspace / ".git" / "config").read_text()
    done = step()
    assert done.status == 1
    assert "the level falls from L1 to L0" in done.log
    assert done.report["change"]["base"] == git(site.root, "rev-parse", "main")
    assert (git(step.workspace, "for-each-ref"), (step.workspace / ".git" / "config").read_text()) == before
    written = b"".join(path.read_bytes() for path in step.workspace.parent.rglob("*") if path.is_file())
    for secret in (TOKEN, LOGIN.split()[1]):
        assert secret.encode() not in written + done.log.encode()


def test_what_the_base_did_since_the_event_is_not_blamed_on_the_change(hosted, job):
    site = hosted()
    done = job(site, site.propose(PROSE, meanwhile=[UNLOCKED]))()
    assert (done.status, done.outputs["level"]) == (0, "L0")
    assert done.report["change"]["base"] == git(site.root, "rev-parse", "main")


def test_a_checkout_of_the_head_is_compared_with_where_it_left_the_base(hosted, job):
    site = hosted()
    fork = commit(site.root, UNLOCKED)
    event = site.propose(*({"NEWS": f"{number}\n"} for number in range(55)), meanwhile=[{"plot.py": None}])
    event["pull_request"]["base"]["sha"] = git(site.root, "rev-parse", "main")
    done = job(site, event, HEAD)()
    assert (done.status, done.report["change"]["base"]) == (0, fork)


def test_the_merge_queue_is_compared_too(hosted, job):
    site = hosted(BROKEN_SUM)
    base = git(site.root, "rev-parse", "main")
    event = {"merge_group": {"base_sha": base, "head_sha": commit(site.root, PROSE)}}
    done = job(site, event, "main", "merge_group")(comment="true")
    assert (done.status, done.report["change"]["base"], site.comments) == (0, base, [])


def test_an_old_error_fails_only_without_the_comparison(hosted, job):
    site = hosted(BROKEN_SUM)
    step = job(site, site.propose(PROSE))
    assert (step().status, step(compare="false").status) == (0, 1)


def test_a_folder_is_compared_with_itself_and_may_be_new(hosted, job):
    site = hosted({"a/fit.py": "import numpy\n", "a/requirements.txt": "numpy==2.2.1\n"})
    step = job(site, site.propose({"a/plot.py": "import pandas\n", "b/fit.py": "print(1)\n"}))
    lowered, new = step(path="a", comment="true"), step(path="b/", comment="true")
    assert (lowered.status, new.status) == (1, 0)
    assert "file=a/plot.py,line=1" in lowered.log
    assert [each["body"].split("\n")[0] for each in site.comments] == [
        "<!-- reprolint /a/ -->",
        "<!-- reprolint /b/ -->",
    ]


def test_credentials_that_the_checkout_kept_are_not_sent_twice(hosted, job):
    site = hosted()
    step = job(site, site.propose(UNLOCKED))
    git(step.workspace, "config", f"http.{site.forge.url}/.extraheader", f"Authorization: {LOGIN}")
    assert step().report["change"]["before"]["level"] == "L1"


def test_a_base_that_cannot_be_fetched_fails_with_the_remedy(hosted, job):
    site = hosted()
    done = job(site, site.propose(UNLOCKED))(token="revoked")
    assert done.status == 2
    assert "could not be fetched: the token may not read the repository. Give the job `contents: read`" in done.log


def test_the_fetch_follows_no_redirect(hosted, job):
    site = hosted()
    step = job(site, site.propose(UNLOCKED))
    site.forge.script = [(302, {"Location": f"{site.forge.url}/moved/info/refs?service=git-upload-pack"}, b"")]
    assert step().status == 2
    assert [call.path for call in site.forge.calls] == [f"/{SLUG}/info/refs"]


def test_a_checkout_that_is_not_the_pull_request_says_so(hosted, job):
    site = hosted()
    done = job(site, site.propose(UNLOCKED), "main", "pull_request_target")(comment="true")
    assert "::warning title=reprolint::The audited checkout is not the pull request" in done.log
    assert (done.report.get("change"), site.comments) == (None, [])


def test_the_input_is_a_floor_and_the_setting_an_old_debt(hosted, job):
    site = hosted({".reprolint.toml": 'min-level = "L2"'})
    step = job(site, site.propose(PROSE))
    assert (step().status, step(min_level="L1").status) == (0, 0)
    done = step(min_level="L2")
    assert done.status == 1
    errors = [line for line in done.log.splitlines() if line.startswith("::error")]
    assert any("the level is L1 and L2 is required" in line for line in errors)
    assert "the level is L1 and L2 is required" in done.summary


def test_a_policy_holds_whatever_the_base_had(hosted, job):
    site = hosted({"policy.yaml": "version: 1\nname: Example Journal\nmin-level: L2\n"})
    done = job(site, site.propose(PROSE))(policy="policy.yaml")
    assert done.status == 1
    assert '::error title=reprolint::The policy "Example Journal" is not met: it requires L2' in done.log


@pytest.mark.parametrize("event", ["push", "pull_request"])
@pytest.mark.parametrize(("inputs", "files"), [({"min_level": "L3"}, {}), ({}, {".reprolint.toml": 'min-level="L3"'})])
def test_l3_is_earned_within_the_run_and_only_by_a_green_job(hosted, job, event, inputs, files):
    site = hosted(files, like=VERIFIABLE)
    proposal = site.propose({"fit.py": (site.root / "fit.py").read_text() + "print(1)\n"}) if event != "push" else None
    step = job(site, proposal)
    listed_under = proposal["pull_request"]["head"]["sha"] if proposal else step.sha
    results = {}
    for verify in ("failure", None, "success"):
        site.forge.runs = [run_so_far(listed_under, verify, event)]
        done = step(**inputs)
        results[verify] = done.status, done.outputs["level"]
        assert ("::error file=.github/workflows/verify.yml,line=3," in done.log) == (verify != "success")
        assert "The change passes" not in done.log
    assert results == {"failure": (1, "L2"), None: (1, "L2"), "success": (0, "L3")}
    assert done.summary.startswith("## reprolint: L3 verified")
    assert "::error" not in done.log


def test_without_a_minimum_a_failed_run_lowers_the_level_shown_and_fails_nothing(hosted, job):
    site = hosted(like=VERIFIABLE)
    event = site.propose({"draw.py": "import random\nrandom.random()\n"})
    site.forge.runs = [run_so_far(event["pull_request"]["head"]["sha"], "failure", "pull_request")]
    done = job(site, event)()
    assert (done.status, done.outputs["level"]) == (0, "L2")
    assert 'configured (runs are not compared), and gains the qualifier "unseeded randomness": 1 new' in done.summary


def test_a_token_that_cannot_see_the_runs_is_told_the_permission(hosted, job):
    site = hosted(like=VERIFIABLE)
    site.forge.private = True
    assert "has `actions: read`" in job(site)(token="without-that-permission").summary


def test_the_saved_runs_give_l3_later(hosted, job):
    site = hosted(like=VERIFIABLE)
    step = job(site)
    assert "runs" not in step().outputs
    site.forge.runs = [run_so_far(step.sha, "success")]
    assert reprolint.audit(step.workspace, runs=step().outputs["runs"]).level == "L3"
    site.forge.calls.clear()
    assert (step(online="false").outputs["level"], site.forge.calls) == ("L2", [])


@pytest.mark.parametrize(("user", "other"), [(BOT, PERSON), (PERSON, BOT)])
def test_the_comment_is_found_on_a_later_page_and_is_only_ever_our_own(hosted, job, user, other):
    site = hosted()
    site.user, site.forge.page_size = user, 2
    others = [("<!-- reprolint / -->\n\nA copy.", other), ("> <!-- reprolint / -->\nA quotation.", user), ("Hi", None)]
    for body, author in others:
        site.add_comment(body, author)
    step = job(site, site.propose(PROSE))
    step()
    assert len(site.comments) == 3
    for minimum in ("L1", "L2", "L2"):
        done = step(comment="true", min_level=minimum)
        bodies = [comment["body"] for comment in site.comments]
        assert bodies == [*(body for body, _ in others), f"<!-- reprolint / -->\n\n{done.summary}"]
    assert [call.method for call in site.forge.calls if call.body[:1] == b"{"] == ["POST", "PATCH"]


def test_a_read_only_token_is_a_notice(hosted, job):
    site = hosted()
    site.may_comment = False
    done = job(site, site.propose(PROSE))(comment="true")
    assert (done.status, site.comments) == (0, [])
    assert "::notice title=reprolint::No comment was written, because the token may not write one" in done.log


def test_a_comment_that_may_have_been_written_is_not_sent_again(hosted, job):
    site = hosted()
    site.forge.routes["POST", f"/repos/{SLUG}/issues/{NUMBER}/comments"] = lambda call: (502, {}, b"")
    done = job(site, site.propose(PROSE))(comment="true")
    assert done.status == 0
    assert "::warning title=reprolint::The comment may be missing or out of date" in done.log
    assert sum(call.body[:1] == b"{" for call in site.forge.calls) == 1
