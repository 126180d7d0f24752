"""Exported packages, put through the other judges' own tools."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from packages import contest_programs

from propjudge import Problem
from propjudge._execution.executor import Executor
from propjudge._model.result import Limits
from propjudge._model.script import Script
from propjudge._packages.definitions import ExportProblem, ExportTest
from propjudge._packages.export import export
from propjudge._parts.resolve import resolve
from support import ROOT, need, propjudge, write

pytestmark = pytest.mark.verifiers
bundled = pytest.mark.parametrize("name", ["hotel", "opttile", "tile"])
# The tools want accepted solutions well within the limit, even when the machine is busy.
GENEROUS_SECONDS = "4"
EXAMPLES = {"besttrade": "best_trade", "heavycoin": "heavy_coin", "postcard": "postcard"}
CREDITS = "--author", "First Author & Second Author", "--license", "CC-BY-SA"


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    @functools.cache
    def generate(name):
        folder = tmp_path_factory.mktemp("suites") / name
        options = ["--count", 9] * (name in EXAMPLES)
        propjudge(
            "generate", "-p", problem_of(name), "--out", folder, *options, status=0, timeout=900
        )
        return folder

    return generate


def problem_of(name):
    return ROOT / "examples" / EXAMPLES[name] / "problem.py" if name in EXAMPLES else name


def exported(name, format, suite):
    options = "--format", format, "--out", name, "--tests", suite
    propjudge("export", "-p", problem_of(name), *options, *CREDITS, status=0, timeout=900)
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
    return report


def problemtools_results(package):
    found = re.findall(r"/(\w+)\.py \(.* OK: (\w+(?: \([\d.]+\))?)", verifyproblem(package))
    return dict(found)


def bapctools(package):
    need("pypy3")
    # One such check guesses who speaks first by giving the interactor a tenth of a second to start.
    is_interactive = "interactive" in (package / "problem.yaml").read_text()
    run("bt", "validate", "-B", *["--no-test-case-sanity-checks"] * is_interactive, cwd=package)
    report = run("bt", "run", "-B", "--time-limit", GENEROUS_SECONDS, cwd=package)
    assert all(path.name in report for path in package.glob("submissions/*/*")), report


def dmoj_report(package, submission, seconds=GENEROUS_SECONDS):
    """dmoj-cli exits with 0 whatever happens, so tests read what it prints."""
    runtime = {"g++20": need("g++"), "python3": os.path.realpath(sys.executable)}
    config = {"problem_storage_globs": [str(package.parent / "*")], "runtime": runtime}
    write(Path("judge.yml"), yaml.safe_dump(config))
    return run(
        *("dmoj-cli", "-c", "judge.yml", "--no-ansi", "-e", "CPP20,PY3", "--", "submit"),
        *(package.name, "PY3", submission, "-tl", seconds, "-ml", 256 * 1024),
    )


def verdicts_in(report):
    return re.findall(r"^ *Test case +\d+ (\S+)", report, re.MULTILINE)


def dmoj_verdicts(package, submission):
    verdicts = verdicts_in(report := dmoj_report(package, submission))
    assert len(verdicts) == len(list(package.glob("data/*/*.in"))), report
    return set(verdicts) - {"--"}  # What follows a failed sample is skipped.


def dmoj_score(package, submission, seconds=GENEROUS_SECONDS):
    """Add up the batches that it passes, as the site does."""
    batches = yaml.safe_load((package / "init.yml").read_text())["test_cases"]
    reports = dmoj_report(package, submission, seconds).split("Batch #")[1:]
    passed = [set(verdicts_in(report)) == {"AC"} for report in reports]
    return sum(batch["points"] for batch, ok in zip(batches, passed, strict=True) if ok)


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


def test_problemtools_gives_the_scored_example_its_scores(suite):
    results = problemtools_results(exported("besttrade", "icpc-legacy", suite("besttrade")))
    assert results["lowest_so_far"] == "AC (100)"
    assert (results["any_order"], results["every_pair"]) == ("AC (20)", "AC (30)")


def test_dmoj_gives_the_scored_example_its_scores(suite):
    package = exported("besttrade", "dmoj", suite("besttrade"))
    expected = {"lowest_so_far": 100, "any_order": 20, "every_pair": 30}
    paths = {path.stem: path for path in package.glob("submissions/*/*.py")}
    assert {name: dmoj_score(package, paths[name]) for name in expected} == expected


@pytest.mark.parametrize("format", TOOLS)
def test_the_interactive_example_passes(format, suite):
    package = exported("heavycoin", format, suite("heavycoin"))
    TOOLS[format](package)
    if format == "dmoj":
        leaves_early = write(Path("early.py"), "pass")
        assert dmoj_verdicts(package, leaves_early) == {"WA"}
        assert dmoj_verdicts(package, write(Path("crashes.py"), "1 / 0")) == {"IR"}
        never_answers = write(Path("waits.py"), "input(); input()")
        assert set(verdicts_in(dmoj_report(package, never_answers, seconds=0.5))) == {"TLE", "--"}


def test_the_multi_pass_example_passes_bapctools(suite):
    bapctools(exported("postcard", "icpc", suite("postcard")))


def doubling_problem(format, *options, scored=False):
    write(Path("mine/accepted/twice.py"), "print(2 * int(input()))")
    write(Path("mine/wrong_answer/echo.py"), "print(input())")
    write(Path("mine/valid.py"), contest_programs.POSITIVE_VALIDATOR)
    source = """
        from pathlib import Path
        from propjudge import Problem, Subtask
        here = Path(__file__).parent
        problem = Problem(
            name="twice", statement="Double `n`.", samples=[("1\\n", "2\\n")], time_limit=0.5,
            validator=here / "valid.py", reference=here / "accepted/twice.py", solutions=here,
            subtasks=[Subtask(40, where=lambda text: int(text) < 9), Subtask(60)] * {},
        )
    """
    plugin = write(Path("mine/plugin.py"), source.format(scored))
    for n in 2, 30:
        write(Path(f"tests/{n}.in"), f"{n}\n")
    options = "--format", format, "--out", "twice", "--tests", "tests", *options
    propjudge("export", "-p", plugin, *options, status=0, timeout=900)
    return Path("twice").absolute()


@pytest.mark.parametrize("format", TOOLS)
def test_a_testlib_interactor_with_its_checker_passes(format):
    interactor = write(Path("talk.py"), contest_programs.RELAYING_INTERACTOR)
    TOOLS[format](doubling_problem(format, "--interactor", interactor, "--checker", "exact"))


def test_dmoj_builds_a_testlib_interactor_by_the_standard_that_we_use():
    interactor = write(Path("talk.cpp"), contest_programs.DOUBLING_INTERACTOR_IN_CPP)
    package = doubling_problem("dmoj", "--interactor", interactor)
    assert "interactive" in yaml.safe_load((package / "init.yml").read_text())
    dmoj(package)


def test_problemtools_counts_the_partial_credit_of_a_testlib_checker():
    half = 'n = int(input())\nprint(2 * n if n < 9 else "50 partially correct (50)")'
    write(Path("mine/partially_accepted/half.py"), half)
    checker = write(Path("check.py"), contest_programs.OBEDIENT_CHECKER)
    results = problemtools_results(
        doubling_problem("icpc-legacy", "--checker", checker, scored=True)
    )
    assert results == {"twice": "AC (100)", "half": "AC (70)", "echo": "WA"}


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
