"""These passes search for another failure near or below the best size, where no edit leads."""

import contextlib
import itertools
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case, Recipe
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.text import digest
from propjudge._search.cache import CaseCache
from propjudge._search.generation import CaseGenerator
from propjudge._search.loop import BlockResult, Goal, search
from propjudge._search.plan import RUNS_IN_A_BLOCK, SMALL, Block, Plan
from propjudge._search.sources import CaseSource
from propjudge._shrinking.passes.pieces import DROP_PIECES
from propjudge._shrinking.reproducer import Reproducer
from propjudge._shrinking.scheduler import TURN, Pass, Scheduler, Steps
from propjudge._shrinking.state import ShrinkState

_METHOD = "a fresh search over further seeds"
_WEIGHT = 4

_RESTARTS = 2
_THOROUGH_BLOCKS = 20
"""This many blocks must pass in a row before a size is taken for the smallest."""
_JOINED_EFFORT_FACTOR = 3
"""Cases that share a run are cheap, so this many times as many are searched."""
_MAX_EMPTY_BLOCKS = 4
_OUT_OF_REACH = 1000
"""A generator whose cases are this many times too large is not searched."""


@dataclass
class FreshSearch:
    """The searches of one failure share this. The same seed gives the same ones for a class."""

    scheduler: Scheduler
    edits: Sequence[Pass]
    """These passes shrink each failure that is found."""
    cache: CaseCache
    seed: int
    jobs: int
    _searches: int = 0
    _restarts: int = 0
    _probes: dict[Recipe, Case | None] = field(default_factory=dict)

    def passes(self) -> tuple[Pass, Pass, Pass, Pass]:
        """Give the pass that comes before all edits, and then the three that come after them."""
        return (
            Pass(_METHOD, self._small_sizes_first),
            Pass(_METHOD, self._search_briefly, weight=_WEIGHT),
            Pass(_METHOD, self._restart, weight=_WEIGHT),
            Pass(_METHOD, self._search_thoroughly, weight=_WEIGHT),
        )

    def _small_sizes_first(self, state: ShrinkState) -> Steps:
        """Ask for small cases, if that is possible and the failure is costly to shrink."""
        costly = _extent(state) > 4 * SMALL or state.outcome.verdict == Verdict.TLE
        generators = state.reproducer.parts.generators.values()
        if costly and not self._searches and any(each.takes_size for each in generators):
            yield from self._find(state, below=state.case.size, blocks=2, top=SMALL)

    def _search_briefly(self, state: ShrinkState) -> Steps:
        yield from self._find(state, below=state.case.size, blocks=_THOROUGH_BLOCKS // 4)

    def _search_thoroughly(self, state: ShrinkState) -> Steps:
        blocks = _effort_factor(state.reproducer) * _THOROUGH_BLOCKS
        yield from self._find(state, below=state.case.size, blocks=blocks, jobs=self.jobs)

    def _restart(self, state: ShrinkState) -> Steps:
        """Shrink another failure of about this size, which often leads to a lower minimum."""
        if state.outcome.verdict == Verdict.TLE:
            return
        most = _effort_factor(state.reproducer) * _RESTARTS
        while self._restarts < most:
            size = state.case.size
            scope = 2 if state.generated.pieces else 1  # Two cases rarely both come small.
            below = scope * (size + 1 + size // 4)
            other = yield from self._find(state, below=below, blocks=scope * 4)
            if other is None and not state.reproducer.parts.reducer:
                other = yield from self._find(state, below=sys.maxsize, blocks=4, top=SMALL)
            self._restarts = self._restarts + 1 if other else most
            if other:
                # Should this branch become the best, every pass gets its turn at it there.
                proven = [each for each in self.edits if each.method in self.scheduler.gainful]
                yield from self.scheduler.run(proven or self.edits, other)

    def _find(
        self, state: ShrinkState, *, below: int, blocks: int, top: int | None = None, jobs: int = 1
    ) -> Generator[object, None, ShrinkState | None]:
        """Search that many blocks for a failure whose size is under `below`, and branch there."""
        reproducer = state.reproducer
        if not reproducer.parts.generators or reproducer.parts.has_only_unsure_generators:
            return None
        self._searches += 1
        generator = CaseGenerator(reproducer.parts, reproducer.max_size)
        plan = Plan(reproducer.parts, f"{self.seed}/afresh/{self._searches}", reproducer.max_size)
        low, high = _sizes_to_ask_for(state, below, plan.top, top)
        favourite = state.generated.recipe.family if state.generated.recipe else state.case.name
        probe = self._probe(generator, plan, favourite, high) or state.case
        if probe.size > _OUT_OF_REACH * max(state.case.size, SMALL):
            return None
        cost = reproducer.effort_of_run(probe.text)
        # A pass can be paused only between blocks, so a block of large cases must be short.
        length = max(1, int(TURN * reproducer.effort_of_run("") / cost))
        planned = itertools.islice(plan.small(low, high, favourite), blocks)
        source = self._smaller_cases((block.first(length) for block in planned), generator, below)

        executor, deadline = reproducer.runner.executor, self.scheduler.deadline
        goal = _SameFailure(reproducer, state.outcome)
        results = search(source, goal, executor, deadline=deadline, jobs=jobs)
        found = None
        with contextlib.closing(results):
            for result in results:
                reproducer.runs += result.stats.runs
                reproducer.effort += cost * min(length, RUNS_IN_A_BLOCK)
                if found := result.found:
                    break
                yield None
        if found is None:
            return None
        branch = state.branch(found)
        yield None
        yield from self.scheduler.run([DROP_PIECES], branch)
        return branch if branch.case.size < below else None

    def _probe(self, generator: CaseGenerator, plan: Plan, family: str, size: int) -> Case | None:
        """Make one case, to learn how large this search's cases will be."""
        if not plan.seeded:
            return None
        family = family if family in plan.seeded else plan.seeded[0]
        recipe = Recipe(family, "probe", size if family in plan.sized else 1)
        if recipe not in self._probes:
            with contextlib.suppress(JudgeError):
                made = generator.follow(recipe) if family not in plan.own else None
                self._probes[recipe] = next(made, None) if made else generator.generate(recipe)
        return self._probes.get(recipe)

    def _smaller_cases(
        self, blocks: Iterator[Block], generator: CaseGenerator, below: int
    ) -> CaseSource:
        def wanted(case: Case) -> bool:
            if self.scheduler.deadline.expired:
                raise _TimeIsUp
            return case.size < below

        def cases(block: Block) -> Iterable[Case]:
            # The failure in hand matters more than a fault in a generator.
            with contextlib.suppress(_TimeIsUp, JudgeError):
                key = digest(block, below)
                yield from self.cache.get(key, lambda: generator.unanswered(block, wanted))

        return CaseSource(blocks, cases, _MAX_EMPTY_BLOCKS)


class _TimeIsUp(Exception):
    """This leaves a block that is being made, so that the cache does not keep a part of it."""


class _SameFailure(Goal):
    def __init__(self, reproducer: Reproducer, failure: Outcome) -> None:
        self._reproducer = reproducer
        self._failure = failure
        self._tried: set[int] = set()

    def examine(self, case: Case, result: BlockResult) -> Outcome | None:
        if hash(case.text) not in self._tried:
            self._tried.add(hash(case.text))
            focus = self._reproducer.runner.focused_on(self._failure, in_a_search=True)
            with focus, contextlib.suppress(JudgeError):
                outcome = self._reproducer.evaluate(case)
                result.stats.add(outcome)
                return self._reproducer.keep_if_alike(outcome)
        return None


def _effort_factor(reproducer: Reproducer) -> int:
    cheap = reproducer.parts.inputs.joiner and not reproducer.runner.starts_slowly
    return _JOINED_EFFORT_FACTOR if cheap else 1


def _extent(state: ShrinkState) -> int:
    return state.reproducer.parts.inputs.extent(state.case) or state.case.size


def _sizes_to_ask_for(
    state: ShrinkState, below: int, most: int, top: int | None
) -> tuple[int, int]:
    inputs, best = state.reproducer.parts.inputs, state.case
    if top is None and inputs.joiner and inputs.extent(best) == best.size > 1:
        # Generators aim at the very measure, and rare failures are least rare near the bound.
        high = min(most, below - 1)
        return high - high // 5, high
    cases_needed = len(state.generated.pieces) or 1
    high = max(1, min(most, top or max(_extent(state), (below - 1) // cases_needed)))
    return max(1, high // 2), high
