"""A stated property may be false. Right answers show that: the reference's, or the samples'."""

import contextlib
import math
from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._judging.properties.functions import CrashedOnOutput, StatedFunction
from propjudge._judging.properties.symmetric import Symmetric
from propjudge._judging.properties.trial import NotApplicable, Property, Trial
from propjudge._model.case import Case
from propjudge._model.errors import JudgeError, TooSlow
from propjudge._parts.functions import PartFunction
from propjudge._parts.properties import StatedProperty

_SMALL_CHARACTERS = 1000
_HURRIED_SECONDS = 0.5
_MOST_QUOTED = 200
_UNCONFIRMED = "this verdict rests on the claim that every right program keeps {name}"


def as_property(stated: StatedProperty) -> Property:
    name, meaning = stated
    return (
        StatedFunction(name, meaning)
        if isinstance(meaning, PartFunction)
        else Symmetric(name, meaning)
    )


def broken_by(stated: Property, trial: Trial) -> tuple[str | None, tuple[str, ...]]:
    """Say how the submission breaks the property, if it does, and what that leaves open."""
    try:
        message = stated.check(trial)
    except CrashedOnOutput as crash:
        if not _is_kept_by_the_reference(stated, trial):
            raise
        return f"an output cannot be read, though the reference's can: {crash.cause}", ()
    if message is None or _is_kept_by_the_reference(stated, trial):
        return message, ()
    _require_that_the_samples_keep(stated, trial)
    caveat = stated.caveat and f". That is false if {stated.caveat}"
    return message, (_UNCONFIRMED.format(name=stated.name) + caveat,)


def broken_unlike_the_reference(assumed: Property, trial: Trial) -> str | None:
    """Nobody has claimed this property, so it is no error if the reference breaks it too."""
    if message := assumed.check(trial):
        try:
            _is_kept_by_the_reference(assumed, trial)
        except JudgeError:
            raise NotApplicable from None
    return message


def _is_kept_by_the_reference(stated: Property, trial: Trial) -> bool:
    """Say whether the reference is seen to keep it here. Raise JudgeError if it breaks it."""
    case, solvers = trial.case, trial.parts.solvers
    has_answered = case.answer is not None and not case.answer_is_stored
    if not (solvers.can_answer and (has_answered or len(case.text) < _SMALL_CHARACTERS)):
        return False
    seconds = math.inf if has_answered else _HURRIED_SECONDS

    def answer_to(asked: Case) -> str:
        try:
            return solvers.fastest().solve_within(asked.text, seconds)[0]
        except JudgeError as error:
            if isinstance(error, TooSlow) or asked is case:
                raise
            # A crash of the reference is evidence against the input, not the submission.
            raise NotApplicable(f"the related input may be invalid, since {error}") from None

    try:
        own = replace(trial, output=answer_to(case), output_on=answer_to, runs=[])
        message = stated.check(own)
    except TooSlow:
        return False
    if message:
        raise JudgeError(_too(stated, "the reference breaks", message, own), case.text)
    return True


def _require_that_the_samples_keep(stated: Property, trial: Trial) -> None:
    """Raise JudgeError if it is broken by nothing but the answers of the samples."""
    answers = {tuple(text.split()): answer for text, answer in trial.parts.problem.samples}

    def answer_to(asked: Case) -> str:
        if (answer := answers.get(tuple(asked.text.split()))) is None:
            raise NotApplicable
        return answer

    for text, answer in trial.parts.problem.samples:
        with contextlib.suppress(InvalidInput, NotApplicable):
            own = Trial(trial.parts, trial.written(text), answer, answer_to, is_thorough=True)
            if message := stated.check(own):
                raise JudgeError(_too(stated, "the samples' answers break", message, own), text)


def _too(stated: Property, who_breaks: str, message: str, trial: Trial) -> str:
    related = "".join(f"\n{run.label}: {run.input[:_MOST_QUOTED]!r}" for run in trial.runs[-1:])
    return f"{who_breaks} {stated.name} too, so the property may be false: {message}{related}"
