"""A dispatcher has tasks done and gives back their results. This one uses our own cores."""

import contextlib
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace

from propjudge._execution.workers import Emit, as_finished
from propjudge._model.errors import InputError, JudgeError
from propjudge._search.cache import CaseCache, temporary_cache
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Job, Task, perform

TaskResults = Generator[tuple[Task, Update | InputError | JudgeError], None, None]
Dispatch = Callable[[Sequence[Task], Emit], TaskResults]


@contextlib.contextmanager
def on_this_machine(context: JudgeContext, job: Job, submissions: int) -> Iterator[Dispatch]:
    context.build(job.programs(context.parts))
    context.executor.release()
    with temporary_cache() if submissions > 1 else contextlib.nullcontext(CaseCache()) as cache:

        def do(task: Task, emit: Emit) -> Update:
            return perform(context, task, cache, emit)

        def dispatch(tasks: Sequence[Task], emit: Emit) -> TaskResults:
            # With fewer submissions than cores, each spreads its cases over several.
            workers = max(1, min(context.jobs, len(tasks)))
            share, spare = divmod(context.jobs, workers)
            tasks = [replace(task, cores=share + (i < spare)) for i, task in enumerate(tasks)]
            return as_finished(do, tasks, workers, context.executor, emit)

        yield dispatch
