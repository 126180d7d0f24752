"""One way down from a failing input. Passes propose inputs; this keeps each that is better."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.case import Input
from propjudge._judging.contestant import Attempt
from propjudge._judging.oracle import Oracle
from propjudge._model.errors import JudgeError
from propjudge._model.result import Verdict

_MOST_PAIRED = 6


class Descent:
    def __init__(
        self,
        start: Attempt,
        oracle: Oracle,
        failure_on: Callable[[Input], Attempt | None],
        tick: Callable[[], None],
    ) -> None:
        self.attempt = start
        self.oracle = oracle
        self.tick = tick
        """Raises an exception when it is time to stop. Passes call it in every loop."""
        self._failure_on = failure_on
        self._key = start.case.input.key

    @property
    def input(self) -> Input:
        return self.attempt.case.input

    @property
    def text(self) -> str:
        return self.input.text

    def consider(self, text: str) -> bool:
        """Move to this input if it is valid, smaller, and fails in the same way."""
        input = self.measure(text)
        return input is not None and self.consider_input(replace(input, family=self.input.family))

    def measure(self, text: str) -> Input | None:
        self.tick()
        try:
            return self.oracle.measure(text)
        except (InvalidInput, JudgeError):
            return None

    def consider_input(self, input: Input) -> bool:
        self.tick()
        if input.size > self.input.size:
            return False
        if input.size == self.input.size and self.attempt.verdict == Verdict.TLE:
            return False  # Each timeout takes seconds to see: too long to spend on simpler values.
        key = input.key
        if key >= self._key or (attempt := self._failure_on(input)) is None:
            return False
        self.attempt, self._key = attempt, key
        return True


def halves(length: int) -> Iterator[int]:
    """`length`, half of it, and so on down to 1."""
    while length > 0:
        yield length
        length = (length + 1) // 2 if length > 1 else 0


def lower(value: int, simplest: int, works: Callable[[int], bool]) -> None:
    """Try values from `simplest` toward `value`, and close in on the nearest that works."""
    sign = 1 if value > simplest else -1
    distance = abs(value - simplest)
    if any(works(simplest + sign * near) for near in range(min(distance, 4))):
        return
    failing, working = 3, distance
    if distance <= 4 or not any(works(value - sign * step) for step in (1, 2)):
        return
    while working - failing > 1:
        # Halving the digits first gets from a billion to a handful in a few tries.
        middle = (failing + working) // 2
        if working > 16 * failing:
            middle = 1 << (failing.bit_length() + working.bit_length()) // 2
        if works(simplest + sign * middle):
            working = middle
        else:
            failing = middle


def lower_in_step(distances: list[int], works: Callable[[list[int]], bool]) -> bool:
    """Lower two of these by the same amount, with all that equal them, as a sum would need."""

    def attempt(pair: tuple[int, int], least: int) -> bool:
        amount = pair[0] - least
        moved = works([value - amount if value in pair else value for value in distances])
        progress.append(moved)
        return moved

    progress: list[bool] = []
    large = sorted({distance for distance in distances if distance > 1})
    for pair in combinations(large, 2) if len(large) <= _MOST_PAIRED else ():
        lower(pair[0], 0, partial(attempt, pair))
        if any(progress):
            return True
    return False
