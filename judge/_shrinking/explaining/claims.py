"""This module tests what an explanation claims: that an input passes, or that a value is free.

It needs no input format, so that the edit loop can test them again without loading one.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from propjudge._judging.outcome import Outcome
from propjudge._model.explanation import Change, Explanation, FreeValue, PassingInput
from propjudge._model.text import decode, storable
from propjudge._shrinking.explaining.trials import Effect, Trials
from propjudge._shrinking.reproducer import Reproducer

_FEWEST_TRIES, _MOST_TRIES = 3, 4
"""A free value has had this many valid alternatives, unless it can have no more."""
_MOST_CONFIRMED = 2
_OUTPUT_KEPT = 1000

Edit = tuple[str, tuple[Change, ...]]


class Value(NamedTuple):
    start: int
    end: int
    alternatives: tuple[str, ...]
    """The first few include both near and far ones."""

    def put(self, other: str, text: str) -> str:
        """Give the input with `other` in this value's place."""
        return text[: self.start] + other + text[self.end :]


def still_true(
    earlier: Explanation, failure: Outcome, reproducer: Reproducer, runs: float
) -> Explanation | None:
    """Keep what an earlier run found of this input, as far as the present program bears it out."""
    text, passing = failure.case.text, earlier.passing
    trials = Trials(failure, reproducer, runs)
    if passing:
        trials.effect_of(passing.input)
        passing = first_confirmed([(passing.input, passing.changes)], trials)
    values = [Value(value.start, value.end, value.tried) for value in earlier.free]
    free, _ = free_values(text, values, trials)
    if not (passing or free):
        return None
    # The values that were not free before have not been tried on this program.
    return replace(earlier, passing=passing, free=free, runs=trials.runs, finished=False)


def first_confirmed(edits: Iterable[Edit], trials: Trials) -> PassingInput | None:
    """Give the first of these that has passed, and does so again."""
    cures = ((text, changes) for text, changes in edits if trials.has_cured(text))
    for text, changes in islice(cures, _MOST_CONFIRMED):
        if outcome := trials.confirmed_pass(text):
            return PassingInput(
                input=storable(text),
                output=storable(decode(outcome.run.stdout[:_OUTPUT_KEPT])),
                changes=changes,
                has_expected=outcome.case.answer is not None,
            )
    return None


def free_values(
    text: str, values: Iterable[Value], trials: Trials
) -> tuple[tuple[FreeValue, ...], bool]:
    """Also say whether the budget lasted. A value that it cut short is not called free."""
    free: list[FreeValue] = []
    for value in values:
        tried: list[str] = []
        for other in value.alternatives:
            if not trials.can_afford(edited := value.put(other, text)):
                return tuple(free), False
            if (effect := trials.effect_of(edited)) is Effect.UNKNOWN:
                continue
            tried = [*tried, other] if effect is Effect.SAME else []
            if len(tried) in (0, _MOST_TRIES):
                break
        if tried and len(tried) >= min(_FEWEST_TRIES, len(value.alternatives)):
            free.append(FreeValue(start=value.start, end=value.end, tried=tuple(tried)))
    return tuple(free), True
