"""This module records a generator's random choices, and replays it on other choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from propjudge._execution.launcher.choices import MAX_RECORDED, SIMPLE_CHOICES
from propjudge._inputs.source import Source
from propjudge._model.errors import JudgeError


class Choice(NamedTuple):
    """A choice is a value from 0 to just below its bound. It shrinks toward `simplest`."""

    value: int
    bound: int
    simplest: int


@dataclass(frozen=True)
class Recording:
    """A recording holds the choices that a generator made, and the text that came of them."""

    text: str
    choices: list[Choice]

    @property
    def values(self) -> list[int]:
        return [choice.value for choice in self.choices]


def pack(choices: Sequence[Choice]) -> bytes:
    """Write choices as `launcher.choices` does, which is how a case keeps them."""
    return " ".join(
        f"{value:x} {bound:x} {simplest:x}" for value, bound, simplest in choices
    ).encode()


def unpack(packed: bytes) -> list[Choice]:
    numbers = [int(word, 16) for word in packed.split()]
    return list(map(Choice, numbers[::3], numbers[1::3], numbers[2::3]))


class RecordingSource(Source):
    """This does for generator functions what `launcher.choices` does for Python programs."""

    def __init__(self, seed: str, replayed: Sequence[int] | None = None) -> None:
        super().__init__(seed)
        self._replayed = replayed
        self.choices: list[Choice] = []

    def _below(self, bound: int, simplest: int) -> int:
        value, index = super()._below(bound, simplest), len(self.choices)
        if self._replayed is not None:
            if index < len(self._replayed):
                value = min(self._replayed[index], bound - 1)
            elif index < len(self._replayed) + SIMPLE_CHOICES:
                value = simplest
            elif index > 10 * MAX_RECORDED:
                raise JudgeError("the generator never ends on these choices")
        self.choices.append(Choice(value, bound, simplest))
        return value
