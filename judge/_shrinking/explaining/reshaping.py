"""These edits give the inputs that are near a failure, but more than one value away.

They matter where no value can change alone, as in a permutation, or where the size is the cause.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from propjudge._formats.data import Data
from propjudge._formats.interpreter import Interpreter
from propjudge._shrinking.passes.lines import Lines, numbers_in, render, split, with_numbers

_MOST_COUNTS = 4
_MOST_LINES = 4


def swapped(text: str) -> Iterator[str]:
    """Exchange two neighbours in a line."""
    lines = split(text)
    for row, line in enumerate(lines):
        for column, (left, right) in enumerate(pairwise(line)):
            if left != right:
                edited = [*line[:column], right, left, *line[column + 2 :]]
                yield render([*lines[:row], edited, *lines[row + 1 :]])


def shortened(interpreter: Interpreter, data: Data) -> Iterator[str]:
    """Remove one case, row, vertex or character."""
    editor = interpreter.editor
    for depth in range(1 + max(table.depth for table in editor.schema.tables)):
        for dimension_of, ways in editor.dimensions(data, depth):
            dimension = dimension_of(data)
            for gone in islice(reversed(dimension.order), _MOST_LINES):
                keep = [position != gone for position in range(dimension.length)]
                if less := editor.without(dimension, keep, ways[0]):
                    yield interpreter.cases(less)[0].text


def lengthened(text: str) -> Iterator[str]:
    """Add one item, and raise a number that may count the items."""
    lines = split(text)
    for place, count in islice(numbers_in(lines), _MOST_COUNTS):
        if 0 <= count <= len(text):
            counted = with_numbers(lines, {place: count + 1})
            yield from map(render, _with_one_more(counted, place[0] + 1, count))
    for row, line in enumerate(lines[:_MOST_LINES]):
        yield render([*lines[:row], [*line[:-1], *line[-2:]], *lines[row + 1 :]])


def _with_one_more(lines: Lines, first: int, count: int) -> Iterator[Lines]:
    """Give what may be meant by `count + 1` in the lines from `first` on."""
    head, body, label = lines[:first], lines[first:], str(count + 1)
    yield head + [line + line[-1:] * (len(line) == count) for line in body]
    yield head + [line + [label] * (len(line) == count) for line in body]
    yield head + [[word + word[-1] * (len(word) == count) for word in line] for line in body]
    # The count is that of some rows, or of a tree's vertices.
    for end in dict.fromkeys([first + count, first + count - 1, len(lines)]):
        if first <= end <= len(lines):
            for row in (lines[end - 1], [*lines[end - 1][:-1], label], ["1", label]):
                yield [*lines[:end], row, *lines[end:]]
