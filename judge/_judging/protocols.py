"""A protocol says how a program meets a case: what it is given, and who judges what it does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from propjudge._execution.executor import Executor
from propjudge._execution.program import Program
from propjudge._execution.verdicts import Fault, fault_of, thread_fault
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case
from propjudge._model.result import Verdict
from propjudge._model.text import decode, encode
from propjudge._parts.parts import Parts


class JudgingProtocol(ABC):
    def __init__(self, parts: Parts, executor: Executor) -> None:
        self._parts = parts
        self._executor = executor

    @abstractmethod
    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        """Run the program on the case, under the program's own limits."""

    def prepare(self, program: Program, cases: Sequence[Case], *, warm: bool) -> None:  # noqa: B027
        """Learn which cases `evaluate` gets next, in case it is quicker to run all at once."""

    @abstractmethod
    def objection_to_case(self, case: Case) -> str | None:
        """Before a wrong answer is reported, say why the case may be at fault instead."""


class BatchProtocol(JudgingProtocol):
    """The program reads the whole input, and the checker then compares its output to the answer."""

    def evaluate(self, program: Program, case: Case, *, warm: bool) -> Outcome:
        run = self._executor.run(program, encode(case.text), warm=warm)
        fault = fault_of(run, program.language)
        if fault is None:
            checker = self._parts.checker_for(case.group)
            feedback = checker.check(case.text, decode(run.stdout), case.expected)
            if not feedback.accepted:
                fault = thread_fault(run, program.language) or Fault(Verdict.WA, feedback.message)
        return Outcome(case, run, fault)

    def prepare(self, program: Program, cases: Sequence[Case], *, warm: bool) -> None:
        self._executor.run_ahead(program, [encode(case.text) for case in cases], warm=warm)

    def objection_to_case(self, case: Case) -> str | None:
        if case.answer_is_stored:
            return None
        again = self._parts.solvers.answer(case, fresh=True, may_be_hard=True).expected
        feedback = self._parts.checker_for(case.group).check(case.text, again, case.expected)
        if feedback.accepted:
            return None
        if again != case.expected:
            return f"the reference gives different answers to one input: {feedback.message}"
        return f"the checker rejects the reference's own answer: {feedback.message}"


def protocol_for(parts: Parts, executor: Executor) -> JudgingProtocol:
    return BatchProtocol(parts, executor)
