"""Submissions to screen, a git host on loopback, and ways to look at what a screening left."""

import csv
import json
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import psutil

from tests.loopback import serving
from tests.support import CHECKOUT, git

POLICY = CHECKOUT / "examples" / "policies" / "pinned-packages.yaml"
DOI = "10.5555/0001"
PINNED = {"README.md": "# Study\n", "analysis.py": "import six\n", "requirements.txt": "six==1.16.0\n"}
LOOSE = PINNED | {"requirements.txt": "six\n"}
UNSEEDED = PINNED | {"analysis.py": "import random\nimport six\n\nprint(random.random())\n"}


def archive(path, files=PINNED):
    Path(path).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return path


def sheet(*rows):
    with Path("list.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "list.csv"


def rows_in(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def table_in(folder, separator=","):
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def column(done, field):
    return [row[field] for row in done.rows]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != ".reprolint-screening")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def written(folder):
    """When each submission's letter was written."""
    return {path.parent.name: path.stat().st_mtime_ns for path in folder.glob("submissions/*/letter.txt")}


def eventually(condition):
    deadline = time.monotonic() + 90
    while not (answer := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return answer


def descendants(pid):
    return psutil.Process(pid).children(recursive=True)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def cloning_worker(pid):
    """The descendant of `pid` that has started a clone."""
    for process in descendants(pid):
        with suppress(psutil.Error):
            if "clone" in process.cmdline():
                return process.parent()
    return None


@contextmanager
def git_host(folder, source):
    """`public` clones, `private` asks for a password, and `held` waits for `release`, setting `asked`."""
    folder.mkdir()
    for name in ("public.git", "held.git"):
        git(folder, "clone", "-q", "--bare", str(source), name)
        git(folder / name, "update-server-info")
    handler = partial(_Handler, directory=folder)
    with serving(handler, asked=threading.Event(), release=threading.Event(), handle_error=lambda *_: None) as host:
        host.public, host.private, host.held = (f"{host.url}/{name}.git" for name in ("public", "private", "held"))
        try:
            yield host
        finally:
            host.release.set()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/private"):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="git"')
            self.end_headers()
            return
        if self.path.startswith("/held"):
            self.server.asked.set()
            self.server.release.wait()
        super().do_GET()

    def log_message(self, *words):
        pass
