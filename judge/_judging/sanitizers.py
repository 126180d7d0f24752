"""Where no answer can show that an output is wrong, C and C++ also run under sanitizers.

That is a second build, which is slower and larger. Only what a sanitizer reports counts of its
runs: the limits, and whether the program crashes, are judged on the plain build.
"""

import contextlib
import re
from dataclasses import replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.executor import Executor
from propjudge._execution.program import Program
from propjudge._execution.sources import Code
from propjudge._execution.verdicts import Fault
from propjudge._judging.checks import SANITIZERS
from propjudge._judging.outcome import Outcome
from propjudge._judging.protocols import BatchProtocol
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.text import decode

_UNDEFINED = "undefined behaviour"
# A sanitized program has larger frames and blocks, so running out of room shows nothing.
_OUT_OF_ROOM = "stack-overflow|out-of-memory|allocation-size-too-big|requested|allocator|failed"
_REPORTS = [
    (re.compile(r"^(?P<at>.+:\d+):\d+: runtime error: (?P<what>.{1,300})", re.M), "{what}"),
    (
        re.compile(r"/c\+\+/.*Assertion '(?P<what>.{1,300})' failed"),
        "a call breaks the standard library's condition `{what}`",
    ),
    (
        re.compile(rf"ERROR: AddressSanitizer: (?!ABRT|{_OUT_OF_ROOM})(?P<what>[\w-]+)"),
        "a bad memory access, {what}",
    ),
]
_NOT_A_CRASH = "on a judge, undefined behaviour may give a wrong answer, a crash or no harm at all"


class Sanitizers:
    def __init__(
        self,
        code: Code,
        options: BuildOptions,
        plain: Program,
        protocol: BatchProtocol,
        executor: Executor,
    ) -> None:
        self._is_wanted = bool(code.language.sanitize) and not plain.reserves_memory
        self._program: Program | None = None
        self._has_tried_to_build = False
        self._code = code
        self._options = replace(options, sanitize=True)
        self._plain = plain
        self._protocol = protocol
        self._executor = executor

    @property
    def are_wanted(self) -> bool:
        """This is false of other languages, and of a build that has sanitizers already."""
        return self._is_wanted

    def turn_off(self) -> None:
        self._is_wanted = False

    def build(self) -> Program | None:
        """Build at the first call. Give None if sanitizers are not wanted, or cannot be had."""
        if self._is_wanted and not self._has_tried_to_build:
            self._has_tried_to_build = True
            with contextlib.suppress(CompileError, JudgeError):
                built = self._executor.build(self._code, self._options, self._plain.limits)
                self._program = replace(built, input_files=self._plain.input_files)
        return self._program if self._is_wanted else None

    def examine(self, plain: Outcome) -> Outcome:
        """Add to a plain run's outcome what the sanitizers say. Of a crash, they find the cause."""
        if plain.verdict not in (Verdict.AC, Verdict.RTE) or not (program := self.build()):
            return plain
        run = self._protocol.run(program, plain.case, warm=False)
        report = report_in(decode(run.stderr)) if run.status else None
        if report is None:
            return plain if run.status else replace(plain, checks=(*plain.checks, SANITIZERS))
        said, kind = report
        shown = replace(plain, run=replace(plain.run, stderr=run.stderr))
        if plain.fault:
            message = f"{plain.message}; a sanitizer finds {said}"
            return replace(shown, fault=replace(plain.fault, message=message))
        message = f"the plain build does not crash on this input, but a sanitizer finds {said}"
        fault = Fault(Verdict.RTE, message, f"{_UNDEFINED}: {kind}")
        return replace(shown, fault=fault, notes=(*plain.notes, _NOT_A_CRASH))

    def close(self) -> None:
        if self._program:
            self._executor.close(self._program)


def is_undefined_behaviour(outcome: Outcome) -> bool:
    """Say whether only a sanitizer objects to the run."""
    return outcome.signature.kind.startswith(_UNDEFINED)


def report_in(stderr: str) -> tuple[str, str] | None:
    """Give what a sanitizer found, and its line or its kind, which shrinking must keep to."""
    for pattern, wording in _REPORTS:
        if found := pattern.search(stderr):
            said = wording.format_map(found.groupdict())
            return said, found.groupdict().get("at") or found["what"]
    return None
