"""This finds which values are sizes, and what is tied to them: counts, lengths and labels."""

import itertools
import re
import string
from collections.abc import Sequence

from propjudge._examples import structures
from propjudge._examples.columns import Column, Section, Table, look_like_queries, queries
from propjudge._examples.guesses import counts
from propjudge._examples.layout import Count, Rows
from propjudge._examples.values import are_numbers

_DEAREST_LENGTH = 2  # The length of a word is n, n-1, 2*n or n+1, and nothing stranger.
_MANY_GROUPS = 8
_ROUND = re.compile(r"[1-9]00+|[1-9]?99+")


def mark_size(count: Count, scope: Sequence[Column]) -> None:
    """Let the values in a count shrink, but not so far that it is 0."""
    for place in count.places:
        floor = 2 if count.formula in ("{0}-1", "{0}*({0}-1)/2") else 1
        _raise_floor(scope[place], 3 if count.formula == "{0}-2" else floor)


def tie(sections: Sequence[Section]) -> None:
    for section in sections:
        if isinstance(section.step, Rows):
            mark_size(section.step.count, section.scope)
        for column in section.columns:
            if column.count:
                mark_size(column.count, column.scope)
    for section in sections:
        for column in section.columns:
            _tie_length(column)
    for section in sections:
        if isinstance(section.step, Rows) and not section.tables[0].kind:
            table = section.tables[0]
            _tie_graph(table)
            if not table.graph and look_like_queries(table):
                section.tables = queries(section)
    widths = {len(s.columns) for s in sections if isinstance(s.step, Rows) and len(s.columns) > 1}
    for section in sections:
        for table in section.tables:
            _tie_labels(table, widths)


def _raise_floor(size: Column, floor: int) -> None:
    size.floor = max(size.floor or 0, floor)


def _can_be_size(column: Column) -> bool:
    return not column.counts_cases and bool(column.numbers)


def _tie_length(column: Column) -> None:
    if column.floor or not column.tokens:
        return
    used = frozenset(place for place, size in enumerate(column.scope) if size.floor)
    group, known = next(both for both in zip(column.groups, column.known, strict=True) if both[0])
    for cost, count in counts(known[: len(column.scope)], used).get(len(group[0]), ()):
        lengths = zip(column.groups, map(count.of, column.known), strict=True)
        if (
            cost <= _DEAREST_LENGTH
            and all(_can_be_size(column.scope[place]) for place in count.places)
            and all(len(word) == length for group, length in lengths for word in group)
            and _are_words(column.tokens, plain=count.formula == "{0}")
        ):
            column.length = count
            mark_size(count, column.scope)
            return


def _are_words(tokens: Sequence[str], plain: bool) -> bool:
    """Say whether it is more than chance that the lengths of these tokens follow a formula."""
    longest, characters = max(map(len, tokens)), set("".join(tokens))
    if not characters.issubset(string.digits) and not are_numbers(tokens):
        return longest > 1 and (plain or longest > 3 or len(tokens) > 2)
    if characters <= set("01"):
        return longest > 2 or (longest == 2 and len(tokens) > 1)
    evidence = longest + len(tokens) + 2 * len(set(map(len, tokens)))
    return characters.isdisjoint("-.") and longest > 2 and evidence >= (8 if plain else 14)


def _tie_graph(table: Table) -> None:
    if table.array or len(table.singles) < 2:
        return
    tails, heads = ends = table.singles[:2]
    if not (tails.numbers and heads.numbers and tails.count and max(map(len, tails.lists)) > 1):
        return
    size = _size_of_labels(ends)
    if not size or (0 in (tails.low, heads.low) and any(end.reaches(size) for end in ends)):
        return
    # Vertices are counted before edges. Other rows are more often points, pairs or ranges.
    place = tails.scope.index(size)
    if tails.count.formula == "{0}" and tails.count.places[0] <= place:
        return
    traits = structures.graph_traits(tails.lists, heads.lists, tails.sizes(size))
    counted_as_tree = tails.count.formula == "{0}-1" and tails.count.places == (place,)
    if traits == ("tree",) and not counted_as_tree:
        traits = ("simple", "connected")
    if traits == ("tree",) or (traits and not _are_ranges(tails, heads, size)):
        table.graph = traits
        _label(ends, size)
        _raise_floor(size, 2)
    elif not traits and not look_like_queries(table):
        _label(ends, size)


