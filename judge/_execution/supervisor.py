"""The supervisor answers the file calls that Landlock can neither allow nor judge.

The C library keeps temporary files in /tmp and semaphores in /dev/shm whatever TMPDIR says, and
Landlock does not govern modes and times. seccomp hands these calls to the judge, which does them
inside the scratch folder or not at all. A call that it lets continue still meets Landlock.
"""

import contextlib
import errno
import fcntl
import os
import stat
import struct
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from propjudge._execution.seccomp import AT_FDCWD, call_names

_RECEIVE, _SEND, _ADD_DESCRIPTOR = 0xC0502100, 0xC0182101, 0x40182103
_NOTICE = struct.Struct("=QII iIQ 6q")
_CONTINUE = None
_SHARED_MEMORY = "/dev/shm/"
_TEMPORARY_FOLDERS = ("/tmp", "/var/tmp")
_NOW, _UNCHANGED = (1 << 30) - 1, (1 << 30) - 2
_MOST_REFUSALS = 3


class Supervisor:
    def __init__(self, listener: int, scratch: Path) -> None:
        self.listener = listener
        self._refused: list[str] = []
        self._has_written = False
        self._scratch = scratch
        self._notice = self._pid = 0

    def take_traces(self) -> tuple[tuple[str, ...], bool]:
        """Give the files that were refused since the last call, and whether any was created."""
        traces = tuple(self._refused), self._has_written
        self._refused, self._has_written = [], False
        return traces

    def answer(self) -> None:
        """Answer the call that is waiting, unless its program has ended meanwhile."""
        notice = bytearray(_NOTICE.size)
        with contextlib.suppress(FileNotFoundError, InterruptedError):
            fcntl.ioctl(self.listener, _RECEIVE, notice)
            self._notice, self._pid, _, number, _, _, *arguments = _NOTICE.unpack(notice)
            try:
                value, error = self._perform(call_names()[number], arguments), 0
            except (OSError, OverflowError) as failure:
                value, error = 0, getattr(failure, "errno", None) or errno.EINVAL
            reply = struct.pack("=QqiI", self._notice, value or 0, -error, value is _CONTINUE)
            fcntl.ioctl(self.listener, _SEND, reply)

    def _perform(self, call: str, arguments: list[int]) -> int | None:
        a, b, c, d, *_ = arguments
        match call:
            case "open":
                return self._open(AT_FDCWD, a, b)
            case "openat":
                return self._open(a, b, c)
            case "link" | "linkat":
                return self._link(*((a, b) if call == "link" else (b, d)))
            case "unlink" | "unlinkat":
                return self._unlink(a if call == "unlink" else b)
            case "chmod":
                return self._chmod(AT_FDCWD, a, b)
            case "fchmod":
                return self._chmod(a, 0, b)
            case "fchmodat":
                return self._chmod(a, b, c)
            case "utimensat":
                return self._set_times(a, b, c)
        with self._in_scratch(AT_FDCWD, a) as file:
            os.truncate(file, b)
        return 0

    def _open(self, folder: int, address: int, flags: int) -> int | None:
        self._has_written, path = True, self._text_or_nothing(address)
        if flags & os.O_TMPFILE == os.O_TMPFILE and path.rstrip("/") in _TEMPORARY_FOLDERS:
            with tempfile.TemporaryFile(dir=self._scratch) as unnamed:
                return self._hand_over(unnamed.fileno(), flags)
        if shared := self._shared(path):
            kept = flags & (os.O_CREAT | os.O_EXCL | os.O_ACCMODE)
            with open(os.open(shared, kept | os.O_NOFOLLOW, 0o600), "rb") as file:
                return self._hand_over(file.fileno(), flags)
        is_inside = Path(os.path.realpath(self._seen(folder, path))).is_relative_to(self._scratch)
        if not (is_inside or path.startswith(("/dev/", "/proc/"))):
            self._note_refusal(path)
        return _CONTINUE

    def _link(self, *addresses: int) -> int | None:
        old, new = (self._shared(self._text_or_nothing(address)) for address in addresses)
        if not (old and new):
            return _CONTINUE
        os.link(old, new, follow_symlinks=False)
        return 0

    def _unlink(self, address: int) -> int | None:
        if not (shared := self._shared(self._text_or_nothing(address))):
            return _CONTINUE
        os.unlink(shared)
        return 0

    def _chmod(self, folder: int, address: int, mode: int) -> int:
        with self._in_scratch(folder, address) as file:
            # The judge must still be able to measure and wipe it.
            owners = 0o700 if stat.S_ISDIR(os.stat(file).st_mode) else 0o600
            os.chmod(file, mode & 0o755 | owners)
        return 0

    def _set_times(self, folder: int, address: int, times: int) -> int:
        given = struct.unpack("4q", self._bytes(times, 32).ljust(32)) if times else (0, _NOW) * 2
        with self._in_scratch(folder, address) as file:
            status = os.stat(file)
            accessed, modified = (
                {_NOW: time.time_ns(), _UNCHANGED: old}.get(
                    nanoseconds, seconds * 10**9 + nanoseconds
                )
                for seconds, nanoseconds, old in (
                    (*given[:2], status.st_atime_ns),
                    (*given[2:], status.st_mtime_ns),
                )
            )
            os.utime(file, ns=(accessed, modified))
        return 0

    @contextlib.contextmanager
    def _in_scratch(self, folder: int, address: int) -> Iterator[str]:
        """Give a path that stays on the file that was checked, whatever the program renames."""
        path = self._text(address) if address else ""
        descriptor = os.open(self._seen(folder, path), os.O_PATH)
        try:
            held = f"/proc/self/fd/{descriptor}"
            if self._scratch not in Path(os.readlink(held)).parents:
                self._note_refusal(path)
                raise OSError(errno.EPERM, "outside the scratch folder")
            yield held
        finally:
            os.close(descriptor)

    def _seen(self, folder: int, path: str) -> str:
        """Give the judge's path to what the program means by this one."""
        folder = (folder + 2**31) % 2**32 - 2**31  # Only 32 bits of the register count.
        start = f"/proc/{self._pid}/" + ("cwd" if folder == AT_FDCWD else f"fd/{folder}")
        return os.path.join(start, path) if path else start

    def _shared(self, path: str) -> Path | None:
        name = path.removeprefix(_SHARED_MEMORY)
        return self._scratch / f".shm-{name}" if name != path and "/" not in name else None

    def _hand_over(self, descriptor: int, flags: int) -> int:
        request = struct.pack("=QIIII", self._notice, 0, descriptor, 0, flags & os.O_CLOEXEC)
        return int(fcntl.ioctl(self.listener, _ADD_DESCRIPTOR, bytearray(request)))

    def _note_refusal(self, path: str) -> None:
        if path and path not in self._refused and len(self._refused) < _MOST_REFUSALS:
            self._refused.append(path)

    def _text_or_nothing(self, address: int) -> str:
        """Some systems let no process read another's memory. The call then simply continues."""
        try:
            return self._text(address)
        except (OSError, OverflowError):
            return ""

    def _text(self, address: int) -> str:
        return os.fsdecode(self._bytes(address, 4096).partition(b"\0")[0])

    def _bytes(self, address: int, count: int) -> bytes:
        with open(f"/proc/{self._pid}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), count, address)
