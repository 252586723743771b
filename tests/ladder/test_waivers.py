import pytest

from tests.support import DIGEST, notebook, places

WAIVER = "# reprolint: ignore[package-not-locked] plots only"
WAIVED = {
    "same line": {"plot.py": f"import scipy  {WAIVER}\n"},
    "line above": {"plot.py": f"{WAIVER}\nimport scipy\n"},
    "notebook": {"plot.ipynb": notebook(f"import scipy  {WAIVER}\nprint(1)")},
    "ignore": {"plot.py": "import scipy\n", ".reprolint.toml": 'ignore = ["package-not-locked"]\n'},
    "exclude": {"plots/a.py": "import scipy\n", "pyproject.toml": '[tool.reprolint]\nexclude = ["plots"]\n'},
}


@pytest.mark.parametrize("files", WAIVED.values(), ids=WAIVED)
def test_a_waiver_that_lifts_the_level_is_shown_and_strict_ignores_it(audited, files):
    report = audited(files, like=["python-l1"])
    assert (report.level, report.qualifiers) == ("L1", ("waived",))
    assert [waiver.changed for waiver in report.waivers] == [("in-step",)]
    assert report.waivers[0].reason in ("", "plots only")
    strict = audited(files, like=["python-l1"], options={"strict": True})
    assert (strict.level, strict.qualifiers, strict.waivers) == ("L0", (), ())


def test_a_comment_waives_one_line_only(audited):
    report = audited({"a.py": f"import scipy  {WAIVER}\n", "b.py": "\nimport scipy\n"}, like=["python-l1"])
    assert (report.level, places(report, "package-not-locked")) == ("L0", ["b.py:2"])


def test_a_comment_behind_code_does_not_reach_the_next_line(audited):
    report = audited({"a.py": f"import scipy  {WAIVER}\nimport torch\n"}, like=["python-l1"])
    assert places(report, "package-not-locked") == ["a.py:2"]


def test_an_exclusion_that_changes_nothing_adds_no_qualifier(audited):
    report = audited({"b/a.py": "import numpy\n", ".reprolint.toml": 'exclude = ["b/"]\n'}, like=["python-l1"])
    assert (report.level, report.qualifiers) == ("L1", ())


def test_taking_a_qualifier_away_is_shown(audited):
    report = audited({"a.ipynb": "{", ".reprolint.toml": 'ignore = ["file-unreadable"]\n'}, like=["python-l1"])
    assert report.qualifiers == ("waived",)


def test_naming_an_image_of_unknown_contents_is_a_waiver(audited):
    image = f"registry.example.org/lab/study@{DIGEST}"
    files = {
        "compose.yaml": f"services:\n  run:\n    image: {image}\n    command: python fit.py\n",
        ".reprolint.toml": f'environment = "{image}"\n',
    }
    report = audited(files, like=["python-l1"])
    assert (report.level, report.qualifiers) == ("L2", ("waived",))
    assert audited(files, like=["python-l1"], options={"strict": True}).level == "L1"


@pytest.mark.parametrize(
    ("name", "code", "rules", "told"),
    [
        ("a.py", "import scipy", "package-not-lockd", 'did you mean "package-not-locked"?'),
        ("a.py", "print(1)", "unseeded-rng, qqq", '"qqq", which is not a rule'),
        ("a.py", "print(1)", "dirty-tree", "cannot be waived"),
        ("requirements.txt", "numpy", "qqq", "is not a rule"),
    ],
)
def test_a_comment_that_can_waive_nothing_is_reported(audited, name, code, rules, told):
    files = {name: f"{code}  # reprolint: ignore[{rules}] why\n"}
    (found,) = (each for each in audited(files, like=["python-l1"]).findings if each.rule == "waiver-unusable")
    assert (str(found.location), told in found.message) == (f"{name}:1", True)
    assert places(audited(files, like=["python-l1"], options={"strict": True}), "waiver-unusable") == []


@pytest.mark.parametrize(("required", "changed"), [("true", ("preflight",)), ("false", ())])
def test_excusing_a_stop_of_a_required_run_is_shown(audited, required, changed):
    settings = f'require-preflight = {required}\nignore = ["missing-input"]\n'
    report = audited({"main.py": 'open("raw.csv")\n', ".reprolint.toml": settings})
    assert ([each.changed for each in report.waivers], "waived" in report.qualifiers) == ([changed], bool(changed))
