"""A failed attempt as it is stored and shown: cut to size around the first difference."""

import re

from propjudge._checkers.builtin import Rules, first_difference
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.contestant import Attempt
from propjudge._judging.oracle import Checker, Oracle
from propjudge._model.errors import JudgeError
from propjudge._model.picture import Panel
from propjudge._model.result import Excerpt, Failure, Verdict
from propjudge._model.text import decode, storable

KEPT = 64 * 1024
"""Characters of an output, an answer, a source or an unshrunk input that a result holds."""

_DENIED = re.compile(
    r"Permission ?(denied|Error)|Operation not permitted|EACCES|EPERM"
    r"|No module named|Cannot find module"
)


def failure_of(attempt: Attempt, oracle: Oracle, checker: Checker | None = None) -> Failure:
    case, output = attempt.case, decode(attempt.run.stdout)
    stderr = storable(decode(attempt.run.stderr))
    message = attempt.fault.message if attempt.fault else ""
    in_output = in_answer = None
    if attempt.verdict == Verdict.WA:
        rules = checker or oracle.checker
        rules = rules if isinstance(rules, Rules) else Rules()
        if difference := first_difference(output, case.answer, rules):
            in_output, in_answer = difference.in_output, difference.in_answer
    elif attempt.verdict == Verdict.RTE and _DENIED.search(stderr):
        message += (
            " (a submission is one file: it sees no files beside it, and starts no processes)"
        )
    expected, expected_excerpt = excerpt(case.answer, in_answer)
    shown, output_excerpt = excerpt(output, in_output)
    picture: tuple[Panel, ...] = ()
    try:
        picture = oracle.draw(case, storable(output[: 16 * KEPT]))
    except (JudgeError, InvalidInput) as error:  # The verdict stands without a picture.
        message += f" (no picture: {error})"
    return Failure(
        input=storable(case.input.text),
        expected=expected,
        output=shown,
        message=storable(message),
        stderr=stderr,
        usage=attempt.run.usage,
        origin=storable(case.input.family),
        sizes=case.input.sizes,
        unstable=attempt.unstable,
        expected_excerpt=expected_excerpt,
        output_excerpt=output_excerpt,
        picture=picture,
    )


def excerpt(text: str, mark: tuple[int, int] | None) -> tuple[str, Excerpt]:
    """At most KEPT characters around the mark, from the start of a line if one is near."""
    start = 0
    if mark and mark[0] > KEPT // 2 and len(text) > KEPT:
        start = mark[0] - KEPT // 2
        start = text.find("\n", start, mark[0]) + 1 or start
    piece = text[start : start + KEPT]
    if mark:
        first, last = (len(storable(piece[: place - start])) for place in mark)
        mark = first, last
    line, after = text.count("\n", 0, start) + 1, len(text) - start - len(piece)
    return storable(piece), Excerpt(line=line, before=start, after=after, mark=mark)
