"""This module adds to a failure what an input format can tell: names, and a picture."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case
from propjudge._model.result import Failure
from propjudge._model.text import one_line
from propjudge._model.trust import FROM_EXAMPLES
from propjudge._parts.parts import Parts

if TYPE_CHECKING:
    from propjudge._formats.interpreter import Interpreter


def illustrated(failure: Failure, case: Case, parts: Parts, guessed: Interpreter | None) -> Failure:
    """`guessed` is a format that was inferred from examples, for a problem that has none."""
    rules = parts.inputs.format
    interpreter, trust = (rules.interpreter, rules.trust) if rules else (guessed, FROM_EXAMPLES)
    if interpreter is None:
        return failure
    from propjudge._pictures.illustrator import MOST_CHARACTERS, illustrator_for

    text, has_own_picture = failure.input, parts.picture is not None
    try:
        illustrator = illustrator_for(interpreter, parts.problem.statement, trust)
        if len(text) > MOST_CHARACTERS:
            picture = failure.picture if has_own_picture else illustrator.too_long(text)
            return replace(failure, picture=picture)
        data = interpreter.data_of(case)
        picture = failure.picture if has_own_picture else illustrator.picture(text, data)
        return replace(failure, names=illustrator.names(text, data), picture=picture)
    except InvalidInput:  # A format that is unsure lets through inputs that do not fit it.
        return failure
    except Exception as error:  # The verdict stands without a picture.
        cause = one_line(f"{type(error).__name__}: {error}")
        return replace(failure, message=f"{failure.message} (no picture: {cause})")
