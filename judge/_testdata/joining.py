"""Where an input may hold many cases, this module joins as many as the time limit allows."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, Recipe
from propjudge._search.plan import SMALL, Block
from propjudge._testdata.scopes import Scope

_CHUNK = 16
_MAX_JOINED = 320
_MAX_JOINED_BYTES = 1 << 18


class CaseJoiner:
    def __init__(self, scope: Scope, seed: int, cost: Callable[[Case], int], budget: float) -> None:
        self._parts = scope.parts
        self._plan = scope.plan(str(seed))
        self._generator = scope.generator
        self._admits = scope.admits
        self._seed = seed
        self._cost = cost
        self._budget = budget

    def work(self) -> Iterator[Callable[[], Iterable[Case]]]:
        """Give a piece of work for the edge cases, and for each family at three ranges of size."""
        if not self._parts.inputs.joiner:
            return
        yield self._joined_edge_cases
        top = self._plan.top
        bands = dict.fromkeys(
            (min(top, a), min(top, b)) for a, b in ((4, 7), (7, SMALL), (top // 2, top))
        )
        for family in self._plan.seeded:
            for low, high in bands:
                yield partial(self._joined_family, family, max(1, low), high)

    def _joined_edge_cases(self) -> Iterator[Case]:
        cases = (case for block in self._plan.given() for case in self._generator.answered(block))
        edges = (case for case in cases if case.origin is Origin.EDGE_CASE)
        return self._packed([[case] for case in edges if self._admits(case)])

    def _joined_family(self, family: str, low: int, high: int) -> Iterator[Case]:
        def chunks() -> Iterator[list[Case]]:
            for start in range(0, _MAX_JOINED, _CHUNK):
                seed = f"{self._seed}/joined/{family}/{low}"
                numbers = range(start, start + _CHUNK)
                recipes = [
                    Recipe(family, f"{seed}/{n}", low + n % (high - low + 1)) for n in numbers
                ]
                yield list(self._generator.unanswered(Block(tuple(recipes))))

        return itertools.islice(self._packed(chunks()), 1)

    def _packed(self, chunks: Iterable[list[Case]]) -> Iterator[Case]:
        answer, join = self._parts.solvers.answer, self._parts.inputs.join
        pieces: dict[str, Case] = {}
        spent = 0
        for chunk in filter(None, chunks):
            costs = [self._cost(case) for case in self._generator.joined(chunk)]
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
            case = self._parts.inputs.join(pieces)
        except InvalidInput:
            return False
        return len(pieces) == 1 or (len(case.text) <= _MAX_JOINED_BYTES and self._admits(case))
