"""This recognises the formulas that compare rows with each other: orders and distinct values."""

import itertools
from collections.abc import Sequence

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Constant, Expression, Name
from propjudge._statements.algebra import arguments_of, call, compare
from propjudge._statements.constraints.facts import Context, Fact, Span, condition, graph
from propjudge._statements.constraints.logic import any_of
from propjudge._statements.constraints.symbols import Renaming, members, whole_run, whole_value
from propjudge._statements.constraints.values import Use
from propjudge._statements.formula_tree import ELLIPSIS, Chain, NotUnderstood, Run, Symbol, as_run

ORDERS = {"<": "increasing", "<=": "nondecreasing", ">": "decreasing", ">=": "nonincreasing"}
_BACKWARD = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def without_order(chain: Chain, context: Context) -> tuple[Chain, list[Fact]]:
    """Take the order out of `1 <= a_1 < … < a_n <= m`, which leaves `1 <= a_i <= m`."""
    if (ELLIPSIS,) not in chain.groups[1:-1]:
        return chain, []
    dots = chain.groups.index((ELLIPSIS,))
    bases = [getattr(group[0], "base", None) for group in chain.groups]
    places = [at for at, base in enumerate(bases) if base and base == bases[dots - 1]]
    if not places or places[-1] < dots:
        raise NotUnderstood
    start, end = places[0], places[-1]
    inside = chain.groups[start : end + 1]
    signs = set(chain.operators[start:end])
    if len(signs) > 1 or len(inside) != len(places) + 1 or max(map(len, inside)) > 1:
        raise NotUnderstood
    if (sign := signs.pop()) not in ORDERS:
        raise NotUnderstood
    run = as_run([group[0] for group in inside])
    order = ordered(run, ORDERS[sign], context)
    groups = (*chain.groups[:start], (whole_run(run, context),), *chain.groups[end + 1 :])
    before, after = chain.operators[:start], chain.operators[end:]
    facts = [order]
    for outside, at in ((start - 1, start), (end + 1, end)):
        if 0 <= outside < len(chain.groups) and chain.operators[min(outside, at)] == "=":
            pinned = Renaming(context).all((chain.groups[at][0], chain.groups[outside][0]))
            facts.append(condition(compare(pinned[0], "=", pinned[1])))
    loose = tuple(f"{sign[0]}=" if operator == "=" else operator for operator in before + after)
    return Chain(groups, loose), facts


def ordered(subject: Expression, order: str, context: Context) -> Fact:
    use = whole_value(subject, context)
    if use.character or not use.value.counts:
        raise NotUnderstood
    return Fact(syntax.Ordered((use.value.name,), order))


def between_rows(
    sides: tuple[Expression, ...], signs: tuple[str, ...], context: Context
) -> list[Fact]:
    """Read `a_i < a_{i+1}` or `(x_i, y_i) != (x_j, y_j)`. Anything else gives no facts."""
    if len(sides) != 2:
        return []
    match *sides, signs[0]:
        case Symbol(a, (*rows, i)), Symbol(b, (*others, j)), sign if a == b and sign in ORDERS:
            if rows == others and context.values.is_index(i) and _are_neighbours(i, j):
                order = ORDERS[sign if arguments_of(j, "+") else _BACKWARD[sign]]
                return [ordered(sides[0], order, context)]
            if rows == others and context.values.is_index(j) and _are_neighbours(j, i):
                order = ORDERS[sign if arguments_of(i, "-") else _BACKWARD[sign]]
                return [ordered(sides[1], order, context)]
        case left, right, "!=":
            return _distinct_rows(left, right, context)
    return []


def _are_neighbours(index: Expression, other: Expression) -> bool:
    return other in (call("+", index, Constant(1)), call("-", index, Constant(1)))


def _distinct_rows(left: Expression, right: Expression, context: Context) -> list[Fact]:
    ours, theirs = _symbols(left), _symbols(right)
    bases = [[symbol.base for symbol in side] for side in (ours, theirs)]
    if not ours or sorted(bases[0]) != sorted(bases[1]):
        return []
    letters = [side[0].subscripts for side in (ours, theirs)]
    changed = [pair for pair in zip(*letters, strict=False) if pair[0] != pair[1]]
    if not changed or not all(map(context.values.is_index, itertools.chain(*changed))):
        return []
    if arguments_of(left, "set") or bases[0] != bases[1]:
        return [graph("no multiple edges", ends=tuple(u.value.name for u in _uses(ours, context)))]
    is_along_row = len(letters[0]) == 2 and letters[0][0] == letters[1][0]
    if len(letters[0]) == 2 and letters[0][1] == letters[1][1] and len(ours) == 1:
        raise NotUnderstood  # The language has no structures down a column.
    return distinct(ours, context, Span.LINE if is_along_row else Span.CASE)


def _symbols(side: Expression) -> list[Symbol]:
    parts = (
        side.arguments if isinstance(side, Call) and side.function in ("tuple", "set") else [side]
    )
    symbols = [part for part in parts if isinstance(part, Symbol)]
    return symbols if len(symbols) == len(parts) else []


def _uses(parts: Sequence[Expression], context: Context) -> list[Use]:
    return [whole_value(part, context) for part in parts]


def distinct(parts: Sequence[Expression], context: Context, span: Span = Span.CASE) -> list[Fact]:
    """Say that no two rows agree in all the parts."""
    rows = members(tuple(parts), context)
    if len(rows) > 1:
        return all_differ([_uses(row, context) for row in rows])
    uses = _uses(parts, context)
    if any(use.character or not use.value.counts for use in uses):
        raise NotUnderstood
    value = uses[0].value
    if isinstance(parts[0], Run) and len(uses[0].rows) == 2:
        span = Span.CASE if len(set(uses[0].rows)) == 1 else Span.LINE
    span = span if len(value.counts) > 1 or value.in_option else Span.LINE
    return [Fact(syntax.Distinct(tuple(use.value.name for use in uses)), span)]


def all_differ(rows: Sequence[Sequence[Use]]) -> list[Fact]:
    """Say that single values, or points such as `x_1 y_1` and `x_2 y_2`, differ in pairs."""
    facts = []
    for ours, theirs in itertools.combinations(rows, 2):
        if len(ours) != len(theirs):
            raise NotUnderstood
        pairs = zip(ours, theirs, strict=True)
        tests = [compare(Name(a.value.name), "!=", Name(b.value.name)) for a, b in pairs]
        facts.append(condition(any_of(tests)))
    return facts
