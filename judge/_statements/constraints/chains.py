"""This decides what a comma means: `1 <= a, b <= n` is one chain, and `a < b, 1 <= c` is two."""

from collections.abc import Iterator

from propjudge._formats.language.syntax import Expression
from propjudge._statements.formula_tree import Chain, symbols_in

_DIRECTIONS = {"<": 1, "<=": 1, ">": -1, ">=": -1}


def separated(chain: Chain) -> Iterator[Chain]:
    groups, operators = chain.groups, chain.operators
    for at in range(1, len(operators)):
        if len(groups[at]) > 1 and not _is_a_list(chain, at):
            cut = _end_of_bound(groups[at], operators[at - 1])
            yield Chain((*groups[:at], groups[at][:cut]), operators[:at])
            yield from separated(Chain((groups[at][cut:], *groups[at + 1 :]), operators[at:]))
            return
    yield chain


def _is_a_list(chain: Chain, at: int) -> bool:
    before, after = (_DIRECTIONS.get(sign) for sign in chain.operators[at - 1 : at + 1])
    items, earlier = chain.groups[at], [item for group in chain.groups[:at] for item in group]
    if before is None or before != after or any(map(_is_constant, items)):
        return False
    if any(item in earlier for item in items):
        return False
    # After a whole chain such as `1 <= k <= n`, only a last bound can still be shared.
    return at == 1 or _is_constant(chain.groups[at + 1][0])


def _end_of_bound(items: tuple[Expression, ...], operator: str) -> int:
    """Find where the next chain starts. In `a = 0, 1, 1 <= b` the first has a list of options."""
    return len(items) - 1 if operator == "=" and all(map(_is_constant, items)) else 1


def _is_constant(expression: Expression) -> bool:
    return not any(symbols_in(expression))
