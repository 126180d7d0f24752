"""Every generator function takes its random choices from a `Source`."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

_CHANCE_STEPS = 1 << 16
_ONE_FLOAT = 1 << 40  # Up to here, scaling one 53-bit float is uniform enough.


class Source:
    """Choices that depend on the seed alone, in every Python version.

    A generator that takes all its randomness from here can be replayed, shrunk and driven by
    Hypothesis. It should finish whatever is chosen: build a valid case, don't retry for one.
    """

    def __init__(self, seed: int | str) -> None:
        # `random()` is the only method whose stream Python promises to keep.
        self._random = Random(seed).random

    def integer(self, low: int, high: int) -> int:
        """A uniform integer from `low` to `high`. It shrinks toward zero."""
        if low > high:
            raise ValueError(f"no integer lies from {low} to {high}")
        return low + self._below(high - low + 1, 0 if low >= 0 else min(high, 0) - low)

    def integers(self, count: int, low: int, high: int) -> list[int]:
        """`count` values of `integer`, faster."""
        bound = high - low + 1
        if type(self)._below is not Source._below or not 0 < bound <= _ONE_FLOAT:
            return [self.integer(low, high) for _ in range(count)]
        random = self._random
        return [low + int(random() * bound) for _ in range(count)]

    def chance(self, probability: float) -> bool:
        """True with the given probability. It shrinks toward False."""
        return self._below(_CHANCE_STEPS, 0) >= (1 - probability) * _CHANCE_STEPS

    def choice(self, items: Sequence[Item]) -> Item:
        """One of `items`. It shrinks toward the first."""
        if not items:
            raise ValueError("there is nothing to choose from")
        return items[self._below(len(items), 0)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """`items` in a uniformly random order. It shrinks toward the given order."""
        order = list(items)
        for i in range(len(order) - 1):
            j = i + self._below(len(order) - i, 0)
            order[i], order[j] = order[j], order[i]
        return order

    def _below(self, bound: int, simplest: int) -> int:
        """Make the one real choice. Recording and Hypothesis override it, and use `simplest`."""
        if bound <= _ONE_FLOAT:
            return int(self._random() * bound)
        value = 0
        for _ in range(bound.bit_length() // 32 + 2):
            value = value << 32 | int(self._random() * (1 << 32))
        return value % bound
