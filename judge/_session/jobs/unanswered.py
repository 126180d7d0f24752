"""A reference guards against false alarms. These steps take its place where there is none."""

import re

from propjudge._judging.outcome import Outcome
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._session.events import Update
from propjudge._session.jobs.work import Work

_NOT_INSTALLED = re.compile(r"\b(ModuleNotFoundError|ImportError|Cannot find (module|package))\b")
_ONLY_A_SAMPLE = "it was not shrunk, since only the samples have answers: add --ref for that"


def require_its_own_fault(work: Work, found: Outcome) -> None:
    """Raise JudgeError if this machine or a missing answer may be to blame, not the program."""
    if work.parts.solvers.can_answer:
        return
    if found.verdict == Verdict.RTE and _NOT_INSTALLED.search(found.message):
        cure = "; ".join(work.runner.hints(found)) or "choose another Python with --python"
        raise JudgeError(f"it cannot run here: {found.message} ({cure})")


def shrunk(work: Work, found: Outcome, seconds: float) -> Update:
    """Shrink a failure that has been published, if anything can judge a smaller input."""
    is_compared = found.verdict == Verdict.WA and found.case.answer is not None
    if is_compared and not work.parts.solvers.can_answer:
        work.note(_ONLY_A_SAMPLE)
        return work.update()
    return work.shrink(found, seconds)
