"""The work that is done for one submission, in a worker here or on a cluster."""

import contextlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from propjudge._execution.build import CompileError
from propjudge._execution.workers import Emit, in_order
from propjudge._judging.case import Case, Input
from propjudge._judging.contestant import Attempt, Contestant
from propjudge._judging.evidence import KEPT, failure_of
from propjudge._judging.stored import load_test
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Shrinking, Submission, TestOutcome, Verdict
from propjudge._model.text import counted, decode, digest, storable
from propjudge._search.plan import EARLIER, Block, Given, Plan
from propjudge._search.repeatability import Repeatability
from propjudge._search.scan import Deadline, Scanner
from propjudge._search.tally import Tally, Total
from propjudge._session.bench import Bench
from propjudge._session.events import Progress, Update
from propjudge._shrinking.shrinker import Shrinker
from propjudge._storage.tests import StoredTest

MAX_TIMEOUTS = 3
"""After this many, the rest of a list of inputs is skipped: each would cost the time limit."""

_PROGRESS_SECONDS = 0.1


@dataclass(frozen=True)
class Task:
    command: str
    """`stress`, `shrink`, `test`, or `trial`, which tries others' counterexamples."""
    path: str
    inputs: tuple[str, ...] = ()
    """Earlier failures, the input to shrink, or the counterexamples to try."""
    tests: tuple[StoredTest, ...] = ()
    so_far: Submission | None = None
    jobs: int = 1


def perform(bench: Bench, task: Task, emit: Emit) -> Update:
    """A judge error ends this submission only, and is part of its result."""
    so_far = task.so_far or Submission(path=task.path)
    try:
        code = bench.executor.collect(Path(task.path), bench.options.language)
        so_far = replace(so_far, language=code.language.name, source=storable(code.text[:KEPT]))
        emit(Progress(task.path, "building"))
        work = _Work(bench, task, bench.contestant(code), so_far, emit)
    except CompileError as error:
        return Update(replace(so_far, verdict=Verdict.CE, compiler_message=storable(str(error))))
    except (InputError, JudgeError) as error:
        return Update(replace(so_far, error=storable(str(error))))
    try:
        steps = {
            "stress": work.stress,
            "shrink": work.shrink,
            "test": work.test,
            "trial": work.trial,
        }
        return steps[task.command]()
    except JudgeError as error:
        if work.latest.submission.failure:  # A confirmed failure stands, whatever came after it.
            notes = (*work.latest.submission.notes, storable(f"judge error afterwards: {error}"))
            return replace(work.latest, submission=replace(work.latest.submission, notes=notes))
        return Update(
            replace(work.submission, verdict=None, error=storable(str(error))), error.input
        )
    finally:
        work.contestant.close()


