"""The system-call filters, as classic BPF.

Installing a filter costs time in proportion to its length, so there are two. The launcher
takes the long one once and every program inherits it. Each program then adds a short one,
which takes away what only the launcher needs.
"""

import errno
import functools
import os
import struct
from pathlib import Path

from propjudge._execution.launcher.confine import OWN_GROUP, OWN_PID

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
SECCOMP_CALLS = {"x86_64": 317, "aarch64": 277}

Code = list[tuple[int, int, int, int]]

_LOAD, _AND, _RETURN = 0x20, 0x54, 0x06
_IF_EQUAL, _IF_ABOVE, _IF_ANY_BIT = 0x15, 0x25, 0x45

_ALLOW: Code = [(_RETURN, 0, 0, 0x7FFF0000)]
_KILL: Code = [(_RETURN, 0, 0, 0x80000000)]
_ASK_SUPERVISOR: Code = [(_RETURN, 0, 0, 0x7FC00000)]

AT_FDCWD = -100
_O_CREAT_OR_TMPFILE = os.O_CREAT | 0o20000000

_CLONE_THREAD = 0x10000
_CLONE_NAMESPACES_OR_PARENT = 0x7E028000
_MAP_NORESERVE_OR_STACK = 0x24000
_MAP_ANONYMOUS = 0x20
_PROT_WRITE = 2
_PR_SET_PDEATHSIG = 1
# TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX
_HARMLESS_IOCTLS = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)
# Duplicating, flags and asking about locks. Not leases, or F_SETOWN, which aims signals at others.
_HARMLESS_FCNTLS = (0, 1, 2, 3, 4, 5, 36, 1030)
_LOCKING_FCNTLS = (6, 7, 37, 38)
_STREAM_AND_SEQPACKET = (1, 5)


@functools.cache
def launcher_filter(*, supervised: bool) -> bytes:
    """Allows what computing needs. Anything unlisted fails as if the kernel lacked it."""
    denied, pretended = _fail(errno.EPERM), _fail(0)
    observed = _ASK_SUPERVISOR if supervised else _ALLOW
    delegated = _ASK_SUPERVISOR if supervised else denied

    def opening(flags: int) -> Code:
        # Landlock before Linux 6.2 lets a file that is opened for reading be truncated.
        otherwise = _any_bit(flags, _O_CREAT_OR_TMPFILE, observed, _ALLOW)
        return _one_of(flags, (os.O_TRUNC, os.O_TRUNC | 3), denied, otherwise, mask=os.O_TRUNC | 3)

    narrowed = {
        "socket": _fail(errno.EACCES),
        # A pair of datagram sockets could still send to any named socket.
        "socketpair": _one_of(1, _STREAM_AND_SEQPACKET, _ALLOW, denied, mask=0xF),
        "clone": _any_bit(0, _CLONE_NAMESPACES_OR_PARENT, denied, _ALLOW),
        "ioctl": _one_of(1, _HARMLESS_IOCTLS, _ALLOW, _fail(errno.ENOTTY)),
        "fcntl": _one_of(
            1, _HARMLESS_FCNTLS, _ALLOW, _one_of(1, _LOCKING_FCNTLS, pretended, denied)
        ),
        "prlimit64": _one_of(0, (0,), _ALLOW, denied),
        "open": opening(1),
        "openat": opening(2),
        "unlinkat": _one_of(0, (AT_FDCWD % 2**32,), observed, _ALLOW),
        **dict.fromkeys(("link", "linkat", "unlink"), observed),
        **dict.fromkeys(("chmod", "fchmod", "fchmodat", "truncate", "utimensat"), delegated),
        # A program has nobody to lock out, and must not hinder others.
        **dict.fromkeys(("flock", "sched_setaffinity", "setpriority"), pretended),
        **dict.fromkeys(("sched_setparam", "sched_setscheduler"), pretended),
        # Libraries do without these if a file system lacks them.
        **dict.fromkeys(
            ("fallocate", "listxattr", "llistxattr", "flistxattr"), _fail(errno.ENOTSUP)
        ),
        # Folders in the scratch space must stay open to the judge, which measures and wipes them.
        "mkdir": _one_of(1, (0o700,), _ALLOW, denied, mask=0o700),
        "mkdirat": _one_of(2, (0o700,), _ALLOW, denied, mask=0o700),
        "umask": _any_bit(0, 0o700, denied, _ALLOW),
    }
    unknown = _fail(errno.ENOSYS)
    native = ARCHITECTURES[os.uname().machine]
    guard: Code = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, native), *unknown]
    return _assemble(guard + _by_call(dict.fromkeys(_numbers(), _ALLOW) | narrowed, unknown))


