"""A package's own solutions supply its reference, and its time limit if it states none."""

import contextlib
import math
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from propjudge._execution.build import BuildOptions
from propjudge._execution.companions.boundary import Boundary
from propjudge._execution.compiling import CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.named_files import NamedFiles
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import NotInstalled
from propjudge._execution.workers import default_jobs, in_order
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Limits, Verdict
from propjudge._packages.package import Package, TimeLimitRule
from propjudge._parts.problem import Problem
from propjudge._parts.resolve import resolve
from propjudge._session.options import Options
from propjudge._session.own_solutions import collect_solution, require_python_3
from propjudge._storage.solutions import Solution, find_solutions
from propjudge._storage.tests import StoredTest

if TYPE_CHECKING:
    from propjudge._session.timings import Timer, Timing

_LONGEST_RUN_SECONDS = 60
_TESTS_FOR_A_REFERENCE = 8
_STARTING_FASTEST = (".c", ".cc", ".cpp")


class NoTimeLimit(JudgeError):
    """The package states no time limit, and none can be derived on this machine."""


class PackageDefaults:
    def __init__(
        self,
        package: Package,
        problem: Problem[Any],
        executor: Executor,
        options: Options,
        limits: Limits,
    ) -> None:
        self._package = package
        self._problem = problem
        self._executor = executor
        self._options = options
        self._building = BuildOptions(python=options.python)
        self._limits = replace(limits, time=_LONGEST_RUN_SECONDS)
        self._jobs = options.jobs or default_jobs()
        self._solutions = find_solutions(package.problem.solutions, package.format)

    def reference(self) -> Path | None:
        """Give an accepted solution that works here, preferring one that starts fast."""
        accepted = [solution for solution in self._solutions if solution.accepted]
        accepted.sort(
            key=lambda each: (each.path.suffix not in _STARTING_FASTEST, not each.is_model)
        )
        for solution in accepted:
            with contextlib.suppress(InputError, NotInstalled, CompileError):
                if self._can_be_reference(solution):
                    return solution.path
        return None

    def time_limit(self, rule: TimeLimitRule) -> tuple[float, list[str]]:
        """Give the least limit that the format's rule allows, and what the user should know."""
        bounding = [(each, tests) for each in self._solutions if (tests := self._bounding(each))]
        reasons = in_order(
            lambda i: self._obstacle(bounding[i][0]),
            range(len(bounding)),
            self._jobs,
            self._executor,
        )
        times, left_out = {}, []
        for (solution, tests), reason in zip(bounding, list(reasons), strict=True):
            if not reason:
                timing = self._timer.timing(self._code(solution), tests)
                if not (reason := _cut_short(solution, timing)):
                    times[solution.name] = timing.seconds
            left_out += [f"{solution.name} ({reason})"] * bool(reason)
        self._executor.release()
        if not times:
            self._package.require("tests")
            raise NoTimeLimit(
                "the package gives no time limit, and no accepted solution runs here to derive one "
                "from; give --time-limit" + "".join(f"\nLeft out: {each}" for each in left_out)
            )
        name = max(times, key=times.__getitem__)
        steps = max(1, math.ceil(times[name] * rule.multiplier / rule.resolution))
        seconds = round(steps * rule.resolution, 6)
        doubt = (
            f"the derived time limit may be too low, since it leaves out {''.join(left_out[:1])}"
        )
        doubt += f" and {len(left_out) - 1} more" * (len(left_out) > 1)
        partly = "the derived time limit may be too low, since some tests are missing"
        return seconds, [
            *[doubt] * bool(left_out),
            *[partly] * ("tests" in self._package.obstacles),
            f"the time limit, {seconds:g} s, is derived from the package's solutions: {name} takes "
            f"{times[name]:.2f} s, and the format allows {rule.multiplier:g} times that",
        ]

    def _can_be_reference(self, solution: Solution) -> bool:
        code = self._code(solution)
        # A part of a problem is known by its path alone, without what `submissions.yaml` says.
        if (
            code.fingerprint
            != self._code(replace(solution, language="", entrypoint="")).fingerprint
        ):
            return False
        self._executor.build(code, self._building, self._limits)
        if code.language.name != "python" or "python3" in code.text.partition("\n")[0]:
            return True
        # Python 2 can pass for Python 3, and then divide differently.
        tests = self._package.tests
        some = tests[:: math.ceil(len(tests) / _TESTS_FOR_A_REFERENCE)] if tests else ()
        try:
            return not (some and self._timer.timing(code, some).failures)
        except JudgeError:  # The checker's fault is reported by the command that needs it.
            return True
        finally:
            self._executor.release()

    def _bounding(self, solution: Solution) -> list[StoredTest]:
        """List the tests on which the solution may not come near the limit."""
        bounds = [each for each in solution.expectations if each.is_lower_bound]
        return [test for test in self._package.tests if any(b.covers(test.name) for b in bounds)]

    def _obstacle(self, solution: Solution) -> str:
        """Build the solution, or say why it cannot run."""
        try:
            try:
                self._executor.build(self._code(solution), self._building, self._limits)
            except CompileError as error:
                require_python_3(str(error))
                return "it does not compile"
        except (InputError, NotInstalled) as error:
            return str(error).partition(":")[0]
        return ""

    def _code(self, solution: Solution) -> Code:
        code = collect_solution(solution, self._executor, Boundary(), self._options.python)
        return prepare(code) if (prepare := self._package.prepare_submission) else code

    @cached_property
    def _timer(self) -> "Timer":
        from propjudge._session.timings import Timer

        options, package = self._options, self._package
        return Timer(
            parts=resolve(
                self._problem, self._executor, python=options.python, timeout=package.part_timeout
            ),
            executor=self._executor,
            options=self._building,
            limits=self._limits,
            files=NamedFiles(options.input_file, options.output_file, is_open=False),
            jobs=self._jobs,
        )


def _cut_short(solution: Solution, timing: "Timing") -> str:
    """Say why the times of a solution tell nothing. A wrong answer took its full time."""
    for verdict, test in timing.failures.items():
        if verdict == Verdict.TLE:
            return f"it needs more than {_LONGEST_RUN_SECONDS} s on {test}"
        forbidding = (each for each in solution.expectations if verdict not in each.permitted)
        if verdict != Verdict.WA and any(each.covers(test) for each in forbidding):
            return f"it gets {verdict} on {test}"
    return ""
