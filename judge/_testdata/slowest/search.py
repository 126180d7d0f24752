"""The search tries many designs on small inputs, and scales the costliest ones up.

It counts steps where it can, since a count is exact even for a tiny input. It then measures
larger inputs, for the work that a count misses. Only the program's own runs decide the result.
"""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from statistics import median

from propjudge._inputs.source import Source
from propjudge._testdata.scopes import Scope
from propjudge._testdata.slowest.breeding import offspring
from propjudge._testdata.slowest.growth import NOISE
from propjudge._testdata.slowest.meter import Finished, Meter, Probe
from propjudge._testdata.slowest.scores import Scores
from propjudge._testdata.slowest.spaces import Design, Space, given_inputs, spaces_of

_COUNTED_BYTES = 12_000
_MEASURED_BYTES = 200_000
_SLOW_START_FACTOR = 3
"""The start of a JVM hides more, so its inputs are this many times as long."""
_CHEAP_SECONDS = 0.05
_COUNTED_CLIMB = 250
_MEASURED_CLIMB = 30
_FRESH_STARTS = 20
_FINALISTS = 4
_FAR_ABOVE = 3
_ALMOST = 0.9
_IN_THE_RACE = 0.7
"""A design is scaled up no further once it costs less than this share of the best at that size."""


def search_costliest(meter: Meter, scope: Scope, seed: int, rounds: int | None = None) -> bool:
    """Leave the findings in the meter, and say whether every known worst case was tried.

    Spaces take turns, and each ends when it has nothing new.
    """
    searches = [_Search(meter, space, seed) for space in spaces_of(scope, seed)]
    with contextlib.suppress(Finished):
        for case in filter(scope.admits, given_inputs(scope)):
            meter.cost(Probe(case))
        for _ in itertools.zip_longest(*(each.turns(rounds) for each in searches)):
            pass
    # However soon the time ran out, a pass must rest on the largest size.
    for each in searches:
        each.finish()
    return all(each.has_screened for each in searches)


