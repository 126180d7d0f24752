"""A canvas collects shapes and labels, and keeps the labels clear of what is already there.

Places are complex numbers, in pixels, with the imaginary part pointing down.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from propjudge.reports.wording import visible

CHARACTER, LINE = 7.9, 15.0
"""These are the width and the height of a label's character."""
_LONGEST_LABEL = 48
_MOST_DIGITS = 100
_MARGIN = 4
_DIRECTIONS = [cmath.rect(1, math.tau * eighth / 8) for eighth in (7, 5, 1, 3, 6, 0, 4, 2)]


class Shape(NamedTuple):
    kind: str
    """This is its CSS class."""
    path: str


class Label(NamedTuple):
    kind: str
    x: str
    y: str
    text: str


@dataclass(frozen=True)
class Diagram:
    left: int
    top: int
    width: int
    height: int
    shapes: Sequence[Shape]
    labels: Sequence[Label]
    description: str
    """This says the same in words, for a reader who cannot see it."""
    note: str


class _Area(NamedTuple):
    centre: complex
    half: complex
    """This is half its width and half its height."""
    line: Sequence[complex] | None = None
    """It is a piece of this line."""

    def overlap(self, other: "_Area") -> float:
        apart, reach = self.centre - other.centre, self.half + other.half
        return max(0, reach.real - abs(apart.real)) * max(0, reach.imag - abs(apart.imag))


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._labels: list[Label] = []
        self._corners: list[complex] = []
        self._taken: list[_Area] = []

    def line(self, kind: str, points: Sequence[complex], *, closed: bool = False) -> None:
        self.path(kind, "M" + "L".join(map(pixels, points)) + "z" * closed, points)

    def rectangle(self, kind: str, corner: complex, size: complex) -> None:
        self.path(kind, outline(corner, size), [corner, corner + size])

    def circle(self, kind: str, centre: complex, radius: float, *, is_solid: bool = True) -> None:
        arc, half = f"a{radius:.1f} {radius:.1f} 0 1 0 ", radius * (1 + 1j)
        path = f"M{pixels(centre - radius)}{arc}{2 * radius:.1f} 0{arc}{-2 * radius:.1f} 0z"
        self.path(kind, path, [centre - half, centre + half])
        self._taken += [_Area(centre, half)] * is_solid

    def path(self, kind: str, path: str, extent: Iterable[complex]) -> None:
        self._shapes.append(Shape(kind, path))
        self._corners += extent

    def keep_clear(self, points: Sequence[complex]) -> None:
        """Keep later labels off the line through these points."""
        for a, b in pairwise(points):
            steps = math.ceil(abs(b - a) / 9)
            self._taken += (_Area(a + (b - a) * i / steps, 3 + 3j, points) for i in range(steps))

    def write(self, kind: str, text: str, centre: complex) -> None:
        area = _Area(centre, size_of(text) / 2)
        self._labels.append(Label(kind, f"{centre.real:.0f}", f"{centre.imag:.0f}", _fitted(text)))
        self._corners += [centre - area.half, centre + area.half]
        self._taken.append(area)

    def write_on(self, kind: str, text: str, line: Sequence[complex]) -> None:
        """Write over a line, as near to its middle as the other things allow."""
        centres = [_along(line, share) for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)]
        size, centre = size_of(text) + 5 + 1j, self._clearest(text, centres, line)
        self.rectangle("plate", centre - size / 2, size)
        self.write(kind, text, centre)

    def write_beside(self, kind: str, text: str, place: complex, distance: float) -> None:
        half = size_of(text) / 2
        centres = [
            place
            + way * distance
            + complex(half.real * _sign(way.real), half.imag * _sign(way.imag))
            for way in _DIRECTIONS
        ]
        self.write(kind, text, self._clearest(text, centres))

    def finish(self, description: str, note: str = "") -> Diagram:
        xs, ys = [c.real for c in self._corners], [c.imag for c in self._corners]
        left, top = math.floor(min(xs)) - _MARGIN, math.floor(min(ys)) - _MARGIN
        width, height = math.ceil(max(xs)) + _MARGIN - left, math.ceil(max(ys)) + _MARGIN - top
        return Diagram(left, top, width, height, self._shapes, self._labels, description, note)

    def _clearest(self, text: str, centres: Sequence[complex], but: object = ()) -> complex:
        half = size_of(text) / 2 + 2 + 1j
        reach = abs(half) + max(abs(centre - centres[0]) for centre in centres)
        near = [a for a in self._taken if abs(a.centre - centres[0]) < reach + abs(a.half)]
        near = [area for area in near if area.line is not but]
        return min(centres, key=lambda c: sum(map(_Area(c, half).overlap, near)))


def size_of(text: str) -> complex:
    return complex(len(_fitted(text)) * CHARACTER, LINE)


def exact(number: str) -> Fraction:
    """Read a number as an input writes it. Raise ValueError if it is not one, or is vast."""
    if len(number) > _MOST_DIGITS or "e" in number.lower():
        raise ValueError(f"cannot draw {number[:20]}")
    return Fraction(number)


def pixels(place: complex) -> str:
    return f"{round(place.real, 1):g} {round(place.imag, 1):g}"


def outline(corner: complex, size: complex) -> str:
    return f"M{pixels(corner)}h{size.real:.0f}v{size.imag:.0f}h{-size.real:.0f}z"


def _fitted(text: str) -> str:
    shown = visible(text[: _LONGEST_LABEL + 1])
    return shown if len(shown) <= _LONGEST_LABEL else shown[: _LONGEST_LABEL - 1] + "…"


def _sign(number: float) -> int:
    return (number > 0.01) - (number < -0.01)


def _along(line: Sequence[complex], share: float) -> complex:
    piece, rest = divmod(share * (len(line) - 1), 1)
    return line[int(piece)] * (1 - rest) + line[int(piece) + 1] * rest
