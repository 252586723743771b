import hashlib
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from reprolint.support.resources import SCHEMAS
from tests.attempts.lab import claim
from tests.support import commit, git, write

IN_FILE = claim("a", extract={"file": "committed.json", "key": "a"})


@contextmanager
def process(*words):
    variables = os.environ | {"PYTHONPATH": str(SCHEMAS.parent)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, *map(str, words)], env=variables, start_new_session=True, **pipes
    ) as running:
        try:
            yield running
        finally:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)


def waiting_run(lab):
    return process("-m", "reprolint", "attempt", "run", lab.folder, "--", "sh", "-c", "echo a=10; read line")


def stored(lab, digest):
    return (lab.folder / "artifacts" / digest).read_bytes()


def test_the_command_runs_as_typed_with_no_shell(lab):
    lab.start()
    done = lab.ok("run", "--", "printf", "%s|", "$HOME", "--", "; touch x", "*", "--claim")
    assert done.out == "$HOME|--|; touch x|*|--claim|"
    assert stored(lab, lab.report()["runs"][0]["outputs"]["<stdout>"]) == done.out.encode()
    assert "no shell is used" in lab.do("run", "--", "echo a=10").err
    assert "goes after --" in lab.do("run", "echo", "a=10").err
    assert len(lab.report()["runs"]) == 1
    lab.ok("add", "note", "A name that is no UTF-8: \udce9")
    assert lab.report()["notes"] == ["A name that is no UTF-8: ?"]


@pytest.mark.parametrize(
    ("line", "observed"),
    [
        ("true", None),
        ("chmod +x committed.json", None),
        ("rm committed.json; mv ../old.json committed.json", None),
        ("ln -sf ../old.json committed.json", None),
        ("echo >> committed.json", None),
        ("""echo '{"a": 9.5}' > committed.json; false""", None),
        ("""echo '{"a": 9.5}' > committed.json""", "9.5"),
        ("""echo '{"a": 10}' > committed.json""", "10"),
    ],
)
def test_only_what_a_successful_run_wrote_counts(lab, line, observed):
    (old := lab.home / "old.json").write_text('{"a": 10}')
    os.utime(old, (1e9, 1e9))
    lab.start(IN_FILE)
    lab.shell(line)
    assert lab.report()["claims"][0]["observed"] == observed


def test_an_earlier_run_s_file_does_not_count_again(lab):
    lab.start(claim("a", extract={"file": "all.log", "pattern": r"a=(\S+)"}))
    lab.shell("echo a=10 > all.log", "--diagnostic")
    assert "did not write all.log" in lab.shell("true").err
    assert "no match" in lab.shell("echo more >> all.log").err
    assert "a: 3 misses 10" in lab.shell("echo a=3 >> all.log").err


def test_a_scored_run_needs_a_planned_commit_and_a_reason_for_each_change(lab):
    lab.start(IN_FILE)
    (lab.study / "committed.json").unlink()
    assert lab.shell("""echo '{"a": 9.5}' > committed.json""").status == 0
    assert lab.shell("true").status == 0
    for name in ("fit.sh", "data.csv"):
        (lab.study / name).write_text(f"echo {name}\n")
        assert f"differs from its commit in {name}" in lab.shell("true").err
        assert name in lab.ok("add", "deviation", "A path was mended.", "--impact", "minor").out
    lab.ok("run", "--", "sh", "fit.sh")
    start, end = (event["data"] for event in lab.events()[-2:])
    digest = hashlib.sha256(b"echo fit.sh\n").hexdigest()
    assert start["checkout"]["drivers"] == end["checkout"]["drivers"] == {"fit.sh": digest}
    assert (start["checkout"]["commit"], stored(lab, digest)) == (lab.primary, b"echo fit.sh\n")
    commit(lab.study)
    assert f"git checkout {lab.primary}" in lab.shell("true").err
    assert lab.shell("true", "--diagnostic").status == 0


def test_a_declared_driver_that_git_ignores_is_watched(lab):
    (lab.study / ".git" / "info" / "exclude").write_text("settings.ini\n")
    (lab.study / "settings.ini").write_text("seed=1\n")
    lab.start(drivers=[".\\settings.ini"])
    assert "settings.ini changed during the run" in lab.shell("echo seed=2 > settings.ini").err


