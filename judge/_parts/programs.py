"""This module builds and runs a problem's programs, so that any fault is a judge error."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from propjudge._execution.build import BuildOptions, CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program, Run
from propjudge._execution.verdicts import fault_of, thread_fault
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Limits, Verdict
from propjudge._model.script import Script
from propjudge._model.text import decode

ICPC_ACCEPTS, ICPC_REJECTS = 42, 43


def part_limits(time_limit: float, memory_limit: int) -> Limits:
    """Give the limits of a problem's own programs, which are far wider than a submission's."""
    return Limits(time=max(10.0, 5 * time_limit), memory=max(2048, memory_limit), output=256)


class Builder:
    """The builder builds each file once, however many parts use it, when it is first needed."""

    def __init__(self, executor: Executor, limits: Limits, python: str | None) -> None:
        self.executor = executor
        self._limits = limits
        self._options = BuildOptions(trusted=True, python=python)
        self._built: dict[Path, Program] = {}

    def build(self, path: Path) -> Program:
        if path not in self._built:
            code = self.executor.collect(path, trusted=True)
            self._built[path] = self.executor.build(code, self._options, self._limits)
        return self._built[path]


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

    def build(self) -> Program:
        try:
            return self.builder.build(self.script.path)
        except CompileError as error:
            raise JudgeError(f"{self.title} does not compile:\n{error}") from None

    def run(self, stdin: bytes, *, warm: bool = True, seconds: float | None = None) -> Run:
        """Run the program with the script's own arguments."""
        arguments = self.script.arguments
        return self.executor.run(self.build(), stdin, arguments, warm=warm, time_limit=seconds)

    def run_ahead(self, stdins: Sequence[bytes], seconds: float | None) -> None:
        arguments = self.script.arguments
        self.executor.run_ahead(self.build(), stdins, arguments, warm=True, time_limit=seconds)

    def require_success(self, run: Run, input: str | None, title: str = "") -> None:
        """Raise JudgeError if the run crashed or exceeded a limit."""
        language = self.build().language
        if fault := fault_of(run, language) or thread_fault(run, language):
            kind = TooSlow if fault.verdict == Verdict.TLE else JudgeError
            message = f"{title or self.title} failed: {fault.message}\n{decode(run.stderr)[-1000:]}"
            raise kind(message.strip(), input)
