"""This module makes sure of a failure before it is reported. docs/sandbox.md gives the rules."""

from dataclasses import replace

from propjudge._execution.executor import NO_ROOM
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, Unfounded
from propjudge._model.result import Verdict

_QUICK_SECONDS = 0.03


def judge(runner: SubmissionRunner, case: Case, *, fresh: bool = False) -> Outcome:
    """Evaluate the case, and confirm the failure if there is one."""
    return confirm(runner, runner.evaluate(case, fresh=fresh))


def confirm(runner: SubmissionRunner, first: Outcome) -> Outcome:
    """Give the outcome to believe. It may be a pass, although `first` was not."""
    if first.fault is None:
        return first
    believed = _repeated(runner, first)
    if believed.verdict == Verdict.WA and (renewed := runner.answered_afresh(believed.case)):
        believed = _repeated(runner, runner.evaluate(renewed, fresh=True))
    _rule_out_the_judge(runner, believed)
    return believed


def _repeated(runner: SubmissionRunner, first: Outcome) -> Outcome:
    if first.fault is None:
        return first
    if first.verdict == Verdict.TLE:
        return _confirm_timeout(runner, first)
    return _confirm_by_repeating(runner, first)


def _confirm_timeout(runner: SubmissionRunner, first: Outcome) -> Outcome:
    with runner.executor.lock.held(exclusively=True):
        alone = runner.evaluate(first.case, fresh=True)
    if alone.fault is None and alone.usage.wall < alone.run.limits.time / 10:
        # Either the machine stalled or the program hangs only sometimes. Stalls are rarer.
        repeats = (runner.evaluate(first.case, fresh=True) for _ in range(10))
        if any(outcome.verdict == Verdict.TLE for outcome in repeats):
            return replace(first, unstable=True)
    if alone.verdict in (Verdict.AC, Verdict.TLE):
        return alone
    return _confirm_by_repeating(runner, alone)


def _confirm_by_repeating(runner: SubmissionRunner, first: Outcome) -> Outcome:
    def again(times: int, *, fresh: bool) -> list[Outcome]:
        return [runner.evaluate(first.case, fresh=fresh) for _ in range(times)]

    repeats = again(3 if first.usage.wall < _QUICK_SECONDS else 1, fresh=True)
    alike = [outcome for outcome in repeats if outcome.signature == first.signature]
    if len(alike) == len(repeats):
        return alike[0]
    if first.run.in_warm_jvm and not alike:
        runner.warm = False  # An earlier case may be the cause, so this is not even unstable.
        return _repeated(runner, max(repeats, key=lambda outcome: bool(outcome.fault)))
    if first.run.warm and not alike:
        repeats += again(2, fresh=True)
        steady = len({outcome.signature for outcome in repeats}) == 1
        if steady and all(warm.signature == first.signature for warm in again(3, fresh=False)):
            runner.warm = False
            return _repeated(runner, repeats[0])
    return replace([*alike, first][0], unstable=True)


def _rule_out_the_judge(runner: SubmissionRunner, outcome: Outcome) -> None:
    if outcome.fault and outcome.run.short_of_room:
        raise JudgeError(NO_ROOM)
    if outcome.fault:
        runner.require_intact_build()
    if outcome.verdict in (Verdict.RTE, Verdict.MLE):
        runner.require_working_runtime()
    if outcome.fault and (why := runner.objection_to(outcome)):
        # An input that a format made may be invalid, and then shows nothing about other inputs.
        raise (JudgeError if outcome.case.by_format else Unfounded)(why, outcome.case.text)
