"""From a failing input to the smallest that can be found, by every method that applies.

Effort is counted in runs, so a seed always leads to the same input; the time budget only cuts
that short. The best so far is published as it improves, so an interrupt loses little.
"""

import contextlib
import sys
from collections.abc import Callable
from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.case import Input, Recipe
from propjudge._judging.contestant import Attempt, Contestant
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._search.bank import Bank
from propjudge._search.maker import Maker
from propjudge._search.plan import SMALL, Plan
from propjudge._search.scan import Deadline
from propjudge._shrinking.afresh import search_afresh
from propjudge._shrinking.descent import Descent, halves
from propjudge._shrinking.draws import DrawShrinker
from propjudge._shrinking.tape import recording
from propjudge._shrinking.text import reduce_text

BY_HYPOTHESIS = "Hypothesis"
BY_PARTS = "dropping cases"
BY_STRUCTURE = "the problem's own reductions"
BY_DRAWS = "shrinking the generator's random draws"
BY_TEXT = "text reductions, checked by the validator"
BY_SEARCH = "a fresh search over further seeds"

_RESTARTS = 2
_BLOCKS = 20
"""How many blocks of cases must pass in a row before a size is taken for the smallest."""
_JOINED_PATIENCE = 3
"""Cases that share a run are cheap, so that many times as many are searched."""
_HYPOTHESIS_FIRST, _HYPOTHESIS_ALONE = 30, 2000
_PUBLISH_SECONDS = 0.3


class _Stop(Exception):
    """The time is up, or a failure did not hold up in a fresh start."""


class _Enough(Exception):
    """Hypothesis has had its turns."""


