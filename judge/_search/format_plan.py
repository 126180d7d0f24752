"""This is the plan for an input format's generators.

It raises the sizes, the values and the number of cases by turns, so that a reference which is a
brute force first becomes too slow where little time is lost, and for one clear reason.
"""

import itertools
from collections.abc import Iterator, Mapping

from propjudge._formats.generation.styles import EVERYDAY
from propjudge._inputs.source import Source
from propjudge._model.case import Recipe
from propjudge._parts.format_generators import NEAR_SAMPLES, TINY
from propjudge._parts.generators import Generator

Recipes = tuple[Recipe, ...]

_RECIPES_IN_A_BLOCK = 8
_INPUTS_IN_A_RECIPE = 4
_VARIED_BLOCKS = 40
_LATE_BLOCK = (4, 16)
"""After the varied blocks come fewer recipes with more inputs each, which are cheaper to make."""
_CASES = (1, 2, 32, 256, 512, 512, 1024)  # Some mistakes show only alone, and some only in company.
_SIZES = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12)
_MEDIUM_SIZES = (16, 20, 26, 33, 40, 64, 70)
"""These cost little more than small ones, and are the first to overflow a word or a modulus."""
_CASES_OF_A_TINY_SIZE = 256
"""More than this many would mostly repeat."""
_TINY_BLOCKS = 8
_FIRST_LARGE_SIZE = 20
_BLOCKS_BEFORE_LARGE = 8
_SHAPES_AT_ONCE = 3
_SIZE_PER_BLOCK = 2000
_OF_EXTREME_VALUES = ("values at bounds", "values at bounds", "random values")
_SIZE_PER_SMALL_BLOCK = 5000
"""A large input costs about as much as a block of small ones for each this much of its size."""


class FormatPlan:
    def __init__(
        self, generators: Mapping[str, Generator], seed: int | str, top: int, max_cases: int
    ) -> None:
        self._seed = seed
        self._top = top
        self._has_cases = max_cases > 1
        self._max_cases = max_cases
        self._has_samples = NEAR_SAMPLES in generators
        ours = (name for name, each in generators.items() if each.by_format and each.takes_size)
        self._shapes = [name for name in ours if name not in EVERYDAY]

    def blocks(self) -> Iterator[Recipes]:
        small = self._small()
        yield from itertools.islice(small, _BLOCKS_BEFORE_LARGE)
        for number, size in enumerate(self._ladder()):
            yield self._of_size(size, f"ladder/{number}")
            yield next(small)
        for number, shape in enumerate(itertools.cycle([*self._shapes, *EVERYDAY])):
            yield (Recipe(shape, f"{self._seed}/largest/{number}", self._top, in_bulk=True),)
            pause = 2 if number < _SHAPES_AT_ONCE else 6 + self._top // _SIZE_PER_SMALL_BLOCK
            for turn in range(pause):
                if turn % 4 == 1 and self._top > _FIRST_LARGE_SIZE:
                    yield self._between(f"between/{number}/{turn}")
                yield next(small)

    def extremes(self) -> Iterator[Recipes]:
        """Give each shape at the largest size, with extreme values at other sizes between them.

        Little comes between them in the first round, so that a slow program meets every shape.
        """
        shapes = [*self._shapes, *EVERYDAY]
        count = max(1, min(_INPUTS_IN_A_RECIPE, _SIZE_PER_BLOCK // self._top))
        for number, shape in enumerate(itertools.cycle(shapes)):
            source = Source(seed := f"{self._seed}/extremes/{number}")
            yield (Recipe(shape, seed, self._top, count, in_bulk=True),)
            recipes = 1 if number < len(shapes) else _RECIPES_IN_A_BLOCK
            sizes = [min(self._top, source.choice(_SIZES + _MEDIUM_SIZES)) for _ in range(recipes)]
            yield tuple(
                Recipe(source.choice(_OF_EXTREME_VALUES), f"{seed}/{slot}", size, 2, in_bulk=True)
                for slot, size in enumerate(sizes)
            )
            if number >= len(shapes) and self._top > _FIRST_LARGE_SIZE:
                yield self._between(f"extremes/between/{number}")

    def _between(self, name: str) -> Recipes:
        size = int(_FIRST_LARGE_SIZE * 1.5 ** Source(name).integer(0, 9))
        return self._of_size(min(size, self._top), name)

    def _ladder(self) -> Iterator[int]:
        size = _FIRST_LARGE_SIZE
        while size < self._top:
            yield size
            size *= 2 if size < 100 else 5

    def _of_size(self, size: int, name: str) -> Recipes:
        seed = f"{self._seed}/{name}"
        source, runs = Source(seed), max(1, min(_RECIPES_IN_A_BLOCK, _SIZE_PER_BLOCK // size))
        families = [source.choice([*EVERYDAY] * 4 + self._shapes) for _ in range(runs)]
        count = 1 if size > 100 else 2
        return tuple(
            Recipe(
                family,
                f"{seed}/{slot}",
                source.integer(size - size // 4, size),
                count,
                in_bulk=True,
            )
            for slot, family in enumerate(families)
        )

    def _small(self) -> Iterator[Recipes]:
        tiny = 256 if self._has_cases else 48
        for number in itertools.count():
            if number % 3 == 0 and number // 3 < _TINY_BLOCKS:
                yield (Recipe(TINY, str(number // 3 * tiny), 1, tiny, in_bulk=True),)
            seed = f"{self._seed}/small/{number}"
            source = Source(seed)
            is_late = number >= _VARIED_BLOCKS and not self._has_cases
            recipes, count = _LATE_BLOCK if is_late else (_RECIPES_IN_A_BLOCK, _INPUTS_IN_A_RECIPE)
            yield tuple(
                self._recipe(source, f"{seed}/{slot}", number, count) for slot in range(recipes)
            )

    def _recipe(self, source: Source, seed: str, block: int, count: int) -> Recipe:
        if self._has_samples and block and source.chance(0.12):
            return Recipe(NEAR_SAMPLES, seed, 1, _INPUTS_IN_A_RECIPE, in_bulk=True)
        families = ["small values"] * 5 + ["random values"] * 2 * (block > 0)
        families += [*["values at bounds"] * 3, source.choice(self._shapes)] * (block > 1)
        # The tiniest sizes have few inputs, so they fade out once those have had their chance.
        size = min(self._top, source.choice(_SIZES[min(block // 12, 4) : 6 + 2 * block]))
        if block > _BLOCKS_BEFORE_LARGE and self._top > _SIZES[-1] and source.chance(0.2):
            size, count = min(self._top, source.choice(_MEDIUM_SIZES)), count // 2
        elif self._has_cases:
            most = _INPUTS_IN_A_RECIPE * self._max_cases
            count = min(most, source.choice(_CASES[: 3 + block // 2]))
            if count > _CASES_OF_A_TINY_SIZE:
                size = min(self._top, max(size, source.choice(_SIZES[-5:])))
        return Recipe(source.choice(families), seed, size, count, in_bulk=True)
