"""The judge's end of a launcher: start it, send it runs, and read back what they did."""

import contextlib
import marshal
import math
import os
import resource
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._execution import sandbox, seccomp
from propjudge._execution.jvm_policy import JvmPolicy
from propjudge._execution.launcher import scratch
from propjudge._execution.launcher.messages import (
    ConfinementSettings,
    LauncherSettings,
    RunReply,
    RunRequest,
)
from propjudge._execution.launcher.server import PID_BYTES
from propjudge._execution.program import JvmHost, Program, Run
from propjudge._execution.streams import KEPT, drain, memory_file
from propjudge._execution.supervisor import Supervisor
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits, Usage
from propjudge._storage.files import MIB

SCRATCH_MIB = 64
_TRUSTED_SCRATCH_MIB = 1024
_MAX_STACK_MIB = 1024
_ORDINARY_STACK_MIB = 8

_BOOT = """\
import sys
modules, path = set(sys.modules), [entry for entry in sys.path if entry]
sys.path[:] = [*path, sys.argv[1]]
from launcher.server import serve
sys.path[:] = path
serve(int(sys.argv[2]), int(sys.argv[3]), modules)
"""


def wall_limit(cpu_limit: float) -> float:
    return 2 * cpu_limit + 1


def stack_mib(memory_limit: int) -> int:
    """The stack may take the whole memory limit, if the judge's own hard limit lets it."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    wanted = min(memory_limit, _MAX_STACK_MIB)
    return wanted if hard == resource.RLIM_INFINITY else max(1, min(wanted, hard // MIB))


def stack_warning(memory_limit: int) -> str | None:
    allowed = stack_mib(memory_limit)
    if allowed == min(memory_limit, _MAX_STACK_MIB):
        return None
    return f"a hard limit (ulimit -Hs) keeps the stack to {allowed} MiB; deep recursion may crash"


class Launcher:
    """Runs one program, any number of times. Each run starts with an empty scratch folder."""

    def __init__(
        self, program: Program, host: JvmHost | None, *, confined: bool, hidden: Sequence[Path]
    ) -> None:
        self._program = program
        self._host = host
        self._jvm = host and JvmPolicy(keeps_crashes=not program.may_fork)
        self.scratch = Path(os.path.realpath(tempfile.mkdtemp(prefix="propjudge-")))
        self._has_greeted = False
        self.supervisor: Supervisor | None = None
        self._scratch_limit = (_TRUSTED_SCRATCH_MIB if program.may_fork else SCRATCH_MIB) * MIB
        stack = _ORDINARY_STACK_MIB if program.compiler else program.limits.memory
        self._stack = stack_mib(stack)
        self._channel, theirs = socket.socketpair()
        settings = self._settings(confined, hidden)
        interpreter = [program.command[0]] if program.python_file else [sys.executable, "-IS"]
        self._log = memory_file(b"")
        # Its own streams are empty files, so that a forked Python finds them in their first state.
        files = [memory_file(data) for data in (marshal.dumps(dict(settings)), b"", b"")]
        arguments = [str(Path(__file__).parent), str(theirs.fileno()), str(files[0])]
        try:
            with theirs, _stack_limit(self._stack):
                self._process = subprocess.Popen(
                    [*interpreter, "-c", _BOOT, *arguments],
                    stdin=files[1],
                    stdout=files[2],
                    stderr=self._log,
                    pass_fds=(theirs.fileno(), files[0]),
                    cwd=program.cwd or self.scratch,
                    env=self._environment(),
                    start_new_session=True,  # It must outlive a signal to the judge, to tidy up.
                )
        except OSError as error:
            self.scratch.rmdir()
            raise JudgeError(f"cannot start {interpreter[0]}: {error}") from None
        finally:
            for file in files:
                os.close(file)
        self.pid = self._process.pid
        self.last_wall = math.inf

    def run(
        self,
        stdin: bytes,
        arguments: Sequence[str] = (),
        *,
        warm: bool = False,
        time_limit: float | None = None,
        files: Mapping[str, bytes] | None = None,
        collect: bool = False,
    ) -> Run:
        """Run once. `files` are put in the scratch folder first; `collect` reads it afterwards."""

        def once(warm: bool, seconds: float | None) -> Run:
            self._place(files or {})
            runs = self.run_each([stdin], arguments, warm=warm, time_limit=seconds, collect=collect)
            return runs[0]

        if self._jvm:
            return self._jvm.run(once, stdin, self._limits(time_limit), warm=warm)
        return once(warm, time_limit)

    def run_each(
        self,
        stdins: Sequence[bytes],
        arguments: Sequence[str] = (),
        *,
        warm: bool = False,
        time_limit: float | None = None,
        collect: bool = False,
    ) -> list[Run]:
        """Run on up to MAX_RUNS inputs in turn, for as long as the runs are quick and plain."""
        limits = self._limits(time_limit)
        warm = warm and bool(self._program.python_file or self._host)
        request = RunRequest(
            arguments=list(arguments),
            warm=warm,
            cpu_limit=limits.time,
            wall_limit=wall_limit(limits.time),
            is_piped=False,
            may_share=False,
        )
        errors: list[int] = []
        streams: list[int] = []
        try:
            for stdin in stdins:
                reader, writer = os.pipe()
                errors.append(reader)
                streams += [memory_file(stdin), memory_file(b""), writer]
            self._start(request, streams)
            self._greet()
            stderrs = drain(errors, self.supervisor, until=self.channel)
            replies = marshal.loads(self._receive())
            results = zip(replies, streams[0::3], streams[1::3], stderrs, strict=False)
            runs = [_run_of(*result, limits, warm) for result in results]
        finally:
            for stream in (*errors, *streams):
                os.close(stream)
        runs[-1] = self._tidied(runs[-1], replies[-1], collect or not runs[-1].stdout.strip())
        return runs

    def begin(self, request: RunRequest, streams: list[int], files: Mapping[str, bytes]) -> None:
        """Start a piped run. Call `started` next, and `finish` once `channel` has news."""
        self._place(files)
        self._start(request, streams)

    def started(self) -> int:
        """Give the id of the process that was begun."""
        self._greet()
        return int.from_bytes(self._receive(PID_BYTES), sys.byteorder)

    def finish(self, stderr: bytes, limits: Limits, *, warm: bool, collect: bool) -> Run:
        (reply,) = marshal.loads(self._receive())
        run = Run(
            status=os.waitstatus_to_exitcode(reply["wait_status"]),
            stopped_for=reply["stopped_for"],
            usage=_usage_of(reply),
            stdout=b"",
            stderr=stderr,
            limits=limits,
            warm=warm and self._program.python_file is not None,
            read_stdin=True,
        )
        return self._tidied(run, reply, collect)

    @property
    def channel(self) -> int:
        return self._channel.fileno()

    def _limits(self, seconds: float | None) -> Limits:
        limits = self._program.limits
        return limits if seconds is None else replace(limits, time=seconds)

    def _place(self, files: Mapping[str, bytes]) -> None:
        """Put the files in the scratch folder. A name that ends in a slash is a folder."""
        for name, content in files.items():
            path = f"{self.scratch}/{name}"
            if "/" in name:
                os.makedirs(os.path.dirname(path), exist_ok=True)
            if not name.endswith("/"):
                with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o700), "wb") as file:
                    file.write(content)

    def _tidied(self, run: Run, reply: RunReply, collect: bool) -> Run:
        """Empty the scratch folder after the last run, and add to that run what was there."""
        self.last_wall = reply["wall"]
        run = self._with_traces(run)
        if os.listdir(self.scratch):
            if scratch.overflows(str(self.scratch), self._scratch_limit):
                run = run if run.stopped_for == "output" else replace(run, stopped_for="scratch")
            elif collect:
                run = replace(run, files=_files_in(self.scratch))
            scratch.wipe(str(self.scratch))
        if error := reply["start_error"]:
            raise JudgeError(f"cannot start the program: {error.decode(errors='replace')}")
        return run

    def _with_traces(self, run: Run) -> Run:
        """Add what is known of the files that the run wrote, or tried to."""
        refused, has_written = self.supervisor.take_traces() if self.supervisor else ((), False)
        if not (has_written or refused or os.listdir(self.scratch)):
            return run
        disk = os.statvfs(self.scratch)
        has_no_inodes = disk.f_files and disk.f_favail < scratch.MAX_ENTRIES
        is_short = bool(has_no_inodes) or disk.f_bavail * disk.f_frsize < SCRATCH_MIB * MIB
        return replace(run, refused=refused, short_of_room=is_short)

    def close(self) -> None:
        """End the launcher, and with it any program that is running."""
        self._let_go()
        self._process.wait()

    def abandon(self) -> None:
        """Let go of a launcher that belongs to the process this one was forked from."""
        self._let_go()
        self._process.returncode = 0

    def _let_go(self) -> None:
        self._channel.close()
        os.close(self._log)
        if self.supervisor:
            os.close(self.supervisor.listener)

    def _start(self, request: RunRequest, streams: list[int]) -> None:
        """Have the launcher start the program on these streams, and return at once."""
        for file in self._program.working_files:
            with contextlib.suppress(FileExistsError):  # A test's own file takes precedence.
                (self.scratch / file.name).symlink_to(file)
        attached = (socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(streams)}i", *streams))
        with contextlib.suppress(ConnectionError):  # If it has died, waiting will say so.
            self._channel.sendmsg([marshal.dumps(dict(request))], [attached])

    def _greet(self) -> None:
        if not self._has_greeted:
            self._has_greeted = True
            with contextlib.suppress(ConnectionError):
                for listener in socket.recv_fds(self._channel, 1, 1)[1]:
                    os.set_inheritable(listener, False)
                    self.supervisor = Supervisor(listener, self.scratch)

    def _receive(self, size: int = 1 << 16) -> bytes:
        with contextlib.suppress(ConnectionError):
            if message := self._channel.recv(size):
                return message
        log = os.pread(self._log, 4096, 0).decode(errors="replace").strip()
        raise JudgeError(f"the launcher died: {log.splitlines()[-1] if log else 'killed'}")

    def _settings(self, confined: bool, hidden: Sequence[Path]) -> LauncherSettings:
        program, limits = self._program, self._program.limits
        memory = (limits.memory + program.language.memory_allowance) * MIB
        return {
            "command": list(map(self._filled, program.command)),
            "python_file": program.python_file,
            "jvm_command": list(map(self._filled, self._host.command)) if self._host else None,
            "spawner": str(program.spawner) if program.spawner else None,
            "records_choices": program.records_choices,
            "scratch": str(self.scratch),
            "watchdog": {
                "memory": memory,
                "output": limits.output * MIB,
                "folder": str(self.scratch),
                "folder_limit": self._scratch_limit,
            },
            "file_limit": limits.output * MIB + 1,
            # The watchdog sees only the first process, and a compiler works in others.
            # macOS refuses to set this limit.
            "data_limit": memory if program.compiler and sys.platform == "linux" else None,
            "confinement": self._confinement(hidden, memory) if confined else None,
        }

    def _confinement(self, hidden: Sequence[Path], memory: int) -> ConfinementSettings:
        program = self._program
        grants = sandbox.runtime_grants(program.toolchain, hidden)
        readable = (*program.readable, *(self._host.readable if self._host else ()))
        grants += [(str(path), "read") for path in readable]
        grants += [(str(self.scratch), "write"), (os.devnull, "write")]
        machine = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        largest = None if program.reserves_memory else max(memory, machine)
        return {
            "grants": grants,
            "reads_own_proc": program.reserves_memory,
            "supervised_filter": seccomp.launcher_filter(supervised=True),
            "launcher_filter": seccomp.launcher_filter(supervised=False),
            "seccomp_call": seccomp.SECCOMP_CALLS[os.uname().machine],
            "program_filter": seccomp.program_filter(
                may_fork=program.may_fork, largest_request=largest
            ),
        }

    def _environment(self) -> dict[str, str]:
        tools = [os.path.dirname(tool) for tool in self._program.toolchain.tools.values()]
        return {
            "PATH": os.pathsep.join([*tools, "/usr/local/bin", "/usr/bin", "/bin"]),
            "HOME": str(self.scratch),
            "TMPDIR": str(self.scratch),
            "LANG": "C.UTF-8",
            **self._program.toolchain.environment,
            **{name: self._filled(value) for name, value in self._program.environment.items()},
        }

    def _filled(self, text: str) -> str:
        """Fill in the words of a command or a variable that depend on the limits."""
        memory = self._program.limits.memory
        words = {
            "{memory}": memory,
            "{memory_hex_bytes}": hex(memory * MIB),
            "{stack}": self._stack,
            "{safe_stack_kib}": self._stack * 1024 * 9 // 10,
            "{scratch}": self.scratch,
        }
        for word, value in words.items():
            text = text.replace(word, str(value))
        return text


def _run_of(
    reply: RunReply, stdin: int, stdout: int, stderr: bytes, limits: Limits, warm: bool
) -> Run:
    size = os.fstat(stdout).st_size
    flooded = size > limits.output * MIB
    return Run(
        status=os.waitstatus_to_exitcode(reply["wait_status"]),
        stopped_for="output" if flooded else reply["stopped_for"],
        usage=_usage_of(reply),
        stdout=os.pread(stdout, KEPT if flooded else size, 0),
        stderr=stderr,
        limits=limits,
        warm=warm,
        read_stdin=os.lseek(stdin, 0, os.SEEK_CUR) > 0 or os.fstat(stdin).st_atime > 0,
    )


def _usage_of(reply: RunReply) -> Usage:
    memory = round(reply["peak_bytes"] / MIB, 1)
    return Usage(cpu=round(reply["cpu"], 4), wall=round(reply["wall"], 4), memory=memory)


def _files_in(folder: Path) -> dict[str, bytes]:
    files, prefixes = {}, [""]
    while prefixes:
        prefix = prefixes.pop()
        for entry in list(os.scandir(f"{folder}/{prefix}")):
            if entry.is_dir(follow_symlinks=False):
                prefixes.append(f"{prefix}{entry.name}/")
            elif entry.is_file(follow_symlinks=False):
                with open(entry, "rb", buffering=0) as file:
                    files[prefix + entry.name] = file.readall()
    return files


@contextlib.contextmanager
def _stack_limit(mib: int) -> Iterator[None]:
    """A process's address space is laid out for the stack limit that it starts with."""
    before = resource.getrlimit(resource.RLIMIT_STACK)
    hard = before[1]
    soft = mib * MIB if hard == resource.RLIM_INFINITY else min(mib * MIB, hard)
    with contextlib.suppress(ValueError):  # macOS refuses some sizes below its own hard limit.
        resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_STACK, before)
