"""This module finds the tests that kill each target, which means that the target fails on them.

Only counts decide when to stop, so the outcome can be repeated.
"""

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from propjudge._execution.build import BuildOptions
from propjudge._execution.compiling import CompileError
from propjudge._execution.toolchain import NotInstalled
from propjudge._judging.confirming import judge
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import InputError
from propjudge._model.result import Verdict
from propjudge._model.slowest import Resource
from propjudge._model.text import counted
from propjudge._parts.solvers import Solvers
from propjudge._search.cache import CaseCache
from propjudge._search.loop import BlockResult, Goal, search
from propjudge._search.sources import answered_cases
from propjudge._session.context import JudgeContext
from propjudge._testdata.candidate import Candidate
from propjudge._testdata.instrumented import counting_code, counting_limits
from propjudge._testdata.needs import members
from propjudge._testdata.pool import PoolBuilder
from propjudge._testdata.scopes import Scope, widest
from propjudge._testdata.slowest.counting import step_counter
from propjudge._testdata.slowest.meter import Meter
from propjudge._testdata.slowest.search import search_costliest
from propjudge._testdata.targets import Target

_ENOUGH_KILLS = 3
_SEARCH_BLOCKS = 100
_SLOW_START_SEARCH_BLOCKS = 8
_MUTANT_SEARCH_BLOCKS = 1
_MUTANT_POOL_STEPS = 2_000_000
"""A mutant that passes the suite is tried on this much of the pool, cheapest first."""
_STEPS_PER_RUN = 5000
_ROUNDS_FOR_THE_SLOW = 2
"""A solution that is meant to break a limit gets this many climbs. Others only meet the starts."""


@dataclass
class TargetRecord:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    """The keys are indices in the pool."""
    counterexamples: list[Candidate] = field(default_factory=list)
    """A search found each of these, after the target had passed the pool within a scope."""
    note: str = ""

    @property
    def killing_tests(self) -> set[int]:
        return {index for index, verdict in self.verdicts.items() if verdict != Verdict.AC}

    def times_out_in(self, indices: set[int]) -> bool:
        return any(self.verdicts.get(index) == Verdict.TLE for index in indices)

    def has_counterexample_in(self, scope: Scope) -> bool:
        return any(scope.name in found.scopes for found in self.counterexamples)


