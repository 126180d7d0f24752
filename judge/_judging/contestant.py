"""A built submission: run it on a case, and make sure of a failure before believing it."""

from dataclasses import dataclass, replace

from propjudge._execution.build import BuildOptions
from propjudge._execution.executor import Executor
from propjudge._execution.program import Run
from propjudge._execution.sources import Code
from propjudge._execution.verdicts import Fault, fault_of, thread_fault
from propjudge._judging.case import Case
from propjudge._judging.oracle import Checker, Oracle
from propjudge._model.errors import JudgeError
from propjudge._model.result import Limits, Verdict
from propjudge._model.text import decode, encode

RESOURCE_VERDICTS = (Verdict.TLE, Verdict.MLE, Verdict.OLE)
_QUICK_SECONDS = 0.03


@dataclass(frozen=True)
class Attempt:
    """One run of a submission on one case."""

    case: Case
    run: Run
    fault: Fault | None
    unstable: bool = False

    @property
    def verdict(self) -> Verdict:
        return self.fault.verdict if self.fault else Verdict.AC

    @property
    def way(self) -> tuple[Verdict, str]:
        """Two attempts fail in the same way if this is equal."""
        return self.verdict, self.fault.kind if self.fault else ""


class Contestant:
    def __init__(
        self, code: Code, options: BuildOptions, limits: Limits, oracle: Oracle, executor: Executor
    ) -> None:
        """Raises CompileError."""
        program = executor.build(code, options, limits)
        self.oracle = oracle
        self.executor = executor
        self.warm = True
        """Turned off if the program ever behaves differently in a warm interpreter."""
        self._program = program
        self._options = options
        self._limits = limits
        self._runtime_works = False
        limits = program.limits
        roomier = replace(limits, time=2 * limits.time, memory=limits.memory * 5 // 4)
        self._roomy_program = replace(program, limits=roomier)

    @property
    def notes(self) -> tuple[str, ...]:
        limits = self._program.limits
        if limits == self._limits:
            return ()
        return (f"with sanitizers, its limits were {limits.time:g} s and {limits.memory} MiB",)

    @property
    def starts_slowly(self) -> bool:
        return self._program.language.managed

    def close(self) -> None:
        self.executor.close(self._program)
        self.executor.close(self._roomy_program)

    def attempt(
        self,
        case: Case,
        *,
        fresh: bool = False,
        roomy: bool = False,
        checker: Checker | None = None,
    ) -> Attempt:
        """Run once. `roomy` widens the limits, so that only a clear excess breaks them."""
        program = self._roomy_program if roomy else self._program
        run = self.executor.run(program, encode(case.input.text), warm=self.warm and not fresh)
        fault = fault_of(run, program.language)
        if fault is None:
            limits, usage = run.limits, run.usage
            if run.warm and (usage.cpu > limits.time / 2 or usage.memory > limits.memory / 2):
                # A warm start is spared the interpreter's own time and some of its memory.
                return self.attempt(case, fresh=True, roomy=roomy, checker=checker)
            wrong = self.oracle.check(case.input.text, decode(run.stdout), case.answer, checker)
            if wrong is not None:
                fault = thread_fault(run, program.language) or Fault(Verdict.WA, wrong)
        return Attempt(case, run, fault)

    def judge(self, case: Case, *, fresh: bool = False, checker: Checker | None = None) -> Attempt:
        """Run, and confirm the failure if there is one."""
        first = self.attempt(case, fresh=fresh, checker=checker)
        return self.confirm(first, checker) if first.fault else first

    def confirm(self, first: Attempt, checker: Checker | None = None) -> Attempt:
        """The attempt to believe, given that `first` failed. It may be a pass."""
        if first.verdict == Verdict.TLE:
            believed = self._confirm_timeout(first, checker)
        else:
            believed = self._confirm_by_repeating(first, checker)
        if believed.fault:
            self._rule_out_the_judge(believed)
        return believed

    def _confirm_timeout(self, first: Attempt, checker: Checker | None) -> Attempt:
        with self.executor.gate.entered(alone=True):
            alone = self.attempt(first.case, fresh=True, checker=checker)
        if alone.fault is None and alone.run.usage.wall < alone.run.limits.time / 10:
            # Either the machine stalled or the program hangs only sometimes. Stalls are rarer.
            repeats = (self.attempt(first.case, fresh=True, checker=checker) for _ in range(10))
            if any(attempt.verdict == Verdict.TLE for attempt in repeats):
                return replace(first, unstable=True)
        if alone.verdict in (Verdict.AC, Verdict.TLE):
            return alone
        return self._confirm_by_repeating(alone, checker)

    def _confirm_by_repeating(self, first: Attempt, checker: Checker | None) -> Attempt:
        def again(times: int, *, fresh: bool) -> list[Attempt]:
            return [self.attempt(first.case, fresh=fresh, checker=checker) for _ in range(times)]

        repeats = again(3 if first.run.usage.wall < _QUICK_SECONDS else 1, fresh=True)
        alike = [attempt for attempt in repeats if attempt.way == first.way]
        if len(alike) == len(repeats):
            return alike[0]
        if first.run.warm and not alike:
            repeats += again(2, fresh=True)
            steady = len({attempt.way for attempt in repeats}) == 1
            if steady and all(attempt.way == first.way for attempt in again(3, fresh=False)):
                self.warm = False
                return self.confirm(repeats[0], checker) if repeats[0].fault else repeats[0]
        return replace([*alike, first][0], unstable=True)

    def _rule_out_the_judge(self, attempt: Attempt) -> None:
        if attempt.verdict in (Verdict.RTE, Verdict.MLE) and not self._runtime_works:
            self.executor.require_working(self._program.language, self._options, self._limits)
            self._runtime_works = True
        # A stored answer file need not be an output: some checkers keep only hints in it.
        case = attempt.case
        if attempt.verdict == Verdict.WA and not case.stored:
            text = case.input.text
            again = self.oracle.answer(case.input, fresh=True, may_be_hard=True).answer
            if (objection := self.oracle.check(text, again, case.answer)) is not None:
                what = "the checker rejects the reference's own answer"
                if again != case.answer:
                    what = "the reference gives different answers to one input"
                raise JudgeError(f"{what}: {objection}", text)
