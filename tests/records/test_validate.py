import hashlib
import json
import subprocess
import sys

import jsonschema
import pytest

import reprolint
from reprolint.render import LIST_FORMATS
from reprolint.support.resources import SCHEMAS, load
from tests.records.samples import BASES, change, found, lay, messages
from tests.support import write

SLIPS = [
    ('"confirmed"', '"Confirmed"', '`result` is "Confirmed"; did you mean "confirmed"?'),
    ('"confirmed"', '"unconfirmed"', 'it must be "confirmed", "partially-confirmed", "failed" or "inconclusive"'),
    ('"replicator"', '"Replicator"', '`Replicator` is not a known field; did you mean "replicator"?'),
    ("2026-02-01", "01/02/2026", 'YYYY-MM-DD; did you mean "2026-01-02" or "2026-02-01"?'),
    ("2026-02-01", "1st February 2026", 'did you mean "2026-02-01"?'),
    ("2026-02-01", "2026-02-01T09:00:00Z", 'did you mean "2026-02-01"?'),
    ("2026-02-01", "2026-02-30", "no day of the calendar"),
    ('"second-trial"', '"Second trial"', 'did you mean "second-trial"?'),
    ('"second-trial"', '"second-trial\\n"', 'did you mean "second-trial"?'),
    ('"high"}', '"high",}', "trailing comma"),
    ('"high"}', '"high" // sure\n}', "JSON has no comments"),
    ('"high"', "“high”", "curly quotes"),
    ('"high"', "'high'", "single quotes"),
    ('"confirmed",', '"confirmed"', "a comma is missing"),
    ('"result"', "result", "not in double quotes"),
    ('"result"', '"result": "failed", "result"', "`result` is a duplicate"),
    ("on the data", "in C:\\data", "lone backslash"),
    ("on the data", 'on "the" data', "a quotation mark inside it"),
    ('"high"}', '"high"', "cut short"),
    ('"high"}', '"high"}\n{}', "several records go in one list"),
    ('"high"}', '"high"\n<<<<<<< HEAD\n}', "merge conflict"),
    ('"high"', '\u00a0"high"', "U+00A0"),
]
NUMBERS = [
    ('"0.63"', "a number in quotes; write 0.63 without them"),
    ("0,63", "the number 0,63 has a comma"),
    (".63", "is written 0.63"),
    ("63%", "neither a plain number"),
    ("NaN", "NaN is not a number"),
    ("-Infinity", "-Infinity is not a number"),
    ("[0.63]", "auto_unbox"),
    ("true", "is true; it must be a number"),
    ("1e999999999", "too large"),
]
UNRELATED = {
    "web/manifest.json": {"manifest_version": 3, "name": "App", "version": "0.1", "icons": []},
    "build/manifest.json": {"spec_version": "0.1", "targets": ["x86"], "entrypoint": "main", "name": "a", "arch": "b"},
    "fever/claims.json": [{"id": 1, "claim_id": 7, "claim": "A", "evidence": [], "status": "ok", "confidence": 0.5}],
    "fever/evidence.json": [{"id": "e", "evidence_type": "web", "source": {}, "claim": "A", "access_date": "2020"}],
    "fever/problem.json": {"id": "a/b"},
    "results.json": {"accuracy": 0.9, "model": "big"},
    "schema.json": load(SCHEMAS / "manifest.schema.json"),
}


@pytest.mark.parametrize(("old", "new", "words"), SLIPS)
def test_a_slip_gets_one_message_that_names_it(old, new, words, tmp_path):
    (message,) = messages(lay(tmp_path, "claim-pack", edits={"replication.json": {old: new}}))
    assert words in message


@pytest.mark.parametrize(("written", "words"), NUMBERS)
def test_a_number_in_another_spelling(written, words, tmp_path):
    (finding,) = reprolint.validate(
        lay(tmp_path, "claim-manifest", edits={"manifest.json": {"0.63": written}})
    ).findings
    assert words in finding.message
    assert (finding.location.line, finding.pointer) == (7, "/targets/0/published")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_read_the_same(encoding, tmp_path):
    path = lay(tmp_path, "claim-pack", edits={"replication.json": {'"high"': '"élevé"'}}) / "replication.json"
    plain = reprolint.validate(path).to_dict()
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert reprolint.validate(path).to_dict() == plain
    assert "élevé" in plain["findings"][0]["message"]


def test_all_faults_show_at_once(tmp_path):
    edits = {'"high"}': '"High",}', "Example Institute": "example lab", "2026-02-01": "2020-01-01"}
    assert {rule for rule, _ in found(lay(tmp_path, "claim-pack", edits={"replication.json": edits}))} == {
        "record-not-json",
        "record-field-invalid",
        "replication-not-independent",
        "replicated-without-confirmation",
        "replication-predates-claim",
    }


