"""A link carries one side's output to the other side of a conversation.

The judge holds both of its ends. So the reader meets the end of the input only when the judge says
so, which tells who left first, and the writer never dies of SIGPIPE.
"""

import contextlib
import fcntl
import os
import select
import sys
import termios
from collections.abc import Callable

from propjudge._execution.streams import Events
from propjudge._storage.files import MIB

_CHUNK = 1 << 16


class Link:
    """This link is one pipe, which costs the two programs no more than on any other judge."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._held: set[int] = set()
        self.reader, self.writer = self._pipe()
        # Programs that write much before they read expect this much room, as other judges give it.
        with contextlib.suppress(AttributeError, OSError):
            fcntl.fcntl(self.writer, fcntl.F_SETPIPE_SZ, MIB)

    @property
    def is_open(self) -> bool:
        return self.writer in self._held

    def hang_up(self) -> None:
        """Let the reader meet the end of its input, once the writer has closed it too."""
        self._close(self.writer)

    def discard(self) -> None:
        """Take the place of a reader that has ended, so that the writer can go on."""
        os.set_blocking(self.reader, False)
        self._events.on(self.reader, self._drop)

    def flush(self) -> None:
        """Pass on what has been written so far."""

    def close(self) -> None:
        while self._held:
            os.close(self._held.pop())

    def _drop(self) -> None:
        with contextlib.suppress(BlockingIOError):
            if not os.read(self.reader, MIB):
                self._events.forget(self.reader)

    def _pipe(self) -> tuple[int, int]:
        ends = os.pipe()
        self._held.update(ends)
        return ends

    def _close(self, end: int) -> None:
        if end in self._held:
            self._held.remove(end)
            os.close(end)


class RecordedLink(Link):
    """This link is two pipes. The judge copies from one to the other, and tells `record` of it.

    With `by_terminal` the writer gets a terminal, to which most programs write each line at once.
    """

    def __init__(
        self, events: Events, record: Callable[[bytes], None], *, by_terminal: bool = False
    ) -> None:
        super().__init__(events)
        self._record = record
        self._onward = self.writer
        self._source, self.writer = self._terminal() if by_terminal else self._pipe()
        self._pending = b""
        os.set_blocking(self._source, False)
        os.set_blocking(self._onward, False)
        events.on(self._source, self._take)

    @property
    def unread(self) -> int:
        """Count the bytes that were recorded, but that the reader has not taken."""
        waiting = fcntl.ioctl(self.reader, termios.FIONREAD, bytes(4))
        return int.from_bytes(waiting, sys.byteorder) + len(self._pending)

    def flush(self) -> None:
        for _ in range(MIB // _CHUNK):
            if self._pending or self._onward not in self._held or not self._take():
                return

    def _take(self) -> bool:
        try:
            self._pending = os.read(self._source, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:  # This is how a terminal says that its writer has gone.
            self._pending = b""
        if not self._pending:
            self._events.forget(self._source)
            self._close(self._onward)
            return False
        self._record(self._pending)
        if not self._give():
            self._events.forget(self._source)
            self._events.on(self._onward, self._resume, select.POLLOUT)
        return True

    def _give(self) -> bool:
        try:
            self._pending = self._pending[os.write(self._onward, self._pending) :]
        except BlockingIOError:
            return False
        return not self._pending

    def _resume(self) -> None:
        if self._give():
            self._events.forget(self._onward)
            self._events.on(self._source, self._take)

    def _terminal(self) -> tuple[int, int]:
        import tty

        ends = os.openpty()
        self._held.update(ends)
        tty.setraw(ends[1])
        return ends
