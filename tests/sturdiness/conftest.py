import json
import os
import subprocess
import sys

import pytest

from reprolint.support.resources import RULES

MEMORY, SECONDS = 1500 * 2**20, 25
_CAPPED = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS}, {SECONDS}))
from reprolint.cli import main
sys.exit(main())
"""


@pytest.fixture
def python():
    """python("-m", "reprolint", cwd=..., LANG="C") is a finished process that can import this checkout."""

    def run(*arguments, cwd=RULES.parent, **variables):
        environment = os.environ | {"PYTHONPATH": str(RULES.parent)} | variables
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, timeout=600, check=False)

    return run


@pytest.fixture
def capped(python):
    """capped(target) is the audit in a process with little memory and processor time, and its `report`."""

    def run(target, *options):
        done = python("-c", _CAPPED, target, "--format", "json", "--no-cache", *options)
        assert done.returncode in (0, 1, 2), done.stderr.decode()[-2000:]
        done.report = json.loads(done.stdout or "null")
        return done

    return run
