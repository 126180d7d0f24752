"""A command prepares a job once, and the job is then done for each submission."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from propjudge._execution.compiling import CompileError
from propjudge._execution.workers import Emit
from propjudge._judging.evidence import KEPT
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Result, Submission, Verdict
from propjudge._model.text import storable
from propjudge._parts.parts import Parts
from propjudge._parts.programs import PartProgram
from propjudge._search.cache import CaseCache
from propjudge._session.context import JudgeContext
from propjudge._session.events import Progress, Update
from propjudge._session.jobs.counterexample import with_crash_line
from propjudge._session.jobs.work import Work

_ONE_FILE = "only this one file is compiled: #include any other source file that it needs"


class Job(ABC):
    """A job is a plain value, since it travels to workers and to clusters."""

    uses_seed: ClassVar[bool] = True
    shares_counterexamples: ClassVar[bool] = False
    """If so, each submission of a class also meets the inputs on which the others fail."""
    checks_properties: ClassVar[bool] = True
    """If so, the submission may also be run on inputs that are related to each case."""

    @abstractmethod
    def perform(self, work: Work) -> Update:
        """Judge the submission, and give its final state."""

    def get_ready(self, parts: Parts) -> None:  # noqa: B027
        """Start whatever can go on while the submission compiles."""

    def uncompiled(self, submission: Submission) -> Submission:
        """Add whatever the job has to say of a submission that does not compile."""
        return submission

    def programs(self, parts: Parts) -> Sequence[PartProgram]:
        """List the problem's programs that are sure to be needed."""
        return parts.programs

    def fingerprint(self) -> str:
        """Give a digest of the job's own data. `--resume` judges again if it has changed."""
        return ""

    def files(self) -> list[Path]:
        """List the files that must travel with the job."""
        return []

    def moved(self, new_place: Callable[[Path], Path], context: JudgeContext) -> Self:
        """Give the job as it must be on another machine, where its files lie elsewhere."""
        return self

    def file_of(self, origin: str) -> Path | None:
        """Give the user's own file for a failure that has this origin, if there is one."""
        return None


class Command(ABC):
    name: ClassVar[str]
    needs_answers: ClassVar[bool] = True
    """If not, it can do without a reference, and then without a checker too."""

    @abstractmethod
    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> Job:
        """Check the command's inputs before any time goes into judging, and make its job."""

    def paths(self) -> list[Path]:
        """List the files and folders that it names, which submissions must not read."""
        return self.test_paths()

    def test_paths(self) -> list[Path]:
        return []


@dataclass(frozen=True)
class Task:
    """A task is a job for one submission."""

    job: Job
    submission: Submission
    """This holds the path, and what earlier jobs have found."""
    cores: int = 1
    finds_crash_line: bool = True
    """If so, a crash that names no line is worth another build."""


def perform(context: JudgeContext, task: Task, cache: CaseCache, emit: Emit) -> Update:
    """Do the task. A judge error ends this submission only, and is part of its result."""
    so_far = task.submission
    try:
        code = context.collect(so_far.path)
        so_far = replace(so_far, language=code.language.name, source=storable(code.text[:KEPT]))
        emit(Progress(so_far.path, "building"))
        task.job.get_ready(context.parts)
        runner = context.runner(code)
    except CompileError as error:
        message, notes = storable(str(error)), tuple(map(storable, code.withheld))
        notes += (_ONE_FILE,) * ("undefined reference to" in message and "`main'" not in message)
        so_far = replace(so_far, verdict=Verdict.CE, compiler_message=message, notes=notes)
        return Update(task.job.uncompiled(so_far))
    except (InputError, JudgeError) as error:
        return Update(replace(so_far, error=storable(str(error))))
    if task.job.checks_properties:
        runner.hold_to_properties()
    work = Work(context, runner, so_far, cache=cache, cores=task.cores, emit=emit)
    try:
        update = task.job.perform(work)
        return with_crash_line(work, update) if task.finds_crash_line else update
    except JudgeError as error:
        return work.ended_by(error)
    finally:
        runner.close()
