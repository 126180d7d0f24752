"""Helpers that the tests share."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOLUTIONS = ROOT / "solutions"
COMMAND = [sys.executable, "-P", "-m", "propjudge"]


def missing(why):
    """Skip on a developer's machine; fail in CI, which must run everything."""
    if os.environ.get("CI"):
        pytest.fail(why)
    pytest.skip(why)


def need(program):
    """The path of an outside program that the test needs."""
    return shutil.which(program) or missing(f"{program} is not installed")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def propjudge(*arguments, status=None, **options):
    """Run the command line as a user would, and check its exit status."""
    options = {"capture_output": True, "text": True, "timeout": 300, **options}
    done = subprocess.run([*COMMAND, *map(str, arguments)], **options)
    assert status is None or done.returncode == status, (done.returncode, done.stdout, done.stderr)
    return done


def result_of(*arguments, **options):
    done = propjudge(*arguments, "--json", **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
