"""These are the steps that might come next in a layout, each with a cost.

The cheapest layout wins, so the costs say what a contestant would expect. The unit is one single
value: a step is worth its cost if it explains more values than that.
"""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

from propjudge._examples.example import integer
from propjudge._examples.layout import (
    MOST_SINGLES,
    REST,
    Count,
    Known,
    Queries,
    Row,
    Rows,
    Span,
    Step,
    Triangle,
    Values,
)

_OF_ONE: tuple[tuple[str, Callable[[int], int], float], ...] = (
    ("{0}-1", lambda n: n - 1, 1.3),
    ("2*{0}", lambda n: 2 * n, 1.5),
    ("{0}+1", lambda n: n + 1, 1.6),
    ("3*{0}", lambda n: 3 * n, 2.6),
    ("2^{0}", lambda n: 2**n if 0 <= n < 30 else -1, 2.7),
    ("2*{0}-1", lambda n: 2 * n - 1, 3),
    ("{0}-2", lambda n: n - 2, 3),
    ("{0}*{0}", lambda n: n * n, 3),
    ("4*{0}", lambda n: 4 * n, 3.5),
    ("2^{0}-1", lambda n: 2**n - 1 if 0 <= n < 30 else -1, 3.5),
    ("{0}*({0}-1)/2", lambda n: n * (n - 1) // 2, 3.5),
)
_OF_OWN_LINE: tuple[tuple[str, Callable[[int], int], float], ...] = (
    ("{0}", lambda n: n, 0),
    ("2*{0}", lambda n: 2 * n, 1.5),
)
_OF_TWO: tuple[tuple[str, Callable[[int, int], int], float], ...] = (
    ("{0}*{1}", lambda n, m: n * m, 2.2),
    ("{0}+{1}", lambda n, m: n + m, 3.5),
)
_ANY_WIDTH = (Queries(), Values(0, REST))
_MOST_COUNTERS = 12  # Only so many of the known values are tried as counts.
_MOST_EQUAL_COUNTS = 6
_LARGEST_CONSTANT = 30  # A longer array or repeat without a count is taken to be of any length.

_COLUMN = 0.3
_SECOND_USE = 0.4  # Where two counts are equal, each gets an array of its own.
_OUT_OF_TURN = 0.05  # And the first count gets the first array.
_NO_EVIDENCE = 1.5  # A single value or row says little for an array or a repeat.
_ODD_ROWS = 2.2  # Rather than 2*n rows, there are mostly n cases of two lines, or two lists of n.
_KNOWN_LENGTH = -0.8  # A word explains the value that is its length.
_TRANSPOSED = 1.7
_MIXED_COLUMN = 4
_CONSTANT = 4
UNCOUNTED = 6


def next_steps(
    spans: Sequence[Span], used: frozenset[int], in_body: bool
) -> Iterator[tuple[float, Step]]:
    """Guess from the text after these spans. `used` has the places that count something already.

    In a body the spans show only the first round, where an array may well be short or empty.
    """
    doubt = _NO_EVIDENCE / 3 if in_body else _NO_EVIDENCE
    ahead = [span for span in spans if span.end < len(span.example)]
    if ahead:
        widths = set(map(_width, ahead))
        for cost, line in _lines(ahead[0], used, per_single=1):
            short = line.array and max(widths) <= (4 if line.singles and len(widths) == 1 else 1)
            measured = line == Values(1) and _are_measured_words(ahead[0], 1)
            yield cost + doubt * bool(short) + _KNOWN_LENGTH * measured, line
        yield from _uncounted_repeats(ahead[0], used, in_body)
    for cost, count in itertools.chain(*counts(spans[0].known, used).values()):
        sizes = [count.of(span.known) for span in spans]
        size = max(sizes)
        if min(sizes) == 0 and (in_body or size):
            yield cost + 2 + doubt, Values(0, count)
        if not all(0 <= n <= len(s.example) - s.end for n, s in zip(sizes, spans, strict=True)):
            continue
        if count.formula not in ("{0}", "{0}-1"):
            cost += _ODD_ROWS
        if size:
            for more, step in _repeats(spans[sizes.index(size)], count, size, used):
                yield cost + more + doubt * (size == 1), step
        elif in_body:
            for width in (1, 2, 3):
                yield cost + 2 + doubt + _COLUMN * width, Rows(count, Values(width))


@functools.lru_cache(maxsize=256)
def counts(known: Known, used: frozenset[int]) -> dict[int, list[tuple[float, Count]]]:
    """List the formulas of the known values under what they come to, the cheapest first."""
    places = [place for place, value in enumerate(known) if value is not None and value >= 0]
    del places[_MOST_COUNTERS:]
    found = []
    for turn, place in enumerate(places):
        extra = _SECOND_USE * (place in used) + _OUT_OF_TURN * len(set(places[:turn]) - used)
        found.append((extra, Count("{0}", int, (place,))))
        found += [(c + _OUT_OF_TURN * turn, Count(text, f, (place,))) for text, f, c in _OF_ONE]
    for pair in itertools.pairwise(places):
        found += [(cost, Count(text, f, pair)) for text, f, cost in _OF_TWO]
    by_value: dict[int, list[tuple[float, Count]]] = {}
    for cost, count in sorted(found, key=lambda option: option[0]):
        by_value.setdefault(count.of(known), []).append((cost, count))
    return {value: options[:_MOST_EQUAL_COUNTS] for value, options in by_value.items()}


def _width(after: Span) -> int:
    return after.example.widths[after.end]


def _constant(number: int) -> Count:
    return Count(str(number), lambda: number)


def _lines(after: Span, used: frozenset[int], per_single: float) -> Iterator[tuple[float, Values]]:
    """Guess what the next line is."""
    width, known = _width(after), after.known
    array = 1.75 if per_single < 1 else 2
    if width <= MOST_SINGLES:
        yield 1 + per_single * width, Values(width)
    for cost, count in counts(known, used).get(width, ()):
        yield array + cost, Values(0, count)
    for singles in range(1, min(width, 3) + 1):
        for place in range(singles):
            value = integer(after.example.token(after.end, place))
            for text, compute, cost in _OF_OWN_LINE:
                if value is not None and compute(value) == width - singles:
                    count = Count(text, compute, (len(known) + place,))
                    yield 2.5 + singles + cost, Values(singles, count)
    if 8 <= width <= _LARGEST_CONSTANT:
        yield array + _CONSTANT, Values(0, _constant(width))
    yield array + UNCOUNTED + 3 * bool(known), Values(0, REST)


def _repeats(
    after: Span, count: Count, size: int, used: frozenset[int]
) -> Iterator[tuple[float, Rows]]:
    """Guess what the next `size` lines are rows of."""
    # `1 x` and `2 l r` could each carry its own length, but kinds of queries are numbered so.
    numbered = set(_first_tokens(after, size)) <= {"1", "2", "3"}
    rows: list[tuple[float, Row]] = [(3.4 if numbered else 3.6, Queries())]
    if count is not REST:
        rows += [(3.5, Triangle(growing=True)), (3.5, Triangle(growing=False))]
    mixed = _MIXED_COLUMN * _mixes_words_and_numbers(after, size)
    for cost, line in _lines(after, used | set(count.places), _COLUMN):
        if line.array and line.array.places and line.array.places < count.places:
            cost += _TRANSPOSED
        if line.singles in (2, 3) and not line.array and _could_be_edges(after, count):
            cost -= 2 * _OUT_OF_TURN
        if line == Values(1) and _are_measured_words(after, size):
            cost += _KNOWN_LENGTH
        rows.append((cost + mixed, line))
    if count.formula not in ("{0}", REST.formula):
        # Rows of any width fit so much that it would say nothing for a far-fetched count.
        rows = [(cost, row) for cost, row in rows if row not in _ANY_WIDTH]
    return ((1 + cost, Rows(count, row)) for cost, row in rows)


def _could_be_edges(after: Span, count: Count) -> bool:
    """Say whether the value before the count could be a number of vertices, as in `n m`."""
    if count.formula != "{0}" or count.places == (0,):
        return False
    vertices = after.known[count.places[0] - 1] or 0
    ends = [integer(after.example.token(after.end, place)) for place in (0, 1)]
    return all(end is not None and 0 <= end <= vertices for end in ends)


def _first_tokens(after: Span, size: int) -> list[str]:
    """Sample the first tokens of the next `size` lines."""
    lines = {*range(min(size, 5)), size // 2, size - 1}
    return [after.example.token(after.end + line) for line in lines]


def _are_measured_words(after: Span, size: int) -> bool:
    length, *others = set(map(len, _first_tokens(after, size)))
    return not others and length > 2 and length in after.known


def _mixes_words_and_numbers(after: Span, size: int) -> bool:
    tokens = _first_tokens(after, size)
    kinds = {token.lstrip("-")[:1].isdigit() for token in tokens}
    return len(kinds) > 1 and len(set(map(len, tokens))) > 1  # The rows of a grid may be either.


def _uncounted_repeats(
    after: Span, used: frozenset[int], in_body: bool
) -> Iterator[tuple[float, Rows]]:
    run, left = after.example.run(after.end), len(after.example) - after.end
    header = 1 + min(_width(after), 4)  # It is likelier that the first line counts the others.
    words = integer(after.example.token(after.end)) is None
    least = 3 if words or _width(after) > 1 else 7  # A few lone numbers each mean something else.
    for size in range(least, min(run, _LARGEST_CONSTANT) + 1):
        if size == run or (in_body and size <= 10):
            for cost, step in _repeats(after, _constant(size), size, used):
                yield cost + _CONSTANT + header, step
    # An earlier number may be a count that was not understood, and then no row can be dropped.
    if not in_body and all(value is None for value in after.known):
        for cost, step in _repeats(after, REST, left, used):
            if words or step.row not in _ANY_WIDTH:
                yield cost + UNCOUNTED + header, step
