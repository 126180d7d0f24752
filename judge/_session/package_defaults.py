"""A package's accepted submissions supply its reference, and its time limit if it gives none."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Limits
from propjudge._packages.package import Package, TimeLimitRule
from propjudge._storage.files import read_bytes
from propjudge._storage.solutions import find_solutions

_LONGEST_ACCEPTED_SECONDS = 60


def accepted_solution(package: Package, executor: Executor, python: str | None) -> Path | None:
    return next((path for path, _ in _buildable(package, executor, python)), None)


def derived_time_limit(
    package: Package, rule: TimeLimitRule, executor: Executor, python: str | None, limits: Limits
) -> float:
    relaxed_limits = replace(limits, time=_LONGEST_ACCEPTED_SECONDS)
    times = []
    for _, code in _buildable(package, executor, python):
        program = executor.build(code, BuildOptions(python=python), relaxed_limits)
        for test in package.tests:
            times.append(executor.run(program, read_bytes(test.input), warm=True).usage.cpu)
    executor.release()
    if not times:
        raise JudgeError(
            "the package gives no time limit, and no accepted solution runs here to derive one "
            "from; give --time-limit"
        )
    return max(1, math.ceil(max(times) * rule.multiplier / rule.resolution)) * rule.resolution


def _buildable(
    package: Package, executor: Executor, python: str | None
) -> Iterator[tuple[Path, Code]]:
    """Give the accepted submissions that build here, those that start fastest first."""
    paths = [s.path for s in find_solutions(package.problem.solutions) if s.accepted]
    for path in sorted(paths, key=lambda path: path.suffix not in (".c", ".cc", ".cpp")):
        with contextlib.suppress(InputError, NotInstalled, CompileError):
            code = executor.collect(path, trusted=True)
            executor.build(code, BuildOptions(python=python), Limits())
            yield path, code
