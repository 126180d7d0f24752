"""An exported checker calls the problem's checker function through this module."""

from __future__ import annotations

from collections.abc import Callable

from propjudge._inputs.reader import InvalidInput


def fault_in(
    checker: Callable[[str, str, str], str | None], given: bytes, output: bytes, answer: bytes
) -> str | None:
    """Return None if the output is right, or else say what is wrong with it."""
    texts = [data.decode("utf-8", "surrogateescape") for data in (given, output, answer)]
    try:
        fault = checker(*texts)
    except InvalidInput as error:  # It read the output with a Reader, which objected.
        return str(error)
    if fault is not None and not (isinstance(fault, str) and fault):
        raise RuntimeError(f"the checker must return None or a message, not {fault!r}")
    return fault
