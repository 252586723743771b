import hashlib
import json
import subprocess
import sys

import pytest

from reprolint.support.resources import SCHEMAS
from tests.attempts.lab import claim
from tests.records.samples import MANIFEST
from tests.support import commit, write


@pytest.mark.parametrize(
    ("claims", "more", "message"),
    [
        ([claim("a"), claim("a")], {}, "which another claim has too"),
        ([claim("a", "10")], {}, "write 10 without them"),
        ([claim("a", kind="at most")], {}, 'did you mean "at_most"?'),
        ([claim("a", kind="at_most", value=1)], {}, "is itself not at most 1"),
        ([claim("a", value=-1)], {}, "must be 0 or more"),
        ([claim("a", hedline=True)], {}, 'did you mean "headline"?'),
        ([claim("a", source=" ")], {}, "`source` is blank"),
        ([claim("a", extract={})], {}, "has no rule"),
        ([claim("a", extract={"row": "x"})], {}, "a `row` and a `column`"),
        ([claim("a", extract={"key": "a", "file": "../x.json"})], {}, "leads out of the folder"),
        ([claim("a", extract={"key": "a", "file": "x", "stream": "stderr"})], {}, "both a `file` and a `stream`"),
        ([claim("a", extract={"pattern": "a=("})], {}, "not a regular expression"),
        ([claim("a", extract={"pattern": r"a=\d+"})], {}, "has 0 groups"),
        ([claim("a", extract={"pattern": "\ba=(.*)"})], {}, "backspace"),
        ([claim("a", extract={"pattern": "([[:digit:]]+)"})], {}, "[:digit:]"),
        ([], {"plan_version": 2}, "it must be 1"),
        ([], {"rerun_rule": None}, "`rerun_rule` is missing"),
        ([], {"rerun_rule": {"most_runs": 0}}, "1 or more"),
    ],
)
def test_a_slip_is_named_by_start_and_by_validate(lab, claims, more, message):
    path = lab.plan(*claims, **more)
    done = lab.do("start", "--plan", path)
    assert (done.status, "plan.json:1: " in done.err, message in done.err) == (2, True, True), done.err
    assert not lab.folder.exists()
    checked = lab.cli("validate", path)
    assert (checked.status, message in " ".join(checked.out.split())) == (1, True)


def test_what_keeps_a_plan_from_being_sealed(lab, monkeypatch):
    def refusal(path):
        done = lab.do("start", "--plan", path)
        assert done.status == 2
        return done.err

    assert "does not exist" in refusal("absent.json")
    assert "not JSON" in refusal("README.md")
    assert "not a plan" in refusal(SCHEMAS.parent / "examples/shade-claim/release-record.json")
    assert '"v9" is not in the repository' in refusal(lab.plan(code={"commit": "v9"}))
    assert "is the primary commit" in refusal(lab.plan(code={"commit": "main", "earlier_commit": "HEAD"}))
    lab.start()
    assert "exists already" in refusal(lab.plan())
    monkeypatch.chdir(lab.home)
    lab.folder = lab.home / "second"
    assert "not a git checkout" in refusal(lab.plan())


def test_a_plan_from_windows_is_sealed_with_full_commit_ids_and_warnings(lab):
    rule = {"file": ".\\out\\r.json", "key": "a"}
    path = lab.plan(claim("a", value=9, extract=rule), title="Größe", code={"commit": lab.primary[:8].upper()})
    path.write_bytes(path.read_text().replace(", ", ",\r\n").encode("utf-16"))
    assert "admits half the published value" in lab.ok("start", "--plan", path).err
    plan = lab.events()[0]["data"]["plan"]
    assert (plan["paper"]["title"], plan["code"]) == ("Größe", {"commit": lab.primary})
    assert plan["claims"][0]["extract"]["file"] == "out/r.json"


def test_a_folder_that_cannot_be_audited_does_not_stop_a_checker(lab, monkeypatch):
    (lab.study / "scratch").mkdir()
    monkeypatch.chdir("scratch")
    assert "no ladder report is recorded" in lab.start(code={"commit": "HEAD"}).err
    lab.play(["add note Seen --actor 'Example Lab'", "finish"])
    assert (lab.report()["ladder"], lab.report()["actors"]) == (None, ["checker", "Example Lab"])


def test_an_audit_imports_nothing_of_attempts(lab):
    example = SCHEMAS.parent / "examples" / "shade-claim"
    commit(lab.study, {path.name: path.read_bytes() for path in example.glob("*.json")})
    code = "import sys, reprolint.cli; reprolint.cli.main(['check', sys.argv[1]]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, lab.study], capture_output=True, text=True, cwd=SCHEMAS.parent)
    modules = done.stdout.splitlines()[-1].split()
    assert "reprolint.records.manifests" in modules
    assert not [name for name in modules if name.startswith(("reprolint.attempts", "rfc8785", "filelock"))]


@pytest.mark.parametrize(
    ("files", "flags", "said", "differ"),
    [
        ({"data/a.csv": "1"}, [], "Matched the manifest's SHA-256 at the start: a.csv", False),
        ({"data/a.csv": "1", "raw/a.csv": "2"}, ["--data-dir", "raw"], "not those that the manifest pins", True),
        ({"data/b.csv": "1"}, [], "Not checked against the manifest: a.csv is not in", False),
        ({}, [], "datasets were not checked", False),
    ],
)
def test_the_report_says_whether_a_manifests_data_are_the_pinned_ones(lab, files, flags, said, differ):
    manifest = json.loads(MANIFEST) | {"datasets": [{"name": "a.csv", "sha256": hashlib.sha256(b"1").hexdigest()}]}
    manifest["code"]["commit"] = lab.primary
    write(lab.study, files | {"manifest.json": json.dumps(manifest)})
    assert said in " ".join(lab.ok("start", "--plan", "manifest.json", *flags).out.split())
    assert ("(data differ from the manifest" in lab.ok("finish").out) == differ
    assert said in (lab.folder / "report.md").read_text()


def test_a_negative_value_with_an_exponent_can_be_picked(lab):
    lab.start()
    lab.play(["$ echo -1e-3", "add value a -1e-3 Why --run 1"])
    assert lab.report()["claims"][0]["observed"] == "-0.001"


def test_the_summary_does_not_hide_a_miss_that_was_withdrawn(lab):
    lab.start()
    lab.play(["$ echo a=0", "add withdrawal a Slip"])
    assert "a not tested Withdrawn: Slip Before that, 1 value had missed." in " ".join(lab.ok("finish").out.split())
