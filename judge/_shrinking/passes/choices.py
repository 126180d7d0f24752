"""These passes shrink a generator's random choices, and not the text that it makes of them."""

from collections.abc import Iterator

from propjudge._inputs.recording import Choice
from propjudge._inputs.source import Source
from propjudge._shrinking.lowering import Tries, halves, lower, lower_in_step, try_each
from propjudge._shrinking.passes.counts import FINE, without_elements
from propjudge._shrinking.passes.replayer import Replayer, replaying
from propjudge._shrinking.scheduler import Pass, Steps

_HEADER = 6
"""Any of this many choices at the start may be a count."""
_RESAMPLES = 90


def choice_passes() -> list[Pass]:
    return replaying(
        _lower_counts,
        _simplify_runs,
        _rank_values,
        _remove_elements,
        _resample,
        _delete_runs,
        _lower_values,
        _lower_pairs,
        _reorder,
    )


def _possible_counts(replayer: Replayer) -> Iterator[int]:
    """Give the first choices, and each later one that is unlike those next to it."""
    index = 0
    while index < len(choices := replayer.choices) and index < 4 * FINE:
        neighbours = [choice.bound for choice in choices[max(0, index - 2) : index + 3]]
        if index < _HEADER or neighbours.count(choices[index].bound) == 1:
            yield index
        index += 1


def _lower_counts(replayer: Replayer) -> Steps:
    """Lower each count, which cuts things from the end of what it counts."""
    for index in _possible_counts(replayer):
        width = replayer.width(index)
        yield width
        if width > 0 and index < len(replayer.choices):
            yield from _lower_one(replayer, index, 0)


def _remove_elements(replayer: Replayer) -> Steps:
    """Lower each count, and cut things from anywhere in what it counts."""
    for index in _possible_counts(replayer):
        while (width := replayer.width(index)) > 0:
            shorter = without_elements(replayer.choices, index, width)
            if not (yield from try_each(replayer.try_values, shorter)):
                break
        yield width


def _simplify_runs(replayer: Replayer) -> Steps:
    for length in halves(len(replayer.choices)):
        if length < max(2, len(replayer.choices) // 32):
            return
        for start in range(0, len(replayer.choices), length):
            start = max(start, 1)  # The first choice is mostly a count, which has its own pass.
            values = replayer.values
            simple = [choice.simplest for choice in replayer.choices[start : start + length]]
            yield replayer.try_values(values[:start] + simple + values[start + length :])


def _resample(replayer: Replayer) -> Steps:
    """Lower a count and choose the rest anew, which gets past what no small change can."""
    counts = [index for index in _possible_counts(replayer) if replayer.width(index) > 0]
    source = Source(replayer.text)
    for _ in range(_RESAMPLES if counts else 0):
        choices, index = replayer.choices, source.choice(counts)
        if index >= len(choices) or not (count := choices[index].value):
            continue
        spread = source.choice((0, 0, 2, 4))
        values = [
            choice.value if i in counts or i < index else _chosen_anew(choice, spread, source)
            for i, choice in enumerate(choices)
        ]
        values[index] = source.choice((count - 1, source.integer(0, min(count - 1, 8))))
        if (yield from try_each(replayer.try_values, [values])):
            return


def _chosen_anew(choice: Choice, spread: int, source: Source) -> int:
    """With a `spread`, wide ranges give values near the simplest, and so many ties."""
    if spread and choice.bound > 4 * spread:
        return source.integer(max(0, choice.simplest - spread), choice.simplest + spread)
    return source.integer(0, choice.bound - 1)


def _delete_runs(replayer: Replayer) -> Steps:
    """Shorten loops that go on by chance, and drop the choices that a retry loop threw away."""
    for length in (4, 2, 1):
        start = 0
        while start + length <= len(values := replayer.values) <= FINE:
            deleted = replayer.try_values(values[:start] + values[start + length :])
            yield deleted
            start += not deleted


def _rank_values(replayer: Replayer) -> Steps:
    """Make values that matter only by their order the smallest with that order."""
    bounds = [choice.bound for choice in replayer.choices]
    for bound in dict.fromkeys(bounds) if len(bounds) <= 4 * FINE else ():
        choices = replayer.choices
        alike = sorted({choice.value for choice in choices if choice.bound == bound})
        if len(alike) > 1:
            zero = next(choice.simplest for choice in choices if choice.bound == bound)
            zero -= sum(value < zero for value in alike)
            ranked = [zero + alike.index(c.value) if c.bound == bound else c.value for c in choices]
            yield replayer.try_values(ranked)


def _lower_values(replayer: Replayer) -> Steps:
    """Lower equal values together, and then each value alone."""
    if len(replayer.choices) > 4 * FINE:
        return
    for choice in dict.fromkeys(replayer.choices):
        equal = [i for i, other in enumerate(replayer.choices) if other.value == choice.value]
        alike = [i for i in equal if replayer.choices[i] == choice]
        for places in (equal, alike):
            if len(places) > 1 and max(places) < len(replayer.choices):
                yield from _lower_together(replayer, places, replayer.choices[places[0]].simplest)
    for index in range(len(replayer.choices)):
        if index < len(replayer.choices):
            yield from _lower_one(replayer, index, replayer.choices[index].simplest)


def _lower_one(replayer: Replayer, index: int, simplest: int) -> Tries:
    return _lower_together(replayer, [index], simplest)


def _lower_together(replayer: Replayer, places: list[int], simplest: int) -> Tries:
    values = replayer.values

    def works(new: int) -> bool:
        changed = list(values)
        for place in places:
            changed[place] = new
        return replayer.try_values(changed)

    return lower(values[places[0]], simplest, works)


def _lower_pairs(replayer: Replayer) -> Steps:
    choices = replayer.choices

    def works(distances: list[int]) -> bool:
        pairs = zip(choices, distances, strict=True)
        return replayer.try_values([choice.simplest + distance for choice, distance in pairs])

    if len(choices) <= 4 * FINE:
        yield from lower_in_step([choice.value - choice.simplest for choice in choices], works)


def _reorder(replayer: Replayer) -> Steps:
    """Raise and swap choices, since the simplest ones need not make the simplest text.

    For one, `random.shuffle` keeps the order when each choice is its maximum.
    """
    index = 0
    while index < len(choices := replayer.choices) <= FINE:
        if choices[index].bound <= FINE:
            yield replayer.try_values(replayer.with_value(index, choices[index].bound - 1))
        values = replayer.values
        if index + 1 < len(values):
            values[index : index + 2] = values[index + 1], values[index]
            yield replayer.try_values(values)
        index += 1
