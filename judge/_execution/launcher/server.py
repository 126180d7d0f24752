"""The launcher's loop: take a request, fork, confine, run, measure, reply.

A child's peak memory starts from its parent's, and a fork costs more the larger the parent is,
so this process stays small: it uses the bare C modules, and it never sees an input or an
output, only their file descriptors.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import marshal
import os
import resource
import sys
import time

from . import scratch
from .resident import Resident
from .warm import IS_PYPY, WarmPython
from .watchdog import INTERVAL, Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .confine import Confinement
    from .jvm import WarmJvm
    from .messages import LauncherSettings, RunReply, RunRequest

MAX_REQUEST = 1 << 16
MAX_OPEN_FILES = 256
MAX_RUNS = 16
PID_BYTES = 4
QUICK_SECONDS = 0.01
_CLOSE_ON_EXEC = getattr(_socket, "MSG_CMSG_CLOEXEC", 0)
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def serve(channel_fd: int, settings_fd: int, startup_modules: set[str]) -> NoReturn:
    """Answer requests until the judge closes the channel."""
    with open(settings_fd, "rb") as file:
        settings: LauncherSettings = marshal.loads(file.read())
    launcher = os.getpid()
    try:
        Server(channel_fd, settings, startup_modules).loop()
    except ConnectionError:
        pass  # The judge is gone.
    finally:
        if os.getpid() == launcher:  # A fork of PyPy also leaves by this way.
            scratch.remove(settings["scratch"])
    os._exit(0)


class Server:
    def __init__(self, channel_fd: int, settings: LauncherSettings, modules: set[str]) -> None:
        # The judge's descriptor may have any number; a low one is sure to be closed in a child.
        channel_fd, inherited = os.dup(channel_fd), channel_fd
        os.close(inherited)
        self._channel = _socket.socket(fileno=channel_fd)
        self._command = settings["command"]
        self._scratch = settings["scratch"]
        self._watchdog = Watchdog(channel_fd, **settings["watchdog"])
        self._data_limit = settings["data_limit"]
        # A child reports its own failure to start here, where the program cannot write.
        self._faults, self._fault_writer = os.pipe()
        os.set_blocking(self._faults, False)
        os.umask(0o022)
        _limit(resource.RLIMIT_FSIZE, settings["file_limit"])
        _limit(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)
        _limit(resource.RLIMIT_CORE, 1)  # Unlike 0, this also keeps crash reporters away.
        self._jvm: WarmJvm | None = None
        if command := settings["jvm_command"]:
            from .jvm import WarmJvm

            memory = settings["watchdog"]["memory"]
            self._jvm = WarmJvm(command, memory, self._watchdog, self._fork)
        self._confinement: Confinement | None = None
        if settings["confinement"]:
            from .confine import Confinement

            self._confinement = Confinement(**settings["confinement"])
        self._greet(self._confinement.listener if self._confinement else -1)
        self._spawn = None
        if self._confinement and settings["spawner"]:
            self._spawn = self._confinement.spawner(settings["spawner"], self._fault_writer)
        self._resident: Resident | None = None
        self._python: WarmPython | None = None
        if settings["python_file"]:
            self._python = WarmPython(settings["python_file"], settings["records_choices"], modules)
        hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
        self._most_seconds = sys.maxsize if hard == resource.RLIM_INFINITY else hard
        _signal.signal(_signal.SIGALRM, self._watchdog.check)
        if not self._python:  # Python ignores these. A handler, unlike that, does not survive exec.
            _signal.signal(_signal.SIGPIPE, lambda *_: None)
            _signal.signal(_signal.SIGXFSZ, lambda *_: None)

    def _greet(self, listener: int) -> None:
        attached = (
            _socket.SOL_SOCKET,
            _socket.SCM_RIGHTS,
            listener.to_bytes(4, sys.byteorder, signed=True),
        )
        self._channel.sendmsg([b"!"], [attached] if listener >= 0 else [])
        if listener >= 0:
            os.close(listener)

    def loop(self) -> None:
        gc.collect()
        if not IS_PYPY:
            gc.freeze()  # Or every child's collector would touch, and so copy, all our pages.
        room = _socket.CMSG_SPACE(MAX_RUNS * 3 * 4)
        while True:
            message, attached, _, _ = self._channel.recvmsg(MAX_REQUEST, room, _CLOSE_ON_EXEC)
            if not message:
                self._dismiss()
                if self._jvm:
                    self._jvm.dismiss()
                return
            request: RunRequest = marshal.loads(message)
            streams = memoryview(attached[0][2]).cast("i").tolist()
            self._channel.send(marshal.dumps(self._run_each(streams, request)))
            for stream in streams[2:] if request["is_piped"] else streams:
                os.close(stream)

    def _run_each(self, streams: list[int], request: RunRequest) -> list[dict[str, object]]:
        replies = []
        for start in range(0, len(streams), 3):
            reply = self._run(streams[start : start + 3], request)
            replies.append(dict(reply))
            is_plain = not (reply["wait_status"] or reply["stopped_for"])
            if start + 3 == len(streams) or not is_plain or reply["wall"] > QUICK_SECONDS:
                break
            if os.listdir(self._scratch):
                break
        return replies

    def _run(self, streams: list[int], request: RunRequest) -> RunReply:
        if self._jvm and request["warm"] and not request["is_piped"]:
            return self._jvm.run(streams, request)
        started, watchdog = time.monotonic(), self._watchdog
        pid, is_piped = self._start(streams, request), request["is_piped"]
        stdout = None if is_piped else streams[1]
        watchdog.watch(pid, stdout, request["cpu_limit"], request["wall_limit"])
        if is_piped:
            self._hand_over(pid, streams)
        _signal.setitimer(_signal.ITIMER_REAL, INTERVAL, INTERVAL)
        if self._resident and (played := self._resident.wait()):
            _signal.setitimer(_signal.ITIMER_REAL, 0)
            status, cpu, peak = played[0] << 8, played[1], 0
            if watchdog.reason:
                self._dismiss()
        else:
            _, status, used = os.wait4(pid, 0)
            _signal.setitimer(_signal.ITIMER_REAL, 0)
            watchdog.end_group()
            cpu, peak = used.ru_utime + used.ru_stime, used.ru_maxrss * _MAXRSS_UNIT
            if self._resident:
                self._resident.close()
                self._resident = None
        return {
            "wait_status": status,
            "stopped_for": watchdog.reason,
            "cpu": cpu,
            "wall": time.monotonic() - started,
            "peak_bytes": peak,
            "start_error": self._fault() if status else b"",
        }

    def _start(self, streams: list[int], request: RunRequest) -> int:
        arguments, warm = request["arguments"], request["warm"]
        shares = bool(request["may_share"] and warm and self._python and not IS_PYPY)
        if shares and self._resident:
            self._resident.begin(streams, arguments)
            return self._resident.pid
        self._dismiss()
        self._resident = Resident() if shares else None
        seconds = int(request["cpu_limit"]) + 2  # This limit is for when the watchdog is gone.
        if self._spawn:
            return self._spawn(self._command + arguments, streams, min(seconds, self._most_seconds))
        pid = self._fork(self._command + arguments, streams, seconds, warm=warm)
        if self._resident:
            self._resident.adopt(pid)
        return pid

    def _fork(
        self, command: list[str], streams: list[int], seconds: int, *, warm: bool = False
    ) -> int:
        seconds, arguments = min(seconds, self._most_seconds), command[len(self._command) :]
        if (pid := os.fork()) == 0:
            self._exec_child(command, streams, arguments, warm, seconds)
        return pid

    def _dismiss(self) -> None:
        if self._resident:
            self._resident.close()
            os.kill(self._resident.pid, _signal.SIGKILL)
            os.waitpid(self._resident.pid, 0)
            self._resident = None

    def _hand_over(self, pid: int, streams: list[int]) -> None:
        os.close(streams[0])
        os.close(streams[1])
        try:
            self._channel.send(pid.to_bytes(PID_BYTES, sys.byteorder))
        except ConnectionError:
            return  # The watchdog will find that the judge is gone, and end the program.

    def _exec_child(
        self, command: list[str], streams: list[int], arguments: list[str], warm: bool, seconds: int
    ) -> NoReturn:
        """Each line here copies pages of the launcher's memory, which is most of a run's cost."""
        status, shuts_down = 1, False
        try:
            try:
                os.setpgid(0, 0)
                os.dup2(streams[0], 0)
                os.dup2(streams[1], 1)
                os.dup2(streams[2], 2)
                resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
                if self._data_limit:
                    _limit(resource.RLIMIT_DATA, self._data_limit)
                if self._confinement:
                    self._confinement.enter()
                if not (warm and self._python):
                    os.execv(command[0], command)
            except BaseException as error:
                os.write(self._fault_writer, str(error).encode("utf-8", "replace")[:500])
                raise
            _signal.signal(_signal.SIGALRM, _signal.SIG_DFL)
            if self._resident:
                status = self._resident.serve(self._python, arguments, MAX_OPEN_FILES)
            else:
                self._channel.detach()  # Or, once freed, it would close a file of the program.
                os.closerange(3, MAX_OPEN_FILES)
                status, shuts_down = self._python.run(arguments), IS_PYPY
        finally:
            if not shuts_down:
                os._exit(status)
        raise SystemExit(status)

    def _fault(self) -> bytes:
        try:
            return os.read(self._faults, 500)
        except BlockingIOError:
            return b""


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))
