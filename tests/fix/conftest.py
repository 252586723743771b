import os
from types import SimpleNamespace

import pytest

from reprolint.cli import fix as command
from tests.fix.servers import Index, TokenService, docker_registry, push, wheel
from tests.remote.conftest import _loopback_only, pauses  # noqa: F401

IMAGES = (
    "library/python:3.12",
    "library/python:3.11-slim",
    "rocker/r-ver:4.4.2",
    "library/docker:28",
    "lab/tools:latest",
)


@pytest.fixture(autouse=True)
def index(monkeypatch, tmp_path):
    """Every test's only index, and its Docker Hub unless it asks for a registry. The packages are stand-ins."""
    for name in [name for name in os.environ if name.startswith(("UV_", "PIP_", "CONDA_", "VIRTUAL_ENV"))]:
        monkeypatch.delenv(name)
    with Index() as server:
        code = "from example_cells import cell\ndef tabulate(values): return ','.join(map(cell, values))\n"
        needs = ["example-cells", "wcwidth; extra == 'wide'", "colorama; sys_platform == 'win32'"]
        for day, version in (("2023-01-10", "1.0"), ("2024-01-10", "2.0"), ("2025-01-10", "3.0")):
            server.publish(day, *wheel("tabulate", version, code, needs))
        for name in ("example-cells", "wcwidth", "colorama", "numpy", "lab-tools"):
            server.publish("2022-01-10", *wheel(name, "0.1", "cell = repr\n"))
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
        monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv-cache"))
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("REPROLINT_HUB_MIRROR", server.url)
        monkeypatch.setenv("REPROLINT_CRAN_SNAPSHOTS", f"{server.url}/files/cran")
        for tool in ("CONDA", "MAMBA"):
            monkeypatch.setenv(f"{tool}_CHANNEL_ALIAS", f"{server.url}/files")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        # Whatever else a tool would ask for comes here too, and is refused.
        monkeypatch.setenv("HTTPS_PROXY", server.url)
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-06-01T12:00:00Z")
        monkeypatch.setattr(command, "installed_from", lambda: None)
        yield server


@pytest.fixture(scope="session")
def _registries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("registry")
    with (
        TokenService(folder) as tokens,
        docker_registry(folder) as plain,
        docker_registry(folder, tokens.auth) as locked,
    ):
        digests = {image: push(plain, *image.split(":")) for image in (*IMAGES, "private/study:1")}
        yield SimpleNamespace(plain=plain, with_tokens=locked, tokens=tokens, digests=digests)


@pytest.fixture
def registry(_registries, monkeypatch):
    monkeypatch.setenv("REPROLINT_HUB_MIRROR", _registries.plain)
    return _registries


@pytest.fixture
def fix(cli):
    """fix(root, ...) writes the fixes. What it says is on one line, since it is wrapped for the terminal."""

    def run(root, *arguments):
        done = cli("fix", root, "--write", *arguments)
        done.said = " ".join(done.err.split())
        return done

    return run
