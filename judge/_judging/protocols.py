"""A protocol says how a program meets a case: what it is given, and who judges what it does."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from propjudge._execution.executor import Executor
from propjudge._execution.named_files import NamedFiles, with_output_from, written_file
from propjudge._execution.program import Program, Run
from propjudge._execution.verdicts import Fault, fault_of, thread_fault
from propjudge._judging.checks import CHECKER
from propjudge._judging.lone_checker import REJECTED, LoneChecker
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case
from propjudge._model.result import Verdict
from propjudge._model.text import decode, encode
from propjudge._parts.parts import Parts
from propjudge._storage.folders import files_in

_LEAST_REPEATS, _MOST_REPEATS = 2, 16
_REPEATING_SECONDS = 0.4
_SECONDS_TRIED = 3


class JudgingProtocol(ABC):
    def __init__(self, parts: Parts, executor: Executor, files: NamedFiles) -> None:
        self._files = files
        self._parts = parts
        self._executor = executor

    @abstractmethod
    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        """Run the program on the case, under the program's own limits."""

    def prepare(self, program: Program, cases: Sequence[Case], *, warm: bool) -> None:  # noqa: B027
        """Learn which cases `evaluate` gets next, in case it is quicker to run all at once."""

    @abstractmethod
    def objection_to(self, program: Program, outcome: Outcome) -> str | None:
        """Before a failure is reported, say why the problem may be at fault instead."""


class BatchProtocol(JudgingProtocol):
    """The program reads the whole input, and the checker then judges its output."""

    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        run = self.run(program, case, warm=warm)
        if fault := fault_of(run, program.language):
            return Outcome(case, run, fault)
        if case.answer is None:
            return self._without_answer(program, case, run)
        checker = self._parts.checker_for(case.group)
        feedback = checker.check(case.text, decode(run.stdout), case.answer)
        if not feedback.accepted:
            fault = thread_fault(run, program.language) or Fault(Verdict.WA, feedback.message)
        return Outcome(case, run, fault, credit=feedback.credit, comment=feedback.comment)

    def _without_answer(self, program: Program, case: Case, run: Run) -> Outcome:
        # A thread that died with the answer unprinted is a crash that the exit status hides.
        if not run.stdout.strip() and (fault := thread_fault(run, program.language)):
            return Outcome(case, run, fault)
        checker = self._parts.checker_for(case.group)
        feedback = self._lone_checker.check(checker, case.text, decode(run.stdout))
        if feedback is None:
            return Outcome(case, run, None)
        if feedback.accepted:
            return Outcome(case, run, None, checks=(CHECKER,))
        fault = thread_fault(run, program.language) or Fault(Verdict.WA, feedback.message, REJECTED)
        return Outcome(case, run, fault, comment=feedback.comment)

    @cached_property
    def _lone_checker(self) -> LoneChecker:
        return LoneChecker(self._parts)

    def prepare(self, program: Program, cases: Sequence[Case], *, warm: bool) -> None:
        if not (self._files.input or self._files.output):
            self._executor.run_ahead(program, [encode(case.text) for case in cases], warm=warm)

    def run(self, program: Program, case: Case, *, warm: bool) -> Run:
        """Run the program on the case, and judge nothing."""
        named, stdin, files = self._files, encode(case.text), files_in(case.group.files)
        if named.input:
            stdin, files = b"", files | {named.input: stdin}
        collect = bool(named.input or named.output)
        run = self._executor.run(
            program, stdin, case.group.arguments, warm=warm, files=files, collect=collect
        )
        if named.is_open and run.files:
            return with_output_from(run, written_file(run, program.input_files))
        return with_output_from(run, named.output)

    def objection_to(self, program: Program, outcome: Outcome) -> str | None:
        case = outcome.case
        if outcome.verdict != Verdict.WA or case.answer is None or case.answer_is_stored:
            return None
        checker = self._parts.checker_for(case.group)
        for again in _distinct(self._answers_again(case)):
            feedback = checker.check(case.text, again, case.expected)
            if feedback.accepted:
                continue
            if self._parts.solvers.fastest().drop_warm_jvm():
                return self.objection_to(program, outcome)
            if again == case.expected:
                return f"the checker rejects the reference's own answer: {feedback.message}"
            return (
                f"the reference gives different answers to one input: {feedback.message}. Look in "
                "it for randomness or uninitialised memory; if both are right, give --checker"
            )
        return None

    def _answers_again(self, case: Case) -> Iterator[str]:
        """Ask often, since a reference that tosses a coin agrees with itself half of the time."""
        solvers = self._parts.solvers
        yield solvers.answer(case, fresh=True, may_be_hard=True).expected
        time_is_up = time.monotonic() + _REPEATING_SECONDS
        for count in range(_MOST_REPEATS):
            if count >= _LEAST_REPEATS and time.monotonic() > time_is_up:
                break
            yield solvers.answer(case, may_be_hard=True).expected
        if solvers.fastest().may_be_seeded_by_the_second:
            for _ in range(_SECONDS_TRIED):
                time.sleep(1.01 - time.time() % 1)
                yield solvers.answer(case, fresh=True, may_be_hard=True).expected


def _distinct(texts: Iterator[str]) -> Iterator[str]:
    seen: set[str] = set()
    for text in texts:
        if text not in seen:
            seen.add(text)
            yield text
