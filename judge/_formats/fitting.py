"""These functions try a format that is still being inferred on examples."""

from __future__ import annotations

from itertools import zip_longest

from propjudge._formats.compiler import compile_format
from propjudge._formats.language.syntax import Block
from propjudge._formats.reading import read
from propjudge._formats.schema import Field
from propjudge._formats.splitting import Splitter
from propjudge._formats.writing import write_inputs
from propjudge._inputs.reader import InvalidInput


def misfit(block: Block, text: str) -> InvalidInput | None:
    """Say where the example breaks the format, or where its line breaks differ."""
    schema = compile_format(block, complete=False)
    try:
        (canonical,) = write_inputs(schema, read(schema, text))
    except InvalidInput as error:
        return error
    if canonical == text:
        return None
    lines = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    found = [(number, len(tokens)) for number, tokens in lines if tokens]
    wanted = [len(line.split()) for line in canonical.split("\n") if line]
    for (number, width), expected in zip_longest(found, wanted):
        if width != expected:
            return InvalidInput(f"this line should hold {expected} values, not {width}", number, 1)
    return None


def tokens_by_name(block: Block, text: str) -> dict[str, list[str]]:
    """Give the tokens of each value, by the layout alone. Raise InvalidInput if that breaks."""
    split = Splitter(compile_format(block, complete=False), text)
    tokens: dict[str, list[str]] = {}
    for own, places in split.places.items():
        if _is_named(own):
            tokens.setdefault(own.name, []).extend(map(split.tokens.__getitem__, places))
    return tokens


def unbounded(block: Block) -> dict[str, tuple[bool, bool]]:
    """Say which values lack a lower bound, and which an upper one. A word's bound is on length."""
    lacking: dict[str, tuple[bool, bool]] = {}
    for own in filter(_is_named, compile_format(block, complete=False).fields):
        bounded, (low, high) = own.length or own, lacking.get(own.name, (False, False))
        if bounded.low is None or bounded.high is None:
            lacking[own.name] = low or bounded.low is None, high or bounded.high is None
    return lacking


def _is_named(own: Field) -> bool:
    return not own.is_fixed and own in own.table.items
