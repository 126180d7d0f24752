"""This module reads what a checker or an interactor says of a submission when it ends."""

import math
import re
from dataclasses import dataclass, replace

from propjudge._execution.program import Run
from propjudge._model.errors import JudgeError
from propjudge._model.scoring import Credit
from propjudge._model.script import Convention, Objective
from propjudge._model.text import decode
from propjudge._parts.programs import ICPC_ACCEPTS, ICPC_REJECTS

ACCEPTING: dict[Convention, int] = {"icpc": ICPC_ACCEPTS, "testlib": 0}
_TESTLIB_REJECTS = [1, 2, 4, 8]  # Wrong, malformed, extra output, early end of file.
_TESTLIB_POINTS = 7
# These exit with status 1, which from a testlib checker would otherwise mean "wrong answer".
_UNCAUGHT = re.compile(rb"^(Traceback \(most recent|Exception in thread|Node\.js v)", re.MULTILINE)
# Only the first such line is testlib's own. A later one may be quoted from the output.
_TESTLIB_VERDICT = re.compile(
    r"^(?:ok |wrong answer |wrong output format |unexpected eof |FAIL "
    r"|points (?:points_info=)?(?P<points>\S+)|partially correct \((?P<percent>\d{1,9})\))",
    re.MULTILINE,
)
_LONGEST_MESSAGE = 1000


@dataclass(frozen=True)
class Feedback:
    accepted: bool
    """Partial credit is not accepted. Whoever keeps a score goes by `credit` instead."""
    message: str = ""
    """This says why the output is not accepted."""
    credit: Credit | None = None
    comment: str = ""
    """These are the program's own words, whatever its verdict."""


def feedback_of(run: Run, convention: Convention, objective: Objective = "max") -> Feedback | None:
    """Give the program's judgement, or None if it ended without one."""
    comment = message_of(run)[:_LONGEST_MESSAGE]
    rejects = [ICPC_REJECTS]
    if convention == "testlib":
        if credit := _testlib_credit(run):
            return _testlib_feedback(credit, comment)
        rejects = [] if _UNCAUGHT.search(run.stderr) else _TESTLIB_REJECTS
    if run.status == ACCEPTING[convention] and b"Exception in thread" not in run.stderr:
        credit = _icpc_credit(run) if convention == "icpc" and objective != "none" else None
        if credit and credit.share is not None and credit.share < 1:
            return _partial(f"{credit.share:.4g} of the credit", credit, comment)
        return Feedback(True, credit=credit, comment=comment)
    if run.status in rejects:
        return Feedback(False, comment or "the checker rejects the output", comment=comment)
    return None


def compared_with_answer(ours: Feedback, answers: Feedback, objective: Objective) -> Feedback:
    """Points have no scale of their own, so accept those that are as good as the answer's."""
    assert ours.credit and ours.credit.points is not None
    points, best = ours.credit.points, answers.credit.points if answers.credit else None
    if best is None:
        amount = f"a score of {points:.10g}, where the expected answer gets full credit"
        return _partial(amount, ours.credit, ours.comment) if answers.accepted else ours
    if math.isclose(points, best, rel_tol=1e-6) or (points < best) == (objective == "min"):
        return replace(ours, accepted=True, message="")
    amount = f"a score of {points:.10g}, against {best:.10g} for the expected answer"
    return _partial(amount, ours.credit, ours.comment)


def message_of(run: Run) -> str:
    """Give what a checker or a validator said, wherever it wrote it."""
    return decode(run.files.get("feedback/judgemessage.txt") or run.stderr or run.stdout).strip()


def _partial(amount: str, credit: Credit, comment: str) -> Feedback:
    message = f"it earns only {amount}" + f" ({comment})" * bool(comment)
    return Feedback(False, message, credit, comment)


def _testlib_credit(run: Run) -> Credit | None:
    if not (said := _TESTLIB_VERDICT.search(decode(run.stderr))):
        return None
    if said["points"] and run.status == _TESTLIB_POINTS:
        return Credit(points=_number(said["points"], "the points of a testlib program"))
    # `_pc(n)` exits with n, or 50 more if built for TESTSYS. Only its words tell it from a verdict.
    percent = int(said["percent"] or -1)
    if percent < 0 or run.status not in (percent % 256, (percent + 50) % 256):
        return None
    if percent > 100:
        raise JudgeError(f"`_pc(n)` gives n percent of the credit, so n cannot be {percent}")
    return Credit(share=percent / 100)


def _testlib_feedback(credit: Credit, comment: str) -> Feedback:
    if not (credit.points or credit.share):
        return Feedback(False, f"it earns no credit ({comment})", comment=comment)
    if credit.share is None:
        return _partial(f"a score of {credit.points:.10g}", credit, comment)
    if credit.share < 1:
        return _partial(f"{credit.share:.0%} of the credit", credit, comment)
    return Feedback(True, comment=comment)


def _icpc_credit(run: Run) -> Credit | None:
    points, share = (
        None if data is None else _number(decode(data), f"the output validator's {name}")
        for name in ("score.txt", "score_multiplier.txt")
        for data in [run.files.get(f"feedback/{name}")]
    )
    if points is not None and share is not None:
        raise JudgeError("the output validator wrote both score.txt and score_multiplier.txt")
    if share is not None and not 0 <= share <= 1:
        raise JudgeError(f"score_multiplier.txt must hold a number from 0 to 1, not {share:g}")
    return None if points is None and share is None else Credit(points, share)


def _number(text: str, what: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise JudgeError(f"{what} must be one number, not {text.strip()[:60]!a}")
    return number
