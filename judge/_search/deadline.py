"""A deadline is a budget of time for one submission."""

import time

from propjudge._execution.lock import ExclusiveRunLock


class Deadline:
    """Waiting while another submission has the machine to itself costs nothing."""

    def __init__(self, seconds: float, lock: ExclusiveRunLock) -> None:
        self.seconds = seconds
        self._lock = lock
        self._started = time.monotonic() - lock.waited

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._lock.waited - self._started

    @property
    def expired(self) -> bool:
        return self.elapsed >= self.seconds
