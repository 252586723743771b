import base64
import socket
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from reprolint.snapshot import clone as cloning
from reprolint.snapshot import open_snapshot
from reprolint.support.errors import UsageError
from tests.loopback import serving
from tests.snapshot.helpers import clone, files, origin
from tests.support import git


class PrivateForge(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"me:hunter2").decode():
            super().do_GET()
        else:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="forge"')
            self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def _leaves_nothing_behind(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield
    assert not list((tmp_path / "scratch").iterdir())


@pytest.fixture
def forge(repository, tmp_path):
    git(clone(repository({"a.py": "1"}), "paper.git", "--bare"), "update-server-info")
    with serving(partial(PrivateForge, directory=tmp_path)) as server:
        yield f"127.0.0.1:{server.server_port}"


def test_a_file_url(repository):
    root = repository({"a.py": "1"}, later=[{"a.py": "2"}], uncommitted={"a.py": "3"})
    assert (files(root.as_uri()), files(root.as_uri(), rev="main~")) == ({"a.py": "2"}, {"a.py": "1"})
    with pytest.raises(UsageError, match="no commit named"):
        open_snapshot(root.as_uri(), rev="v9")


def test_credentials_open_the_repository_and_are_not_kept(forge):
    url = f"http://me:hunter2@{forge}/paper.git"
    assert files(url) == {"a.py": "1"}
    assert (origin(url).name, origin(url).remote) == ("paper", f"http://{forge}/paper.git")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://{}/paper.git", "it is private"),
        ("http://me:hunter3@{}/paper.git", "it is private"),
        ("http://me:hunter2@{}/absent.git", "not found"),
        ("http://me:hunter2@{}/absent.git?token=hunter2", "not found"),
    ],
)
def test_a_failure_asks_nothing_and_shows_no_password(forge, url, reason):
    with pytest.raises(UsageError, match=reason) as failure:
        open_snapshot(url.format(forge))
    assert "hunter" not in str(failure.value)


def test_a_silent_server_meets_the_time_limit(monkeypatch):
    monkeypatch.setattr(cloning, "SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(UsageError, match="took over"):
        open_snapshot(f"http://127.0.0.1:{silent.getsockname()[1]}/paper.git")


@pytest.mark.parametrize("target", ["--upload-pack=touch ran", "ext::touch ran"])
def test_an_option_or_helper_is_no_url(target):
    with pytest.raises(UsageError, match="does not exist"):
        open_snapshot(target)
