"""A side is one of the two programs of a conversation, from its start to its result."""

import contextlib
import os
import signal
from collections.abc import Callable, Mapping
from dataclasses import replace

from propjudge._execution.activity import Activity, Observer
from propjudge._execution.executor import with_own_paths
from propjudge._execution.launch import Launcher
from propjudge._execution.launcher.messages import RunRequest
from propjudge._execution.links import Link
from propjudge._execution.program import Program, Run
from propjudge._execution.streams import Ends, Events
from propjudge._storage.files import MIB


class Side:
    """Call `start` on both sides and then `attend`, so that they get ready at the same time."""

    def __init__(
        self, launcher: Launcher, program: Program, events: Events, incoming: Link, outgoing: Link
    ) -> None:
        self.incoming, self.outgoing = incoming, outgoing
        self.limits = program.limits
        self.result: Run | None = None
        self.activity = Activity()
        self.idle_seconds = 0.0
        self.stopped_for = ""
        self._launcher, self._program, self._events = launcher, program, events
        self._stderr = Ends()
        self._errors, self._error_writer = os.pipe()

    def start(self, request: RunRequest, files: Mapping[str, bytes]) -> None:
        self.limits = replace(self.limits, time=request["cpu_limit"])
        self._warm = request["warm"]
        streams = [self.incoming.reader, self.outgoing.writer, self._error_writer]
        self._launcher.begin(request, streams, files)

    def attend(self, on_end: Callable[[], None]) -> None:
        self._pid = self._launcher.started()
        streams = self.incoming.reader, self.outgoing.writer
        self.observer = Observer(self._pid, *streams, may_fork=self._program.may_fork)
        os.set_blocking(self._errors, False)
        self._events.on(self._errors, self._read_errors)
        self._events.on(self._launcher.channel, on_end)
        if supervisor := self._launcher.supervisor:
            self._events.on(supervisor.listener, supervisor.answer)

    @property
    def has_ended_well(self) -> bool:
        return bool(self.result and not self.result.status)

    def stop(self, reason: str) -> None:
        if not (self.result or self.stopped_for):
            self.stopped_for = reason
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)

    def finish(self, *, collect: bool) -> Run:
        self._events.forget(self._launcher.channel)
        self._read_errors()
        self.outgoing.flush()
        run = self._launcher.finish(
            bytes(self._stderr), self.limits, warm=self._warm, collect=collect
        )
        if self.stopped_for and run.status == -signal.SIGKILL and not run.stopped_for:
            run = replace(run, stopped_for=self.stopped_for)
        self.result = with_own_paths(run, self._program)
        return self.result

    def close(self) -> None:
        os.close(self._errors)
        os.close(self._error_writer)

    def _read_errors(self) -> None:
        with contextlib.suppress(BlockingIOError):
            self._stderr.add(os.read(self._errors, MIB))
