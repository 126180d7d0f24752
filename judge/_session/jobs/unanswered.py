"""A reference guards against false alarms. These steps take its place where there is none."""

import itertools
import re

from propjudge._judging.checks import CHECKER
from propjudge._judging.lone_checker import LoneChecker, is_rejection
from propjudge._judging.outcome import Outcome
from propjudge._model.case import Origin
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict
from propjudge._model.trust import Validity
from propjudge._search.generation import CaseGenerator
from propjudge._search.plan import SMALL, Plan
from propjudge._session.events import Update
from propjudge._session.jobs.counterexample import shrink_and_explain
from propjudge._session.jobs.limit_advice import advice_on_a_limit
from propjudge._session.jobs.work import Work

_NOT_INSTALLED = re.compile(r"\b(ModuleNotFoundError|ImportError|Cannot find (module|package))\b")
_PROBING_BLOCKS = 2
_ONLY_A_SAMPLE = "it was not shrunk, since only the samples have answers: add --ref for that"
_UNSURE_FORMAT = (
    "it was not shrunk, since the input format is uncertain and no reference could show a smaller "
    "input to be invalid"
)


def require_its_own_fault(work: Work, found: Outcome) -> None:
    """Raise JudgeError if this machine or a missing answer may be to blame, not the program."""
    if work.parts.solvers.can_answer:
        return
    if found.verdict == Verdict.RTE and _NOT_INSTALLED.search(found.message):
        cure = "; ".join(work.runner.hints(found)) or "choose another Python with --python"
        raise JudgeError(f"it cannot run here: {found.message} ({cure})")
    if is_rejection(found) and _checker_may_reject_everything(work):
        raise JudgeError(
            f"the checker rejects every output ({found.message}). Either they are all wrong, or it "
            "needs an answer: give --ref, or --samples with their answers",
            found.case.text,
        )


def _checker_may_reject_everything(work: Work) -> bool:
    parts, max_size = work.parts, work.context.options.max_size
    has_accepted = any(check.name == CHECKER.name for check in work.submission.checks)
    if has_accepted or not parts.generators or LoneChecker(parts).answers_are_outputs:
        return False
    plan, generator = Plan(parts, "checker", max_size), CaseGenerator(parts, max_size)
    blocks = itertools.islice(plan.small(1, min(plan.top, SMALL)), _PROBING_BLOCKS)
    cases = (case for block in blocks for case in generator.unanswered(block))
    return not any(CHECKER in work.runner.evaluate(case).checks for case in cases)


def shrunk(work: Work, found: Outcome, seconds: float) -> Update:
    """Shrink a failure that has been published, if anything can judge a smaller input."""
    case, has_solver = found.case, work.parts.solvers.can_answer
    if case.answer is None or not has_solver:
        work.note(*advice_on_a_limit(work, found))
    if not has_solver and (why := _why_not_to_shrink(work, found)):
        work.note(*[why] * bool(seconds))
        return work.update()
    return shrink_and_explain(work, found, seconds)


def _why_not_to_shrink(work: Work, found: Outcome) -> str | None:
    if found.verdict == Verdict.WA and found.case.answer is not None:
        return _ONLY_A_SAMPLE
    inputs = work.parts.inputs
    is_unsure = inputs.format and inputs.format.trust.validity is Validity.UNCERTAIN
    is_given = found.case.origin in (Origin.SAMPLE, Origin.EDGE_CASE)
    return _UNSURE_FORMAT if is_given and is_unsure and not inputs.rejects_junk else None
