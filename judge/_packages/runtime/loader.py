"""This loader imports the modules that an exported program holds as text."""

from __future__ import annotations
import __future__

import sys
from importlib.machinery import ModuleSpec

TYPE_CHECKING = False  # A solution's time limit includes its imports, so there are few.
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable, Iterator
    from types import CodeType, ModuleType

# A module's plan maps the first line of each block to one letter for each statement in it.
RUN = "R"
TRY = "T"  # The program does not use this statement, so it may fail.
SKIP = "S"


class LoadError(Exception):
    """A statement failed, and the program may behave differently without it."""


def split(source: str, file: str) -> Iterator[ast.stmt]:
    """Yield the top-level statements, with one for each name that an import brings in."""
    import ast

    for node in ast.parse(source, file).body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        else:
            yield node


def compiled(block: str, file: str, index: int, count: int) -> CodeType:
    """Compile one of the `count` statements of a block."""
    source: str | ast.Module = block
    if count > 1:
        from ast import Module

        source = Module([list(split(block, file))[index]], [])
    code: CodeType = compile(source, file, "exec", __future__.annotations.compiler_flag)
    return code


def execute(code: CodeType, module: ModuleType, place: tuple[int, int]) -> None:
    exec(code, vars(module))


class Importer:
    """Inside `with`, `import` finds the given modules, and `print` writes to standard error."""

    def __init__(
        self,
        modules: dict[str, tuple[str, dict[int, str], str]],
        execute: Callable[[CodeType, ModuleType, tuple[int, int]], None] = execute,
    ) -> None:
        self.modules = modules
        self.execute = execute
        self.loaded: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        self.hidden = self.swap(self.loaded)
        self.stdout, sys.stdout = sys.stdout, sys.stderr
        sys.meta_path.insert(0, self)

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)
        sys.stdout = self.stdout
        self.loaded = self.swap(self.hidden)

    def swap(self, new: dict[str, ModuleType]) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self.modules]
        old = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(new)
        return old

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        is_package = self.modules[name][0].endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make the empty module."""

    def exec_module(self, module: ModuleType) -> None:
        file, plan, source = self.modules[module.__name__]
        lines, starts = source.split("\n"), list(plan)
        for start, end in zip(starts, [*starts[1:], len(lines) + 1]):
            # Each block is parsed alone, since the others may be in a newer Python's syntax.
            block = "\n" * (start - 1) + "\n".join(lines[start - 1 : end - 1]) + "\n"
            for index, action in enumerate(plan[start]):
                if action == SKIP:
                    continue
                try:
                    code = compiled(block, file, index, len(plan[start]))
                    self.execute(code, module, (start, index))
                except LoadError:
                    raise
                except (Exception, SystemExit) as error:
                    if action == RUN:
                        raise LoadError(f"{file} does not load: {error!r}") from error
        names = vars(module)
        if "__all__" in names:  # A name that is missing must not spoil `import *` of the rest.
            names["__all__"] = [name for name in names["__all__"] if name in names]
