"""This module measures one design at several sizes, to show how its cost grows."""

import math
from dataclasses import replace

from propjudge._model.slowest import Growth
from propjudge._search.deadline import Deadline
from propjudge._testdata.slowest.growth import fitted
from propjudge._testdata.slowest.meter import Meter, Trial

_LEVELS = 9
_REPEATED_SECONDS = 0.1
"""A quicker run is done twice, and the lower cost counts, since noise only adds."""


def growth_of(
    meter: Meter, found: Trial, max_size: int | None, deadline: Deadline
) -> Growth | None:
    """Give None if the input has no design, or no size that changes."""
    probe, space = found.probe, found.probe.space
    if space is None or space.top < 2:
        return None
    lowest = int(math.log2(space.top))
    trials: dict[float, Trial] = {} if found.outcome.fault else {probe.level: found}
    levels = sorted({lowest, *range(min(lowest, _LEVELS) + 1)}, reverse=True)
    for level in levels:
        if level not in trials and not _measure(meter, found, level, trials, deadline):
            break
    largest = probe.at(0) if probe.level else probe
    sizes = largest.case.sizes if largest else {}
    growth = _of_trials(meter, trials, sizes, max_size)
    if growth and growth.points and growth.exponent is None:
        # Steep growth leaves few runs between the noise and the limit.
        has_room = meter.share_of_limit(growth.points[-1][1]) < 1 / 3
        for level in [min(trials) + step for step in (1.5, 0.5, *[-0.5] * has_room)]:
            if level > 0 and level not in trials:
                _measure(meter, found, level, trials, deadline)
        growth = _of_trials(meter, trials, sizes, max_size)
    return growth


def _measure(
    meter: Meter, found: Trial, level: float, trials: dict[float, Trial], deadline: Deadline
) -> bool:
    """Add the trial at this level. Say whether the next larger one may fit within the limits."""
    if deadline.expired or (found.outcome.fault and level <= found.probe.level):
        return False
    probe = found.probe.at(level)
    if probe is None or (trial := meter.run(probe, fresh=True)) is None:
        return True
    if trial.outcome.usage.cpu < _REPEATED_SECONDS and not trial.outcome.fault:
        again = meter.run(probe, fresh=True) or trial
        trial = min(trial, again, key=lambda each: meter.cost_of(each.outcome))
    if not meter.has_broken_a_limit:
        meter.keep(trial)  # A smaller input can cost more.
    if trial.outcome.fault:
        return not trial.breaks_a_limit
    trials[level] = trial
    return not found.outcome.fault or trial.outcome.usage.cpu < trial.outcome.run.limits.time / 4


def _of_trials(
    meter: Meter, trials: dict[float, Trial], largest: dict[str, int], max_size: int | None
) -> Growth | None:
    cases = [trials[level].probe.case for level in sorted(trials)]
    grown = [name for name in largest if len({case.sizes.get(name) for case in cases[:3]}) > 1]
    if not grown:
        return None
    problem = meter.parts.problem
    own = problem.sized_by or (next(iter(largest)) if problem.measure else None)
    measure = own if own in grown else max(grown, key=largest.__getitem__)
    assert measure
    points = {t.probe.case.sizes[measure]: meter.cost_of(t.outcome) for t in trials.values()}
    growth = Growth(
        measure=measure,
        points=tuple(sorted(point for point in points.items() if point[0] > 0)),
        largest_size=largest[measure],
        along_with=tuple(name for name in grown if name != measure),
    )
    if max_size and largest[measure] >= max_size:
        growth = replace(growth, largest_size=problem.limits.get(measure, (0, None))[1])
    return fitted(growth, meter.resource)
