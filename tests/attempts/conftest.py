from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.attempts.lab import Lab


@pytest.fixture
def lab(tmp_path, cli, monkeypatch):
    made = Lab(tmp_path, cli)
    monkeypatch.chdir(made.study)
    clock = SimpleNamespace(now=lambda zone: datetime.now(zone) - timedelta(made.days_ago))
    monkeypatch.setattr("reprolint.attempts.log.datetime", clock)
    return made
