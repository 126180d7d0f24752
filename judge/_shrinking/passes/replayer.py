"""A replayer runs a generator on changed choices, so every candidate is one that it can make."""

from collections.abc import Callable, Iterator

from propjudge._inputs.recording import Choice, Recording, pack
from propjudge._model.case import Case, Recipe
from propjudge._parts.generators import Generator
from propjudge._shrinking.scheduler import Pass, Steps, generated_case
from propjudge._shrinking.state import ShrinkState

_EFFORT_WHEN_OVERTAKEN = 3
"""Once another pass has got further than the generator's case, only a bold change to the choices
can still gain. Each pass tries its boldest first, and gets this much effort for them."""


class Replayer:
    def __init__(
        self, state: ShrinkState, generator: Generator, recipe: Recipe, recording: Recording
    ) -> None:
        self.subject: Case = state.generated
        self._state = state
        self._generator = generator
        self._recipe = recipe
        self._recording = recording
        self._lengths: dict[int, int | None] = {}
        """This says how many choices the generator made, for each list of values tried."""

    @property
    def choices(self) -> list[Choice]:
        return self._recording.choices

    @property
    def values(self) -> list[int]:
        """Give a new list of the choices' values."""
        return self._recording.values

    @property
    def text(self) -> str:
        return self._recording.text

    def with_value(self, index: int, value: int) -> list[int]:
        values = self.values
        values[index] = value
        return values

    def try_values(self, values: list[int]) -> bool:
        """Replay these values, and move to them if what they make is a smaller failure."""
        state, key = self._state, hash(tuple(values))
        if key in self._lengths:
            return False
        made = self._generator.replay(self._recipe, values)
        self._lengths[key] = len(made.choices) if made else None
        if not made or not made.choices:
            state.reproducer.effort += state.reproducer.effort_of_run(self.text)
            return False
        tidier = made.text == self.text and len(made.choices) < len(self.choices)
        if tidier or state.try_text(made.text, recipe=self._recipe, choices=pack(made.choices)):
            self._recording, self.subject = made, state.generated
            return True
        return False

    def width(self, index: int) -> int:
        """Say how many fewer choices follow if this one is one lower. A count has some width."""
        length = len(self.choices)
        if index >= length or self.choices[index].value == 0:
            return 0
        values = self.with_value(index, self.choices[index].value - 1)
        self.try_values(values)
        return length - (self._lengths[hash(tuple(values))] or length)


def replaying(*changes: Callable[[Replayer], Iterator[object]]) -> list[Pass]:
    """Make a pass of each way to change choices. The passes share what they have replayed."""
    replayers: dict[ShrinkState, Replayer] = {}

    def replayer_for(state: ShrinkState) -> Replayer | None:
        if state in replayers and replayers[state].subject is state.generated:
            return replayers[state]
        if (recipe := state.generated.recipe) is None:
            return None
        generator = state.reproducer.parts.generators[recipe.family]
        if (recording := generator.recording(state.generated)) is None:
            return None
        replayers[state] = Replayer(state, generator, recipe, recording)
        return replayers[state]

    def as_pass(change: Callable[[Replayer], Iterator[object]]) -> Pass:
        def steps(state: ShrinkState) -> Steps:
            enough = state.reproducer.effort + _EFFORT_WHEN_OVERTAKEN
            replayer = replayer_for(state)
            for step in change(replayer) if replayer else ():
                yield step
                if state.generated is not state.case and state.reproducer.effort > enough:
                    return

        return Pass("shrinking the generator's random choices", steps, generated_case)

    return list(map(as_pass, changes))