def test_a_manifest_becomes_a_plan_and_its_command_is_never_run(lab):
    manifest = json.loads((SCHEMAS.parent / "examples/shade-claim/manifest.json").read_bytes())
    manifest |= {"code": {"repository": ".", "commit": lab.primary}, "entrypoint": {"command": "touch ran"}}
    (path := lab.home / "manifest.json").write_text(json.dumps(manifest))
    lab.ok("start", "--plan", path, "--results", "r.json", "--actor", "Example Institute")
    lab.shell("""echo '{"n_trays": 12, "gain_mm": 12.75, "gain_se_mm": 3.2}' > r.json""")
    assert lab.ok("finish").out.startswith("Partially reproduced")
    assert (lab.report()["actors"], git(lab.study, "status", "--short")) == (["Example Institute"], "?? r.json")
    ladder = lab.report()["ladder"]
    assert json.loads(stored(lab, ladder["report"]["sha256"]))["subject"]["commit"] == lab.primary


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_killed_run_loses_nothing_and_scores_nothing(lab, how):
    lab.start()
    before = lab.log.read_bytes()
    with waiting_run(lab) as running:
        # The output shows while the command still runs.
        assert running.stdout.readline() == b"a=10\n"
        assert "in progress" in lab.shell("true").err
        assert "in progress" in lab.do("finish").err
        lab.ok("add", "note", "Meanwhile")
        running.send_signal(how)
        running.wait()
    assert lab.log.read_bytes().startswith(before)
    assert lab.do("verify").status == 0
    lab.ok("finish")
    report = lab.report()
    assert (report["outcome"], report["notes"], report["runs"][0]["status"]) == ("Incomplete", ["Meanwhile"], None)
    assert stored(lab, report["runs"][0]["outputs"]["<stdout>"]) == b"a=10\n"


def unconfined(lab):
    """A sandbox has process ids of its own, and ends its processes by itself."""
    return "attempt", "run", lab.folder, "--no-sandbox", "--", "sh", "-c"


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, None])
def test_no_process_of_one_run_is_there_to_write_for_the_next(lab, how):
    lab.start(IN_FILE)
    orphan = "(sleep 60 & echo $!); read line"
    with process("-m", "reprolint", *unconfined(lab), orphan) as running:
        pid = int(running.stdout.readline())
        assert is_alive(pid)
        if how:
            running.send_signal(how)
        else:
            assert b"left running was stopped" in running.communicate(b"\n")[1]
        running.wait()
        if how == signal.SIGKILL:
            lab.shell("true")
        assert not is_alive(pid)


def test_a_command_that_ignores_the_request_to_end_is_killed(lab):
    lab.start()
    deaf = "trap '' TERM; env -i sleep 60 & echo $!; wait"
    with process("-m", "reprolint", *unconfined(lab), deaf) as running:
        pid = int(running.stdout.readline())
        running.terminate()
        running.wait()
        assert not is_alive(pid)
    assert lab.events()[-1]["type"] == "run-ended"


@pytest.mark.parametrize(
    ("cut", "notes"), [(1, ["Torn", "After"]), (40, ["After", "A line that a crash had torn was set aside."])]
)
def test_a_torn_last_line_loses_no_earlier_event(lab, cut, notes):
    lab.start()
    lab.play(["$ echo a=10", "add note Torn"])
    lab.log.write_bytes(lab.log.read_bytes()[:-cut])
    assert "is not whole" in lab.do("verify").out
    lab.play(["add note After", "finish", "verify"])
    assert (lab.report()["outcome"], lab.report()["notes"]) == ("Reproduced", notes)


def test_writers_at_once_keep_one_chain(lab):
    lab.start()
    code = """if True:
        import sys
        from reprolint.cli import attempt, main
        print(flush=True)
        sys.stdin.readline()
        sys.exit(max(main(["attempt", "add", sys.argv[1], "note", f"{sys.argv[2]}{n}"]) for n in range(8)))"""
    with process("-c", code, lab.folder, "a") as one, process("-c", code, lab.folder, "b") as other:
        one.stdout.readline(), other.stdout.readline()
        one.stdin.close(), other.stdin.close()
        assert (one.wait(), other.wait()) == (0, 0)
    lab.ok("verify")
    assert sorted(lab.report()["notes"]) == [f"{name}{n}" for name in "ab" for n in range(8)]


def test_a_version_managers_python_works_in_the_sandbox(lab, tmp_path, monkeypatch):
    write(tmp_path, {"manager/shims/python": f'#!/bin/sh\nexec {tmp_path}/manager/libexec/real "$@"\n'})
    write(tmp_path, {"manager/libexec/real": f'#!/bin/sh\nexec {sys.executable} "$@"\n'})
    (tmp_path / "manager/shims/python3").symlink_to("python")
    for name in ("shims/python", "libexec/real"):
        (tmp_path / "manager" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/manager/shims{os.pathsep}{os.environ['PATH']}")
    lab.start()
    assert lab.ok("run", "--", "python", "-c", "print('a=10')").out == "a=10\n"


@pytest.mark.parametrize("is_declared", [False, True])
def test_a_new_script_is_scored_only_once_it_is_explained(lab, is_declared):
    lab.start(drivers=["mended.sh"] * is_declared)
    (lab.study / "mended.sh").write_text("echo a=10\n")
    assert ("differs from its commit in mended.sh" in lab.do("run", "--", "sh", "mended.sh").err) != is_declared
    lab.play(["add deviation 'A row is dropped.' --impact minor", "run -- sh mended.sh", "finish"])
    assert "A row is dropped." in lab.cli("claim", "draft", "replication", lab.folder).out


def test_a_percentage_is_not_taken_for_a_share(lab):
    done = lab.do("start", "--plan", lab.plan(claim("a", kind="relative", value=5)))
    assert (done.status, lab.folder.exists()) == (2, False)
    assert "For 5%, write 0.05" in " ".join(done.err.split())
