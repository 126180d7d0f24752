"""This module finds the statements that may change data which a function reads.

It only guesses, so no statement is dropped on its word alone. One that it finds must succeed on a
judge, is never skipped for its cost, and is pointed out if it cannot work there.
"""

import ast
from collections.abc import Collection, Iterator, Sequence

from propjudge._packages.bundling.modules import ModuleFinder, globals_of, is_ours
from propjudge._packages.bundling.statements import Statement
from propjudge._packages.bundling.usage import Global, mentioned_by, names_in, used_statements

_CONSTANTS = (bytes, float, frozenset, int, range, str, tuple, type(None))


def with_effects(
    finder: ModuleFinder, used: Collection[Statement], others: Sequence[Statement]
) -> set[Statement]:
    """Add to `used` those of `others` that may change its data, and all that they use."""
    needed = set(used)
    while found := [s for s in others if s not in needed and may_change(finder, s, needed)]:
        needed.update(found, *(used_statements(finder, mentioned_by(s)) for s in found))
    return needed


def may_change(finder: ModuleFinder, statement: Statement, used: Collection[Statement]) -> bool:
    if not statement.is_action:
        names = _passed_to_own_code(finder, statement)
    elif any(map(_sets_an_attribute, ast.walk(statement.node))):
        return True
    else:
        names = mentioned_by(statement)
    return any(_holds_data(other) for other in used_statements(finder, names) if other in used)


def _passed_to_own_code(finder: ModuleFinder, statement: Statement) -> Iterator[Global]:
    """Give the names in each call of the problem's own functions, or of its objects' methods."""
    calls: list[tuple[ast.expr, ast.expr]]
    if statement.is_definition:
        calls = [(each, each) for each in getattr(statement.node, "decorator_list", ())]
    elif statement.binds:
        calls = [(n.func, n) for n in ast.walk(statement.node) if isinstance(n, ast.Call)]
    else:
        return
    for callee, call in calls:
        sources = used_statements(finder, names_in(callee, statement.module))
        if any(not (source.is_import or is_ours(source.module)) for source in sources):
            yield from names_in(call, statement.module)


def _sets_an_attribute(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)


def _holds_data(statement: Statement) -> bool:
    if statement.is_definition:
        return len(statement.binds) > 1  # It assigns to a global, besides its own name.
    values = map(globals_of(statement.module).get, statement.binds)
    return not statement.is_import and not all(isinstance(each, _CONSTANTS) for each in values)
