import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from propjudge import InputError
from propjudge._execution.executor import Executor
from propjudge._packages.bundling.bundler import Bundler
from propjudge._session import plugins
from support import need, propjudge, suite, write


@pytest.fixture
def load(tmp_path):
    """Writes a plugin and its sibling modules, and imports the plugin."""
    with contextlib.ExitStack() as stack:

        def load(source, folder="problem", **siblings):
            for name, text in {"plugin": source, **siblings}.items():
                write(tmp_path / folder / f"{name.replace('__', '/')}.py", text)
            path = tmp_path / folder / "plugin.py"
            if "problem = " not in source:
                ending = "\nfrom propjudge import Problem\nproblem = Problem(name='x')\n"
                path.write_text(path.read_text() + ending)
            return stack.enter_context(plugins.from_file(path))[1]

        yield load


def bundled(function, plugin=None):
    with Executor() as executor:
        return Bundler(executor, plugin and plugin.__name__).solver(function, "the reference")


def run(program, text="", python=sys.executable):
    done = subprocess.run([python, "-I", "-S", program], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_alone(function, text="", plugin=None, python=sys.executable):
    Path("alone.py").write_text(bundled(function, plugin).text, encoding="utf-8")
    return run("alone.py", text, python)


FULL_PLUGIN = """
    import math, yaml
    from itertools import pairwise
    from pathlib import Path
    from hypothesis import strategies as st
    from propjudge import Problem, Source

    # Chosen by the jury.
    FACTOR = 3  # Not 2.
    GAPS = list(pairwise("é!")); OFFSET = 1
    TITLE = Path(__file__).read_text()
    for a, b in pairwise(range(3)):
        GAPS.append(b - a)

    def solve(text: Source) -> str:
        st = math.isqrt(int(text))  # A local, whatever its name.
        print("debugging")
        return f"{st * FACTOR + OFFSET}\\n"

    def render(n):
        match n:
            case int():
                return yaml.dump(n)

    problem = Problem(name="x", reference=solve, generators=st.just(FACTOR).map(render))
"""


def test_a_plugin_travels_as_written_and_works_without_its_libraries(load):
    plugin = load(FULL_PLUGIN)
    bundle = bundled(plugin.solve)
    assert Path(plugin.__file__).read_text() in bundle.text
    assert not bundle.notes and not bundle.needs_newer_syntax
    assert run_alone(plugin.solve, "16") == "13\n"


def test_newer_python_that_the_function_does_not_use_is_harmless_on_pypy(load):
    need("pypy3")
    assert run_alone(load(FULL_PLUGIN).solve, "16", python="pypy3") == "13\n"


def test_what_the_plugin_prepares_for_another_module_is_kept(load):
    plugin = load(
        "import brute\nbrute.MOD = 7", brute="MOD = 1\ndef solve(text): return str(9 % MOD)"
    )
    assert run_alone(plugin.brute.solve, plugin=plugin) == "2"


def test_a_function_may_read_its_own_problem(load):
    plugin = load("""
        from propjudge import Problem
        def solve(text): return str(problem.max_size)
        problem = Problem(name="x", reference=solve, max_size=12)
    """)
    assert run_alone(plugin.solve) == "12"


def test_follows_propjudge_by_import_and_by_attribute(load):
    plugin = load("""
        import propjudge
        from propjudge import Reader

        def solve(text):
            try:
                return str(Reader(text).integer("n", 1, 5))
            except propjudge.InvalidInput as error:
                return error.cause
    """)
    assert run_alone(plugin.solve, "9") == "n must be from 1 to 5, not '9'"


def test_clashing_names_keep_their_meanings(load):
    plugin = load(
        '''
        import helpers, deep.inner
        from math import pow
        from helpers import size as measure
        from stars import *

        n = 100
        re = "mine"

        def size():
            return "plugin"

        class Box:
            n = n + 1
            doubled = n * 2

        def solve(text):
            count = [n for n in range(2)]
            return f"""{size()} {measure()}
                {helpers.count()} {count} {Box.doubled!r} n\\n{deep.inner.n:d} {pow(2, 2)}
                {re} {star()} {helpers.solve(n=n)}"""
        ''',
        helpers="""
            import re
            n = 0

            def size():
                return re.escape("helpers.")

            def count():
                global n
                n += 1
                return pow(n + 1, 5, 7)

            def solve(*, n):
                return n
        """,
        deep__inner="n = 7",
        stars="def star(): return 'star'",
    )
    assert run_alone(plugin.solve) == plugin.solve("")


def test_tables_and_settings_made_at_import_are_kept(load):
    plugin = load("""
        import heapq, sys
        from dataclasses import dataclass
        from decimal import Decimal, getcontext
        from functools import cache
        from typing import ClassVar
        from propjudge import Problem

        sys.path.insert(0, __file__)
        sys.path.pop(0)
        sys.setrecursionlimit(sys.getrecursionlimit())
        getcontext().prec = getcontext().prec
        SQUARES, HEAP, RULES, CALLS = [], [3, 1], {}, []
        for i in range(4):
            SQUARES.append(i * i)
        heapq.heapify(HEAP)
        print("loaded", SQUARES)

        def prepare():
            global LATE
            LATE = 5
        prepare()

        def rule(function):
            RULES[function.__name__] = function

        @rule
        def first(): pass

        @dataclass
        class Point:
            origin: ClassVar[int] = 0
            x: int

        @cache
        def solve(text):
            CALLS.append(text)
            return f"{SQUARES} {HEAP} {LATE} {list(RULES)} {Point(2)}"

        problem = Problem(name=__file__, samples=[("", solve(""))])
        if __name__ == "__main__":
            SQUARES.clear()
    """)
    assert run_alone(plugin.solve) == "[0, 1, 4, 9] [1, 3] 5 ['first'] Point(x=2)"
    note = bundled(plugin.solve).notes[0]
    assert "skip plugin.py, line 8," in note and "__file__" in note


def test_a_lost_assignment_that_would_have_changed_the_functions_data_is_pointed_out(load):
    plugin = load("""
        BANNED, LIMIT = set(), 9
        def ban(words): BANNED.update(words)
        def count(words): return min(len(words), SIZE)
        SIZE = 3
        UNREAD = ban(open(__file__).read().split())
        HARMLESS = count(open(__file__).read().split())
        def solve(text): return str(text[:SIZE] in BANNED)
    """)
    (note,) = bundled(plugin.solve).notes
    assert "skip plugin.py, line 5," in note


def test_what_runs_only_as_a_script_is_no_obstacle(load):
    plugin = load("""
        import sys
        def solve(text): return str(sys.maxsize > 0)
        if __name__ == "__main__":
            import sys, yaml
            print(__file__)
    """)
    assert run_alone(plugin.solve) == "True" and not bundled(plugin.solve).notes


def test_the_folder_leaves_no_trace(load):
    source = "from propjudge import Reader\ndef solve(text): return Reader(text).word('w')"
    assert bundled(load(source, "one").solve).text == bundled(load(source, "two").solve).text


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("parts = [lambda text: text]", "it is a lambda"),
        ("def make():\n def inner(t): pass\n return inner\nparts = [make()]", "closure"),
        ("import functools\nparts = [functools.partial(str)]", "not a top-level function"),
        ("import yaml\ndef f(t): yaml.dump(t)\nparts = [f]", "plugin.py, line 1, .* named 'yaml'"),
        (
            "from yaml import dump\ndef f(t): dump(t)\nparts = [f]",
            "plugin.py, line 1, .* named 'yaml'",
        ),
        ("def f(t):\n import numpy\nparts = [f]", "plugin.py, line 1, imports numpy"),
        ("def f(t): open(__file__)\nparts = [f]", "__file__"),
        ("T = open(__file__).read()\ndef f(t): return T\nparts = [f]", "line 1, uses `__file__`"),
    ],
)
def test_says_what_cannot_be_exported_and_why(load, source, cause):
    with pytest.raises(InputError, match=f"cannot export the reference: .*{cause}"):
        bundled(load(source).parts[0])


