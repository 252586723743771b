import signal
import subprocess
import zipfile
from pathlib import Path

from tests.screen.tools import (
    DOI,
    LOOSE,
    PINNED,
    POLICY,
    archive,
    cloning_worker,
    column,
    contents,
    descendants,
    eventually,
    is_gone,
    rows_in,
    sheet,
    written,
)
from tests.support import commit, write


def test_each_bad_submission_is_a_row_with_its_cause(screen, host, scratch):
    Path("torn.zip").write_bytes(Path(archive("good.zip")).read_bytes()[:100])
    with zipfile.ZipFile("bomb.zip", "w") as bomb:
        bomb.writestr("zeros", b"\0")
        bomb.filelist[0].file_size = 2**40
    done = screen("torn.zip", "bomb.zip", host.private, "good.zip")
    assert column(done, "cause") == ["unopened"] * 3 + [None]
    for reason, words in zip(column(done, "reason"), ["damaged", "expand", "private"], strict=False):
        assert words in reason
    assert "send the materials again" in (done.folder / done.rows[0]["letter"]).read_text()
    assert not list(scratch.iterdir())


def test_a_submission_that_eats_memory_is_stopped(screen):
    archive("huge.zip", {f"part{number}.py": f"x = [{'f(1),' * 150_000}]\n" for number in range(20)})
    done = screen("huge.zip", archive("good.zip"), "--max-memory", 120, "--jobs", 1)
    assert column(done, "cause") == ["memory", None]
    assert "over 120 MB" in done.rows[0]["reason"]


def test_a_worker_serves_many_submissions_before_it_is_replaced(screen, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *words, **options: started.append(1) or popen(*words, **options))
    monkeypatch.setattr("reprolint.screen.workers._AUDITS_PER_WORKER", 3)
    done = screen(*(archive(f"{number}.zip") for number in range(5)), "--jobs", 1)
    assert (column(done, "cause"), len(started)) == ([None] * 5, 2)


def test_a_worker_whose_answer_cannot_be_read_is_not_waited_for(screen, monkeypatch):
    monkeypatch.setattr("reprolint.screen.workers._START", "import os, time; os.write(1, b'?'); time.sleep(60)")
    monkeypatch.setattr("reprolint.screen.workers._SECONDS_TO_END", 0.1)
    done = screen(archive("a.zip"))
    assert (column(done, "cause"), "cannot be read" in done.rows[0]["reason"]) == (["crash"], True)


def held_run(start, host, *options):
    """A screening that has finished a.zip and is stuck in a clone, and all the processes that it has started."""
    targets = [archive("a.zip"), host.held, archive("b.zip")]
    process = start("reprolint", "screen", *targets, "--output", "out", "--jobs", 1, *options)
    eventually(host.asked.is_set)
    family = descendants(process.pid)
    eventually(Path("out/submissions/a/.record.json").exists)
    assert len(family) >= 2
    return process, family, targets


def test_a_clone_that_hangs_is_ended_whole_and_tried_again_with_more_time(start, screen, host, scratch):
    process, family, targets = held_run(start, host, "--timeout", 5)
    assert process.wait() == 1
    assert rows_in(Path("out"))[1]["cause"] == "time"
    eventually(lambda: all(map(is_gone, family)))
    assert not list(scratch.iterdir())
    host.release.set()
    assert column(screen(*targets), "cause") == [None] * 3


def test_a_worker_that_dies_costs_one_row_which_can_be_redone(start, screen, host, scratch):
    process, family, targets = held_run(start, host)
    cloning_worker(process.pid).kill()
    assert process.wait() == 1
    eventually(lambda: all(map(is_gone, family)))
    assert not list(scratch.iterdir())
    host.release.set()
    before, kept = written(Path("out")), screen(*targets)
    assert column(kept, "reason") == [None, "The process that audited it was ended by SIGKILL.", None]
    assert column(screen(*targets, "--redo", "failed"), "cause") == [None] * 3
    assert [name for name, time in sorted(written(Path("out")).items()) if time != before[name]] == ["held"]


def test_a_killed_run_leaves_nothing_running_and_resumes(start, screen, host, scratch):
    process, family, targets = held_run(start, host)
    second = screen(*targets)
    assert (second.status, "Another screening is writing to out" in second.err) == (2, True)
    process.kill()
    process.wait()
    eventually(lambda: all(map(is_gone, family)) and not list(scratch.iterdir()))
    host.release.set()
    before, resumed = written(Path("out")), screen(*targets)
    assert "Keeping 1 result from before, with 2 to do" in resumed.err
    assert written(resumed.folder)["a"] == before["a"]
    assert contents(resumed.folder) == contents(screen(*targets, output="whole").folder)


def test_ctrl_c_stops_at_once_and_blames_no_submission(start, host, scratch):
    process, family, _ = held_run(start, host)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    eventually(lambda: all(map(is_gone, family)))
    assert not list(scratch.iterdir())
    assert list(written(Path("out"))) == ["a"]


def test_torn_and_missing_files_are_made_whole(screen):
    targets = [archive(f"{name}.zip") for name in "abc"]
    folder = screen(*targets).folder
    whole = contents(folder)
    for name in ("results.jsonl", "submissions/a/.record.json"):
        (folder / name).write_bytes(whole[Path(name)][:-30])
    (folder / "submissions/b/report.html").unlink()
    assert "with 2 to do" in screen(*targets).err
    assert contents(folder) == whole | {Path("edited/results.jsonl"): whole[Path("results.jsonl")][:-30]}


def test_only_what_has_changed_is_audited_again(screen, repository, tmp_path):
    study, policy = repository(PINNED), tmp_path / "policy.yaml"
    policy.write_bytes(POLICY.read_bytes())
    rows = [["id", "target", "locator", "note"], ["a", archive("a.zip"), DOI, ""], ["b", study, "", ""]]

    def redone():
        before = written(tmp_path / "out")
        done = screen(sheet(*rows), "--policy", policy, "--jobs", 1)
        changed = {name for name, time in written(done.folder).items() if time != before.get(name)}
        return sorted(changed), column(done, "outcome"), done

    assert redone()[:2] == (["a", "b"], ["met", "met"])
    rows[1][3] = "chased"
    changed, _, done = redone()
    assert (changed, done.rows[0]["columns"]["note"]) == ([], "chased")
    archive("a.zip", LOOSE)
    assert redone()[:2] == (["a"], ["not met", "met"])
    commit(study, {"more.py": "import yaml\n"})
    assert redone()[:2] == (["b"], ["not met", "not met"])
    policy.write_text(policy.read_text().replace("min-level: L1", "min-level: L0"))
    assert redone()[:2] == (["a", "b"], ["met", "met"])
    rows[1][2] = ""
    assert redone()[:2] == (["a"], ["not met", "met"])

    withdrawn = rows.pop()
    assert "no-longer-listed" in redone()[2].err
    assert list(written(tmp_path / "out")) == ["a"]
    rows.append(withdrawn)
    assert "with 0 to do" in redone()[2].err


def test_a_folder_with_other_files_is_left_alone(screen, tmp_path):
    write(tmp_path / "out", {"index.html": "mine"})
    done = screen(archive("a.zip"))
    assert (done.status, "not from a screening" in done.err) == (2, True)
    assert list(done.folder.iterdir()) == [done.folder / "index.html"]
    assert (done.folder / "index.html").read_text() == "mine"


def test_the_output_may_lie_among_the_archives(screen):
    archive("in/a.zip")
    for _ in range(2):
        assert column(screen("in", output="in/results"), "submission") == ["a"]
