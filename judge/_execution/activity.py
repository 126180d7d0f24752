"""This module asks /proc what a program is doing: working, waiting for its partner, or idling."""

import contextlib
import os
import stat
from dataclasses import dataclass
from enum import IntEnum, auto

from propjudge._execution.seccomp import call_names

IS_VISIBLE = os.path.exists("/proc/self/syscall")


class Doing(IntEnum):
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
    **dict.fromkeys(("futex", "wait4", "waitid"), Doing.WAITING_FOR_ITSELF),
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
        self._processes = [pid]

    def activity(self) -> Activity:
        try:
            self._processes = [self._pid]
            threads = self._threads()
            if self._may_fork and _foremost(threads) is Doing.WAITING_FOR_ITSELF:
                pids = map(int, filter(str.isdigit, os.listdir("/proc")))
                self._processes = list(filter(self._is_in_its_group, pids))
                threads = self._threads()
            doing = _foremost(threads)
            if doing in (Doing.WORKING, Doing.ENDED):  # The launcher is about to report an end.
                return Activity()
            waiting = (thread for thread, each in threads.items() if each in _ON_STREAMS)
            wakings = tuple(_field(f"{each}/status", "voluntary_ctxt_switches") for each in waiting)
        except OSError:
            return Activity()
        return Activity(doing, len(threads) > len(self._processes), wakings)

    def has_closed_stdout(self) -> bool:
        with contextlib.suppress(OSError):
            return not any(os.path.samestat(os.stat(file), self._stdout) for file in self._in("fd"))
        return False

    def count(self, name: str) -> int:
        """Give `rchar` or `wchar`: the bytes that it has read or written, by any descriptor."""
        with contextlib.suppress(OSError):
            return sum(int(_field(f"/proc/{pid}/io", name)) for pid in self._processes)
        return 0

    def _in(self, folder: str) -> list[str]:
        homes = [f"/proc/{pid}/{folder}" for pid in self._processes]
        return [f"{home}/{name}" for home in homes for name in os.listdir(home)]

    def _threads(self) -> dict[str, Doing]:
        return {thread: self._doing(thread) for thread in self._in("task")}

    def _doing(self, thread: str) -> Doing:
        number, *arguments = _text(f"{thread}/syscall").split()
        if number == "running":
            return Doing.WORKING
        if number == "-1":  # It is in no call: it has ended, or waits for a page.
            has_ended = _field(f"{thread}/status", "State").startswith("Z")
            return Doing.ENDED if has_ended else Doing.WORKING
        doing = _CALLS.get(call_names().get(int(number), ""), Doing.WORKING)
        if doing in (Doing.READING, Doing.WRITING):
            file = os.stat(f"{thread}/fd/{int(arguments[0], 16)}")
            if not (os.path.samestat(file, self._stdin) or os.path.samestat(file, self._stdout)):
                return Doing.WORKING if stat.S_ISREG(file.st_mode) else Doing.WAITING_FOR_ITSELF
        return doing

    def _is_in_its_group(self, pid: int) -> bool:
        try:
            return os.getpgid(pid) == self._pid
        except OSError:
            return False


def _foremost(threads: dict[str, Doing]) -> Doing:
    return min(threads.values(), default=Doing.ENDED)


def _field(path: str, name: str) -> str:
    return f"\n{_text(path)}".partition(f"\n{name}:")[2].partition("\n")[0].strip()


def _text(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return file.read(4096).decode(errors="replace")
