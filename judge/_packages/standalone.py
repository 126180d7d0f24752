"""Turning Python functions into one source file that needs only the standard library.

It works like a linker. From a short main program it follows each global name to the top-level
statements that define it, through imports of propjudge and of the problem's own modules, and
copies those statements as they were written. Names change only where two would clash.
"""

import ast
import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping

from propjudge._model.errors import InputError
from propjudge._packages.origins import (
    Defined,
    File,
    Imported,
    Meaning,
    Origins,
    Symbol,
    Unlinkable,
    top,
)
from propjudge._packages.syntax import Statement, Use, effects, respelled

_SOLVER = """
import sys

if __name__ == "__main__":
    sys.stdout.write(solve(sys.stdin.read()))
"""
# Calls that change how all later code behaves, although that code never mentions them.
_SETTINGS = {"getcontext", "seed", "set_int_max_str_digits", "setcontext", "setrecursionlimit"}


def solver_source(function: Callable[[str], str], part: str = "the solution") -> str:
    """A program that gives its standard input to `function` and prints the result."""
    return link(part, _SOLVER, solve=function)


def link(part: str, main: str, *, preamble: str = "", **functions: object) -> str:
    """The program `main`, after everything that it needs.

    `main` may import from propjudge, and may use `functions` by their keywords. `preamble` comes
    before every definition. `part` is what an error calls the program.
    """
    try:
        return _Linker(Origins(main, functions)).source(preamble)
    except Unlinkable as error:
        raise InputError(f"cannot export {part}: {error}") from None


