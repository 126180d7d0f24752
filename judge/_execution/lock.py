"""This lock lets one run have the machine to itself, across all of a judge's processes."""

import contextlib
import fcntl
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

_TURNSTILE, _ROOM = 0, 1


class ExclusiveRunLock:
    """Runs share this lock unless one needs quiet. A worker that dies lets go of it."""

    def __init__(self, path: Path | None = None) -> None:
        """With a `path`, processes that were not forked from this one can share it too."""
        self._file = path.open("a+b") if path else tempfile.TemporaryFile()  # noqa: SIM115
        self._exclusive = False
        self.waited = 0.0
        """This process has waited this many seconds for others."""

    @contextlib.contextmanager
    def held(self, *, exclusively: bool = False) -> Iterator[None]:
        if self._exclusive:
            yield
            return
        started = time.monotonic()
        # Whoever wants the room holds the turnstile meanwhile, so that no newcomer starves them.
        fcntl.lockf(self._file, fcntl.LOCK_EX, 1, _TURNSTILE)
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX if exclusively else fcntl.LOCK_SH, 1, _ROOM)
        finally:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _TURNSTILE)
        self.waited += time.monotonic() - started
        self._exclusive = exclusively
        try:
            yield
        finally:
            self._exclusive = False
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _ROOM)

    def close(self) -> None:
        self._file.close()
