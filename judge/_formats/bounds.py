"""This module works out the bounds of a field from the comparisons that name it.

Bounds only guide the generator and the shrinker, whose inputs are checked afterwards. So it may
assume what is nearly always so, such as that a factor is positive.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, Index, walk
from propjudge._formats.resolving import call, row_count
from propjudge._formats.schema import (
    Aggregate,
    Field,
    Kind,
    Requirement,
    RowNumber,
    Schema,
    Table,
    fields_in,
)

LOWER, UPPER = -1, 1
_SIDES = {"<": (UPPER,), "<=": (UPPER,), "=": (LOWER, UPPER), ">=": (LOWER,), ">": (LOWER,)}
_MAX_DEPTH = 30
_MAX_TERMS = 200


class _Limit(NamedTuple):
    side: int
    value: Expression
    table: Table
    premise: Expression | None


class Bounds:
    def __init__(self, requirements: Iterable[Requirement]) -> None:
        self._limits: dict[Field, list[_Limit]] = {}
        for requirement in requirements:
            premise, comparison = None, requirement.expression
            if isinstance(comparison, Call) and comparison.function == "implies":
                premise, comparison = comparison.arguments
            for own in fields_in(comparison) if isinstance(comparison, Comparison) else ():
                assert isinstance(comparison, Comparison)
                limits = self._limits.setdefault(own, [])
                for side, value in solve(comparison, own):
                    limits.append(_Limit(side, value, requirement.table, premise))

    def of(self, own: Field, side: int, known: Collection[Field]) -> list[Expression]:
        """List the field's bounds on one side, for each of its rows, in terms of `known` fields."""
        return _Relaxation(self._limits, frozenset(known) - {own}).bounds(own, side, top=True)

    def static(self, own: Field, side: int) -> int | Decimal | None:
        bounds = _Relaxation(self._limits, None).bounds(own, side, top=True)
        values = [
            b.value for b in bounds if isinstance(b, Constant) and not isinstance(b.value, str)
        ]
        return (min if side == UPPER else max)(values, default=None)


def set_static_bounds(schema: Schema) -> None:
    bounds = Bounds(schema.requirements)
    for own in schema.fields:
        if own.kind is not Kind.WORD:
            own.low, own.high = bounds.static(own, LOWER), bounds.static(own, UPPER)


def step_of(own: Field) -> int | Decimal:
    """Give the least difference between two of the field's values."""
    return Decimal(1).scaleb(-own.decimals.places) if own.decimals else 1


def solve(comparison: Comparison, own: Field) -> Iterator[tuple[int, Expression]]:
    """Rewrite a comparison as bounds on the field, where that can be done."""
    (left, right), (sign,) = comparison.operands, comparison.operators
    for side in _SIDES.get(sign, ()) if own.kind is not Kind.WORD else ():
        for here, there, towards in ((left, right, side), (right, left, -side)):
            if own not in fields_in(there):
                if sign in "<>":
                    there = call("-", there, Constant(towards * step_of(own)))
                yield from _isolate(own, here, towards, there)


def _isolate(
    own: Field, term: Expression, side: int, bound: Expression
) -> Iterator[tuple[int, Expression]]:
    """Undo the operators round the field, given that `bound` is on that side of `term`."""
    if term is own:
        yield side, bound
    holders = [a for a in term.arguments if own in fields_in(a)] if isinstance(term, Call) else []
    if not isinstance(term, Call) or not holders:
        return
    function, inner, one = term.function, holders[0], Constant(1)
    is_first, other = (
        inner is term.arguments[0],
        term.arguments[-1 if inner is term.arguments[0] else 0],
    )
    undone: list[tuple[int, Expression]] = []
    if function == ("max" if side == UPPER else "min"):
        undone = [(side, bound)]
    elif function == "neg":
        undone = [(-side, call("neg", bound))]
    elif side == UPPER and (function == "abs" or term == Call("^", (inner, Constant(2)))):
        most = bound if function == "abs" else call("sqrt", bound)
        undone = [(UPPER, most), (LOWER, call("neg", most))]
    elif len(holders) > 1:
        undone = (
            [(UPPER, call("sqrt", bound))] if (function, side, other) == ("*", UPPER, own) else []
        )
    elif function == "+":
        undone = [(side, call("-", bound, other))]
    elif function == "-":
        undone = [(side, call("+", bound, other)) if is_first else (-side, call("-", other, bound))]
    elif function == "*" and side == UPPER:
        undone = [(side, call("/", bound, other))]
    elif function == "*":
        undone = [(side, call("neg", call("/", call("neg", bound), other)))]
    elif function == "/" and is_first:
        past = call("-", call("*", call("+", bound, one), other), one)
        undone = [(side, past if side == UPPER else call("*", bound, other))]
    elif function == "^" and not is_first and side == UPPER:
        undone = [(side, call("log", other, bound))]
    for towards, value in undone:
        yield from _isolate(own, inner, towards, value)


