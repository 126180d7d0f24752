"""These values hold what `slowest` found: the costliest input, and how cost grows with size."""

from dataclasses import dataclass, field
from typing import Literal

from propjudge._model.trust import Validity

Resource = Literal["time", "memory"]


@dataclass(frozen=True, kw_only=True)
class Growth:
    """Costs are CPU seconds or MiB, on inputs of the same shape as the costliest one."""

    measure: str
    """This names the size, such as `n`."""
    points: tuple[tuple[int, float], ...]
    """Each is a size and its cost, smallest first. A run that was stopped is left out."""
    exponent: float | None = None
    """The cost grows about as the size to this power. It is None if the points do not tell."""
    largest_size: int | None = None
    cost_at_largest: float | None = None
    """This is the cost to expect at the largest valid size."""
    overhead: float = 0.0
    """Any run costs this much. The curve is `overhead + c * size**exponent`."""
    along_with: tuple[str, ...] = ()
    """These other sizes grew too."""
    is_steepening: bool = False
    """If so, the exponent is that of the last two points, and the true one may be higher."""


@dataclass(frozen=True, kw_only=True)
class CostliestInput:
    resource: Resource
    cost: float
    input: str
    """This is the start of it. `input_file` has the whole."""
    input_cut: int = 0
    input_file: str | None = None
    origin: str = ""
    sizes: dict[str, int] = field(default_factory=dict)
    growth: Growth | None = None
    is_over_limit: bool = False
    """If so, the run was stopped, and the whole would have cost more than `cost`."""
    validity: Validity = Validity.CHECKED
    unread: tuple[str, ...] = ()
    """These two are as in `Failure`."""
