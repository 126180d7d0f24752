"""This module follows Python's `import` statements.

Wherever a module lies, it is placed beside the program, where Python looks first. The patterns
also read syntax that is newer than the Python that runs propjudge.
"""

import ast
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from propjudge._execution.companions.search import A_PROGRAM, Search, read_source

_START = r"(?:^|[;:])[ \t]*"
_IMPORT = re.compile(_START + r"import[ \t]+([\w., \t]+)", re.MULTILINE)
_FROM = re.compile(
    _START + r"from[ \t]+(\.*)([\w.]*)[ \t]+import\b[ \t]*(\([^()]*|.*)", re.MULTILINE
)
_BY_CALL = re.compile(r"""(?:__import__|import_module)\(\s*["']([\w.]+)""")
_UNCONDITIONAL = re.compile(
    r"^(?:from[ \t]+(\w+)[\w.]*[ \t]+import|import[ \t]+(.*))", re.MULTILINE
)
_AFTER_AN_IMPORT = re.compile(r"^(?:import|from)[ \t][^#\n]*", re.MULTILINE)
_LITERAL = re.compile(r"""["']([^"'\n\0]{1,200})["']""")
_RUNS_ON_IMPORT = re.compile(r"^(?:print|main|solve|sys\.stdout\.write)\(", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_READING = {"fileinput", "input", "open", "read", "stdin"}
_WRITING = {"print", "stdout", "write"}
_PARENTS_SEARCHED = 3
_MOST_LITERALS = 200


def gather(search: Search) -> None:
    home = search.main.parent
    folders = [home, *search.libraries]
    pending: list[tuple[Path, tuple[str, ...]]] = [(search.main, ())]
    while pending:
        file, package = pending.pop()
        folders += _added_to_path(file, search.texts[file])
        for parts in _imported(search.texts[file], package):
            # Another judge would have the standard library's, whatever lies beside the program.
            if parts[0] in sys.stdlib_module_names:
                continue
            for folder, module in _files_of(parts, folders):
                if search.take(module, _objection):
                    search.places[module] = home / module.relative_to(folder)
                    search.used_libraries.add(folder)
                    pending.append((module, module.relative_to(folder).parts[:-1]))


def required_modules(text: str) -> set[str]:
    """Name the modules outside the standard library without which a program cannot start."""
    statements = _AFTER_AN_IMPORT.sub(lambda line: re.sub(r";[ \t]*", "\n", line[0]), text)
    names = {
        name
        for module, listed in _UNCONDITIONAL.findall(statements)
        for name in re.findall(r"(?:^|,)\s*(\w+)", module or listed.partition("#")[0])
    }
    return names - sys.stdlib_module_names


def is_library(text: str) -> bool:
    """A library prints nothing when it is run, except in tests of its own that read no input."""
    try:
        statements = ast.parse(text).body if len(text) < 1 << 20 else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        statements = None
    if statements is None:
        return False
    uses = {each.name: _names_in(each) for each in statements if isinstance(each, _DEFINITIONS)}
    imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
    code = [each for each in statements if not isinstance(each, _DEFINITIONS)]
    always = _reached([each for each in code if "__name__" not in _names_in(each)], uses)
    as_program = _reached(code, uses)
    # Another module may do the reading for it.
    has_helpers = any(required_modules(ast.unparse(each)) for each in imports)
    reads = has_helpers or as_program & _READING
    return not (always & _WRITING or (reads and as_program & _WRITING))


def _reached(statements: list[ast.stmt], uses: dict[str, set[str]]) -> set[str]:
    """Give the names that the statements use, also through the file's own definitions."""
    names: set[str] = set()
    new = {name for statement in statements for name in _names_in(statement)}
    while new:
        names |= new
        new = {name for user in new for name in uses.get(user, ())} - names
    return names


def _names_in(statement: ast.stmt) -> set[str]:
    nodes = (node for node in ast.walk(statement) if isinstance(node, ast.Name | ast.Attribute))
    return {node.id if isinstance(node, ast.Name) else node.attr for node in nodes}


def _objection(file: Path) -> str | None:
    if file.suffix != ".py":
        return "it is not a source file"
    return A_PROGRAM if _RUNS_ON_IMPORT.search(read_source(file)) else None


def _imported(text: str, package: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Give the dotted names that may be modules. In `from a import b`, `a.b` may be one."""
    text = text.replace("\\\n", " ")
    listed = [name for names in _IMPORT.findall(text) for name in names.split(",")]
    for name in filter(str.strip, [*listed, *_BY_CALL.findall(text)]):
        yield tuple(name.split()[0].split("."))
    for dots, module, members in _FROM.findall(text):
        start = package[: len(package) + 1 - len(dots)] if dots else ()
        if base := (*start, *filter(None, module.split("."))):
            yield base
            yield from ((*base, member) for member in re.findall(r"\w+", members))


def _files_of(parts: tuple[str, ...], folders: list[Path]) -> list[tuple[Path, Path]]:
    """List the files that importing the name runs, each with the folder that it was found in."""
    for folder in folders:
        files: list[Path] = []
        for depth in range(1, len(parts) + 1):
            place = folder.joinpath(*parts[:depth])
            files += filter(os.path.isfile, [place / "__init__.py", Path(f"{place}.py")])
        if files:
            return [(folder, file) for file in files]
    return []


def _added_to_path(file: Path, text: str) -> list[Path]:
    """Guess what a program adds to `sys.path`, from the folders that its strings can name."""
    if not re.search(r"\bsys\.path\b|\bpath\.(append|insert)\b|\baddsitedir\b", text):
        return []
    bases = [*file.parents[: 1 + _PARENTS_SEARCHED], Path.cwd()]
    words = list(dict.fromkeys(_LITERAL.findall(text)))[:_MOST_LITERALS]
    names = [*words, *map(os.path.join, words, words[1:])]
    named = (os.path.normpath(base / os.path.expanduser(name)) for base in bases for name in names)
    return [*map(Path, filter(os.path.isdir, dict.fromkeys(named))), *bases]
