"""This module fits a power law to costs at several sizes, where they follow one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from propjudge._model.slowest import Growth, Resource

NOISE = {"time": 0.005, "memory": 1.0}
"""A cost says nothing until it is this far above that of the smallest input."""
_FITTED_POINTS = 3
_MOST_BEND = 0.6
"""The slopes between neighbouring points may differ by this much."""
_FLATTEST, _STEEPEST = 0.6, 4.5
"""Flatter growth is mostly overhead, and steeper growth is seldom a power."""
_STEEPENING = 0.15
_LEAST_RANGE = 1.9


def fitted(growth: Growth, resource: Resource) -> Growth:
    """Fill in the overhead, the exponent and the cost at the largest size, if the points tell."""
    if not growth.points:
        return growth
    overhead = min(cost for _, cost in growth.points)
    noise = max(NOISE[resource], overhead / 2)
    last = [(size, cost - overhead) for size, cost in growth.points[-_FITTED_POINTS:]]
    exponent = _slope(last) if all(excess >= noise for _, excess in last) else None
    if exponent and (latest := _between(*last[-2:])) > exponent + _STEEPENING:
        # A term of lower order still weighs on the smaller inputs.
        growth, exponent = replace(growth, is_steepening=True), round(latest, 2)
    size, cost = growth.points[-1]
    expected = cost if size == growth.largest_size else None
    if exponent and growth.largest_size and expected is None:
        expected = overhead + (cost - overhead) * (growth.largest_size / size) ** exponent
    return replace(growth, overhead=overhead, exponent=exponent, cost_at_largest=expected)


def _slope(points: Sequence[tuple[int, float]]) -> float | None:
    if len(points) < _FITTED_POINTS or points[-1][0] < _LEAST_RANGE * points[0][0]:
        return None
    slopes = [_between(*pair) for pair in pairwise(points)]
    is_straight = _FLATTEST < min(slopes) < _STEEPEST and max(slopes) - min(slopes) <= _MOST_BEND
    return round(_between(points[0], points[-1]), 2) if is_straight else None


def _between(smaller: tuple[int, float], larger: tuple[int, float]) -> float:
    return math.log(larger[1] / smaller[1]) / math.log(larger[0] / smaller[0])