class Shrinker:
    def __init__(
        self,
        contestant: Contestant,
        maker: Maker,
        *,
        bank: Bank,
        seed: int,
        max_size: int | None,
        deadline: Deadline,
        jobs: int,
        publish: Callable[[Attempt], object],
    ) -> None:
        self._contestant = contestant
        self._oracle = contestant.oracle
        self._maker = maker
        self._bank = bank
        self._seed = seed
        self._max_size = max_size
        self.deadline = deadline
        self._jobs = jobs
        self._publish = publish
        self._passing: set[int] = set()
        self._searches = 0
        self._cases_needed = 1
        self._published_at = 0.0
        self.methods: dict[str, None] = {}
        self.runs = 0
        self.finished = False

    def shrink(self, found: Attempt) -> Attempt:
        """`found` must be confirmed, and so is what comes back."""
        self._way = found.way
        self._best = self._published = found
        # A timeout that barely passes the limit would be a poor example, and might not repeat.
        self._roomy = found.run.stopped_for != "wall" and found.verdict in (
            Verdict.TLE,
            Verdict.MLE,
        )
        while not self.finished and not self.deadline.passed:
            with contextlib.suppress(_Stop):
                self._explore()
                self.finished = self._holds_up()
        if self._best is found or not self._holds_up():
            return self._published
        final = self._contestant.judge(self._best.case, fresh=True)
        if final.way == self._way and not final.unstable:
            return final
        # A larger example that always fails is worth more than a small one that sometimes does.
        if found.verdict == Verdict.TLE or not self._contestant.confirm(found).unstable:
            return found
        return replace(self._best, unstable=True)

    def _explore(self) -> None:
        start = self._best
        if self._extent() > 4 * SMALL or start.verdict == Verdict.TLE:
            start = self._afresh(below=start.case.input.size, effort=2, top=SMALL) or start
        self._descend(start)
        self._search_below(_BLOCKS // 4)
        cheap = self._oracle.problem.join and not self._contestant.starts_slowly
        patience = _JOINED_PATIENCE if cheap else 1
        # Another failure of about this size often leads down to a different, lower minimum.
        for _ in range(patience * _RESTARTS if start.verdict != Verdict.TLE else 0):
            size = self._best.case.input.size
            scope = 2 if self._cases_needed > 1 else 1  # Two cases rarely both come small.
            other = self._afresh(below=scope * (size + 1 + size // 4), effort=scope * 4)
            if other is None and not self._oracle.problem.reduce:
                other = self._afresh(below=sys.maxsize, effort=4, top=SMALL)
            if other is None:
                break
            self._descend(other)
        self._search_below(patience * _BLOCKS)

    def _search_below(self, effort: int) -> None:
        while other := self._afresh(below=self._best.case.input.size, effort=effort):
            self._descend(other)

    def _descend(self, start: Attempt) -> None:
        self._keep(start)
        descent = Descent(start, self._oracle, self._failure_on_input, self._tick)
        if start.case.input.parts:
            self.methods[BY_PARTS] = None
            self._drop_parts(descent)
        self._cases_needed = len(descent.input.parts) or 1
        input, problem = descent.input, self._oracle.problem
        if input.recipe and input.recipe.by_hypothesis:
            self.methods[BY_HYPOTHESIS] = None
            self._by_hypothesis(descent, input.recipe)
        elif not problem.reduce and (recorded := recording(self._maker, input)):
            self.methods[BY_DRAWS] = None
            DrawShrinker(descent, *recorded).run()
        if problem.reduce and self._oracle.vouches:
            self.methods[BY_STRUCTURE] = None
            while any(map(descent.consider, self._oracle.reductions(descent.text))):
                pass
        elif self._oracle.rejects_junk:
            self.methods[BY_TEXT] = None
            reduce_text(descent)

    def _drop_parts(self, descent: Descent) -> None:
        def without(start: int, size: int) -> bool:
            parts = descent.input.parts
            rest = parts[:start] + parts[start + size :]
            try:
                return 0 < len(rest) < len(parts) and descent.consider_input(
                    self._oracle.join(rest)
                )
            except InvalidInput:
                return False

        for size in halves(len(descent.input.parts)):
            start = 0
            while start < len(descent.input.parts):
                if not without(start, size):
                    start += size

    def _by_hypothesis(self, descent: Descent, recipe: Recipe) -> None:
        from propjudge._search import strategies

        failing, reached = {descent.text}, False
        # Hypothesis is slow on large cases. Where other methods can go on, it only starts.
        alone = not (self._oracle.problem.reduce or callable(self._maker.generators[recipe.family]))
        turns = iter(range(recipe.count + (_HYPOTHESIS_ALONE if alone else _HYPOTHESIS_FIRST)))

        def fails(example: object) -> bool:
            nonlocal reached
            if next(turns, None) is None:
                raise _Enough
            input = descent.measure(str(example))
            if input is None:
                return False
            if reached and descent.consider_input(replace(input, family=recipe.family)):
                failing.add(input.text)
            reached |= input.text in failing
            return input.text in failing

        strategy, home = self._maker.strategy(recipe), self._maker.hypothesis_home
        with contextlib.suppress(_Enough):
            strategies.shrink(strategy, recipe.seed, recipe.count, home, fails)

    def _afresh(self, *, below: int, effort: int, top: int | None = None) -> Attempt | None:
        """A new failure whose size is under `below`."""
        self._searches += 1
        plan = Plan(self._oracle.problem, f"{self._seed}/afresh/{self._searches}", self._max_size)
        if not self._maker.generators:
            return None
        self.methods[BY_SEARCH] = None
        low, high = self._sizes_below(below, plan.top, top)
        for runs, failure in search_afresh(
            self._contestant,
            self._maker,
            plan.small(low, high, favourite=self._best.case.input.family),
            effort,
            below=below,
            bank=self._bank,
            failure_on=self._failure_on_valid,
            deadline=self.deadline,
            jobs=self._jobs if effort >= _BLOCKS else 1,
        ):
            self.runs += runs
            if failure and failure.case.input.parts:
                self.methods[BY_PARTS] = None
                descent = Descent(failure, self._oracle, self._failure_on_input, self._tick)
                self._drop_parts(descent)
                failure = descent.attempt
            if failure and failure.case.input.size < below:
                return failure
            self._tick()
        return None

    def _sizes_below(self, below: int, most: int, top: int | None) -> tuple[int, int]:
        """The sizes to ask the generators for."""
        oracle, best = self._oracle, self._best.case.input
        if top is None and oracle.problem.join and oracle.extent(best) == best.size > 1:
            # Generators aim at the very measure, and rare failures are least rare near the bound.
            high = min(most, below - 1)
            return high - high // 5, high
        high = max(1, min(most, top or max(self._extent(), (below - 1) // self._cases_needed)))
        return max(1, high // 2), high

    def _extent(self) -> int:
        input = self._best.case.input
        return self._oracle.extent(input) or input.size

    def _failure_on_input(self, input: Input) -> Attempt | None:
        if hash(input.text) in self._passing:
            return None
        failure = None
        # A candidate that the reference cannot answer is no evidence of anything.
        with contextlib.suppress(InvalidInput, JudgeError):
            if self._maker.within_max_size(input):
                self._oracle.vouch(input)
                self.runs += 1
                failure = self._failure_on_valid(input)
        if failure is None:
            self._passing.add(hash(input.text))
        else:
            self._keep(failure)
        return failure

    def _failure_on_valid(self, input: Input) -> Attempt | None:
        attempt = self._contestant.attempt(self._oracle.quick_answer(input), roomy=self._roomy)
        if attempt.way != self._way:
            return None
        # Most candidates pass, so only the others are worth the slower solution's time.
        return replace(attempt, case=self._oracle.cross_checked(attempt.case, may_be_hard=True))

    def _keep(self, attempt: Attempt) -> None:
        if attempt.case.input.key < self._best.case.input.key:
            self._best = attempt

    def _tick(self) -> None:
        if self.deadline.passed:
            raise _Stop
        if self.deadline.elapsed > self._published_at + _PUBLISH_SECONDS and not self._holds_up():
            raise _Stop

    def _holds_up(self) -> bool:
        """Publish the best so far, or go back to the last if it fails only in a warm start."""
        self._published_at = self.deadline.elapsed
        best = self._best
        if best is self._published:
            return True
        if best.run.warm and best.verdict != Verdict.TLE:
            fresh = self._contestant.attempt(best.case, fresh=True, roomy=self._roomy)
            if fresh.way != self._way:
                self._contestant.warm = False
                self._best = self._published
                return False
        self._published = best
        self._publish(best)
        return True
