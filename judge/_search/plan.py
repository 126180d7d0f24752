"""A plan says which cases to try, in which order. It depends on the seed, never on a clock."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from propjudge._inputs.source import Source
from propjudge._model.case import Origin, Recipe
from propjudge._parts.parts import Parts

if TYPE_CHECKING:
    from propjudge._search.format_plan import FormatPlan

SMALL = 12
"""Most cases are at most this size: they are cheap, and most mistakes show on them."""

RUNS_IN_A_BLOCK = 32
_JOINED = (1, 2, 32, 1, 3, 32, 32, 1)  # Some mistakes show only alone, and some only in company.
_HYPOTHESIS_SIZE = 8
_BLOCKS_BEFORE_HYPOTHESIS = 5
"""Most mistakes show in the first seeded blocks, in less time than Hypothesis takes to load."""
_SMALL_BLOCKS_PER_ROUND = 6
_LARGE_BLOCK_SIZE = 800  # Sizes in a block of large cases add up to about this.


@dataclass(frozen=True)
class Given:
    """This input is not generated."""

    origin: Origin
    text: str
    answer: str | None = None
    needs_answer: bool = True
    """If not, it made a program fail without one, and may be too hard for the reference."""
    count = 1


@dataclass(frozen=True)
class Block:
    """A worker takes one block at a time, which is a tenth of a second's work or so."""

    items: tuple[Given | Recipe, ...]
    joined: bool = False
    """If so, the cases of all its recipes share one input."""

    @property
    def count(self) -> int:
        return sum(item.count for item in self.items)

    @property
    def in_bulk(self) -> bool:
        return all(isinstance(item, Recipe) and item.in_bulk for item in self.items)

    def first(self, count: int) -> "Block":
        """Cut the block to at most `count` cases."""
        kept: list[Given | Recipe] = []
        for item in self.items:
            if item.count <= count:
                kept.append(item)
            elif count > 0 and isinstance(item, Recipe):
                kept.append(replace(item, count=count))
            count -= item.count
        return replace(self, items=tuple(kept))


