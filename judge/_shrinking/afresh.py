"""Searching anew for a failure near or below the best size, where no reduction leads."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from functools import partial

from propjudge._execution.workers import in_order
from propjudge._judging.case import Input
from propjudge._judging.contestant import Attempt, Contestant
from propjudge._model.errors import JudgeError
from propjudge._model.text import digest
from propjudge._search.bank import Bank
from propjudge._search.maker import Maker
from propjudge._search.plan import Block
from propjudge._search.scan import Deadline

_MAX_EMPTY_BLOCKS = 4


class _Late(Exception):
    pass


def search_afresh(
    contestant: Contestant,
    maker: Maker,
    blocks: Iterator[Block],
    effort: int,
    *,
    below: int,
    bank: Bank,
    failure_on: Callable[[Input], Attempt | None],
    deadline: Deadline,
    jobs: int,
) -> Iterator[tuple[int, Attempt | None]]:
    """For each of the next `effort` blocks, how many runs it took and its smallest failure."""
    passed: set[int] = set()

    def wanted(input: Input) -> bool:
        if deadline.passed:
            raise _Late
        return input.size < below

    def scan(block: Block) -> tuple[int, int, Attempt | None]:
        made = runs = 0
        with contextlib.suppress(_Late, JudgeError):  # The failure in hand outranks a fault here.
            for input in bank.get(digest(block, below), partial(maker.generated, block, wanted)):
                if deadline.passed:
                    break
                made += 1
                if hash(input.text) not in passed:
                    runs += 1
                    if failure := failure_on(input):
                        return made, runs, failure
                    passed.add(hash(input.text))
        return made, runs, None

    empty = 0
    results = in_order(scan, itertools.islice(blocks, effort), jobs, contestant.executor)
    with contextlib.closing(results):
        for made, runs, failure in results:
            yield runs, failure
            empty = 0 if made else empty + 1
            if failure or empty == _MAX_EMPTY_BLOCKS:
                return
