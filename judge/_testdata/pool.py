"""The pool holds the many inputs that a suite's few are chosen from."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from propjudge._execution.workers import in_order
from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, Recipe
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import SMALL, Plan
from propjudge._search.reach import Remark
from propjudge._search.stats import widen
from propjudge._session.context import JudgeContext
from propjudge._testdata.instrumented import InstrumentedSolution

_SMALL_BLOCKS = 8
_AT_THE_LIMIT = 3  # For each family.
_TRIES_FOR_LIMITS = 10
_CHUNK = 16
_MAX_JOINED = 320
_MAX_JOINED_BYTES = 1 << 18
_STEPS_PER_SECOND = 250_000
"""A joined test may cost this for each second of the limit. It is a tenth of what Python does,
which leaves room for slower solutions and slower judges."""


@dataclass(frozen=True)
class Candidate:
    case: Case
    steps: dict[str, int]
    """Each accepted Python solution that can answer it takes this many."""

    @property
    def cost(self) -> int:
        return max(self.steps.values(), default=0) + len(self.case.text)

    @property
    def origin(self) -> Origin:
        return self.case.origin

    @property
    def pieces(self) -> tuple[Case, ...]:
        return self.case.pieces or (self.case,)

    @property
    def ranges(self) -> dict[str, tuple[int, int]]:
        ranges: dict[str, tuple[int, int]] = {}
        for piece in self.pieces:
            widen(ranges, {name: (size, size) for name, size in piece.sizes.items()})
        return ranges


class PoolBuilder:
    def __init__(self, context: JudgeContext, solutions: Sequence[InstrumentedSolution]) -> None:
        self._context = context
        self._parts = context.parts
        self._solutions = solutions
        self._remarks: dict[str, str] = {}
        self._generator = CaseGenerator(context.parts, context.options.max_size)
        self._plan = Plan(context.parts, f"{context.seed}/pool", context.options.max_size)

    def fill(self, count: int) -> list[Candidate]:
        """Make distinct candidates, several times `count` if the generators have that many."""
        answered, plan = self._generator.answered, self._plan
        blocks = list(plan.given())
        blocks += itertools.islice(plan.small(1, min(plan.top, SMALL)), self._small_blocks(count))
        large = plan.large() if plan.sized and plan.top > SMALL else iter(())
        at_limit = 0
        # An input format has many families, and each of its shapes needs only one try.
        wanted = len(plan.sized) + (_AT_THE_LIMIT - 1) * len({*plan.sized} & {*plan.own})
        while at_limit < wanted and (block := next(large, None)):
            blocks += [block, next(large)]
            at_limit += block.count
        pool = self._made([*(partial(answered, b) for b in blocks), *self._joined_work()])
        # A generator may choose sizes of its own, and reach a limit only now and then.
        for _ in range(_TRIES_FOR_LIMITS if not self._context.options.max_size else 0):
            if self._reaches_the_limits(pool):
                break
            pool += self._made([partial(answered, b) for b in itertools.islice(large, 4)])
        distinct: dict[str, Candidate] = {}
        for candidate in pool:
            distinct.setdefault(candidate.case.text, candidate)
        return list(distinct.values())

    def _made(self, work: Sequence[Callable[[], Iterable[Case]]]) -> list[Candidate]:
        def make(index: int) -> tuple[list[Candidate], list[Remark]]:
            made = list(filter(self.within_reach, map(self.candidate, work[index]())))
            return made, self._generator.reach.take_remarks()

        context, pool = self._context, []
        for made, remarks in in_order(make, range(len(work)), context.jobs, context.executor):
            pool += made
            self._remarks = {remark.topic: remark.text for remark in remarks} | self._remarks
        return pool

    @property
    def remarks(self) -> list[str]:
        """Say which inputs were left out because the reference could not answer them."""
        return list(self._remarks.values())

    def _reaches_the_limits(self, pool: Sequence[Candidate]) -> bool:
        limits = self._parts.problem.limits
        return all(
            any(c.ranges[name][1] >= most for c in pool) for name, (_, most) in limits.items()
        )

    def candidate(self, case: Case) -> Candidate:
        steps = {s.name: s.steps(self._context.executor, case) for s in self._solutions}
        return Candidate(case, {name: count for name, count in steps.items() if count is not None})

    def within_reach(self, candidate: Candidate) -> bool:
        """Say whether it is still well within the time limit, if it was joined from several."""
        return not candidate.case.pieces or candidate.cost <= self._budget

    @property
    def _budget(self) -> float:
        return _STEPS_PER_SECOND * self._context.limits.time

    def _small_blocks(self, count: int) -> int:
        return max(2 if self._parts.inputs.joiner else _SMALL_BLOCKS, count // 8)

    def _joined_work(self) -> Iterator[Callable[[], Iterable[Case]]]:
        """Join as many cases as the time limit allows: the edge cases, and each family's."""
        plan = self._plan
        if not self._parts.inputs.joiner:
            return
        yield self._joined_edge_cases
        top = plan.top
        bands = dict.fromkeys(
            (min(top, a), min(top, b)) for a, b in ((4, 7), (7, SMALL), (top // 2, top))
        )
        for family in plan.seeded:
            for low, high in bands:
                yield partial(self._joined_family, family, max(1, low), high)

    def _joined_edge_cases(self) -> Iterator[Case]:
        cases = (case for block in self._plan.given() for case in self._generator.answered(block))
        return self._packed([[case] for case in cases if case.origin is Origin.EDGE_CASE])

    def _joined_family(self, family: str, low: int, high: int) -> Iterator[Case]:
        def chunks() -> Iterator[list[Case]]:
            for start in range(0, _MAX_JOINED, _CHUNK):
                seed = f"{self._context.seed}/joined/{family}/{low}"
                numbers = range(start, start + _CHUNK)
                recipes = [
                    Recipe(family, f"{seed}/{n}", low + n % (high - low + 1)) for n in numbers
                ]
                inputs = (self._generator.follow(recipe) for recipe in recipes)
                yield list(itertools.chain.from_iterable(inputs))

        return itertools.islice(self._packed(chunks()), 1)

    def _packed(self, chunks: Iterable[list[Case]]) -> Iterator[Case]:
        answer, join = self._parts.solvers.answer, self._parts.inputs.join
        pieces: dict[str, Case] = {}
        spent = 0
        for chunk in filter(None, chunks):
            costs = [self.candidate(case).cost for case in self._generator.joined(chunk)]
            if sum(costs) > self._budget:
                if len(chunk) > 1:
                    break  # Such cases are better tests alone.
                continue
            more = pieces | {piece.text: piece for piece in chunk}
            if spent + sum(costs) > self._budget or not self._may_join(list(more.values())):
                if pieces:
                    yield answer(join(list(pieces.values())))
                more, spent = {piece.text: piece for piece in chunk}, 0
                while not self._may_join(list(more.values())):
                    more.popitem()
            pieces, spent = more, spent + sum(costs)
        if pieces:
            yield answer(join(list(pieces.values())))

    def _may_join(self, pieces: list[Case]) -> bool:
        try:
            return (
                len(pieces) == 1 or len(self._parts.inputs.join(pieces).text) <= _MAX_JOINED_BYTES
            )
        except InvalidInput:
            return False
