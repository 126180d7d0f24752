"""These functions rework one group of drawn values, to give it a shape or to meet a rule."""

from __future__ import annotations

from itertools import cycle, islice
from typing import Any

from propjudge._inputs.source import Source


def arranged(source: Source, values: list[Any], arrangement: str) -> list[Any]:
    count = len(values)
    if count < 2:
        return values
    if arrangement in ("increasing", "decreasing"):
        return sorted(values, reverse=arrangement == "decreasing")
    if arrangement == "alternating":
        period = (
            [min(values), max(values)] if source.chance(0.6) else values[: source.integer(2, 4)]
        )
        return list(islice(cycle(period), count))
    if arrangement == "mirrored":
        return values[: count // 2] + values[: (count + 1) // 2][::-1]
    if arrangement == "runs":
        runs, starts = list(values), source.integers(count, 0, 2)
        for place in range(1, count):
            runs[place] = runs[place - 1] if starts[place] else runs[place]
        return runs
    equal = values[:1] * count
    if arrangement == "nearly equal":
        equal[source.choice((0, -1, source.integer(0, count - 1)))] = values[-1]
    return equal


def reordered(source: Source, values: list[int]) -> list[int]:
    """Shuffle all the values, or only a run of them."""
    start, end = (
        sorted(source.integers(2, 0, len(values))) if source.chance(0.5) else (0, len(values))
    )
    return [*values[:start], *source.shuffled(values[start:end]), *values[end:]]


def made_distinct(source: Source, values: list[int], low: int, high: int) -> list[int]:
    """Replace each value that came before by an unused one nearby, as long as there is one."""
    used = set(values)
    if len(used) == len(values):
        return values
    width = len(values) + len(values) // 2
    start = max(low, min(min(values), high - width))
    unused = [value for value in range(start, min(high, start + width) + 1) if value not in used]
    spare, distinct = source.shuffled(unused), []
    for value in values:
        distinct.append(value if value in used or not spare else spare.pop())
        used.discard(value)
    return distinct


def with_sum_at_most(source: Source, values: list[int], lows: list[int], most: int) -> list[int]:
    """Scale all the values down, or let some keep theirs and leave little for the rest."""
    room, wanted = most - sum(lows), sum(values) - sum(lows)
    if wanted <= room or room < 0:
        return values
    if source.chance(0.5):
        return [low + (value - low) * room // wanted for value, low in zip(values, lows)]
    lowered = list(lows)
    for place in source.shuffled(range(len(values))):
        lowered[place] += (extra := min(room, values[place] - lows[place]))
        room -= extra
    return lowered


def with_sum_at_least(source: Source, values: list[int], highs: list[int], least: int) -> list[int]:
    raised, missing = list(values), least - sum(values)
    if missing > 0:
        order = source.shuffled(range(len(values)))
        for is_last_round in (False, True):
            for number, place in enumerate(order):
                share = min(missing, 2 * missing // (len(order) - number))
                extra = missing if is_last_round else source.integer(0, share)
                raised[place] += (extra := max(0, min(extra, highs[place] - raised[place])))
                missing -= extra
    return raised
