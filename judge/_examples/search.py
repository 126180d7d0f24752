"""This finds the simplest layout that fits some examples, by trying the cheapest first."""

import heapq
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from propjudge._examples.example import Example
from propjudge._examples.guesses import UNCOUNTED, counts, next_steps
from propjudge._examples.layout import (
    REST,
    Layout,
    Queries,
    Rows,
    Span,
    Step,
    Values,
    are_queries,
    read,
    take,
)

_GUIDES = 6  # So many examples guide the search. The others only check what it finds.
_MOST_STEPS = 12
_MOST_GUESSES = 40_000
_HEADS_AT_ONE_PLACE = 8
_BODIES_AT_ONE_PLACE = 60  # Only later rounds can tell these apart.
_GLANCE = 12
_LEAST_STEP = 2
_MOST_PASSES = 12  # The search reads the examples about this many times at most.
_SPARE_LINES = 200_000
_CASES, _OTHER_ROUNDS, _SENTINEL = 0.6, 5, 3
_CLOSING_LINE = re.compile(r"(0|-1)( 0| -1)*|[#*.$]|END|end")


@dataclass(frozen=True)
class Reading:
    """Each step of the layout took these spans."""

    layout: Layout
    spans: list[list[Span]]


@dataclass(frozen=True)
class _Start:
    """This is the start of a layout, which has read each guide up to the end of its span."""

    layout: Layout
    spans: tuple[Span, ...]
    used: frozenset[int] = frozenset()


class Search:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        by_length = sorted(examples, key=lambda example: -len(example.tokens))
        guides = by_length[:: -(-len(examples) // _GUIDES)]
        self._first = self._furthest = _Start(Layout(), tuple(Span(e, 0, 0, ()) for e in guides))
        self._lines_left = _MOST_PASSES * sum(map(len, examples)) + _SPARE_LINES
        self._guesses_left = _MOST_GUESSES
        self._tries: Counter[object] = Counter()

    def simplest(self) -> Reading | None:
        order = itertools.count()
        queue = [(0.0, next(order), self._first, True)]
        while queue and self._lines_left > 0:
            cost, _, start, to_extend = heapq.heappop(queue)
            if to_extend:
                for more, longer in self._extensions(start):
                    heapq.heappush(queue, (cost - _LEAST_STEP + more, next(order), longer, False))
            elif self._could_be_whole(start) and (reading := self._reading(start.layout)):
                return reading
            else:
                # Extending is the dear part, so it waits until nothing cheaper can be whole.
                heapq.heappush(queue, (cost + _LEAST_STEP, next(order), start, True))
        return None

    def furthest(self) -> Reading:
        """Give the layout that read most of the longest example before the search gave up."""
        layout, example = self._furthest.layout, self._furthest.spans[0].example
        spans = [[span] for _, span in read(layout, example)]
        return Reading(layout, spans[: len(layout.steps)])

    def _extensions(self, start: _Start) -> Iterator[tuple[float, _Start]]:
        """Extend only the cheapest few of the starts that have come equally far."""
        layout = start.layout
        if not layout.rounds and start.spans[0].end > self._furthest.spans[0].end:
            self._furthest = start
        place = (layout.rounds and len(layout.head), *(span.end for span in start.spans))
        self._tries[place] += 1
        most = _BODIES_AT_ONE_PLACE if layout.rounds else _HEADS_AT_ONE_PLACE
        if (
            self._tries[place] <= most
            and len(layout.steps) < _MOST_STEPS
            and self._guesses_left > 0
        ):
            yield from self._steps(start)
            yield from self._rounds(start)

    def _steps(self, start: _Start) -> Iterator[tuple[float, _Start]]:
        layout = start.layout
        for cost, step in next_steps(start.spans, start.used, bool(layout.rounds)):
            spans = []
            self._guesses_left -= 1
            for last in start.spans:
                if not (span := take(step, last, _GLANCE)):
                    break
                spans.append(span)
            else:
                if layout.rounds:
                    cost += _OTHER_ROUNDS * (layout.counts_cases and 0 in _counters(step))
                    longer = replace(layout, body=(*layout.body, step))
                else:
                    longer = replace(layout, head=(*layout.head, step))
                yield cost, _Start(longer, tuple(spans), start.used | _counters(step))

    def _rounds(self, start: _Start) -> Iterator[tuple[float, _Start]]:
        """Guess that the rest of the input is one body, over and over."""
        layout = start.layout
        if layout.rounds:
            return
        if not layout.head:
            yield UNCOUNTED + 3, replace(start, layout=Layout(rounds=REST))
            closing = {" ".join(e.line(len(e) - 1)) if e else "" for e in self._examples}
            if len(closing) == 1 and _CLOSING_LINE.fullmatch(sentinel := closing.pop()):
                yield _SENTINEL, replace(start, layout=Layout(rounds=REST, sentinel=sentinel))
        for cost, count in itertools.chain(*counts(start.spans[0].known, start.used).values()):
            sizes = [(count.of(span.known), span) for span in start.spans]
            fits = all(0 <= size <= len(span.example) - span.end for size, span in sizes)
            if count.formula == "{0}" and fits and any(size > 1 for size, _ in sizes):
                longer = replace(layout, rounds=count)
                cost += _CASES if longer.counts_cases else _OTHER_ROUNDS
                spans = tuple(span for size, span in sizes if size)
                used = start.used | set(count.places)
                yield cost, _Start(longer, spans, used)

    def _could_be_whole(self, start: _Start) -> bool:
        """Rule out what can be ruled out without reading the examples again."""
        layout = start.layout
        if not layout.rounds:
            return all(span.end == len(span.example) for span in start.spans)
        if len(layout.body) == 1 and isinstance(layout.body[0], Values) and not layout.sentinel:
            return False  # Rounds of one line are rows, of which more can be said.
        if not layout.body or not all(isinstance(s, Values) and s.singles for s in layout.body):
            return bool(layout.body)
        example, _, end, known = start.spans[0]
        left = len(example) - bool(layout.sentinel) - end
        if layout.rounds is REST:
            return left % len(layout.body) == 0
        return left == (layout.rounds.of(known) - 1) * len(layout.body)

    def _reading(self, layout: Layout) -> Reading | None:
        """Read every example with this layout, if they all fit."""
        if layout.rounds is REST and Values(0, REST) in layout.body:
            return None  # It would fit anything.
        spans: list[list[Span]] = [[] for _ in range(len(layout.steps) + 1)]
        by_line = [*map(_is_read_by_line, layout.steps), False]
        for done, example in enumerate(self._examples, 1):
            for number, span in read(layout, example):
                spans[number].append(span)
                self._lines_left -= 1 + (span.end - span.start) * by_line[number]
            if len(spans[-1]) < done:
                return None
        for step, taken in zip(layout.steps, spans, strict=False):
            if not any(span.end > span.start for span in taken):
                return None
            if isinstance(step, Rows) and step.row == Queries() and not are_queries(taken):
                return None
        return Reading(layout, spans[:-1])


def _counters(step: Step) -> frozenset[int]:
    """Give the places of the known values that count something in this step."""
    if isinstance(step, Values):
        return frozenset(step.array.places if step.array else ())
    if isinstance(step.row, Values) and not step.row.singles:
        return _counters(step.row) | set(step.count.places)
    return frozenset(step.count.places)


def _is_read_by_line(step: Step) -> bool:
    if isinstance(step, Values):
        return False
    return not isinstance(step.row, Values) or bool(step.row.singles and step.row.array)
