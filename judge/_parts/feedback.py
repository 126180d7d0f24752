"""This module reads what a checker or an interactor says of a submission when it ends."""

import re
from dataclasses import dataclass

from propjudge._execution.program import Run
from propjudge._model.scoring import Credit
from propjudge._model.script import Convention
from propjudge._model.text import decode
from propjudge._parts.programs import ICPC_ACCEPTS, ICPC_REJECTS

ACCEPTING: dict[Convention, int] = {"icpc": ICPC_ACCEPTS, "testlib": 0}
_TESTLIB_REJECTS = [1, 2, 4, 8]  # Wrong, malformed, extra output, early end of file.
# These exit with status 1, which from a testlib checker would otherwise mean "wrong answer".
_UNCAUGHT = re.compile(rb"^(Traceback \(most recent|Exception in thread|Node\.js v)", re.MULTILINE)


@dataclass(frozen=True)
class Feedback:
    accepted: bool
    message: str = ""
    credit: Credit | None = None


def feedback_of(run: Run, convention: Convention) -> Feedback | None:
    """Give the program's judgement, or None if it ended without one."""
    rejects = [ICPC_REJECTS]
    if convention == "testlib":
        rejects = [] if _UNCAUGHT.search(run.stderr) else _TESTLIB_REJECTS
    if run.status == ACCEPTING[convention] and b"Exception in thread" not in run.stderr:
        return Feedback(True)
    if run.status in rejects:
        return Feedback(False, message_of(run)[:1000] or "the checker rejects the output")
    return None


def message_of(run: Run) -> str:
    """Give what a checker or a validator said, wherever it wrote it."""
    return decode(run.files.get("feedback/judgemessage.txt") or run.stderr or run.stdout).strip()
