"""Each case runs in a process of its own, since a test runner may have threads, and then nothing is forked."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import reprolint

PRELUDE = """
import json, os, signal, sys, threading, time
from reprolint.support import forks
os.sched_getaffinity = lambda _: {0, 1, 2}
parent = os.getpid()
"""


def run(code, *arguments):
    command = [sys.executable, "-W", "error", "-c", PRELUDE + textwrap.dedent(code), *arguments]
    done = subprocess.run(command, cwd=Path(reprolint.__file__).parent.parent, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)


def test_tasks_are_shared_out_and_answered_in_order():
    answers = run("""
        meeting = os.pipe()
        def task(number):
            # The parent goes on only once a copy has had a task.
            os.write(meeting[1], b"." * 300) if os.getpid() != parent and number < 9 else None
            os.read(meeting[0], 1) if os.getpid() == parent and number < 2 else None
            return number, os.getpid()
        print(json.dumps(forks.spread([lambda n=n: task(n) for n in range(300)], 3)))
    """)
    assert [number for number, _ in answers] == list(range(300))
    assert len({process for _, process in answers}) > 1


@pytest.mark.parametrize(
    ("before", "in_a_copy"),
    [
        ("", "os.kill(os.getpid(), signal.SIGKILL)"),
        ("", "1 / 0"),
        ("", "sys.exit(1)"),
        ("", "lambda: 'this cannot be pickled'"),
        ("signal.signal(signal.SIGCHLD, signal.SIG_IGN)", "'done'"),
        ("del os.fork", "'forked'"),
        ("os.fork = lambda: os.close(-1)", "'forked'"),
        ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", "'forked'"),
    ],
)
def test_what_no_copy_delivers_is_done_by_the_parent(before, in_a_copy):
    answers = run(f"""
        {before}
        def task():
            time.sleep(0.005)
            return "done" if os.getpid() == parent else {in_a_copy}
        print(json.dumps(forks.spread([task] * 20, 3)))
    """)
    assert answers == ["done"] * 20


def test_a_copy_ends_with_the_work_that_it_was_for():
    assert run("""
        with forks.aside(lambda: time.sleep(600)):
            pass
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            print("true")
    """)


@pytest.mark.parametrize(
    ("staged", "more"),
    [("", {}), ("--staged", {"SHA256SUMS": "<sha256:fit.R>  fit.R\n"}), ("", {"dvc.lock": "[", "renv.lock": "{"})],
)
def test_a_report_from_several_processes_is_that_from_one(repository, staged, more):
    filler = "".join(f"def step{number}(values):\n    return sum(values) + {number}\n" for number in range(200))
    files = {f"part{number}.py": f"import random, glob\n{filler}random.random()\n" for number in range(45)}
    files |= {"broken.ipynb": "{", "fit.R": "read.csv('/home/example/x.csv')\n", "examples/old.py": "import scipy\n"}
    files |= {"load.R": "read.csv('untracked.csv')\n", **more}
    root = repository(files, like=["python-l1"], uncommitted={"untracked.csv": "a\n"})
    forked, report = run(
        """
        import reprolint
        forked = []
        os.register_at_fork(after_in_parent=lambda: forked.append(1))
        report = reprolint.audit(sys.argv[1], staged=bool(sys.argv[2]), cache=False)
        print(json.dumps([len(forked), report.to_dict()]))
        """,
        root,
        staged,
    )
    assert forked >= 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("reprolint.support.forks.cores", lambda: 1)
        assert report == reprolint.audit(root, staged=bool(staged), cache=False).to_dict()
