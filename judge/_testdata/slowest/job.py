"""The `slowest` command runs the search for each submission, and reports what it found."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from propjudge._judging.checks import LIMITS
from propjudge._judging.confirming import confirm
from propjudge._judging.evidence import KEPT
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._model.result import Result
from propjudge._model.slowest import CostliestInput, Growth, Resource
from propjudge._model.text import counted, storable
from propjudge._search.deadline import Deadline
from propjudge._search.reach import Remark
from propjudge._session.context import JudgeContext
from propjudge._session.events import Update
from propjudge._session.jobs.base import Command, Job
from propjudge._session.jobs.limit_advice import advice_on_a_limit
from propjudge._session.jobs.work import Work
from propjudge._testdata.candidate import is_near
from propjudge._testdata.scopes import Scope
from propjudge._testdata.slowest.counting import step_counter
from propjudge._testdata.slowest.meter import Meter, Trial
from propjudge._testdata.slowest.scaling import growth_of
from propjudge._testdata.slowest.search import search_costliest

DEFAULT_BUDGET = 20.0
_TIME_LIMITS_FOR_GROWTH = 2
_TIME_LIMITS_FOR_AN_ANSWER = 2
_HOPELESS = 5
_LEAST_SECONDS = 4.0
"""Measuring the growth and answering may each take this long, however low the time limit is."""


@dataclass(frozen=True, kw_only=True)
class SlowestJob(Job):
    checks_properties = False

    resource: Resource
    seconds: float
    max_cases: int | None = None

    def fingerprint(self) -> str:
        return self.resource

    def perform(self, work: Work) -> Update:
        context, deadline = work.context, work.deadline(self.seconds)
        counter = partial(step_counter, context, context.collect(work.submission.path))
        goes_on = partial(self._goes_on, work, deadline)
        meter = Meter(work.runner, work.parts, self.resource, counter, goes_on)
        try:
            scope = Scope(work.parts, context.options.max_size)
            has_screened = search_costliest(meter, scope, context.seed)
        finally:
            meter.close()
        work.describe(meter.stats)
        seconds = round(deadline.elapsed, 3)
        work.submission = replace(work.submission, seconds=seconds, checks=())
        if not (found := meter.costliest or meter.crash):
            raise JudgeError(
                "no valid input could be made. Correct the format, which `propjudge infer` prints, "
                "raise --max-size, or give a generator with --gen"
            )
        if not (has_screened or found.breaks_a_limit or meter.crash):
            cure = "--cases" if self.max_cases and not deadline.expired else "--budget"
            work.note(f"the search ended before it had tried every known worst case: raise {cure}")
        return _report(work, meter, found)

    def _goes_on(self, work: Work, deadline: Deadline, meter: Meter) -> bool:
        if not (best := meter.costliest):
            return not (deadline.expired and (meter.crash or deadline.elapsed > 2 * self.seconds))
        if work.progress_is_due:
            cost, known = meter.cost_of(best.outcome), work.submission.costliest
            share = f"{meter.share_of_limit(cost):.0%} of the {self.resource} limit"
            work.tell(f"{counted(meter.stats.cases, 'input')} tried, at most {share}")
            if known is None or known.cost != cost:
                _record(work, meter, best.outcome, None)
        return not deadline.expired and meter.stats.cases < (self.max_cases or math.inf)


@dataclass(frozen=True)
class Slowest(Command):
    name = "slowest"
    needs_answers = False

    resource: Resource = "time"

    def prepare(self, context: JudgeContext, earlier: Iterable[Result]) -> SlowestJob:
        context.parts.require_generators()
        options = context.options
        seconds = options.budget or (math.inf if options.cases else DEFAULT_BUDGET)
        return SlowestJob(resource=self.resource, seconds=seconds, max_cases=options.cases)


def _report(work: Work, meter: Meter, found: Trial) -> Update:
    context = work.context
    if found.breaks_a_limit:  # An interrupt is to keep this verdict.
        _record(work, meter, found.outcome, None)
        work.fail(found.outcome)
    work.tell("measuring how the cost grows")
    seconds = max(_LEAST_SECONDS, _TIME_LIMITS_FOR_GROWTH * context.limits.time)
    growth = growth_of(meter, found, context.options.max_size, work.deadline(seconds))
    found = meter.costliest or found
    outcome = replace(found.outcome, case=_answered(work, found.outcome.case))
    _record(work, meter, outcome, growth)
    crash = confirm(work.runner, meter.crash.outcome) if meter.crash else None
    if found.breaks_a_limit:
        if crash and crash.fault:
            work.note(f"it also got {crash.verdict} on another input: {crash.message}")
        work.fail(outcome)
        # The advice costs further runs, and no judge is fast enough for a hopeless native program.
        expected = (growth and growth.cost_at_largest) or 0
        if work.runner.interpreter or meter.share_of_limit(expected) < _HOPELESS:
            work.note(*advice_on_a_limit(work, outcome))
        return work.update()
    work.note(*_advice_on_sizes(work))
    if crash and crash.fault:
        work.fail(replace(crash, case=_answered(work, crash.case)))
        return work.update()
    checks = (replace(LIMITS, inputs=work.submission.cases),)
    work.submission = replace(work.submission, checks=checks)
    return work.accepted()


def _record(work: Work, meter: Meter, outcome: Outcome, growth: Growth | None) -> None:
    case, trust = outcome.case, work.trust_in(outcome)
    costliest = CostliestInput(
        resource=meter.resource,
        cost=meter.cost_of(outcome),
        input=storable(case.text[:KEPT]),
        input_cut=max(0, len(case.text) - KEPT),
        origin=storable(case.label),
        sizes=case.sizes,
        growth=growth,
        is_over_limit=bool(outcome.run.stopped_for),
        validity=trust.validity,
        unread=tuple(map(storable, trust.doubts)),
    )
    work.submission = replace(work.submission, costliest=costliest)
    work.costliest = case.text, case.answer
    work.publish()


def _answered(work: Work, case: Case) -> Case:
    """Give the case an answer if a solver has one soon, so that it can serve as a test."""
    solvers = work.parts.solvers
    if not solvers.can_answer:
        return case
    seconds = max(_LEAST_SECONDS, _TIME_LIMITS_FOR_AN_ANSWER * work.context.limits.time)
    work.tell("asking the reference for the answer")
    try:
        answer, _ = solvers.fastest().solve_within(case.text, seconds)
    except TooSlow:
        work.note("the reference is too slow for this input, so it is saved without an answer")
        return case
    except JudgeError as error:
        cause = error.message.partition("\n")[0]
        work.remark([Remark(f"there is no answer to the input: {cause}", case.by_format, "answer")])
        return case
    return solvers.double_check(replace(case, answer=answer), may_be_hard=True)


def _advice_on_sizes(work: Work) -> list[str]:
    """A pass says little if no input came near the limits, or if nobody knows what they are."""
    parts, advice = work.parts, []
    reached = {name: most for name, (_, most) in work.submission.sizes.items()}
    if not work.context.options.max_size:
        advice += [
            f"{name} reached only {reached[name]:,}, of {most:,}"
            for name, (_, most) in parts.problem.limits.items()
            if name in reached and not is_near(reached[name], most)
        ]
    if not any(generator.takes_size for generator in parts.generators.values()):
        cure = "leave out --gen" if parts.inputs.format else "give --statement instead"
        advice.append(
            "a generator program takes no size, so the inputs were only as large as it makes "
            f"them: give it arguments that reach the limits, or {cure}"
        )
    elif parts.inputs.format and not parts.inputs.format.binds:
        advice.append(
            "the limits of the sizes are guessed, and the real ones may be far higher: correct the "
            "format that `propjudge infer` prints, and give it with --input-format"
        )
    return advice
