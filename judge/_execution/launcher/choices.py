"""This module records and replays what an unchanged Python generator takes from `random`.

Standard input holds `replay` and the choices to replay, or `seeds` and several seeds to run with
in turn. The last argument is the seed, which is put wherever an argument says SEED. At the end of
each run, the choices that it made are added to standard output between two MARKs.
"""

from __future__ import annotations

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MARK = b"\0propjudge choices\0"
SEED = "{seed}"
GAVE_UP = 97
MAX_RECORDED = 100_000
SIMPLE_CHOICES = 24
"""How many choices past the end of a replay are the simplest. Later ones are random, so that a
loop which retries until it gets a new value still ends."""

_FLOAT_STEPS = 1 << 53


def with_seed(arguments: list[str], seed: str) -> list[str]:
    """Give a generator's arguments. The seed comes last, unless they say where it goes."""
    if any(SEED in argument for argument in arguments):
        return [argument.replace(SEED, seed) for argument in arguments]
    return [*arguments, seed]


class Recorder:
    def __init__(self) -> None:
        import _random
        import random

        self._made: list[int] = []
        self._replayed: list[int] | None = None
        self._seed = ""
        self._zero = 0
        self._random: Any = random
        self._patch(random.Random, _random.Random)
        # These were bound to the originals when `random` was imported.
        for name in ("random", "getrandbits", "seed", "randrange", "sample"):
            setattr(random, name, getattr(self._random._inst, name))

    def runs(self, arguments: list[str]) -> Iterator[list[str]]:
        """The arguments of each run that standard input asks for."""
        kind, *words = os.read(0, os.fstat(0).st_size).decode().split() or [""]
        self._replayed = [int(word) for word in words] if kind == "replay" else None
        self._stdout = os.dup(1)  # The generator may close its own.
        for seed in words if kind == "seeds" else arguments[-1:]:
            self._made, self._seed = [], seed
            self._random.seed()
            yield with_seed(arguments[:-1], seed)

    def _patch(self, python_class: Any, c_class: Any) -> None:
        seed, randrange, bits = python_class.seed, python_class.randrange, c_class.getrandbits
        sample = python_class.sample

        def below(generator: Any, bound: int) -> int:
            # The same stream as the original, so that a seed gives what it gives without us.
            length = bound.bit_length()
            value = bits(generator, length)
            while value >= bound > 0:
                value = bits(generator, length)
            return self._choose(value, bound)

        def fraction(generator: Any) -> float:
            value = int(c_class.random(generator) * _FLOAT_STEPS)
            return self._choose(value, _FLOAT_STEPS) / _FLOAT_STEPS

        def in_range(generator: Any, start: Any, stop: Any = None, *step: Any, **named: Any) -> Any:
            if stop is not None and not step and not named and start < 0:
                self._zero = int(min(-start, stop - 1 - start))
            try:
                return randrange(generator, start, stop, *step, **named)
            finally:
                self._zero = 0

        def sampled(generator: Any, population: Any, *rest: Any, **named: Any) -> Any:
            if isinstance(population, range) and 0 in population:
                self._zero = population.index(0)
            try:
                return sample(generator, population, *rest, **named)
            finally:
                self._zero = 0

        def reseed(generator: Any, a: Any = None, version: int = 2) -> None:
            # A generator that seeds `random` from the clock, or never, becomes repeatable.
            if a is None or (_is_the_time(a) and str(a) not in sys.argv):
                a = self._seed = self._seed + "."
            seed(generator, a, version)

        python_class._randbelow = below
        python_class.random = fraction
        python_class.getrandbits = lambda generator, k: self._choose(bits(generator, k), 1 << k)
        python_class.randrange = in_range
        python_class.sample = sampled
        python_class.seed = reseed

    def _choose(self, value: int, bound: int) -> int:
        simplest = self._zero if self._zero < bound else 0
        index = len(self._made) // 3
        if self._replayed is not None:
            if index < len(self._replayed):
                value = min(self._replayed[index], bound - 1)
            elif index < len(self._replayed) + SIMPLE_CHOICES:
                value = simplest
            elif index >= min(MAX_RECORDED, 5000 + 4 * len(self._replayed)):
                os._exit(GAVE_UP)
        if index <= MAX_RECORDED:
            self._made += (value, bound, simplest)
        return value

    def report(self) -> None:
        made = self._made if len(self._made) <= 3 * MAX_RECORDED else []
        os.write(self._stdout, MARK + " ".join(map(hex, made)).encode() + MARK)


def _is_the_time(value: object) -> bool:
    """Say whether it is the present, in seconds or in a thousandth, millionth or billionth."""
    if not isinstance(value, (int, float)) or not 0 < value < 1e20:
        return False
    return any(abs(value / 1000**power - time.time()) < 5 for power in range(4))


if __name__ == "__main__":  # For interpreters that cannot be kept warm.
    import atexit
    import runpy

    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    recorder = Recorder()
    sys.argv[1:] = next(recorder.runs(sys.argv[1:]))
    atexit.register(recorder.report)
    runpy.run_path(sys.argv[0], run_name="__main__")
