"""This is the search loop of `stress`, of shrinking and of `generate`.

It shows a source's cases to a goal, on several cores, until the goal is met. Results come in the
source's order, so the same case meets the goal with any number of jobs.
"""

import contextlib
import itertools
import math
import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from propjudge._execution.executor import Executor
from propjudge._execution.workers import in_order
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._search.deadline import Deadline
from propjudge._search.plan import Block
from propjudge._search.reach import Remark
from propjudge._search.sources import CaseSource
from propjudge._search.stats import SearchStats

_BURST_SECONDS = 0.02


@dataclass
class BlockResult:
    is_empty: bool = True
    stats: SearchStats = field(default_factory=SearchStats)
    notes: set[str] = field(default_factory=set)
    remarks: list[Remark] = field(default_factory=list)
    found: Outcome | None = None


class Goal(ABC):
    """A goal says what a search looks for. Each worker has its own copy."""

    def prepare(self, cases: Sequence[Case]) -> None:  # noqa: B027
        """Learn which cases come next."""

    @abstractmethod
    def examine(self, case: Case, result: BlockResult) -> Outcome | None:
        """Give the outcome if the case meets the goal, and count in `result` what was run."""


def search(
    source: CaseSource,
    goal: Goal,
    executor: Executor,
    *,
    deadline: Deadline | None = None,
    max_cases: int | None = None,
    jobs: int = 1,
) -> Generator[BlockResult, None, None]:
    """Yield each block's result, until the goal is met or the time or the cases run out.

    Nothing is started between two results, so a caller may pause here for as long as it likes.
    """
    deadline = deadline or Deadline(math.inf, executor.lock)
    cases = remarks = empty_blocks = 0

    def has_time(_: Block | None = None) -> bool:
        return not (deadline.expired and (cases or remarks))

    # Blocks can come up short, so `max_cases` may take more than one wave.
    started_a_block = True
    while started_a_block and has_time():
        started_a_block = False
        wave = source.blocks if max_cases is None else _first(source.blocks, max_cases - cases)
        # Blocks that are under way at the deadline still report, since one may meet the goal.
        work = partial(_examine_block, source, goal, deadline)
        results = in_order(work, itertools.takewhile(has_time, wave), jobs, executor)
        with contextlib.closing(results):
            for result in results:
                started_a_block = True
                cases += result.stats.cases
                remarks += len(result.remarks)
                empty_blocks = empty_blocks + 1 if result.is_empty else 0
                yield result
                if result.found or empty_blocks == source.max_empty_blocks:
                    return


def _examine_block(source: CaseSource, goal: Goal, deadline: Deadline, block: Block) -> BlockResult:
    result, started = BlockResult(), deadline.elapsed
    cases = source.cases(block)
    # For a class, a whole block is made at once. Having paid for it, use it.
    grace = deadline.elapsed - started
    for case in _in_bursts(cases, goal):
        if isinstance(case, Remark):
            result.remarks.append(case)
            continue
        result.is_empty = False
        result.found = goal.examine(case, result)
        if result.found or deadline.elapsed - grace >= deadline.seconds:
            break
    return result


def _first(blocks: Iterator[Block], count: int) -> Iterator[Block]:
    """Give as many blocks as hold `count` cases."""
    while count > 0 and (block := next(blocks, None)):
        block = block.first(count)
        count -= block.count
        yield block


def _in_bursts(cases: Iterable[Case | Remark], goal: Goal) -> Iterator[Case | Remark]:
    """Make cases several at a time, since each run evicts the generator from the CPU's caches."""
    burst: list[Case] = []

    def handed_over() -> Iterator[Case]:
        goal.prepare(burst)
        yield from burst
        burst.clear()

    started = time.monotonic()
    try:
        for case in cases:
            if isinstance(case, Remark):
                yield case  # It must not be lost behind a case that ends the search.
                continue
            burst.append(case)
            if time.monotonic() > started + _BURST_SECONDS:
                yield from handed_over()
                started = time.monotonic()
    except JudgeError:
        yield from burst  # A failure among these comes first, wherever the burst happened to end.
        raise
    yield from handed_over()
