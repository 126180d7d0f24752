"""Passes use these searches to find how far a number, or a length, can be lowered."""

from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import TypeVar

Item = TypeVar("Item")
Tries = Generator[object, None, bool]
"""This yields after each try, as a pass must, and returns whether any try worked."""

_MOST_PAIRED = 6


def halves(length: int) -> Iterator[int]:
    """Give `length`, half of it, and so on down to 1."""
    while length > 0:
        yield length
        length = (length + 1) // 2 if length > 1 else 0


def try_each(works: Callable[[Item], bool], candidates: Iterable[Item]) -> Tries:
    """Try the candidates until one works."""
    for candidate in candidates:
        worked = works(candidate)
        yield worked
        if worked:
            return True
    return False


def lower(value: int, simplest: int, works: Callable[[int], bool]) -> Tries:
    """Try values from `simplest` toward `value`, and close in on the nearest that works."""
    sign = 1 if value > simplest else -1
    distance = abs(value - simplest)
    if (yield from try_each(works, (simplest + sign * near for near in range(min(distance, 4))))):
        return True
    if distance <= 4 or not (yield from try_each(works, (value - sign, value - 2 * sign))):
        return False
    failing, working = 3, distance
    while working - failing > 1:
        # Halving the digits first gets from a billion to a handful in a few tries.
        middle = (failing + working) // 2
        if working > 16 * failing:
            middle = 1 << (failing.bit_length() + working.bit_length()) // 2
        if (yield from try_each(works, [simplest + sign * middle])):
            working = middle
        else:
            failing = middle
    return True


def lower_in_step(distances: list[int], works: Callable[[list[int]], bool]) -> Tries:
    """Lower two of these by the same amount, with all that equal them, as a sum would need."""

    def lowered_to(pair: tuple[int, int], least: int) -> bool:
        amount = pair[0] - least
        return works([value - amount if value in pair else value for value in distances])

    large = sorted({distance for distance in distances if distance > 1})
    for pair in combinations(large, 2) if len(large) <= _MOST_PAIRED else ():
        if (yield from lower(pair[0], 0, partial(lowered_to, pair))):
            return True
    return False
