"""A blueprint says in which order a schema's fields are made, and what each must heed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce

from propjudge._formats.bounds import LOWER, UPPER, Bounds, solve
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, Index, walk
from propjudge._formats.measures import Measures
from propjudge._formats.resolving import call, row_count
from propjudge._formats.schema import (
    Aggregate,
    Field,
    Kind,
    Requirement,
    RowNumber,
    Schema,
    Structure,
    Table,
    Test,
    fields_in,
)

_MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}
_ONE = Constant(1)


@dataclass(frozen=True)
class Demand:
    """This is a comparison with a `term` of the field on its left, and only known values right."""

    term: Expression
    sign: str
    value: Expression
    table: Table


@dataclass
class Step:
    """A step makes one field's column, once the steps before it have made theirs."""

    target: Field
    lows: list[Expression]
    highs: list[Expression]
    is_size: bool
    is_label: bool
    """If so, a size bounds it, as it does a vertex or a position."""
    stands_alone: bool
    """If so, its bounds are the same for all rows of a group, which may come in any order."""
    filters: list[Requirement] = field(default_factory=list)
    """The bounds do not ensure these, so rows that break them are drawn again."""
    demands: list[Demand] = field(default_factory=list)
    structures: list[Structure] = field(default_factory=list)

    def structure(self, *kinds: type) -> Structure | None:
        return next((each for each in self.structures if isinstance(each.rule, kinds)), None)


def blueprint(schema: Schema, measures: Measures) -> list[Step]:
    order = _order(schema, measures)
    bounds = Bounds([*schema.requirements, *_implied(schema)])
    steps = []
    for number, own in enumerate(order):
        known = order[:number]
        lows, highs = (bounds.of(own, side, known) for side in (LOWER, UPPER))
        parts = [part for bound in (*lows, *highs) for part in walk(bound)]
        tables = [part.table for part in parts if isinstance(part, (Field, RowNumber))]
        step = Step(
            own,
            lows,
            highs,
            is_size=own in measures.sizes,
            is_label=any(size in measures.sizes for high in highs for size in fields_in(high)),
            stands_alone=all(table.twin is not own.table.twin for table in tables),
        )
        for requirement in schema.requirements:
            if max(fields_in(requirement.expression), key=order.index, default=None) is own:
                _add_requirement(step, requirement)
        for structure in schema.structures:
            # Both ends of an edge are made in the step of the first.
            choose = min if isinstance(structure.rule, syntax.Graph) else max
            if choose(structure.fields, key=order.index) is own:
                step.structures.append(structure)
        steps.append(step)
    return steps


def _order(schema: Schema, measures: Measures) -> list[Field]:
    """Put outer fields before inner ones, and within a depth the sizes first and words last."""
    graphs = {own for s in schema.structures if s.vertices for own in s.fields}

    def rank(own: Field) -> tuple[float, int]:
        if own in measures.sizes:
            return own.table.depth, 1 + (own in measures.fixed_lengths)
        if own.members or own not in own.table.items:
            return own.table.depth, 0
        depth = float("inf") if _follows_inner_rows(schema, own) else own.table.depth
        return depth, 3 if own in graphs else 5 if own.kind is Kind.WORD else 4

    return sorted(schema.fields, key=rank)


def _follows_inner_rows(schema: Schema, own: Field) -> bool:
    """Say whether the field is best made last, as `k` in `k <= sum of a`."""
    rules = [r for r in schema.requirements if own in fields_in(r.expression)]
    counts = [table.count for table in schema.tables if table.count]
    if own.kind is Kind.WORD or any(own in fields_in(count) for count in counts):
        return False
    totals = [e for r in rules for e in walk(r.expression) if isinstance(e, (Aggregate, Index))]
    is_about_others = bool(totals) and all(own not in fields_in(total) for total in totals)
    return is_about_others and all(rule.table is own.table for rule in rules)


