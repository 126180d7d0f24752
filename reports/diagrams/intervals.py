"""This module draws intervals, one under the other, along one line."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from propjudge._model.picture import Interval
from propjudge.reports.diagrams.canvas import Canvas, Diagram, exact, size_of

_WIDTH = 210
_ROW = 28
_LARGEST_UNIT, _LEAST_GAP = 44, 7
_NOT_TO_SCALE = "The ends are in their true order, but not to scale."
_OPEN_ENDS = "A hollow end does not belong to its interval."


def draw_intervals(intervals: Sequence[Interval]) -> Diagram:
    canvas = Canvas()
    ends = sorted({exact(end) for each in intervals for end in (each.low, each.high)})
    least = min((b - a for a, b in pairwise(ends)), default=Fraction(1))
    unit = min(_WIDTH / ((ends[-1] - ends[0]) or 1), _LARGEST_UNIT / min(least, Fraction(1)))
    # To scale, an overlap of 1 in a million would look like none, and that is often the bug.
    is_to_scale = least * unit >= _LEAST_GAP
    gap = max(_LEAST_GAP, min(_LARGEST_UNIT, _WIDTH / len(ends)))
    xs = {e: float((e - ends[0]) * unit) if is_to_scale else i * gap for i, e in enumerate(ends)}

    bottom = (len(intervals) - 0.5) * _ROW
    canvas.path("ruling", "".join(f"M{x:.1f} {-_ROW / 2}V{bottom}" for x in xs.values()), [])
    margin = min(xs[exact(each.low)] - size_of(each.low).real for each in intervals) - 22
    for row, each in enumerate(intervals):
        low, high = (complex(xs[exact(end)], row * _ROW) for end in (each.low, each.high))
        canvas.line("stretch", [low, high])
        for end, bracket in zip((low, high), each.brackets or "??", strict=True):
            if bracket == "?":
                canvas.line("stop", [end - 6j, end + 6j])
            else:
                canvas.circle("dot hue0" if bracket in "[]" else "hollow", end, 4.5)
        canvas.write("tag", each.label, complex(margin - size_of(each.label).real / 2, low.imag))
        canvas.write("name", each.low, low - 9 - size_of(each.low).real / 2)
        canvas.write("name", each.high, high + 9 + size_of(each.high).real / 2)
        if each.values:
            after = high + 19 + size_of(each.high).real
            canvas.write("value", each.values, after + size_of(each.values).real / 2)

    has_open_ends = any(set(each.brackets) & set("()") for each in intervals)
    notes = [_NOT_TO_SCALE] * (not is_to_scale) + [_OPEN_ENDS] * has_open_ends
    said = (f"{e.label}: from {e.low} to {e.high} {e.values}".strip() for e in intervals)
    return canvas.finish("; ".join(said) + ".", " ".join(notes))
