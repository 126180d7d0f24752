"""The watchdog ends a program when it exceeds a limit, or when the judge is gone."""

from __future__ import annotations

import os
import select
import time

from . import scratch

INTERVAL = 0.01
MAX_THREADS = 256
_SIGKILL = 9


class Watchdog:
    """`check` is the launcher's timer signal handler, so quick runs never pay for it."""

    def __init__(
        self, channel: int, *, memory: int, output: int, folder: str, folder_limit: int
    ) -> None:
        self._memory = memory
        self._output = output
        self._folder = folder
        self._folder_limit = folder_limit
        self._channel = select.poll()
        self._channel.register(channel, select.POLLIN)
        self._has_proc = os.path.exists("/proc/self/stat")
        self.watch(0, 0, 0.0, 0.0)

    def watch(self, pid: int, stdout: int | None, cpu: float, wall: float) -> None:
        self._pid, self._stdout, self._cpu, self._wall = pid, stdout, cpu, wall
        self._started = time.monotonic()
        self._checks = 0
        self._busy = False
        self.reason = ""

    def check(self, *_: object) -> None:
        if not self._pid or self._busy or self.reason:
            return
        self._busy = True
        self._checks += 1
        try:
            self.reason = self._breach()
        except OSError:
            pass  # It ended while we looked.
        finally:
            self._busy = False
        if self.reason:
            self.end_group()

    def end_group(self) -> None:
        try:
            os.killpg(self._pid, _SIGKILL)
        except OSError:
            return  # Nothing is left of it.

    def _breach(self) -> str:
        if self._channel.poll(0):  # During a run, the only news can be that it was closed.
            return "orphaned"
        # This comes first: it raises if the program has ended, and its time in the queue is lost.
        cpu, resident, threads = 0.0, 0, 1
        if self._has_proc:
            cpu, resident, threads = _usage(self._pid)
        elif self._checks % 5 == 0:  # Without /proc, the CPU limit is left to its rlimit.
            resident = _resident_by_ps(self._pid)
        elapsed = time.monotonic() - self._started
        # Time spent waiting for a busy core is not the program's fault, up to a point.
        if elapsed > self._wall and (
            elapsed > 10 * self._wall or elapsed - _queued_seconds(self._pid) > self._wall
        ):
            return "wall"
        if self._stdout is not None and os.fstat(self._stdout).st_size > self._output:
            return "output"
        if resident > self._memory:
            return "memory"
        if cpu > self._cpu:
            return "cpu"
        if threads > MAX_THREADS:
            return "threads"
        return "scratch" if scratch.overflows(self._folder, self._folder_limit, self._pid) else ""


def _usage(pid: int) -> tuple[float, int, int]:
    fields = _stat(f"/proc/{pid}/stat")
    cpu = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    threads, pages = int(fields[17]), int(fields[21])
    if not pages and threads > 1:  # The main thread has exited and shows no memory.
        other = os.listdir(f"/proc/{pid}/task")[:2][-1]
        pages = int(_stat(f"/proc/{pid}/task/{other}/stat")[21])
    return cpu, pages * os.sysconf("SC_PAGE_SIZE"), threads


def _stat(path: str) -> list[bytes]:
    with open(path, "rb", buffering=0) as file:
        return file.read(4096).rpartition(b")")[2].split()


def _queued_seconds(pid: int) -> float:
    """Give the longest that any thread has waited. A JVM's first thread only waits for others."""
    longest = 0
    for thread in os.listdir(f"/proc/{pid}/task") if os.path.isdir(f"/proc/{pid}") else ():
        try:
            with open(f"/proc/{pid}/task/{thread}/schedstat", "rb") as file:
                longest = max(longest, int(file.read().split()[1]))
        except OSError:
            continue
    return longest / 1e9


def _resident_by_ps(pid: int) -> int:
    with os.popen(f"ps -o rss= -p {pid}") as answer:
        return int(answer.read().strip() or 0) * 1024
