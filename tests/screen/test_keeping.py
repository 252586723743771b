"""What an editor typed into the output of a screening is never lost."""

from pathlib import Path

from tests.screen.tools import DOI, LOOSE, PINNED, archive, contents, sheet
from tests.support import commit

LETTER = "submissions/a/letter.txt"


def edit(path):
    path.write_bytes(path.read_bytes() + b"phoned the author")


def with_notes(folder):
    return {path.as_posix() for path, data in contents(folder).items() if b"phoned the author" in data}


def test_edits_stay_in_place_until_there_is_news_and_are_then_kept(screen):
    listed = sheet(["id", "target", "locator"], ["a", archive("a.zip"), DOI])
    folder = screen(listed, "--min-level", "L1").folder
    edit(folder / "results.csv")
    edit(folder / LETTER)
    screen(listed, "--min-level", "L1")
    assert with_notes(folder) == {"results.csv", LETTER}

    archive("a.zip", LOOSE)
    done = screen(listed, "--min-level", "L1")
    assert with_notes(folder) == {"edited/results.csv", f"edited/{LETTER}"}
    assert "Kept 2 files" in done.err

    edit(folder / "results.csv")
    screen(listed, "--redo", "all")
    assert with_notes(folder) == {"edited/results.csv", "edited/results-2.csv", f"edited/{LETTER}"}


def test_files_that_nobody_edited_are_just_replaced(screen):
    listed = sheet(["id", "target"], ["a", archive("a.zip")])
    screen(listed)
    assert not (screen(listed, "--min-level", "L2").folder / "edited").exists()


def test_no_letter_is_overwritten_by_that_of_a_similar_id(screen):
    target = archive("a.zip")
    for first, second in (("稿件甲", "稿件乙"), ("MS 1", "MS/1"), ("#", "!")):
        screen(sheet(["id", "target"], [first, target], [second, target]))
        done = screen(sheet(["id", "target"], [second, target]))
        assert second in Path(done.folder, done.rows[0]["letter"]).read_text("utf-8-sig")
        assert any(first in path.read_text("utf-8-sig") for path in done.folder.glob("no-longer-listed/*/letter.txt"))


def test_a_new_commit_at_an_address_is_audited(screen, repository):
    study = repository(PINNED)
    listed = sheet(["target"], [study.as_uri()])
    assert screen(listed).rows[0]["level"] == "L1"
    assert "with 0 to do" in screen(listed).err
    commit(study, LOOSE)
    assert screen(listed).rows[0]["level"] == "L0"
