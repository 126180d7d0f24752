"""These generators make inputs from an input format, with one for each family."""

import contextlib
import itertools
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from propjudge._formats.data import Data
from propjudge._formats.editing.joining import joined
from propjudge._formats.editing.mutation import mutated
from propjudge._formats.generation.batches import MAX_VALUES, Order
from propjudge._formats.generation.exhaustive import tiny_inputs
from propjudge._formats.generation.styles import EVERYDAY, shapes_of
from propjudge._formats.interpreter import Interpreter
from propjudge._formats.reading import read
from propjudge._inputs.reader import InvalidInput
from propjudge._inputs.source import Source
from propjudge._model.case import Case, Recipe
from propjudge._parts.generators import Generator

TINY, NEAR_SAMPLES, MANY_CASES = "tiny inputs", "near the samples", "many cases"

_EVERYDAY_WEIGHT = 8
_SMALL_SIZE = 12
_VALUES_IN_A_SMALL_CASE = 400
_VALUES_IN_A_SEARCH = 1_200_000
"""A search spends too long on an input with more. Test data may have as many as any input."""
_LONGEST_MUTATED = 5000


def format_generators(interpreter: Interpreter, samples: Sequence[str]) -> dict[str, Generator]:
    families = [*EVERYDAY, *shapes_of(interpreter.schema)]
    made: dict[str, Generator] = {name: _Drawn(interpreter, name) for name in families}
    if interpreter.max_cases > 1:
        made[MANY_CASES] = _ManyCases(interpreter, "random values")
    made[TINY] = _Tiny(interpreter)
    if samples:
        made[NEAR_SAMPLES] = _NearSamples(interpreter, samples)
    return made


class _FormatGenerator(Generator):
    by_format = True
    weight = 0

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def ready_cases(self, recipe: Recipe) -> list[Case]:
        return [case for data in self._batches(recipe) for case in self._interpreter.cases(data)]

    @abstractmethod
    def _batches(self, recipe: Recipe) -> Sequence[Data]: ...


class _Drawn(_FormatGenerator):
    takes_seed = takes_size = True

    def __init__(self, interpreter: Interpreter, family: str) -> None:
        super().__init__(interpreter)
        self._family = family
        self.weight = _EVERYDAY_WEIGHT if family in EVERYDAY else 1

    def _batches(self, recipe: Recipe) -> Sequence[Data]:
        source = Source(recipe.seed)
        return [self._interpreter.batches.make(source, self._order(source, recipe))]

    def _order(self, source: Source, recipe: Recipe) -> Order:
        is_small = recipe.size <= _SMALL_SIZE
        most = _VALUES_IN_A_SEARCH if recipe.in_bulk else MAX_VALUES
        if is_small:
            most = min(most, _VALUES_IN_A_SMALL_CASE * max(recipe.count, 4))
        if not recipe.in_bulk:
            cases = source.choice((1, 1, 2, 3)) if is_small else 1
            return Order(self._family, recipe.size, 1, cases, most)
        cases = min(recipe.count, self._interpreter.max_cases)
        return Order(self._family, recipe.size, recipe.count // cases, cases, most)


class _ManyCases(_Drawn):
    def _order(self, source: Source, recipe: Recipe) -> Order:
        is_largest = recipe.size >= self._interpreter.max_size
        cases = self._interpreter.max_cases if is_largest else recipe.size
        size = min(recipe.size, source.integer(1, _SMALL_SIZE))
        return Order(self._family, size, 1, cases, _VALUES_IN_A_SEARCH)


class _Tiny(_FormatGenerator):
    """A recipe's seed is the number of the first candidate that it asks for."""

    def __init__(self, interpreter: Interpreter) -> None:
        super().__init__(interpreter)
        self._listed: list[Data | None] = []
        self._seen: set[str] = set()

    @cached_property
    def _candidates(self) -> Iterator[Data | None]:
        interpreter = self._interpreter
        return tiny_inputs(interpreter.schema, interpreter.measures, interpreter.batches.steps)

    def _batches(self, recipe: Recipe) -> Sequence[Data]:
        start, end = int(recipe.seed), int(recipe.seed) + recipe.count
        for data in itertools.islice(self._candidates, max(0, end - len(self._listed))):
            key = repr(list(data.columns.values())) if data else ""
            self._listed.append(None if key in self._seen else data)
            self._seen.add(key)
        return joined(self._interpreter.schema, list(filter(None, self._listed[start:end])))


class _NearSamples(_FormatGenerator):
    def __init__(self, interpreter: Interpreter, samples: Sequence[str]) -> None:
        super().__init__(interpreter)
        self._texts = samples

    @cached_property
    def _samples(self) -> list[Data]:
        samples = []
        for text in self._texts:
            with contextlib.suppress(InvalidInput):
                samples += (
                    [read(self._interpreter.schema, text)] if len(text) < _LONGEST_MUTATED else []
                )
        return samples

    def _batches(self, recipe: Recipe) -> Sequence[Data]:
        source, editor, samples = Source(recipe.seed), self._interpreter.editor, self._samples
        chosen = [source.choice(samples) for _ in range(recipe.count if samples else 0)]
        return [
            data for sample in chosen if (data := mutated(source, editor, sample)) is not sample
        ]
