"""The time limit must keep its distance from the solutions on both sides of it."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from propjudge._execution.sources import Code
from propjudge._judging.outcome import Outcome
from propjudge._judging.stored_tests import load_test
from propjudge._model.case import Case
from propjudge._model.result import TestOutcome, Verdict
from propjudge._packages.package import TimeLimitRule
from propjudge._session.context import JudgeContext
from propjudge._session.timings import slowest
from propjudge._storage.tests import StoredTest
from propjudge._testdata.verify.checks import Passed, Skip, require_none

_USUAL_RULE = TimeLimitRule(multiplier=2, resolution=1, margin=1.5)


@dataclass(frozen=True)
class Bound:
    """A bound is the slowest run of a solution that may not time out, or of one that must."""

    solution: str
    test: str
    seconds: float
    is_upper: bool


class Margins:
    def __init__(self, context: JudgeContext, tests: Mapping[str, StoredTest]) -> None:
        package = context.loaded.package
        self._context = context
        self._tests = tests
        self._limit = context.limits.time
        self._format = package.format if package and package.time_rule else None
        self._rule = (package and package.time_rule) or _USUAL_RULE
        self._is_stated = not (package and not package.states_time_limit)
        self._headroom = self._rule.multiplier
        if self._format == "icpc-legacy":
            # There the multiplier only derives a limit, and the safety margin is what must hold.
            self._headroom = min(self._rule.multiplier, self._rule.margin)

    def lower_bound(self, name: str, code: Code, tests: Sequence[TestOutcome]) -> Iterator[Bound]:
        times = {t.name: t.usage.cpu for t in tests if t.verdict not in (None, Verdict.TLE)}
        if times:
            with contextlib.closing(self._context.runner(code)) as runner:
                test, seconds = slowest(
                    times,
                    lambda test: runner.evaluate(self._case(test)).usage.cpu,
                    self._limit / self._headroom,
                )
            yield Bound(name, test, seconds, is_upper=False)

    def upper_bound(self, name: str, code: Code, tests: Sequence[TestOutcome]) -> Iterator[Bound]:
        """Run past the limit, until one test is too slow even for that."""
        if not (late := [test.name for test in tests if test.verdict == Verdict.TLE]):
            return
        limits = replace(self._context.limits, time=self._limit * self._rule.margin)
        times: dict[str, float] = {}
        with contextlib.closing(replace(self._context, limits=limits).runner(code)) as runner:
            for test in late + [test.name for test in tests if test.verdict is None]:
                times[test] = self._seconds(runner.evaluate(self._case(test)))
                if times[test] == math.inf:
                    break
        test = max(times, key=times.__getitem__)
        yield Bound(name, test, times[test], is_upper=True)

    def check(self, bounds: Iterable[Bound]) -> str | Passed:
        """Only the ICPC formats demand the margins. Elsewhere a narrow one is a warning."""
        ordered = sorted(bounds, key=lambda bound: bound.seconds)
        lower, upper = ([b for b in ordered if b.is_upper is side] for side in (False, True))
        if not ordered:
            raise Skip("no solution bounds the time limit")
        narrow = [*self._too_slow(lower), *self._too_fast(upper)]
        if self._format in ("icpc", "icpc-legacy"):
            require_none([*narrow, *self._off_the_grid()])
        said = [f"the limit is {self._limit:g} s"]
        said += [f"{bound.solution} takes {bound.seconds:.2f} s" for bound in lower[-1:]]
        if upper and upper[0].seconds == math.inf:
            said.append(f"what must time out needs over {self._limit * self._rule.margin:g} s")
        return Passed("; ".join(said), narrow)

    def _too_slow(self, bounds: Sequence[Bound]) -> Iterator[str]:
        is_derived = not (self._is_stated or self._context.options.time_limit)
        allowed = self._limit / self._headroom
        # A derived limit has its margin by definition, whatever the noise of a second measurement.
        for bound in () if is_derived else reversed(bounds):
            if bound.seconds > allowed:
                yield (
                    f"{bound.solution} takes {bound.seconds:.2f} s on {bound.test}, but should "
                    f"take at most {allowed:.2f} s, the limit divided by {self._headroom:g}"
                )

    def _too_fast(self, bounds: Sequence[Bound]) -> Iterator[str]:
        margin = self._rule.margin
        for bound in bounds:
            if bound.seconds < self._limit * margin:
                yield (
                    f"{bound.solution} takes only {bound.seconds:.2f} s on {bound.test}, but "
                    f"should need {self._limit * margin:g} s, which is {margin:g} times the limit"
                )

    def _off_the_grid(self) -> Iterator[str]:
        steps = self._limit / self._rule.resolution
        is_the_packages = self._format == "icpc" and not self._context.options.time_limit
        if is_the_packages and not math.isclose(steps, round(steps)):
            yield (
                f"the limit, {self._limit:g} s, is not a multiple of `time_resolution`, which is "
                f"{self._rule.resolution:g} s"
            )

    def _case(self, name: str) -> Case:
        return load_test(self._context.parts, self._tests[name])

    def _seconds(self, outcome: Outcome) -> float:
        """A solution may also have timed out by waiting."""
        if outcome.verdict == Verdict.TLE:
            return math.inf
        usage = outcome.usage
        return usage.cpu if usage.cpu > self._limit / 2 else usage.wall
