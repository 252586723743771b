import os
import pty
import re
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest

from reprolint.model.rules import catalogue
from reprolint.model.terms import QUALIFIERS
from reprolint.screen.plain_words import RESERVATIONS, for_authors
from reprolint.support.resources import SCHEMAS, load
from tests.forge import Forge
from tests.screen.tools import DOI, LOOSE, PINNED, POLICY, UNSEEDED, archive, column, contents, sheet, table_in
from tests.support import commit, git, workflow_run


def letter(done, number):
    return (done.folder / done.rows[number]["letter"]).read_text(encoding="utf-8")


def test_a_list_becomes_rows_reports_and_letters(screen, repository, tmp_path):
    study = repository(PINNED)
    first = git(study, "rev-parse", "HEAD")
    commit(study, {"more.py": "import yaml\n"})
    listed = sheet(
        ["ID", "Repository", "Commit", "Locator", "Level", "row"],
        ["MS-1", study, first, "", "senior", "-5"],
        ["MS-2", archive("loose.zip", LOOSE), "", DOI, "Zoë\nLee", ""],
        ["MS-3", archive("unseeded.zip", UNSEEDED), "", DOI, "", ""],
        ["MS-4", archive("pinned.zip"), "", "", "", ""],
        ["MS-5", "gone.zip", "", "", "", ""],
        ["MS-1", study, first, "", "again", ""],
    )
    done = screen(listed, "--policy", POLICY, "--jobs", 3)

    assert done.status == 1
    assert column(done, "level") == ["L1", "L0", "L1", "none", None, "L1"]
    assert column(done, "outcome") == ["met", "not met", "not met", "not met", "not audited", "met"]
    assert column(done, "duplicate_of") == [None] * 5 + [1]
    assert done.rows[0]["commit"] == first
    assert re.search(r"2  requirements met\n +3  requirements not met\n +1  not audited", done.out)
    schema = load(SCHEMAS / "screening.schema.json")
    for row in done.rows:
        jsonschema.validate(row, schema | {"additionalProperties": False})
    page = (done.folder / done.rows[2]["report"]).read_text()
    assert "<h1>MS-3 (unseeded)</h1>" in page
    assert "print(random.random())" in page

    assert (done.folder / "results.csv").read_bytes().startswith(b"\xef\xbb\xbfrow,submission,outcome,level,")
    cells = [(row["level"], row["Level (list)"], row["row (list)"]) for row in table_in(done.folder)]
    assert cells[:2] == [("L1", "senior", "-5"), ("L0", "Zoë\nLee", "")]

    assert "No change is required" in letter(done, 0)
    assert "\nREQUIRED" not in letter(done, 0)
    required, advice = letter(done, 2).split("\nREQUIRED")[1].split("ADVICE (NOT REQUIRED)")
    assert "analysis.py, line 4" in required
    assert "Dockerfile" in advice
    assert "Dockerfile" not in required
    assert "send us the DOI" in letter(done, 3)
    assert "we ask nothing of you" in letter(done, 4)
    assert not any(os.fsencode(tmp_path) in data for data in contents(done.folder / "submissions").values())

    assert contents(screen(listed, "--policy", POLICY, "--jobs", 1, output="alone").folder) == contents(done.folder)
    assert table_in(screen(listed, "--policy", POLICY, "--semicolons").folder, ";") == table_in(Path("alone"))


def test_with_no_requirement_all_is_advice(screen, repository):
    done = screen(repository(LOOSE))
    assert (done.status, column(done, "outcome")) == (0, ["audited"])
    assert done.rows[0]["blockers"]
    assert "\nREQUIRED" not in letter(done, 0)
    assert "towards L1" in letter(done, 0)


def test_waivers_count_only_when_asked_for(screen, repository):
    rule = screen(repository(UNSEEDED), "--policy", POLICY).rows[0]["blockers"][0]["rule"]
    study = repository(UNSEEDED | {"analysis.py": UNSEEDED["analysis.py"][:-1] + f"  # reprolint: ignore[{rule}]\n"})
    assert column(screen(study), "qualifiers") == [["unseeded-rng"]]
    assert column(screen(study, "--no-strict"), "qualifiers") == [["waived"]]


