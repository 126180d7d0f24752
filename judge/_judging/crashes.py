"""This module finds the line of a submission's own file that was running when it crashed."""

import contextlib
import re
from dataclasses import dataclass, replace
from pathlib import PurePath

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program, Run
from propjudge._execution.sources import Code
from propjudge._judging.outcome import Outcome
from propjudge._judging.protocols import JudgingProtocol
from propjudge._judging.sanitizers import report_in
from propjudge._judging.tracebacks import counts_lines_plainly, lines_running
from propjudge._model.errors import JudgeError
from propjudge._model.explanation import CrashLine
from propjudge._model.result import Verdict
from propjudge._model.text import decode, storable, unix_lines

_LINE_KEPT = 240
_QUICK_SECONDS = 0.5
"""A debug build is many times slower, so it is tried only on a crash that comes this soon."""
_COMPILE_SECONDS, _RUN_SECONDS = 15, 4

# Unoptimized code builds sooner and has exact lines. An overflow is no crash, so it is let pass.
_SANITIZERS = [
    "-O0",
    "-g1",
    "-fsanitize=address,bounds,null,return,unreachable,integer-divide-by-zero",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
]
_DOTNET_FLAGS = {"csharp": ("-debug:embedded", "-optimize-"), "mono": ("-debug", "-optimize-")}
_MONO_ENVIRONMENT = {"MONO_ENV_OPTIONS": "--debug --optimize=-inline"}


@dataclass(frozen=True)
class Crashes:
    """`source` below is the start of the file that a result shows, in its stored form."""

    code: Code
    options: BuildOptions
    program: Program
    protocol: JudgingProtocol
    executor: Executor

    def line_of(self, outcome: Outcome, source: str) -> CrashLine | None:
        """Give the line that the crash itself names."""
        name = self._file_with(source) if outcome.verdict == Verdict.RTE else None
        return self._line_in(outcome.run, name) if name else None

    def is_worth_a_debug_build(self, outcome: Outcome) -> bool:
        if outcome.verdict != Verdict.RTE or outcome.usage.cpu > _QUICK_SECONDS:
            return False
        if self.code.language.name in _DOTNET_FLAGS:
            return b"Unhandled " in outcome.run.stderr
        is_plain = self.code.language.name in ("c", "cpp") and not self.program.reserves_memory
        return is_plain and outcome.run.status < 0 and not outcome.run.stopped_for

    def line_by_debug_build(self, outcome: Outcome, source: str) -> CrashLine | None:
        """Build once more, and run that on the same input."""
        name = self._file_with(source)
        again = self._debugged(outcome) if name else None
        if not (name and again and again.verdict == Verdict.RTE):
            return None
        if self.code.language.name in _DOTNET_FLAGS and again.signature != outcome.signature:
            return None
        line, stderr = self._line_in(again.run, name), decode(again.run.stderr)
        overflow = "a stack overflow" * ("AddressSanitizer: stack-overflow" in stderr)
        cause = report[0] if (report := report_in(stderr)) else overflow
        return line and replace(line, by_debug_build=True, cause=storable(cause))

    def _debugged(self, outcome: Outcome) -> Outcome | None:
        language = replace(self.code.language, precompile=[], compile_seconds=_COMPILE_SECONDS)
        if flags := _DOTNET_FLAGS.get(language.name):
            language = replace(language, environment=language.environment | _MONO_ENVIRONMENT)
            options = replace(self.options, flags=(*self.options.flags, *flags))
        else:
            language = replace(language, sanitize=_SANITIZERS)
            options = replace(self.options, sanitize=True)
        code = replace(self.code, language=language)
        # The verdict stands without a line.
        with contextlib.suppress(CompileError, JudgeError):
            built = self.executor.build(code, options, self.program.limits)
            limits = replace(built.limits, time=_RUN_SECONDS)
            program = replace(built, limits=limits, input_files=self.program.input_files)
            try:
                return self.protocol.evaluate(program, outcome.case, warm=False)
            finally:
                self.executor.close(program)
        return None

    def _file_with(self, source: str) -> str | None:
        """Name the file that is shown, unless its lines could be mistaken.

        A package may have put a driver in the main file's place.
        """
        code, paths = self.code, self.code.paths.files
        for name in dict.fromkeys([code.main, *code.units]):
            text = decode(code.files[name])
            if source and name in paths and storable(text).startswith(source):
                own = PurePath(paths[name]).name
                others = (PurePath(path).name for other, path in paths.items() if other != name)
                has_namesake = any(f" {other}".endswith(f" {own}") for other in others)
                is_plain = counts_lines_plainly(code.language.name, text)
                return name if is_plain and not has_namesake else None
        return None

    def _line_in(self, run: Run, name: str) -> CrashLine | None:
        paths = [self.code.paths.files[name]]
        if folder := self.program.folder:  # A JavaScript module goes by the address of its copy.
            paths.append((folder / name).absolute().as_uri())
        file = f"(?:{'|'.join(map(re.escape, paths))})"
        lines = unix_lines(decode(self.code.files[name])).removesuffix("\n").split("\n")
        numbers = lines_running(self.code.language.name, decode(run.stderr), run.status, file)
        # Kotlin numbers the lines that it has inlined as if they came after the file's end.
        number = next((number for number in numbers if 1 <= number <= len(lines)), None)
        if number is None:
            return None
        return CrashLine(number=number, text=storable(lines[number - 1][:_LINE_KEPT]))
