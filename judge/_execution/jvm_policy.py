"""This module decides which runs a warm JVM gets, and which of its results are used."""

from collections.abc import Callable
from dataclasses import replace

from propjudge._execution.program import Run
from propjudge._model.result import Limits, Usage

MAX_INPUT = 64 * 1024
# A warm JVM has compiled the JDK's code already, so it is trusted only far from the time limit.
_OWN_SHARE = 0.1
_START_SHARE = 0.4
_RUNS_THAT_REPAY_A_START = 8
_LONGEST_PAUSE = 255

RunOnce = Callable[[bool, float], Run]
"""This runs the program, warm or not, for at most so many seconds."""


class JvmPolicy:
    """Every run of one launcher goes through `run`."""

    def __init__(self, *, keeps_crashes: bool) -> None:
        """A crash of a problem's own program is final, so that must be seen in a fresh start."""
        self._keeps_crashes = keeps_crashes
        self._start: Usage | None = None
        """This is what the cheapest fresh run cost."""
        self._served = 0
        self._pause = 0
        self._next_pause = 0

    def run(self, once: RunOnce, stdin: bytes, limits: Limits, *, warm: bool) -> Run:
        start, is_due = self._start, warm and not self._pause and len(stdin) <= MAX_INPUT
        if is_due and start and start.cpu <= _START_SHARE * limits.time:
            run = self._run_warm(once, limits, start)
            if run and (self._keeps_crashes or not _has_crashed(run)):
                return run
        run = once(False, limits.time)
        self._pause = max(0, self._pause - 1)
        if not (run.stopped_for or (start and start.cpu <= run.usage.cpu)):
            self._start = run.usage
        return run

    def _run_warm(self, once: RunOnce, limits: Limits, start: Usage) -> Run | None:
        """Give None if the JVM had to be ended. Otherwise charge the run for a start as well."""
        is_first = not self._served
        run = once(True, limits.time * (_OWN_SHARE + _START_SHARE * is_first))
        if run.stopped_for:
            self._back_off()
            return None
        self._served += 1
        cpu = run.usage.cpu if is_first else round(run.usage.cpu + start.cpu, 4)
        usage = replace(run.usage, cpu=cpu, memory=start.memory)
        # Its input was copied, so whether it read it is not known.
        return replace(run, usage=usage, limits=limits, in_warm_jvm=True, read_stdin=True)

    def _back_off(self) -> None:
        """Try a JVM ever more rarely while each is ended before it has paid for itself."""
        if self._served >= _RUNS_THAT_REPAY_A_START:
            self._next_pause = 0
        self._served, self._pause = 0, self._next_pause
        self._next_pause = min(2 * self._next_pause + 2, _LONGEST_PAUSE)


def _has_crashed(run: Run) -> bool:
    return bool(run.status) or b"Exception in thread" in run.stderr
