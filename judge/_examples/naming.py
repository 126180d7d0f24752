"""This gives columns the names that a contestant would."""

import itertools
from collections.abc import Iterator, Sequence

from propjudge._examples.columns import Column, Section, Table
from propjudge._examples.layout import Rows
from propjudge._examples.values import are_numbers


def name_columns(sections: Sequence[Section]) -> None:
    taken: set[str] = set()

    def give(columns: Sequence[Column], *choices: str) -> None:
        """Take the first choice that is free. Each has a letter for each column."""
        if any(column.name for column in columns):
            return
        names = next(names for names in _numbered(choices) if taken.isdisjoint(names))
        taken.update(names)
        for column, name in zip(columns, names, strict=True):
            column.name = name

    first = sections[0].columns if sections else []
    one_case = len(sections) > 1 and len(first) == 1 and set(first[0].tokens) == {"1"}
    if one_case or any(column.counts_cases for column in first):
        give(first, "t")
    for section in sections:
        step = section.step
        if isinstance(step, Rows) and section.tables[0].kind and step.count.formula == "{0}":
            give([section.scope[step.count.places[0]]], *"qm")
    choices = (section for section in sections if section.tables[0].kind)
    for number, section in enumerate(choices, 1):
        section.name = "type" if number == 1 else f"type{number}"
    for table in (table for section in sections for table in section.tables):
        if table.graph:
            give(table.singles[:2], "uv", "ab")
            if len(table.singles) > 2:
                give(table.singles[2:3], *"wc")
        for pair in itertools.pairwise(table.singles):
            if _is_range(*pair):
                give(pair, "lr")
        for column in table.columns:
            give([column], *_letters(column, table))


def _numbered(choices: Sequence[str]) -> Iterator[list[str]]:
    yield from map(list, choices)
    for number in itertools.count(2):
        yield [f"{letter}{number}" for letter in choices[0]]


def _is_range(left: Column, right: Column) -> bool:
    if not (left.labels and left.labels is right.labels) or left.floor or right.floor:
        return False
    return all(map(int.__le__, left.numbers, right.numbers))


def _letters(column: Column, table: Table) -> str:
    if column.length or not (column.numbers or are_numbers(column.tokens)):
        return "st"
    if column.floor:
        return "k" if table.array and column.scope and not column.labels else "nmqk"
    if column is table.array or (len(table.columns) == 1 and column.count):
        return "abcd"
    return "kxyz" if column.single and column.labels else "xyzwabcd"
