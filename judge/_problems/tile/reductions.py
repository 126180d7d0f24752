"""Smaller and simpler versions of a `tile` or `opttile` input."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, permutations
from math import isqrt
from typing import TypeVar

from propjudge._problems.tile.parser import join
from propjudge.generators.scan import least_window
from propjudge.generators.tile_sets import MAX_WINDOW, TileSet, line

Item = TypeVar("Item")
Sizes = tuple[int, ...]
Variant = tuple[int, Sizes]

_FEW = 10  # Up to this many tiles, it is cheap to try changes to every pair.
_FEW_CASES = 3


def reduce(cases: Sequence[TileSet]) -> Iterator[str]:
    return reduce_where(cases, lambda case, variant: True)


def reduce_where(
    cases: Sequence[TileSet], allowed: Callable[[TileSet, Variant], bool]
) -> Iterator[str]:
    """Propose smaller inputs, replacing a case only with a variant that is `allowed`."""
    lines = [line(*case) for case in cases]
    yield from map(join, _without_runs(tuple(lines)))
    for index, case in enumerate(cases):
        for variant in _variants(case):
            if allowed(case, variant):
                yield join([*lines[:index], line(*variant), *lines[index + 1 :]])
    for variants in _in_step(cases) if 1 < len(cases) <= _FEW_CASES else ():
        if all(map(allowed, cases, variants)):
            yield join([line(*variant) for variant in variants])


def _in_step(cases: Sequence[TileSet]) -> Iterator[list[Variant]]:
    """One change made to every case: what a case leaves behind often harms only a similar one."""
    shortest = min(len(case.sizes) for case in cases)
    for tile in range(shortest) if shortest > 1 else ():
        yield [(case.window, _without(case.sizes, tile)) for case in cases]
    for index, lead in enumerate(cases):
        for window, sizes in _variants(lead):
            new = dict(zip(lead.sizes, sizes, strict=True)) if len(sizes) == len(lead.sizes) else {}
            variants = [(window, tuple(new.get(s, s) for s in case.sizes)) for case in cases]
            yield [*variants[:index], (window, sizes), *variants[index + 1 :]]


def _variants(case: TileSet) -> Iterator[Variant]:
    """Each variant once, and only if it is simpler than the case."""
    passes = (_trivial, _fewer, _rescaled, _fewer_and_tighter, _lower, _merged, _reordered, _finer)
    seen = set()
    for variant in chain.from_iterable(each(*case) for each in passes):
        if variant not in seen and min(variant[1]) > 0 and _rank(*variant) < _rank(*case):
            seen.add(variant)
            yield variant


def _rank(window: int, sizes: Sizes) -> tuple[int, int, int, int, str]:
    text = line(window, sizes)
    return len(sizes), window, max(sizes), len(text), text


def _without_runs(items: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
    """`items` without a half, then without a quarter, and so on down to single ones."""
    width = len(items)
    while width > 1:
        width = (width + 1) // 2
        for start in range(0, len(items), width):
            yield items[:start] + items[start + width :]


def _without(sizes: Sizes, *tiles: int) -> Sizes:
    return tuple(size for tile, size in enumerate(sizes) if tile not in tiles)


def _with(sizes: Sizes, tile: int, size: int) -> Sizes:
    return (*sizes[:tile], size, *sizes[tile + 1 :])


def _trivial(window: int, sizes: Sizes) -> Iterator[Variant]:
    """For mistakes that depend only on how many tiles there are, or on how wide the window is."""
    yield 1, (1,)
    yield window, (1,)
    yield window, (window,)
    yield isqrt(len(sizes) - 1) + 1, (1,) * len(sizes)


def _fewer(window: int, sizes: Sizes) -> Iterator[Variant]:
    return ((window, rest) for rest in _without_runs(sizes))


def _rescaled(window: int, sizes: Sizes) -> Iterator[Variant]:
    """The same picture at a lower resolution, or with the sizes replaced by their ranks."""
    for side in range(1, window):
        for rounding in (window // 2, 0, window - 1):
            if side <= 12 or rounding == window // 2:
                yield side, tuple(max((size * side + rounding) // window, 1) for size in sizes)
    ranks = tuple(sorted(set(sizes)).index(size) + 1 for size in sizes)
    yield from ((side, ranks) for side in _tighter(window, ranks))


def _tighter(window: int, sizes: Sizes) -> list[int]:
    """Sides below `window` at which the tiles may still be a tight fit."""
    least = least_window(sizes)
    return [side for side in (least, least + 1, least + 2, window - 1) if 0 < side < window]


def _fewer_and_tighter(window: int, sizes: Sizes) -> Iterator[Variant]:
    """Dropping a tile frees room, which hides most mistakes. These take the room away again."""
    for tile, size in enumerate(sizes if len(sizes) > 1 else ()):
        rest = _without(sizes, tile)
        yield from ((side, rest) for side in _tighter(window, rest))
        for cut in (1, size) if size < window else ():
            for threshold in sorted(set(rest))[-3:]:
                yield window - cut, tuple(s - cut if s >= threshold else s for s in rest)
    for pair in combinations(range(len(sizes)), 2) if 2 < len(sizes) <= _FEW else ():
        rest = _without(sizes, *pair)
        yield from ((side, rest) for side in (window, *_tighter(window, rest)))


def _lower(window: int, sizes: Sizes) -> Iterator[Variant]:
    """A smaller window, smaller tiles, or both by the same amount."""
    for cut in (32, 16, 8, 4, 2, 1):
        for side in (window - cut, window) if cut < window else (window,):
            yield side, sizes
            for kind in sorted(set(sizes)):
                yield side, tuple(size - cut if size >= kind else size for size in sizes)
                yield side, tuple(size - cut if size == kind else size for size in sizes)
            for tile, size in enumerate(sizes):
                yield side, _with(sizes, tile, size - cut)
    for tile in range(len(sizes)):
        yield window, _with(sizes, tile, 1)


def _merged(window: int, sizes: Sizes) -> Iterator[Variant]:
    """One tile dropped, and another resized or moved to stand in for it."""
    for gone, tile in permutations(range(len(sizes)), 2):
        if len(sizes) <= _FEW or abs(gone - tile) == 1:
            for size in (sizes[tile] + sizes[gone], sizes[tile] + 1, sizes[gone], sizes[tile] - 1):
                if size <= window:
                    yield window, _without(_with(sizes, tile, size), gone)


def _reordered(window: int, sizes: Sizes) -> Iterator[Variant]:
    yield window, tuple(sorted(sizes))
    for first, second in combinations(range(len(sizes)), 2):
        if len(sizes) <= _FEW or second == first + 1:
            yield window, _with(_with(sizes, first, sizes[second]), second, sizes[first])


def _finer(window: int, sizes: Sizes) -> Iterator[Variant]:
    """Twice the resolution, at which one tile of odd size can do the work of two."""
    if len(sizes) <= _FEW and 2 * window <= MAX_WINDOW:
        doubled = tuple(2 * size for size in sizes)
        for gone, tile in permutations(range(len(sizes)), 2):
            for size in (doubled[tile] + 1, doubled[tile] - 1):
                yield 2 * window, _without(_with(doubled, tile, size), gone)
