"""These functions choose integers that collide in the hash tables of C++ and Python."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice

_BUCKETS = (
    *(13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061),
    *(712697, 1447153, 2938679),
)
"""libstdc++'s `unordered_map` has the least of these numbers of buckets that holds its keys."""
_DICT_SLOTS = tuple(1 << bits for bits in range(3, 23))
_SET_SLOTS = tuple(1 << bits for bits in (3, 5, 7, 9, 11, 13, 15, 17, 18, 19, 20, 21, 22))
_SET_NEIGHBOURS = 9
"""A Python set looks in this many further slots before it jumps."""


def for_unordered_map(count: int, low: int, high: int) -> list[int]:
    """Grow the table to a known size, fill one bucket, and then keep asking for its keys."""

    def keys_for(fewer: int, buckets: int) -> tuple[int, int]:
        colliding = min((high - low) // buckets + 1, buckets, count)
        return colliding, max(0, fewer + 1 - colliding)

    def work(sizes: tuple[int, int]) -> int:
        colliding, others = keys_for(*sizes)
        return colliding * (count - others - colliding // 2) if sizes[0] < count else 0

    fewer, buckets = max(zip((0, *_BUCKETS), _BUCKETS), key=work)
    colliding, others = keys_for(fewer, buckets)
    keys = range(low, low + colliding * buckets, buckets)
    return list(islice(chain(range(low + 1, low + 1 + others), cycle(keys)), count))


def distinct_for_unordered_map(count: int, low: int, high: int) -> list[int]:
    """Fill few buckets without repeating a key, for as long as the table keeps one size."""
    buckets = bucket_count_for(count)
    by_bucket = (range(start, high + 1, buckets) for start in range(low, low + buckets))
    return list(islice(cycle(chain.from_iterable(by_bucket)), count))


def bucket_count_for(count: int) -> int:
    """Give the size that a table has for the most of `count` insertions of new keys."""
    return max(zip((0, *_BUCKETS), _BUCKETS), key=lambda pair: min(count, pair[1]) - pair[0])[1]


def for_dict(count: int, low: int, high: int) -> list[int]:
    return _blocking(count, low, high, _DICT_SLOTS, lambda slots: slots * 2 // 3, 0)


def for_set(count: int, low: int, high: int) -> list[int]:
    return _blocking(count, low, high, _SET_SLOTS, lambda s: (s - 1) * 3 // 5, _SET_NEIGHBOURS)


def _blocking(
    count: int,
    low: int,
    high: int,
    sizes: tuple[int, ...],
    room: Callable[[int], int],
    neighbours: int,
) -> list[int]:
    """Take the slots in which CPython looks for one key, and then keep asking for that key."""
    key = max(low, 1)
    fitting = [slots for slots in sizes if key + slots <= high and room(slots) < count]
    if not fitting:
        return [low] * count
    slots = max(fitting, key=lambda slots: room(slots) * (count - room(slots)))
    blockers: dict[int, None] = {}
    for slot in _probes(key, slots, neighbours):
        blockers[key + 1 + (slot - key - 1) % slots] = None
        if len(blockers) >= room(slots) - 2:
            break
    return [*blockers, *[key] * (count - len(blockers))]


def _probes(key: int, slots: int, neighbours: int) -> Iterator[int]:
    slot, perturbation = key % slots, key
    while True:
        yield from range(slot, slot + 1 + neighbours * (slot + neighbours < slots))
        perturbation >>= 5
        slot = (5 * slot + 1 + perturbation) % slots
