"""The only module that drives Hypothesis. Importing it is slow, so do that where it is needed."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import hypothesis
from hypothesis import strategies
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from propjudge._inputs.source import Source


class _StillFails(Exception):
    pass


class _Leave(BaseException):
    """Carries an exception out of Hypothesis at once, where it would otherwise be shrunk."""


class _HypothesisSource(Source):
    def __init__(self, draw: strategies.DrawFn) -> None:
        self._draw = draw

    def _below(self, bound: int, simplest: int) -> int:
        return simplest + self._draw(strategies.integers(-simplest, bound - 1 - simplest))


def as_strategy(generator: object, top: int) -> SearchStrategy[object]:
    """A strategy as it is, or one that drives a generator function at sizes up to `top`."""
    if isinstance(generator, SearchStrategy):
        return generator
    if not callable(generator):
        raise TypeError(f"{generator!r} is neither a function, a strategy nor a path")

    @strategies.composite
    def driven(draw: strategies.DrawFn) -> object:
        return generator(_HypothesisSource(draw), draw(strategies.integers(1, top)))

    return driven()


def examples(strategy: SearchStrategy[object], seed: str, count: int, home: Path) -> list[object]:
    found: list[object] = []
    _explore(strategy, seed, count, home, found.append)
    return found[:count]


def shrink(
    strategy: SearchStrategy[object],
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
        with contextlib.suppress(_StillFails, hypothesis.errors.Flaky):
            _explore(strategy, seed, count, home, test)
    except _Leave as leave:
        raise leave.__cause__ or leave from None


def _explore(
    strategy: SearchStrategy[object],
    seed: str,
    count: int,
    home: Path,
    test: Callable[[object], None],
) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),  # Not the one that `CI` would select.
        max_examples=count,
        database=None,
        deadline=None,
        phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
        suppress_health_check=list(hypothesis.HealthCheck),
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