class _Search:
    def __init__(self, meter: Meter, space: Space, seed: int) -> None:
        self._meter = meter
        self._space = space
        self._source = Source(f"{seed}/climbing")
        self._starts = space.starts()
        self._costs = Scores(space, meter, meter.cost)
        self._steps = Scores(space, meter, meter.steps)
        self._scaled_up: set[Design] = set()
        self._lowest = max(0, int(math.log2(space.top)) - 1)
        self._plain = space.plainest or self._starts[0]
        self._level = self._lowest
        """Costs are compared at this level."""
        self.has_screened = False

    def turns(self, rounds: int | None) -> Iterator[None]:
        """Try the known worst cases, and then climb. Give way to other spaces after each stage."""
        self._open()
        yield
        if (level := self._counted_level()) is not None:
            self._screen_by_steps(level)
            yield
        for design in self._starts:
            if self._stands_out(design):
                self._scale_up([design])
        self.has_screened = True
        yield
        for number in itertools.islice(itertools.count(), rounds):
            inputs = len(self._costs.by_input) + len(self._steps.by_input)
            if level is not None:
                # Later rounds start afresh from a few designs, as one hill may hide a higher one.
                few = self._source.shuffled(self._starts)[:_FRESH_STARTS]
                self._climb_by_steps(few if number else self._starts, level)
                yield
            self._climb_by_cost()
            yield
            if inputs == len(self._costs.by_input) + len(self._steps.by_input):
                return

    def finish(self) -> None:
        """Run the most promising design at the largest size, unless that has been done."""
        meter, best = self._meter, self._meter.costliest
        if best is None or best.breaks_a_limit:
            return
        design = best.probe.design if best.probe.space is self._space else None
        tried = self._costs.designs_at(0)
        if design in tried or (design is None and tried):
            return
        probe = Probe(best.probe.case, self._space, design or self._plain).at(0)
        if probe and (trial := meter.run(probe)):
            meter.keep(trial)

    def _open(self) -> None:
        """Raise the plainest design from the least size to the largest."""
        meter = self._meter
        longest = _MEASURED_BYTES * (_SLOW_START_FACTOR if meter.runner.starts_slowly else 1)
        cheap = _CHEAP_SECONDS if meter.resource == "time" else math.inf
        self._level = self._cheap_level(self._costs, longest, cheap)
        self._scale_up([self._plain])

    def _cheap_level(self, scores: Scores, longest: int, cheap: float) -> int:
        """Find the largest size whose input is short, and costs little more than the least."""
        least = None
        for level in range(self._lowest, -1, -1):
            score = scores.of(self._plain, level)
            least = score if least is None else least
            is_dear = score is not None and least is not None and score > 1.5 * least + cheap
            if is_dear or scores.lengths.get((self._plain, level), 0) > longest:
                return min(self._lowest, level + 1)
        return 0

    def _counted_level(self) -> int | None:
        """Give None where counting tells nothing, or is no cheaper than measuring."""
        length = self._costs.lengths.get((self._plain, self._lowest), 0)
        if length > _COUNTED_BYTES or (counter := self._meter.counter) is None:
            return None
        level = self._cheap_level(self._steps, _COUNTED_BYTES, counter.cheap / 10)
        steps = self._steps.of(self._plain, level)
        return level if steps and steps < counter.most / 4 else None

    def _screen_by_steps(self, level: int) -> None:
        steps, counter = self._steps, self._meter.counter
        for design in self._starts:
            # A count that had to be stopped is slow to take, and no other can beat it.
            if counter and steps.of(design, level) == counter.most:
                self._scale_up([design])
        best, usual = steps.best_first(self._starts, level), median(steps.all_at(level))
        far_above = (d for d in best if (steps.of(d, level) or 0) > _FAR_ABOVE * usual)
        self._scale_up([self._simplest(steps, d, level) for d in list(far_above)[:_FINALISTS]])

    def _climb_by_steps(self, starts: Sequence[Design], level: int) -> None:
        steps, counter = self._steps, self._meter.counter
        assert counter
        best, effort = steps.best_first(starts, level), 0.0
        while best and effort < _COUNTED_CLIMB:
            child = offspring(self._source, self._space.options, best, self._starts)
            effort += 1 + (steps.of(child, level) or 0) / counter.cheap
            best = steps.best_first([*best[:_FRESH_STARTS], child], level)
        self._scale_up([self._simplest(steps, design, level) for design in best[:_FINALISTS]])

    def _climb_by_cost(self) -> None:
        costs, level = self._costs, self._level
        tried = costs.designs_at(level)
        for _ in range(_MEASURED_CLIMB):
            best = costs.best_first(tried, level) or self._starts
            tried.append(child := offspring(self._source, self._space.options, best, self._starts))
            if self._stands_out(child):
                self._scale_up([self._simplest(costs, child, level)])
        best = costs.best_first(tried, level)
        self._scale_up([design for design in best if design not in self._scaled_up][:_FINALISTS])

    def _stands_out(self, design: Design) -> bool:
        """Say whether it costs far more than is usual, and clearly more than any scaled up yet."""
        cost = self._costs.of(design, self._level)
        if cost is None:
            return False
        usual = median(self._costs.all_at(self._level))
        others = map(self._lasting_cost, self._scaled_up)
        return cost > max(1.5 * usual + NOISE[self._meter.resource], 1.3 * max(others, default=0))

    def _lasting_cost(self, design: Design) -> float:
        """A design whose cost did not last as it grew must not keep others from their turn."""
        costs = self._costs
        levels = (level for level in range(self._level + 1) if design in costs.designs_at(level))
        scaled_down = (
            (costs.of(design, level) or 0) / 2 ** (self._level - level) for level in levels
        )
        return min(scaled_down, default=0)

    def _simplest(self, scores: Scores, design: Design, level: int) -> Design:
        """Drop the choices that make no difference, so that the rest explain the cost."""
        enough = _ALMOST * (scores.of(design, level) or 0)
        for trait, _ in design.choices:
            simpler = design.with_choice(trait, None)
            design = simpler if (scores.of(simpler, level) or 0) >= enough else design
        return design

    def _scale_up(self, designs: Sequence[Design]) -> None:
        """Race the designs at four times the size again and again, and drop half each time."""
        designs = [design for design in dict.fromkeys(designs) if design not in self._scaled_up]
        self._scaled_up.update(designs)
        costs, level = self._costs, self._level
        while designs := costs.best_first(designs, level):
            cost = costs.of(designs[0], level) or 0
            if level == 0 or (
                level < self._level and cost < _IN_THE_RACE * max(costs.all_at(level))
            ):
                return
            is_hopeful = self._meter.share_of_limit(cost) > 1 / 16
            level = 0 if is_hopeful else max(0, level - 2)
            designs = designs[: 1 if level == 0 else -(-len(designs) // 2)]
            if level == 0 and costs.of(designs[0], 0) is None:
                costs.of(designs[0], 1)  # The largest input may be too large to make.
