"""This module builds and runs a problem's programs, so that any fault is a judge error."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.executor import NO_ROOM, Executor
from propjudge._execution.placing import with_input_placed
from propjudge._execution.program import Program, Run
from propjudge._execution.refusals import explain_refusal
from propjudge._execution.sources import Code
from propjudge._execution.verdicts import fault_of, thread_fault
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Limits, Verdict
from propjudge._model.script import Script
from propjudge._model.text import decode
from propjudge._storage.folders import files_in

ICPC_ACCEPTS, ICPC_REJECTS = 42, 43
SOLVER_ROLES = ("reference", "optimized solution")


def part_limits(time_limit: float, memory_limit: int) -> Limits:
    """Give the limits of a problem's own programs, which are far wider than a submission's."""
    return Limits(time=max(10.0, 5 * time_limit), memory=max(2048, memory_limit), output=256)


class Builder:
    """The builder builds each file once, however many parts use it, when it is first needed."""

    def __init__(
        self,
        executor: Executor,
        limits: Limits,
        python: str | None,
        prepare_solver: Callable[[Code], Code] | None = None,
    ) -> None:
        """A package may change its solutions before they are built, as it does any submission."""
        self._prepare_solver = prepare_solver
        self.executor = executor
        self._limits = limits
        self._python = python
        self._code: dict[Path, Code] = {}
        self._built: dict[tuple[Path, tuple[str, ...], bool], Program] = {}

    def code(self, path: Path) -> Code:
        if path not in self._code:
            self._code[path] = self.executor.collect(path, trusted=True)
        return self._code[path]

    def build(self, script: Script, *, is_solver: bool) -> Program:
        key = script.path, script.interpreter, is_solver
        if key not in self._built:
            code, (python, *flags) = self.code(script.path), script.interpreter or ("",)
            if is_solver and self._prepare_solver:
                code = self._prepare_solver(code)
            options = BuildOptions(
                trusted=True,
                python=python or self._python,
                flags=tuple(flags),
                among_own_files=script.convention == "icpc",
            )
            program = self.executor.build(code, options, self._limits)
            if is_solver and not script.arguments:
                program = with_input_placed(program, code, self.executor)
            self._built[key] = program
        return self._built[key]


@dataclass(frozen=True)
class PartProgram:
    """A program that is a part of a problem has a role, such as "checker"."""

    script: Script
    role: str
    builder: Builder

    @property
    def title(self) -> str:
        return f"the {self.role} {self.script.path.name}"

    @property
    def executor(self) -> Executor:
        return self.builder.executor

    @property
    def code(self) -> Code:
        return self.builder.code(self.script.path)

    def build(self) -> Program:
        try:
            return self.builder.build(self.script, is_solver=self.role in SOLVER_ROLES)
        except CompileError as error:
            cure = "\nName the folder of its headers with --include" * (
                "No such file" in str(error)
            )
            raise JudgeError(f"{self.title} does not compile:\n{error}{cure}") from None

    def run(self, stdin: bytes, *, warm: bool = True, seconds: float | None = None) -> Run:
        """Run the program with the script's own arguments."""
        arguments, files = self.script.arguments, files_in(self.script.files)
        return self.executor.run(
            self.build(), stdin, arguments, warm=warm, time_limit=seconds, files=files
        )

    def require_success(self, run: Run, input: str | None, title: str = "") -> None:
        """Raise JudgeError if the run crashed or exceeded a limit."""
        program = self.build()
        if fault := fault_of(run, program.language) or thread_fault(run, program.language):
            kind = TooSlow if fault.verdict == Verdict.TLE else JudgeError
            why = explain_refusal(run, program, self.code, confined=self.executor.confined)
            why = NO_ROOM if run.short_of_room else why
            summary = f"{title or self.title} failed: {fault.message}" + f" ({why})" * bool(why)
            raise kind(f"{summary}\n{decode(run.stderr)[-1000:]}".strip(), input)
