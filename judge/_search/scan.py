"""Running a submission through blocks of cases, on several cores, up to the first failure."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from propjudge._execution.executor import Executor
from propjudge._execution.workers import in_order
from propjudge._judging.case import Case
from propjudge._judging.contestant import RESOURCE_VERDICTS, Attempt, Contestant
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Verdict
from propjudge._search.plan import SAMPLE, Block
from propjudge._search.tally import Tally, Total
from propjudge._storage.files import MIB

_MAX_EMPTY_BLOCKS = 30
_BURST_SECONDS = 0.02


class Deadline:
    """A time budget. Waiting while another submission has the machine to itself is free."""

    def __init__(self, seconds: float, executor: Executor) -> None:
        self._gate = executor.gate
        self.seconds = seconds
        self._started = time.monotonic() - self._gate.waited

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._gate.waited - self._started

    @property
    def passed(self) -> bool:
        return self.elapsed >= self.seconds


@dataclass
class Scanned:
    tally: Tally = field(default_factory=Tally)
    failure: Attempt | None = None
    notes: set[str] = field(default_factory=set)


class Scanner:
    """Results come in the plan's order, so the first failure is the same with any `jobs`."""

    def __init__(
        self, contestant: Contestant, cases: Callable[[Block], Iterable[Case]], deadline: Deadline
    ) -> None:
        self._contestant = contestant
        self._cases = cases
        self._deadline = deadline
        self._has_run = False
        self._too_many_parts = math.inf

    def search(
        self, blocks: Iterator[Block], total: Total, limit: int | None, jobs: int
    ) -> Iterator[Scanned]:
        """Yields each block's result, until a failure, the deadline or `limit` cases."""

        def time_is_up() -> bool:
            return self._deadline.passed and total.cases > 0

        empty = 0
        # A block can come up short, so `limit` may take more than one wave.
        while (limit is None or total.cases < limit) and not time_is_up():
            wave = _wave(blocks, None if limit is None else limit - total.cases)
            # Blocks that are under way at the deadline still report: one may hold a failure.
            in_time = itertools.takewhile(lambda _: not time_is_up(), wave)
            results = in_order(self.scan, in_time, jobs, self._contestant.executor)
            with contextlib.closing(results):
                for scanned in results:
                    total.merge(scanned.tally)
                    yield scanned
                    empty = 0 if scanned.tally.cases else empty + 1
                    if empty > _MAX_EMPTY_BLOCKS and not total.cases:
                        raise InputError("the generators make no input as small as --max-size")
                    if scanned.failure or empty > _MAX_EMPTY_BLOCKS:
                        return

    def scan(self, block: Block) -> Scanned:
        scanned, started = Scanned(), self._deadline.elapsed
        cases = self._cases(block)
        # For a class, a whole block is made at once. Having paid for it, use it.
        grace = self._deadline.elapsed - started
        for case in _in_bursts(cases):
            for attempt in self._attempts(case, scanned.notes):
                scanned.tally.add(attempt)
                if attempt.fault:
                    scanned.failure = attempt
                    return scanned
            if self._deadline.elapsed - grace >= self._deadline.seconds:
                break
        return scanned

    def _attempts(self, case: Case, notes: set[str]) -> list[Attempt]:
        """One attempt, or several if a joined case has to be split. Only the last may fail."""
        if len(case.input.parts) >= self._too_many_parts:
            return self._in_halves(case, notes)
        fresh, self._has_run = case.input.family == SAMPLE or not self._has_run, True
        first = self._contestant.attempt(case, fresh=fresh)
        if case.input.parts and first.verdict in RESOURCE_VERDICTS:
            # Joining was our idea, so it must not cost the submission its limits; unless the
            # halves are so far within them that the joining has exposed a bug.
            halves = self._in_halves(case, notes)
            if halves[-1].fault:
                return halves
            if not _far_within_limits(halves):
                self._too_many_parts = min(self._too_many_parts, len(case.input.parts))
                notes.add(
                    "many cases in one file were too much for its limits, so fewer were joined"
                )
                return halves
        believed = self._contestant.confirm(first) if first.fault else first
        if first.verdict == Verdict.TLE and not believed.fault:
            notes.add("a run passed the time limit, but kept within it when run alone")
        return [believed]

    def _in_halves(self, case: Case, notes: set[str]) -> list[Attempt]:
        oracle, parts = self._contestant.oracle, case.input.parts
        attempts: list[Attempt] = []
        for half in (parts[: len(parts) // 2], parts[len(parts) // 2 :]):
            if not (attempts and attempts[-1].fault):
                attempts += self._attempts(oracle.answer(oracle.join(half)), notes)
        return attempts


def _wave(blocks: Iterator[Block], room: int | None) -> Iterator[Block]:
    while room is None or room > 0:
        block = next(blocks)
        if room is not None:
            block = block.first(room)
            room -= block.count
        yield block


def _far_within_limits(attempts: list[Attempt]) -> bool:
    limits, usages = attempts[0].run.limits, [attempt.run.usage for attempt in attempts]
    return (
        sum(max(usage.cpu, usage.wall) for usage in usages) < limits.time / 4
        and sum(usage.memory for usage in usages) < limits.memory / 2
        and sum(len(attempt.run.stdout) for attempt in attempts) < limits.output * MIB / 4
    )


def _in_bursts(cases: Iterable[Case]) -> Iterator[Case]:
    """The same cases, made several at a time: a run in between would evict the generator's code
    from the processor's caches."""
    burst, started = [], time.monotonic()
    try:
        for case in cases:
            burst.append(case)
            if time.monotonic() > started + _BURST_SECONDS:
                yield from burst
                burst, started = [], time.monotonic()
    except JudgeError:
        yield from burst  # A failure among these comes first, wherever the burst happened to end.
        raise
    yield from burst
