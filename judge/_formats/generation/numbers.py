"""This module draws integers within bounds, in each manner that a style can name."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import repeat

from propjudge._formats.generation.styles import Style
from propjudge._formats.ranges import Bound
from propjudge._inputs.source import Source

_FRACTION_BITS = 30
_MOST_PICKS = 300
"""Picking a value is slow, so a longer column repeats this many."""


def draw(source: Source, style: Style, count: int, low: Bound, high: Bound) -> list[int]:
    """Draw `count` values. A row whose bounds leave no value gets one that breaks them."""
    if style.manner in _PICKS:
        pick = _PICKS[style.manner]
        if count > _MOST_PICKS and isinstance(low, int) and isinstance(high, int):
            picked = draw(source, style, _MOST_PICKS, low, high)
            return list(map(picked.__getitem__, source.integers(count, 0, _MOST_PICKS - 1)))
        rows = zip(range(count), each_row(low), each_row(high))
        return [max(a, min(b, pick(source, a, b))) for _, a, b in rows]
    window = _WINDOWS[style.manner]
    if isinstance(low, int) and isinstance(high, int):
        return source.integers(count, *window(style, low, max(low, high)))
    pairs = list(zip(each_row(low), each_row(high)))
    windows = {pair: window(style, pair[0], max(pair)) for pair in set(pairs)}
    fractions = source.integers(count, 0, (1 << _FRACTION_BITS) - 1)
    return [
        a + (fraction * (b - a + 1) >> _FRACTION_BITS) if b - a < 1 << 20 else source.integer(a, b)
        for fraction, (a, b) in zip(fractions, map(windows.__getitem__, pairs))
    ]


def each_row(bound: Bound) -> list[int] | repeat[int]:
    return bound if isinstance(bound, list) else repeat(bound)


def _around(centre: int, width: int, low: int, high: int) -> tuple[int, int]:
    centre = max(low, min(high, centre))
    return max(low, centre - width), min(high, centre + width)


_WINDOWS: dict[str, Callable[[Style, int, int], tuple[int, int]]] = {
    "small": lambda style, low, high: _around(0, style.width, low, high),
    "low": lambda style, low, high: _around(low, style.width, low, high),
    "high": lambda style, low, high: _around(high, style.width, low, high),
    "middle": lambda style, low, high: _around(
        low + style.centre % (high - low + 1), style.width, low, high
    ),
    "uniform": lambda style, low, high: (low, high),
}


def _ends(source: Source, low: int, high: int) -> int:
    return source.choice((low, high, low, high, low + 1, high - 1, 0, 1, -1, (low + high) // 2))


def _any_scale(source: Source, low: int, high: int) -> int:
    """Make each number of digits as likely as the next."""
    start = max(low, min(high, 0))
    reach = high - start if start == low or (start < high and source.chance(0.5)) else low - start
    distance = source.integer(0, min(abs(reach), 1 << source.integer(0, abs(reach).bit_length())))
    return start + distance if reach > 0 else start - distance


def _round(source: Source, low: int, high: int) -> int:
    """Give a number at or beside a power, a square, or one with many divisors or few digits."""
    near = (
        _any_scale(source, low, high) if source.chance(0.6) else source.integer(low, max(low, high))
    )
    size, kind = max(1, abs(near)), source.integer(0, 5)
    power_of_ten = 10 ** int(math.log10(size))
    if kind <= 1:
        size = 1 << size.bit_length() - 1
    elif kind == 2:
        size = power_of_ten * source.choice((1, 1, size // power_of_ten))
    elif kind == 3:
        size = math.isqrt(size) * (math.isqrt(size) + source.choice((0, 0, 1)))
    elif kind == 4 and size.bit_length() <= 64:
        degree = source.integer(3, 6)
        size = round(size ** (1 / degree)) ** degree
    elif size.bit_length() <= 64:
        smooth = 1
        while (larger := smooth * source.choice((2, 2, 3, 3, 5, 7, 11, 13))) <= size:
            smooth = larger
        size = smooth
    return (size if near >= 0 else -size) + source.choice((0, 0, -1, 1))


_PICKS: dict[str, Callable[[Source, int, int], int]] = {
    "ends": _ends,
    "any scale": _any_scale,
    "round": _round,
}
