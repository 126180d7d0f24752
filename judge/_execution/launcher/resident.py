"""A resident is a fork of the launcher that runs a Python interactor for one game after another.

A fork costs several times as much as a short game. Each game gets new globals and new streams, and
a failure is always confirmed by a fresh start. No submission is ever run in this way.
"""

from __future__ import annotations

import _socket
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .warm import WarmPython

# Whatever a game leaves behind, such as open files or used CPU time, must stay far from a limit.
_MOST_GAMES = 50
_MOST_SECONDS = 0.2
_MAX_MESSAGE = 1 << 16


class Resident:
    """The launcher makes this before it forks. Then it calls `adopt`, and its child `serve`."""

    def __init__(self) -> None:
        self._ours, self._theirs = _socket.socketpair()
        self.pid = 0

    def adopt(self, pid: int) -> None:
        self.pid = pid
        self._theirs.close()

    def begin(self, streams: list[int], arguments: list[str]) -> None:
        packed = b"".join(stream.to_bytes(4, sys.byteorder) for stream in streams)
        attached = _socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed
        try:
            self._ours.sendmsg([marshal.dumps(arguments)], [attached])
        except ConnectionError:
            return  # `wait` will say that it has ended.

    def wait(self) -> tuple[int, float] | None:
        """Give the game's exit status and CPU seconds, or None if the process is ending."""
        try:
            message = self._ours.recv(_MAX_MESSAGE)
        except ConnectionError:
            return None
        result: tuple[int, float] | None = marshal.loads(message) if message else None
        return result

    def close(self) -> None:
        self._ours.close()

    def serve(self, python: WarmPython, arguments: list[str], open_files: int) -> int:
        """Play the game whose streams are in place, then others. Give the last one's status."""
        own, folder = self._theirs.fileno(), os.getcwd()
        os.closerange(3, own)
        os.closerange(own + 1, open_files)
        nothing = os.open(os.devnull, os.O_RDWR)
        for games in range(1, _MOST_GAMES + 1):
            started = time.process_time()
            status = python.run_again(arguments)
            if games == _MOST_GAMES or time.process_time() > _MOST_SECONDS:
                break
            if python.has_threads or _has_children():
                break
            for stream in range(3):
                os.dup2(nothing, stream)
            self._theirs.send(marshal.dumps((status, time.process_time() - started)))
            message, attached, _, _ = self._theirs.recvmsg(_MAX_MESSAGE, _socket.CMSG_SPACE(12))
            if not message:
                break
            arguments = marshal.loads(message)
            for stream, given in enumerate(memoryview(attached[0][2]).cast("i")):
                os.dup2(given, stream)
                os.close(given)
            os.chdir(folder)
        return status


def _has_children() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True
