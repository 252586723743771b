import jsonschema
import pytest

from reprolint.records.kinds import KINDS
from tests.attempts.lab import claim

A, B, HEAD = claim("a"), claim("b"), claim("a", headline=True)
BACK = "git checkout -q HEAD~1"
HELD, EARLIER, MISSED, UNTESTED = "held", "held with earlier code", "did not hold", "not tested"
AMENDED, BEST = "Incomplete: plan amended after the seal", "sealed, bound and re-derived"


def finished(lab, claims, steps, **plan):
    lab.start(*claims, **plan)
    lab.play([*steps, "finish"])
    report = lab.report()
    jsonschema.validate(report, KINDS["attempt"].schema)
    assert report["faults"] == []
    return report


@pytest.mark.parametrize(
    ("claims", "steps", "outcome", "results"),
    [
        ([A, B], ["$ echo a=11 b=9"], "Reproduced", [HELD, HELD]),
        ([HEAD, B], ["$ echo a=10 b=0"], "Reproduced", [HELD, MISSED]),
        ([A, B], ["$ echo a=10 b=0", BACK, "$ echo a=0 b=10"], "Reproduced only with earlier code", [HELD, EARLIER]),
        ([A, B], ["$ echo a=10 b=11.0000000000000000001"], "Partially reproduced", [HELD, MISSED]),
        ([A, B], [BACK, "$ echo a=10"], "Partially reproduced", [EARLIER, UNTESTED]),
        ([A, B], ["$ echo a=NaN"], "Could not reproduce", [MISSED, UNTESTED]),
        ([A], ["$ echo a=10", "$ echo a=0"], "Could not reproduce", [MISSED]),
        ([A], ["$ echo a=0", "run --diagnostic -- echo a=10", "add note Held"], "Could not reproduce", [MISSED]),
        ([A], ["$ echo a=0", "late b headline", "$ echo b=10"], "Partially reproduced", [MISSED, HELD]),
        ([HEAD, B], ["$ echo b=10"], "Incomplete", [UNTESTED, HELD]),
        ([A], ["$ echo a=10; exit 3"], "Incomplete", [UNTESTED]),
        ([A, B], ["run --claim b -- echo a=10 b=10"], "Partially reproduced", [UNTESTED, HELD]),
        ([A], ["add not-attemptable 'No data'"], "Not attemptable", [UNTESTED]),
        ([HEAD, B], ["$ echo a=10 b=0", "add withdrawal b Why"], AMENDED, [HELD, UNTESTED]),
        ([A], ["add not-attemptable Why", "add withdrawal a Why"], AMENDED, [UNTESTED]),
        ([A], ["$ echo a=10", "late b", "add withdrawal b Why"], "Reproduced", [HELD, UNTESTED]),
        ([A], ["$ echo a=10", "late b", "$ echo b=0", "add withdrawal b Why"], AMENDED, [HELD, UNTESTED]),
    ],
)
def test_outcomes(lab, claims, steps, outcome, results):
    report = finished(lab, claims, steps)
    assert (report["outcome"], [each["result"] for each in report["claims"]]) == (outcome, results)


def test_an_unfinished_attempt_is_incomplete_and_one_without_its_evidence_counts_nothing(lab):
    lab.start(A, B)
    lab.shell("echo a=10 b=0")
    report = lab.report()
    assert report["outcome"] == "Incomplete"
    (lab.folder / "artifacts" / report["runs"][0]["outputs"]["<stdout>"]).unlink()
    done = lab.do("finish")
    assert (done.status, done.out.splitlines()[0]) == (1, "Not verified: evidence incomplete")
    assert not (lab.folder / "report.json").exists()
    report = lab.report()
    jsonschema.validate(report, KINDS["attempt"].schema)
    assert ([each["result"] for each in report["claims"]], report["assurance"]) == ([UNTESTED, UNTESTED], None)


def test_a_paper_without_code_needs_no_checkout(lab, monkeypatch):
    monkeypatch.chdir(lab.home)
    assert finished(lab, [A], ["add not-attemptable 'No code.'"], code=None)["reason"] == "No code."