PRIMES = """
    from propjudge import Problem

    FOUND = []

    def fill(limit):
        FOUND.extend(n for n in range(2, limit) if all(n % d for d in range(2, n)))
        return limit

    {}

    def solve(text):
        return f"{{sum(prime <= int(text) for prime in FOUND)}}\\n"

    def parse(reader):
        return reader.integer("n", 1, 99)

    problem = Problem(name="primes", parse=parse, reference=solve, time_limit=0.3)
"""
BUSY = "import time\n    END = time.process_time() + 0.5\n    while time.process_time() < END: pass"


def export(statements, status=0):
    write(Path("tests/1.in"), "10\n")
    write(Path("mine/primes.py"), PRIMES.format(statements))
    words = ["-p", "mine/primes.py", "--tests", "tests", "--format", "icpc", "--out", "o", "--json"]
    return propjudge("export", *words, status=status)


def test_an_assignment_that_nothing_reads_still_has_its_effects():
    export("UNREAD = fill(100)")
    assert run("o/submissions/accepted/reference.py", "10\n") == "4\n"


def test_a_solution_that_lost_something_stops_the_export():
    write(Path("mine/limit.txt"), "100")
    done = export("UNREAD = fill(int(open(__file__[:-9] + 'limit.txt').read()))", status=2)
    assert "the reference solution: once exported, it is wrong on test 1" in done.stderr
    assert not Path("o").exists()


@pytest.mark.parametrize(
    "costly", [BUSY, "\n\n    POOL = b'x' * 300_000_000"], ids=["time", "memory"]
)
@pytest.mark.slow
def test_costly_preparation_is_skipped_if_the_tests_show_that_no_answer_changes(costly):
    notes = "\n".join(json.loads(export(f"fill(100)\n    {costly}").stdout)["notes"])
    assert "skip primes.py, line 12, which is costly" in notes and "exceeds" not in notes
    propjudge("test", "o/submissions/accepted/reference.py", "-p", "o", status=0)


@pytest.mark.parametrize("call", ["fill(100)", "globals()['fill'](100)"], ids=["seen", "hidden"])
@pytest.mark.slow
def test_slow_preparation_stays_if_the_answers_need_it(call):
    notes = "\n".join(json.loads(export(f"{BUSY}\n    else: {call}").stdout)["notes"])
    assert "exceeds the time limit on test 1" in notes and "skip" not in notes
    assert run("o/submissions/accepted/reference.py", "10\n") == "4\n"


def test_an_answer_file_may_hold_hints_that_are_no_output():
    suite(Path("tests"), ("10\n", "at most 4\n"))
    check = "def check(_, out, hint): return None if out.split() == hint.split()[-1:] else 'no'"
    source = PRIMES.format(f"fill(100)\n    {check}").replace("parse=", "checker=check, parse=")
    options = ("--tests", "tests", "--format", "icpc", "--out", "o")
    propjudge("export", "-p", write(Path("primes.py"), source), *options, status=0)
