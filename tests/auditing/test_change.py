import json

import jsonschema
import pytest

import reprolint
from reprolint.support.resources import SCHEMAS, load
from tests.checks.verification.jobs import BUILD, DIFF, RUN, workflow
from tests.support import VERIFIED, commit, git, workflow_run, write

PLOT = "import scipy\n\nsize = 1\nshape = 2\nprint(size, shape)\n"
DEBT = {"plot.py": PLOT, ".reprolint.toml": 'min-level = "L1"\n'}


def rules(findings):
    return sorted(finding.rule for finding in findings)


def change_of(root, files):
    commit(root, files)
    return reprolint.audit(root, base="HEAD~1").change


def test_a_lower_level_fails_in_every_format(repository, cli):
    root = repository(like=["python-l1"], later=[{"plot.py": PLOT}])
    assert cli(root).status == 0
    for format in ("text", "markdown", "sarif", "github", "gitlab"):
        done = cli(root, "--base", "HEAD~1", "--format", format)
        assert done.status == 1
        assert "falls from L1 pinned packages to L0 locatable" in " ".join(done.out.split())
    report = json.loads(cli(root, "--base", "HEAD~1", "--format", "json").out)
    jsonschema.validate(report, load(SCHEMAS / "report.schema.json"))
    assert [finding["rule"] for finding in report["change"]["new"]] == ["level-lowered", "package-not-locked"]


@pytest.mark.parametrize(
    "files",
    [
        {"plot.py": "# Figures\n\n" + PLOT},
        {"plot.py": None, "figures/draw.py": PLOT},
        {"plot.py": None, "draw.py": PLOT.replace("import scipy", "import scipy as sp")},
        {"plot.py": "print(1)\n", "other.py": "import scipy\n"},
        {"a.py": "from scipy import stats\n"},
    ],
    ids=["moved", "renamed", "renamed and edited", "moved to another file", "repeated earlier"],
)
def test_an_old_debt_stays_old(repository, cli, files):
    root = repository(DEBT, like=["python-l1"])
    change = change_of(root, files)
    assert (change.new, change.mended) == ((), ())
    assert (cli(root).status, cli(root, "--base", "HEAD~1").status) == (1, 0)


def test_a_new_error_fails_beside_an_old_one_of_its_kind(repository):
    change = change_of(repository(DEBT, like=["python-l1"]), {"plot.py": "import seaborn\n" + PLOT})
    assert ([finding.subject for finding in change.new], change.fails) == (["seaborn"], True)


def test_mended(repository):
    change = change_of(repository(DEBT, like=["python-l1"]), {"plot.py": None})
    assert (change.before.level, change.after.level, change.fails) == ("L0", "L1", False)
    assert rules(change.mended) == ["below-min-level", "package-not-locked"]


def test_a_note_that_becomes_an_error_is_new(repository):
    change = change_of(repository({"plot.py": PLOT}, like=["python-l1"]), DEBT)
    assert (rules(change.new), change.fails) == (["below-min-level", "package-not-locked"], True)


@pytest.mark.parametrize(
    "files",
    [
        {".reprolint.toml": 'ignore = ["package-not-locked"]\n'},
        {".reprolint.toml": 'exclude = ["plot.py"]\n'},
        {"plot.py": "# reprolint: ignore[package-not-locked] optional\n" + PLOT},
    ],
)
def test_a_new_waiver_is_shown_and_mends_nothing(repository, files):
    root = repository({"plot.py": PLOT}, like=["python-l1"])
    change = change_of(root, files)
    assert (rules(change.new), change.after.qualifiers) == (["waiver-added"], ("waived",))
    assert "package-not-locked" not in rules(change.mended)
    assert change_of(root, {"README.md": "# Study\n"}).new == ()


def test_a_lower_minimum_is_shown_and_mends_nothing(repository):
    change = change_of(repository(DEBT, like=["python-l1"]), {".reprolint.toml": None})
    assert [finding.message for finding in change.new] == ["min-level was L1 and is no longer set"]
    assert change.mended == ()


