import pytest

from tests.support import VERIFIED, statuses


@pytest.mark.parametrize(
    ("example", "level", "outlook"),
    [
        ({"like": ["python-l1"], "git": False}, "none", "L1 once it is deposited"),
        (
            {"like": ["python-l1"], "files": {"b.py": "import scipy\n"}},
            "L0",
            "L1 but for `b.py`; one package short of L1",
        ),
        (
            {"like": VERIFIED[:2], "files": {"requirements.txt": "numpy\n"}},
            "L0",
            "the environment is pinned already; locking every package would make this L2",
        ),
        ({"like": VERIFIED}, "L2", "verification is configured but not observed; 1 of 1 output compared in CI"),
        (
            {"like": VERIFIED, "run": "failure"},
            "L2",
            "verification is configured but its latest run did not pass; 1 of 1 output compared in CI",
        ),
        ({"like": VERIFIED, "run": "success"}, "L3", "1 of 1 output compared in CI"),
    ],
)
def test_level_and_outlook(audited, example, level, outlook):
    report = audited(**example)
    assert (report.level, report.outlook) == (level, outlook)


def test_each_language_has_its_own_gates(audited):
    report = audited({"prepare.py": "import scipy\n"}, like=["r-l1"])
    assert {language.id: language.gates[0].status for language in report.languages} == {"python": "fail", "r": "pass"}
    assert statuses(report, "locked") == ["fail"]


def test_only_the_gates_demanded_become_errors(audited):
    report = audited({"b.py": "import scipy\n"}, like=["python-l1"], options={"min_level": "L1"})
    assert {finding.rule for finding in report.findings if finding.severity == "error"} == {
        "below-min-level",
        "package-not-locked",
    }
