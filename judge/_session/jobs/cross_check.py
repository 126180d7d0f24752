"""A cross-check tries a submission on the counterexamples of the others in its class."""

from dataclasses import dataclass, replace
from functools import partial

from propjudge._judging.confirming import confirm
from propjudge._model.case import Case, Origin
from propjudge._model.result import Verdict
from propjudge._model.text import digest
from propjudge._parts.parts import Parts
from propjudge._search.answering import answered_if_possible
from propjudge._session.events import Update
from propjudge._session.jobs.base import Job
from propjudge._session.jobs.counterexample import shrink_and_explain
from propjudge._session.jobs.work import Work


@dataclass(frozen=True)
class CrossCheckJob(Job):
    inputs: tuple[str, ...]
    behaviours: dict[str, str]
    """These are known from earlier cross-checks."""
    shrink_seconds: float

    def perform(self, work: Work) -> Update:
        work.behaviours, found = dict(self.behaviours), None
        for text in self.inputs:
            if work.has_timed_out_enough:
                break
            (case,) = work.cache.get(digest(text), partial(_answered, work.parts, text))
            outcome = work.runner.evaluate(case)
            # Only a result that would change the verdict needs confirming.
            if work.submission.verdict == Verdict.AC and found is None:
                outcome = confirm(work.runner, outcome)
                found = outcome if outcome.fault else None
            work.record_behaviour(text, outcome)
        if found is None:
            return work.update()
        work.fail(found)
        return shrink_and_explain(work, found, self.shrink_seconds)


def _answered(parts: Parts, text: str) -> list[Case]:
    by_format = parts.inputs.format is not None
    case = replace(parts.inputs.parse(text), origin=Origin.OTHER_SUBMISSION, by_format=by_format)
    return [answered_if_possible(parts, case)]
