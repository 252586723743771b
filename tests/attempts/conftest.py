import pytest

from tests.attempts.lab import Lab


@pytest.fixture
def lab(tmp_path, cli, monkeypatch):
    made = Lab(tmp_path, cli)
    monkeypatch.chdir(made.study)
    return made