@dataclass(frozen=True)
class TargetTester:
    context: JudgeContext
    builder: PoolBuilder
    pool: Sequence[Candidate]
    scopes: list[Scope]

    def find_killing_tests(
        self, target: Target, suite: Sequence[int], cache: CaseCache
    ) -> TargetRecord:
        """In each scope, try the suite as it stands, then the rest of the pool, then a search."""
        record = TargetRecord()
        with self._built(target, record) as runner:
            if runner is None:
                return record
            for scope, own in self._trials(target):
                chosen = [index for index in suite if index in own]
                if not record.times_out_in(own):
                    self._run(target, runner, record, chosen, 1 if target.mutation else None)
                if record.killing_tests & own or record.has_counterexample_in(scope):
                    continue
                self._run(target, runner, record, self._rest(target, own - {*suite}), _ENOUGH_KILLS)
                if not record.killing_tests & own:
                    self._search(target, runner, record, scope, cache)
        return record

    def complete(self, target: Target, record: TargetRecord, suite: Sequence[int]) -> TargetRecord:
        """Fill in the verdicts on the final suite, under the real limits."""

        def is_settled(tests: set[int]) -> bool:
            is_told = target.mutation and record.killing_tests & tests
            return bool(is_told) or record.times_out_in(tests) or tests <= record.verdicts.keys()

        parts = [own.intersection(suite) for _, own in self._trials(target)] + [{*suite}]
        if record.verdicts and not all(map(is_settled, parts)):
            with self._built(target, record) as runner:
                for tests in parts:
                    if runner and not is_settled(tests):
                        stop_after = 1 if target.mutation else None
                        self._run(target, runner, record, sorted(tests), stop_after, final=True)
        return record

    def _trials(self, target: Target) -> list[tuple[Scope, set[int]]]:
        """A wrong solution is to be broken in every subtask, and a mutant just once."""
        if target.mutation:
            return [(widest(self.scopes), set(range(len(self.pool))))]
        return [(scope, set(members(self.pool, scope))) for scope in self.scopes]

    def _run(
        self,
        target: Target,
        runner: SubmissionRunner,
        record: TargetRecord,
        indices: Iterable[int],
        stop_after: int | None,
        *,
        final: bool = False,
    ) -> None:
        pool, kills = self.pool, 0
        # Mutants mostly fall at once, so they start cheap. A slow solution must meet its
        # clearest timeout first, and not one near the limit, which might not repeat.
        for index in sorted(indices, key=lambda i: pool[i].cost, reverse=not target.mutation):
            if index in record.verdicts or not target.can_meet(pool[index]):
                continue
            if target.mutation:
                verdict: Verdict | None = runner.evaluate(pool[index].case).verdict
            elif final:
                verdict = judge(runner, pool[index].case).verdict
            else:
                verdict = self._clear_verdict(runner, pool[index].case)
            if verdict is not None:
                record.verdicts[index] = verdict
                kills += verdict != Verdict.AC
            if verdict == Verdict.TLE or kills == stop_after:
                return

    def _clear_verdict(self, runner: SubmissionRunner, case: Case) -> Verdict | None:
        """Give None if the run is too near the limits to choose tests by."""
        outcome, limits = runner.evaluate(case, relaxed=True), self.context.limits
        usage = outcome.usage
        if outcome.fault and outcome.run.warm and outcome.verdict != Verdict.TLE:
            outcome = runner.evaluate(case, relaxed=True, fresh=True)
        is_near = not outcome.fault and (usage.cpu > limits.time or usage.memory > limits.memory)
        return None if is_near else outcome.verdict

    def _rest(self, target: Target, others: set[int]) -> list[int]:
        rest = sorted(others)
        if target.mutation is None:
            return rest
        rest.sort(key=lambda index: self.pool[index].cost)
        costs = (self.pool[index].cost + _STEPS_PER_RUN for index in rest)
        spent = zip(rest, itertools.accumulate(costs), strict=True)
        return [index for index, total in spent if total <= _MUTANT_POOL_STEPS]

    def _search(
        self,
        target: Target,
        runner: SubmissionRunner,
        record: TargetRecord,
        scope: Scope,
        cache: CaseCache,
    ) -> None:
        context = self.context
        effort = _SLOW_START_SEARCH_BLOCKS if runner.starts_slowly else _SEARCH_BLOCKS
        effort = -(-effort // len(self.scopes))
        rounds = scope.plan(f"{context.seed}/search").rounds()
        blocks = itertools.islice(rounds, _MUTANT_SEARCH_BLOCKS if target.mutation else effort)
        source = answered_cases(blocks, scope.generator, cache)
        tried = sum(len(self.pool[index].pieces) for index in record.verdicts)
        goal = _KillingTest(target, runner, context.parts.solvers, self.builder, scope)
        for result in search(source, goal, context.executor):
            tried += result.stats.cases
            if result.found:
                record.counterexamples.append(self.builder.candidate(result.found.case, scope.name))
                return
        if case := self._past_a_limit(target, runner, scope):
            record.counterexamples.append(self.builder.candidate(case, scope.name))
            return
        record.note = f"it passed all {counted(tried, 'case')} that were tried"

    def _past_a_limit(self, target: Target, runner: SubmissionRunner, scope: Scope) -> Case | None:
        """Search as `slowest` does, unless the target is known to fail in some other way."""
        limits = target.expected & {Verdict.TLE, Verdict.MLE}
        if not (target.path and limits and scope is widest(self.scopes)):
            return None
        context, is_sure = self.context, Verdict.WA not in target.expected
        counter = partial(step_counter, context, context.collect(target.path))
        resource: Resource = "time" if Verdict.TLE in limits else "memory"
        meter = Meter(runner, context.parts, resource, counter, relaxed=True)
        with contextlib.closing(meter):
            search_costliest(meter, scope, context.seed, _ROUNDS_FOR_THE_SLOW if is_sure else 0)
        found = meter.costliest
        if found is None or not found.breaks_a_limit:
            return None
        case = scope.generator.answer(found.probe.case)
        return case if case and runner.evaluate(case, relaxed=True, fresh=True).fault else None

    @contextlib.contextmanager
    def _built(self, target: Target, record: TargetRecord) -> Iterator[SubmissionRunner | None]:
        context, runner = self.context, None
        try:
            if target.mutation:
                code = counting_code(context.executor, target.mutation.source, target.step_limit)
                limits = counting_limits(context)
                runner = SubmissionRunner(
                    code, BuildOptions(), limits, context.parts, context.executor
                )
            elif target.path:
                runner = context.runner(context.collect(target.path))
        except (CompileError, SyntaxError):
            record.note = "not run: it does not compile"
        except (InputError, NotInstalled) as error:
            record.note = f"not run: {error}"
        try:
            yield runner
        finally:
            if runner:
                runner.close()


@dataclass(frozen=True)
class _KillingTest(Goal):
    """The goal is a clear failure on a case that is fit to be a test."""

    target: Target
    runner: SubmissionRunner
    solvers: Solvers
    builder: PoolBuilder
    scope: Scope

    def examine(self, case: Case, result: BlockResult) -> Outcome | None:
        first = self.runner.evaluate(case, relaxed=True)
        result.stats.add(first)
        if not (first.fault and self.runner.evaluate(case, relaxed=True, fresh=True).fault):
            return None
        # One of its pieces alone is as good, and within the time limit for certain.
        pieces = filter(self.scope.admits, case.pieces)
        alone = (self.runner.evaluate(self.solvers.answer(p), relaxed=True) for p in pieces)
        failure = next((outcome for outcome in alone if outcome.fault), first)
        candidate = self.builder.candidate(failure.case)
        is_fit = self.builder.within_reach(candidate) and self.target.can_meet(candidate)
        return failure if is_fit else None
