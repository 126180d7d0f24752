"""Measuring Python programs in steps, which, unlike seconds, are the same on every run.

A step is one turn of a loop or one call of a function.
"""

import ast
import re

from propjudge._execution.program import Run
from propjudge._packages.bundling.bundle import Bundle

OUT_OF_STEPS = 99
"""A program ends with this status when it reaches its limit."""

_COUNTER = """
import atexit as _atexit, builtins as _builtins, itertools as _itertools, os as _os
_builtins._step = _itertools.chain(range({limit}, 0, -1), map(_os._exit, [{status}])).__next__
_atexit.register(lambda: _os.write(2, b"\\nsteps: %d\\n" % ({limit} - _step())))
"""
_REPORT = re.compile(rb"\nsteps: (\d+)\n\Z")


def with_step_limit(source: str | Bundle, limit: int) -> str:
    """Change the program to report its steps, and to exit with an error after `limit`."""
    if isinstance(source, Bundle):
        # The loader's steps do not count, and neither do those of code that is merely carried.
        blocks = (block for module in source.modules for block in module.blocks if block.mutable)
        texts = {block: ast.unparse(_counting(block.text)) + "\n" for block in blocks}
        tree = ast.parse(source.with_texts(texts).text)
    else:
        tree = _counting(source)
    futures = [
        index + 1
        for index, node in enumerate(tree.body)
        if isinstance(node, ast.ImportFrom) and node.module == "__future__"
    ]
    start = max(futures, default=0)
    counter = _COUNTER.format(limit=limit, status=OUT_OF_STEPS).replace("_step", "_propjudge_step")
    tree.body[start:start] = ast.parse(counter).body
    return ast.unparse(tree) + "\n"


def _counting(source: str) -> ast.Module:
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        step = ast.Call(ast.Name("_propjudge_step"), [], [])
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.Expr(step))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, step)
    return tree


def steps_taken(run: Run) -> int | None:
    """None if the program did not get to its end."""
    report = _REPORT.search(run.stderr)
    return int(report[1]) if report and run.status == 0 else None
