"""Every program is built and run through an executor, which keeps their launchers warm."""

import contextlib
import errno
import math
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

from propjudge._execution import sandbox, sources
from propjudge._execution.affinity import Affinity
from propjudge._execution.build import BuildOptions, build
from propjudge._execution.cache import BuildCache
from propjudge._execution.companions.boundary import Boundary
from propjudge._execution.compiling import CompileError
from propjudge._execution.languages import Language, load_languages, named
from propjudge._execution.launch import Launcher
from propjudge._execution.launcher.server import MAX_RUNS, QUICK_SECONDS
from propjudge._execution.lock import ExclusiveRunLock
from propjudge._execution.program import JvmHost, Program, Run
from propjudge._execution.sources import Code
from propjudge._execution.toolchain import is_installed
from propjudge._execution.verdicts import fault_of
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits
from propjudge._model.text import decode, encode

NO_ROOM = "the temporary folder is full: make room there, or name another in TMPDIR"

_WARM_LAUNCHERS = 6
_SPAWNER_MIB = 32
"""Under a lower memory limit programs are forked, which adds less to their measured peak."""
_ANY_SOURCE = Boundary()


class Executor:
    """Forked workers may go on using their parent's executor; each gets its own launchers."""

    def __init__(
        self,
        *,
        confined: bool = True,
        hidden: Sequence[Path] = (),
        lock: Path | None = None,
        libraries: Sequence[Path] = (),
    ) -> None:
        self.confined = confined
        self.libraries = libraries
        """Every program may take headers and modules from these folders."""
        self.languages = load_languages()
        self.lock = ExclusiveRunLock(lock)
        self.cache = BuildCache()
        self._hidden = [*hidden, self.cache.folder, Path(os.path.expanduser("~"))]
        self._affinity = Affinity()
        self._launchers: dict[Program, Launcher] = {}
        self._hosts: dict[Path | None, JvmHost] = {}
        """The programs of these builds may run in a warm JVM."""
        self._never_forked: set[Program] = set()
        """The Python of these programs has failed as a launcher."""
        self._ahead: dict[Program, dict[tuple[bytes, tuple[str, ...], bool], Run]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        self.release()
        self.lock.close()
        self.cache.close()

    @property
    def protections(self) -> tuple[str, ...]:
        return sandbox.PROTECTIONS if self.confined else sandbox.WITHOUT_SANDBOX

    def hide(self, paths: Sequence[Path]) -> None:
        """Keep these paths from the programs that start from now on."""
        self._hidden += paths

    def collect(
        self,
        path: Path,
        language: str | None = None,
        *,
        trusted: bool = False,
        boundary: Boundary = _ANY_SOURCE,
    ) -> Code:
        """Read a program with its companions. A trusted one may take any file that it names."""
        chosen = named(self.languages, language) if language else None
        within = None if trusted else boundary
        code = sources.collect(self.languages, path, chosen, self.libraries, within)
        return self.for_this_machine(code)

    def for_this_machine(self, code: Code) -> Code:
        return replace(code, language=self.as_installed(code.language))

    def as_installed(self, language: Language) -> Language:
        """Give this machine's definition of the language, or of its stand-in."""
        language = self.languages.get(language.name, language)
        other = self.languages.get(language.otherwise)
        return other if other and is_installed(other) and not is_installed(language) else language

    def build(self, code: Code, options: BuildOptions, limits: Limits) -> Program:
        """Raises CompileError only if the code is to blame, and JudgeError if the compiler is."""
        try:
            program = build(code, options, limits, self.cache, self._compile)
        except CompileError:
            self._hello(code.language, options, limits)
            raise
        has_room = limits.memory >= _SPAWNER_MIB
        if self.confined and code.language.headers and has_room and not program.reserves_memory:
            return replace(program, spawner=self._spawner(code.language))
        return program

    def require_working(self, language: Language, options: BuildOptions, limits: Limits) -> None:
        """Raise JudgeError if even a trivial program fails in this language under these limits."""
        program = self._hello(language, options, limits)
        if program is None:
            return
        run = self.run(program, b"", time_limit=max(limits.time, 10))
        self.close(program)
        fault = fault_of(run, language)
        if fault or run.stdout.strip() != b"hello":
            said = (run.stderr or run.stdout).decode(errors="replace").strip()[:500]
            problem = fault.message if fault else "it printed something else"
            raise JudgeError(
                f"even a trivial program in {language.title} fails: {problem}. The memory limit "
                f"of {limits.memory} MiB may be too low for {language.title}\n{said}".strip()
            )

    def keep_jvm_warm(self, program: Program) -> bool:
        """Let its warm runs share a JVM from now on, and say whether they can.

        The caller must see to it that no verdict rests on such a run alone.
        """
        if "java" not in program.toolchain.tools or sys.platform != "linux":
            return False
        if program.folder not in self._hosts:
            from propjudge._execution.jvm.hosting import host_for

            if not (host := host_for(program, self.languages["java"], self.cache, self._compile)):
                return False
            self._hosts[program.folder] = host
            self._close_all_like(program)
        return True

    def drop_warm_jvm(self, program: Program) -> bool:
        """Start a JVM for each of its runs from now on, and say whether that is a change."""
        if had_one := bool(self._hosts.pop(program.folder, None)):
            self._close_all_like(program)
        return had_one

    def _close_all_like(self, program: Program) -> None:
        for started in [other for other in self._launchers if other.folder == program.folder]:
            self.close(started)

    def start_launcher(self, program: Program) -> None:
        """Let the program's launcher get ready while this process does something else."""
        self._launcher(program)

    def scratch(self, program: Program) -> Path:
        """The folder in which the `files` of the program's next run will be."""
        return self._launcher(program).scratch

    def run(
        self,
        program: Program,
        stdin: bytes,
        arguments: Sequence[str] = (),
        *,
        warm: bool = False,
        time_limit: float | None = None,
        files: Mapping[str, bytes] | None = None,
        collect: bool = False,
    ) -> Run:
        if program.input_files:
            files, collect = dict.fromkeys(program.input_files, stdin), True
        key = stdin, tuple(arguments), warm and program.python_file is not None
        if not (files or collect) and (run := self._ahead.get(program, {}).pop(key, None)):
            return run

        def attempt() -> Run:
            with self.launching(program) as (launcher,):
                run = launcher.run(
                    stdin, arguments, warm=warm, time_limit=time_limit, files=files, collect=collect
                )
            return with_own_paths(run, program)

        is_untried = program.python_file and self._launcher(program).last_wall == math.inf
        try:
            return attempt()
        except JudgeError:
            if not is_untried or program in self._never_forked:
                raise
        self._never_forked.add(program)
        return attempt()

    def run_ahead(
        self,
        program: Program,
        stdins: Sequence[bytes],
        arguments: Sequence[str] = (),
        *,
        warm: bool = False,
        time_limit: float | None = None,
    ) -> None:
        """Do the runs that `run` is about to be asked for, for as long as they are quick.

        Each is a run like any other, and is handed out once. Asking the launcher for many at a
        time only spares the two processes from taking turns.
        """
        ahead = self._ahead[program] = {}
        is_one_by_one = program.input_files or program.folder in self._hosts
        waiting = [] if is_one_by_one else list(dict.fromkeys(stdins))
        while len(waiting) > 1 and self._launcher(program).last_wall < QUICK_SECONDS:
            with self.launching(program) as (launcher,):
                count = 1 if self._affinity.is_roaming else MAX_RUNS
                asked, waiting = waiting[:count], waiting[count:]
                runs = launcher.run_each(asked, arguments, warm=warm, time_limit=time_limit)
            for stdin, run in zip(asked, runs, strict=False):
                ahead[stdin, tuple(arguments), run.warm] = with_own_paths(run, program)
            if len(runs) < len(asked):
                return

    @contextlib.contextmanager
    def launching(self, *programs: Program) -> Iterator[list[Launcher]]:
        """Give the launchers for a run of these programs, and end them if anything goes wrong."""
        launchers = list(map(self._launcher, programs))
        is_quick = all(launcher.last_wall < QUICK_SECONDS for launcher in launchers)
        self._affinity.before_run(*(launcher.pid for launcher in launchers), quick=is_quick)
        try:
            with self.lock.held():
                yield launchers
        except BaseException as error:
            for program in programs:
                self.close(program)
            if isinstance(error, OSError):
                raise _cannot_run(error) from None
            raise

    def release(self) -> None:
        """End this process's launchers. They start again when they are needed."""
        for program in list(self._launchers):
            self.close(program)
        self._affinity.release()

    def after_fork(self) -> None:
        self._ahead.clear()
        self._affinity.release()
        while self._launchers:
            self._launchers.popitem()[1].abandon()

    def _launcher(self, program: Program) -> Launcher:
        launcher = self._launchers.pop(program, None)
        if launcher is None:
            if self.confined:
                sandbox.require_sandbox()
            if len(self._launchers) >= _WARM_LAUNCHERS:
                self.close(next(iter(self._launchers)))
            host, is_plain = self._hosts.get(program.folder), program in self._never_forked
            started = replace(program, python_file=None) if is_plain else program
            try:
                launcher = Launcher(started, host, confined=self.confined, hidden=self._hidden)
            except OSError as error:
                raise _cannot_run(error) from None
        self._launchers[program] = launcher  # The most recently used comes last.
        return launcher

    def close(self, program: Program) -> None:
        self._ahead.pop(program, None)
        if launcher := self._launchers.pop(program, None):
            self._affinity.forget(launcher.pid)
            launcher.close()

    def _compile(self, compiler: Program, files: Mapping[str, bytes]) -> Run:
        try:
            return self.run(compiler, b"", files=files, collect=True)
        finally:
            self.close(compiler)

    def _spawner(self, language: Language) -> Path | None:
        source = Path(__file__).with_name("launcher").joinpath("spawn.c").read_text()
        code = sources.from_text(replace(language, static=[]), "spawn.c", source)
        options = BuildOptions(flags=("-shared", "-fPIC", "-Wl,--as-needed"))
        try:
            folder = build(code, options, Limits(), self.cache, self._compile).folder
        except CompileError:
            return None
        return folder and folder / "program"

    def _hello(self, language: Language, options: BuildOptions, limits: Limits) -> Program | None:
        if not language.hello:
            return None
        name = "hello" + "".join(language.extensions[:1])
        code = sources.from_text(language, name, language.hello)
        try:
            return build(code, options, limits, self.cache, self._compile)
        except CompileError as error:
            raise JudgeError(
                f"even a trivial program in {language.title} does not compile:\n{error}"
            ) from None


def _cannot_run(error: OSError) -> JudgeError:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return JudgeError(NO_ROOM if is_full else f"cannot run the program: {error}")


def with_own_paths(run: Run, program: Program) -> Run:
    """Let messages name the user's file, not our copy of it."""
    if not run.stderr:
        return run
    return replace(run, stderr=encode(program.paths.restore(decode(run.stderr), program.folder)))
