"""This infers a format from example inputs alone."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._examples.columns import Column, Section, Table, sections
from propjudge._examples.example import Example, integer
from propjudge._examples.layout import REST, Count, Layout, Rows, Values, read
from propjudge._examples.naming import name_columns
from propjudge._examples.rules import formula, rules_between, rules_of, unique_cells
from propjudge._examples.search import Reading, Search
from propjudge._examples.ties import mark_size, tie
from propjudge._formats import fitting
from propjudge._formats.compiler import compile_format
from propjudge._formats.inference import Inference
from propjudge._formats.language.parser import parse
from propjudge._formats.language.printer import write
from propjudge._formats.language.syntax import (
    Array,
    Block,
    Comment,
    Comparison,
    Condition,
    Constant,
    Expression,
    FormatError,
    Item,
    Line,
    Name,
    Node,
    OneOf,
    Repeat,
    Rules,
    Total,
)
from propjudge._inputs.reader import InvalidInput
from propjudge._model.errors import InputError

_NOTICE = Comment("This format rests on examples alone. Check it against the statement.")
_LARGEST_CHECKED = 1_000_000
"""Every rule is taken from the examples, so reading a long one again would only double the wait."""
_LARGE_TOTAL = 10_000


def infer_from_examples(texts: Sequence[str], *, names: Sequence[str] = ()) -> Inference:
    """Take the simplest layout that fits all the texts, with every structure that they all show."""
    examples = [Example(text) for text in texts]
    if not any(examples):
        raise InputError("There is no example to infer a format from. Give an input with a value.")
    search = Search(examples)
    reading = search.simplest()
    draft = reading or _draft(examples, search)
    found = _named_sections(draft)
    block = (_NOTICE, *_describe(draft.layout, found))
    text = write(block)
    try:
        compile_format(parse(text))
    except FormatError as error:
        return Inference(text, misfit=f"the examples hold more than a format can say: {error}")
    labels = names or [f"example {number}" for number in range(1, len(texts) + 1)]
    for label, given, example in zip(labels, texts, examples, strict=True):
        fault = None if reading else _layout_fault(draft.layout, example, given)
        if reading and len(given) <= _LARGEST_CHECKED:
            fault = fitting.misfit(block, given)
        if fault:
            return Inference(text, misfit=f"{label}: {fault}")
    return Inference(text, tuple(_doubts(found)))


def _draft(examples: Sequence[Example], failed: Search) -> Reading:
    """Fit the first example alone, or else as much of one as can be."""
    first = next(filter(None, examples))
    return (len(examples) > 1 and Search([first]).simplest()) or failed.furthest()


def _layout_fault(layout: Layout, example: Example, text: str) -> InvalidInput | None:
    last_step, lines_read = -1, 0
    for step, span in read(layout, example):
        last_step, lines_read = step, span.end
    if last_step == len(layout.steps):
        return None
    lines = text.split("\n")
    numbers = (number for number, line in enumerate(lines, 1) if line.strip())
    number = next(itertools.islice(numbers, lines_read, None), len(lines))
    return InvalidInput("no layout was found that fits from here on", number, 1)


def _named_sections(reading: Reading) -> list[Section]:
    layout = reading.layout
    found = list(sections(layout.steps, reading.spans))
    if layout.rounds:
        mark_size(layout.rounds, found[len(layout.head)].scope)
    if layout.counts_cases:
        found[0].columns[0].counts_cases = True
    tie(found)
    name_columns(found)
    return found


def _describe(layout: Layout, found: Sequence[Section]) -> Block:
    head, body = found[: len(layout.head)], found[len(layout.head) :]
    if not layout.rounds:
        return tuple(_nodes(head))
    count, cases = _count(layout.rounds, body[0].scope), layout.counts_cases or not head
    rounds = Repeat(count, tuple(_nodes(body)), cases, layout.sentinel)
    return (*_nodes(head), rounds, *_totals(body))


def _doubts(found: Sequence[Section]) -> Iterator[str]:
    for column in (column for section in found for column in section.columns):
        if column.count is REST and any(earlier.numbers for earlier in column.scope):
            yield f"No earlier value was found to count `{column.name}`, though one may."


def _count(count: Count, scope: Sequence[Column]) -> Expression | None:
    return None if count is REST else formula(count, scope)


def _nodes(found: Sequence[Section]) -> Iterator[Node]:
    last: Section | None = None
    for section in found:
        spans = [span for span in section.spans if span.end > span.start]
        if all(span.start in span.example.after_blank for span in spans):
            yield Line(())
        lines = tuple(map(_line, section.tables))
        if isinstance(section.step, Rows):
            choice = OneOf(tuple((line,) for line in lines), section.name)
            count = _count(section.step.count, section.scope)
            yield Repeat(count, (choice,) if section.tables[0].kind else lines)
            grids = (c for c in section.tables[0].singles if c.length and c.count)
            if marks := tuple(rule for grid in grids for rule in unique_cells(grid)):
                yield Rules(marks)
        elif last and isinstance(last.step, Values):
            shared = rules_between(last.tables[0], section.tables[0])
            yield replace(lines[0], rules=(*lines[0].rules, *shared))
        else:
            yield from lines
        last = section


def _line(table: Table) -> Line:
    items: list[Item] = [Name(column.name) for column in table.singles]
    if table.kind:
        number = integer(table.kind)
        items.insert(0, Constant(table.kind if number is None else number))
    if array := table.array:
        assert array.count
        items.append(Array((array.name,), _count(array.count, array.scope)))
    return Line(tuple(items), tuple(rules_of(table)))


def _totals(body: Sequence[Section]) -> Iterator[Rules]:
    """Keep many large cases from making an input far larger than any example."""
    first = body[0]
    if not isinstance(first.step, Values):
        return
    for size in first.tables[0].singles:
        if size.floor and size.high * len(size.numbers) > _LARGE_TOTAL:
            totals: dict[Example, int] = {}
            for span, value in zip(first.spans, size.numbers, strict=True):
                totals[span.example] = totals.get(span.example, 0) + value
            operands = Total("sum", Name(size.name)), Constant(max(totals.values()))
            yield Rules((Condition(Comparison(operands, ("<=",))),))
