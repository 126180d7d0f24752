"""This module makes a program's standard streams, and attends to it while it runs."""

import os
import select
import tempfile
import time
from collections.abc import Callable

from propjudge._execution.supervisor import Supervisor

KEPT = 16 * 1024
"""A run keeps this many bytes of a flood of output, and of each end of standard error."""


def memory_file(content: bytes) -> int:
    """A real file, unlike a pipe: programs may seek in it, map it or ask for its size."""
    if hasattr(os, "memfd_create"):
        file = os.memfd_create("stream")
    else:
        file, path = tempfile.mkstemp(prefix="propjudge-")
        os.unlink(path)
    written = 0
    while written < len(content):
        written += os.pwrite(file, content[written:], written)
    os.utime(file, (0, 0))  # Any read changes this, even through /dev/stdin or a mapping.
    return file


class Ends:
    """This keeps the start and the end of a stream, however much of it comes."""

    def __init__(self) -> None:
        self._kept = b""
        self.length = 0

    def add(self, data: bytes) -> None:
        self.length += len(data)
        self._kept += data
        if len(self._kept) > 2 * KEPT:
            self._kept = self._kept[:KEPT] + self._kept[-KEPT:]

    def cut(self, size: int) -> bytes:
        """Give at most this many bytes of each end, and say how many lay between them."""
        size = min(size, KEPT)
        if (dropped := self.length - 2 * size) <= 0:
            return self._kept
        return self._kept[:size] + b"\n[%d bytes left out]\n" % dropped + self._kept[-size:]

    def __bytes__(self) -> bytes:
        return self.cut(KEPT)


class Events:
    """This calls a handler whenever its descriptor is ready."""

    def __init__(self) -> None:
        self._poller = select.poll()
        self._handlers: dict[int, Callable[[], object]] = {}

    def on(self, file: int, handler: Callable[[], object], event: int = select.POLLIN) -> None:
        self._handlers[file] = handler
        self._poller.register(file, event)

    def forget(self, file: int) -> None:
        del self._handlers[file]
        self._poller.unregister(file)

    def attend(self, *, until: float) -> None:
        """Handle the next events, or return at this monotonic time."""
        for file, _ in self._poller.poll(max(0.0, until - time.monotonic()) * 1000):
            if handler := self._handlers.get(file):
                handler()


def drain(pipes: list[int], supervisor: Supervisor | None, *, until: int) -> list[bytes]:
    """Read the pipes until `until` has news and they are empty. Keep each one's start and end."""
    poller = select.poll()
    listener = supervisor.listener if supervisor else until
    for source in {*pipes, until, listener}:
        poller.register(source, select.POLLIN)
    kept, reads_left = {pipe: Ends() for pipe in pipes}, 32
    while reads_left and (ready := dict(poller.poll())).keys() - {until}:
        reads_left -= until in ready  # Without the sandbox, a writer may have got away.
        if supervisor and ready.pop(listener, 0) & select.POLLIN:
            supervisor.answer()
        for pipe in ready.keys() - {until}:
            kept[pipe].add(os.read(pipe, 1 << 16))
    return list(map(bytes, kept.values()))
