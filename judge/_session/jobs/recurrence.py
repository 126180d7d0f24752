"""After an edit, the last counterexample often fails just as it did. It is then shown at once.

The same output on the same input is taken for the same mistake, which has been shrunk already.
"""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.confirming import confirm
from propjudge._judging.evidence import KEPT
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Origin
from propjudge._model.errors import JudgeError
from propjudge._model.result import CheckedFailure, Failure, Result, Submission, Verdict
from propjudge._model.text import decode, storable
from propjudge._model.trust import Trust
from propjudge._session.jobs.counterexample import explain_again
from propjudge._session.jobs.work import Work

_NOTE = "the last counterexample still fails in the same way, so it was not shrunk again"


def last_failure(results: Iterable[Result], path: str) -> Submission | None:
    """Give the submission as it was last judged, if its counterexample was shrunk to the end."""
    judged = (s for result in results if result.complete for s in result.submissions)
    last = next((s for s in judged if s.path == path and s.verdict not in (None, Verdict.CE)), None)
    if not (last and last.failure and last.failure.shrinking and last.failure.shrinking.finished):
        return None
    return last if last.verdict in (Verdict.WA, Verdict.RTE) and not last.failure.unstable else None


def report_if_recurring(work: Work, last: Submission) -> bool:
    """Publish the earlier failure anew if it recurs, and say whether it did."""
    failure, clock = last.failure, work.deadline(0)
    assert failure and failure.shrinking
    recurrence = partial(_recurrence, work, last.verdict, failure.has_expected)
    outcome = recurrence(failure)
    checked = recurrence(failure.checked) if outcome and failure.checked else None
    if not outcome or (failure.checked and not checked):
        return False
    # A crash is the same one only if it has the same cause.
    if outcome.verdict == Verdict.RTE and not failure.message.startswith(outcome.message):
        return False
    sizes = {name: (size, size) for name, size in outcome.case.sizes.items()}
    work.submission = replace(
        work.submission,
        cases=1,
        distinct=1,
        families={outcome.case.label: 1},
        sizes=sizes,
        usage=outcome.usage,
        seconds=round(clock.elapsed, 3),
    )
    work.note(_NOTE)
    shrinking = replace(failure.shrinking, runs=0, seconds=0)
    trust = Trust(failure.validity, failure.unread, failure.quotations)
    work.fail_again(outcome, trust, shrinking, checked)
    if failure.explanation:
        explain_again(work, outcome, failure.explanation)
    return True


def _recurrence(
    work: Work, verdict: Verdict | None, has_expected: bool, earlier: Failure | CheckedFailure
) -> Outcome | None:
    parts = work.parts
    with contextlib.suppress(InvalidInput, JudgeError):  # The search will meet any real fault.
        case = replace(parts.inputs.validate(earlier.input), origin=Origin.EARLIER_FAILURE)
        if "\\x" in case.text or not parts.inputs.fits(case, work.context.options.max_size):
            return None
        if parts.solvers.can_answer != has_expected:
            return None  # Another search can say more, or has less to go by.
        if has_expected:
            # The reference was held to this answer when the failure was found.
            case = replace(parts.solvers.answer(case, may_be_hard=True), answer_is_stored=True)
            if case.answer != earlier.expected:
                return None
        outcome = work.runner.evaluate(case, fresh=True)
        output = storable(decode(outcome.run.stdout[: KEPT + 1]))
        if (outcome.verdict, output) == (verdict, earlier.output):
            confirmed = confirm(work.runner, outcome)
            return confirmed if confirmed.verdict == verdict and not confirmed.unstable else None
    return None
