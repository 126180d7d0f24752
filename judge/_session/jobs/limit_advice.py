"""A limit that is broken here may hold on a judge. This module says what is left open."""

import contextlib

from propjudge._judging.outcome import Outcome
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._session.jobs.pypy import INTERPRETER, runner_under_pypy, runs_under_cpython
from propjudge._session.jobs.work import Work

_RESOURCES = {Verdict.TLE: "time", Verdict.MLE: "memory"}
_CURE = f"if you submit with PyPy, add --python {INTERPRETER}"


def advice_on_a_limit(work: Work, found: Outcome) -> list[str]:
    return [*_about_a_default(work, found), *_about_a_timeout(work, found)]


def _about_a_default(work: Work, found: Outcome) -> list[str]:
    loaded, resource = work.context.loaded, _RESOURCES.get(found.verdict)
    if resource is None or loaded.choice.problem:
        return []
    name = f"{resource}_limit"
    if getattr(work.context.options, name) or name in loaded.stated:
        return []
    return [f"that limit is only the default: give the problem's own with --{resource}-limit"]


def _about_a_timeout(work: Work, found: Outcome) -> list[str]:
    """Run the case again with more time, and under PyPy if it was CPython that ran out of time."""
    if not found.ran_out_of_time or found.unstable:
        return []
    advice = []
    if (patient := work.runner.evaluate(found.case, relaxed=True)).fault is None:
        advice.append(
            f"given more time, it ends after {patient.usage.cpu:.2g} s on the input that first "
            "failed, so a faster judge may pass it"
        )
    if runs_under_cpython(work.runner):
        advice.append(_about_pypy(_under_pypy(work, found)))
    return advice


def _under_pypy(work: Work, found: Outcome) -> Outcome | None:
    if runner := runner_under_pypy(work):
        with contextlib.closing(runner), contextlib.suppress(JudgeError):
            return runner.evaluate(found.case, fresh=True)
    return None


def _about_pypy(outcome: Outcome | None) -> str:
    if outcome and outcome.ran_out_of_time:
        return "it ran under CPython, but PyPy exceeds the limit too on the input that first failed"
    if outcome and not outcome.fault:
        seconds = f"{outcome.usage.cpu:.2g} s"
        return (
            f"it ran under CPython. PyPy may pass: it takes {seconds} on the input that first "
            f"failed, so {_CURE}"
        )
    return f"it ran under CPython, and PyPy may pass: {_CURE}"
