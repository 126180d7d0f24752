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


def suite(folder, *pairs):
    """Stored tests, from (input, answer) pairs of text or bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, pair in enumerate(pairs, 1):
        for suffix, content in zip((".in", ".ans"), pair, strict=True):
            data = content if isinstance(content, bytes) else content.encode()
            (folder / f"{number}{suffix}").write_bytes(data)
    return folder


def judged(name, source, *options, input="", answer="ok\n"):
    """How one program fares on one test."""
    program = write(Path(name), source)
    tests = suite(Path("tests"), (input, answer))
    return result_of("test", program, "--tests", tests, *options)["submissions"][0]


def started(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **options)


def saved_results(out="propjudge-out"):
    return [json.loads(path.read_text()) for path in sorted(Path(out).glob("*/result.json"))]


def descendants(pid):
    try:
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return []
    return [found for child in map(int, children) for found in (child, *descendants(child))]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def doubling_scripts():
    """A tiny problem as plain scripts: print twice the number, which is from 1 to 1000."""
    write(
        Path("gen.py"),
        "import random, sys; random.seed(sys.argv[-1]); print(random.randint(1, 1000))",
    )
    write(Path("ref.py"), "print(2 * int(input()))")
    return "--gen", "gen.py", "--ref", "ref.py"
