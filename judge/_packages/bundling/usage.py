"""This module finds the statements that define the names which a function uses.

That decides whose failure is fatal, and what is worth mutating. It never drops a statement.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType

from propjudge._packages.bundling.modules import ModuleFinder, globals_of
from propjudge._packages.bundling.statements import Statement

Global = tuple[str, str]
"""It consists of a module's name and a name within that module."""


def used_statements(finder: ModuleFinder, roots: Iterable[Global]) -> set[Statement]:
    """Find what defines `roots`, then what defines the names in those statements, and so on."""
    used: set[Statement] = set()
    seen: set[Global] = set()
    pending = list(roots)
    while pending:
        module, name = wanted = pending.pop()
        source = None if wanted in seen else finder.find(module)
        seen.add(wanted)
        for statement in source.statements if source else []:
            pending += [(other, name) for other, member in statement.imports if member == "*"]
            if name in statement.binds and statement not in used:
                used.add(statement)
                pending += mentioned_by(statement)
    return used


def mentioned_by(statement: Statement) -> Iterator[Global]:
    yield from ((statement.module, name) for name in statement.loads)
    yield from ((module, member) for module, member in statement.imports if member)
    yield from _members_of_modules(statement.node, statement.module)


def names_in(expression: ast.expr, home: str) -> Iterator[Global]:
    yield from ((home, node.id) for node in ast.walk(expression) if isinstance(node, ast.Name))
    yield from _members_of_modules(expression, home)


def _members_of_modules(tree: ast.AST, home: str) -> Iterator[Global]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and (owner := _module_at(node.value, home)):
            yield owner, node.attr


def _module_at(node: ast.expr, home: str) -> str | None:
    """Name the module that an expression such as `a.b` stands for, if it stands for one."""
    value = None
    if isinstance(node, ast.Name):
        value = globals_of(home).get(node.id, sys.modules.get(node.id))
    elif isinstance(node, ast.Attribute) and (owner := _module_at(node.value, home)):
        value = globals_of(owner).get(node.attr)
    return value.__name__ if isinstance(value, ModuleType) else None
