"""A case source feeds the search loop."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from propjudge._model.case import Case
from propjudge._model.text import digest
from propjudge._search.cache import CaseCache
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import Block
from propjudge._search.reach import Remark


@dataclass(frozen=True)
class CaseSource:
    """Blocks are cheap to list and to send to a worker, which then makes their cases."""

    blocks: Iterator[Block]
    cases: Callable[[Block], Iterable[Case | Remark]]
    max_empty_blocks: int = 30
    """After this many blocks in a row without a case, the source counts as exhausted."""


def answered_cases(
    blocks: Iterable[Block], generator: CaseGenerator, cache: CaseCache
) -> CaseSource:
    """Supply all the cases of these blocks, with their answers."""

    def make(block: Block) -> Iterator[Case | Remark]:
        # A remark goes ahead of the next case, since that case may end the search.
        for case in itertools.chain(generator.answered(block), [None]):
            yield from generator.reach.take_remarks()
            if case:
                yield case

    def cases(block: Block) -> Iterable[Case | Remark]:
        return cache.get(digest(block), lambda: make(block))

    return CaseSource(iter(blocks), cases)
