"""A candidate is an input that may become a test, with what is needed to choose among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from propjudge._model.case import NUMBER, Case, Origin
from propjudge._search.stats import widen

_NEAR_PERCENT = 80
_FEW_ITEMS = 10
_TEXTURED_BYTES = 2000
_END_BYTES = 40_000


class Magnitude(NamedTuple):
    mean: int
    most: int


@dataclass(frozen=True)
class Candidate:
    case: Case
    steps: dict[str, int]
    """Each accepted Python solution that can answer it takes this many."""
    extent: int
    """This is its size in the terms of `--max-size`, or else its number of items."""
    scopes: tuple[str, ...]
    """It counts in these subtasks. Without subtasks, this holds the one empty name."""
    made_for: str = ""
    shapes: tuple[str, ...] = ()

    @property
    def cost(self) -> int:
        return max(self.steps.values(), default=0) + len(self.case.text)

    @property
    def origin(self) -> Origin:
        return self.case.origin

    @property
    def pieces(self) -> tuple[Case, ...]:
        return self.case.pieces or (self.case,)

    @cached_property
    def ranges(self) -> dict[str, tuple[int, int]]:
        ranges: dict[str, tuple[int, int]] = {}
        for piece in self.pieces:
            widen(ranges, {name: (size, size) for name, size in piece.sizes.items()})
        return ranges

    @cached_property
    def texture(self) -> tuple[int, ...]:
        """Say roughly how much a long input repeats itself. This tells a star from a path."""
        if len(self.case.text) < _TEXTURED_BYTES:
            return ()
        counts = Counter(self._some_words())
        return len(counts).bit_length() // 2, max(counts.values(), default=0).bit_length() // 2

    @cached_property
    def magnitude(self) -> Magnitude:
        values = [abs(int(word)) for word in self._some_words() if NUMBER.fullmatch(word)] or [0]
        return Magnitude(sum(values) // len(values), max(values))

    def _some_words(self) -> list[str]:
        """Both ends of a long input say enough about it."""
        text = self.case.text
        if len(text) > 2 * _END_BYTES:
            text = f"{text[:_END_BYTES]} {text[-_END_BYTES:]}"
        return text.split()


def is_near(size: int, largest: int) -> bool:
    return 100 * size >= _NEAR_PERCENT * largest


def large_among(pool: Sequence[Candidate], indices: Iterable[int]) -> set[int]:
    """Pick those at or near the largest size of them all, in extent or in bulk.

    One that is far smaller than others of its family, such as a grid of one row, does not count.
    """
    among = {index: pool[index] for index in indices}
    most_extent = max((each.extent for each in among.values()), default=0)
    most_bulk = max((each.case.size for each in among.values()), default=0)
    if most_bulk <= _FEW_ITEMS and all(each.case.size == most_bulk for each in among.values()):
        # Where every input is a few numbers, it is they that make it large.
        values = {index: each.magnitude.most for index, each in among.items()}
        most = max(values.values(), default=0)
        return {index for index, value in values.items() if is_near(value, most)}
    widest = {index: max(piece.size for piece in each.pieces) for index, each in among.items()}
    of_family: Counter[str] = Counter()
    for index, each in among.items():
        of_family[each.case.label] = max(of_family[each.case.label], widest[index])
    return {
        index
        for index, each in among.items()
        if is_near(each.case.size, most_bulk)
        or (is_near(each.extent, most_extent) and 2 * widest[index] >= of_family[each.case.label])
    }
