"""This module turns a failed outcome into what is stored and shown, cut to a readable size."""

from collections.abc import Sequence
from dataclasses import replace

from propjudge._checkers.builtin import Rules, first_difference
from propjudge._checkers.near_misses import near_miss
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.outcome import Outcome
from propjudge._judging.properties.evidence import cut
from propjudge._judging.sanitizers import is_undefined_behaviour
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._model.picture import Panel
from propjudge._model.result import CheckedFailure, Excerpt, Failure, Verdict
from propjudge._model.stopping import parting_places, stopping_places
from propjudge._model.text import decode, storable
from propjudge._model.transcript import Turn
from propjudge._parts.functions import guarded
from propjudge._parts.parts import Parts
from propjudge._storage.files import MIB

KEPT = 64 * 1024
"""A result holds this many characters of an output, an answer, a source or an unshrunk input."""

_SILENCE = (Turn(speaker="judge", text=""),)
"""A report tells an interactive problem by its transcript, so that is never empty."""


def failure_of(outcome: Outcome, parts: Parts, hints: Sequence[str] = ()) -> Failure:
    case, output = outcome.case, decode(outcome.run.stdout)
    stderr = storable(decode(outcome.run.stderr))
    message = outcome.message
    in_output = in_answer = None
    if outcome.verdict == Verdict.WA and case.answer is not None and not parts.interaction_for:
        checker = parts.checker_for(case.group)
        if difference := first_difference(output, case.expected, checker.rules):
            in_output, in_answer = difference.in_output, difference.in_answer
            if isinstance(checker.definition, Rules):
                hints = [*hints, *filter(None, [near_miss(output, case.expected, checker.rules)])]
    elif outcome.verdict in (Verdict.RTE, Verdict.TLE, Verdict.MLE) and output:
        in_output, in_answer = stopping_places(output, case.answer or "")
    elif outcome.verdict == Verdict.OLE and output:
        in_output, in_answer = parting_places(output, case.answer or "")
    message += "".join(f" ({hint})" for hint in hints)
    expected, expected_excerpt = excerpt(case.answer or "", in_answer)
    shown, output_excerpt = excerpt(output, in_output)
    if outcome.run.stopped_for == "output":  # Only the start of a flood was read.
        unread = outcome.run.limits.output * MIB - len(outcome.run.stdout)
        output_excerpt = replace(output_excerpt, after=output_excerpt.after + max(unread, 0))
    picture: tuple[Panel, ...] = ()
    try:
        picture = _draw(parts, case, storable(output[: 16 * KEPT]))
    except (JudgeError, InvalidInput) as error:  # The verdict stands without a picture.
        message += f" (no picture: {error})"
    return Failure(
        input=storable(case.text),
        expected=expected,
        output=shown,
        message=storable(message),
        stderr=stderr,
        usage=outcome.run.usage,
        origin=storable(case.label),
        sizes=case.sizes,
        unstable=outcome.unstable,
        has_expected=case.answer is not None,
        undefined_behaviour=is_undefined_behaviour(outcome),
        broken_property=outcome.broken_property and cut(outcome.broken_property, KEPT),
        expected_excerpt=expected_excerpt,
        output_excerpt=output_excerpt,
        picture=picture,
        transcript=outcome.transcript or (_SILENCE if parts.interaction_for else ()),
    )


def checked_failure_of(outcome: Outcome) -> CheckedFailure:
    case = outcome.case
    expected = storable((case.answer or "")[:KEPT])
    output = storable(decode(outcome.run.stdout[:KEPT]))
    return CheckedFailure(
        input=storable(case.text), expected=expected, output=output, sizes=case.sizes
    )


def _draw(parts: Parts, case: Case, output: str) -> tuple[Panel, ...]:
    if (draw := parts.picture) is None or case.answer is None:
        return ()
    # `measure` and `reduce` have had the case's own value, and may have changed it.
    arguments = parts.inputs.value_of(case, own_copy=True), case.expected, output
    panels = guarded(draw.title, draw.timeout, None, lambda: tuple(draw.function(*arguments)))
    if not all(isinstance(panel, Panel) for panel in panels):
        raise JudgeError("draw must return a sequence of Panel")
    return panels


def excerpt(text: str, mark: tuple[int, int] | None) -> tuple[str, Excerpt]:
    """Keep at most KEPT characters around the mark, from the start of a line if one is near."""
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
