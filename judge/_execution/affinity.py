"""Keeps a worker, its launchers and their programs on one core while the runs are short.

They take turns, so one core is enough. Left alone, Linux moves each fork to an idle core, and
waking that core with a cold cache costs a third of a short run.
"""

import contextlib
import os
import time

_LEASE_SECONDS = 0.1


class Affinity:
    def __init__(self) -> None:
        self._allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
        self._cores = self._allowed
        self._lease_ends = 0.0
        self._placed: dict[int, set[int]] = {}

    @property
    def is_roaming(self) -> bool:
        """Say whether the next run may land on any of several cores, which makes it dearer."""
        return len(self._cores) > 1

    def before_run(self, *launchers: int, quick: bool) -> None:
        if len(self._allowed) < 2:
            return
        with contextlib.suppress(OSError):
            if not quick:
                self._move(self._allowed)
            elif self._cores is self._allowed:
                self._move({_current_core()})
                self._lease_ends = time.monotonic() + _LEASE_SECONDS
            elif time.monotonic() > self._lease_ends:
                self._move(self._allowed)  # For one run, so that Linux can find a freer core.
            for launcher in launchers:
                if self._placed.get(launcher) is not self._cores:
                    os.sched_setaffinity(launcher, self._cores)
                    self._placed[launcher] = self._cores

    def forget(self, launcher: int) -> None:
        self._placed.pop(launcher, None)

    def release(self) -> None:
        with contextlib.suppress(OSError):
            self._move(self._allowed)

    def _move(self, cores: set[int]) -> None:
        if cores is not self._cores:
            os.sched_setaffinity(0, cores)
            self._cores = cores


def _current_core() -> int:
    with open("/proc/thread-self/stat", "rb") as stat:
        return int(stat.read().rpartition(b")")[2].split()[36])
