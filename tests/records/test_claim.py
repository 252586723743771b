import hashlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reprolint.support.resources import SCHEMAS
from tests.records.samples import change, found, lay
from tests.support import DIGEST, commit, git, needs, write

EXAMPLE = SCHEMAS.parent / "examples" / "shade-claim"
IMAGE = f"example.org/shade@{DIGEST}"
OTHER = "example.org/shade@sha256:" + hashlib.sha256(b"other").hexdigest()
MATCH = '{"effect": 0.68, "n_trays": 12}'


@pytest.fixture
def study(tmp_path, monkeypatch):
    (root := tmp_path / "study").mkdir()
    monkeypatch.chdir(lay(root, "claim-manifest"))
    return root


@pytest.fixture
def compare(study, cli):
    def run(results, *options, output="run.json"):
        write(study, {"results.json": results})
        done = cli("claim", "compare", "manifest.json", "--results", "results.json", "--output", output, *options)
        done.record = json.loads(Path(output).read_text())
        assert found(output) == []
        return done

    return run


@pytest.mark.parametrize(
    ("results", "outcome", "words"),
    [
        (MATCH, "reproduced", "+0.05"),
        ('{"effect": 5.8e-1, "n_trays": 12.0, "other": 1}', "reproduced", "-0.05"),
        ('{"effect": 0.6800000000000000000000000000000001, "n_trays": 12}', "not_reproduced", "✗  effect"),
        ('{"n_trays": 12}', "not_reproduced", "no value"),
        ('{"effect": NaN, "n_trays": 12}', "not_reproduced", "no value"),
        ('{"effect": "0.63", "n_trays": 12}', "spec_issue", "a number in quotes"),
        ('{"effect": 0.63, "n_trays": true}', "spec_issue", "must be a number"),
        ('{"effect": 9, "effect": 0.63, "n_trays": 12}', "spec_issue", "duplicate"),
        ("[0.63]", "spec_issue", "must be an object"),
        (None, "spec_issue", "wrote no results"),
    ],
)
def test_compare(results, outcome, words, compare):
    done = compare(results)
    assert (done.status, done.record["outcome"]) == (int(outcome != "reproduced"), outcome)
    assert words in done.out
    assert ("no rerun value for: effect" in done.record["notes"]) == (words == "no value")


@pytest.mark.parametrize(
    ("published", "share", "value"), [(3e-13, 1e-6, "8e-250"), (0, 0.5, "1e-300"), (2500000.0, 0, "2500001.0")]
)
def test_nothing_is_allowed_beyond_the_stated_tolerance(published, share, value, compare, study):
    target = {"name": "effect", "published": published, "tolerance": {"type": "relative", "value": share}}
    change(study / "manifest.json", targets=[json.loads((study / "manifest.json").read_text())["targets"][0] | target])
    assert compare(f'{{"effect": {value}}}').record["outcome"] == "not_reproduced"


def test_the_record_holds_only_hashes_that_were_worked_out(compare):
    trusting = compare(MATCH).record
    assert (trusting["input_hashes"], trusting["notes"]) == ({}, "not checked: data, code and image")
    record = compare(MATCH, "--data-dir", "data").record
    assert record["input_hashes"] == {"heights.csv": hashlib.sha256(b"41\n44\n").hexdigest()}
    assert record["output_hashes"] == {"results.json": hashlib.sha256(MATCH.encode()).hexdigest()}


def test_other_inputs_are_a_mismatch(compare, study):
    git(study, "init", "-q")
    change(study / "manifest.json", code={"repository": ".", "commit": commit(study)})
    everything = ("--data-dir", "data", "--code-dir", ".", "--image", IMAGE)
    assert compare(MATCH, *everything).status == 0
    assert compare(MATCH, "--image", OTHER).record["outcome"] == "input_mismatch"
    commit(study, {"fit.py": "", "data/heights.csv": "1\n"})
    assert "fit.py" in compare(MATCH, "--code-dir", ".").record["notes"]
    assert compare(MATCH, "--data-dir", "data").record["outcome"] == "input_mismatch"


def test_compare_refuses_a_faulty_manifest_and_overwrites_no_input(study, cli):
    call = ("claim", "compare", "manifest.json", "--results", "results.json")
    assert cli(*call, "--output", "./manifest.json").status == 2
    change(study / "manifest.json", targets=[])
    done = cli(*call)
    assert (done.status, "manifest.json:1: `targets` lists 0 items" in done.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("heights.csv", "matches"),
        ("Heights.cvs", 'did you mean "heights.csv"'),
        ("../data/heights.csv", "leads out"),
        ("/heights.csv", "leads out"),
        ("link.csv", "a link out"),
        ("windows.csv", "line ends"),
    ],
)
def test_verify_inputs(name, words, study, cli):
    write(lay(study, "claim-manifest", edits={"manifest.json": {'"heights.csv"': f'"{name}"'}}), {"a.csv": "41\n44\n"})
    write(study, {"data/windows.csv": b"41\r\n44\r\n"})
    (study / "data/link.csv").symlink_to(study / "a.csv")
    done = cli("claim", "verify-inputs", "manifest.json", "--data-dir", "data")
    assert (done.status, words in " ".join(done.out.split())) == (int(words != "matches"), True)


