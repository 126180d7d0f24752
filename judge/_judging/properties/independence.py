"""Each case of a file gives the same answer alone as after others.

Running every case alone would cost hundreds of runs for one input. So a search only runs the last
case alone, and all of them in reverse order, and looks closer where either changes a word.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from propjudge._checkers.builtin import Rules
from propjudge._formats.editing.reordering import with_cases
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._model.case import Case
from propjudge._model.trust import Validity

_MOST_ALONE = 8
"""Of a file with more cases than this, only the last ones are run alone."""
_ADVICE = (
    "look for state that is not reset, or for input that is left unread; if both answers are "
    "right, give --checker"
)
_DIGITS = re.compile(r"([0-9]+)")


class Independence(Property):
    name = "independence"
    description = "running the last case alone, and all in reverse order, showed no stale state"

    def __init__(self) -> None:
        self._is_refuted = False

    def check(self, trial: Trial) -> str | None:
        """A search may leave the trial on other cases of the file, which show the fault better."""
        if self._is_refuted or _count(trial) < 2:
            raise NotApplicable
        if (trial.is_thorough or trial.keeps_its_input) and (message := self._alone(trial)):
            return message
        if trial.keeps_its_input:
            return None
        for suspect in _suspects(trial):
            if message := self._alone(suspect):
                trial.case, trial.output, trial.runs = suspect.case, suspect.output, suspect.runs
                return message
        return None

    def _alone(self, trial: Trial) -> str | None:
        message, has_shape = _compare_alone(trial)
        if message is None:
            return None
        evidence = _samples_show_independence(trial)
        self._is_refuted = evidence is False
        # What a guessed format takes for cases may be an array, with one answer for all of it.
        rules = trial.parts.inputs.format
        is_declared = rules and rules.trust.validity is Validity.CHECKED
        # A heading, a separator or a total is the same in either order, and stale state is not.
        is_a_fault = evidence or has_shape or (is_declared and _depends_on_order(trial))
        if self._is_refuted or not is_a_fault:
            raise NotApplicable
        return message


def _count(trial: Trial) -> int:
    schema = trial.interpreter.schema
    has_cases = schema.cases and schema.cases.parent is schema.root
    return trial.data.rows(schema.cases) if schema.cases and has_cases else 0


def _picked(trial: Trial, rows: Sequence[int]) -> Case:
    case = trial.edited(with_cases(trial.interpreter.schema, trial.data, rows))
    if case is None:
        raise NotApplicable
    return case


def _trial_on(trial: Trial, rows: Sequence[int]) -> Trial:
    case = _picked(trial, rows)
    return replace(trial, case=case, output=trial.output_on(case), runs=[])


def _depends_on_order(trial: Trial) -> bool:
    """Compare the words in any order, so that the numbers of the cases make no difference."""
    backwards = trial.output_on(_picked(trial, range(_count(trial))[::-1]))
    words = (Counter(_DIGITS.sub(r" \1 ", text).split()) for text in (trial.output, backwards))
    return next(words) != next(words)


def _suspects(trial: Trial) -> list[Trial]:
    """Narrow the file to a few cases whose order matters, and give them in both orders."""
    if not _depends_on_order(trial):
        # A set that is never emptied has as many first sights in either order.
        message, _ = _compare_alone(replace(trial, runs=[]), most=1)
        return [trial] if message else []
    while (count := _count(trial)) > _MOST_ALONE:
        starts = (0, count // 2, count // 4)
        halves = (_trial_on(trial, range(start, start + (count + 1) // 2)) for start in starts)
        if (half := next(filter(_depends_on_order, halves), None)) is None:
            break
        trial = half
    return [trial, _trial_on(trial, range(count)[::-1])]


def _compare_alone(trial: Trial, most: int = _MOST_ALONE) -> tuple[str | None, bool]:
    """Say how a case's answer differs alone, and whether the file has as many lines as it needs."""
    count = _count(trial)
    rows = range(count)[-most:]
    outputs = [trial.run(_picked(trial, [row]), f"Case {row + 1} alone") for row in rows]
    runs, trial.runs = trial.runs, []
    wanted = [
        (row, token, len(tokens) > 1)
        for row, tokens in zip(rows, map(str.split, outputs), strict=True)
        for token in tokens
    ]
    found = trial.output.split()
    found = found if len(rows) == count else found[max(0, len(found) - len(wanted)) :]
    has_shape = _lines(trial.output) * len(rows) == sum(map(_lines, outputs)) * count

    def blame(row: int, alone: str, together: str) -> tuple[str, bool]:
        trial.runs = [runs[row - rows.start]]
        place = "after the cases before it" if row else "with other cases after it"
        return f"case {row + 1} gives {alone} alone, but {together} {place} ({_ADVICE})", has_shape

    for (row, alone, has_more), together in zip(wanted, found, strict=False):
        if not _is_same(alone, together, row, has_more, trial.rules):
            return blame(row, _quoted(alone), _quoted(together))
    if len(found) < len(wanted):
        row, alone, _ = wanted[len(found)]
        return blame(row, _quoted(alone), "nothing")
    if len(found) > len(wanted):
        return blame(rows[-1], "no more", _quoted(found[len(wanted)]))
    return None, has_shape


def _is_same(alone: str, together: str, row: int, has_more: bool, rules: Rules) -> bool:
    """Allow for the number of the case, as in `Case #2:`. A lone number is an answer, though."""
    if alone == together or rules("", together, alone) is None:
        return True
    ours, theirs = _DIGITS.split(alone), _DIGITS.split(together)
    if len(ours) != len(theirs) or (alone.isdigit() and not has_more):
        return False
    numberings = (("1", str(row + 1)), ("", str(row)))
    pairs = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
    return len(pairs) == 1 and tuple(piece.lstrip("0") for piece in pairs[0]) in numberings


def _samples_show_independence(trial: Trial) -> bool | None:
    """Say whether the answers of the samples are made of those of their cases, if any has several.

    They are not if the output has a heading or a total, or if the format is wrong about its cases.
    """
    evidence = None
    for text, answer in trial.parts.problem.samples:
        with contextlib.suppress(InvalidInput, NotApplicable):
            sample = replace(trial, case=trial.written(text), output=answer, runs=[])
            if _count(sample) > 1 and not trial.rules("", trial.output_on(sample.case), answer):
                if _compare_alone(sample)[0]:
                    return False
                evidence = True
    return evidence


def _lines(output: str) -> int:
    return sum(1 for line in output.split("\n") if line.strip())


def _quoted(token: str) -> str:
    return f"'{token}'" if len(token) <= 60 else f"'{token[:57]}...'"
