"""Where a global name comes from: a definition in some file, or the standard library."""

import ast
import importlib
import importlib.util
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from propjudge._packages.syntax import Statement, statements
from propjudge._storage.files import read_bytes


class Unlinkable(Exception):
    """Some code cannot be copied into a stand-alone file. The message says why."""


@dataclass(frozen=True, eq=False)
class File:
    name: str
    package: str
    statements: list[Statement]


@dataclass(frozen=True)
class Defined:
    """A global of one of the files."""

    file: File
    name: str

    def definitions(self) -> list[Statement]:
        return [statement for statement in self.file.statements if self.name in statement.binds]


@dataclass(frozen=True)
class Imported:
    """A module of the standard library, or one `member` of it, known as `name`."""

    module: str
    member: str | None
    name: str


Symbol = Defined | Imported
Meaning = tuple[Symbol, int]
"""What a name stands for, and how many of the attributes after it are part of saying so."""


class Origins:
    """Follows names from a `main` program, which knows `functions` by their keys."""

    def __init__(self, main: str, functions: Mapping[str, object]) -> None:
        self.main = File("the main program", "", statements(main))
        self._files: dict[ModuleType, File] = {}
        self._given = {key: _home_of(function) for key, function in functions.items()}
        self._own_packages = {top(module.__name__) for module, _ in self._given.values()}

    def resolve(self, file: File, name: str, attributes: tuple[str, ...]) -> Meaning | None:
        """What `name` means in `file`, or None for a built-in."""
        if file is self.main and name in self._given:
            module, name = self._given[name]
            return self._global(module, name, ())
        binders = Defined(file, name).definitions()
        if binders and all(statement.is_import for statement in binders):
            return self._follow_import(file, binders, name, attributes)
        if binders or any(name in statement.assigns_inside for statement in file.statements):
            return Defined(file, name), 0
        for statement in reversed(file.statements):
            if isinstance(statement.node, ast.ImportFrom) and "*" in statement.binds:
                origin = _module_named(file, statement.node, statement.node.names[0])
                if _is_public(name, sys.modules.get(origin)):
                    return self._member(file, origin, name, name, attributes)
        return None

    def refuse_inner_imports(self, file: File, statement: Statement) -> None:
        """An import within copied code stays as it is, so it must be a standard one."""
        for node in ast.walk(statement.node):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in (_module_named(file, node, alias) for alias in node.names):
                    if not _is_standard(name):
                        raise Unlinkable(
                            f"{file.name} imports {name}, which is not in the standard library; "
                            "if it is your own, import it once, at the top of the file"
                        )

    def _follow_import(
        self, file: File, imports: list[Statement], name: str, attributes: tuple[str, ...]
    ) -> Meaning:
        aliases = [
            (use.node, statement.node)
            for statement in imports
            for use in statement.uses
            if use.name == name and isinstance(use.node, ast.alias)
        ]
        # With both `import os` and `import os.path`, the use says which one it relies on.
        dotted = ".".join([name, *attributes, ""])
        fitting = [pair for pair in aliases[::-1] if dotted.startswith(f"{pair[0].name}.")]
        alias, node = max(fitting, key=lambda pair: len(pair[0].name), default=aliases[-1])
        origin = _module_named(file, node, alias)
        if isinstance(node, ast.ImportFrom):
            return self._member(file, origin, alias.name, name, attributes)
        if _is_standard(origin):
            return Imported(origin, None, name), 0
        return self._attribute(file, origin if alias.asname else name, attributes)

    def _member(
        self, user: File, origin: str, member: str, name: str, attributes: tuple[str, ...]
    ) -> Meaning:
        """What `from origin import member as name` brings in."""
        if _is_standard(origin):
            return Imported(origin, member, name), 0
        module = self._own_module(user, origin)
        value = getattr(module, member, None)
        if isinstance(value, ModuleType) and not _is_standard(value.__name__):
            return self._attribute(user, value.__name__, attributes)
        if value is not None and member not in vars(module):  # Re-exported by `__getattr__`.
            module, member = _home_of(value)
        return self._global(module, member, attributes)

    def _global(self, module: ModuleType, name: str, attributes: tuple[str, ...]) -> Meaning:
        file = self._file(module)
        meaning = self.resolve(file, name, attributes)
        if meaning is None:
            raise Unlinkable(f"{file.name} has no definition of `{name}` to copy")
        return meaning

    def _attribute(self, user: File, origin: str, attributes: tuple[str, ...]) -> Meaning:
        self._own_module(user, origin)
        if not attributes:
            raise Unlinkable(f"{user.name} passes on or changes the module {origin} itself")
        symbol, depth = self._member(user, origin, attributes[0], attributes[0], attributes[1:])
        return symbol, depth + 1

    def _own_module(self, user: File, name: str) -> ModuleType:
        if top(name) == "propjudge":
            return importlib.import_module(name)
        module = sys.modules.get(name)
        places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", [])]
        installed = any({"site-packages", "dist-packages"} & {*Path(p).parts} for p in places)
        if module is None or (installed and top(name) not in self._own_packages):
            raise Unlinkable(f"{user.name} needs {top(name)}, which is not in the standard library")
        return module

    def _file(self, module: ModuleType) -> File:
        if module not in self._files:
            path = Path(getattr(module, "__file__", None) or "")
            if path.suffix != ".py":
                raise Unlinkable(f"the module {module.__name__} has no Python source file")
            try:
                found = statements(importlib.util.decode_source(read_bytes(path)))
            except (SyntaxError, ValueError):
                raise Unlinkable(f"{path.name} has changed since it was loaded") from None
            running = [statement for statement in found if statement.runs_on_import]
            self._files[module] = File(path.name, module.__package__ or "", running)
        return self._files[module]


def top(module: str) -> str:
    return module.partition(".")[0]


def _home_of(function: object) -> tuple[ModuleType, str]:
    """The module that holds `function`, and its name there."""
    name = getattr(function, "__qualname__", "")
    module = sys.modules.get(getattr(function, "__module__", ""))
    names = [key for key, value in getattr(module, "__dict__", {}).items() if value is function]
    if module is not None and names:
        return module, name if name in names else names[0]
    if name.endswith("<lambda>"):
        kind = "a lambda"
    elif "<locals>" in name:
        kind = f"a closure (`{name.rpartition('.')[2]}` is defined inside another function)"
    else:
        kind = "not a top-level function"
    raise Unlinkable(f"it is {kind}; define it with `def` at the top level of a file")


def _module_named(file: File, node: ast.stmt, alias: ast.alias) -> str:
    if not isinstance(node, ast.ImportFrom):
        return alias.name
    name = "." * node.level + (node.module or "")
    return importlib.util.resolve_name(name, file.package) if file.package else name


def _is_standard(name: str) -> bool:
    if top(name) not in sys.stdlib_module_names:
        return False
    # A problem's own `statistics.py` hides the standard module of that name.
    path = getattr(sys.modules.get(top(name)), "__file__", None) or ""
    return not path.endswith(".py") or Path(path).is_relative_to(Path(ast.__file__).parent)


def _is_public(name: str, module: ModuleType | None) -> bool:
    if hasattr(module, "__all__"):
        return name in vars(module)["__all__"]
    return hasattr(module, name) and not name.startswith("_")
