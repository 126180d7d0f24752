"""This module remembers what each design has scored at each size."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from propjudge._testdata.slowest.meter import Meter, Probe
from propjudge._testdata.slowest.spaces import Design, Space


class Scores:
    """A score is a cost or a count of steps. No input is run twice, whatever its design."""

    def __init__(self, space: Space, meter: Meter, score: Callable[[Probe], float | None]) -> None:
        self._space = space
        self._meter = meter
        self._score = score
        self._known: defaultdict[int, dict[Design, float | None]] = defaultdict(dict)
        self.by_input: dict[int, float | None] = {}
        self.lengths: dict[tuple[Design, int], int] = {}

    def of(self, design: Design, level: int) -> float | None:
        """Give None if the design has no valid input at this level, or if the program crashes."""
        known = self._known[level]
        if design not in known:
            self._meter.require_time()
            score = None
            if case := self._space.make(design, 2**-level):
                self.lengths[design, level] = len(case.text)
                if (key := hash(case.text)) not in self.by_input:
                    self.by_input[key] = self._score(Probe(case, self._space, design, level))
                score = self.by_input[key]
            known[design] = score
        return known[design]

    def designs_at(self, level: int) -> list[Design]:
        return list(self._known[level])

    def all_at(self, level: int) -> list[float]:
        return [score for score in self._known[level].values() if score is not None]

    def best_first(self, designs: Iterable[Design], level: int) -> list[Design]:
        """Keep one design for each score, the one with the fewest choices."""
        by_score: dict[float, Design] = {}
        for design in sorted(designs, key=lambda design: len(design.choices)):
            if (score := self.of(design, level)) is not None:
                by_score.setdefault(score, design)
        return [by_score[score] for score in sorted(by_score, reverse=True)]
