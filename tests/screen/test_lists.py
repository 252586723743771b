from pathlib import Path

import openpyxl
import pytest

from reprolint.screen.folder import folder_names
from reprolint.screen.gathering import gather
from reprolint.support.errors import UsageError
from tests.screen.tools import DOI, archive, sheet
from tests.support import write

LIST = f'ID,Target,Locator,Note\nMS-1,a.zip,{DOI},"Zoë, a; b"\nMS-2,https://example.org/b.git,,"two\nlines"\n'
SEMICOLONS = LIST.replace(",", ";").replace("Zoë;", "Zoë,")
TABS = SEMICOLONS.replace(";", "\t").replace("a\t", "a;")


def gathered(*targets, each=(), remarks=None):
    return gather(map(str, targets), each, Path("out"), (remarks if remarks is not None else []).append)


def from_text(text):
    archive("lists/a.zip")
    Path("lists/list.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return gathered("lists/list.csv")


SAVED = {
    "plain": LIST,
    "semicolons": SEMICOLONS,
    "bars": TABS.replace("\t", "|"),
    "stated separator": "sep=;\r\n" + SEMICOLONS.replace("\n", "\r\n"),
    "bom": LIST.encode("utf-8-sig"),
    "unicode text": TABS.encode("utf-16"),
    "windows-1252": SEMICOLONS.encode("cp1252"),
    "old mac": LIST.replace("\n", "\r"),
    "title": "Submissions; spring, 2026\n\n" + LIST,
    "title that is a heading": "Repositories,,,\n,,,\n" + LIST,
    "title with a link": "https://example.org/journal\n" + LIST,
    "empty rows": LIST.replace("\nMS", "\n,,,\n\nMS") + " , ,,\n",
    "header again": LIST.replace("\nMS-2", "\nID,Target,Locator,Note\nMS-2"),
    "synonyms": LIST.replace("Target,Locator", " REPOSITORY_URL ,Deposit DOI"),
    "unknown heading": LIST.replace("Target", "Matériel"),
    "spaces": LIST.replace(",a.zip,", ", a.zip\xa0, ").replace(",,", ",n/a,"),
    "trailing separators": LIST.replace('"\nMS', '",,\nMS').replace("Note", "Note,,"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(form, tmp_path):
    assert [(each.name, each.address, each.locator, each.columns, each.fault) for each in from_text(SAVED[form])] == [
        ("MS-1", str(tmp_path / "lists" / "a.zip"), DOI, {"ID": "MS-1", "Note": "Zoë, a; b"}, None),
        ("MS-2", "https://example.org/b.git", None, {"ID": "MS-2", "Note": "two\nlines"}, None),
    ]


def test_a_list_needs_no_header_and_loses_no_row_without_one():
    assert [each.name for each in from_text("a.zip\ngit@example.org:lab/b.git\ngone\n")] == ["a", "b", "gone"]
    assert [each.name for each in from_text("gone\na.zip\n")] == ["gone", "a"]
    assert [each.name for each in from_text("```text\ngone\na.zip\n```\n")] == ["gone", "a"]


def test_a_row_takes_its_target_from_whichever_column_has_one():
    found = from_text("Git URL,Archive\nhttps://example.org/b.git,\n,a.zip\n")
    assert [each.target for each in found] == ["https://example.org/b.git", "a.zip"]


def test_repeated_unnamed_and_surplus_columns_are_all_carried():
    (found,) = from_text("target,note,,note\na.zip,1,2,3,4\n")
    assert found.columns == {"note": "1", "column 3": "2", "note (2)": "3", "column 5": "4"}


def test_a_doi_that_may_be_the_articles_does_not_make_a_deposit():
    found = from_text(f"target,DOI\na.zip,{DOI}\na.zip,10.5281/zenodo.0\n")
    assert [each.locator for each in found] == [None, "10.5281/zenodo.0"]


@pytest.mark.parametrize(
    ("cell", "address", "rev"),
    [
        ("github.com/example-lab/study", "https://github.com/example-lab/study", None),
        ("<https://github.com/example-lab/study#readme>", "https://github.com/example-lab/study", None),
        ("https://github.com/example-lab/study/tree/v1.0", "https://github.com/example-lab/study", "v1.0"),
        ("https://git.example.org/a/b/c/-/commit/abc1234", "https://git.example.org/a/b/c", "abc1234"),
    ],
)
def test_an_address_copied_from_a_browser_is_understood(cell, address, rev):
    (found,) = from_text(f"target\n{cell}\n")
    assert (found.address, found.rev, found.fault) == (address, rev, None)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("1,,", "names no repository"),
        ("1,gone.zip,", "gone.zip does not exist"),
        (f"1,{'x' * 5000},", "does not exist"),
        ("1,..,", "output folder lies inside"),
        ("1,a.zip,,v1", "has no commits"),
        ("1,a.zip,soon", 'locator "soon" is neither'),
        (f"1,https://doi.org/{DOI},", "is a deposit or a download"),
        ("1,https://example.org/a.zip,", "is a deposit or a download"),
    ],
    ids=range(8),
)
def test_an_unusable_row_is_kept_with_its_fault(row, fault):
    first, second = from_text(f"id,target,locator,rev\n{row}\n2,.\\a.zip,\n")
    assert fault in first.fault
    assert second.fault is None


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("list.xlsx", b"PK\x03\x04", 'choose Save As and "CSV UTF-8"'),
        ("list.csv", b"PK\x03\x04", "is a workbook"),
        ("list.csv", b"", "no column of submissions"),
        ("list.csv", b"title,year\nSeeds,2026\n", 'head the one with their URLs, archives or folders "target"'),
        ("list.csv", b"target\n", "no submissions"),
        ("list.csv", b'target,note\na.zip,"open\nb.zip,x\n', r"never closed \(line 2\)"),
        ("list.csv", None, "does not exist"),
    ],
)
def test_an_unusable_list_is_refused_with_its_cause(name, data, message, tmp_path):
    write(tmp_path, {name: data})
    with pytest.raises(UsageError, match=message):
        gathered(name)


