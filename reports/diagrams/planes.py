"""This module draws points in the plane, with one scale for both axes so that shapes stay true."""

import math
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, count

from propjudge._model.picture import Plane
from propjudge.reports.diagrams.canvas import LINE, Canvas, Diagram, exact, pixels, size_of

_SIDE = 260
_LARGEST_UNIT = 84
_PADDING = 18
_FEW = 6
"""Up to so many points are labelled with their coordinates too."""
_LONGEST_PAIR = 12
"""Coordinates of more characters than this go in the caption instead."""
_CROWDED = "Some points are too close together to be told apart at this scale."


def draw_plane(plane: Plane) -> Diagram:
    canvas, points = Canvas(), plane.points
    discs = [(exact(p.x), exact(p.y), abs(exact(p.radius or "0"))) for p in points]
    left, right = min(x - r for x, _, r in discs), max(x + r for x, _, r in discs)
    bottom, top = min(y - r for _, y, r in discs), max(y + r for _, y, r in discs)
    span = max(right - left, top - bottom) or Fraction(1)
    are_whole = all(value.denominator == 1 for point in discs for value in point)
    unit = min(_SIDE / span, Fraction(_LARGEST_UNIT)) if are_whole else _SIDE / span

    def place(x: Fraction, y: Fraction) -> complex:
        return complex(float((x - left) * unit), float((top - y) * unit))

    low, high = -_PADDING * (1 + 1j), place(right, bottom) + _PADDING * (1 + 1j)
    widest = max(size_of(_text(Fraction(math.floor(end)))).real for end in (left, right))
    for x in _ticks(left, right, unit, widest + 14, are_whole):
        start = complex(place(x, top).real, high.imag)
        canvas.path("ruling" if x else "border", f"M{pixels(start)}V{low.imag:.0f}", [])
        canvas.write("scale", _text(x), start + 0.7j * LINE)
    for y in _ticks(bottom, top, unit, 30, are_whole):
        start = complex(low.real, place(left, y).imag)
        canvas.path("ruling" if y else "border", f"M{pixels(start)}H{high.real:.0f}", [])
        canvas.write("scale", _text(y), start - 5 - size_of(_text(y)).real / 2)
    canvas.rectangle("ruling", low, high - low)
    canvas.write("scale", "x", high + 10)
    canvas.write("scale", "y", low - 0.7j * LINE)

    places = [place(x, y) for x, y, _ in discs]
    for corners in plane.outlines:
        line = [places[corner] for corner in corners]
        canvas.line("region hue0", line, closed=len(line) > 2)
        canvas.keep_clear([*line, *line[:1]])
    together = defaultdict(list)
    for point, (x, y, radius), at in zip(points, discs, places, strict=True):
        hue = f"hue{point.series % 6}"
        if radius:
            canvas.circle(f"region {hue}", at, float(radius * unit), is_solid=False)
        canvas.circle(f"dot {hue}", at, 4.5)
        together[x, y].append(point)
    are_long = any(len(point.x + point.y) > _LONGEST_PAIR for point in points)
    for (x, y), same in together.items():
        label = " & ".join(point.label for point in same)
        if len(together) <= _FEW and not are_long:
            label += f" ({same[0].x}, {same[0].y})"
        canvas.write_beside("name", label, place(x, y), 6)

    is_crowded = any(abs(place(*a) - place(*b)) < 4 for a, b in combinations(together, 2))
    each = (
        f"{p.label} at ({p.x}, {p.y})" + f" with radius {p.radius}" * bool(p.radius) for p in points
    )
    description = "; ".join(each) + "."
    notes = [description] * (are_long and len(points) <= _FEW) + [_CROWDED] * is_crowded
    return canvas.finish(description, " ".join(notes))


def _ticks(
    low: Fraction, high: Fraction, unit: Fraction, apart: float, are_whole: bool
) -> list[Fraction]:
    """Give round numbers that lie at least `apart` pixels from each other."""
    start = 0 if are_whole else -20
    steps = (digit * Fraction(10) ** power for power in count(start) for digit in (1, 2, 5))
    step = next(step for step in steps if step * unit >= apart)
    margin = (_PADDING - 1) / unit
    first, last = math.ceil((low - margin) / step), math.floor((high + margin) / step)
    return [step * multiple for multiple in range(first, last + 1)] or [low]


def _text(number: Fraction) -> str:
    if number.denominator > 1:
        return f"{Decimal(number.numerator) / number.denominator:f}"
    digits = str(number)
    zeros = len(digits) - len(digits.rstrip("0"))
    return f"{digits[:-zeros]}e{zeros}" if zeros > 4 else digits
