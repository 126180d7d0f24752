"""These steps follow a published failure: shrinking it, explaining it, and finding its line."""

from dataclasses import replace

from propjudge._judging.evidence import KEPT
from propjudge._judging.outcome import Outcome
from propjudge._model.explanation import Explanation
from propjudge._model.result import Shrinking, Verdict
from propjudge._model.text import storable
from propjudge._session.events import Update
from propjudge._session.jobs.work import Work
from propjudge._shrinking.formats import EditingFormat
from propjudge._shrinking.reproducer import Reproducer
from propjudge._shrinking.stages import Stages

_EXPLAINED = (Verdict.WA, Verdict.RTE)
"""A run that breaks a limit is too costly to repeat on the inputs near it."""
_HELD_BACK, _MOST_FOR_EXPLAINING = 1 / 20, 1 / 10
"""These are shares of the shrink budget. Only a slow program meets the second."""
_MOST_RUNS, _RUNS_PER_SECOND = 64, 5
"""Explaining is counted in runs for each second of that budget, so that a seed repeats it."""


def shrink_and_explain(work: Work, found: Outcome, seconds: float) -> Update:
    if found.unstable or not seconds:
        return work.update()
    clock, editing = work.deadline(seconds), EditingFormat(work.parts, found.case)
    is_explained = found.verdict in _EXPLAINED
    best = _shrink(work, found, editing, seconds * (1 - _HELD_BACK * is_explained))
    if is_explained and not clock.expired:
        from propjudge._shrinking.explaining.explainer import explain

        left = min(seconds * _MOST_FOR_EXPLAINING, seconds - clock.elapsed)
        reproducer = _reproducer(work, best, editing, left)
        validity = work.trust_in_edits(editing).validity
        _add(work, explain(best, reproducer, _runs_for(seconds), validity))
    return work.update()


def explain_again(work: Work, outcome: Outcome, earlier: Explanation) -> None:
    """Add as much of an earlier run's explanation as still holds."""
    from propjudge._shrinking.explaining.claims import still_true

    seconds, editing = work.context.options.shrink_seconds, EditingFormat(work.parts, outcome.case)
    reproducer = _reproducer(work, outcome, editing, seconds * _MOST_FOR_EXPLAINING)
    _add(work, still_true(earlier, outcome, reproducer, _runs_for(seconds)))


def with_crash_line(work: Work, last: Update) -> Update:
    """Find by a debug build the line of a crash that names none. The rest is published first."""
    outcome, failure, crashes = work.failed, last.submission.failure, work.runner.crashes
    if not (outcome and failure) or failure.crash_line:
        return last
    if not (work.context.options.shrink_seconds and crashes.is_worth_a_debug_build(outcome)):
        return last
    work.publish()
    work.tell(f"{outcome.verdict}, finding its line")
    line = crashes.line_by_debug_build(outcome, work.submission.source)
    failure = replace(failure, crash_line=line)
    return replace(last, submission=replace(last.submission, failure=failure))


def _shrink(work: Work, found: Outcome, editing: EditingFormat, seconds: float) -> Outcome:
    context, original, deadline = work.context, found.case, work.deadline(seconds)
    stages = Stages(
        work.runner,
        editing,
        deadline=deadline,
        max_size=context.options.max_size,
        cache=work.cache,
        seed=context.seed,
        jobs=work.cores,
    )

    def publish(best: Outcome) -> None:
        shrinking = Shrinking(
            original=storable(original.text[:KEPT]),
            original_cut=max(0, len(original.text) - KEPT),
            original_sizes=original.sizes,
            methods=stages.methods,
            runs=stages.runs,
            seconds=round(deadline.elapsed, 3),
            finished=stages.finished,
        )
        measure, size = next(iter(best.case.sizes.items()))
        work.tell(f"{best.verdict}, shrinking: {measure} {size:,}")
        checked = stages.checked if best.case.by_format else None
        work.publish_failure(best, original, work.trust_in(best, editing), shrinking, checked)

    publish(found)
    with work.runner.focused_on(found):
        best = stages.shrink(found, publish)
    work.note(*stages.notes)
    work.guessed_format = editing.interpreter if best.case.by_format or stages.finished else None
    publish(best)
    return best


def _runs_for(seconds: float) -> float:
    return min(_MOST_RUNS, _RUNS_PER_SECOND * seconds)


def _reproducer(work: Work, failure: Outcome, editing: EditingFormat, seconds: float) -> Reproducer:
    max_size, deadline = work.context.options.max_size, work.deadline(seconds)
    return Reproducer(failure, work.runner, editing, max_size=max_size, deadline=deadline)


def _add(work: Work, explanation: Explanation | None) -> None:
    assert work.submission.failure
    failure = replace(work.submission.failure, explanation=explanation)
    work.submission = replace(work.submission, failure=failure)
