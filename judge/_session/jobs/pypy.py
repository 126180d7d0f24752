"""Many Python solutions are written for PyPy, and only time out under CPython.

The judges whose statements propjudge reads all offer PyPy. So unless the user has chosen a Python,
such a timeout is no failure of a search without answers, though the result says that it happened.
"""

import contextlib
import math
from dataclasses import replace
from functools import cached_property

from propjudge._execution.compiling import CompileError
from propjudge._execution.interpreters import is_pypy
from propjudge._judging.checks import PYPY
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import InputError, JudgeError
from propjudge._search.first_failure import FirstFailure
from propjudge._session.jobs.work import Work

INTERPRETER = "pypy3"
_NOTE = (
    "it exceeds the time limit under CPython, but not under PyPy: submit it with PyPy, or add "
    "--python python3 to get an input on which CPython times out"
)


def runs_under_cpython(runner: SubmissionRunner) -> bool:
    python = runner.interpreter
    return python is not None and not is_pypy(python)


def runner_under_pypy(work: Work) -> SubmissionRunner | None:
    """Give None if PyPy is not installed, or cannot compile the submission."""
    context = replace(work.context, options=replace(work.context.options, python=INTERPRETER))
    with contextlib.suppress(CompileError, InputError, JudgeError):
        return context.runner(context.collect(work.submission.path))
    return None


def may_be_meant_for_pypy(work: Work) -> bool:
    context = work.context
    is_open = context.loaded.choice.statement and not context.options.python
    return bool(is_open) and not work.parts.interaction_for and runs_under_cpython(work.runner)


class FirstFailureOfEitherPython(FirstFailure):
    """PyPy can only excuse a timeout. Any failure that is reported is one under CPython."""

    def __init__(self, work: Work) -> None:
        super().__init__(work.runner, work.parts)
        self._work = work
        self._too_long = math.inf
        """Inputs of this length go to PyPy first, since each timeout costs seconds."""

    def first_run(self, case: Case, *, fresh: bool) -> Outcome:
        if case.answer is not None and self._work.parts.solvers.can_answer:
            return super().first_run(case, fresh=fresh)
        if len(case.text) >= self._too_long:
            return self._pass_under_pypy(case) or super().first_run(case, fresh=fresh)
        outcome = super().first_run(case, fresh=fresh)
        if outcome.ran_out_of_time and (excused := self._pass_under_pypy(case)):
            self._too_long = len(case.text) // 2
            return excused
        return outcome

    def _pass_under_pypy(self, case: Case) -> Outcome | None:
        outcome = self._pypy.evaluate(case) if self._pypy else None
        if outcome is None or outcome.fault:
            return None
        return replace(outcome, checks=(*outcome.checks, PYPY), notes=(*outcome.notes, _NOTE))

    @cached_property
    def _pypy(self) -> SubmissionRunner | None:
        if runner := runner_under_pypy(self._work):
            runner.hold_to_properties()
        return runner
