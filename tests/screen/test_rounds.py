"""An editor's rounds with one submission: dismissals, revisions and re-runs."""

import csv

import py7zr
import pytest

from tests.screen.tools import DOI, archive, sheet
from tests.support import needs

README = {"README.md": "Run main.R\n"}
FIRST = README | {"main.R": 'read.csv("a.csv")\nread.csv("b.csv")\n'}


def findings(done, *columns):
    with (done.folder / "findings.csv").open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row[each] for each in columns) for row in csv.DictReader(file) if row["rule"] == "missing-input"]


def letter(done):
    return (done.folder / "submissions/S/letter.txt").read_text()


@pytest.fixture
def round_(screen):
    def run(files, *more):
        return screen(
            sheet(["id", "target", "locator"], ["S", archive("s.zip", files), DOI]), "--policy", "dcas", *more
        )

    return run


def test_a_dismissal_outlasts_a_revision_and_can_be_taken_back(round_):
    (a,), (b,) = findings(round_(FIRST), "finding")
    done = round_(FIRST, "--dismiss", a, "=The file is made by hand.")
    assert ("a.csv" in letter(done), done.rows[0]["outcome"]) == (False, "not met")
    assert (a, "dismissed", "'=The file is made by hand.") in findings(done, "finding", "standing", "dismissed because")
    revised = FIRST | {"main.R": "# Revised\n" + FIRST["main.R"], "b.csv": "1"}
    done = round_(revised)
    assert (done.rows[0]["outcome"], done.rows[0]["preflight"]) == ("met", "unknown")
    assert "runs to its end: what was seen to stop a clean copy has been dismissed." in letter(done)
    assert (b, "mended") in findings(done, "finding", "revision")
    assert "The file is made by hand." in (done.folder / "submissions/S/report.html").read_text()
    assert round_(revised, "--undismiss", a).rows[0]["outcome"] == "not met"


def test_the_letter_says_why_the_run_is_in_doubt(round_):
    assert "runs to its end: no script was found to run." in letter(round_(README))


@pytest.mark.parametrize("words", [("S/f0000000", "why"), ("../x", "why")])
def test_only_a_finding_that_is_there_can_be_dismissed(round_, words):
    round_(FIRST)
    done = round_(FIRST, "--dismiss", *words)
    assert (done.status, "There is no finding" in done.err) == (2, True)


def test_a_revision_says_what_was_mended_what_remains_and_what_is_new(round_, screen):
    assert round_(FIRST).rows[0]["revision"] is None
    done = round_(README | {"main.R": 'read.csv("b.csv")\nread.csv("c.csv")\n'})
    told = letter(done)
    assert done.rows[0]["revision"] == {"mended": 1, "remains": 1, "new": 1}
    assert all(each in told for each in ("Mended: main.R:1: a.csv", "Remains: main.R:1: b.csv", "New: main.R:2: c.csv"))
    assert letter(screen("list.csv", "--policy", "dcas", "--redo", "all")) == told


@needs("bwrap")
@pytest.mark.parametrize(("committed", "outcome"), [("4", "reproduced"), ("5", "differs")])
def test_code_is_run_only_on_request(round_, committed, outcome):
    files = README | {"main.py": 'open("n.txt", "w").write(str(2 + 2))\n', "n.txt": committed}
    assert round_(files).rows[0]["rerun"] is None
    done = round_(files, "--rerun")
    assert (done.rows[0]["rerun"], done.status) == (outcome, int(outcome != "reproduced"))
    assert ("No change is required" in letter(done), "We also ran the code" in letter(done)) == (not done.status, True)
    assert outcome in (done.folder / "submissions/S/rerun.html").read_text()


@needs("bwrap")
def test_a_run_that_lacks_what_the_policy_excuses_asks_for_nothing(round_):
    told = letter(round_({"README.md": "tax.csv is confidential.\n", "main.py": 'open("tax.csv")\n'}, "--rerun"))
    assert ("lacked what a reader must supply" in told, "look into the cause" in told) == (True, False)


@pytest.mark.parametrize(("password", "told"), [(None, "a.csv is read"), ("secret", "protected by a password")])
def test_7z(screen, password, told):
    with py7zr.SevenZipFile("S.7z", "w", password=password) as packed:
        for name, text in (FIRST | {"empty.txt": ""}).items():
            packed.writestr(text, f"study/{name}")
    assert told in letter(screen("S.7z", "--policy", "dcas"))


def test_a_point_in_a_file_that_has_moved_is_not_called_mended(round_):
    round_(README | dict.fromkeys(("1.R", "2.R"), "file.choose()\n"))
    done = round_(README | {"3.R": "file.choose()\n"})
    assert done.rows[0]["revision"] == {"mended": 1, "remains": 1, "new": 0}
