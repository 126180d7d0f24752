"""Following the plan: generate, validate and answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from propjudge._inputs.reader import InvalidInput
from propjudge._inputs.source import Source
from propjudge._judging.case import Case, Input, Recipe
from propjudge._judging.guard import guarded, require_text
from propjudge._judging.oracle import Oracle
from propjudge._model.errors import JudgeError
from propjudge._model.text import digest
from propjudge._parts.problem import Script, as_script, families
from propjudge._search.plan import EARLIER, Block, Given

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Wanted = Callable[[Input], bool]

_TRIES = 4


class Maker:
    def __init__(self, oracle: Oracle, max_size: int | None, cache: Path) -> None:
        self.oracle = oracle
        self.generators = families(oracle.problem)
        self.hypothesis_home = cache / "hypothesis"
        self._max_size = max_size

    def cases(self, block: Block) -> Iterator[Case]:
        """The block's cases, made one at a time. Those too large are left out."""
        for item in block.items:
            if isinstance(item, Given):
                yield from self._given(item)
        yield from map(self.oracle.answer, self.generated(block))

    def generated(self, block: Block, wanted: Wanted | None = None) -> Iterator[Input]:
        """The inputs of the block's recipes, but for those too large or not `wanted`."""
        recipes = [item for item in block.items if isinstance(item, Recipe)]
        self._generate_ahead(recipes)
        made = (input for recipe in recipes for input in self.inputs(recipe, wanted))
        yield from self.joined(list(made)) if block.joined else made

    def inputs(self, recipe: Recipe, wanted: Wanted | None = None) -> Iterator[Input]:
        def fits(input: Input) -> bool:
            return self.within_max_size(input) and (wanted is None or wanted(input))

        if recipe.by_hypothesis:
            made = (self._measured(text, recipe) for text in self._examples(recipe))
            yield from map(self._vouched, filter(fits, made))
            return
        parts = []
        for number in range(recipe.count):
            for attempt in range(1 if self.script(recipe) else _TRIES):
                if fits(input := self.generate(_single(recipe, number, attempt))):
                    parts.append(self._vouched(input))
                    break
        yield from self.joined(parts)

    def generate(self, recipe: Recipe) -> Input:
        if script := self.script(recipe):
            text, draws = self.oracle.scripts.generate(script, script_seed(recipe))
            return self._measured(text, recipe, draws)
        return self._measured(self.call(recipe, Source(recipe.seed)), recipe)

    def call(self, recipe: Recipe, source: Source) -> str:
        """The text that a generator function makes from these choices."""
        function = self.generators[recipe.family]
        assert callable(function)
        name = _name(recipe.family)
        text = self.oracle.call(name, None, lambda: function(source, recipe.size))
        return require_text(name, text, None)

    def script(self, recipe: Recipe) -> Script | None:
        generator = self.generators[recipe.family]
        return as_script(generator) if isinstance(generator, Path | Script) else None

    def strategy(self, recipe: Recipe) -> SearchStrategy[object]:
        from propjudge._search import strategies

        return strategies.as_strategy(self.generators[recipe.family], recipe.size)

    def joined(self, parts: list[Input]) -> Iterator[Input]:
        """The parts in one input, or in several if the problem limits how much one may hold."""
        try:
            if parts:
                yield self.oracle.join(parts)
        except InvalidInput:
            yield from self.joined(parts[: len(parts) // 2])
            yield from self.joined(parts[len(parts) // 2 :])

    def within_max_size(self, input: Input) -> bool:
        return not self._max_size or (self.oracle.extent(input) or 0) <= self._max_size

    def _generate_ahead(self, recipes: list[Recipe]) -> None:
        for family in dict.fromkeys(recipe.family for recipe in recipes):
            alike = [recipe for recipe in recipes if recipe.family == family]
            if script := self.script(alike[0]):
                singles = [_single(r, number, 0) for r in alike for number in range(r.count)]
                self.oracle.scripts.generate_ahead(script, list(map(script_seed, singles)))

    def _examples(self, recipe: Recipe) -> list[str]:
        from propjudge._search import strategies

        def draw() -> list[object]:
            strategy = self.strategy(recipe)
            return strategies.examples(strategy, recipe.seed, recipe.count, self.hypothesis_home)

        name = _name(recipe.family)
        examples = guarded(name, 6 * self.oracle.patience, None, draw)
        return [require_text(name, example, None) for example in examples]

    def _measured(self, text: str, recipe: Recipe, draws: bytes = b"") -> Input:
        try:
            input = self.oracle.measure(text)
        except InvalidInput as error:
            raise _invalid(recipe.family, text, error) from None
        return Input(input.text, input.sizes, recipe.family, recipe, draws)

    def _vouched(self, input: Input) -> Input:
        try:
            self.oracle.vouch(input)
        except InvalidInput as error:
            raise _invalid(input.family, input.text, error) from None
        return input

    def _given(self, given: Given) -> Iterator[Case]:
        try:
            input = replace(self.oracle.inspect_saved(given.text), family=given.family)
        except InvalidInput as error:
            if given.family == EARLIER:
                return  # The problem's rules have changed since.
            message = f"the problem has an invalid {given.family}: {error}"
            raise JudgeError(message, given.text) from None
        if not self.within_max_size(input):
            return
        case = self.oracle.answer(input, may_be_hard=given.family == EARLIER)
        if given.answer is not None:
            wrong = self.oracle.check(input.text, case.answer, given.answer)
            if wrong is not None:
                raise JudgeError(f"the reference is wrong on a sample: {wrong}", input.text)
        yield case


def script_seed(recipe: Recipe) -> int:
    """A seed that fits a C `int`."""
    return int(digest(recipe.seed), 16) % (2**31 - 1) + 1


def _single(recipe: Recipe, number: int, attempt: int) -> Recipe:
    return Recipe(recipe.family, f"{recipe.seed}/{number}/{attempt}", recipe.size)


def _name(family: str) -> str:
    return f"the generator {family}"


def _invalid(family: str, text: str, error: InvalidInput) -> JudgeError:
    return JudgeError(f"{_name(family)} made an invalid input: {error}", text)
