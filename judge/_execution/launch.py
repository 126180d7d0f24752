"""The judge's end of a launcher: start it, send it runs, and read back what they did."""

import contextlib
import marshal
import math
import os
import resource
import select
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from propjudge._execution import sandbox, seccomp
from propjudge._execution.launcher import scratch
from propjudge._execution.launcher.messages import (
    ConfinementSettings,
    LauncherSettings,
    RunReply,
    RunRequest,
)
from propjudge._execution.program import Program, Run
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits, Usage
from propjudge._storage.files import MIB

SCRATCH_MIB = 64
_TRUSTED_SCRATCH_MIB = 1024
_KEPT = 16 * 1024  # Bytes of a flood of output, and of each end of stderr.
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

    def __init__(self, program: Program, *, confined: bool, hidden: Sequence[Path]) -> None:
        self._program = program
        self.scratch = Path(os.path.realpath(tempfile.mkdtemp(prefix="propjudge-")))
        self._scratch_limit = (_TRUSTED_SCRATCH_MIB if program.may_fork else SCRATCH_MIB) * MIB
        stack = _ORDINARY_STACK_MIB if program.compiler else program.limits.memory
        self._stack = stack_mib(stack)
        self._channel, theirs = socket.socketpair()
        settings = self._settings(confined, hidden)
        interpreter = [program.command[0]] if program.python_file else [sys.executable, "-IS"]
        self._log = _memory_file(b"")
        # Its own streams are empty files, so that a forked Python finds them in their first state.
        files = [_memory_file(data) for data in (marshal.dumps(dict(settings)), b"", b"")]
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
        for name, content in (files or {}).items():
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / name).write_bytes(content)
            (self.scratch / name).chmod(0o700)
        return self.run_each([stdin], arguments, warm=warm, time_limit=time_limit, collect=collect)[
            0
        ]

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
        limits = self._program.limits
        limits = limits if time_limit is None else replace(limits, time=time_limit)
        warm = warm and self._program.python_file is not None
        request = RunRequest(
            arguments=list(arguments),
            warm=warm,
            cpu_limit=limits.time,
            wall_limit=wall_limit(limits.time),
        )
        errors: list[int] = []
        streams: list[int] = []
        try:
            for stdin in stdins:
                reader, writer = os.pipe()
                errors.append(reader)
                streams += [_memory_file(stdin), _memory_file(b""), writer]
            self._start(request, streams)
            replies, stderrs = self._wait(errors)
            results = zip(replies, streams[1::3], stderrs, strict=False)
            runs = [_run_of(*result, limits, warm) for result in results]
        finally:
            for stream in (*errors, *streams):
                os.close(stream)
        self.last_wall = replies[-1]["wall"]
        if os.listdir(self.scratch):
            if scratch.overflows(str(self.scratch), self._scratch_limit):
                is_flooded = runs[-1].stopped_for == "output"
                runs[-1] = runs[-1] if is_flooded else replace(runs[-1], stopped_for="scratch")
            elif collect:
                runs[-1] = replace(runs[-1], files=_files_in(self.scratch))
            scratch.wipe(str(self.scratch))
        if error := replies[-1]["start_error"]:
            raise JudgeError(f"cannot start the program: {error.decode(errors='replace')}")
        return runs

    def close(self) -> None:
        """End the launcher, and with it any program that is running."""
        self._channel.close()
        os.close(self._log)
        self._process.wait()

    def abandon(self) -> None:
        """Let go of a launcher that belongs to the process this one was forked from."""
        self._channel.close()
        os.close(self._log)
        self._process.returncode = 0

    def _start(self, request: RunRequest, streams: list[int]) -> None:
        """Have the launcher start the program on these streams, and return at once."""
        attached = (socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(streams)}i", *streams))
        with contextlib.suppress(ConnectionError):  # If it has died, waiting will say so.
            self._channel.sendmsg([marshal.dumps(dict(request))], [attached])

    def _wait(self, errors: list[int]) -> tuple[list[RunReply], list[bytes]]:
        """Wait for the runs to end, reading their standard error from `errors` meanwhile."""
        stderr, reply = _drain(errors, until=self._channel.fileno()), b""
        with contextlib.suppress(ConnectionError):
            reply = self._channel.recv(1 << 16)
        if not reply:
            log = os.pread(self._log, 4096, 0).decode(errors="replace").strip()
            raise JudgeError(f"the launcher died: {log.splitlines()[-1] if log else 'killed'}")
        return marshal.loads(reply), stderr

    def _settings(self, confined: bool, hidden: Sequence[Path]) -> LauncherSettings:
        program, limits = self._program, self._program.limits
        words = {
            "{memory}": limits.memory,
            "{stack}": self._stack,
            "{safe_stack_kib}": self._stack * 1024 * 9 // 10,
            "{scratch}": self.scratch,
        }
        command = program.command
        for word, value in words.items():
            command = [part.replace(word, str(value)) for part in command]
        memory = (limits.memory + program.language.memory_allowance) * MIB
        return {
            "command": command,
            "python_file": program.python_file,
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
        grants += [(str(path), "read") for path in program.readable]
        grants += [(str(self.scratch), "write"), (os.devnull, "write")]
        largest = None if program.reserves_memory else memory
        return {
            "grants": grants,
            "reads_own_proc": program.reserves_memory,
            "launcher_filter": seccomp.launcher_filter(),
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
            **self._program.environment,
        }


def _run_of(reply: RunReply, stdout: int, stderr: bytes, limits: Limits, warm: bool) -> Run:
    size = os.fstat(stdout).st_size
    flooded = size > limits.output * MIB
    return Run(
        status=os.waitstatus_to_exitcode(reply["wait_status"]),
        stopped_for="output" if flooded else reply["stopped_for"],
        usage=Usage(
            cpu=round(reply["cpu"], 4),
            wall=round(reply["wall"], 4),
            memory=round(reply["peak_bytes"] / MIB, 1),
        ),
        stdout=os.pread(stdout, _KEPT if flooded else size, 0),
        stderr=stderr,
        limits=limits,
        warm=warm,
        files={},
    )


def _memory_file(content: bytes) -> int:
    """A real file, unlike a pipe: programs may seek in it, map it or ask for its size."""
    if hasattr(os, "memfd_create"):
        file = os.memfd_create("stream")
    else:
        file, path = tempfile.mkstemp(prefix="propjudge-")
        os.unlink(path)
    written = 0
    while written < len(content):
        written += os.pwrite(file, content[written:], written)
    return file


def _drain(pipes: list[int], *, until: int) -> list[bytes]:
    """Read the pipes until `until` has news and they are empty. Keep each one's start and end."""
    poller = select.poll()
    for source in (*pipes, until):
        poller.register(source, select.POLLIN)
    kept, dropped, reads_left = dict.fromkeys(pipes, b""), dict.fromkeys(pipes, 0), 32
    while reads_left and (ready := dict(poller.poll())).keys() - {until}:
        reads_left -= until in ready  # Without the sandbox, a writer may have got away.
        for pipe in ready.keys() - {until}:
            kept[pipe] += os.read(pipe, 1 << 16)
            if len(kept[pipe]) > 2 * _KEPT:
                dropped[pipe] += len(kept[pipe]) - 2 * _KEPT
                kept[pipe] = kept[pipe][:_KEPT] + kept[pipe][-_KEPT:]
    return [
        text[:_KEPT] + b"\n[%d bytes left out]\n" % dropped[pipe] + text[_KEPT:]
        if dropped[pipe]
        else text
        for pipe, text in kept.items()
    ]


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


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
