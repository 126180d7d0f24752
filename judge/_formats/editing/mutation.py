"""This module makes inputs near a given one, such as a sample, by a few random edits.

A sample shows what chance seldom finds: the words that matter, or values with an answer.
"""

from __future__ import annotations

from typing import Any

from propjudge._formats.data import Data
from propjudge._formats.editing.editor import Editor
from propjudge._formats.schema import Field
from propjudge._inputs.source import Source


def mutated(source: Source, editor: Editor, data: Data) -> Data:
    """Give a valid input. It is the same one if no edit was valid."""
    for _ in range(source.choice((1, 1, 2, 3, 5))):
        edit = _remove_some if source.chance(0.3) or not editor.values else _change_a_value
        data = edit(source, editor, data) or data
    return data


def _remove_some(source: Source, editor: Editor, data: Data) -> Data | None:
    depths = range(max(table.depth for table in editor.schema.tables) + 1)
    dimensions = [each for depth in depths for each in editor.dimensions(data, depth)]
    if not dimensions:
        return None
    dimension_of, ways = source.choice(dimensions)
    dimension = dimension_of(data)
    if not 1 < dimension.length < 10_000:
        return None
    start = source.integer(0, dimension.length - 1)
    gone = range(start, start + source.choice((1, 1, dimension.length // 2)))
    return editor.without(dimension, [p not in gone for p in range(dimension.length)], ways[0])


def _change_a_value(source: Source, editor: Editor, data: Data) -> Data | None:
    own = source.choice(editor.values)
    values = list(data.columns[own])
    if not values:
        return None
    row, other = source.integers(2, 0, len(values) - 1)
    if row != other and source.chance(0.4):
        values[row], values[other] = values[other], values[source.choice((row, other))]
    elif own.members:
        values[row] = source.choice(own.members)
    elif own.length:
        values[row] = _changed_word(source, own, values[row])
    else:
        low, high = (end[row] for end in editor.ends(own, data))
        value: Any = values[row]
        near = [value + 1, value - 1, value + source.integer(-10, 10), value * 2]
        far = [] if own.decimals else [value // 2, low, high]
        values[row] = source.choice([*near, *far])
    return editor.with_columns(data, {own: values})


def _changed_word(source: Source, own: Field, word: str) -> str:
    start = source.integer(0, len(word) - 1)
    end = source.integer(start + 1, min(len(word), start + 4))
    character = source.choice(source.choice((word, own.alphabet or word)))
    piece = word[start:end]
    middle = source.choice((character + piece[1:], piece[::-1], piece * 2, character + piece, ""))
    return word[:start] + middle + word[end:] or word
