"""This module finds the nearest input that passes, and the values that can change to no effect."""

import contextlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from propjudge._formats.data import Data
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.outcome import Outcome
from propjudge._judging.properties.determinism import Determinism
from propjudge._model.errors import JudgeError
from propjudge._model.explanation import Change, Explanation
from propjudge._model.text import storable
from propjudge._model.trust import Validity
from propjudge._shrinking.explaining.changes import changes_between, distance
from propjudge._shrinking.explaining.claims import Edit, Value, first_confirmed, free_values
from propjudge._shrinking.explaining.reshaping import lengthened, shortened, swapped
from propjudge._shrinking.explaining.trials import Effect, Trials
from propjudge._shrinking.explaining.values import values_by_format, values_by_sight
from propjudge._shrinking.passes.reductions import proposals
from propjudge._shrinking.reproducer import Reproducer

_MOST_CHARACTERS, _MOST_LINES = 2000, 100
_RESHAPED_OF_A_KIND = 40


def explain(
    failure: Outcome, reproducer: Reproducer, runs: float, validity: Validity
) -> Explanation | None:
    """Give None if the failure is not worth the runs, or nothing can tell a valid input."""
    text = failure.case.text
    if failure.unstable:
        return None
    if failure.broken_property and failure.broken_property.name == Determinism.name:
        return None  # Any input may pass by chance.
    if len(text) > _MOST_CHARACTERS or text.count("\n") > _MOST_LINES or storable(text) != text:
        return None
    if not (reproducer.parts.inputs.rejects_junk or reproducer.editing.interpreter):
        return None
    return _Explainer(failure, reproducer, runs).explanation(validity)


class _Explainer:
    def __init__(self, failure: Outcome, reproducer: Reproducer, runs: float) -> None:
        self._case, self._text = failure.case, failure.case.text
        self._parts = reproducer.parts
        self._interpreter = reproducer.editing.interpreter
        # The user's validator has the last word. A format then only suggests the edits.
        rules = None if self._parts.inputs.rejects_junk else self._interpreter
        self._trials = Trials(failure, reproducer, runs, rules)

    def explanation(self, validity: Validity) -> Explanation | None:
        trials, values = self._trials, self._values()
        nearest = (
            value.put(other, self._text)
            for rank in range(2)
            for value in values
            for other in value.alternatives[rank : rank + 1]
        )
        if not self._any_passes(nearest, 1 / 3):
            self._any_passes(self._reshaped, 2 / 3)
        free, finished = free_values(self._text, values, trials)
        passing = first_confirmed(self._changed_values(values), trials)
        if not passing and self._any_passes(self._reshaped, 1):
            changed = ((text, changes_between(self._text, text)) for text in self._reshaped)
            passing = first_confirmed(changed, trials)
        if not (passing or free):
            return None
        return Explanation(
            passing=passing, free=free, validity=validity, runs=trials.runs, finished=finished
        )

    @cached_property
    def _data(self) -> Data | None:
        with contextlib.suppress(InvalidInput, JudgeError):
            return self._interpreter.data_of(self._case) if self._interpreter else None
        return None

    def _values(self) -> list[Value]:
        if self._interpreter and self._data:
            return list(values_by_format(self._text, self._interpreter.schema, self._data))
        return list(values_by_sight(self._text))

    @cached_property
    def _reshaped(self) -> list[str]:
        """These are in canonical form, and the nearest comes first."""
        text = self._text
        kinds = [iter([text]), swapped(text), lengthened(text), proposals(self._parts, self._case)]
        if self._interpreter and self._data:
            kinds.insert(1, shortened(self._interpreter, self._data))
        edits: list[str] = []
        for kind in kinds:
            with contextlib.suppress(JudgeError):  # The shrinker has told of a fault in `reduce`.
                edits += islice(kind, _RESHAPED_OF_A_KIND)
        cases = map(self._trials.parse, dict.fromkeys(edits))
        texts = dict.fromkeys(case.text for case in cases if case and case.text != text)
        return sorted(texts, key=lambda new: distance(text, new, changes_between(text, new)))

    def _any_passes(self, texts: Iterable[str], share: float) -> bool:
        trials = self._trials
        affordable = (text for text in texts if trials.can_afford(text, share))
        return Effect.CURED in map(trials.effect_of, affordable)

    def _changed_values(self, values: list[Value]) -> Iterator[Edit]:
        """Give each input that differs in one value, with the least changes first."""
        edits = ((r, v, other) for v in values for r, other in enumerate(v.alternatives))
        for _, value, other in sorted(edits, key=lambda edit: edit[0]):
            change = Change(
                old=(value.start, value.end), new=(value.start, value.start + len(other))
            )
            yield value.put(other, self._text), (change,)
