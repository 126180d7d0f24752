"""This module works out the geometry of a plot of cost against size, on logarithmic axes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from propjudge._model.slowest import CostliestInput, Growth, Resource
from propjudge.reports.costs import cost_text
from propjudge.reports.wording import byte_size, duration

_CHEAPEST, _COSTLIEST = 1e-4, 1e6
_LARGEST = 10**18
_MOST_TICKS = 7
_CURVE_STEPS = 24
_STEEPEST = 16
"""A higher power of the largest size would overflow."""
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

Point = tuple[int, int]
_Run = tuple[float, float]


@dataclass(frozen=True)
class Tick:
    at: int
    text: str


@dataclass(frozen=True)
class Plot:
    left: ClassVar[int] = 64
    right: ClassVar[int] = 436
    top: ClassVar[int] = 12
    bottom: ClassVar[int] = 204

    points: tuple[Point, ...]
    sizes: tuple[Tick, ...]
    costs: tuple[Tick, ...]
    limit: Tick
    description: str = ""
    curve: tuple[Point, ...] = ()
    """This is the growth that was fitted to the points."""
    expected: Point | None = None
    """This is the cost to expect at the largest size."""
    stopped: Point | None = None
    """This run was stopped at the limit."""


def plot(timings: Sequence[tuple[int, float]], limit: float) -> Plot | None:
    """Plot CPU time against the bytes of the input."""
    if not (runs := _plottable(timings)):
        return None
    size, cpu = max(runs, key=lambda run: run[1])
    description = f"The slowest run took {duration(cpu)}, on an input of {byte_size(size)}."
    chart = _Axes.around(runs, limit).plot(runs, limit, byte_size, "time")
    return replace(chart, description=description)


def growth_plot(found: CostliestInput, limit: float) -> Plot | None:
    """Plot what `slowest` measured, and where that leads at the largest size."""
    growth = found.growth
    if not (growth and (runs := _plottable(growth.points))):
        return None
    size, cost = growth.largest_size, growth.cost_at_largest
    goal = _plottable([(size, cost)]) if size and cost and size > runs[-1][0] else []
    own_size = found.sizes.get(growth.measure)
    stopped = _plottable([(own_size, found.cost)]) if own_size and found.is_over_limit else []
    axes = _Axes.around(runs + goal + stopped, limit)
    curve = map(axes.place, _fitted(growth, runs[0][0], runs[-1], max(runs + goal)[0]))
    return replace(
        axes.plot(runs, limit, _power_of_ten, found.resource),
        curve=tuple(point for point in curve if Plot.top <= point[1] <= Plot.bottom),
        expected=axes.place(goal[0]) if goal else None,
        stopped=axes.place(stopped[0]) if stopped else None,
    )


def _fitted(growth: Growth, smallest: float, last: _Run, largest: float) -> list[_Run]:
    """Follow the curve from one size to another. It goes through the last measurement."""
    power, (last_size, last_cost) = growth.exponent, last
    if power is None or not 0 <= power <= _STEEPEST or smallest >= largest:
        return []
    steps = range(_CURVE_STEPS + 1)
    sizes = (smallest * (largest / smallest) ** (step / _CURVE_STEPS) for step in steps)
    work = last_cost - growth.overhead
    return [(size, growth.overhead + work * (size / last_size) ** power) for size in sizes]


@dataclass(frozen=True)
class _Axes:
    """Each end is a power of ten, given by its exponent."""

    least: int
    most: int
    low: int
    high: float

    @staticmethod
    def around(runs: Sequence[_Run], limit: float) -> "_Axes":
        levels = [_level(cost) for cost in (limit, *(cost for _, cost in runs))]
        least = math.floor(math.log10(min(runs)[0]))
        most = max(least + 1, math.ceil(math.log10(max(runs)[0])))
        return _Axes(least, most, math.floor(min(*levels, _level(limit) - 1)), max(levels) + 0.3)

    def x(self, level: float) -> int:
        share = (level - self.least) / (self.most - self.least)
        return round(Plot.left + share * (Plot.right - Plot.left))

    def y(self, level: float) -> int:
        share = (level - self.low) / (self.high - self.low)
        return round(Plot.bottom - share * (Plot.bottom - Plot.top))

    def place(self, run: _Run) -> Point:
        return self.x(math.log10(run[0])), self.y(_level(run[1]))

    def plot(
        self,
        runs: Sequence[_Run],
        limit: float,
        size_text: Callable[[int], str],
        resource: Resource,
    ) -> Plot:
        # Only the costliest run in each strip of pixels is drawn, so that many take few bytes.
        places = map(self.place, sorted(runs, key=lambda run: run[1]))
        highest = {x // 3: (x, y) for x, y in places}
        across, up = _few(self.least, self.most + 1), _few(self.low, math.ceil(self.high))
        return Plot(
            points=tuple(sorted(highest.values())),
            sizes=tuple(Tick(self.x(power), size_text(10**power)) for power in across),
            costs=tuple(Tick(self.y(power), cost_text(10**power, resource)) for power in up),
            limit=Tick(self.y(_level(limit)), f"limit {cost_text(limit, resource)}"),
        )


def _plottable(runs: Sequence[tuple[int, float]]) -> list[_Run]:
    return [(max(1, min(size, _LARGEST)), cost) for size, cost in runs if math.isfinite(cost)]


def _few(start: int, stop: int) -> range:
    return range(start, stop, math.ceil((stop - start) / _MOST_TICKS))


def _power_of_ten(size: int) -> str:
    return f"{size:,}" if size <= 1000 else "10" + str(len(str(size)) - 1).translate(_RAISED)


def _level(cost: float) -> float:
    return math.log10(min(_COSTLIEST, max(_CHEAPEST, cost)))
