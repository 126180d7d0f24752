"""The geometry of the plot of time against input size. Both axes are logarithmic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from propjudge.reports.wording import byte_size, duration

_QUICKEST, _SLOWEST = 1e-4, 1e6
_LARGEST = 10**12


@dataclass(frozen=True)
class Tick:
    at: int
    text: str


@dataclass(frozen=True)
class Plot:
    left: ClassVar[int] = 58
    right: ClassVar[int] = 436
    top: ClassVar[int] = 12
    bottom: ClassVar[int] = 204

    points: tuple[tuple[int, int], ...]
    sizes: tuple[Tick, ...]
    times: tuple[Tick, ...]
    limit: Tick
    description: str


def plot(timings: Sequence[tuple[int, float]], limit: float) -> Plot | None:
    runs = [(max(1, min(size, _LARGEST)), cpu) for size, cpu in timings if math.isfinite(cpu)]
    if not runs:
        return None
    seconds = [_level(cpu) for cpu in (limit, *(cpu for _, cpu in runs))]
    low, high = math.floor(min(*seconds, _level(limit) - 1)), max(seconds) + 0.3
    least = math.floor(math.log10(min(runs)[0]))
    most = max(least + 1, math.ceil(math.log10(max(runs)[0])))

    def x(level: float) -> int:
        return round(Plot.left + (level - least) / (most - least) * (Plot.right - Plot.left))

    def y(level: float) -> int:
        return round(Plot.bottom - (level - low) / (high - low) * (Plot.bottom - Plot.top))

    # The slowest run in each strip of pixels, so that many runs cost no more bytes than few.
    highest: dict[int, tuple[int, int]] = {}
    for size, cpu in sorted(runs, key=lambda run: run[1]):
        across = x(math.log10(size))
        highest[across // 3] = (across, y(_level(cpu)))
    size, cpu = max(runs, key=lambda run: run[1])
    return Plot(
        points=tuple(sorted(highest.values())),
        sizes=tuple(Tick(x(power), byte_size(10**power)) for power in range(least, most + 1)),
        times=tuple(Tick(y(power), duration(10**power)) for power in range(low, math.ceil(high))),
        limit=Tick(y(_level(limit)), f"limit {duration(limit)}"),
        description=f"The slowest run took {duration(cpu)}, on an input of {byte_size(size)}.",
    )


def _level(seconds: float) -> float:
    return math.log10(min(_SLOWEST, max(_QUICKEST, seconds)))
