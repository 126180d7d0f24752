"""These edits cut lines, tokens and characters, and keep counts in step with what they count."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from propjudge._model.case import NUMBER
from propjudge._shrinking.passes.lines import (
    FINE,
    Lines,
    Place,
    chunks,
    is_word,
    numbers_in,
    with_numbers,
)

_COUNTS_TRIED = 4


def _counts(lines: Lines, row: int, values: set[int]) -> list[tuple[Place, int]]:
    """Find numbers that may count what starts at `row`: they come before it, on a short line."""
    found = []
    for above in dict.fromkeys([*range(row - 1, max(row - 4, -1), -1), *range(min(row, 3))]):
        if len(lines[above]) <= 6:
            found += [((above, c), v) for (_, c), v in numbers_in([lines[above]]) if v in values]
    return found[:_COUNTS_TRIED]


def without_lines(lines: Lines) -> Iterator[Lines]:
    # Lines that a number above them counts: n lines, or the n - 1 edges of a tree.
    for (row, column), count in numbers_in(
        [line if len(line) <= 6 else [] for line in lines[:FINE]]
    ):
        if row > 2 and len(lines[row]) == len(lines[row - 1]):
            continue  # In the middle of a list, not at its head.
        firsts = dict.fromkeys([row + 1, row + 2, len(lines) - count, len(lines) - count + 1])
        for first in (first for first in firsts if row < first <= len(lines) - count + 1):
            for start, end in chunks(min(count, len(lines) - first)):
                changed = with_numbers(lines, {(row, column): count - (end - start)})
                yield changed[: first + start] + changed[first + end :]
    # Whole cases, each of several lines, under a first line that counts them.
    if len(lines[0]) == 1 and NUMBER.fullmatch(lines[0][0]) and (cases := int(lines[0][0])) > 1:
        for cut in range(2, min(len(lines), FINE)):
            yield [["1"], *lines[1:cut]]
            yield [[str(cases - 1)], *lines[cut:]]
            yield [[str(cases - 1)], *lines[1:cut]]
    for start, end in chunks(len(lines)):
        if end - start >= len(lines) / 32:
            yield lines[:start] + lines[end:]


def without_tokens(lines: Lines) -> Iterator[Lines]:
    """Cut from one line, or from the same places in all lines of its length, as in a matrix."""
    for row, line in enumerate(lines[:FINE]):
        follows_alike = row > 1 and len(lines[row - 1]) == len(line)
        counts = _counts(lines, row, {len(line), len(line) + 1})
        if line and line[0] == str(len(line) - 1):
            counts.append(((row, 0), len(line) - 1))
        if follows_alike and not any(place[0] >= row - 1 for place, _ in counts):
            continue
        alike = [r for r in range(row, len(lines)) if len(lines[r]) == len(line)]
        for start, end in chunks(len(line)):
            for rows in [alike, [row]] if len(alike) > 1 else [alike]:
                for place, count in counts:
                    changed = with_numbers(lines, {place: count - (end - start)})
                    yield _cut(changed, rows, start, end)
                    if rows == [row] and len(lines) <= FINE:
                        yield from _reindexed(_cut(changed, rows, start, end), row, start, end)
            if not counts and end - start >= len(line) / 32:
                yield _cut(lines, [row], start, end)


def with_numbers_merged(lines: Lines) -> Iterator[Lines]:
    """Put the sum of two numbers of a list in their place, as an overflow would need."""
    for row, line in enumerate(lines) if sum(map(len, lines)) <= FINE else ():
        values = {column: value for (_, column), value in numbers_in([line])}
        if len(values) < 2:
            continue
        first, second = sorted(values, key=lambda column: abs(values[column]))[:2]
        for place, count in _counts(lines, row, {len(line)}):
            for kept, dropped in dict.fromkeys([(first, second), *pairwise(values)]):
                changes = {place: count - 1, (row, kept): values[kept] + values[dropped]}
                yield _cut(with_numbers(lines, changes), [row], dropped, dropped + 1)


def _reindexed(lines: Lines, row: int, start: int, end: int) -> Iterator[Lines]:
    """Later lines may be queries, with indices into the line that has lost `start:end`."""
    later = {place: value for place, value in numbers_in(lines) if place[0] > row and value > start}
    # The first number of a query may say what kind it is, and the last may be a value.
    for columns in (range(3), range(1, 3), range(1, 2)) if later else ():
        moved = {p: max(v - (end - start), start, 1) for p, v in later.items() if p[1] in columns}
        yield with_numbers(lines, moved)


def _cut(lines: Lines, rows: list[int], start: int, end: int) -> Lines:
    changed = list(lines)
    for row in rows:
        changed[row] = lines[row][:start] + lines[row][end:]
    return changed


def without_characters(lines: Lines) -> Iterator[Lines]:
    """Cut from one word, or from the same places in all words of its length, as in a grid."""
    words = [(r, c) for r, line in enumerate(lines) for c, word in enumerate(line) if is_word(word)]
    by_length = defaultdict(list)
    for row, column in words:
        by_length[len(lines[row][column])].append((row, column))
    lengths_done = set()
    for row, column in words[:FINE]:
        length = len(lines[row][column])
        alike = by_length[length]
        places = [(row, column)] if length in lengths_done else alike
        counts = _counts(lines, row, {length})
        if length in lengths_done and len(alike) > 8:
            continue
        lengths_done.add(length)
        for start, end in chunks(length):
            shorter = length - (end - start)
            recounts = [{place: shorter} for place, _ in counts]
            for changes in [*recounts, {}] if shorter else ():
                changed = [list(line) for line in with_numbers(lines, changes)]
                for r, c in places:
                    changed[r][c] = changed[r][c][:start] + changed[r][c][end:]
                yield changed