@pytest.mark.parametrize(
    ("was", "now", "told"),
    [
        ("require-preflight = true", "", ["require-preflight was true and no longer is"]),
        ("require-preflight = true", "require-preflight = false", ["require-preflight was true and no longer is"]),
        ("", 'command = "python a.py"', ["`command` has changed, and the run no longer reaches b.py"]),
        ('command = "python a.py"', 'command = "python a.py && python b.py"', []),
        ("", 'outputs = ["a.txt"]', ["`outputs` has changed, and no longer covers b.txt"]),
        ('outputs = ["a.txt"]', 'outputs = ["*.txt"]', []),
        ('exclude = ["b.*", "!b.py"]', 'exclude = ["!b.py", "b.*"]', ["in its new order, `exclude` leaves out b.py"]),
        ('exclude = ["a.txt", "b.txt"]', 'exclude = ["b.txt", "a.txt"]', []),
    ],
)
def test_a_setting_that_now_checks_less_is_shown(repository, was, now, told):
    files = {f"{name}.py": f'open("{name}.txt", "w").write("1")\n' for name in "ab"} | {"a.txt": "1", "b.txt": "1"}
    change = change_of(repository(files | {".reprolint.toml": was}), {".reprolint.toml": now})
    assert [each.message for each in change.new if each.entry.family == "change"] == told


def test_runs_are_not_compared(repository, tmp_path):
    root = repository(like=VERIFIED, later=[{"data.csv": "1\n"}])
    for ended, level in (("success", "L3"), ("failure", "L2")):
        runs = {"workflow_runs": [workflow_run(git(root, "rev-parse", "HEAD"), ended)]}
        (tmp_path / "runs.json").write_text(json.dumps(runs))
        report = reprolint.audit(root, base="HEAD~1", runs=tmp_path / "runs.json")
        assert (report.level, report.change.new, report.has_errors) == (level, (), False)
        assert report.change.before == report.change.after


def test_masking_the_verification_lowers_the_level(repository):
    change = change_of(repository(like=VERIFIED), workflow(BUILD, RUN, f"{DIFF} || true"))
    assert (change.before.verifiable, change.after.verifiable, change.fails) == (True, False, True)


def test_the_index_the_work_tree_and_a_revision(repository, cli):
    root = repository(like=["python-l1"])
    write(root, {"plot.py": PLOT})
    assert [cli(root, "--base", "HEAD", *flags).status for flags in ([], ["--staged"])] == [1, 0]
    git(root, "add", "plot.py")
    assert cli(root, "--base", "HEAD", "--staged").status == 1
    commit(root)
    commit(root, {"plot.py": None})
    assert [cli(root, "--base", "HEAD~2", "--rev", rev).status for rev in ("HEAD~1", "HEAD")] == [1, 0]


def test_what_the_base_branch_gained_since_is_not_lost_by_the_change(repository):
    root = repository({"plot.py": PLOT}, like=["python-l1"], later=[{"plot.py": None}])
    git(root, "switch", "-c", "topic", "HEAD~1")
    commit(root, {"README.md": "# Study\n"})
    assert not reprolint.audit(root, base="main").has_errors


def test_broken_settings_of_the_base_do_not_stop_their_repair(repository):
    change = change_of(repository({".reprolint.toml": "min-level = ["}, like=["python-l1"]), {".reprolint.toml": None})
    assert rules(change.mended) == ["settings-unusable"]


def test_a_folder_that_the_base_lacks_had_no_level(repository):
    root = repository(like=["python-l1"], later=[{"part/plot.py": PLOT}])
    change = reprolint.audit(root / "part", base="HEAD~1").change
    assert (change.before.level, change.after.level, change.mended, change.fails) == ("none", "L0", (), False)


def test_a_base_that_is_not_there(repository, cli, tmp_path):
    root = repository(like=["python-l1"], later=[{"plot.py": PLOT}])
    git(tmp_path, "clone", "-q", "--depth=1", root.as_uri(), "shallow")
    folder = repository({"plot.py": PLOT}, git=False)
    for target, says in ((tmp_path / "shallow", "shallow clone"), (root, "no commit"), (folder, "needs a git")):
        done = cli(target, "--base", "HEAD~2")
        assert (done.status, done.out, done.err.count("\n"), says in done.err) == (2, "", 1, True)


