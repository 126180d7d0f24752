"""This dispatcher uses a Dask cluster. Files travel with the tasks, and `remote` does the work."""

import contextlib
import logging
import os
import time
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from propjudge import __version__
from propjudge._execution.sources import Code
from propjudge._execution.workers import Emit
from propjudge._model.errors import InputError, JudgeError
from propjudge._session import remote
from propjudge._session.context import JudgeContext
from propjudge._session.dispatch import Dispatch, TaskResults
from propjudge._session.events import Progress
from propjudge._session.jobs.base import Task
from propjudge._storage.files import read_bytes

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60


@contextlib.contextmanager
def on_cluster(address: str, context: JudgeContext) -> Iterator[Dispatch]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: install propjudge's `cluster` extra") from None
    logging.getLogger("distributed").setLevel(logging.ERROR)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    run = uuid.uuid4().hex

    def dispatch(tasks: Sequence[Task], emit: Emit) -> TaskResults:
        if not tasks:
            return
        # A task, not scattered data, so that it is made again if the worker that holds it dies.
        shared = client.submit(bytes, remote.pack(_setup(context, tasks[0], run)), pure=False)
        pending = {
            client.submit(
                remote.work, shared, remote.pack((task, _code(context, task))), pure=False
            ): task
            for task in tasks
        }
        seen_worker = time.monotonic()
        try:
            while pending:
                emit(Progress(address, "waiting for the cluster"))
                with contextlib.suppress(TimeoutError):
                    dask.wait(list(pending), timeout=1, return_when="FIRST_COMPLETED")
                for future in [future for future in pending if future.done()]:
                    yield pending.pop(future), _result_of(future)
                if client.status != "running":
                    raise JudgeError(f"the scheduler at {address} is gone")
                if client.nthreads():
                    seen_worker = time.monotonic()
                elif time.monotonic() > seen_worker + _NO_WORKER_SECONDS:
                    raise JudgeError(f"the cluster at {address} has no workers")
        except (OSError, dask.CancelledError) as error:
            raise JudgeError(f"the scheduler at {address} is gone: {error}") from None

    try:
        with client.as_current():
            yield dispatch
    finally:
        with contextlib.suppress(Exception):
            client.run(remote.tidy, run, on_error="ignore")
        client.close()


def _result_of(future: Any) -> Any:
    try:
        return remote.unpack(future.result())
    except Exception as error:
        return JudgeError(f"the cluster could not judge it: {type(error).__name__}: {error}")


def _setup(context: JudgeContext, task: Task, run: str) -> remote.Setup:
    paths = [*context.files.own(), *task.job.files()]
    executor = context.executor
    from_variables = (
        f for each in executor.languages.values() for f in each.libraries_in_environment()
    )
    return remote.Setup(
        version=__version__,
        run=run,
        cwd=os.getcwd(),
        problem=context.loaded.choice,
        options=replace(context.options, seed=context.seed, jobs=1, include=()),
        libraries=tuple(map(str, (*executor.libraries, *from_variables))),
        files={os.path.abspath(path): read_bytes(path) for path in paths},
    )


def _code(context: JudgeContext, task: Task) -> Code | None:
    """Give the submission with its companions. If it cannot be read, the worker says so."""
    try:
        return context.collect(task.submission.path)
    except InputError:
        return None
