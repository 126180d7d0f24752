"""The reproducer tries candidates on the submission, and counts what that costs."""

import contextlib
import math
import re
from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Verdict
from propjudge._model.text import decode
from propjudge._model.trust import Validity
from propjudge._search.deadline import Deadline
from propjudge._search.reach import Load, Reach, is_small
from propjudge._shrinking.formats import EditingFormat

_CHARACTERS_PER_RUN = 20_000
"""Handling this much text takes about as long as one run on a small case."""
_PARSE_EFFORT = 0.1
_SLOW_START_EFFORT = 20
_REFERENCE_SECONDS = 0.5
_PYTHON_FRAME = re.compile(r'^ +File (".*", line \d+)', re.MULTILINE)
_JVM_FRAME = re.compile(r"^\tat \S+\((\S+:\d+)\)", re.MULTILINE)
_OUT_OF_STACK = re.compile("RecursionError|StackOverflowError")


def effort_of_size(text: str) -> float:
    return len(text) / _CHARACTERS_PER_RUN


def _crash_site(outcome: Outcome) -> str | None:
    """Give the innermost line of a stack trace, unless the stack ran out, as it may anywhere."""
    stderr = decode(outcome.run.stderr) if outcome.verdict == Verdict.RTE else ""
    sites = _PYTHON_FRAME.findall(stderr)[-1:] or _JVM_FRAME.findall(stderr)[:1]
    return sites[0] if sites and not _OUT_OF_STACK.search(outcome.message) else None


class Reproducer:
    """A candidate counts only if it is valid and fails in the same way as the first failure."""

    def __init__(
        self,
        first: Outcome,
        runner: SubmissionRunner,
        editing: EditingFormat,
        *,
        max_size: int | None,
        deadline: Deadline,
    ) -> None:
        self.signature = first.signature
        self.runner = runner
        self.editing = editing
        self.parts = editing.parts
        self.max_size = max_size
        self.deadline = deadline
        # A case that barely exceeds a limit would be a poor example, and might not repeat.
        over_a_limit = first.verdict in (Verdict.TLE, Verdict.MLE)
        self.relaxed = over_a_limit and first.run.stopped_for != "wall"
        self.runs = 0
        self.effort = 0.0
        """This counts the work so far, in runs on a small case. Unlike time, it repeats exactly."""
        self._ruled_out: set[int] = set()
        self._first = first.case
        self._reference_seconds = _REFERENCE_SECONDS + effort_of_size(first.case.text) / 20
        self._has_timed_reference = False
        self._crash_site = _crash_site(first)
        self._is_answered = first.case.answer is not None and self.parts.solvers.can_answer
        """If not, the failure needs no answer to show, and no candidate gets one."""
        self._reach = Reach(self.parts.solvers, deadline.seconds, start_seconds=_REFERENCE_SECONDS)

    def effort_of_run(self, text: str) -> float:
        start = _SLOW_START_EFFORT if self.runner.starts_slowly else 1
        return start + effort_of_size(text)

    def parse(self, text: str) -> Case | None:
        """Give the case, or None if the parser objects to it or it is known not to fail."""
        self.effort += _PARSE_EFFORT + effort_of_size(text)
        if hash(text) not in self._ruled_out:
            with contextlib.suppress(InvalidInput, JudgeError):
                return self.parts.inputs.parse(text)
            self._ruled_out.add(hash(text))
        return None

    def count_edit(self, case: Case) -> None:
        self.effort += _PARSE_EFFORT + effort_of_size(case.text)

    def adopt(self, edited: Case) -> Case | None:
        """Give a case that the format has edited, as the problem measures it, if it is valid."""
        if self.editing.is_the_problems:
            with contextlib.suppress(InvalidInput, JudgeError):
                return self.parts.inputs.adopt(edited)
            return None
        case = self.parse(edited.text)
        return case and replace(case, data=edited.data)

    def failure_on(self, case: Case) -> Outcome | None:
        """Validate the candidate and run it."""
        if hash(case.text) in self._ruled_out or not self.parts.inputs.fits(case, self.max_size):
            return None
        self.effort += self.effort_of_run(case.text)
        # A candidate that the reference cannot answer is no evidence of anything.
        with contextlib.suppress(InvalidInput, JudgeError):
            self.parts.inputs.run_validators(case)
            self.runs += 1
            if failure := self.keep_if_alike(self.evaluate(case)):
                return failure
        self._ruled_out.add(hash(case.text))
        return None

    def evaluate(self, case: Case) -> Outcome:
        """Run a valid case against the faster solver's answer, if the failure has one."""
        case = self._answered(case) if self._is_answered else replace(case, answer=None)
        return self.runner.evaluate(case, relaxed=self.relaxed)

    def _answered(self, case: Case) -> Case:
        """A brute force may never end on an input that a format made, so it is hurried there."""
        solvers = self.parts.solvers
        if not case.by_format:
            return solvers.answer_quickly(case)
        if not Load.of(self._first).covers(Load.of(case)):
            if answered := self._reach.answer(case):
                return answered
            raise TooSlow("the reference cannot answer it")
        try:
            answer, _ = solvers.fastest().solve_within(case.text, self._reference_seconds)
        except TooSlow:
            if self._has_timed_reference:
                raise
            self._has_timed_reference = True
            _, seconds = solvers.fastest().solve_within(self._first.text, math.inf)
            if 2 * seconds <= self._reference_seconds:
                raise
            self._reference_seconds = 2 * seconds
            return self._answered(case)
        return replace(case, answer=answer)

    def keep_if_alike(self, outcome: Outcome) -> Outcome | None:
        if outcome.signature != self.signature:
            return None
        if not self._is_answered:
            has_drifted = self._crashes_elsewhere(outcome) or self._crashes_the_reference(
                outcome.case
            )
            return None if has_drifted else outcome
        # Most candidates pass, so only the others are worth the slower solver's time.
        return replace(
            outcome, case=self.parts.solvers.double_check(outcome.case, may_be_hard=True)
        )

    def _crashes_elsewhere(self, outcome: Outcome) -> bool:
        """An invalid input tends to crash a program too, but on another line than its bug does."""
        is_sure = not outcome.case.by_format or self.editing.trust.validity is Validity.CHECKED
        return not is_sure and _crash_site(outcome) != self._crash_site

    def _crashes_the_reference(self, case: Case) -> bool:
        """A reference that was too slow for the failure can still show a small edit invalid."""
        if not (self.parts.solvers.can_answer and case.by_format and is_small(case)):
            return False
        self._reach.answer(case)
        return any(remark.is_doubt for remark in self._reach.take_remarks())
