"""The many inputs that a suite's few are chosen from."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from propjudge._execution.workers import in_order
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.case import Case, Input, Recipe
from propjudge._search.plan import EDGE, SMALL, Plan
from propjudge._search.tally import widen
from propjudge._session.bench import Bench
from propjudge._testdata.originals import Original

_SMALL_BLOCKS = 8
_AT_THE_LIMIT = 3  # For each family.
_TRIES_FOR_LIMITS = 10
_CHUNK = 16
_MAX_JOINED = 320
_MAX_JOINED_BYTES = 1 << 18
_STEPS_PER_SECOND = 250_000
"""What a joined test may cost, for each second of the limit: about a tenth of what Python does,
which leaves room for slower solutions and slower judges."""


@dataclass(frozen=True)
class Candidate:
    case: Case
    steps: dict[str, int]
    """What each accepted Python solution takes on it, of those that can answer it."""

    @property
    def cost(self) -> int:
        return max(self.steps.values(), default=0) + len(self.case.input.text)

    @property
    def family(self) -> str:
        return self.case.input.family

    @property
    def parts(self) -> tuple[Input, ...]:
        return self.case.input.parts or (self.case.input,)

    @property
    def ranges(self) -> dict[str, tuple[int, int]]:
        ranges: dict[str, tuple[int, int]] = {}
        for part in self.parts:
            widen(ranges, {name: (size, size) for name, size in part.sizes.items()})
        return ranges


class Pool:
    def __init__(self, bench: Bench, originals: Sequence[Original]) -> None:
        self._bench = bench
        self._originals = originals
        self._plan = Plan(bench.loaded.problem, f"{bench.seed}/pool", bench.options.max_size)

    def fill(self, count: int) -> list[Candidate]:
        """Distinct candidates, several times `count` if the generators have that many."""
        bench, plan = self._bench, self._plan
        blocks = list(plan.given())
        blocks += itertools.islice(plan.small(1, min(plan.top, SMALL)), self._small_blocks(count))
        large = plan.large() if plan.functions and plan.top > SMALL else iter(())
        at_limit = 0
        while at_limit < _AT_THE_LIMIT * len(plan.functions) and (block := next(large, None)):
            blocks += [block, next(large)]
            at_limit += block.count
        pool = self._made([*(partial(bench.maker.cases, b) for b in blocks), *self._joined_work()])
        # A generator may draw sizes of its own, and reach a limit only now and then.
        for _ in range(_TRIES_FOR_LIMITS if not bench.options.max_size else 0):
            if self._reaches_the_limits(pool):
                break
            pool += self._made([partial(bench.maker.cases, b) for b in itertools.islice(large, 4)])
        distinct: dict[str, Candidate] = {}
        for candidate in pool:
            distinct.setdefault(candidate.case.input.text, candidate)
        return list(distinct.values())

    def _made(self, work: Sequence[Callable[[], Iterable[Case]]]) -> list[Candidate]:
        def make(index: int) -> list[Candidate]:
            return list(filter(self.within_reach, map(self.candidate, work[index]())))

        made = in_order(make, range(len(work)), self._bench.jobs, self._bench.executor)
        return list(itertools.chain.from_iterable(made))

    def _reaches_the_limits(self, pool: Sequence[Candidate]) -> bool:
        limits = self._bench.loaded.problem.limits
        return all(
            any(c.ranges[name][1] >= most for c in pool) for name, (_, most) in limits.items()
        )

    def candidate(self, case: Case) -> Candidate:
        steps = {o.name: o.steps(self._bench, case.input) for o in self._originals}
        return Candidate(case, {name: count for name, count in steps.items() if count is not None})

    def within_reach(self, candidate: Candidate) -> bool:
        """False if joining cases has made it too much for the time limit."""
        return not candidate.case.input.parts or candidate.cost <= self._budget

    @property
    def _budget(self) -> float:
        return _STEPS_PER_SECOND * self._bench.limits.time

    def _small_blocks(self, count: int) -> int:
        return max(2 if self._bench.loaded.problem.join else _SMALL_BLOCKS, count // 8)

    def _joined_work(self) -> Iterator[Callable[[], Iterable[Case]]]:
        """Files of as many cases as the time limit allows: the edge cases, and each family's."""
        plan = self._plan
        if not self._bench.loaded.problem.join:
            return
        yield self._joined_edge_cases
        top = plan.top
        bands = dict.fromkeys(
            (min(top, a), min(top, b)) for a, b in ((4, 7), (7, SMALL), (top // 2, top))
        )
        for family in (*plan.functions, *plan.scripts):
            for low, high in bands:
                yield partial(self._joined_family, family, max(1, low), high)

    def _joined_edge_cases(self) -> Iterator[Case]:
        cases = (case for block in self._plan.given() for case in self._bench.maker.cases(block))
        return self._packed([[case.input] for case in cases if case.input.family == EDGE])

    def _joined_family(self, family: str, low: int, high: int) -> Iterator[Case]:
        def chunks() -> Iterator[list[Input]]:
            for start in range(0, _MAX_JOINED, _CHUNK):
                seed = f"{self._bench.seed}/joined/{family}/{low}"
                numbers = range(start, start + _CHUNK)
                recipes = [
                    Recipe(family, f"{seed}/{n}", low + n % (high - low + 1)) for n in numbers
                ]
                inputs = (self._bench.maker.inputs(recipe) for recipe in recipes)
                yield list(itertools.chain.from_iterable(inputs))

        return itertools.islice(self._packed(chunks()), 1)

    def _packed(self, chunks: Iterable[list[Input]]) -> Iterator[Case]:
        oracle = self._bench.oracle
        parts: dict[str, Input] = {}
        spent = 0
        for chunk in filter(None, chunks):
            costs = [self.candidate(Case(j, "")).cost for j in self._bench.maker.joined(chunk)]
            if sum(costs) > self._budget:
                if len(chunk) > 1:
                    break  # Such cases are better tests alone.
                continue
            more = parts | {part.text: part for part in chunk}
            if spent + sum(costs) > self._budget or not self._may_join(list(more.values())):
                if parts:
                    yield oracle.answer(oracle.join(list(parts.values())))
                more, spent = {part.text: part for part in chunk}, 0
                while not self._may_join(list(more.values())):
                    more.popitem()
            parts, spent = more, spent + sum(costs)
        if parts:
            yield oracle.answer(oracle.join(list(parts.values())))

    def _may_join(self, parts: list[Input]) -> bool:
        try:
            return len(parts) == 1 or len(self._bench.oracle.join(parts).text) <= _MAX_JOINED_BYTES
        except InvalidInput:
            return False
