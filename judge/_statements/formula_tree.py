"""These values are a formula in the statement's own symbols, before they are tied to names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.language.syntax import Call, Constant, Expression, children
from propjudge._statements.algebra import rebuild
from propjudge._statements.formula_tokens import DOTS


class NotUnderstood(Exception):
    """This piece of a statement has no reading."""


@dataclass(frozen=True)
class Symbol(Expression):
    base: str
    subscripts: tuple[Expression, ...] = ()


@dataclass(frozen=True)
class Run(Expression):
    """`a_1, …, a_n` is the term `a_EACH`, for subscripts from 1 to n."""

    term: Expression
    first: Expression
    last: Expression


EACH = Symbol("…")
ELLIPSIS = Symbol(DOTS)


@dataclass(frozen=True)
class Chain:
    """`1 <= a, b < n` has three groups. A list with no comparison is a chain of one group."""

    groups: tuple[tuple[Expression, ...], ...]
    operators: tuple[str, ...] = ()
    premise: bool = False
    """If so, it is the condition under which the other chains of its formula hold."""


def symbols_in(expression: Expression) -> Iterator[Symbol]:
    """Give each symbol, and those in its subscripts."""
    parts = children(expression)
    if isinstance(expression, Symbol):
        yield expression
        parts = expression.subscripts
    elif isinstance(expression, Run):
        parts = (expression.term,)
    for part in parts:
        yield from symbols_in(part)


def as_run(terms: Sequence[Expression]) -> Run:
    """Read terms such as `a_1, a_2, …, a_n` by their two ends."""
    ends: set[tuple[Expression, Expression]] = set()

    def general(first: Expression, last: Expression) -> Expression:
        if first == last:
            return first
        if isinstance(first, Symbol) and isinstance(last, Symbol) and first.base == last.base:
            if len(first.subscripts) == len(last.subscripts):
                pairs = list(zip(first.subscripts, last.subscripts, strict=True))
                ends.update((a, b) for a, b in pairs if a != b)
                return Symbol(first.base, tuple(a if a == b else EACH for a, b in pairs))
        elif isinstance(first, Constant):
            ends.add((first, last))
            return EACH
        elif isinstance(first, Call) and len(first.arguments) == len(children(last)):
            others = iter(children(last))
            return rebuild(first, lambda part: general(part, next(others)))
        raise NotUnderstood

    term = general(terms[0], terms[-1])
    if not ends or (term == EACH and terms[1] not in (ELLIPSIS, _successor(terms[0]))):
        raise NotUnderstood
    return Run(term, *min(ends, key=repr))


def _successor(term: Expression) -> Expression | None:
    match term:
        case Constant(int(value)):
            return Constant(value + 1)
    return None


def folded(terms: Sequence[Expression]) -> tuple[Expression, ...]:
    """Replace each stretch of a list that has dots by a run."""
    if ELLIPSIS not in terms:
        return tuple(terms)
    dots = terms.index(ELLIPSIS)
    if not 0 < dots < len(terms) - 1:
        raise NotUnderstood
    bases = [getattr(term, "base", None) for term in terms]
    start, end = bases.index(bases[dots - 1]), dots + 2
    while end < len(terms) and bases[end] == bases[end - 1]:
        end += 1
    end = len(terms) if bases[start] is None else end
    return *terms[:start], as_run(terms[start:end]), *folded(terms[end:])
