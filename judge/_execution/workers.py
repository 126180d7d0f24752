"""Forked workers that never outlive their parent.

Forking lets them use the problem as it is, functions and all, and costs no start-up time.
"""

import contextlib
import fcntl
import os
import signal
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, NoReturn, TypeVar

from propjudge._execution.executor import Executor
from propjudge._model.errors import InputError, JudgeError

Task = TypeVar("Task")
Done = TypeVar("Done")
Emit = Callable[[Any], None]

_GRACE_SECONDS = 2
_LOOKAHEAD = 32
"""How many tasks each worker may finish ahead of one that is late."""


def default_jobs() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Done], tasks: Iterable[Task], jobs: int, executor: Executor
) -> Generator[Done, None, None]:
    """`map(work, tasks)` on `jobs` cores. Tasks are drawn lazily. Close it to end the workers."""
    if jobs == 1:
        yield from map(work, tasks)
        return
    results = _run(lambda task, _: work(task), tasks, jobs, executor, print, ordered=True)
    with contextlib.closing(results):
        for _, result in results:
            if isinstance(result, InputError | JudgeError):
                raise result
            yield result


def as_finished(
    work: Callable[[Task, Emit], Done],
    tasks: Iterable[Task],
    jobs: int,
    executor: Executor,
    on_event: Emit,
) -> Generator[tuple[Task, Done | InputError | JudgeError], None, None]:
    """Each task with its result or its error. What `work` emits reaches `on_event` here."""
    return _run(work, tasks, jobs, executor, on_event, ordered=False)


@dataclass
class _Worker:
    pid: int
    connection: "Connection[Any, Any]"
    lifeline: int
    task: tuple[int, Any] | None = None


class ParentExited(BaseException):
    """This unwinds a worker whose parent has ended, or has no more use for it."""


def exit_when_closed(lifeline: int) -> None:
    """Raise ParentExited once the pipe's other end closes, as it does however its holder dies."""

    def leave(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, lambda *_: None)
        signal.signal(signal.SIGIO, lambda *_: None)
        raise ParentExited

    def unraisable(report: "sys.UnraisableHookArgs") -> None:
        if report.exc_type is ParentExited:  # Raised in a finalizer, where it cannot unwind.
            os._exit(0)
        sys.__unraisablehook__(report)

    sys.unraisablehook = unraisable
    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGIO, leave)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _run(
    work: Callable[[Task, Emit], Done],
    tasks: Iterable[Task],
    jobs: int,
    executor: Executor,
    on_event: Emit,
    *,
    ordered: bool,
) -> Generator[tuple[Task, Done | InputError | JudgeError], None, None]:
    workers: list[_Worker] = []
    finished: dict[int, tuple[Task, Any]] = {}
    waiting = enumerate(tasks)
    delivered = 0
    try:
        while True:
            while sum(w.task is not None for w in workers) < jobs:
                if len(finished) > _LOOKAHEAD * jobs or (task := next(waiting, None)) is None:
                    break
                worker = next((w for w in workers if w.task is None), None)
                if worker is None:
                    workers.append(worker := _start(work, executor, workers))
                worker.task = task
                with contextlib.suppress(OSError):  # If it has died, receiving will say so.
                    worker.connection.send(task[1])
            if ready := [index for index in finished if not ordered or index == delivered]:
                delivered += 1
                yield finished.pop(ready[0])
                continue
            busy = {w.connection: w for w in workers if w.task}
            if not busy:
                return
            for connection in wait(list(busy)):
                worker = next(w for w in workers if w.connection is connection)
                try:
                    done, value = worker.connection.recv()
                except (EOFError, OSError):
                    done, value = True, JudgeError("a worker process died, perhaps out of memory")
                    workers.remove(worker)
                    _stop([worker])
                if not done:
                    on_event(value)
                elif worker.task:
                    finished[worker.task[0]] = worker.task[1], value
                    worker.task = None
    finally:
        _stop(workers)


def _start(
    work: Callable[[Any, Emit], object], executor: Executor, siblings: list[_Worker]
) -> _Worker:
    ours, theirs = Pipe()
    watched, lifeline = os.pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # About our caller's threads.
        pid = os.fork()
    if pid == 0:
        try:
            for other in [*siblings, _Worker(0, ours, lifeline)]:
                other.connection.close()
                os.close(other.lifeline)
            _serve(work, executor, theirs, watched)
        finally:
            os._exit(0)
    theirs.close()
    os.close(watched)
    return _Worker(pid, ours, lifeline)


def _serve(
    work: Callable[[Any, Emit], object],
    executor: Executor,
    connection: "Connection[Any, Any]",
    lifeline: int,
) -> None:
    executor.after_fork()
    signal.signal(signal.SIGINT, lambda *_: None)  # The parent decides what Ctrl-C means.
    exit_when_closed(lifeline)
    sys.stdout = sys.stderr  # A stray print in a plugin must not spoil `--json`.
    try:
        while not wait([lifeline], 0):
            task = connection.recv()
            try:
                result = work(task, lambda event: connection.send((False, event)))
            except (InputError, JudgeError) as error:
                result = error
            except Exception:
                result = JudgeError(f"a fault in propjudge itself:\n{traceback.format_exc()}")
            connection.send((True, result))
    finally:
        executor.release()


def _stop(workers: list[_Worker]) -> None:
    for worker in workers:
        os.close(worker.lifeline)
    deadline = time.monotonic() + _GRACE_SECONDS
    for worker in workers:
        worker.connection.close()
        while not os.waitpid(worker.pid, os.WNOHANG)[0]:
            if time.monotonic() > deadline:
                os.kill(worker.pid, signal.SIGKILL)
            time.sleep(0.001)
