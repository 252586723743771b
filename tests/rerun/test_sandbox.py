"""Studies of our own that try what a run must not be able to do."""

import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.usefixtures("_sandbox")


def trying(code):
    return {
        "fit.py": f"import os, socket\ntry:\n    {code}\n    said = 'yes'\n"
        "except (OSError, KeyError):\n    said = 'no'\nopen('said.txt', 'w').write(said)\n",
        "said.txt": "no",
    }


def is_running(word):
    return any(word in (each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))


@pytest.mark.parametrize(
    "code",
    [
        "open('{home}/notes.txt').read()",
        "open('{home}/new.txt', 'w')",
        "open('{neighbour}/data.csv').read()",
        "os.environ['STUDY_TOKEN']",
        "socket.create_connection(('127.0.0.1', {port}), 2)",
    ],
)
def test_only_an_unconfined_run_gets_out(rerun, repository, tmp_path, monkeypatch, code):
    (home := tmp_path / "home").mkdir()
    (home / "notes.txt").write_text("mine")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("STUDY_TOKEN", "made-up")
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {"home": home, "neighbour": repository({"data.csv": "1"}), "port": server.getsockname()[1]}
        root = repository(trying(code.format(**places)))
        assert rerun(root)["outcome"] == "reproduced"
        assert not (home / "new.txt").exists()
        assert rerun(root, "--no-sandbox")["outcome"] == "differs"


def test_the_network_is_there_on_request(rerun, repository):
    with socket.create_server(("127.0.0.1", 0)) as server:
        record = rerun(repository(trying(f"socket.create_connection({server.getsockname()}, 2)")), "--network")
    assert (record["outcome"], record["network"]) == ("differs", True)


def test_an_output_that_is_a_link_out_of_the_copy_is_not_opened(rerun, repository, tmp_path):
    (tmp_path / "mine.txt").write_text("private words")
    code = f"import os\nopen('t.txt', 'w')\nos.remove('t.txt')\nos.symlink({str(tmp_path / 'mine.txt')!r}, 't.txt')\n"
    record = rerun(repository({"fit.py": code, "t.txt": "1"}))
    assert record["outcome"] == "differs"
    assert "private" not in str(record)


@pytest.mark.parametrize("flags", [(), ("--no-sandbox",)])
def test_nothing_outlives_the_run(rerun, repository, flags):
    seconds = f"60.{time.time_ns()}"
    rerun(
        repository(
            {"fit.py": f"import subprocess\nsubprocess.Popen(['sleep', '{seconds}'], start_new_session=True)\n"}
        ),
        *flags,
    )
    assert not is_running(seconds)


@pytest.mark.parametrize(
    ("code", "flags", "words"),
    [
        ("", ("--timeout", "0.5"), "limit of 0.5 seconds"),
        ("x = b'1' * 300_000_000", ("--max-memory", "100"), "limit of 100 MB"),
    ],
)
def test_limits(rerun, repository, code, flags, words):
    record = rerun(repository({"fit.py": f"import time\n{code}\ntime.sleep(60)\n"}), *flags)
    assert record["outcome"] == "failed"
    assert words in record["failure"]["message"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing_behind(repository, tmp_path, monkeypatch, number):
    seconds = f"60.{time.time_ns()}"
    code = f"import subprocess\nopen('t.txt', 'w')\nprint('begun')\nsubprocess.run(['sleep', '{seconds}'])\n"
    root = repository({"fit.py": code, "t.txt": "1"})
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    with subprocess.Popen([sys.executable, "-m", "reprolint", "rerun", root], stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if b"begun" in line)
        process.send_signal(number)
        assert process.wait(20) == 128 + number
    assert (is_running(seconds), list(temporary.iterdir()), (root / "t.txt").read_text()) == (False, [], "1")
