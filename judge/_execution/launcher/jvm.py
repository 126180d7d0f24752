"""The launcher's end of a warm JVM, which `jvm/Host.java` runs. Linux only.

Java cannot receive descriptors, so the JVM keeps the same three files as its streams, and each
run's bytes are copied. Between runs nothing watches it, so it is kept stopped.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import time

from .watchdog import INTERVAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .messages import RunReply, RunRequest
    from .watchdog import Watchdog

_MOST_OUTPUT = 1 << 20
_MOST_OPEN_FILES = 100
_LIFETIME_SECONDS = 60


class WarmJvm:
    """Make this before the launcher is confined, since it can then make no files in memory."""

    def __init__(
        self,
        command: list[str],
        memory: int,
        watchdog: Watchdog,
        start: Callable[[list[str], list[int], int], int],
    ) -> None:
        self._command = command
        self._most_memory = memory // 2
        self._watchdog = watchdog
        self._start = start
        self._files = [os.memfd_create("stream") for _ in range(3)]
        self._pid = self._requests = self._replies = 0

    def run(self, streams: list[int], request: RunRequest) -> RunReply:
        """If the reply has any `stopped_for`, the JVM is gone and the run shows nothing."""
        started, cpu, status = time.monotonic(), 0.0, b""
        try:
            status, cpu = self._ask(streams[0], request)
            is_sound = bool(status) and cpu <= request["cpu_limit"] and self._is_fit()
        except OSError:
            is_sound = False
        if is_sound:
            for ours, theirs in zip(self._files[1:], streams[1:]):
                with open(theirs, "wb", closefd=False) as stream:
                    stream.write(os.pread(ours, os.fstat(ours).st_size, 0))
        else:
            self.dismiss()
        return {
            "wait_status": status[0] << 8 if is_sound else 0,
            "stopped_for": "" if is_sound else "unfit",
            "cpu": cpu,
            "wall": time.monotonic() - started,
            "peak_bytes": 0,
            "start_error": b"",
        }

    def dismiss(self) -> None:
        if self._pid:
            os.kill(self._pid, _signal.SIGKILL)
            os.waitpid(self._pid, 0)
            os.close(self._requests)
            os.close(self._replies)
            self._pid = 0

    def _ask(self, stdin: int, request: RunRequest) -> tuple[bytes, float]:
        """Give the exit status as one byte, or as none if the JVM has ended, and the CPU time."""
        for file in self._files:
            os.ftruncate(file, 0)
        os.pwrite(self._files[0], os.pread(stdin, os.fstat(stdin).st_size, 0), 0)
        before = self._cpu() if self._pid else 0.0
        if not self._pid:
            self._launch()
        limits = before + request["cpu_limit"], request["wall_limit"]
        self._watchdog.watch(self._pid, self._files[1], *limits)
        words = b"".join(os.fsencode(word) + b"\0" for word in request["arguments"])
        _signal.setitimer(_signal.ITIMER_REAL, INTERVAL, INTERVAL)
        try:
            os.write(self._requests, len(words).to_bytes(4, "big") + words)
            os.kill(self._pid, _signal.SIGCONT)
            status = os.read(self._replies, 1)
        finally:
            _signal.setitimer(_signal.ITIMER_REAL, 0)
        os.kill(self._pid, _signal.SIGSTOP)
        return b"" if self._watchdog.reason else status, self._cpu() - before

    def _launch(self) -> None:
        (requests, self._requests), (self._replies, replies) = os.pipe(), os.pipe()
        try:
            os.set_inheritable(requests, True)
            os.set_inheritable(replies, True)
            command = [*self._command, str(requests), str(replies)]
            self._pid = self._start(command, self._files, _LIFETIME_SECONDS)
        finally:
            os.close(requests)
            os.close(replies)

    def _cpu(self) -> float:
        return time.clock_gettime(~self._pid << 3 | 2)  # As clock_getcpuclockid(3) would give it.

    def _is_fit(self) -> bool:
        """Say whether the JVM is far from every limit, with all that earlier runs have left."""
        with open(f"/proc/{self._pid}/status", "rb") as file:
            peak = file.read().partition(b"VmHWM:")[2].split()[:1]
        return (
            bool(peak)
            and int(peak[0]) * 1024 <= self._most_memory
            and len(os.listdir(f"/proc/{self._pid}/fd")) <= _MOST_OPEN_FILES
            and all(os.fstat(file).st_size <= _MOST_OUTPUT for file in self._files[1:])
        )
