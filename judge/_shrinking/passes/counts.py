"""These edits lower a choice that counts things, and cut out the choices of as many things.

Nothing says how a generator lays its things out, so each common layout is tried.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from propjudge._inputs.recording import Choice
from propjudge._shrinking.lowering import halves

FINE = 80
"""Passes that go choice by choice wait until there are at most this many."""

_OTHER_HEADER_CHOICES = 2
"""This many choices may lie between a count and the first thing that it counts."""


def without_elements(choices: Sequence[Choice], index: int, width: int) -> Iterator[list[int]]:
    """Give values with the count at `index` lowered. Each thing takes about `width` choices."""
    if index + 1 >= len(choices):
        return
    yield from _without_cases(choices, index)
    for cut in halves(choices[index].value):
        values = _lowered(choices, index, cut)
        for first in range(index + 1, min(index + 2 + _OTHER_HEADER_CHOICES, len(choices))):
            yield from _without_run(choices, values, first, cut, width)
            yield from _without_columns(values, first, cut, width)


def _lowered(choices: Sequence[Choice], index: int, by: int) -> list[int]:
    values = [choice.value for choice in choices]
    values[index] -= by
    return values


def _without_cases(choices: Sequence[Choice], index: int) -> Iterator[list[int]]:
    """Cut things of varying length, such as whole cases, which each start with a like choice."""
    count, kind = choices[index].value, choices[index + 1].bound
    starts = [i for i in range(index + 1, len(choices)) if choices[i].bound == kind]
    if len(starts) <= count + 3 and len(choices) - index > 1.5 * len(starts):
        fewest, one_fewer = _lowered(choices, index, count), _lowered(choices, index, 1)
        for start, end in pairwise(starts[:FINE]):
            yield fewest[: index + 1] + fewest[end:]
            yield one_fewer[:start] + one_fewer[end:]


def _without_run(
    choices: Sequence[Choice], values: list[int], first: int, cut: int, width: int
) -> Iterator[list[int]]:
    """Cut things that follow one another: the elements of an array, or the rows of a grid."""
    span = cut * width
    stride = 1 if cut == 1 and len(values) <= FINE else span
    for start in range(first, len(values) - span + 1, stride):
        before, after = values[:start], values[start + span :]
        yield before + after
        # Later choices may be the numbers of earlier things, as a tree's parents are.
        if cut == 1 and (gap := choices[start].bound) != choices[-1].bound:
            yield before + [value - 1 if value >= gap else value for value in after]


def _without_columns(values: list[int], first: int, cut: int, width: int) -> Iterator[list[int]]:
    """Cut things that lie side by side: in parallel arrays, or as the columns of a grid."""
    length, spare = divmod(len(values) - first, width)
    if width > 1 and not spare:
        for start in range(0, length, cut):
            body = enumerate(values[first:])
            yield values[:first] + [value for i, value in body if not 0 <= i % length - start < cut]
