"""Each test runs its program in a fresh CPython, with our modules ahead of the standard ones."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture
def evaluate(tmp_path):
    """Runs `program`, and gives the value of `expression` after a trip through JSON."""

    def run(program, expression):
        source = f"{dedent(program)}\nimport json\nprint('\\n' + json.dumps({expression}))"
        path = os.pathsep.join([str(ASSETS / "python"), str(ASSETS)])
        done = subprocess.run(
            [sys.executable, "-B", "-W", "error::UserWarning", "-c", source],
            env=os.environ | {"PYTHONPATH": path},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return run
