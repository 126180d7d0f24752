"""This writes the bounds on each value of a line as a range, and drops those that others imply."""

from collections.abc import Sequence
from typing import NamedTuple

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import (
    Call,
    Comparison,
    Condition,
    Expression,
    Line,
    Name,
    Rule,
)
from propjudge._statements import algebra
from propjudge._statements.algebra import call, compare, names_in

_LOWER, _UPPER = -1, 1
_SIDES = {"<": [_UPPER], ">": [_LOWER], "=": [_LOWER, _UPPER]}


class _Bound(NamedTuple):
    subject: Expression
    side: int
    limit: Expression
    is_strict: bool = False


def with_ranges(line: Line) -> list[Rule]:
    bounds: list[_Bound] = []
    others: list[Rule] = []
    for rule in dict.fromkeys(line.rules):
        found = _bounds(rule)
        if found and all(_suits_a_range(bound, line) for bound in found):
            bounds += found
        else:
            others.append(rule)
    subjects = [s for name in line.names for s in (Name(name), call("len", Name(name)))]
    return [rule for subject in subjects for rule in _range(subject, bounds, others)] + others


def _bounds(rule: Rule) -> list[_Bound]:
    """Give the bounds on one subject that the rule amounts to."""
    if isinstance(rule, syntax.Length):
        length = call("len", Name(rule.names[0]))
        return [_Bound(length, _LOWER, rule.low), _Bound(length, _UPPER, rule.high)]
    match rule.expression if isinstance(rule, Condition) else None:
        case Comparison((Call("abs", (subject,)), high), ("<=",)):
            return [_Bound(subject, _LOWER, call("neg", high)), _Bound(subject, _UPPER, high)]
        case Comparison((low, subject, high), ("<=" | "<" as below, "<=" | "<" as above)):
            lower = _Bound(subject, _LOWER, low, below == "<")
            return [lower, _Bound(subject, _UPPER, high, above == "<")]
        case Comparison((left, right), (sign,)) if sign != "!=":
            subject, limit, way = (left, right, 1) if names_in(left) else (right, left, -1)
            if algebra.integer(limit) is not None or algebra.arguments_of(subject, "len"):
                return [_Bound(subject, way * s, limit, "=" not in sign) for s in _SIDES[sign[0]]]
    return []


def _suits_a_range(bound: _Bound, line: Line) -> bool:
    """Tell whether it bounds a value of this line by what comes before that value."""
    match bound.subject:
        case Name(name) | Call("len", (Name(name),)) if name in line.names:
            later = line.names[line.names.index(name) :]
            is_decimal = any(isinstance(r, syntax.Decimals) and name in r.names for r in line.rules)
            return not {*later} & {*names_in(bound.limit)} and not (is_decimal and bound.is_strict)
    return False


def _range(subject: Expression, bounds: Sequence[_Bound], others: Sequence[Rule]) -> list[Rule]:
    lows, highs = (_tightest(subject, side, bounds) for side in (_LOWER, _UPPER))
    is_length = isinstance(subject, Call)
    rules: list[Rule] = []
    if highs and (lows or is_length):
        kind = syntax.Length if is_length else syntax.Range
        low = lows.pop(0) if lows else algebra.ONE
        rules.append(kind(tuple(names_in(subject)), low, highs.pop(0)))
    lows = [low for low in lows if not any(_starts_at(low, subject, rule) for rule in others)]
    rules += [Condition(compare(subject, ">=", low)) for low in lows]
    return rules + [Condition(compare(subject, "<=", high)) for high in highs]


def _tightest(subject: Expression, side: int, bounds: Sequence[_Bound]) -> list[Expression]:
    """Keep each limit that names a value, and the tightest of the numbers."""
    own = (bound for bound in bounds if (bound.subject, bound.side) == (subject, side))
    limits = dict.fromkeys(algebra.shifted(bound.limit, -side * bound.is_strict) for bound in own)
    numbers = {n: limit for limit in limits if (n := algebra.integer(limit)) is not None}
    best = [numbers[number] for number in sorted(numbers, reverse=side == _LOWER)[:1]]
    return [limit for limit in limits if algebra.integer(limit) is None] + best


def _starts_at(low: Expression, subject: Expression, rule: Rule) -> bool:
    """Tell whether a chain such as `1 <= l <= r` already keeps the subject above this."""
    match rule:
        case Condition(Comparison((start, *rest), signs)) if {*signs} <= {"<", "<="}:
            margin = algebra.difference(start, low)
            return subject in rest and margin is not None and margin >= 0
    return False
