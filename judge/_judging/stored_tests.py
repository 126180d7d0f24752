"""This module reads a stored test into a case, and finds the tests that are the same."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import replace

from propjudge._inputs.reader import InvalidInput
from propjudge._model.case import Case, Origin, count_items
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.text import decode, decode_saved, digest, unix_lines
from propjudge._parts.parts import Parts
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import StoredTest


def load_test(parts: Parts, test: StoredTest) -> Case:
    """Give the test with its answer, which a solver supplies if there is no answer file."""
    case = _case(parts, test)
    if test.answer is None:
        return parts.solvers.answer(case, may_be_hard=True)
    return replace(case, answer=decode_saved(test.answer_bytes()), answer_is_stored=True)


def load_for_judging(parts: Parts, test: StoredTest) -> Case:
    """Do the same, but leave unanswered a test that needs no answer if no solver gives one."""
    if not test.needs_no_answer:
        return load_test(parts, test)
    with contextlib.suppress(TooSlow):
        if parts.solvers.can_answer:
            return load_test(parts, test)
    return _case(parts, test)


def _case(parts: Parts, test: StoredTest) -> Case:
    return replace(_input(parts, test), origin=Origin.STORED_TEST, name=test.name, group=test.group)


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


def first_alike(tests: Sequence[StoredTest]) -> list[int]:
    """Give for each test the index of the first with the same files and the same way of judging.

    A package's groups share tests through links, which become copies in a zip or on a cluster.
    """
    firsts: dict[object, int] = {}
    digest_of = functools.cache(lambda file: digest(read_bytes(file)))

    def key_of(test: StoredTest) -> object:
        if not test.verbatim or test.texts:
            return test
        files = (digest_of(file.resolve()) for file in (test.input, test.answer) if file)
        return *files, replace(test.group, name="", validators=None)

    return [firsts.setdefault(key_of(test), index) for index, test in enumerate(tests)]
