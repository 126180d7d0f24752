"""This module makes a program's standard streams, and attends to it while it runs."""

import os
import select
import tempfile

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


def drain(pipes: list[int], supervisor: Supervisor | None, *, until: int) -> list[bytes]:
    """Read the pipes until `until` has news and they are empty. Keep each one's start and end."""
    poller = select.poll()
    listener = supervisor.listener if supervisor else until
    for source in {*pipes, until, listener}:
        poller.register(source, select.POLLIN)
    kept, dropped, reads_left = dict.fromkeys(pipes, b""), dict.fromkeys(pipes, 0), 32
    while reads_left and (ready := dict(poller.poll())).keys() - {until}:
        reads_left -= until in ready  # Without the sandbox, a writer may have got away.
        if supervisor and ready.pop(listener, 0) & select.POLLIN:
            supervisor.answer()
        for pipe in ready.keys() - {until}:
            kept[pipe] += os.read(pipe, 1 << 16)
            if len(kept[pipe]) > 2 * KEPT:
                dropped[pipe] += len(kept[pipe]) - 2 * KEPT
                kept[pipe] = kept[pipe][:KEPT] + kept[pipe][-KEPT:]
    return [
        text[:KEPT] + b"\n[%d bytes left out]\n" % dropped[pipe] + text[KEPT:]
        if dropped[pipe]
        else text
        for pipe, text in kept.items()
    ]
