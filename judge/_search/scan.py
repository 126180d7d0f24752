"""Running a submission through blocks of cases, on several cores, up to the first failure."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field

from propjudge._execution.executor import Executor
from propjudge._execution.workers import in_order
from propjudge._judging.case import Case
from propjudge._judging.contestant import RESOURCE_VERDICTS, Attempt, Contestant
from propjudge._model.errors import InputError, JudgeError
from propjudge._model.result import Verdict
from propjudge._search.plan import SAMPLE, Block
from propjudge._search.tally import Tally, Total

_MAX_EMPTY_BLOCKS = 30
_BURST_SECONDS = 0.02


class Deadline:
    """A time budget. Waiting while another submission has the machine to itself is free."""

    def __init__(self, seconds: float, executor: Executor) -> None:
        self._gate = executor.gate
        self._seconds = seconds
        self._started = time.monotonic() - self._gate.waited

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._gate.waited - self._started

    @property
    def passed(self) -> bool:
        return self.elapsed >= self._seconds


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
        self._joined_is_too_much = False

    def search(
        self, blocks: Iterator[Block], total: Total, limit: int | None, jobs: int
    ) -> Iterator[Scanned]:
        """Yields each block's result, until a failure, the deadline or `limit` cases."""
        empty = 0
        # A block can come up short, so `limit` may take more than one wave.
        while limit is None or total.cases < limit:
            wave = self._wave(blocks, None if limit is None else limit - total.cases)
            with contextlib.closing(self._scan_all(wave, jobs)) as results:
                for scanned in results:
                    total.merge(scanned.tally)
                    yield scanned
                    if scanned.failure or (self._deadline.passed and total.cases):
                        return
                    empty = 0 if scanned.tally.cases else empty + 1
                    if empty > _MAX_EMPTY_BLOCKS:
                        if total.cases:
                            return
                        raise InputError("the generators make no input as small as --max-size")

    def _scan_all(self, blocks: Iterator[Block], jobs: int) -> Generator[Scanned, None, None]:
        return in_order(self._scan, blocks, jobs, self._contestant.executor)

    @staticmethod
    def _wave(blocks: Iterator[Block], room: int | None) -> Iterator[Block]:
        while room is None or room > 0:
            block = next(blocks)
            if room is not None:
                block = block.first(room)
                room -= block.count
            yield block

    def _scan(self, block: Block) -> Scanned:
        scanned = Scanned()
        for case in _in_bursts(self._cases(block)):
            for attempt in self._attempts(case, scanned.notes):
                scanned.tally.add(attempt)
                if attempt.fault:
                    scanned.failure = attempt
                if attempt.fault or self._deadline.passed:
                    return scanned
        return scanned

    def _attempts(self, case: Case, notes: set[str]) -> Iterator[Attempt]:
        contestant = self._contestant
        if not (case.input.parts and self._joined_is_too_much):
            first = contestant.attempt(case, fresh=case.input.family == SAMPLE)
            if not (case.input.parts and first.verdict in RESOURCE_VERDICTS):
                believed = contestant.confirm(first) if first.fault else first
                if first.verdict == Verdict.TLE and not believed.fault:
                    notes.add("a run passed the time limit, but kept within it when run alone")
                yield believed
                return
            # Joining cases was our idea, so it must not cost the submission its limits.
            self._joined_is_too_much = True
        for part in case.input.parts:
            yield from self._attempts(contestant.oracle.answer(part), notes)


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
