"""This module reads an input that is named on the command line, where `-` is standard input."""

import sys
from pathlib import Path

from propjudge._model.errors import InputError
from propjudge._storage.files import MAX_FILE_MIB, MIB, read_bytes


def read_input(path: str) -> bytes:
    if path != "-":
        return read_bytes(Path(path))
    data = sys.stdin.buffer.read(MAX_FILE_MIB * MIB + 1)
    if len(data) > MAX_FILE_MIB * MIB:
        raise InputError(f"standard input is larger than the limit of {MAX_FILE_MIB} MiB")
    return data


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path
