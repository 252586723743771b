"""Files that version 1 wrote must stay readable. If a change breaks these tests, mend the change, never the files."""

import json
import shutil
from datetime import date
from pathlib import Path

import jsonschema

import reprolint
from reprolint.attempts import release
from reprolint.attempts.answers import Ledger
from reprolint.support.resources import SCHEMAS, load
from tests.attempts.lab import files_of

STORED = Path(__file__).parents[1] / "stored" / "attempt-1"
HEAD = json.loads((STORED / "release-record.json").read_bytes())["head"]


def test_the_bundle_verifies(cli):
    done = cli("attempt", "verify", STORED / "bundle.zip", "--head", HEAD, "--format", "json")
    checked = json.loads(done.out)
    assert (done.status, checked["faults"]) == (0, [])
    assert checked["report"]["outcome"] == "Reproduced only with earlier code"
    assert len(checked["report"]["qualifiers"]) == 9


def test_the_attempt_is_valid_and_goes_into_a_ledger_unchanged(cli, tmp_path, monkeypatch):
    shutil.unpack_archive(STORED / "bundle.zip", folder := tmp_path / "attempts" / "one")
    shutil.copy(STORED / "release-record.json", folder)
    assert reprolint.validate(folder).findings == ()
    assert cli("attempt", "finish", folder).status == 0
    monkeypatch.setattr(release, "today", lambda: date(2030, 1, 1))
    assert cli("attempt", "ledger", folder.parent, "--output", tmp_path / "site").status == 0
    bundles = [data for name, data in files_of(tmp_path).items() if name.endswith("bundle.zip")]
    assert bundles == [(STORED / "bundle.zip").read_bytes()] * 2


def test_the_plan_can_be_sealed(lab):
    plan = json.loads((STORED / "plan.json").read_bytes()) | {"code": {"commit": "HEAD"}}
    (path := lab.home / "plan.json").write_text(json.dumps(plan))
    assert reprolint.validate(STORED / "plan.json").findings == ()
    assert "Sealed 5 claims (2 headline)" in lab.ok("start", "--plan", path).out


def test_a_ledger_answers_and_can_be_built_over(cli, tmp_path, monkeypatch):
    shutil.unpack_archive(STORED.with_name("ledger-1") / "site.zip", site := tmp_path / "site")
    (paper,) = Ledger(site).papers()
    (entry,) = paper["attempts"]
    assert entry["head"] == HEAD
    assert "Reproduced only with earlier code" in str(Ledger(site).answer(paper["id"]))
    assert HEAD in str(Ledger(site).report(entry["attempt"]))
    jsonschema.validate(json.loads((site / "ledger.json").read_bytes()), load(SCHEMAS / "ledger.schema.json"))

    before = files_of(site)
    shutil.unpack_archive(STORED / "bundle.zip", folder := tmp_path / "attempts" / "one")
    shutil.copy(STORED / "release-record.json", folder)
    monkeypatch.setattr(release, "today", lambda: date(2030, 1, 1))
    assert cli("attempt", "ledger", folder.parent, "--output", site).status == 0
    assert before.keys() <= files_of(site).keys()
    assert before[entry["bundle"]] == (site / entry["bundle"]).read_bytes()
