"""This module describes the top-level statements of a module."""

import __future__

import ast
import dis
import importlib.util
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType


@dataclass(frozen=True, eq=False)
class Statement:
    module: str
    node: ast.stmt
    binds: frozenset[str]
    loads: frozenset[str]
    """It reads these globals, at once or in the functions that it defines."""
    imports: tuple[tuple[str, str | None], ...]
    """Each is a module, with the name that is taken from it if there is one."""

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)

    @property
    def is_action(self) -> bool:
        """Say whether it is there to do something, and not to define a name or to assert."""
        match self.node:
            case ast.Assign([ast.Name(), *_]) | ast.AnnAssign(ast.Name()) | ast.Assert():
                return False
        return not (self.is_import or self.is_definition)


def describe(node: ast.stmt, module: str, package: str) -> Statement:
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        # A module that is imported never runs this body.
        unguarded = ast.If(node.test, [ast.Pass()], node.orelse)
        node = ast.fix_missing_locations(ast.copy_location(unguarded, node))
    flags = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), module, "exec", flags)
    everywhere = list(_instructions(code))
    binds = [step for step in dis.get_instructions(code) if step.opname == "STORE_NAME"]
    binds += [step for step in everywhere if step.opname == "STORE_GLOBAL"]
    loads = [step for step in everywhere if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")]
    return Statement(
        module,
        node,
        binds=frozenset(step.argval for step in binds),
        loads=frozenset(step.argval for step in loads),
        imports=tuple(_imports(node, package)),
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _imports(statement: ast.stmt, package: str) -> Iterator[tuple[str, str | None]]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            if package and node.level <= len(package.split(".")):
                module = importlib.util.resolve_name(module, package)
            yield from ((module, alias.name) for alias in node.names)
