"""Only this module drives Hypothesis. Importing it is slow, so do that where it is needed."""

import contextlib
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from propjudge._inputs.recording import Choice, Recording
from propjudge._inputs.source import Source

_MAX_CHOICES = 1000
"""Hypothesis is slow on more choices than this, and cannot hold many more."""
_EVEN_BOUND = 128
_GAVE_UP = (hypothesis.errors.Unsatisfiable, hypothesis.errors.FailedHealthCheck)


class NoExamples(Exception):
    """Hypothesis could not draw even one example from a strategy."""


class _StillFails(Exception):
    pass


class _Leave(BaseException):
    """This carries an exception out of Hypothesis at once, where it would otherwise be shrunk."""


class _HypothesisSource(Source):
    def __init__(self, draw: strategies.DrawFn, max_choices: float = _MAX_CHOICES) -> None:
        self._draw = draw
        self._max_choices = max_choices
        self.choices: list[Choice] = []

    def _below(self, bound: int, simplest: int) -> int:
        if len(self.choices) == self._max_choices:
            raise _Leave
        value = simplest + self._draw(strategies.integers(-simplest, bound - 1 - simplest))
        self.choices.append(Choice(value, bound, simplest))
        return value


class _EvenSource(_HypothesisSource):
    """Hypothesis favours the low end of a wide range, which makes chances and fractions useless.

    So a part of the range is drawn first, and then a value within it.
    """

    def _below(self, bound: int, simplest: int) -> int:
        if bound <= _EVEN_BOUND or simplest:
            return super()._below(bound, simplest)
        width = -(-bound // _EVEN_BOUND)
        start = width * super()._below(-(-bound // width), 0)
        return start + super()._below(min(width, bound - start), 0)


def from_function(generate: Callable[[Source], str | None]) -> SearchStrategy[str]:
    """Make a strategy of what the function generates. Where it gives None, Hypothesis moves on."""

    @strategies.composite
    def inputs(draw: strategies.DrawFn) -> str:
        text = generate(_EvenSource(draw, math.inf))
        return hypothesis.reject() if text is None else text

    return inputs()


def examples(strategy: object, seed: str, count: int, home: Path) -> list[object]:
    """Draw up to `count` examples from a strategy."""
    found: list[object] = []
    try:
        _explore(strategy, seed, count, home, found.append)
    except _GAVE_UP:
        if not found:
            raise NoExamples from None
    except hypothesis.errors.InvalidArgument as error:
        if "larger than Hypothesis supports" in str(error):
            raise NoExamples from None
        raise
    return found[:count]


def drive(generate: Callable[[Source], str], seed: str, count: int, home: Path) -> list[Recording]:
    """Let Hypothesis make a function's choices, until the function asks for too many."""
    found: list[Recording] = []

    @strategies.composite
    def recordings(draw: strategies.DrawFn) -> Recording:
        source = _HypothesisSource(draw)
        return Recording(generate(source), source.choices)

    with contextlib.suppress(_Leave, *_GAVE_UP):
        _explore(recordings(), seed, count, home, found.append)
    return found[:count]


def shrink(
    strategy: object,
    seed: str,
    count: int,
    home: Path,
    fails: Callable[[object], bool],
) -> None:
    """Go through the same examples again, and shrink the first that `fails`.

    Hypothesis cannot be handed an input, only led to it. The caller keeps the best it sees.
    """

    def test(example: object) -> None:
        try:
            failing = fails(example)
        except Exception as error:
            raise _Leave from error
        if failing:
            raise _StillFails

    try:
        with contextlib.suppress(_StillFails, hypothesis.errors.Flaky, *_GAVE_UP):
            _explore(strategy, seed, count, home, test)
    except _Leave as leave:
        raise leave.__cause__ or leave from None


def _explore(
    strategy: object,
    seed: str,
    count: int,
    home: Path,
    test: Callable[[Any], None],
) -> None:
    if not isinstance(strategy, SearchStrategy):
        raise TypeError(f"{strategy!r} is neither a function, a strategy nor a path")

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),  # Not the one that `CI` would select.
        max_examples=count,
        database=None,
        deadline=None,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        # Without that one check, it would go on drawing examples that it cannot hold for a minute.
        suppress_health_check=[c for c in hypothesis.HealthCheck if c.name != "data_too_large"],
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
    )
    @hypothesis.given(strategy)
    def run(example: object) -> None:
        test(example)

    set_hypothesis_home_dir(home)
    with _without_local_constants():
        run()


@contextlib.contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in constants from imported files, so a seed would mean many things."""
    original = providers._get_local_constants
    providers._get_local_constants = Constants
    try:
        yield
    finally:
        providers._get_local_constants = original
