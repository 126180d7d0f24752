"""Lowering a draw that counts things, and cutting out the draws of as many of those things.

Nothing says how a generator lays its things out, so each common layout is tried.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from propjudge._shrinking.descent import halves
from propjudge._shrinking.tape import Draw

FINE = 80
"""Passes that go draw by draw wait until there are at most this many."""

_OTHER_HEADER_DRAWS = 2
"""How many draws may lie between a count and the first thing that it counts."""


def without_elements(draws: Sequence[Draw], index: int, width: int) -> Iterator[list[int]]:
    """Tapes with the count at `index` lowered. Each thing takes about `width` draws."""
    if index + 1 >= len(draws):
        return
    yield from _without_cases(draws, index)
    for cut in halves(draws[index].value):
        values = _lowered(draws, index, cut)
        for first in range(index + 1, min(index + 2 + _OTHER_HEADER_DRAWS, len(draws))):
            yield from _without_run(draws, values, first, cut, width)
            yield from _without_columns(values, first, cut, width)


def _lowered(draws: Sequence[Draw], index: int, by: int) -> list[int]:
    values = [draw.value for draw in draws]
    values[index] -= by
    return values


def _without_cases(draws: Sequence[Draw], index: int) -> Iterator[list[int]]:
    """Things of varying length, such as whole cases, which each start with a like draw."""
    count, kind = draws[index].value, draws[index + 1].bound
    starts = [i for i in range(index + 1, len(draws)) if draws[i].bound == kind]
    if len(starts) <= count + 3 and len(draws) - index > 1.5 * len(starts):
        fewest, one_fewer = _lowered(draws, index, count), _lowered(draws, index, 1)
        for start, end in pairwise(starts[:FINE]):
            yield fewest[: index + 1] + fewest[end:]
            yield one_fewer[:start] + one_fewer[end:]


def _without_run(
    draws: Sequence[Draw], values: list[int], first: int, cut: int, width: int
) -> Iterator[list[int]]:
    """Things that follow one another: the elements of an array, or the rows of a grid."""
    span = cut * width
    stride = 1 if cut == 1 and len(values) <= FINE else span
    for start in range(first, len(values) - span + 1, stride):
        before, after = values[:start], values[start + span :]
        yield before + after
        # Later draws may be the numbers of earlier things, as a tree's parents are.
        if cut == 1 and (gap := draws[start].bound) != draws[-1].bound:
            yield before + [value - 1 if value >= gap else value for value in after]


def _without_columns(values: list[int], first: int, cut: int, width: int) -> Iterator[list[int]]:
    """Things that lie side by side: in parallel arrays, or as the columns of a grid."""
    length, spare = divmod(len(values) - first, width)
    if width > 1 and not spare:
        for start in range(0, length, cut):
            body = enumerate(values[first:])
            yield values[:first] + [value for i, value in body if not 0 <= i % length - start < cut]