@pytest.mark.parametrize(
    ("values", "row", "status"),
    [
        ((0.62, 0.66), "stable_match 2/2 0.63 +/- 0.05 0.62 to 0.66 0.06", 0),
        ((0.7, 0.7, 0.7, 0.7, 0.71), "stable_miss 0/5 0.63 +/- 0.05 0.7 to 0.71 0.16", 0),
        ((0.63, 0.7, float("nan")), "unstable 1/3 0.63 +/- 0.05 0.63 to 0.7 0.14", 1),
    ],
)
def test_calibrate(values, row, status, compare, cli):
    for index, value in enumerate(values):
        compare(json.dumps({"effect": value, "n_trays": 12}), output=f"run{index}.json")
    done = cli("claim", "calibrate", *sorted(Path().glob("run?.json")))
    assert (done.status, "warning" in done.out) == (status, len(values) < 5)
    assert f"effect {row}" in " ".join(done.out.split())


def test_calibrate_refuses_what_cannot_be_compared(compare, cli, study):
    compare(MATCH, output="a.json")
    compare(MATCH, output="b.json")
    change(study / "b.json", claim_id="another")
    for runs in (["a.json"], ["a.json", "./a.json"], ["a.json", "b.json"], ["a.json", "manifest.json"]):
        assert cli("claim", "calibrate", *runs).status == 2


@needs("sh")
def test_the_command_reaches_the_shell_word_for_word(study, cli):
    line = """python fit.py "a b" 'c' $HOME; echo `done`"""
    change(study / "manifest.json", entrypoint={"command": line, "working_dir": "src"})
    printed = cli("claim", "command", "manifest.json", "--image", IMAGE, "--out-dir", "it's, out").out
    words = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {printed}"], capture_output=True, text=True
    ).stdout.splitlines()
    assert words[-4:] == [IMAGE, "sh", "-c", line]
    assert words[words.index("--network") + 1] == "none"
    mounts = {
        f"type=bind,src={study}/data,dst=/work/data,readonly",
        f"""type=bind,"src={study}/it's, out",dst=/work/out""",
    }
    assert {*mounts, "DOTLAB_SEED=7", "DOTSCI_OUT_DIR=/work/out", "/work/code/src"} <= set(words)


@pytest.mark.parametrize("options", [["example.org/shade:1.0"], [OTHER], [DIGEST], [IMAGE, "--out-dir", "."]])
def test_the_command_is_refused(options, study, cli):
    done = cli("claim", "command", "manifest.json", "--image", *options)
    assert (done.status, done.out) == (2, "")


def test_init_drafts_what_the_repository_shows_and_nothing_else(repository, cli):
    code = "import numpy, os\nSEED = 11\nnumpy.random.seed(SEED)\nnumpy.random.rand(len(open('data/a.csv').read()))\n"
    code += "open(os.environ['DOTLAB_OUT_DIR'] + '/results.json', 'w')\n"
    root = repository({"fit.py": code, "data/a.csv": "1\n"}, like=["python-l1", "python-image"])
    done = cli("claim", "init", root, "--output", root / "manifest.json")
    draft = json.loads((root / "manifest.json").read_text())
    assert draft["code"]["commit"] == git(root, "rev-parse", "HEAD")
    assert draft["datasets"] == [{"name": "a.csv", "sha256": hashlib.sha256(b"1\n").hexdigest()}]
    assert draft["entrypoint"] == {"command": "python fit.py"}
    # The Dockerfile's digest is its base's.
    assert draft["environment"] == {"image_digest": None, "dependencies": {"numpy": "2.2.1"}, "seed": 11}
    assert "Fill in paper.title, environment.image_digest and targets" in done.err
    assert ("record-field-missing", "/targets/0/published") in found(root / "manifest.json")
    assert cli("claim", "init", root, "--output", root / "manifest.json").status == 2


def test_init_takes_the_digest_of_the_image_that_runs_the_analysis(repository, cli):
    root = repository({"run.sh": f'docker run -v "$PWD:/w" -w /w {IMAGE} python fit.py\n'}, like=["python-l1"])
    assert json.loads(cli("claim", "init", root).out)["environment"]["image_digest"] == DIGEST


def test_the_example_ends_in_reproduced(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLE, tmp_path / "example", ignore=shutil.ignore_patterns("out")))
    printed = ""
    for line in "".join(re.findall("```sh\n(.*?)```", Path("README.md").read_text(), re.DOTALL)).splitlines():
        program, *words = shlex.split(line)
        if program == "python":
            subprocess.run([sys.executable, *words], check=True)
        else:
            done = cli(*words)
            assert done.status == 0, done.out + done.err
            printed += done.out
    assert "\nreproduced: every target matches" in printed
    assert printed.count("0 errors, 0 warnings, 0 notes") == 2
    assert "docker run" in printed


def test_swapped_files_and_the_time_limit_are_named(tmp_path, cli):
    manifest = json.loads((SCHEMAS.parent / "examples/shade-claim/manifest.json").read_bytes())
    manifest["environment"]["timeout_seconds"] = 90
    (path := tmp_path / "manifest.json").write_text(json.dumps(manifest))
    (results := tmp_path / "results.json").write_text('{"gain_mm": 1}')
    assert "is not a claim manifest" in cli("claim", "compare", results, "--results", path).err
    image = f"python@{manifest['environment']['image_digest']}"
    assert "`timeout 90`" in cli("claim", "command", path, "--image", image, "--code-dir", tmp_path).err
