"""The scheduler shares the budget among the passes, so that none can starve another.

The passes run in the order of the list, and start from the top whenever the failure gets smaller.
But a pass that uses up a whole turn's effort moves behind those that have used less, until the
failure has become much smaller. Effort is counted, not timed, so a seed always leads to the same
counterexample.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field

from propjudge._model.case import Case
from propjudge._model.errors import JudgeError
from propjudge._search.deadline import Deadline
from propjudge._shrinking.reproducer import effort_of_size
from propjudge._shrinking.state import ShrinkState

Steps = Generator[object, None, None]
"""A pass yields after each candidate, or each block of them. It may be paused at any of these."""

TURN = 200
"""A turn lasts for this much effort, which is a second or less on a small case."""
_FEWEST_RUNS = 12
"""On a large case, a turn lasts for this many runs, since a pass seldom gains at its first try."""
_LONGEST_TURN = 1 / 5
"""Effort cannot see that a program is slow, so a turn also ends after this share of the budget."""
_MUCH_SMALLER = 7 / 8


def current_case(state: ShrinkState) -> Case:
    return state.case


def generated_case(state: ShrinkState) -> Case:
    return state.generated


@dataclass(frozen=True, eq=False)
class Pass:
    method: str
    """The result names the pass in these words, which related passes share."""
    steps: Callable[[ShrinkState], Steps]
    subject: Callable[[ShrinkState], Case] = current_case
    """The pass works on this case, and starts again whenever it changes."""
    weight: int = 1
    """Each turn that the pass uses up counts as this many. A pass that seldom gains has more."""


@dataclass
class _Progress:
    """This is how far one pass has got."""

    turns: float = 0.0
    laps: int = 0
    """It has run to its end this many times at the present size."""
    steps: Steps | None = None
    started_on: Case | None = None
    paused_on: Case | None = None
    finished_on: Case | None = None

    def close(self) -> None:
        if self.steps:
            self.steps.close()
        self.steps = None


@dataclass
class Scheduler:
    deadline: Deadline
    used: dict[str, None] = field(default_factory=dict)
    """These methods have tried a candidate, in this order."""
    gainful: set[str] = field(default_factory=set)
    errors: dict[Pass, JudgeError] = field(default_factory=dict)
    """A pass that meets a fault in the problem's own code is left out from then on."""

    def run(self, passes: Sequence[Pass], state: ShrinkState) -> Steps:
        """Yield after each step of any pass, until no pass has anything left to try."""
        progress = {each: _Progress() for each in passes}
        sizes, milestone = state.case.sizes, state.case.size

        def rank(each: Pass) -> tuple[int, int, int]:
            return int(progress[each].turns) * each.weight, each.weight, progress[each].laps

        def pending() -> Iterator[Pass]:
            unfinished = (p for p in passes if progress[p].finished_on is not p.subject(state))
            return (each for each in unfinished if each not in self.errors)

        try:
            while chosen := min(pending(), key=rank, default=None):
                yield from self._turn(chosen, progress[chosen], state)
                if state.case.sizes != sizes:
                    sizes = state.case.sizes
                    for own in progress.values():
                        own.laps = 0
                if state.case.size < milestone * _MUCH_SMALLER:
                    milestone = state.case.size
                    for own in progress.values():
                        own.turns = 0.0
        finally:
            for own in progress.values():
                own.close()

    def _turn(self, chosen: Pass, own: _Progress, state: ShrinkState) -> Steps:
        if own.steps is None or own.paused_on is not chosen.subject(state):
            own.close()
            own.steps, own.started_on = chosen.steps(state), chosen.subject(state)
        before, effort_before = state.case, state.reproducer.effort
        turn = max(TURN, _FEWEST_RUNS * effort_of_size(state.case.text))
        time_is_up = self.deadline.elapsed + _LONGEST_TURN * self.deadline.seconds
        try:
            for _ in own.steps:
                self.used[chosen.method] = None
                yield None
                if self.deadline.elapsed > time_is_up:
                    own.turns += 1
                    break
                if state.reproducer.effort - effort_before >= turn:
                    break
            else:
                own.steps, own.finished_on = None, own.started_on
                own.laps += 1
        except JudgeError as error:
            self.errors[chosen] = error
        own.turns += (state.reproducer.effort - effort_before) / turn
        own.paused_on = chosen.subject(state)
        if state.case is not before:
            self.gainful.add(chosen.method)