def program_filter(*, may_fork: bool, largest_request: int | None) -> bytes:
    """Keeps a program to itself. The launcher fills in OWN_PID and OWN_GROUP.

    One request for more than `largest_request` bytes, which the machine would refuse, ends the
    program with SIGSYS. Letting it fail would turn a memory fault into a null-pointer crash.
    """
    denied = _fail(errno.EPERM)
    rules = {
        "kill": _one_of(0, (0, OWN_PID, OWN_GROUP), _ALLOW, denied),
        "tgkill": _one_of(0, (OWN_PID,), _ALLOW, denied),
        "tkill": _one_of(0, (OWN_PID,), _ALLOW, denied),
        "prctl": _one_of(0, (_PR_SET_PDEATHSIG,), denied, _ALLOW),
        "setpgid": denied,
    }
    if not may_fork:
        rules |= {"clone": _any_bit(0, _CLONE_THREAD, _ALLOW, denied)}
        rules |= {"fork": denied, "vfork": denied}
    if largest_request is not None:
        fatal = _any_bit(2, _PROT_WRITE, _above(1, largest_request, _KILL, _ALLOW), _ALLOW)
        mask = _MAP_ANONYMOUS | _MAP_NORESERVE_OR_STACK
        rules["mmap"] = _one_of(3, (_MAP_ANONYMOUS,), fatal, _ALLOW, mask=mask)
    return _assemble(_by_call(rules, _ALLOW))


@functools.cache
def _numbers() -> dict[str, int]:
    column = 1 + list(ARCHITECTURES).index(os.uname().machine)
    lines = Path(__file__).with_name("syscalls.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    return {row[0]: int(row[column]) for row in rows if row[column] != "-"}


@functools.cache
def call_names() -> dict[int, str]:
    return {number: name for name, number in _numbers().items()}


def _by_call(rules: dict[str, Code], otherwise: Code) -> Code:
    code: Code = [(_LOAD, 0, 0, 0)]
    for name, body in rules.items():
        if name in _numbers():
            code += [(_IF_EQUAL, 0, len(body), _numbers()[name]), *body]
    return code + otherwise


def _fail(error: int) -> Code:
    return [(_RETURN, 0, 0, 0x00050000 | error)]


def _load(argument: int, *, high: bool = False) -> Code:
    return [(_LOAD, 0, 0, 16 + 8 * argument + 4 * high)]


def _one_of(
    argument: int, values: tuple[int, ...], then: Code, otherwise: Code, *, mask: int = 0
) -> Code:
    masking: Code = [(_AND, 0, 0, mask)] if mask else []
    skips = range(len(values) + len(otherwise) - 1, len(otherwise) - 1, -1)
    tests = [(_IF_EQUAL, skip, 0, value) for skip, value in zip(skips, values, strict=True)]
    return _load(argument) + masking + tests + otherwise + then


def _any_bit(argument: int, bits: int, then: Code, otherwise: Code) -> Code:
    return [*_load(argument), (_IF_ANY_BIT, 0, len(then), bits), *then, *otherwise]


def _above(argument: int, bound: int, then: Code, otherwise: Code) -> Code:
    high, low = divmod(bound, 1 << 32)
    return [
        *_load(argument, high=True),
        (_IF_ABOVE, 3, 0, high),
        (_IF_EQUAL, 0, 2 + len(then), high),
        *_load(argument),
        (_IF_ABOVE, 0, len(then), low),
        *then,
        *otherwise,
    ]


def _assemble(code: Code) -> bytes:
    return b"".join(struct.pack("=HBBI", *instruction) for instruction in code)
