"""These are the integers that a design can give to a group of rows, and their orders."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from itertools import cycle, islice
from math import isqrt
from typing import Any

from propjudge._formats.designs import collisions
from propjudge._formats.generation.columns import prime_near
from propjudge._inputs.source import Source

Values = Callable[[Source, int, int, int], list[int]]
"""This gets a count and two bounds. What it gives is moved within the bounds afterwards."""

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)
_LARGEST_PRIME = 1 << 63
_FEW_PRIMES = 50


def repeated(values: Any, count: int) -> list[Any]:
    return list(islice(cycle(values), count))


@lru_cache(maxsize=64)
def _primes_below(high: int, count: int) -> list[int]:
    primes = [prime_near(min(high, _LARGEST_PRIME))]
    while len(primes) < count and primes[-1] > 2:
        primes.append(prime_near(primes[-1] - 1))
    return primes


@lru_cache(maxsize=64)
def _with_most_divisors(high: int) -> int:
    def best(number: int, place: int, most: int) -> tuple[int, int]:
        """Give the most divisors that the primes from this place on can add, and the number."""
        found = (1, number)
        for exponent in range(1, most + 1 if place < len(_PRIMES) else 0):
            if (number := number * _PRIMES[place]) > min(high, _LARGEST_PRIME):
                break
            divisors, larger = best(number, place + 1, exponent)
            found = max(found, (divisors * (exponent + 1), larger))
        return found

    return best(1, 0, 10)[1]


def _few(source: Source, count: int, low: int, high: int) -> list[int]:
    kinds = source.integers(isqrt(count) + 1, low, high)
    return [kinds[kind] for kind in source.integers(count, 0, len(kinds) - 1)]


def _round_multiples(_: Source, count: int, low: int, high: int) -> list[int]:
    step = 1 << max(high // (count + 1), isqrt(max(1, high))).bit_length() - 1
    return repeated(range(step, max(step, high) + 1, step), count)


def _equal(choose: Callable[[int, int], int]) -> Values:
    return lambda _, count, low, high: [choose(low, high)] * count


def _colliding(choose: Callable[[int, int, int], list[int]]) -> Values:
    return lambda _, count, low, high: choose(count, low, high)


OF_ONE: dict[str, Values] = {
    "largest": _equal(lambda low, high: high),
    "smallest": _equal(lambda low, high: low),
    "halfway": _equal(lambda low, high: (low + high) // 2),
    "near the root of the limit": _equal(lambda low, high: isqrt(max(0, high))),
    "just above the least": _equal(lambda low, high: max(low, 0) + 1),
}
OF_MANY: dict[str, Values] = {
    "consecutive": lambda _, count, low, high: repeated(range(low, high + 1), count),
    "consecutive from the top": lambda _, n, low, high: repeated(range(high, low - 1, -1), n),
    "at both bounds": lambda s, n, low, high: [(low, high)[i] for i in s.integers(n, 0, 1)],
    "of few kinds": _few,
    "small": lambda s, n, low, high: s.integers(n, max(low, -9), max(low, 0) + 9),
}
FOR_ARITHMETIC: dict[str, Values] = {
    "large primes": lambda _, n, low, high: repeated(_primes_below(high, min(n, _FEW_PRIMES)), n),
    "with most divisors": _equal(lambda low, high: _with_most_divisors(high)),
    "a power of two": _equal(lambda low, high: 1 << max(1, high).bit_length() - 1),
}
FOR_HASHING: dict[str, Values] = {
    "colliding in unordered_map": _colliding(collisions.for_unordered_map),
    "colliding in dict": _colliding(collisions.for_dict),
    "colliding in set": _colliding(collisions.for_set),
    "distinct and colliding in unordered_map": _colliding(collisions.distinct_for_unordered_map),
    "with sums colliding in unordered_map": lambda _, n, *__: [collisions.bucket_count_for(n)] * n,
    "multiples of a power of two": _round_multiples,
}
VALUES = OF_ONE | OF_MANY | FOR_ARITHMETIC | FOR_HASHING


def _organ_pipe(ordered: list[Any]) -> list[Any]:
    return ordered[::2] + ordered[1::2][::-1]


def _zigzag(ordered: list[Any]) -> list[Any]:
    zigzag, half = list(ordered), (len(ordered) + 1) // 2
    zigzag[::2], zigzag[1::2] = ordered[:half], ordered[half:][::-1]
    return zigzag


def _sawtooth(ordered: list[Any]) -> list[Any]:
    teeth = isqrt(len(ordered))
    return [value for tooth in range(teeth) for value in ordered[tooth::teeth]]


ORDERS: dict[str, Callable[[Source, list[Any]], list[Any]]] = {
    "increasing": lambda _, values: sorted(values),
    "decreasing": lambda _, values: sorted(values, reverse=True),
    "rising then falling": lambda _, values: _organ_pipe(sorted(values)),
    "falling then rising": lambda _, values: _organ_pipe(sorted(values, reverse=True)),
    "low and high by turns": lambda _, values: _zigzag(sorted(values)),
    "in rising runs": lambda _, values: _sawtooth(sorted(values)),
    "increasing with the least last": lambda _, v: sorted(v)[1:] + sorted(v)[:1],
    "shuffled": lambda source, values: source.shuffled(values),
}
