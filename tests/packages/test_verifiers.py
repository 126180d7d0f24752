"""Exported packages, put through the other judges' own tools."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from propjudge import Problem
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.export import export
from propjudge._parts.resolve import resolve
from support import need, propjudge, write

pytestmark = pytest.mark.verifiers
bundled = pytest.mark.parametrize("name", ["hotel", "opttile", "tile"])
# The tools want accepted solutions well within the limit, even when the machine is busy.
GENEROUS_SECONDS = "4"


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    @functools.cache
    def generate(name):
        folder = tmp_path_factory.mktemp("suites") / name
        propjudge("generate", "-p", name, "--out", folder, status=0, timeout=900)
        return folder

    return generate


def exported(name, format, suite):
    propjudge("export", "-p", name, "--format", format, "--out", name, "--tests", suite, status=0)
    return Path(name).absolute()


def run(program, *arguments, cwd=None):
    # The tools keep builds and settings in these folders, where other runs must not find them.
    private = Path("tool-files").absolute()
    private.mkdir(exist_ok=True)
    done = subprocess.run(
        [need(program), *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "TMPDIR": str(private), "XDG_CONFIG_HOME": str(private)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def verifyproblem(package):
    need("pypy3")
    parts = ["config", "data", "graders", "submissions", "validators"]
    report = run("verifyproblem", package, "-j", os.cpu_count() or 1, "-p", *parts)
    assert "tested: 0 errors" in report
    assert report.count(" OK") == len(list(package.glob("submissions/*/*"))), report


def bapctools(package):
    need("pypy3")
    run("bt", "validate", "-B", cwd=package)
    report = run("bt", "run", "-B", "--time-limit", GENEROUS_SECONDS, cwd=package)
    assert all(path.name in report for path in package.glob("submissions/*/*")), report


def dmoj_verdicts(package, submission):
    """dmoj-cli exits with 0 whatever happens, so this reads what it prints."""
    runtime = {"g++17": need("g++"), "python3": os.path.realpath(sys.executable)}
    config = {"problem_storage_globs": [str(package.parent / "*")], "runtime": runtime}
    write(Path("judge.yml"), yaml.safe_dump(config))
    report = run(
        *("dmoj-cli", "-c", "judge.yml", "--no-ansi", "-e", "CPP17,PY3", "--", "submit"),
        *(package.name, "PY3", submission, "-tl", GENEROUS_SECONDS, "-ml", 256 * 1024),
    )
    verdicts = re.findall(r"^Test case +\d+ (\S+)", report, re.MULTILINE)
    assert len(verdicts) == len(list(package.glob("data/*/*.in"))), report
    return set(verdicts) - {"--"}  # What follows a failed sample is skipped.


def dmoj(package):
    accepted = min(package.glob("submissions/accepted/*.py"))
    wrong = min(package.glob("submissions/wrong_answer/*.py"))
    assert dmoj_verdicts(package, accepted) == {"AC"}
    assert "WA" in dmoj_verdicts(package, wrong)


TOOLS = {"icpc-legacy": verifyproblem, "icpc": bapctools, "dmoj": dmoj}


@pytest.mark.parametrize("format", TOOLS)
@bundled
def test_a_bundled_problem_passes(name, format, suite):
    TOOLS[format](exported(name, format, suite(name)))


HEADER = """
    #include <fstream>
    #include <iostream>
    #include <sstream>
    #include <string>
    inline std::string all(std::istream &&in) {
        std::ostringstream text;
        text << in.rdbuf();
        return text.str();
    }
"""
PROGRAMS = {
    "testlib": """
        int main(int, char **v) { return all(std::ifstream(v[2])) != all(std::ifstream(v[3])); }
    """,
    "icpc": """
        int main(int, char **v) {
            std::ifstream answer(v[2]);
            std::string wanted, found, extra;
            answer >> wanted;
            return std::cin >> found && found == wanted && !(std::cin >> extra) ? 42 : 43;
        }
    """,
}


@pytest.mark.parametrize("format", TOOLS)
@pytest.mark.parametrize("convention", PROGRAMS)
def test_a_problem_made_of_programs_passes(convention, format):
    write(Path("mine/io.h"), HEADER)
    checker = write(Path("mine/check.cpp"), '#include "io.h"' + PROGRAMS[convention])
    source = "import sys\nsys.exit(0 if sys.stdin.buffer.read() in (b'1\\n', b'2\\n') else 3)"
    write(Path("mine/wrong_answer/echo.py"), "print(input())")
    problem = Problem(
        name="twice",
        statement="Double `n`.",
        reference=write(Path("mine/twice.py"), "print(2 * int(input()))"),
        validator=Script(write(Path("mine/valid.py"), source), (), "testlib"),
        checker=Script(checker, (), convention),
        solutions=Path("mine"),
    )
    tests = [ExportTest("1", "1\n", "2\n", True), ExportTest("2", "2\n", "4\n", False)]
    with Executor() as executor:
        source = ExportProblem(resolve(problem, executor), executor)
        export(source, tests, Limits(), format, Path("twice"), force=False)
    TOOLS[format](Path("twice").absolute())


PLUGIN = """
    from dataclasses import dataclass
    from itertools import pairwise
    from pathlib import Path

    from hypothesis import strategies as st

    from propjudge import Problem, Reader

    @dataclass
    class Case:
        n: int

    def parse(reader):
        return Case(reader.integer("n", 1, 99))

    def solve(text):
        return f"{2 * int(text)}\\n"

    def check(input, output, answer):
        reader = Reader(output)
        found = Case(reader.integer("m", 2, 198))
        return None if found == Case(int(answer)) and reader.at_end() else "wrong"

    def render(n):
        match n:
            case int():
                return f"{n}\\n"

    problem = Problem(
        name="twice",
        statement="Double `n`.",
        samples=[("1\\n", "2\\n")],
        edge_cases=[render(b - a) for a, b in pairwise([1, 3, 9])],
        generators=st.integers(1, 99).map(render),
        parse=parse,
        reference=solve,
        checker=check,
        solutions=Path(__file__).parent,
    )
"""


@pytest.mark.parametrize("format", TOOLS)
def test_a_problem_made_of_functions_passes(format):
    write(Path("mine/wrong_answer/echo.py"), "print(input())")
    plugin = write(Path("mine/plugin.py"), PLUGIN)
    propjudge("export", "-p", plugin, "--format", format, "--out", "twice", "--count", 4, status=0)
    TOOLS[format](Path("twice").absolute())
