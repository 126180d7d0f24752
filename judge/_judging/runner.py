"""A runner holds one built submission. Every run of a submission goes through `evaluate`."""

from collections.abc import Sequence
from dataclasses import replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.sources import Code
from propjudge._judging.outcome import Outcome
from propjudge._judging.protocols import protocol_for
from propjudge._model.case import Case
from propjudge._model.result import Limits, Verdict
from propjudge._parts.parts import Parts


class SubmissionRunner:
    def __init__(
        self, code: Code, options: BuildOptions, limits: Limits, parts: Parts, executor: Executor
    ) -> None:
        """Build the submission, or raise CompileError."""
        self.executor = executor
        self.protocol = protocol_for(parts, executor)
        self.warm = True
        """This is turned off if the program ever behaves differently in a warm interpreter."""
        self._options = options
        self._limits = limits
        self._runtime_works = False
        self._program = executor.build(code, options, limits)
        own = self._program.limits
        relaxed_limits = replace(own, time=2 * own.time, memory=own.memory * 5 // 4)
        self._relaxed_program = replace(self._program, limits=relaxed_limits)

    @property
    def notes(self) -> tuple[str, ...]:
        limits = self._program.limits
        if limits == self._limits:
            return ()
        return (f"with sanitizers, its limits were {limits.time:g} s and {limits.memory} MiB",)

    @property
    def starts_slowly(self) -> bool:
        return self._program.language.managed

    def prepare(self, cases: Sequence[Case]) -> None:
        """Learn which cases `evaluate` gets next."""
        self.protocol.prepare(self._program, cases, warm=self.warm)

    def evaluate(self, case: Case, *, fresh: bool = False, relaxed: bool = False) -> Outcome:
        """Run once. `relaxed` widens the limits, so that only a clear excess breaks them."""
        program = self._relaxed_program if relaxed else self._program
        outcome = self.protocol.evaluate(program, case, warm=self.warm and not fresh)
        if outcome.run.warm and outcome.verdict in (Verdict.AC, Verdict.WA):
            # A warm start is spared the interpreter's own time and some of its memory.
            limits, usage = program.limits, outcome.usage
            if usage.cpu > limits.time / 2 or usage.memory > limits.memory / 2:
                return self.protocol.evaluate(program, case, warm=False)
        return outcome

    def require_working_runtime(self) -> None:
        """Raise JudgeError if even a trivial program fails under this submission's limits."""
        if not self._runtime_works:
            self.executor.require_working(self._program.language, self._options, self._limits)
            self._runtime_works = True

    def close(self) -> None:
        self.executor.close(self._program)
        self.executor.close(self._relaxed_program)
