"""This module asks /proc what a program is doing: working, waiting for its partner, or idling."""

import contextlib
import os
import stat
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from propjudge._execution.seccomp import call_names

_PROC = Path("/proc")
IS_VISIBLE = os.path.exists("/proc/self/syscall")


class Doing(Enum):
    """A program does the first of these that any of its threads does."""

    WORKING = auto()
    """This also stands for whatever /proc does not tell."""
    SLEEPING = auto()
    WRITING = auto()
    READING = auto()
    POLLING = auto()
    WAITING_FOR_ITSELF = auto()
    ENDED = auto()


_CALLS = {
    **dict.fromkeys(("nanosleep", "clock_nanosleep", "restart_syscall"), Doing.SLEEPING),
    **dict.fromkeys(("futex", "wait4", "waitid", "recvfrom", "recvmsg"), Doing.WAITING_FOR_ITSELF),
    **dict.fromkeys(("pause", "rt_sigsuspend", "rt_sigtimedwait"), Doing.WAITING_FOR_ITSELF),
    **dict.fromkeys(("write", "writev"), Doing.WRITING),
    **dict.fromkeys(("read", "readv"), Doing.READING),
    **dict.fromkeys(("poll", "ppoll", "select", "pselect6"), Doing.POLLING),
    **dict.fromkeys(("epoll_wait", "epoll_pwait", "epoll_pwait2"), Doing.POLLING),
}
_ON_STREAMS = (Doing.WRITING, Doing.READING, Doing.POLLING)


@dataclass(frozen=True)
class Activity:
    """Two equal activities, other than working, mean that the program has not read or written."""

    doing: Doing = Doing.WORKING
    has_threads: bool = False
    wakings: tuple[str, ...] = ()

    @property
    def waits_for_partner(self) -> bool:
        return self.doing in _ON_STREAMS

    @property
    def may_wake_by_itself(self) -> bool:
        return self.has_threads or self.doing is Doing.POLLING


class Observer:
    """An observer watches one run, whose standard input and output are the given descriptors."""

    def __init__(self, pid: int, stdin: int, stdout: int, *, may_fork: bool) -> None:
        self._pid = pid
        self._stdin, self._stdout = os.fstat(stdin), os.fstat(stdout)
        self._may_fork = may_fork

    def activity(self) -> Activity:
        try:
            processes = self._processes()
            threads = [thread for process in processes for thread in (process / "task").iterdir()]
            doings = list(map(self._doing, threads))
            doing = min(doings, key=lambda each: each.value, default=Doing.WORKING)
            if doing in (Doing.WORKING, Doing.ENDED):  # The launcher is about to report an end.
                return Activity()
            waiting = (t for t, each in zip(threads, doings, strict=True) if each in _ON_STREAMS)
            wakings = tuple(
                _field(thread / "status", "voluntary_ctxt_switches") for thread in waiting
            )
        except OSError:
            return Activity()
        return Activity(doing, len(threads) > len(processes), wakings)

    def has_closed_stdout(self) -> bool:
        with contextlib.suppress(OSError):
            files = [file for process in self._processes() for file in (process / "fd").iterdir()]
            return not any(os.path.samestat(file.stat(), self._stdout) for file in files)
        return False

    def count(self, name: str) -> int:
        """Give `rchar` or `wchar`: the bytes that it has read or written, by any descriptor."""
        with contextlib.suppress(OSError):
            return sum(int(_field(process / "io", name)) for process in self._processes())
        return 0

    def _doing(self, thread: Path) -> Doing:
        number, *arguments = (thread / "syscall").read_text().split()
        if number == "running":
            return Doing.WORKING
        if number == "-1":  # It is in no call: it has ended, or waits for a page.
            has_ended = _field(thread / "status", "State").startswith("Z")
            return Doing.ENDED if has_ended else Doing.WORKING
        doing = _CALLS.get(call_names().get(int(number), ""), Doing.WORKING)
        if doing in (Doing.READING, Doing.WRITING):
            file = (thread / "fd" / str(int(arguments[0], 16))).stat()
            if not (os.path.samestat(file, self._stdin) or os.path.samestat(file, self._stdout)):
                return Doing.WORKING if stat.S_ISREG(file.st_mode) else Doing.WAITING_FOR_ITSELF
        return doing

    def _processes(self) -> list[Path]:
        first = _PROC / str(self._pid)
        if not (self._may_fork and (first / "syscall").read_text().split()[0] != "running"):
            return [first]
        return [_PROC / pid for pid in os.listdir(_PROC) if pid.isdigit() and self._has(int(pid))]

    def _has(self, pid: int) -> bool:
        try:
            return os.getpgid(pid) == self._pid
        except OSError:
            return False


def _field(file: Path, name: str) -> str:
    text = "\n" + file.read_text(errors="replace")
    return text.partition(f"\n{name}:")[2].partition("\n")[0].strip()
