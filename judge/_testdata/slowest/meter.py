"""A meter runs a program on the inputs of a search, and keeps the runs that matter."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from propjudge._judging.confirming import confirm
from propjudge._judging.outcome import Outcome
from propjudge._judging.runner import SubmissionRunner
from propjudge._model.case import Case
from propjudge._model.errors import TooSlow
from propjudge._model.result import Verdict
from propjudge._model.slowest import Resource
from propjudge._parts.parts import Parts
from propjudge._search.stats import SearchStats, TotalStats
from propjudge._testdata.slowest.counting import StepCounter
from propjudge._testdata.slowest.growth import NOISE
from propjudge._testdata.slowest.spaces import Design, Space

_LONG_BYTES = 200_000
"""A warm start saves little on a longer input, and a costly one would be run again anyway."""
_MOST_CRASHES = 40
"""A program that has crashed this often, and more often than not, has little else to show."""


class Finished(Exception):
    """The search is over: a limit is broken, or its time or its runs are spent."""


@dataclass(frozen=True)
class Probe:
    """A probe is an input, with what it takes to make the same design at another size."""

    case: Case
    space: Space | None = None
    design: Design = field(default_factory=Design)
    level: float = 0
    """The input has the largest size, halved this many times."""

    def at(self, level: float) -> "Probe | None":
        case = self.space.make(self.design, 2**-level) if self.space else None
        return replace(self, case=case, level=level) if case else None


@dataclass(frozen=True)
class Trial:
    probe: Probe
    outcome: Outcome

    @property
    def breaks_a_limit(self) -> bool:
        return self.outcome.ran_out_of_time or self.outcome.verdict == Verdict.MLE


@dataclass
class Meter:
    runner: SubmissionRunner
    parts: Parts
    resource: Resource
    build_counter: Callable[[], StepCounter | None]
    goes_on: Callable[["Meter"], bool] = lambda _: True
    """This is asked before each run."""
    relaxed: bool = False
    """If so, only a clear excess breaks a limit, and the caller is to confirm it."""

    costliest: Trial | None = None
    crash: Trial | None = None
    """This is the shortest input with any other fault, which has yet to be confirmed."""
    stats: TotalStats = field(default_factory=TotalStats)
    _crashes: int = 0

    def __post_init__(self) -> None:
        self.runner.sanitizers.turn_off()

    @cached_property
    def counter(self) -> StepCounter | None:
        return self.build_counter() if self.resource == "time" else None

    def close(self) -> None:
        if counter := vars(self).get("counter"):
            counter.runner.close()

    def cost_of(self, outcome: Outcome) -> float:
        return outcome.usage.cpu if self.resource == "time" else outcome.usage.memory

    def share_of_limit(self, cost: float) -> float:
        trial = self.costliest or self.crash
        assert trial
        limits = trial.outcome.run.limits
        return cost / (limits.time if self.resource == "time" else limits.memory)

    def steps(self, probe: Probe) -> float | None:
        """Count the steps. Where that fails, the program itself shows whether it crashes."""
        self.require_time()
        assert self.counter
        if (case := self._ready(probe.case)) is None:
            return None
        if (steps := self.counter.steps(case)) is None:
            self.cost(probe)
            return None
        family = probe.space.name if probe.space else case.label
        counted = SearchStats(cases=1, hashes=[hash(case.text)])
        counted.families[family] += 1
        self.stats.merge(counted)
        return steps

    def cost(self, probe: Probe) -> float | None:
        """Measure the cost, or give None for a crash. A broken limit ends the search."""
        self.require_time()
        cost = self.keep(trial) if (trial := self.run(probe)) else None
        if self.has_broken_a_limit or self._mostly_crashes:
            raise Finished
        return cost

    def keep(self, trial: Trial) -> float | None:
        """Keep the trial if it is the costliest or a crash. Give its cost unless it is a crash."""
        if trial.breaks_a_limit:
            trial = self._confirmed(trial)
        if trial.outcome.fault and not trial.breaks_a_limit:
            self._note_crash(trial)
            return None
        if self.costliest is None or trial.breaks_a_limit or self._beats(trial, self.costliest):
            self.costliest = trial
        return self.cost_of(trial.outcome)

    def _beats(self, trial: Trial, best: Trial) -> bool:
        """Of two inputs whose costs cannot be told apart, the longer is the better test."""
        more = self.cost_of(trial.outcome) - self.cost_of(best.outcome)
        if abs(more) > NOISE[self.resource] / 4:
            return more > 0
        return len(trial.probe.case.text) > len(best.probe.case.text)

    @property
    def has_broken_a_limit(self) -> bool:
        return bool(self.costliest and self.costliest.breaks_a_limit)

    @property
    def _mostly_crashes(self) -> bool:
        return self._crashes >= _MOST_CRASHES and 2 * self._crashes > self.stats.cases

    def run(self, probe: Probe, *, fresh: bool = False) -> Trial | None:
        if (case := self._ready(probe.case)) is None:
            return None
        fresh |= probe.level == 0 and len(case.text) > _LONG_BYTES
        outcome = self.runner.evaluate(case, fresh=fresh, relaxed=self.relaxed)
        family = probe.space.name if probe.space else case.label
        stats = SearchStats()
        stats.add(replace(outcome, case=replace(case, name=family, scale=None)))
        self.stats.merge(stats)
        return Trial(probe, outcome)

    def require_time(self) -> None:
        if not self.goes_on(self):
            raise Finished

    def _ready(self, case: Case) -> Case | None:
        """Only an interactive problem needs an answer, and only its checker needs a real one."""
        if (interaction := self.parts.interaction) is None:
            return case
        try:
            solvers = self.parts.solvers
            return solvers.answer_quickly(case) if interaction.checker else replace(case, answer="")
        except TooSlow:
            return None

    def _confirmed(self, trial: Trial) -> Trial:
        """Prefer the largest input of the design, since that breaks a faster judge's limit too."""
        probe = trial.probe.at(0) if trial.probe.level else None
        largest = self.run(probe) if probe else None
        trial = largest if largest and largest.breaks_a_limit else trial
        return (
            trial if self.relaxed else replace(trial, outcome=confirm(self.runner, trial.outcome))
        )

    def _note_crash(self, trial: Trial) -> None:
        if self.crash is None or len(trial.probe.case.text) < len(self.crash.probe.case.text):
            self.crash = trial
        self._crashes += 1
