"""`shrink` starts from a failing input that the user already has."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.confirming import judge
from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._model.text import digest
from propjudge._search.answering import answered_if_possible
from propjudge._search.stats import TotalStats
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.unanswered import require_its_own_fault, shrunk
from propjudge._session.jobs.work import Work
from propjudge._storage.files import read_text


@dataclass(frozen=True)
class ShrinkJob(Job):
    input: str
    seconds: float

    def perform(self, work: Work) -> Update:
        parts, stats = work.parts, TotalStats()
        given = parts.inputs.parse(self.input)
        case = answered_if_possible(parts, given)
        outcome = judge(work.runner, case, fresh=True)
        stats.add(outcome)
        if case.answer is None and parts.solvers.can_answer:
            work.note("the reference cannot answer this input, so the output was not compared")
        elif not (outcome.fault or case.answer is None or parts.interaction_for):
            # The input is said to fail, and may have been found by a check that needs no answer.
            stats.add(outcome := judge(work.runner, given, fresh=True))
        passed = stats.describe(work.submission).checks
        checks = tuple(replace(each, inputs=min(1, each.inputs)) for each in passed)
        work.submission = replace(
            work.submission, cases=1, distinct=1, usage=outcome.usage, checks=checks
        )
        if not outcome.fault:
            work.note("it passes on this input, so there is nothing to shrink")
            return work.accepted()
        require_its_own_fault(work, outcome)
        work.fail(outcome)
        return shrunk(work, outcome, self.seconds)

    def fingerprint(self) -> str:
        return digest(self.input)


@dataclass(frozen=True)
class Shrink(Command):
    name = "shrink"
    needs_answers = False

    input: Path

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> ShrinkJob:
        try:
            case = context.parts.inputs.validate_saved(read_text(self.input))
        except InvalidInput as error:
            raise InputError(f"{self.input} is not a valid input: {error}") from None
        return ShrinkJob(case.text, context.options.shrink_seconds)

    def paths(self) -> list[Path]:
        return [self.input]
