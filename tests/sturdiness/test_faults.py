"""What happens when reprolint itself fails, or does not come to an end."""

import json
import re
import signal

import pytest
from msgspec.structs import replace

from reprolint import checks
from reprolint.analysis.codebase.roles import PathRoles
from reprolint.model.terms import rank
from reprolint.readers.formats import Format
from reprolint.support.errors import LimitError
from reprolint.support.timing import time_limit

STUDY = ["python-l1", "python-image", "python-workflow"]


def fail(*_):
    raise KeyError("a slip")


def stall(*_):
    re.fullmatch("(a+)+b", "a" * 99)


@pytest.fixture
def as_for_users(monkeypatch):
    monkeypatch.delenv("REPROLINT_DEBUG")


@pytest.fixture
def break_reading(monkeypatch):
    def install(name, mishap):
        read = Format.read
        monkeypatch.setattr(
            Format, "read", lambda self, path, data: (mishap if path == name else read)(self, path, data)
        )

    return install


@pytest.mark.usefixtures("as_for_users")
@pytest.mark.parametrize(
    ("name", "level"),
    [("fit.py", "L0"), ("requirements.txt", "L0"), ("Dockerfile", "L1"), (".github/workflows/verify.yml", "L2")],
)
def test_a_fault_in_a_reader_costs_only_what_rests_on_the_file(repository, cli, break_reading, name, level):
    break_reading(name, fail)
    report = json.loads(cli(repository(like=STUDY), "--format", "json").out)
    assert report["level"] == level
    assert "incomplete-scan" in report["qualifiers"]
    assert name in [each["path"] for each in report["findings"] if "fault in reprolint (KeyError)" in each["message"]]


def test_debugging_lets_the_fault_through(audited, break_reading):
    break_reading("fit.py", fail)
    with pytest.raises(KeyError):
        audited(like=STUDY)


@pytest.mark.usefixtures("as_for_users")
@pytest.mark.parametrize("broken", checks.CHECKS, ids=lambda each: each.topic)
def test_a_fault_in_a_check_leaves_its_rung_and_layers_unknown(audited, monkeypatch, broken):
    failing = replace(broken, check=fail)
    monkeypatch.setattr(checks, "CHECKS", tuple(failing if each is broken else each for each in checks.CHECKS))
    report = audited(like=STUDY, run="success")
    assert "incomplete-scan" in report.qualifiers
    assert rank(report.level) == (rank(broken.rung) - 1 if broken.rung else rank("L3"))
    assert not {report.layer(layer).status for layer in broken.layers} & {"pinned", "inert"}


@pytest.mark.usefixtures("as_for_users")
def test_a_fault_in_finding_the_code_still_gives_a_report(audited, monkeypatch):
    monkeypatch.setattr(PathRoles, "__call__", fail)
    report = audited(like=STUDY)
    assert (report.level, report.qualifiers) == ("L0", ("incomplete-scan",))


def test_a_reader_that_backtracks_is_stopped(audited, break_reading, monkeypatch):
    monkeypatch.setattr("reprolint.project.reading.SECONDS", 1)
    break_reading("plot.R", stall)
    report = audited({"plot.R": "plot(1)\n"}, like=STUDY)
    assert (report.level, report.qualifiers) == ("L0", ("incomplete-scan",))
    assert "the file takes longer than the limit of 1 seconds" in [finding.message for finding in report.findings]


def test_a_check_that_backtracks_is_stopped(audited, monkeypatch):
    monkeypatch.setattr("reprolint.checks.guard.SECONDS", 2)
    monkeypatch.setattr(checks, "CHECKS", (replace(checks.CHECKS[0], check=stall), *checks.CHECKS[1:]))
    assert "takes longer than the limit of 2 seconds" in audited(like=STUDY).gate("versioned").reason


def test_an_inner_limit_gives_the_clock_back():
    def work():
        with time_limit(0):
            assert signal.getitimer(signal.ITIMER_VIRTUAL)[0] == 0
        stall()

    with pytest.raises(LimitError), time_limit(0.1):
        work()
    assert (signal.getitimer(signal.ITIMER_VIRTUAL)[0], signal.getsignal(signal.SIGVTALRM)) == (0, signal.SIG_DFL)
