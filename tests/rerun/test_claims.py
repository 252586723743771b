import json
import shutil
from pathlib import Path

import pytest

from tests.support import git

EXAMPLE = Path(__file__).parents[2] / "examples/shade-claim"


@pytest.fixture
def claim(repository, monkeypatch, _sandbox):
    root = repository({"examples/shade-claim/analysis.py": (EXAMPLE / "analysis.py").read_text()})
    shutil.copytree(EXAMPLE / "data", data := root.parent / "data")
    manifest = json.loads((EXAMPLE / "manifest.json").read_text())
    manifest["code"]["commit"] = git(root, "rev-parse", "HEAD")
    (root.parent / "manifest.json").write_text(json.dumps(manifest))
    monkeypatch.chdir(root)
    return "claim", "run", "../manifest.json", "--data-dir", data, "--output", "../run.json"


def test_a_claim_is_run_compared_and_recorded(cli, claim):
    done = cli(*claim)
    record = json.loads(Path("../run.json").read_text())
    assert (done.status, record["outcome"]) == (0, "reproduced"), done.out + done.err
    assert "the image was not used" in record["notes"]


def test_other_data_are_not_run(cli, claim):
    (claim[4] / "heights.csv").write_text("other")
    done = cli(*claim)
    assert (done.status, "Running" in done.err) == (1, False)
    assert json.loads(Path("../run.json").read_text())["outcome"] == "input_mismatch"


def test_a_dry_run_stops_before_the_run(cli, claim):
    assert (cli(*claim, "--dry-run").status, Path("../run.json").exists()) == (0, False)
