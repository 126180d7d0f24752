"""Several seeds may share a process only if a Python generator cannot leave anything behind.

Its own globals are new for each seed, and `random` is seeded again. State could live on only in
the modules that are already loaded, so the generator must use just the plain parts of a few.
"""

import ast

from propjudge._execution.sources import Code

_PLAIN_MODULES = {"bisect", "collections", "heapq", "itertools", "math", "random", "string", "sys"}
_PLAIN_IN_SYS = {"argv", "exit", "maxsize", "stderr", "stdout"}
_ESCAPES = {"eval", "exec", "getattr", "open", "setattr", "vars"}


def leaves_no_state(code: Code) -> bool:
    try:
        nodes = list(ast.walk(ast.parse(code.files[code.main])))
    except (SyntaxError, ValueError):
        return False
    return not code.companions and all(map(_is_plain, nodes))


def _is_plain(node: ast.AST) -> bool:
    match node:
        case ast.Import(names):
            return all(
                alias.name in _PLAIN_MODULES and not (alias.name == "sys" and alias.asname)
                for alias in names
            )
        case ast.ImportFrom("sys", names):
            return all(alias.name in _PLAIN_IN_SYS for alias in names)
        case ast.ImportFrom(module):
            return module in _PLAIN_MODULES
        case ast.Attribute(ast.Name("self")):
            return True
        case ast.Attribute(ast.Name("sys"), name, ast.Load()):
            return name in _PLAIN_IN_SYS
        case ast.Attribute(_, name, context):
            return isinstance(context, ast.Load) and not name.startswith("_")
        case ast.Name(name):
            return name not in _ESCAPES and (name == "__name__" or not name.startswith("__"))
    return True
