import json

import jsonschema
import pytest

from reprolint.readers.office import word_text
from reprolint.screen.word import as_word
from reprolint.support.resources import SCHEMAS, load
from tests.support import write

DCAS = {"policy": "dcas"}
ROOT = 'global root "/Users/someone/study"\nuse "$root/data/survey.dta"\n'
PACKAGE = {"README.md": "Run main.do.\n", "main.do": ROOT, "data/survey.dta": "x"}
WITHHELD = PACKAGE | {"main.do": ROOT + 'use "$root/data/tax/returns.dta"\n'}


@pytest.mark.parametrize(
    ("files", "met"),
    [
        (PACKAGE, True),
        (PACKAGE | {"main.do": ROOT + 'use "/Users/other/data/survey.dta"\n'}, False),
        (WITHHELD, False),
        (WITHHELD | {"README.md": "The survey is confidential.\n"}, False),
        (WITHHELD | {"README.md": "The tax returns are confidential.\n"}, True),
        (WITHHELD | {"README.md": None, "README.docx": as_word(b"The tax returns cannot be shared.")}, True),
        (PACKAGE | {"README.md": None}, False),
        (PACKAGE | {"README.md": None, "README.pdf": "%PDF-1.4 damaged", "data/book.xlsx": "damaged"}, True),
    ],
)
def test_what_the_standard_allows(audited, files, met):
    report = audited(files, options=DCAS)
    jsonschema.validate(report.to_dict(), load(SCHEMAS / "report.schema.json"))
    assert (report.preflight.status, report.policy.met) == ("blocked", met), report.policy.reasons
    assert any(item.status == "not met" for item in report.policy.checklist) != met


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("main.do", "* to do\n", "not met"),
        ("main.do", "/* Tables\n   to do */\n", "not met"),
        ("main.sas", "/*\nto do\n*/\n", "not met"),
        ("main.m", "%{\nto do\n%}\n", "not met"),
        ("main.jl", "#=\nto do\n=#\n", "not met"),
        ("main.R", "", "not met"),
        ("main.do", "/* Table 1 */ sysuse auto\n", "met"),
    ],
)
def test_comments_are_no_source_code(audited, name, text, status):
    policy = audited({"README.md": "A study\n", name: text}, options=DCAS).policy
    (item,) = (each for each in policy.checklist if each.asks == "The code is in source form")
    assert (item.status, policy.met) == (status, status == "met")


def test_a_secret_and_personal_data_are_placed_and_not_shown(audited):
    files = {
        "get.R": 'token <- "00000000made0up00000000"\n',
        "data/people.csv": "Wave 1;\nid;E-mail\n1;x@example.org\n",
    }
    report = audited(PACKAGE | files, options=DCAS)
    found = {each.rule: str(each.location) for each in report.findings}
    assert (found["dcas-secret"], found["dcas-personal-data"]) == ("get.R:1", "data/people.csv")
    assert not any(value in json.dumps(report.to_dict()) for value in ("made0up", "x@example"))


def test_the_page_quotes_no_secret_near_a_finding(cli, tmp_path):
    code = 'odbc load, password("made1up")\nglobal password "made2up"\nlocal token "made3up0000000000000000"\n'
    write(tmp_path, {"study/main.do": code})
    cli(tmp_path / "study", "--policy", "dcas", "--output", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert ("global password" in page, [each for each in "123" if f"made{each}up" in page]) == (True, [])


def test_the_letter_is_the_journals_and_asks_for_no_level(cli, tmp_path):
    policy = "version: 1\nname: J\nextends: dcas\nletter-opening: Dear colleagues,\nletter-signature: The office\n"
    write(tmp_path, {f"study/{name}": text for name, text in WITHHELD.items()} | {"policy.yaml": policy})
    cli("screen", tmp_path / "study", "--policy", tmp_path / "policy.yaml", "--output", tmp_path / "out")
    letter = (folder := tmp_path / "out/submissions/study").joinpath("letter.txt").read_text(encoding="utf-8-sig")
    assert letter.split("\n\n")[1:3] == ["Dear colleagues,", 'The materials do not yet meet our policy ("J").']
    assert letter.index("returns.dta") < letter.index("WHAT A READER MUST SUPPLY") < letter.index("main.do, line 1")
    assert (letter.endswith("The office\n"), "L0" in letter, "lock" in letter) == (True, False, False)
    assert word_text((folder / "letter.docx").read_bytes()).split() == letter.split()
