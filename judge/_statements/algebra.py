"""This does the little algebra that counts and subscripts need, such as N-1 - 0 + 1 = N."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from propjudge._formats.language.syntax import (
    Call,
    Comparison,
    Constant,
    Expression,
    Index,
    Name,
    Total,
    walk,
)

ONE = Constant(1)
ROW = Name("i")
_MAX_EXPONENT = 64


def call(function: str, *arguments: Expression) -> Call:
    return Call(function, arguments)


def compare(left: Expression, operator: str, right: Expression) -> Comparison:
    return Comparison((left, right), (operator,))


def arguments_of(expression: Expression, function: str) -> tuple[Expression, ...]:
    """Give the arguments if the expression applies that function, and otherwise nothing."""
    applies = isinstance(expression, Call) and expression.function == function
    return expression.arguments if isinstance(expression, Call) and applies else ()


def names_in(*expressions: Expression) -> list[str]:
    parts = (part for expression in expressions for part in walk(expression))
    return list(dict.fromkeys(part.name for part in parts if isinstance(part, Name)))


def rebuild(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """Apply a change to each direct part of the expression."""
    if isinstance(expression, Call):
        return replace(expression, arguments=tuple(map(change, expression.arguments)))
    if isinstance(expression, Comparison):
        return replace(expression, operands=tuple(map(change, expression.operands)))
    if isinstance(expression, Index):
        return Index(change(expression.values), change(expression.position))
    if isinstance(expression, Total):
        return replace(expression, term=change(expression.term))
    return expression


def integer(expression: Expression) -> int | None:
    """Give the value of an expression that is a whole number of modest size."""
    if isinstance(expression, Constant):
        return expression.value if isinstance(expression.value, int) else None
    if not isinstance(expression, Call):
        return None
    match expression.function, *map(integer, expression.arguments):
        case "neg", int(value):
            return -value
        case "+", int(left), int(right):
            return left + right
        case "-", int(left), int(right):
            return left - right
        case "*", int(left), int(right):
            return left * right
        case "^", int(base), int(power) if 0 <= power <= _MAX_EXPONENT and abs(base) < 2**32:
            return int(base**power)
    return None


def difference(left: Expression, right: Expression) -> int | None:
    """Give `left - right` if that is the same number for every input."""
    return integer(simplified(call("-", left, right)))


def shifted(expression: Expression, offset: int) -> Expression:
    return simplified(call("+", expression, Constant(offset))) if offset else expression


def extent(first: Expression, last: Expression) -> Expression:
    """Count the subscripts from the first to the last."""
    return shifted(call("-", last, first), 1)


def simplified(expression: Expression) -> Expression:
    """Collect the like terms of a sum."""
    terms = [(term, factor) for term, factor in _terms(expression).items() if factor]
    total: Expression | None = None
    for term, factor in sorted(terms, key=lambda pair: (pair[1] < 0, pair[0] == ONE)):
        size = Constant(abs(factor))
        part = size if term == ONE else term if size == ONE else call("*", size, term)
        if total is None:
            total = part if factor > 0 else call("neg", part)
        else:
            total = call("+" if factor > 0 else "-", total, part)
    return total or Constant(0)


def _terms(expression: Expression) -> Counter[Expression]:
    terms: Counter[Expression] = Counter()
    match expression:
        case Constant(int(value)):
            terms[ONE] = value
        case Call("+", (left, right)):
            terms = _terms(left)
            terms.update(_terms(right))
        case Call("-", (left, right)):
            terms = _terms(left)
            terms.subtract(_terms(right))
        case Call("neg", (inner,)):
            terms.subtract(_terms(inner))
        case Call("*", (Constant(int(factor)), inner)):
            terms.update({term: factor * times for term, times in _terms(inner).items()})
        case _:
            terms[expression] = 1
    return terms