def test_a_folder_of_archives_is_taken_in_counting_order(tmp_path):
    write(tmp_path / "in", dict.fromkeys(["ms10.zip", "ms9.tar.gz", "ms11.7z", "._ms9.zip", "notes.pdf", "z/a.R"], ""))
    remarks = []
    assert [each.name for each in gathered("in", remarks=remarks)] == ["ms9", "ms10", "ms11", "z"]
    assert "notes.pdf" in remarks[0]


@pytest.mark.parametrize("beside", ["main.do", "code/main.do", "README.pdf"])
def test_a_study_with_an_archive_of_data_is_one_submission(beside, tmp_path):
    write(tmp_path / "study", {"data.zip": "", beside: ""})
    assert [each.name for each in gathered("study")] == ["study"]


def test_a_folder_of_folders_needs_each_and_says_so(tmp_path):
    write(tmp_path / "in", {"a/main.R": "", "b/main.R": ""})
    remarks = []
    assert len(gathered("in", remarks=remarks)) == 1
    assert "--each in" in remarks[0]
    assert [each.name for each in gathered(each=["in"])] == ["a", "b"]


def test_folder_names_are_safe_and_distinct_on_any_file_system():
    names = ["../../up", "C:\\x", "NUL.txt", "Ms 1", "ms/1", "MS-1-2", "研究", "..", "Zoë"]
    found = gathered(sheet(["id", "target"], *([name, "a.zip"] for name in names)))
    expected = ["up", "C-x", "_NUL.txt", "Ms-1", "ms-1-2", "MS-1-2-2", "研究", "submission", "Zoe"]
    assert list(folder_names(found).values()) == expected


def test_a_workbook_is_read_as_it_is():
    book = openpyxl.Workbook()
    for row in (["Spring issue"], [], ["ID", "Target", "Note"], [7, "a.zip", "Zoë"]):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    archive("lists/a.zip")
    book.save("lists/list.xlsx")
    (found,) = gathered("lists/list.xlsx")
    assert (found.name, found.fault, found.columns["Note"]) == ("007", None, "Zoë")


def test_a_deposit_is_taken_from_whichever_column_gives_it():
    (found,) = from_text(f"Target,Locator,Data DOI\na.zip,pending,{DOI}\n")
    assert (found.locator, found.fault) == (DOI, None)


def test_an_accent_is_found_however_it_is_stored():
    archive("lists/Garci\u0301a.zip")
    assert from_text("Target\nGarc\xeda.zip\n")[0].fault is None


def test_a_second_column_of_deposits_is_carried_along():
    (found,) = from_text("Target,Locator,Data DOI\na.zip,,restricted\n")
    assert (found.columns, found.fault) == ({"Data DOI": "restricted"}, None)
