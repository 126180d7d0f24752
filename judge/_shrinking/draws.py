"""Shrinking a generator's draws and not its output, so every candidate is one it can make."""

from collections.abc import Iterator
from dataclasses import replace

from propjudge._inputs.source import Source
from propjudge._shrinking.counts import FINE, without_elements
from propjudge._shrinking.descent import Descent, halves, lower, lower_in_step
from propjudge._shrinking.tape import Draw, Replay, Take

_HEADER = 6
"""In a longer tape, counts are looked for among this many draws at its start."""
_RESAMPLES = 90


class DrawShrinker:
    def __init__(self, descent: Descent, first: Take, replay: Replay) -> None:
        self._descent = descent
        self._take = first
        self._replay = replay
        self._lengths: dict[int, int | None] = {}
        """How many draws the generator took, for each tape that has been tried."""

    def run(self) -> None:
        before = None
        while before != self._descent.text:
            before = self._descent.text
            self._lower_counts()
            self._simplify_runs()
            if self._descent.text == before:
                self._resample()
            self._delete_runs()
            self._lower_values()

    def _try(self, values: list[int]) -> bool:
        self._descent.tick()
        key = hash(tuple(values))
        if key in self._lengths:
            return False
        take = self._replay(values)
        self._lengths[key] = len(take.draws) if take else None
        if not take or not take.draws or not (input := self._descent.measure(take.text)):
            return False
        current = self._descent.input
        tidier = input.text == current.text and len(take.draws) < len(self._take.draws)
        if tidier or self._descent.consider_input(replace(input, family=current.family)):
            self._take = take
            return True
        return False

    def _with(self, index: int, value: int) -> list[int]:
        values = self._take.values
        values[index] = value
        return values

    def _width(self, index: int) -> int:
        """How many fewer draws follow if this one is one lower. Above zero, it is a count."""
        length = len(self._take.draws)
        if index >= length or self._take.draws[index].value == 0:
            return 0
        values = self._with(index, self._take.draws[index].value - 1)
        self._try(values)
        return length - (self._lengths[hash(tuple(values))] or length)

    def _possible_counts(self) -> Iterator[int]:
        """The first draws, and each later one that is unlike those next to it."""
        index = 0
        while index < len(draws := self._take.draws) and index < 4 * FINE:
            neighbours = [draw.bound for draw in draws[max(0, index - 2) : index + 3]]
            if index < _HEADER or neighbours.count(draws[index].bound) == 1:
                yield index
            index += 1

    def _lower_counts(self) -> None:
        for index in self._possible_counts():
            if self._width(index) <= 0 or index >= len(self._take.draws):
                continue
            self._lower(index, 0)
            while (width := self._width(index)) > 0 and any(
                map(self._try, without_elements(self._take.draws, index, width))
            ):
                pass

    def _simplify_runs(self) -> None:
        for size in halves(len(self._take.draws)):
            if size < max(2, len(self._take.draws) // 32):
                return
            for start in range(0, len(self._take.draws), size):
                # The first draws are mostly counts, which have their own pass.
                start, draws = max(start, 1), self._take.draws
                simple = [draw.simplest for draw in draws[start : start + size]]
                values = self._take.values
                self._try(values[:start] + simple + values[start + size :])

    def _delete_runs(self) -> None:
        """For loops that go on by chance, and for draws that a retry loop threw away."""
        for size in (4, 2, 1):
            start = 0
            while start + size <= len(values := self._take.values) <= FINE:
                if not self._try(values[:start] + values[start + size :]):
                    start += 1

    def _lower_values(self) -> None:
        draws = self._take.draws
        if len(draws) > 4 * FINE:
            return
        # Values that matter only by their order go to the smallest with that order.
        for bound in dict.fromkeys(draw.bound for draw in draws):
            draws = self._take.draws
            alike = sorted({draw.value for draw in draws if draw.bound == bound})
            if len(alike) > 1:
                zero = next(draw.simplest for draw in draws if draw.bound == bound)
                zero -= sum(value < zero for value in alike)
                self._try([zero + alike.index(v) if b == bound else v for v, b, _ in draws])
        for draw in dict.fromkeys(self._take.draws):
            places = [i for i, other in enumerate(self._take.draws) if other.value == draw.value]
            alike = [i for i in places if self._take.draws[i] == draw]
            for group in (places, alike):
                if len(group) > 1 and max(group) < len(self._take.draws):
                    self._lower_all(group)
        for index in range(len(self._take.draws)):
            if index < len(self._take.draws):
                self._lower(index, self._take.draws[index].simplest)
        self._lower_pairs()
        self._reorder()

    def _lower(self, index: int, simplest: int) -> None:
        values = self._take.values
        before, after = values[:index], values[index + 1 :]
        lower(values[index], simplest, lambda value: self._try([*before, value, *after]))

    def _lower_all(self, places: list[int]) -> None:
        values, draw = self._take.values, self._take.draws[places[0]]

        def works(new: int) -> bool:
            return self._try([new if i in places else old for i, old in enumerate(values)])

        lower(draw.value, draw.simplest, works)

    def _lower_pairs(self) -> None:
        zeros = [draw.simplest for draw in self._take.draws]

        def works(distances: list[int]) -> bool:
            return self._try([zero + far for zero, far in zip(zeros, distances, strict=True)])

        lower_in_step([draw.value - draw.simplest for draw in self._take.draws], works)

    def _reorder(self) -> None:
        """The simplest draws need not make the simplest text: `shuffle` is at rest at the top."""
        index = 0
        while index < len(draws := self._take.draws) <= FINE:
            if draws[index].bound <= FINE:
                self._try(self._with(index, draws[index].bound - 1))
            values = self._take.values
            if index + 1 < len(values):
                values[index : index + 2] = values[index + 1], values[index]
                self._try(values)
            index += 1

    def _resample(self) -> None:
        """Lower a count and draw the rest anew, which gets past what no small edit can."""
        counts = [index for index in self._possible_counts() if self._width(index) > 0]
        source = Source(self._descent.text)
        for _ in range(_RESAMPLES if counts else 0):
            draws = self._take.draws
            index = source.choice(counts)
            if index >= len(draws) or not draws[index].value:
                continue
            spread = source.choice((0, 0, 2, 4))
            values = [
                draw.value if i in counts or i < index else _redrawn(draw, spread, source)
                for i, draw in enumerate(draws)
            ]
            count = draws[index].value
            values[index] = source.choice((count - 1, source.integer(0, min(count - 1, 8))))
            if self._try(values):
                return


def _redrawn(draw: Draw, spread: int, source: Source) -> int:
    """With a `spread`, wide ranges give values near the simplest, and so many ties."""
    if spread and draw.bound > 4 * spread:
        return source.integer(max(0, draw.simplest - spread), draw.simplest + spread)
    return source.integer(0, draw.bound - 1)
