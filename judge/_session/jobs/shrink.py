"""`shrink` starts from a failing input that the user already has."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.confirming import judge
from propjudge._model.errors import InputError
from propjudge._model.result import Result
from propjudge._model.text import digest
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.work import Work
from propjudge._storage.files import read_text


@dataclass(frozen=True)
class ShrinkJob(Job):
    input: str
    seconds: float

    def perform(self, work: Work) -> Update:
        inputs = work.parts.inputs
        case = work.parts.solvers.answer(inputs.parse(self.input), may_be_hard=True)
        outcome = judge(work.runner, case, fresh=True)
        work.submission = replace(work.submission, cases=1, distinct=1, usage=outcome.usage)
        if not outcome.fault:
            work.note("it passes on this input, so there is nothing to shrink")
            return work.accepted()
        work.fail(outcome)
        return work.shrink(outcome, self.seconds)

    def fingerprint(self) -> str:
        return digest(self.input)


@dataclass(frozen=True)
class Shrink(Command):
    name = "shrink"

    input: Path

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> ShrinkJob:
        context.parts.solvers.require_one()
        try:
            case = context.parts.inputs.validate_saved(read_text(self.input))
        except InvalidInput as error:
            raise InputError(f"{self.input} is not a valid input: {error}") from None
        return ShrinkJob(case.text, context.options.shrink_seconds)

    def paths(self) -> list[Path]:
        return [self.input]
