"""This module lists what a design can choose for each field of a format."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import isqrt
from typing import NamedTuple

from propjudge._formats.blueprint import Step
from propjudge._formats.designs import graphs, texts, values
from propjudge._formats.generation.words import free_alphabet
from propjudge._formats.language import syntax
from propjudge._formats.measures import Measures
from propjudge._formats.schema import Field, Kind, Schema, Table, fields_in
from propjudge._inputs.graphs import TREE_SHAPES

SIZES: dict[str, Callable[[int], int]] = {
    "half its limit": lambda limit: limit // 2,
    "a twentieth of its limit": lambda limit: limit // 20,
    "near the root of its limit": lambda limit: isqrt(2 * limit) + 1,
    "as small as can be": lambda limit: 1,
}
CASES: dict[str, Callable[[int], int]] = {
    "as many as can be": lambda limit: limit,
    "some": isqrt,
}
COPY, SUCCESSOR, ALWAYS, MOSTLY, LETTER = "as ", "one above ", "always ", "mostly ", "led by "

_MOST_MEMBERS = 6
_HASHABLE_RANGE = 1000
_LARGEST_RANGE = 10
"""A bound that is more than this many times the largest size is on values, not on labels."""


class Trait(NamedTuple):
    """A design may choose one option for each trait. What it leaves out is large and random."""

    subject: str
    aspect: str


Options = dict[Trait, tuple[str, ...]]
NUMBER_OF_CASES = Trait("cases", "number")


def labels_of(schema: Schema) -> dict[Field, str]:
    """Name each field. Queries of different types may share a name, so later ones get primes."""
    labels: dict[Field, str] = {}
    for own in schema.fields:
        label = own.name
        while label in labels.values():
            label += "'"
        labels[own] = label
    return labels


def group_of(schema: Schema, table: Table) -> Table:
    """Give the table within each of whose rows the values of `table` are arranged."""
    cases = schema.cases
    return cases if cases and cases is not table and cases.encloses(table) else schema.root


def with_ranges_as_sizes(schema: Schema, steps: Sequence[Step], top: int) -> list[Step]:
    """Make a size of a value that counts no rows but bounds theirs, as n does in `u in 1..n`."""
    inner = [step for step in steps if step.target.table not in (schema.root, schema.cases)]
    bounding = {own for step in inner for high in step.highs for own in fields_in(high)}

    def is_range(own: Field) -> bool:
        is_plain = own.kind is Kind.INTEGER and not own.members and own in bounding
        is_outer = own.table in (schema.root, schema.cases)
        return is_plain and is_outer and (own.high or 0) <= _LARGEST_RANGE * top

    return [replace(step, is_size=True) if is_range(step.target) else step for step in steps]


def options_of(schema: Schema, measures: Measures, steps: Sequence[Step]) -> Options:
    labels, options = labels_of(schema), {}
    if schema.cases and (schema.cases.count is None or measures.case_count in measures.named):
        options[NUMBER_OF_CASES] = tuple(CASES)
    heads = [s.fields[1] for s in schema.structures if isinstance(s.rule, syntax.Graph)]
    for number, step in enumerate(steps):
        own = step.target
        if step.is_size:
            is_tied = own in measures.fixed_lengths or own is measures.case_count
            is_free = own.low != own.high and not is_tied
            options[Trait(labels[own], "size")] = tuple(SIZES) * is_free
        elif own in own.table.items and not (own.is_fixed or own.pattern or own in heads):
            earlier = {e.target: labels[e.target] for e in steps[:number] if not e.is_size}
            for aspect, names in _aspects(schema, step, earlier):
                options[Trait(labels[own], aspect)] = tuple(names)
    return {trait: names for trait, names in options.items() if names}


def _aspects(
    schema: Schema, step: Step, earlier: dict[Field, str]
) -> Iterator[tuple[str, Sequence[str]]]:
    own = step.target
    is_one = own.table.parent is None
    if shaped := step.structure(syntax.Graph, syntax.Parents):
        yield "shape", TREE_SHAPES[1:]
        if isinstance(shaped.rule, syntax.Graph):
            yield "further", [*graphs.FURTHER_EDGES] * ("tree" not in shaped.rule.traits)
            yield "numbering", (graphs.IN_ORDER, graphs.BACKWARDS)
            yield "listing", (graphs.LISTED, graphs.LISTED_BACKWARDS)
            yield "direction", (graphs.DOWNWARD, graphs.UPWARD)
        return
    if own.members:
        ways = (ALWAYS,) if is_one else (ALWAYS, MOSTLY)
        yield "values", [f"{way}{each}" for way in ways for each in own.members[:_MOST_MEMBERS]]
    elif own.kind is Kind.WORD:
        if "balanced" in own.traits:
            yield "text", [*texts.BRACKETS]
        elif len(alphabet := free_alphabet(step)) > 1:
            yield "text", [*texts.OF_ONE, *(() if is_one else texts.OF_MANY)]
            letters = alphabet[1:] if len(alphabet) <= _MOST_MEMBERS else alphabet[-1]
            yield "letter", [LETTER + letter for letter in letters]
    elif not step.structure(syntax.Permutation):
        yield "values", _of_numbers(schema, step, earlier)
    is_movable = step.stands_alone and (own.members or not own.length)
    if is_movable and not (is_one or step.structure(syntax.Ordered)):
        yield "order", [*values.ORDERS]


def _of_numbers(schema: Schema, step: Step, earlier: dict[Field, str]) -> list[str]:
    own, names = step.target, [*values.OF_ONE]
    if own.kind is Kind.INTEGER and not step.is_label:
        names += values.FOR_ARITHMETIC
    if own.table.parent is None:
        return names
    names += values.OF_MANY
    if own.kind is Kind.INTEGER and (own.high or 0) >= _HASHABLE_RANGE and not own.is_huge:
        names += values.FOR_HASHING
    if any(s.vertices and s.table.twin is own.table.twin for s in schema.structures):
        names += graphs.WEIGHTS
    group = group_of(schema, own.table)
    alike = [
        other
        for other in earlier
        if (other.kind, other.high) == (Kind.INTEGER, own.high) and other.table.parent
        if group_of(schema, other.table) is group
    ]
    names += [COPY + earlier[other] for other in dict.fromkeys(alike[:1] + alike[-1:])]
    return names + [SUCCESSOR + earlier[other] for other in alike[-1:] if other.table is own.table]
