"""The pool holds the many inputs that a suite's few are chosen from."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from propjudge._execution.workers import in_order
from propjudge._model.case import Case, Origin
from propjudge._parts.parts import Parts
from propjudge._search.generation import CaseGenerator, Wanted
from propjudge._search.plan import SMALL, Block, Plan
from propjudge._search.reach import Remark
from propjudge._session.context import JudgeContext
from propjudge._testdata import largest
from propjudge._testdata.candidate import Candidate, is_near, large_among
from propjudge._testdata.instrumented import InstrumentedSolution
from propjudge._testdata.joining import CaseJoiner
from propjudge._testdata.scopes import Attempt, Scope, widest

Work = Callable[[], Iterable[Candidate]]

_SMALL_BLOCKS = 8
_SMALL_BLOCKS_OF_A_SUBTASK = 3
_BETWEEN_BLOCKS = 6
_LARGEST_OF_A_FAMILY = 3
_CHEAP_SIZE = 5000
"""Up to this size, each subtask gets every family and shape. Beyond it, only the widest does."""
_ROUNDS = 10
_STEPS_PER_SECOND = 250_000
"""A joined test may cost this for each second of the limit. It is a tenth of what Python does,
which leaves room for slower solutions and slower judges."""


def large_share(count: int) -> int:
    """This many of a suite's tests are to be at or near the largest size."""
    return -(-count // 3)


def subtask_share(count: int, subtasks: int) -> int:
    """This many are to be at or near the largest size of each subtask."""
    return -(-count // (4 * subtasks))


class PoolBuilder:
    def __init__(
        self, context: JudgeContext, solutions: Sequence[InstrumentedSolution], scopes: list[Scope]
    ) -> None:
        self._context = context
        self._solutions = solutions
        self._scopes = scopes
        self._seed = f"{context.seed}/pool"
        self._generator = CaseGenerator(context.parts, context.options.max_size)
        self._budget = _STEPS_PER_SECOND * context.limits.time
        self._pool: dict[str, Candidate] = {}
        self._met: set[str] = set()
        self._remarks: dict[str, str] = {}

    def fill(self, count: int) -> list[Candidate]:
        """Make distinct candidates, several times `count` if the generators have that many."""
        context = self._context
        given = Plan(context.parts, self._seed, context.options.max_size).given()
        self._add([partial(self._given, block) for block in given])
        for scope in self._scopes:
            is_widest = scope is widest(self._scopes)
            wanted = large_share(count) if is_widest else subtask_share(count, len(self._scopes))
            self._add_everyday(scope, count, is_widest=is_widest)
            self._add_largest(scope, wanted + 2, is_widest=is_widest)
            self._add_largest_by_chance(scope, wanted)
            self._reach_the_limits(scope, _ROUNDS if is_widest else _ROUNDS // 3)
        return list(self._pool.values())

    @property
    def remarks(self) -> list[str]:
        """Say which inputs were left out, and why."""
        return list(self._remarks.values())

    def candidate(self, case: Case, made_for: str = "") -> Candidate:
        context, inputs = self._context, self._context.parts.inputs
        steps = {solution.name: solution.steps(context, case) for solution in self._solutions}
        earns = case.origin is not Origin.SAMPLE
        return Candidate(
            case,
            {name: count for name, count in steps.items() if count is not None},
            extent=inputs.extent(case) or case.size,
            scopes=tuple(s.name for s in self._scopes if not s.rules or (earns and s.admits(case))),
            made_for=made_for,
        )

    def within_reach(self, candidate: Candidate) -> bool:
        """Say whether it is still well within the time limit, if it was joined from several."""
        return not candidate.case.pieces or candidate.cost <= self._budget

    def _add_everyday(self, scope: Scope, count: int, *, is_widest: bool) -> None:
        """Add small inputs, some of sizes in between, and those that are joined from many."""
        plan = scope.plan(self._seed)
        small = _SMALL_BLOCKS if is_widest else _SMALL_BLOCKS_OF_A_SUBTASK
        small = max(2 if scope.parts.inputs.joiner else small, count // 8 // len(self._scopes))
        blocks = list(itertools.islice(plan.small(1, min(plan.top, SMALL)), small))
        if plan.sized and plan.top > SMALL:
            # The largest inputs come later, and those just below them would cost as much.
            top = plan.top if plan.top <= _CHEAP_SIZE else max(_CHEAP_SIZE, plan.top // 4)
            between = itertools.islice(scope.plan(self._seed, top).large(), 1, None, 2)
            blocks += itertools.islice(between, _BETWEEN_BLOCKS if is_widest else 2)
        joiner = CaseJoiner(
            scope, self._context.seed, lambda case: self.candidate(case).cost, self._budget
        )
        work: list[Work] = [partial(self._of_block, scope, block) for block in blocks]
        self._add(work + [partial(self._joined, scope, make) for make in joiner.work()])

    def _add_largest(self, scope: Scope, wanted: int, *, is_widest: bool) -> None:
        """Add each family and shape at the largest size, and repeat them until there are enough."""
        plan, waiting = scope.plan(self._seed), largest.first_attempts(scope, self._seed)
        if is_widest:
            wanted = max(wanted, _LARGEST_OF_A_FAMILY * len({*plan.sized} & {*plan.own}))
        self._attempt(scope, largest.other_proportions(scope, self._seed)[:: 1 if is_widest else 2])
        lacking = len(waiting) if is_widest or plan.top <= _CHEAP_SIZE else wanted
        for _ in range(_ROUNDS + wanted):
            now, waiting = waiting[:lacking], waiting[lacking:]
            waiting += [largest.again(scope, each) for each in self._attempt(scope, now)]
            if not waiting or (lacking := wanted - len(self._large(scope))) <= 0:
                return

    def _attempt(self, scope: Scope, attempts: Sequence[Attempt]) -> list[Attempt]:
        """Add the inputs of these attempts, and give the attempts that made a new one."""

        def make(attempt: Attempt) -> Iterator[Candidate]:
            made = largest.best_of(scope, attempt)
            if made and self._is_new(made.case) and (case := scope.generator.answer(made.case)):
                yield replace(self.candidate(case, scope.name), shapes=made.shapes)

        return list(itertools.compress(attempts, self._add([partial(make, a) for a in attempts])))

    def _add_largest_by_chance(self, scope: Scope, wanted: int) -> None:
        """A program takes no size, so it is asked for more inputs, and the largest are kept."""
        plan = scope.plan(f"{self._seed}/chance")
        blocks = plan.small(1, min(plan.top, SMALL))
        for _ in range(_ROUNDS if plan.seeded and not plan.sized else 0):
            if len(self._large(scope)) >= wanted:
                return
            most = max((each.extent for each in self._of(scope)), default=0)
            self._add_wanted(scope, blocks, partial(self._is_near, most))

    def _is_near(self, most: int, case: Case) -> bool:
        return is_near(self._context.parts.inputs.extent(case) or case.size, most)

    def _reach_the_limits(self, scope: Scope, rounds: int) -> None:
        """A generator may choose sizes of its own, and reach a limit only now and then."""
        plan = scope.plan(f"{self._seed}/limits")
        blocks = itertools.islice(plan.large(), 0, None, 2)
        for _ in range(rounds if plan.sized and not scope.max_size else 0):
            ranges = [each.ranges for each in self._of(scope)]
            reached = {n: max((r[n][1] for r in ranges if n in r), default=0) for n in scope.limits}
            short = {n: reached[n] for n, (_, most) in scope.limits.items() if reached[n] < most}
            if not short:
                return
            self._add_wanted(scope, blocks, partial(_exceeds, short))

    def _add_wanted(self, scope: Scope, blocks: Iterator[Block], wanted: Wanted) -> None:
        self._add([partial(self._of_block, scope, b, wanted) for b in itertools.islice(blocks, 2)])

    def _of_block(
        self, scope: Scope, block: Block, wanted: Wanted | None = None
    ) -> Iterator[Candidate]:
        for case in filter(wanted, scope.generator.unanswered(block)):
            if self._is_new(case) and (answered := scope.generator.answer(case)):
                yield self.candidate(answered, scope.name)

    def _is_new(self, case: Case) -> bool:
        """Spare the solutions an input that this process has met before."""
        is_new = case.text not in self._pool and case.text not in self._met
        self._met.add(case.text)
        return is_new

    def _of(self, scope: Scope) -> list[Candidate]:
        return [each for each in self._pool.values() if scope.name in each.scopes]

    def _large(self, scope: Scope) -> list[Candidate]:
        """List the large inputs that were made for this scope."""
        own = self._of(scope)
        return [own[i] for i in large_among(own, range(len(own))) if own[i].made_for == scope.name]

    def _joined(self, scope: Scope, make: Callable[[], Iterable[Case]]) -> Iterator[Candidate]:
        return (self.candidate(case, scope.name) for case in make())

    def _given(self, block: Block) -> Iterator[Candidate]:
        return map(self.candidate, self._generator.answered(block))

    def _add(self, work: Sequence[Work]) -> list[bool]:
        """Do the work on all cores, and say which pieces of it gave a new candidate."""
        context = self._context
        generators = [self._generator, *(scope.generator for scope in self._scopes)]

        def make(index: int) -> tuple[list[Candidate], list[Remark]]:
            made = list(filter(self.within_reach, work[index]()))
            return made, [remark for each in generators for remark in each.reach.take_remarks()]

        fruitful = []
        for made, remarks in in_order(make, range(len(work)), context.jobs, context.executor):
            before = len(self._pool)
            for candidate in made:
                self._keep(candidate)
            fruitful.append(len(self._pool) > before)
            self._remarks = {remark.topic: remark.text for remark in remarks} | self._remarks
        return fruitful

    def _keep(self, candidate: Candidate) -> None:
        case, why = candidate.case, ""
        if not (candidate.scopes or case.origin is Origin.SAMPLE):
            why = "meets the constraints of no subtask"
        elif (first := self._pool.setdefault(case.text, candidate)) is not candidate:
            why = f"is the same as that of `{first.case.label}`"
        if why and is_scripted(self._context.parts, case):
            self._remarks[case.name] = f"the input of `{case.name}` {why}, so it is left out"


def is_scripted(parts: Parts, case: Case) -> bool:
    """Say whether a line of the test script made the case."""
    generator = parts.generators.get(case.name)  # A subtask's format may have families of its own.
    return bool(generator and generator.is_command)


def _exceeds(reached: dict[str, int], case: Case) -> bool:
    return any(case.sizes.get(name, 0) > most for name, most in reached.items())
