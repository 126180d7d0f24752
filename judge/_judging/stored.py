"""Reading a stored test into a case."""

from dataclasses import replace

from propjudge._checkers.builtin import Rules
from propjudge._inputs.reader import InvalidInput
from propjudge._judging.case import Case, Input, count_items
from propjudge._judging.oracle import Oracle
from propjudge._model.errors import InputError, TooSlow
from propjudge._model.text import decode, decode_saved, unix_lines
from propjudge._storage.files import read_bytes
from propjudge._storage.tests import StoredTest


def load_test(oracle: Oracle, test: StoredTest, *, trusted: bool = False) -> Case:
    """`trusted` is for a package's own data, which real judges pass on unchecked and unchanged."""
    data = read_bytes(test.input)
    text = decode(data) if trusted else decode_saved(data)
    checker = test.checker or oracle.checker
    if not trusted and not (isinstance(checker, Rules) and checker.spaces == "exact"):
        text = unix_lines(text)
    try:
        checked = oracle.vouches and not trusted
        input = oracle.inspect_saved(text) if checked else Input(text, count_items(text))
    except InvalidInput as error:
        raise InputError(f"{test.input} is not a valid input: {error}") from None
    except TooSlow:  # Validating can take as long as solving. The answer file vouches for it.
        input = Input(text, count_items(text))
    input = replace(input, family=test.name)
    if test.answer is None:
        return oracle.answer(input, may_be_hard=True)
    return Case(input, decode_saved(read_bytes(test.answer)), stored=True)