class _Work:
    def __init__(
        self, bench: Bench, task: Task, contestant: Contestant, so_far: Submission, emit: Emit
    ) -> None:
        self.bench = bench
        self.task = task
        self.contestant = contestant
        self.submission = replace(
            so_far, notes=tuple(dict.fromkeys(so_far.notes + contestant.notes))
        )
        self.latest = Update(self.submission)
        self._emit = emit
        self._told_at = 0.0

    def stress(self) -> Update:
        bench, options = self.bench, self.bench.options
        plan = Plan(bench.loaded.problem, bench.seed, options.max_size)
        # A run with a seed and a count is meant to be repeated, so the past has its say last.
        repeatable = options.seed is not None and options.cases is not None
        first, last = ((), self.task.inputs) if repeatable else (self.task.inputs, ())
        repeatability = Repeatability(bench.maker, plan)
        deadline, total = Deadline(options.search_seconds, bench.executor), Total()

        def cases(block: Block) -> Iterable[Case]:
            return bench.bank.get(digest(block), lambda: bench.maker.cases(block))

        scanner = Scanner(self.contestant, cases, deadline)
        failure = None
        try:
            for scanned in scanner.search(plan.search(first), total, options.cases, self.task.jobs):
                failure = scanned.failure
                self._note(*scanned.notes)
                self._tell(lambda: f"{counted(total.cases, 'case')} passed", total)
        finally:
            self.submission = replace(total.describe(self.submission), seconds=_seconds(deadline))
        if last and not failure:
            failure = scanner.scan(Block(tuple(Given(EARLIER, text) for text in last))).failure
        if failure:
            self._publish(failure)
        self._note(*repeatability.warnings())
        if total.cases > 10 and total.distinct == 1:
            self._note("every case was the same input: seed the generator from its last argument")
        return self._shrunk(failure) if failure else self._accepted()

    def shrink(self) -> Update:
        oracle = self.bench.oracle
        input = replace(oracle.inspect_saved(self.task.inputs[0]), family="your input")
        attempt = self.contestant.judge(oracle.answer(input, may_be_hard=True), fresh=True)
        self.submission = replace(self.submission, cases=1, distinct=1, usage=attempt.run.usage)
        if not attempt.fault:
            self._note("it passes on this input, so there is nothing to shrink")
            return self._accepted()
        if not oracle.vouches:
            self._note("without a --validator, the text of an input cannot be reduced safely")
        self._publish(attempt)
        return self._shrunk(attempt)

    def test(self) -> Update:
        tests, executor = self.task.tests, self.bench.executor
        deadline, total = Deadline(0, executor), Total()
        outcomes = {
            test.name: TestOutcome(name=storable(test.name), verdict=None) for test in tests
        }
        trials: dict[str, str] = {}
        trusted = self.bench.loaded.package is not None

        def judge(test: StoredTest) -> tuple[Tally, Attempt | None]:
            (case,) = self.bench.bank.get(
                digest("test", test.name),
                lambda: [load_test(self.bench.oracle, test, trusted=trusted)],
            )
            attempt = self.contestant.judge(
                case, fresh=test.name == tests[0].name, checker=test.checker
            )
            tally = Tally()
            tally.add(attempt)
            return tally, attempt if attempt.fault else None

        with contextlib.closing(in_order(judge, tests, self.task.jobs, executor)) as results:
            for test, (tally, failure) in zip(tests, results, strict=True):
                total.merge(tally)
                verdict = failure.verdict if failure else Verdict.AC
                outcomes[test.name] = replace(
                    outcomes[test.name], verdict=verdict, usage=tally.usage
                )
                self._tell(lambda: f"test {total.cases} of {len(tests)}")
                if failure:
                    trials[digest(test.name)] = _how(failure)
                    if len(trials) == 1:
                        self._publish(failure, test=test)
                if list(trials.values()).count(Verdict.TLE) == MAX_TIMEOUTS:
                    break
        submission = replace(
            total.describe(self.latest.submission),
            verdict=self.latest.submission.verdict or Verdict.AC,
            families={},
            tests=tuple(outcomes.values()),
            trials=trials,
            seconds=_seconds(deadline),
        )
        return replace(self.latest, submission=submission)

    def trial(self) -> Update:
        oracle, trials, found = self.bench.oracle, dict(self.submission.trials), None

        def answered(text: str) -> list[Case]:
            input = replace(oracle.measure(text), family="another submission's counterexample")
            return [oracle.answer(input, may_be_hard=True)]

        for text in self.task.inputs:
            if list(trials.values()).count(Verdict.TLE) >= MAX_TIMEOUTS:
                break
            (case,) = self.bench.bank.get(digest(text), lambda: answered(text))  # noqa: B023
            # Only a result that would change the verdict needs confirming.
            decisive = self.submission.verdict == Verdict.AC and found is None
            attempt = (self.contestant.judge if decisive else self.contestant.attempt)(case)
            trials[digest(text)] = _how(attempt)
            if decisive and attempt.fault:
                found = attempt
        self.submission = replace(self.submission, trials=trials)
        if found is None:
            return Update(self.submission)
        self._publish(found)
        return self._shrunk(found)

    def _shrunk(self, found: Attempt) -> Update:
        bench, original = self.bench, found.case.input
        if found.unstable or not bench.options.shrink_seconds:
            return self._publish(found)

        if bench.oracle.vouches and not bench.oracle.rejects_junk:
            self._note("the validator accepts junk, so it cannot vouch for edits to the text")

        def publish(best: Attempt) -> Update:
            shrinking = Shrinking(
                original=storable(original.text[:KEPT]),
                original_cut=max(0, len(original.text) - KEPT),
                original_sizes=original.sizes,
                methods=tuple(shrinker.methods),
                runs=shrinker.runs,
                seconds=_seconds(shrinker.deadline),
                finished=shrinker.finished,
            )
            self._tell(lambda: f"{best.verdict}, shrinking: {_size(best.case.input)}", always=True)
            return self._publish(best, shrinking=shrinking, original=original)

        shrinker = Shrinker(
            self.contestant,
            bench.maker,
            bank=bench.bank,
            seed=bench.seed,
            max_size=bench.options.max_size,
            deadline=Deadline(bench.options.shrink_seconds, bench.executor),
            jobs=self.task.jobs,
            publish=publish,
        )
        publish(found)
        return publish(shrinker.shrink(found))

    def _publish(
        self,
        attempt: Attempt,
        *,
        shrinking: Shrinking | None = None,
        original: Input | None = None,
        test: StoredTest | None = None,
    ) -> Update:
        failure = failure_of(attempt, self.bench.oracle, test.checker if test else None)
        failure = replace(
            failure, shrinking=shrinking, origin=(original or attempt.case.input).family
        )
        submission = replace(self.submission, verdict=attempt.verdict, failure=failure)
        case = attempt.case
        self.latest = Update(
            submission, case.input.text, case.answer, original.text if original else None
        )
        self._emit(self.latest)
        return self.latest

    def _accepted(self) -> Update:
        return Update(replace(self.submission, verdict=Verdict.AC))

    def _note(self, *notes: str) -> None:
        if new := [note for note in notes if note not in self.submission.notes]:
            self.submission = replace(self.submission, notes=(*self.submission.notes, *new))

    def _tell(
        self, doing: Callable[[], str], total: Total | None = None, *, always: bool = False
    ) -> None:
        if always or time.monotonic() > self._told_at + _PROGRESS_SECONDS:
            self._told_at = time.monotonic()
            self._emit(Progress(self.task.path, doing()))
            if total:  # So that an interrupted search still says what it tried.
                self._emit(Update(total.describe(self.submission)))


def _how(attempt: Attempt) -> str:
    """Equal for two submissions that do the same thing with an input."""
    if attempt.verdict != Verdict.WA:
        return attempt.verdict.value
    return f"WA {digest(*decode(attempt.run.stdout[:KEPT]).split())[:8]}"


def _size(input: Input) -> str:
    return f"{next(iter(input.sizes))} {input.size:,}"


def _seconds(deadline: Deadline) -> float:
    return round(deadline.elapsed, 3)