def _add_requirement(step: Step, requirement: Requirement) -> None:
    own, expression = step.target, requirement.expression
    if isinstance(expression, Comparison):
        (left, right), (sign,) = expression.operands, expression.operators
        if own in (left, right) and not own.members and any(solve(expression, own)):
            return
        for term, towards, value in ((left, sign, right), (right, _MIRRORED[sign], left)):
            if own not in fields_in(value):
                step.demands.append(Demand(term, towards, value, requirement.table))
    is_by_row = not any(isinstance(e, Aggregate) and own in fields_in(e) for e in walk(expression))
    # Drawing meets a field's own alphabet, members or traits, unless it has two of these.
    is_met = isinstance(expression, Test) and not (own.pattern or (own.members and own.traits))
    if requirement.table.twin is own.table.twin and is_by_row and not is_met:
        step.filters.append(requirement)


def _implied(schema: Schema) -> Iterator[Requirement]:
    """Give bounds that make room for the structures and totals, such as enough vertices."""
    bounds = Bounds(schema.requirements)
    for structure in schema.structures:
        rows = row_count(structure.table, structure.within)
        for pair in (
            () if isinstance(rows, Aggregate) else _room_for(structure, rows, schema, bounds)
        ):
            yield Requirement(Comparison(pair, ("<=",)), structure.within, "")
    for requirement in schema.requirements:
        for total, most in _limited_sums(requirement.expression):
            rows, term = row_count(total.over, total.within), total.term
            if not isinstance(term, Field):
                share = call("/", most, rows)
                yield Requirement(Comparison((term, share), ("<=",)), total.over, "")
            elif term.low is not None and term.low >= 0:
                yield Requirement(Comparison((term, most), ("<=",)), total.over, "")
                if not isinstance(rows, Aggregate):
                    least = call("*", rows, Constant(term.low))
                    yield Requirement(Comparison((least, most), ("<=",)), total.within, "")


def _limited_sums(expression: Expression) -> Iterator[tuple[Aggregate, Expression]]:
    if isinstance(expression, Comparison):
        (left, right), (sign,) = expression.operands, expression.operators
        for total, towards, most in ((left, sign, right), (right, _MIRRORED[sign], left)):
            if isinstance(total, Aggregate) and total.kind == "sum" and towards in ("<", "<=", "="):
                yield total, most


def _room_for(
    structure: Structure, rows: Expression, schema: Schema, bounds: Bounds
) -> Iterator[tuple[Expression, Expression]]:
    """Give pairs of which the first must be at most the second."""
    rule, vertices = structure.rule, structure.vertices
    if isinstance(rule, syntax.Graph) and vertices:
        traits, fewer = set(rule.traits), call("-", vertices, _ONE)
        if traits & {"tree", "connected"}:
            yield fewer, rows
        if "tree" in traits or traits & {"acyclic", "directed"} == {"acyclic"}:
            yield rows, fewer
        if "simple" in traits:
            both_ways = traits & {"acyclic", "directed"} == {"directed"}
            yield rows, call("/", call("*", vertices, fewer), Constant(1 if both_ways else 2))
    elif isinstance(rule, syntax.Distinct) or is_strict_order(rule):
        outer = [own for own in schema.fields if own.table.encloses(structure.within)]
        spans = []
        for own in structure.fields:
            lows, highs = (bounds.of(own, side, outer) for side in (LOWER, UPPER))
            lows, highs = ([b for b in each if not _varies(b)] for each in (lows, highs))
            if own.kind is not Kind.INTEGER or not (lows and highs):
                return
            spans.append([call("+", call("-", high, lows[0]), _ONE) for high in highs])
        for span in spans[0]:
            yield rows, reduce(lambda a, b: call("*", a, b), [span, *(s[0] for s in spans[1:])])


def _varies(bound: Expression) -> bool:
    is_conditional = isinstance(bound, Call) and bound.function == "when"
    return is_conditional or any(isinstance(term, RowNumber) for term in walk(bound))


def is_strict_order(rule: object) -> bool:
    return isinstance(rule, syntax.Ordered) and not rule.order.startswith("non")
