"""A runner holds one built submission. Every run of a submission goes through `evaluate`."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.cache import is_intact
from propjudge._execution.executor import Executor
from propjudge._execution.named_files import FILES_CAVEAT, STANDARD_STREAMS, NamedFiles
from propjudge._execution.placing import with_input_placed
from propjudge._execution.program import Program
from propjudge._execution.sources import Code
from propjudge._judging.crashes import Crashes
from propjudge._judging.hints import hints_for
from propjudge._judging.outcome import Outcome
from propjudge._judging.properties.protocol import PropertyProtocol
from propjudge._judging.protocols import BatchProtocol, JudgingProtocol
from propjudge._judging.sanitizers import Sanitizers
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits, Verdict
from propjudge._parts.parts import Parts
from propjudge._parts.programs import SOLVER_ROLES


class SubmissionRunner:
    def __init__(
        self,
        code: Code,
        options: BuildOptions,
        limits: Limits,
        parts: Parts,
        executor: Executor,
        files: NamedFiles = STANDARD_STREAMS,
    ) -> None:
        """Build the submission, or raise CompileError."""
        self.executor = executor
        self.protocol = _protocol_for(parts, executor, files)
        self.warm = True
        """This is turned off if the program ever behaves differently in a warm interpreter."""
        self._parts = parts
        self._code = code
        self._files = files
        self._options = options
        self._limits = limits
        self._runtime_works = False
        self._has_warm_jvm = False
        self._parts_in_warm_jvms: list[Program] = []
        self._program = executor.build(code, options, limits)
        if files.is_open and not parts.interaction_for:
            self._program = with_input_placed(self._program, code, executor)
        own = self._program.limits
        relaxed_limits = replace(own, time=2 * own.time, memory=own.memory * 5 // 4)
        self._relaxed_program = replace(self._program, limits=relaxed_limits)
        batch = BatchProtocol(parts, executor, files)
        self.sanitizers = Sanitizers(code, options, self._program, batch, executor)
        self.crashes = Crashes(code, options, self._program, self.protocol, executor)

    def hold_to_properties(self) -> None:
        """From now on, also compare its runs with each other. That needs plain outputs."""
        if not self._parts.interaction_for:
            self.protocol = PropertyProtocol(self.protocol, self._parts, self.executor, self._files)

    def keep_jvms_warm(self) -> None:
        """From now on, let it, the solvers and the generators each reuse a JVM between cases."""
        if not self._parts.interaction_for:
            self._has_warm_jvm = self.executor.keep_jvm_warm(self._program)
        programs = (part.build() for part in self._parts.programs_in(*SOLVER_ROLES, "generator"))
        self._parts_in_warm_jvms = list(filter(self.executor.keep_jvm_warm, programs))

    def answered_afresh(self, case: Case) -> Case | None:
        """Give the case with a new answer if a warm JVM gave it another, and drop that JVM."""
        if not self._parts_in_warm_jvms or case.answer is None or case.answer_is_stored:
            return None
        renewed = self._parts.solvers.answer(case, fresh=True, may_be_hard=True)
        if renewed.answer == case.answer:
            return None
        for program in self._parts_in_warm_jvms:
            self.executor.drop_warm_jvm(program)
        return renewed

    def focused_on(
        self, failure: Outcome, *, in_a_search: bool = False
    ) -> AbstractContextManager[None]:
        """For a while, try no property but the one that this failure breaks."""
        if isinstance(self.protocol, PropertyProtocol):
            return self.protocol.focused_on(failure.signature, in_a_search=in_a_search)
        return nullcontext()

    @property
    def notes(self) -> tuple[str, ...]:
        limits, names, notes = self._program.limits, self._program.input_files, []
        if limits != self._limits:
            notes.append(
                f"with sanitizers, its limits were {limits.time:g} s and {limits.memory} MiB"
            )
        if names:
            file = names[0] if len(names) == 1 else "the file that it names"
            notes.append(f"it does not read standard input, so it was given {file}; {FILES_CAVEAT}")
        return tuple(notes)

    def hints(self, outcome: Outcome) -> list[str]:
        """Say what may lie behind a failure, where its message does not."""
        return hints_for(
            outcome,
            self._program,
            self._code,
            self._files,
            is_batch=not self._parts.interaction_for,
            confined=self.executor.confined,
        )

    @property
    def interpreter(self) -> str | None:
        """Give the Python that runs it, if it is in Python."""
        return self._program.toolchain.tools.get("python")

    @property
    def starts_slowly(self) -> bool:
        return self._program.language.managed and not (self._has_warm_jvm and self.warm)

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
            memory = limits.memory + program.language.memory_allowance
            if usage.cpu > limits.time / 2 or usage.memory > memory / 2:
                return self.protocol.evaluate(program, case, warm=False)
        return self.sanitizers.examine(outcome) if case.answer is None and not relaxed else outcome

    def objection_to(self, outcome: Outcome) -> str | None:
        return self.protocol.objection_to(self._program, outcome)

    def require_working_runtime(self) -> None:
        """Raise JudgeError if even a trivial program fails under this submission's limits."""
        if not self._runtime_works:
            self.executor.require_working(self._program.language, self._options, self._limits)
            self._runtime_works = True

    def require_intact_build(self) -> None:
        if (folder := self._program.folder) and not is_intact(folder):
            raise JudgeError(f"its build in {folder} was damaged during the run; judge it again")

    def close(self) -> None:
        self.executor.close(self._program)
        self.executor.close(self._relaxed_program)
        self.sanitizers.close()
        if isinstance(self.protocol, PropertyProtocol):
            self.protocol.close()


def _protocol_for(parts: Parts, executor: Executor, files: NamedFiles) -> JudgingProtocol:
    if not parts.interaction_for:
        return BatchProtocol(parts, executor, files)
    from propjudge._judging.interactive import InteractiveProtocol

    return InteractiveProtocol(parts, executor, files)