class Plan:
    def __init__(self, parts: Parts, seed: int | str, max_size: int | None) -> None:
        self._problem = problem = parts.problem
        self._seed = seed
        self.top = min(problem.max_size, max_size or problem.max_size)
        self._parts = parts
        self._max_size = max_size
        generators = {name: each for name, each in parts.generators.items() if each.weight}
        self.sized = [name for name, generator in generators.items() if generator.takes_size]
        unsized = [name for name in generators if name not in self.sized]
        self.seeded = [*self.sized, *(name for name in unsized if generators[name].takes_seed)]
        self.own = [name for name in self.seeded if not generators[name].by_format]
        """These seeded generators are the user's."""
        self.strategies = [name for name in generators if name not in self.seeded]

    @property
    def uses_format(self) -> bool:
        return any(generator.by_format for generator in self._parts.generators.values())

    def search(self, earlier: Sequence[Given] = ()) -> Iterator[Block]:
        """Give the known inputs and then rounds without end, with one block from Hypothesis."""
        yield from self.given(earlier)
        if not self.uses_format:
            yield from self._own_search()
            return
        own = {name: each for name, each in self._parts.generators.items() if not each.by_format}
        others = Plan(
            replace(self._parts, generators=own), self._seed, self._max_size
        )._own_search()
        for recipes in self._format_plan().blocks():
            yield from itertools.islice(others, 1)
            yield Block(recipes)

    def extremes(self) -> Iterator[Block]:
        """Give a format's largest inputs and most extreme values, without end."""
        return map(Block, self._format_plan().extremes())

    def _format_plan(self) -> "FormatPlan":
        from propjudge._search.format_plan import FormatPlan

        rules = self._parts.inputs.format
        assert rules
        top = min(rules.interpreter.max_size, self._max_size or rules.interpreter.max_size)
        return FormatPlan(self._parts.generators, self._seed, top, rules.interpreter.max_cases)

    def _own_search(self) -> Iterator[Block]:
        rounds = self.rounds()
        yield from itertools.islice(rounds, _BLOCKS_BEFORE_HYPOTHESIS)
        if self.sized:
            size, count = (
                min(self.top, _HYPOTHESIS_SIZE),
                max(3, RUNS_IN_A_BLOCK // len(self.sized)),
            )
            seed = f"{self._seed}/hypothesis"
            yield Block(tuple(Recipe(name, seed, size, count, True) for name in self.sized))
        yield from rounds

    def rounds(self) -> Iterator[Block]:
        """Give mostly small blocks, with large and mixed ones between them."""
        small, large, mixed = self.small(1, min(self.top, SMALL)), self.large(), self.mixed()
        while self.seeded or self.strategies:
            for turn in range(_SMALL_BLOCKS_PER_ROUND):
                yield next(small)
                if turn in (0, 2) and self.sized and self.top > SMALL:
                    yield next(large)
                if turn in (1, 4) and self.sized and self._problem.join:
                    yield next(mixed)

    def given(self, earlier: Sequence[Given] = ()) -> Iterator[Block]:
        """Give the earlier failures, the samples, the edge cases and a test script's tests."""
        items = list(earlier)
        items += [Given(Origin.SAMPLE, text, answer) for text, answer in self._problem.samples]
        items += [Given(Origin.EDGE_CASE, text) for text in self._problem.edge_cases]
        for start in range(0, len(items), RUNS_IN_A_BLOCK):
            yield Block(tuple(items[start : start + RUNS_IN_A_BLOCK]))
        for name, generator in self._parts.generators.items():
            if generator.is_command:
                yield Block((Recipe(name, "", self.top),))

    def small(self, low: int, high: int, favourite: str = "") -> Iterator[Block]:
        """Give blocks of every family, at sizes from `low` to `high`, half from the `favourite`."""
        names = self._weighted(self.seeded)
        names += [favourite] * len(names) if favourite in names else []
        for number in itertools.count():
            seed = f"{self._seed}/small/{number}"
            source = Source(seed)
            counts = _JOINED if self._problem.join else (1,) * RUNS_IN_A_BLOCK
            recipes = []
            for slot, count in enumerate(counts if names else ()):
                size = source.integer(low, high)
                if size < (low + high) / 3:  # The smallest sizes have few inputs, which repeat.
                    size = source.integer(low, high)
                recipes.append(Recipe(source.choice(names), f"{seed}/{slot}", size, count))
            recipes += [
                Recipe(name, seed, high, 2 * RUNS_IN_A_BLOCK, True) for name in self.strategies
            ]
            yield Block(tuple(recipes))

    def large(self) -> Iterator[Block]:
        """Give by turns a block at or near the limit and a block of sizes in between."""
        top = self.top
        runs = max(1, min(RUNS_IN_A_BLOCK // 4, _LARGE_BLOCK_SIZE // top))
        at_limit, between = itertools.cycle(self.sized), itertools.cycle(self.sized)
        for number in itertools.count():
            seed = f"{self._seed}/large/{number}"
            source = Source(seed)
            near = [top, top, top, max(1, top - 1), source.integer(top - top // 5, top)]
            if number * runs < 2 * len(self.sized):
                near = [top]  # Until each family has been tried at the limit itself.
            if number % 2 == 0:
                sizes = [(next(at_limit), source.choice(near)) for _ in range(runs)]
            else:
                sizes = [(next(between), _any_scale(source, top)) for _ in range(2 * runs + 2)]
            yield Block(tuple(Recipe(n, f"{seed}/{i}", s) for i, (n, s) in enumerate(sizes)))

    def mixed(self) -> Iterator[Block]:
        """Join large and small cases of any family in one input, where each may spoil the next.

        Their sizes add up to no more than one large case or one run of small ones, since
        problems often limit the sum.
        """
        top, names = self.top, self._weighted(self.sized)
        for number in itertools.count():
            seed = f"{self._seed}/mixed/{number}"
            source = Source(seed)
            sizes: list[int] = []
            room = max(top, RUNS_IN_A_BLOCK * SMALL) - SMALL
            while room > 0 and len(sizes) < RUNS_IN_A_BLOCK - 1:
                small, between = source.integer(1, min(top, SMALL)), _any_scale(source, top)
                sizes.append(min(room, source.choice((small, between, between, top))))
                room -= sizes[-1]
            sizes.append(source.integer(1, min(top, SMALL)))
            recipes = (Recipe(source.choice(names), f"{seed}/{i}", s) for i, s in enumerate(sizes))
            yield Block(tuple(recipes), joined=True)

    def _weighted(self, names: Sequence[str]) -> list[str]:
        weights = {name: each.weight for name, each in self._parts.generators.items()}
        weights |= self._problem.weights
        return [name for name in names for _ in range(weights[name])]


def _any_scale(source: Source, top: int) -> int:
    """Choose a size above SMALL, with each doubling as likely as the next."""
    low = min(SMALL, top)
    low <<= source.integer(0, max(0, ((top - 1) // low).bit_length() - 1))
    return source.integer(low, min(top, 2 * low))
