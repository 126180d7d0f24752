"""What a generator drew, and running it again on other draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from propjudge._execution.launcher.choices import MAX_RECORDED, SIMPLE_DRAWS
from propjudge._inputs.source import Source
from propjudge._judging.case import Input
from propjudge._model.errors import JudgeError
from propjudge._search.maker import Maker, script_seed


class Draw(NamedTuple):
    value: int
    bound: int
    simplest: int


@dataclass(frozen=True)
class Take:
    """What a generator drew, and what it made of that."""

    text: str
    draws: list[Draw]

    @property
    def values(self) -> list[int]:
        return [draw.value for draw in self.draws]


Replay = Callable[[Sequence[int]], Take | None]


def recording(maker: Maker, input: Input) -> tuple[Take, Replay] | None:
    """The draws behind a generated input, and a way to run its generator on other draws."""
    if (recipe := input.recipe) is None:
        return None
    script = maker.script(recipe)

    def replay(values: Sequence[int] | None) -> Take | None:
        if script:
            made = maker.oracle.scripts.replay(script, script_seed(recipe), values or ())
            return Take(made[0], _parse(made[1])) if made else None
        source = _Recorder(recipe.seed, values)
        try:
            return Take(maker.call(recipe, source), source.draws)
        except JudgeError:
            return None

    first = Take(input.text, _parse(input.draws)) if script else replay(None)
    return (first, replay) if first and first.draws else None


def _parse(record: bytes) -> list[Draw]:
    numbers = [int(word, 16) for word in record.split()]
    return list(map(Draw, numbers[::3], numbers[1::3], numbers[2::3]))


class _Recorder(Source):
    """For generator functions, what `launcher.draws` is for scripts."""

    def __init__(self, seed: str, replayed: Sequence[int] | None) -> None:
        super().__init__(seed)
        self._replayed = replayed
        self.draws: list[Draw] = []

    def _below(self, bound: int, simplest: int) -> int:
        value, index = super()._below(bound, simplest), len(self.draws)
        if self._replayed is not None:
            if index < len(self._replayed):
                value = min(self._replayed[index], bound - 1)
            elif index < len(self._replayed) + SIMPLE_DRAWS:
                value = simplest
            elif index > 10 * MAX_RECORDED:
                raise JudgeError("the generator never ends on these draws")
        self.draws.append(Draw(value, bound, simplest))
        return value
