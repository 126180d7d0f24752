"""What every exported checker carries. It stays within Python 3.9, for the sake of PyPy."""

from __future__ import annotations

from propjudge._inputs.reader import InvalidInput
from propjudge._model.text import decode
from propjudge._parts.problem import CheckFunction


def fault_in(checker: CheckFunction, given: bytes, output: bytes, answer: bytes) -> str | None:
    """None if the output is right, or else what is wrong with it."""
    try:
        fault = checker(decode(given), decode(output), decode(answer))
    except InvalidInput as error:  # It read the output with a Reader, which objected.
        return str(error)
    if fault is not None and not (isinstance(fault, str) and fault):
        raise RuntimeError(f"the checker must return None or a message, not {fault!r}")
    return fault
