"""A built-in property says that some rearrangement of the input leaves the output as it is."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import TYPE_CHECKING

from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._model.case import Case
from propjudge._model.text import digest
from propjudge._parts.checkers import BuiltInChecker

if TYPE_CHECKING:
    from propjudge._formats.symmetries.symmetry import Symmetry


class Symmetric(Property):
    def __init__(self, name: str, symmetry: Symmetry) -> None:
        self.name = name
        self.description = f"{symmetry.edit} did not change the output"
        self.caveat = symmetry.caveat
        self._symmetry = symmetry

    def check(self, trial: Trial) -> str | None:
        """A program is blamed only if it breaks the symmetry however the format is read."""
        if (message := self._breach(trial)) is None:
            return None
        for name, symmetry in self._symmetry.other_readings.items():
            reading = Symmetric(name, symmetry)
            with contextlib.suppress(NotApplicable):
                if reading._breach(replace(trial, runs=[])) is None:
                    trial.kept_instead = reading
                    return None
        return message

    def _breach(self, trial: Trial) -> str | None:
        seen, seed = {trial.case.text}, digest(trial.case.text)
        for label, data in self._symmetry.related(trial.data, seed, all_swaps=trial.is_thorough):
            case = trial.edited(data)
            if case is None or case.text in seen:
                continue
            seen.add(case.text)
            if change := _change(trial, case, trial.run(case, label)):
                return f"{self._symmetry.edit} changes the output: {change}"
            trial.runs.clear()
            if not trial.is_thorough:
                break
        if len(seen) == 1:
            raise NotApplicable(f"{self._symmetry.edit} gave no other valid input")
        return None


def _change(trial: Trial, related: Case, output: str) -> str | None:
    checker = trial.parts.checker_for(trial.case.group)
    change = trial.change_to(output)
    if change is None or isinstance(checker, BuiltInChecker):
        return change
    # An output may hold a witness, such as a path, that fits only one of the two inputs.
    said = [checker.opinion(each.text, output, trial.output) for each in (trial.case, related)]
    if any(feedback and feedback.accepted for feedback in said):
        return None
    if not (said[0] and said[1]):
        raise NotApplicable("the checker cannot compare the two outputs")
    return f"the checker rejects the output, given the first as the answer: {said[1].message}"
