"""This module reads a stored test into a case."""

from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, count_items
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.text import decode, decode_saved, unix_lines
from propjudge._parts.parts import Parts
from propjudge._storage.tests import StoredTest


def load_test(parts: Parts, test: StoredTest) -> Case:
    """Give the test with its answer, which a solver supplies if there is no answer file."""
    case = replace(_input(parts, test), origin=Origin.STORED_TEST, name=test.name, group=test.group)
    if test.answer is None:
        return parts.solvers.answer(case, may_be_hard=True)
    return replace(case, answer=decode_saved(test.answer_bytes()), answer_is_stored=True)


def _input(parts: Parts, test: StoredTest) -> Case:
    data = test.input_bytes()
    if test.verbatim:
        return _unchecked(decode(data))
    text = decode_saved(data)
    if parts.checker_for(test.group).rules.spaces != "exact":
        text = unix_lines(text)
    try:
        return parts.inputs.validate_saved(text) if parts.inputs.has_validator else _unchecked(text)
    except InvalidInput as error:
        raise InputError(f"{test.title} is not a valid input: {error}") from None
    except TooSlow:  # Validating can take as long as solving, and the answer file speaks for it.
        return _unchecked(text)


def _unchecked(text: str) -> Case:
    return Case(text=text, sizes=count_items(text))
