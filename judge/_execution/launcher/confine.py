"""Landlock, seccomp and capabilities, through the C library. Linux only."""

from __future__ import annotations

import ctypes
import os
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Stand-ins in a program's seccomp filter for numbers that are known only after the fork.
OWN_PID = 0x7A11CE01
OWN_GROUP = 0x7A11CE02

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SIGKILL, _NEW_LISTENER = 9, 8
_O_PATH = 0o10000000  # PyPy has no name for it.

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_REMOVE, _MAKE_DIR_FILE_OR_LINK, _REFER, _TRUNCATE = 0x30, 0x1180, 0x2000, 0x4000
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_RIGHTS = {
    "list": _READ_DIR,
    "read": _EXECUTE | _READ_FILE | _READ_DIR,
    "write": _FILE_RIGHTS | _READ_DIR | _REMOVE | _MAKE_DIR_FILE_OR_LINK | _REFER,
}

_libc = ctypes.CDLL(None, use_errno=True)


def landlock_version() -> int:
    """The kernel's Landlock ABI version, or 0 if it has none."""
    return max(0, int(_libc.syscall(_CREATE_RULESET, None, 0, 1)))


def has_seccomp() -> bool:
    # A kernel with filters complains of the null address (EFAULT), not of the request.
    return bool(_libc.prctl(_PR_SET_SECCOMP, 2, None, 0, 0) and ctypes.get_errno() == 14)


class Confinement:
    """Made once in the launcher; entered by each program just after its fork."""

    def __init__(
        self,
        *,
        grants: list[tuple[str, str]],
        reads_own_proc: bool,
        supervised_filter: bytes,
        launcher_filter: bytes,
        seccomp_call: int,
        program_filter: bytes,
    ) -> None:
        self._grants = grants
        self._ruleset = None if reads_own_proc else _ruleset(grants)
        self._filter = _Filter(program_filter)
        self._pid_slots = self._filter.slots(OWN_PID)
        self._group_slots = self._filter.slots(OWN_GROUP)
        _check("no_new_privs", _libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        _drop_capabilities()
        supervised = _Filter(supervised_filter)
        self.listener = int(_libc.syscall(seccomp_call, 1, _NEW_LISTENER, supervised.header))
        """The supervisor hears of calls here. It is -1 in a container that has its own."""
        if self.listener < 0:
            _Filter(launcher_filter).install()

    def enter(self) -> None:
        _check("prctl", _libc.prctl(_PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0))
        ruleset = self._ruleset
        if ruleset is None:
            # Not all of /proc, which shows the command line of every process.
            ruleset = _ruleset([*self._grants, ("/proc/self", "read")])
        _check("Landlock", _libc.syscall(_RESTRICT_SELF, ruleset, 0))
        pid = os.getpid()
        for slot in self._pid_slots:
            self._filter.words[slot] = pid
        for slot in self._group_slots:
            self._filter.words[slot] = -pid
        self._filter.install()

    def spawner(
        self, library: str, faults: int
    ) -> Callable[[list[str], list[int], int], int] | None:
        """A function that starts a confined program without a fork; see spawn.c."""
        try:
            spawn = ctypes.CDLL(library).spawn
        except (OSError, AttributeError):
            return None  # Built for another C library, or by a compiler that hides names.
        start = ctypes.addressof(self._filter.words)
        pids, groups = (
            (ctypes.c_void_p * (len(slots) + 1))(*(start + 4 * slot for slot in slots))
            for slots in (self._pid_slots, self._group_slots)
        )
        fixed = (int(self._ruleset or -1), self._filter.header, pids, groups, faults)

        def start_program(command: list[str], streams: list[int], seconds: int) -> int:
            words = (ctypes.c_char_p * (len(command) + 1))(*map(os.fsencode, command))
            return _check("vfork", spawn(words, struct.pack("3i", *streams), seconds, *fixed))

        return start_program


class _Filter:
    def __init__(self, code: bytes) -> None:
        self.words = (ctypes.c_int32 * (len(code) // 4)).from_buffer_copy(code)
        self.header = struct.pack("HP", len(code) // 8, ctypes.addressof(self.words))

    def slots(self, value: int) -> list[int]:
        return [index for index in range(len(self.words)) if self.words[index] == value]

    def install(self) -> None:
        _check("seccomp", _libc.prctl(_PR_SET_SECCOMP, 2, self.header, 0, 0))


def _ruleset(grants: list[tuple[str, str]]) -> int:
    version = landlock_version()
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    tcp = 3 if version >= 4 else 0
    signals_and_abstract_sockets = 3 if version >= 6 else 0
    attributes = struct.pack("QQQ", handled, tcp, signals_and_abstract_sockets)
    ruleset = _check("Landlock", _libc.syscall(_CREATE_RULESET, attributes, len(attributes), 0))
    for path, access in grants:
        try:
            target = os.open(path, _O_PATH)
        except OSError:
            continue  # What is not there, or not ours to see, needs no rule.
        rights = _RIGHTS[access] & handled
        if not os.path.isdir(path):
            rights &= _FILE_RIGHTS
        rule = struct.pack("=Qi", rights, target)
        _check(f"Landlock on {path}", _libc.syscall(_ADD_RULE, ruleset, 1, rule, 0))
        os.close(target)
    return ruleset


def _drop_capabilities() -> None:
    """Root keeps only the right to read other users' files, which Landlock then narrows."""
    header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
    held = (ctypes.c_uint32 * 6)()
    _check("capget", _libc.capget(header, held))
    kept = held[0] & 4
    _check("capset", _libc.capset(header, struct.pack("6I", kept, kept, 0, 0, 0, 0)))


def _check(step: str, result: int) -> int:
    if result < 0:
        raise OSError(f"{step}: {os.strerror(ctypes.get_errno())}")
    return result
