"""A bundle is one Python file that holds a loader, whole modules as text, and a main program."""

import ast
import inspect
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, replace

from propjudge._packages.runtime import loader


@dataclass(frozen=True, eq=False)
class CodeBlock:
    """A block holds whole lines of a module: one statement, or several that share a line."""

    text: str
    actions: str
    """It has one of the loader's RUN, TRY and SKIP for each statement."""
    mutable: bool
    """It is the problem's own code, and the exported function uses it."""

    @property
    def needed(self) -> bool:
        return loader.RUN in self.actions


@dataclass(frozen=True)
class BundledModule:
    name: str
    file: str
    blocks: tuple[CodeBlock, ...]

    @property
    def source(self) -> str:
        return "".join(block.text for block in self.blocks)

    @property
    def starts(self) -> dict[CodeBlock, int]:
        """Give the line on which each block starts."""
        starts, line = {}, 1
        for block in self.blocks:
            starts[block] = line
            line += block.text.count("\n")
        return starts


@dataclass(frozen=True)
class Bundle:
    summary: str
    modules: tuple[BundledModule, ...]
    main: str
    """This code comes last, and finds the modules through `Importer(MODULES)`."""
    notes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        entries = [_entry(module) for module in self.modules]
        code = inspect.getsource(loader).split('"""', 2)[2]  # It follows the docstring.
        header = f'"""{self.summary}\n\n{_EXPLANATION}"""{code}'
        return "\n\n".join([header, "MODULES = {}\n", *entries, self.main.lstrip("\n")])

    def with_texts(self, texts: Mapping[CodeBlock, str]) -> "Bundle":
        """Replace the text of some blocks. Each must keep its number of statements."""

        def edited(module: BundledModule) -> BundledModule:
            blocks = (replace(block, text=texts.get(block, block.text)) for block in module.blocks)
            return replace(module, blocks=tuple(blocks))

        return replace(self, modules=tuple(map(edited, self.modules)))

    @property
    def needs_newer_syntax(self) -> bool:
        """Say whether Python 3.9 cannot parse code that the program needs."""
        try:
            for block in (block for module in self.modules for block in module.blocks):
                if block.needed:
                    ast.parse(block.text, feature_version=(3, 9))
        except SyntaxError:
            return True
        return False


_EXPLANATION = "A loader comes first, then the modules as they were written, then the program.\n"


def _entry(module: BundledModule) -> str:
    plan = " ".join(f"{line}:{block.actions!r}," for block, line in module.starts.items())
    plan = textwrap.fill(f"{{{plan.rstrip(',')}}},", 96).replace("\n", "\n     ")
    fields = f"    {module.file!r},\n    {plan}\n    {_literal(module.source)},\n"
    return f"MODULES[{module.name!r}] = (\n{fields})\n"


def _literal(source: str) -> str:
    """Quote a source, without changing a character of it wherever that can be done."""
    for quotes in ("'''", '"""'):
        if quotes not in source:
            return f"r{quotes}{source}{quotes}"
    return "'''" + source.replace("\\", "\\\\").replace("'''", r"\'\'\'") + "'''"
