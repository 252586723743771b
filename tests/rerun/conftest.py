import json

import pytest

from reprolint.rerun.sandbox import find_bubblewrap
from reprolint.support.errors import UsageError


@pytest.fixture(scope="session")
def _sandbox():
    try:
        find_bubblewrap()
    except UsageError:
        pytest.skip("bubblewrap is absent, or may not make namespaces")


@pytest.fixture
def rerun(cli, _sandbox):
    """The record of a re-run, with its exit status."""

    def run(*words):
        done = cli("rerun", *words, "--engine", "local", "--format", "json")
        assert done.out, done.err
        return json.loads(done.out) | {"status": done.status}

    return run