def test_a_minimum_on_the_command_line_holds_though_the_base_missed_it_too(repository, cli):
    root = repository(DEBT, like=["python-l1"], later=[{"README.md": "# Study\n"}])
    assert cli(root, "--base", "HEAD~1").status == 0
    assert cli(root, "--base", "HEAD~1", "--min-level", "L1").status == 1


@pytest.mark.parametrize("options", [[], ["--min-level", "L3"]])
@pytest.mark.parametrize(("ended", "status"), [("success", 0), ("failure", 1)])
def test_a_failed_run_is_no_old_debt_where_l3_is_required(repository, cli, tmp_path, options, ended, status):
    settings = {} if options else {".reprolint.toml": 'min-level = "L3"\n'}
    root = repository(settings, like=VERIFIED, later=[{"data.csv": "1\n"}])
    runs = tmp_path / "runs.json"
    runs.write_text(json.dumps({"workflow_runs": [workflow_run(git(root, "rev-parse", "HEAD"), ended)]}))
    assert cli(root, "--base", "HEAD~1", "--runs", runs, *options).status == status


@pytest.mark.parametrize(
    "files",
    [
        {"main.py": 'open("input/a.csv")\nopen("input/b.csv")\n', "data/a.csv": None, "input/a.csv": "1"},
        {
            "main.py": 'open("data/a.csv")\nimport load\nload.b()\n',
            "load.py": 'def b():\n    return open("data/b.csv")\n',
        },
    ],
    ids=["its folder moved", "its read moved into a helper"],
)
def test_a_file_that_was_missing_before_is_not_new(repository, files):
    study = {"main.py": 'open("data/a.csv")\nopen("data/b.csv")\n', "data/a.csv": "1"}
    change = change_of(repository(study | {".reprolint.toml": "require-preflight = true"}), files)
    assert (change.new, change.mended, change.after.preflight) == ((), (), "blocked")


def test_code_that_moves_into_an_excluded_folder_is_shown(repository):
    root = repository({".reprolint.toml": 'exclude = ["old/"]', "fit.py": "print(1)\n", "main.py": "print(2)\n"})
    change = change_of(root, {"fit.py": None, "old/fit.py": PLOT})
    assert [each.message for each in change.new] == ["old/fit.py went to where `exclude` leaves code out"]
    renamed = {"old/fit.py": None, "attic/fit.py": PLOT, ".reprolint.toml": 'exclude = ["attic/"]'}
    assert change_of(root, renamed).new == ()


def test_deleting_the_lock_mends_nothing(repository):
    change = change_of(repository({"plot.py": PLOT}, like=["python-l1"]), {"requirements.txt": None})
    assert (rules(change.new), change.mended) == (["lock-missing"], ())


def test_an_output_that_is_no_longer_compared_is_shown(repository):
    code = "".join(f'open("results/{name}.txt", "w").write("1")\n' for name in "ab")
    root = repository({"fit.py": code, "results/a.txt": "1", "results/b.txt": "1"}, like=VERIFIED)
    change = change_of(root, {"results/b.txt": None, ".gitignore": "results/b.txt\n"})
    assert [each.message for each in change.new] == ["CI no longer compares results/b.txt"]


def test_a_change_that_stops_the_run_gets_no_tick(repository, cli):
    root = repository({"main.py": 'open("a.csv")\n', "a.csv": "1"}, later=[{"a.csv": None}])
    assert "> ⚠️ Since" in cli(root, "--base", "HEAD~1", "--format", "markdown").out


def test_a_missing_namesake_of_a_file_that_was_supplied_is_new(repository):
    root = repository({"main.py": 'open("2019/a.csv")\n', ".reprolint.toml": "require-preflight = true"})
    assert change_of(root, {"2019/a.csv": "1", "main.py": 'open("2019/a.csv")\nopen("2020/a.csv")\n'}).fails