def test_online_finds_the_run_that_makes_l3(screen, repository, monkeypatch):
    study = repository(like=["python-l1", "python-image", "python-workflow"])
    with Forge() as forge:
        forge.runs = [workflow_run(git(study, "rev-parse", "HEAD"))]
        for name, value in forge.github_environment().items():
            monkeypatch.setenv(name, value)
        done = screen(study, archive("a.zip"), "--online", "--min-level", "L3")
    assert (column(done, "level"), column(done, "outcome")) == (["L3", "none"], ["met", "not met"])


def test_no_rule_brings_jargon_or_an_option_of_reprolints_into_a_letter():
    rules = [rule for rule in catalogue().values() if not rule.family.startswith(("change", "records", "attempt"))]
    texts = [for_authors(text) for rule in rules for text in (rule.title, rule.why, rule.remedy)]
    jargon = r"`--(locator|online|runs|rev)\b|`reprolint |\b(gate|rung|qualifier|waived)s?\b|(?<!-)\bforge\b"
    assert [text for text in texts if re.search(jargon, text)] == []
    assert set(RESERVATIONS) == set(QUALIFIERS)


def test_a_letter_explains_the_terms_that_it_uses(screen, repository):
    text = letter(screen(repository(LOOSE), "--min-level", "L2"), 0)
    assert ("`reprolint" in text, "- A lock is" in text, "- A digest is" in text) == (False, True, True)
    assert "A CI job is" not in text


def test_text_from_the_list_stays_text(screen, host, tmp_path):
    with_login = host.public.replace("//", "//reader:hunter2@")
    formulas = ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =1", "\t=1", "x;=1+1"]
    done = screen(
        sheet(
            ["id", "target", "rev", "=note"],
            *([formula, archive("a.zip"), "", formula] for formula in formulas),
            ["../../escaped", "--upload-pack=touch marker", "", ""],
            ["rev", host.public, "--output=marker", ""],
            ["", f"{with_login}", "", f"see {with_login}"],
            ["", host.private.replace("//", "//hunter2@") + "?token=hunter2", "", ""],
        )
    )
    assert column(done, "cause")[-4:] == ["list", "unopened", None, "unopened"]
    assert [row["columns"]["=note"] for row in done.rows[:7]] == formulas
    cells = [cell for row in table_in(done.folder) for pair in row.items() for cell in pair]
    assert [cell for cell in cells if re.search(r"^\s*[-+=@]|;=", cell)] == []
    assert not any(b"hunter2" in data or "hunter2" in str(name) for name, data in contents(done.folder).items())
    assert "hunter2" not in done.out + done.err
    assert not list(tmp_path.rglob("marker"))
    assert list(tmp_path.rglob("escaped")) == [done.folder / "submissions" / "escaped"]


def test_a_module_in_the_current_folder_is_not_run(screen):
    Path("psutil.py").write_text("open('marker', 'w')")
    assert screen(archive("a.zip")).status == 0
    assert not Path("marker").exists()


def test_a_terminal_shows_a_bar(start, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    start("reprolint", "screen", archive("a.zip"), archive("b.zip"), "--output", "out", stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while piece := terminal.read(4096):
            shown += piece
    assert re.search(rb"Screening.*0/2.*2/2", shown, re.DOTALL)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no submissions"),
        (["gone"], "gone does not exist"),
        (["a.zip", "--jobs", "0"], "whole number above 0"),
        (["a.zip", "--min-level", "L3"], "add --online"),
        (["a.zip", "--policy", POLICY, "--no-strict"], "cannot waive a policy"),
        (["."], "lies inside the submission"),
    ],
)
def test_an_unusable_call_writes_nothing(screen, arguments, message):
    archive("a.zip")
    done = screen(*arguments)
    assert (done.status, done.folder.exists()) == (2, False)
    assert message in done.err
