"""Locks are restored with the real installers, from a repository on loopback."""

import json
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import write, zipped

FIT = "import tinystat\nopen('v.txt', 'w').write(tinystat.VERSION)\n"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


@pytest.fixture
def index(tmp_path, monkeypatch):
    folder = tmp_path / "index"
    for version in ("1.0", "2.0"):
        about = f"tinystat-{version}.dist-info"
        files = {
            "tinystat.py": f"VERSION = 'v{version}'\n",
            f"{about}/METADATA": f"Metadata-Version: 2.1\nName: tinystat\nVersion: {version}\n",
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/RECORD": "",
        }
        write(folder, {f"simple/tinystat/tinystat-{version}-py3-none-any.whl": zipped(files)})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        server.asked, server.folder, server.address = [], folder, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.address}/simple")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield server
        server.shutdown()


PROJECT = '[project]\nname = "study"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ["tinystat"]\n'
LOCKS = {
    "requirements": {"requirements.txt": "tinystat==1.0\n"},
    "poetry": {"pyproject.toml": PROJECT, "poetry.lock": '[[package]]\nname = "tinystat"\nversion = "1.0"\n'},
    "pipenv": {"Pipfile.lock": json.dumps({"_meta": {}, "default": {"tinystat": {"version": "==1.0"}}})},
}


@pytest.mark.parametrize("files", LOCKS.values(), ids=LOCKS)
def test_the_locked_version_runs_and_is_restored_once(rerun, repository, index, files):
    root = repository({"fit.py": FIT, "v.txt": "v1.0", **files})
    record = rerun(root)
    assert (record["outcome"], record["environment"]["packages"]) == ("reproduced", {"tinystat": "1.0"}), record
    index.asked.clear()
    assert (rerun(root)["outcome"], index.asked) == ("reproduced", [])


def test_a_lock_that_uv_wrote(rerun, repository, index, tmp_path):
    write(tmp_path / "made", {"pyproject.toml": PROJECT})
    subprocess.run(["uv", "lock", "--no-config", "-q", "-P", "tinystat==1.0"], cwd=tmp_path / "made", check=True)
    files = {"pyproject.toml": PROJECT, "uv.lock": (tmp_path / "made/uv.lock").read_text()}
    record = rerun(repository({"fit.py": FIT, "v.txt": "v1.0", **files}))
    assert record["outcome"] == "reproduced", record


def test_a_study_cannot_change_the_environment_that_others_share(rerun, repository, index):
    vandal = "import tinystat\nopen(tinystat.__file__, 'w').write('VERSION = \"changed\"')\n"
    assert rerun(repository({"fit.py": vandal, **LOCKS["requirements"]}))["outcome"] == "failed"
    assert rerun(repository({"fit.py": FIT, "v.txt": "v1.0", **LOCKS["requirements"]}))["outcome"] == "reproduced"


def test_a_version_that_the_index_lacks(rerun, repository, index):
    record = rerun(repository({"fit.py": FIT, "requirements.txt": "tinystat==3.0\n"}))
    assert record["outcome"] == "setup-failed"
    assert "tinystat==3.0" in record["failure"]["last_words"]


def test_the_password_of_an_index_is_not_the_studys_to_see(rerun, repository, index, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", index.address.replace("//", "//me:made-up@") + "/simple")
    code = "import os, tinystat\nopen('v.txt', 'w').write(str('made-up' in str(os.environ)))\n"
    assert rerun(repository({"fit.py": code, "v.txt": "False", **LOCKS["requirements"]}))["outcome"] == "reproduced"


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_renv(rerun, repository, index):
    contrib = index.folder / "src/contrib"
    about = "Package: tinystat\nVersion: 1.0\nTitle: T\nDescription: T.\nLicense: MIT\n"
    about += "Author: L\nMaintainer: L <l@example.org>\n"
    write(
        contrib,
        {
            "tinystat/DESCRIPTION": about,
            "tinystat/NAMESPACE": "export(half)\n",
            "tinystat/R/a.R": "half <- function(x) x / 2\n",
        },
    )
    shutil.make_archive(contrib / "tinystat_1.0", "gztar", contrib, "tinystat")
    write(contrib, {"PACKAGES": "Package: tinystat\nVersion: 1.0\n"})
    lock = {
        "R": {"Version": "4.0.0", "Repositories": [{"Name": "CRAN", "URL": index.address}]},
        "Packages": {
            "tinystat": {"Package": "tinystat", "Version": "1.0", "Source": "Repository", "Repository": "CRAN"}
        },
    }
    files = {
        "fit.R": 'writeLines(format(tinystat::half(3)), "h.txt")\n',
        "h.txt": "1.5\n",
        "renv.lock": json.dumps(lock),
    }
    record = rerun(repository(files))
    assert (record["outcome"], record["environment"]["packages"].get("tinystat")) == ("reproduced", "1.0"), record
    assert "the lock records R 4.0.0" in record["notes"][0]