class _Linker:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self._kept: dict[Statement, File] = {}
        self._meanings: dict[Use, Meaning] = {}
        self._symbols: dict[Symbol, None] = {}  # A set that keeps its order.
        self._builtins: set[str] = set()
        for statement in origins.main.statements:
            if not statement.is_import and not statement.is_docstring:
                self._keep(origins.main, statement)
        while preparations := self._preparations():
            for file, statement in preparations:
                self._keep(file, statement)

    def source(self, preamble: str) -> str:
        names = self._names()
        first = self._origins.main.statements[0]
        docstring = first.text if first.is_docstring else ""
        header = [docstring, "from __future__ import annotations", _imports(names), preamble]
        text = "\n\n".join(paragraph.strip() for paragraph in header if paragraph)
        run_in: File | None = None  # Simple statements of one file follow each other closely.
        for file in self._in_dependency_order(self._origins.main, set()):
            for statement in self._kept_in(file):
                simple = not hasattr(statement.node, "body")
                text += "\n" if simple and run_in is file else "\n\n\n"
                text += respelled(statement, self._spellings(file, statement, names))
                run_in = file if simple else None
        return text + "\n"

    def _keep(self, file: File, statement: Statement) -> None:
        if statement in self._kept:
            return
        self._kept[statement] = file
        self._origins.refuse_inner_imports(file, statement)
        for use in statement.uses:
            if use.name in ("__file__", "globals"):
                raise Unlinkable(f"{file.name} uses `{use.name}`, which a copy would not share")
            meaning = self._origins.resolve(file, use.name, use.attributes)
            if meaning is None:
                self._builtins.add(use.name)
                continue
            self._meanings[use] = meaning
            symbol, _ = meaning
            self._symbols[symbol] = None
            if isinstance(symbol, Defined):
                for definition in symbol.definitions():
                    self._keep(symbol.file, definition)

    def _preparations(self) -> list[tuple[File, Statement]]:
        """Statements not yet kept that fill a needed table or change a setting as a file loads."""
        return [
            (file, statement)
            for file in dict.fromkeys(self._kept.values())
            for statement in file.statements
            if statement not in self._kept
            # The problem may call a solution that keeps notes, but nothing depends on that.
            and not any("Problem" in (use.name, *use.attributes) for use in statement.uses)
            and self._prepares(file, statement, set())
        ]

    def _prepares(self, file: File, statement: Statement, callers: set[Statement]) -> bool:
        changes, calls = effects(statement, called=bool(callers))
        callers.add(statement)
        for _, symbol in self._resolvable(file, changes):
            if isinstance(symbol, Defined) and symbol in self._symbols:
                return True
        for use, callee in self._resolvable(file, calls):
            if isinstance(callee, Imported):
                if _SETTINGS & {callee.member, *use.attributes}:
                    return True
            elif any(
                definition not in callers and self._prepares(callee.file, definition, callers)
                for definition in callee.definitions()
            ):
                return True
        return False

    def _resolvable(self, file: File, uses: list[Use]) -> Iterator[tuple[Use, Symbol]]:
        for use in uses:
            # What cannot be followed is not needed, or keeping it would have failed already.
            with contextlib.suppress(Unlinkable):
                if meaning := self._origins.resolve(file, use.name, use.attributes):
                    yield use, meaning[0]

    def _kept_in(self, file: File) -> list[Statement]:
        return [statement for statement in file.statements if statement in self._kept]

    def _meanings_in(self, statement: Statement) -> list[tuple[Use, Symbol, int]]:
        return [(use, *self._meanings[use]) for use in statement.uses if use in self._meanings]

    def _in_dependency_order(self, file: File, seen: set[File]) -> Iterator[File]:
        seen.add(file)
        for statement in self._kept_in(file):
            for _, symbol, _ in self._meanings_in(statement):
                if isinstance(symbol, Defined) and symbol.file not in seen:
                    yield from self._in_dependency_order(symbol.file, seen)
        yield file

    def _names(self) -> dict[Symbol, str]:
        """A name for each symbol that nothing else has, and that no local variable hides."""
        hiding: dict[Symbol, set[str]] = {symbol: set() for symbol in self._symbols}
        for statement in self._kept:
            for use, symbol, depth in self._meanings_in(statement):
                hiding[symbol] |= statement.local_names - (set() if depth else {use.name})

        def turn(symbol: Symbol) -> int:
            if isinstance(symbol, Imported):
                return 1
            return 0 if symbol.file is self._origins.main else 2  # Judges look for main's names.

        names: dict[Symbol, str] = {}
        owners: dict[str, object] = dict.fromkeys(self._builtins)
        for symbol in sorted(self._symbols, key=turn):
            owner = symbol.name if _is_package_itself(symbol) else symbol
            numbered = (f"{symbol.name}_{number}" for number in itertools.count(2))
            names[symbol] = next(
                name
                for name in itertools.chain([symbol.name], numbered)
                if name not in hiding[symbol] and owners.setdefault(name, owner) == owner
            )
        return names

    def _spellings(
        self, file: File, statement: Statement, names: Mapping[Symbol, str]
    ) -> dict[Use, tuple[int, str]]:
        spellings = {}
        for use, symbol, depth in self._meanings_in(statement):
            if depth or names[symbol] != use.name:
                if isinstance(use.node, ast.alias):
                    raise Unlinkable(
                        f"the import of `{use.name}` in {file.name} needs another name"
                    )
                spellings[use] = depth, names[symbol]
        return spellings


def _is_package_itself(symbol: Symbol) -> bool:
    """`import os` and `import os.path` bind one name to one thing."""
    return isinstance(symbol, Imported) and not symbol.member and symbol.name == top(symbol.module)


def _imports(names: Mapping[Symbol, str]) -> str:
    modules: set[str] = set()
    members: dict[str, set[str]] = {}
    for symbol, name in names.items():
        if not isinstance(symbol, Imported):
            continue
        if symbol.member:
            alias = "" if name == symbol.member else f" as {name}"
            members.setdefault(symbol.module, set()).add(symbol.member + alias)
        elif not _is_package_itself(symbol):
            modules.add(f"import {symbol.module} as {name}")
        elif name == symbol.name:
            modules.add(f"import {symbol.module}")
        else:
            modules.add(f'{name} = __import__("{symbol.module}")')
    froms = [f"from {key} import {', '.join(sorted(members[key]))}" for key in sorted(members)]
    return "\n".join([*sorted(modules), *froms])