class _Relaxation:
    """This replaces each unknown in a bound by the value that makes the bound loosest.

    With None for `known`, even the numbers of rows are unknown, so only constants are left.
    """

    def __init__(self, limits: dict[Field, list[_Limit]], known: frozenset[Field] | None) -> None:
        self._limits = limits
        self._known = known
        self._open: list[Field] = []
        self._tightest: dict[tuple[Field, int], Expression | None] = {}

    def bounds(self, own: Field, side: int, *, top: bool = False) -> list[Expression]:
        self._open.append(own)
        direct: list[Expression] = []
        from_inner_rows: list[Expression] = []
        for limit in self._limits.get(own, ()):
            if limit.side != side or (limit.premise and not (top and self._knows(limit.premise))):
                continue
            if (value := self._relax(limit.value, side)) is None:
                continue
            if limit.premise:
                value = Call("when", (limit.premise, value))
            if limit.table.twin is own.table.twin:
                direct.append(value)
            elif all(t.encloses(own.table) for t in _tables_in(value)):
                from_inner_rows.append(value)
        self._open.pop()
        # `1 <= u < v <= n` does not rule out n = 1, since there may be no rows of u and v.
        return list(dict.fromkeys(direct or from_inner_rows))

    def _knows(self, expression: Expression) -> bool:
        return self._known is not None and self._known.issuperset(fields_in(expression))

    def _relax(self, term: Expression, side: int) -> Expression | None:
        if isinstance(term, Constant) or self._knows(term):
            return term
        if isinstance(term, Field):
            return self._extreme(term, side)
        if isinstance(term, RowNumber):
            count = term.table.count
            return Constant(1) if side == LOWER else count and self._relax(count, side)
        if isinstance(term, Index) or (isinstance(term, Aggregate) and term.kind in ("min", "max")):
            inner = term.values if isinstance(term, Index) else term.term
            value = self._relax(inner, side)
            return value if isinstance(value, Constant) else None
        if isinstance(term, Aggregate) and term.kind == "sum":
            count, each = row_count(term.over, term.within), self._relax(term.term, side)
            is_plain = isinstance(each, Constant) and not isinstance(count, Aggregate)
            return self._relax(Call("*", (count, each)), side) if each and is_plain else None
        if not isinstance(term, Call):
            return None
        function, arguments = term.function, term.arguments
        if function in ("min", "max"):
            parts = [part for each in arguments if (part := self._relax(each, side))]
            is_enough = len(parts) == len(arguments) or (function == "min") == (side == UPPER)
            return _combined(function, parts) if is_enough else None
        sides = {"neg": [-side], "-": [side, -side], "/": [side, -side], "log": [-side, side]}
        sides |= {name: [side, side] for name in ("+", "*", "^", "sqrt")}
        relaxed = [self._relax(a, s) for a, s in zip(arguments, sides.get(function, ()))]
        return call(function, *filter(None, relaxed)) if relaxed and all(relaxed) else None

    def _extreme(self, own: Field, side: int) -> Expression | None:
        if own in self._open or len(self._open) > _MAX_DEPTH:
            return None
        if (own, side) not in self._tightest:
            tightest = _combined("min" if side == UPPER else "max", self.bounds(own, side))
            is_small = tightest and sum(1 for _ in walk(tightest)) < _MAX_TERMS
            self._tightest[own, side] = tightest if is_small else None
        return self._tightest[own, side]


def _tables_in(expression: Expression) -> list[Table]:
    totals = [e.over for e in walk(expression) if isinstance(e, Aggregate)]
    return totals + [e.table for e in walk(expression) if isinstance(e, (Field, RowNumber))]


def _combined(function: str, parts: list[Expression]) -> Expression | None:
    return call(function, *parts) if len(parts) > 1 else next(iter(parts), None)