def _are_ranges(left: Column, right: Column, size: Column) -> bool:
    """Say whether these are ordered pairs of positions, in something that the size counts."""
    return bool(size.floor) and all(map(int.__le__, left.numbers, right.numbers))


def _tie_labels(table: Table, widths: set[int]) -> None:
    loose = [c for c in table.columns if c.numbers and not c.labels]
    # A value that is always the width of some rows may be their width, so it stays as it is.
    loose = [c for c in loose if not (c.single and c.low == c.high and c.low in widths)]
    if not table.array and any(map(_is_in_a_fixed_number_of_rows, loose)):
        return
    for pair in itertools.pairwise(loose):
        ordered = not pair[1].single and all(map(int.__le__, pair[0].numbers, pair[1].numbers))
        if ordered and not table.array and not pair[0].labels and (size := _size_of_labels(pair)):
            _label(pair, size)
    for column in loose:
        size = None if column.labels else _size_of_labels([column])
        if size:
            _label([column], size)
    for left, right in itertools.pairwise(table.singles):
        alike = left.labels is right.labels
        if alike and left.labels and all(map(int.__ne__, left.numbers, right.numbers)):
            _raise_floor(left.labels, 2)


def _is_in_a_fixed_number_of_rows(column: Column) -> bool:
    """Say whether the only size counts the rows and never varies, as a generator's `T = 100` does.

    Such rows are cases, whose values stay below their number only by chance.
    """
    if not column.count or column.count.formula != "{0}" or len(column.scope) != 1:
        return False
    (size,) = column.scope
    return len(size.numbers) >= _MANY_GROUPS and size.low == size.high


def _label(columns: Sequence[Column], size: Column) -> None:
    first = min(1, *(column.low for column in columns))
    for column in columns:
        column.labels, column.first = size, first
    _raise_floor(size, 1)


def _size_of_labels(columns: Sequence[Column]) -> Column | None:
    """Find the earlier value that these never exceed, unless that seems to be chance."""
    column = columns[0]
    low, high = min(c.low for c in columns), max(c.high for c in columns)
    if low < 0:
        return None
    sizes = [
        size
        for size in column.scope
        if _can_be_size(size)
        and size.low >= 1
        and _is_no_chance(column, high, size)
        and not any(each.reaches(size, excess=1) for each in columns)
    ]
    return min(sizes, key=lambda size: _rank(size, column), default=None)


def _rank(size: Column, column: Column) -> tuple[bool, int, int]:
    """Put first the vertices of n-1 edges, and last the number of rows, however close its fit."""
    count, place = column.count, column.scope.index(size)
    role = 0 if not count or place not in count.places else -1 if count.formula == "{0}-1" else 1
    return bool(size.labels), role, size.high


def _is_no_chance(column: Column, high: int, size: Column) -> bool:
    # The bound has been put to the test if the values elsewhere exceed what it sometimes is.
    tested = len(column.groups) >= _MANY_GROUPS and high > max(2, size.low)
    if len(size.numbers) < len(column.groups) and column.single and not column.floor:
        return tested  # The size comes before the cases or the rows.
    if column.single and column.floor:
        return tested and len(size.numbers) == len(column.groups)
    if column.single:
        fixed = column.low == column.high and size.low < size.high
        return bool(size.floor) and not fixed and (tested or len(column.groups) < _MANY_GROUPS)
    # A great many values that end at 999 or 1000 have found their own bound.
    own_bound = len(column.numbers) > high and high + 1 < size.high and _ROUND.fullmatch(str(high))
    return tested or (2 * high > size.high and high > 1 and not own_bound)
