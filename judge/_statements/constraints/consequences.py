"""This finds the bounds that follow from other constraints, for values that were given none.

So `1 <= a` and `sum of a <= 100` give `a <= 100`. Each bound is implied, and so rules nothing out.
"""

from collections.abc import Iterator, Sequence

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Call, Comparison, Constant, Expression, Name, Total
from propjudge._statements import algebra
from propjudge._statements.algebra import ONE, call, compare
from propjudge._statements.constraints.facts import Fact, condition
from propjudge._statements.constraints.values import Value, Values


def implied_bounds(
    value: Value, gaps: tuple[bool, bool], values: Values, facts: Sequence[Fact]
) -> list[Fact]:
    """Give bounds on the sides that `gaps` marks, which are the lower and the upper."""
    subject = call("len", Name(value.name)) if value.is_word else Name(value.name)
    conditions = [fact.rule.expression for fact in facts if isinstance(fact.rule, syntax.Condition)]
    lows, highs = _hull(subject, _cases(subject, conditions, facts))
    if subject in _sizes(values) and not lows:
        lows = [ONE]
    limits = [(term, high) for each in conditions for term, high in _limited_totals(each)]
    if not gaps[0] or lows or value.is_word:
        highs = highs or [high for term, high in limits if subject in _summands(term)][:1]
    if subject in _case_counts(values.block):
        highs = highs or [high for _, high in limits][:1]
    if all(gaps) and lows and highs:
        return [condition(Comparison((lows[0], subject, highs[0]), ("<=", "<=")))]
    found = [compare(subject, ">=", low) for low in lows if gaps[0]]
    return [
        condition(bound) for bound in found + [compare(subject, "<=", h) for h in highs if gaps[1]]
    ]


def _sizes(values: Values) -> list[Expression | None]:
    lengths = [r.low for value in values for r in value.line.rules if isinstance(r, syntax.Length)]
    return [
        *(count for value in values for count in value.counts),
        *lengths,
        *_case_counts(values.block),
    ]


def _case_counts(block: syntax.Block) -> list[Expression | None]:
    return [node.count for node in block if isinstance(node, syntax.Repeat) and node.cases]


def _limited_totals(expression: Expression) -> Iterator[tuple[Expression, Expression]]:
    match expression:
        case Comparison((*_, Total("sum", term), high), (*_, "<=" | "<" | "=" as sign)):
            yield term, algebra.shifted(high, -(sign == "<"))


def _summands(term: Expression) -> list[Expression]:
    parts = algebra.arguments_of(term, "+") or algebra.arguments_of(term, "*")
    return [summand for part in parts for summand in _summands(part)] or [term]


def _cases(
    subject: Expression, conditions: Sequence[Expression], facts: Sequence[Fact]
) -> list[Expression]:
    """List conditions on the subject of which one must hold."""
    about = [each for each in conditions if subject in syntax.walk(each)]
    for each in about:
        if algebra.arguments_of(each, "or"):
            return _parts(each, "or")
    rules = [pair for each in about if (pair := algebra.arguments_of(each, "implies"))]
    tested = {test for premise, _ in rules for test in _parts(premise, "or")}
    for name, options in filter(None, (_options(fact.rule) for fact in facts)):
        if tested == {compare(Name(name), "=", Constant(option)) for option in options}:
            return [conclusion for _, conclusion in rules]
    return []


def _options(rule: syntax.Rule) -> tuple[str, Sequence[int | str]] | None:
    match rule:
        case syntax.Among((name,), options):
            return name, options
        case syntax.Condition(
            Comparison((Constant(int(low)), Name(name), Constant(int(high))), ("<=", "<="))
        ):
            return name, range(low, min(high, low + 9) + 1)
    return None


def _parts(expression: Expression, function: str) -> list[Expression]:
    if isinstance(expression, Call) and expression.function == function:
        return [part for argument in expression.arguments for part in _parts(argument, function)]
    return [expression]


def _hull(
    subject: Expression, cases: Sequence[Expression]
) -> tuple[list[Expression], list[Expression]]:
    """Give the least of the cases' lower bounds and the greatest of their upper ones."""
    ends = []
    for case in cases:
        chains = [
            c for c in _parts(case, "and") if isinstance(c, Comparison) and subject in c.operands
        ]
        if not chains or not set(chains[0].operators) <= {"<", "<=", "="}:
            return [], []
        low, *_, high = chains[0].operands
        if set(chains[0].operators) == {"="}:
            low = high = next((o for o in chains[0].operands if not algebra.names_in(o)), subject)
        ends.append((low, high))
    lows, highs = ([end[side] for end in ends] for side in (0, 1))
    return _extreme("min", lows, subject), _extreme("max", highs, subject)


def _extreme(function: str, ends: list[Expression], subject: Expression) -> list[Expression]:
    if not ends or subject in ends:
        return []
    numbers = sorted(
        (e for e in ends if algebra.integer(e) is not None), key=lambda e: algebra.integer(e) or 0
    )
    others = [end for end in dict.fromkeys(ends) if end not in numbers]
    if function == "max" and others:  # A size is taken to be at least 0.
        numbers = [number for number in numbers if (algebra.integer(number) or 0) > 0]
    kept = others + (numbers[:1] if function == "min" else numbers[-1:])
    return [call(function, *kept) if kept[1:] else kept[0]]