def test_a_named_file_is_held_against_its_pack_but_reported_alone(tmp_path):
    lay(tmp_path, "claim-pack", edits={"replication.json": {'"taller"': '"tallr"'}, "evidence.json": {"medium": "x"}})
    assert messages(tmp_path / "replication.json") == [
        'no claim in this pack has the id "tallr"; did you mean "taller"?'
    ]


@pytest.mark.parametrize("content", ["", "[]", "{}", "[3]", "null", "id,claim\n"])
def test_a_pack_file_is_known_by_its_place_whatever_it_holds(content, tmp_path):
    (lay(tmp_path, "claim-pack") / "evidence.json").write_text(content)
    findings = reprolint.validate(tmp_path).findings
    assert any(each.severity == "error" and each.location.path.endswith("evidence.json") for each in findings)


@pytest.mark.parametrize(
    ("divergence", "rules"),
    [
        *((text, ["divergence-not-stated"]) for text in (" ", "None.", "-", "Nothing diverged.")),
        ("No divergence in A, but B fell.", []),
    ],
)
def test_a_failed_replication_must_say_what_differed(divergence, rules, tmp_path):
    change(lay(tmp_path, "claim-pack") / "replication.json", result="failed", divergence=divergence)
    assert [rule for rule, _ in found(tmp_path / "replication.json")] == rules


def test_a_listed_replication_must_point_back(tmp_path):
    claim = json.loads((lay(tmp_path, "claim-pack") / "claims.json").read_text())
    (tmp_path / "claims.json").write_text(json.dumps([claim, claim | {"id": "wider", "status": "unverified"}]))
    assert found(tmp_path) == [("replication-link-broken", "/1/replication_records/0")]


def test_records_are_known_by_contents_under_any_name(tmp_path):
    lay(tmp_path, "claim-manifest", "claim-run")
    (tmp_path / "manifest.json").rename(tmp_path / "claims.json")
    write(tmp_path, {"out/results.json": '{"effect": true, "n_trays": 12}'})
    validation = reprolint.validate(tmp_path)
    assert [file.kind for file in validation.files] == ["manifest", "results", "run"]
    assert found(tmp_path) == [("record-field-invalid", "/effect")]


def test_unrelated_files_are_not_records(repository, cli):
    root = repository({name: json.dumps(value) for name, value in UNRELATED.items()}, like=["python-l1"])
    assert cli("validate", root).status == 2
    assert "--kind" in cli("validate", root / "web/manifest.json").err
    assert ("record-field-missing", "/claim_id") in found(root / "web/manifest.json", kind="manifest")
    code = "import sys, reprolint; print(reprolint.audit(sys.argv[1]).has_errors, 'jsonschema' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, root], capture_output=True, text=True, cwd=SCHEMAS.parent)
    assert done.stdout == "False False\n"


def test_an_audit_finds_a_mistyped_record_but_passes_over_test_fixtures(audited):
    broken = BASES["claim-pack"]["replication.json"].replace('"id":', '"id"').replace("replicator", "replicatr")
    report = audited({"checks/replication-2.json": broken, "tests/replication.json": broken})
    assert [each.location.path for each in report.findings if each.severity == "error"] == ["checks/replication-2.json"]


def test_reports(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(lay(tmp_path, "claim-pack", edits={"replication.json": {'"confirmed"': '"Confirmed"'}}))
    text = cli("validate", ".", "problem.json")
    assert text.status == 1
    for words in (
        "replication.json:3  /result",
        'did you mean "confirmed"?',
        "3 records in 3 files: 1 error",
        "left out",
    ):
        assert words in text.out
    report = json.loads(cli("validate", ".", "--format", "json").out)
    jsonschema.validate(report, load(SCHEMAS / "validation.schema.json"))
    assert report == reprolint.validate(".").to_dict()
    for format in LIST_FORMATS:
        done = cli("validate", ".", "--format", format)
        assert (done.status, "replication.json" in done.out, "Confirmed" in done.out) == (1, True, True)


def test_exit_statuses(tmp_path, cli):
    lay(tmp_path, "claim-pack", edits={"replication.json": {'"id"': '"$schema": "a.json", "id"'}})
    assert cli("validate", tmp_path).status == 0
    assert cli("validate", tmp_path / "absent.json").status == 2
    write(tmp_path, {"deep.json": "[" * 5000})
    assert cli("validate", tmp_path / "deep.json").status == 1
    with pytest.raises(reprolint.UsageError, match='did you mean "claim"'):
        reprolint.validate(tmp_path, kind="claims")


def test_the_hash_of_nothing_is_a_placeholder(tmp_path):
    change(lay(tmp_path, "claim-pack") / "replication.json", input_hash=hashlib.sha256().hexdigest())
    assert [finding.rule for finding in reprolint.validate(tmp_path).findings] == ["input-hash-placeholder"]


def test_a_report_never_overwrites_a_record(tmp_path, cli):
    before = (record := lay(tmp_path, "claim-pack") / "claims.json").read_bytes()
    assert [cli("validate", path, "--output", record).status for path in (record, tmp_path)] == [2, 2]
    assert record.read_bytes() == before
