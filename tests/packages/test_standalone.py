import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

from propjudge import InputError
from propjudge._packages.standalone import solver_source
from support import write


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes a plugin and its sibling modules, and imports the plugin."""
    before = set(sys.modules)

    def load(source, folder="problem", **siblings):
        for name, text in {"plugin": source, **siblings}.items():
            write(tmp_path / folder / f"{name.replace('__', '/')}.py", text)
        monkeypatch.syspath_prepend(tmp_path / folder)
        spec = importlib.util.spec_from_file_location(folder, tmp_path / folder / "plugin.py")
        module = sys.modules[folder] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    yield load
    for name in set(sys.modules) - before:
        module = vars(sys.modules[name])
        if str(tmp_path) in str([module.get("__file__"), module.get("__path__")]):
            del sys.modules[name]


def run_alone(function, text=""):
    program = Path("alone.py")
    program.write_text(solver_source(function), encoding="utf-8")
    command = [sys.executable, "-I", "-S", program]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_copies_what_is_needed_as_written_and_nothing_else(load):
    plugin = load("""
        import math, os
        from hypothesis import strategies as st
        from propjudge import Problem, Source

        # Chosen by the jury.
        FACTOR = 3  # Not 2.
        UNUSED = "é"; OFFSET = 1

        def solve(text: Source) -> str:
            os = math.isqrt(int(text))  # A local, whatever its name.
            return f"{os * FACTOR + OFFSET}\\n"

        problem = Problem(name="x", reference=solve, generators=st.just(str(FACTOR)))
    """)
    source = solver_source(plugin.solve)
    assert "# Chosen by the jury.\nFACTOR = 3  # Not 2.\nOFFSET = 1\n" in source
    assert "# A local, whatever its name." in source
    assert not any(word in source for word in ["UNUSED", "import os", "class Source", "Problem"])
    assert run_alone(plugin.solve, "16") == "13\n"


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
    assert "sys.setrecursionlimit(" in solver_source(plugin.solve)
    assert "getcontext().prec =" in solver_source(plugin.solve)


def test_the_folder_leaves_no_trace(load):
    source = "from propjudge import Reader\ndef solve(text): return Reader(text).word('w')"
    assert solver_source(load(source, "one").solve) == solver_source(load(source, "two").solve)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("parts = [lambda text: text]", "it is a lambda"),
        ("def make():\n def inner(t): pass\n return inner\nparts = [make()]", "closure"),
        ("import functools\nparts = [functools.partial(str)]", "not a top-level function"),
        ("import yaml\ndef f(t): yaml.dump(t)\nparts = [f]", "plugin.py needs yaml"),
        ("from yaml import dump\ndef f(t): dump(t)\nparts = [f]", "plugin.py needs yaml"),
        ("def f(t):\n import numpy\nparts = [f]", "plugin.py imports numpy"),
        ("def f(t): open(__file__)\nparts = [f]", "__file__"),
        ("import propjudge\ndef f(t): propjudge.x = 1\nparts = [f]", "module propjudge itself"),
    ],
)
def test_says_what_cannot_be_exported_and_why(load, source, cause):
    with pytest.raises(InputError, match=f"cannot export the reference: .*{cause}"):
        solver_source(load(source).parts[0], "the reference")
