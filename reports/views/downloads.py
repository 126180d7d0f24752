"""A page carries its downloads within itself, as data URLs."""

import base64
import re

from propjudge._model.checks import PropertyRun
from propjudge._model.result import Failure

_STORED_BYTE = re.compile(r"\\x[89a-f][0-9a-f]")


def download(failure: Failure | PropertyRun, room: int) -> str | None:
    """The input as a data URL, if it is small and its bytes are known exactly."""
    if len(failure.input) > room or (failure.input_file and _STORED_BYTE.search(failure.input)):
        return None
    return data_address(failure.input)


def data_address(text: str) -> str | None:
    try:
        data = text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return None
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()