@pytest.mark.parametrize(
    ("claims", "steps", "most", "qualifiers"),
    [
        ([claim("a", 10, "at_most", 20), claim("b", 10, "at_least", 5)], ["$ echo a=20 b=5"], 1, ["bound check"]),
        ([claim("a", 10, "at_most", 20.1), B], ["$ echo a=10 b=10"], 1, ["broad bound"]),
        ([claim("a", -10, "at_most", -4), B], ["$ echo a=-9 b=10"], 1, ["broad bound"]),
        ([claim("a", 0, "at_least", -1), B], ["$ echo a=0 b=10"], 1, ["broad bound"]),
        ([HEAD, claim("b", 10, "at_least", 1)], ["$ echo a=10 b=10"], 1, []),
        ([HEAD, B], ["$ echo a=10 b=0"], 1, ["check missed"]),
        ([HEAD, B], ["add untested b 'It takes a week'", "$ echo a=10"], 1, ["partly untested"]),
        ([HEAD, B], ["add untested b 'It takes a week'", "$ echo a=10 b=10"], 1, []),
        ([A], ["$ echo a=0", "$ echo a=10"], 1, ["retry after a miss"]),
        ([A], ["$ echo a=0", "$ echo a=10"], 2, []),
        ([A], ["$ echo a=10", "$ echo a=10"], 1, []),
        ([A], ["run --diagnostic -- echo hello", "late b", "$ echo a=10 b=10"], 1, ["late registration"]),
        ([A], ["late b", "$ echo a=10 b=10"], 1, []),
        ([A], ["$ echo a=10; echo : >> fit.sh"], 1, ["tree changed in run"]),
        ([A], ["run --no-sandbox -- sh -c 'echo a=10; git checkout -q HEAD~1'"], 1, ["tree changed in run"]),
        ([A], ["$ echo a=10; echo {} > committed.json; echo : > made.sh"], 1, []),
        ([A], ["$ echo got 10.5", "add value a 10.5 Why --run 1"], 1, ["unregistered extraction"]),
        ([A], ["$ echo a=0 10", "add value a 10 Why --run 1"], 1, ["retry after a miss", "unregistered extraction"]),
        ([A], ["$ echo a=10", "add qualifier 'other hardware'"], 1, ["other hardware"]),
    ],
)
def test_qualifiers_travel_with_the_outcome(lab, claims, steps, most, qualifiers):
    report = finished(lab, claims, steps, rerun_rule={"most_runs": most})
    assert (report["outcome"], [each["name"] for each in report["qualifiers"]]) == ("Reproduced", qualifiers)
    for name in ("report.md", "report.html") if qualifiers else ():
        assert f"Reproduced ({', '.join(qualifiers)})" in (lab.folder / name).read_text()


def test_a_broad_bound_shows_multiples_of_the_published_value(lab):
    report = finished(lab, [claim("a", 0.01, "at_most", 0.05)], ["$ echo a=0.032"])
    detail = report["qualifiers"][1]["detail"]
    assert detail == "For a, the bound is 5 times the published value, and the observed value 3.2 times."


@pytest.mark.parametrize(
    ("steps", "assurance"),
    [
        (["$ echo a=10 b=9.5", "late b", "add value b 9.5 Why --run 1"], "partial"),
        (
            ["run --keep '*.png' -- touch plot.png", "add value a 10 Why --run 1 --file plot.png --by-eye"],
            "sealed plan",
        ),
        (["$ echo got 10", "add value a 10 Why --run 1"], "sealed and bound"),
        (["$ echo a=10", "late b", "$ echo b=10"], "sealed and bound"),
        (["$ echo a=10"], BEST),
    ],
)
def test_assurance(lab, steps, assurance):
    report = finished(lab, [A], steps)
    assert (report["outcome"], report["assurance"]) == ("Reproduced", assurance)


def test_an_imported_attempt_is_legacy(lab):
    (lab.home / "old.log").write_text("The mean is 10.25.\n")
    report = finished(lab, [A], ["add value a 10.25 Imported --file ../old.log --earlier"], flags=["--legacy"])
    assert (report["outcome"], report["assurance"]) == ("Reproduced only with earlier code", "legacy")
    assert "legacy" in [each["name"] for each in report["qualifiers"]]


def test_decimals_keep_the_digits_that_were_written(lab):
    path = lab.plan(claim("a", 0.63, value=0.05), claim("b", 7, value=0))
    path.write_text(
        path.read_text().replace("0.63", "0.630").replace('"published": 7', '"published": 9007199254740993')
    )
    lab.ok("start", "--plan", path)
    lab.shell("echo a=0.680 b=9007199254740992")
    rows = [(each["published"], each["observed"], each["result"]) for each in lab.report()["claims"]]
    assert rows == [("0.630", "0.680", HELD), ("9007199254740993", "9007199254740992", MISSED)]


def test_what_cannot_be_added_is_refused_and_leaves_the_log_alone(lab):
    lab.start(A, claim("effect"))
    lab.play(["$ echo a=10; echo 7; echo 7 10.04", "$ echo 10; exit 1", "run --diagnostic -- echo 10"])
    before = lab.log.read_bytes()
    for words, message in {
        "withdrawal efect Why": 'did you mean "effect"?',
        "untested a Why": "has been tested",
        "value effect 10 Why": "--run must say",
        "value effect 10,5 Why --run 1": "decimal point",
        "value effect 10.1 Why --run 1": "10.1 is not in",
        "value effect 7 Why --run 1": "<stdout>:2 and <stdout>:3",
        "value effect 10 Why --run 1 --earlier": "not of the earlier code",
        "value effect 10 Why --run 1 --file committed.json": "did not store",
        "value effect 10 Why --run 2": "did not succeed",
        "value effect 10 Why --run 3": "is a diagnostic",
        "value effect 10 Why --run 4": "no run 4",
        "deviation CPU": "--impact",
        f"claim {lab.plan(claim('a', 11))}": "cannot be changed",
    }.items():
        done = lab.do("add", *words.split())
        assert (done.status, message in done.err) == (2, True), done.err
    assert lab.log.read_bytes() == before
    lab.ok("finish")
    assert "a correction is a new attempt" in lab.do("add", "note", "More").err
    assert "a correction is a new attempt" in lab.shell("touch ran").err
    assert not (lab.study / "ran").exists()
