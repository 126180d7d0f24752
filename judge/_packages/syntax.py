"""A Python file as top-level statements: the global names each one binds, uses and changes."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_CHANGING_METHODS = {"pop", "popleft", "popitem", "setdefault", "register"}
# Annotations are never evaluated in a stand-alone file, but dataclasses look these names up.
_FIELD_MARKERS = re.compile(r"(\w+\.)?(ClassVar|InitVar|KW_ONLY)\b")
_GUARD = re.compile(r"if ((\w+\.)?TYPE_CHECKING|__name__ == '__main__'|'__main__' == __name__):")


@dataclass(frozen=True)
class Use:
    """One mention of a global name, with the attributes that follow it: `a.b.c`."""

    node: ast.AST
    name: str
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    """As it was written, with the comments above and beside it."""
    tree: ast.Module
    binds: frozenset[str]
    uses: tuple[Use, ...]
    local_names: frozenset[str]
    """Of all the scopes within it."""
    assigns_inside: frozenset[str]
    """What its functions declare `global`."""

    @property
    def node(self) -> ast.stmt:
        return self.tree.body[0]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_docstring(self) -> bool:
        return ast.get_docstring(self.tree) is not None

    @property
    def runs_on_import(self) -> bool:
        guarded = isinstance(self.node, ast.If) and not self.node.orelse
        return not (guarded and _GUARD.match(ast.unparse(self.node)))


def statements(source: str) -> list[Statement]:
    lines = source.encode().split(b"\n")
    found, previous_end = [], 0
    for node in ast.parse(source).body:
        text = _text_of(node, lines, previous_end)
        previous_end = node.end_lineno or node.lineno
        tree = ast.parse(text)
        nodes = list(ast.walk(tree))
        statement = Statement(
            text,
            tree,
            binds=frozenset(_bound(tree.body)),
            uses=tuple(_uses(tree.body[0], frozenset(), frozenset())),
            local_names=frozenset(name for child in nodes for name in _locals_of(child)),
            assigns_inside=frozenset(_declared_global([n for n in nodes if type(n) is ast.Global])),
        )
        found.append(statement)
    return found


def _text_of(node: ast.stmt, lines: Sequence[bytes], previous_end: int) -> str:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
    while first > previous_end and lines[first - 1].startswith(b"#"):
        first -= 1
    own = list(lines[first : node.end_lineno])
    if not own[-1][node.end_col_offset :].lstrip().startswith(b"#"):
        own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]  # After a semicolon.
    return b"\n".join(own).decode()


def _in_scope(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """The nodes and their descendants, short of the bodies of functions and classes."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from _in_scope([node.iter, *node.ifs])
        elif not isinstance(node, _Function | ast.ClassDef | ast.Lambda):
            yield from _in_scope(list(ast.iter_child_nodes(node)))


def _bound(body: Sequence[ast.AST]) -> set[str]:
    return {name for node in _in_scope(body) if (name := _name_bound_by(node))}


def _name_bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store() | ast.Del()):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
        case ast.MatchMapping():
            return node.rest
    return None


def _declared_global(body: Sequence[ast.AST]) -> set[str]:
    return {name for node in _in_scope(body) if isinstance(node, ast.Global) for name in node.names}


def _locals_of(node: ast.AST) -> set[str]:
    if isinstance(node, _Comprehension):
        return _bound([generator.target for generator in node.generators])
    if isinstance(node, ast.ClassDef):
        return _bound(node.body)
    if isinstance(node, _Function | ast.Lambda):
        body = _body(node)
        given = {child.arg for child in ast.iter_child_nodes(node.args) if type(child) is ast.arg}
        return (given | _bound(body)) - _declared_global(body)
    return set()


def _body(node: _Function | ast.Lambda) -> Sequence[ast.AST]:
    return [node.body] if isinstance(node, ast.Lambda) else node.body


def _uses(node: ast.AST, hidden: frozenset[str], enclosing: frozenset[str]) -> Iterator[Use]:
    """The mentions of globals in `node`.

    `hidden` holds the local names here, and `enclosing` those that a nested function would see.
    The two differ in the body of a class.
    """
    root, attributes = _dotted(node)
    if isinstance(root, ast.Name):
        if root.id not in hidden:
            yield Use(root, root.id, attributes)
        return
    if (name := _name_bound_by(node)) and name not in hidden:
        yield Use(node, name)

    here: Sequence[ast.AST | None] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Global):
        yield from (Use(node, name) for name in node.names)
    elif isinstance(node, _Function | ast.Lambda):
        here = [*getattr(node, "decorator_list", []), *node.args.defaults, *node.args.kw_defaults]
        inner = (enclosing | _locals_of(node)) - _declared_global(_body(node))
        for child in _body(node):
            yield from _uses(child, inner, inner)
    elif isinstance(node, _Comprehension):
        first, *others = node.generators
        inner = enclosing | _locals_of(node)
        values = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        here = [first.iter]
        for child in [*first.ifs, *others, *values]:
            yield from _uses(child, inner, inner)
    elif isinstance(node, ast.ClassDef):
        here = [*node.decorator_list, *node.bases, *node.keywords]
        yield from _uses_in_class(node, enclosing)
    elif isinstance(node, ast.AnnAssign):
        marker = getattr(node.annotation, "value", None)
        marker = marker if isinstance(node.annotation, ast.Subscript) else node.annotation
        is_marker = marker is not None and _FIELD_MARKERS.match(ast.unparse(marker))
        here = [node.target, node.value, marker if is_marker else None]
    for part in filter(None, here):
        yield from _uses(part, hidden, enclosing)


def _uses_in_class(node: ast.ClassDef, enclosing: frozenset[str]) -> Iterator[Use]:
    # In `SIZE = SIZE`, the right side is the global: a class binds names as its body runs.
    hidden = enclosing
    for child in node.body:
        own = [part for part in _in_scope([child]) if _name_bound_by(part)]
        yield from (use for use in _uses(child, hidden, enclosing) if use.node not in own)
        if not (isinstance(child, ast.AnnAssign) and child.value is None):
            hidden |= _bound([child])


def _dotted(node: ast.AST) -> tuple[ast.AST, tuple[str, ...]]:
    attributes: tuple[str, ...] = ()
    while isinstance(node, ast.Attribute):
        # What is assigned to is no part of the name: `a.b.c = 1` uses `a.b`.
        attributes = (node.attr, *attributes) if isinstance(node.ctx, ast.Load) else ()
        node = node.value
    return node, attributes


def effects(statement: Statement, *, called: bool) -> tuple[list[Use], list[Use]]:
    """The globals that a statement may change in place, and those that it calls.

    With `called`, the statement is a definition and the question is what calling it does.
    """
    changed: list[ast.AST] = []
    calls: list[ast.AST] = []
    for node in ast.walk(statement.node) if called else _in_scope([statement.node]):
        match node:
            case ast.Global():
                changed.append(node)
            case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                changed.append(node)
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
                pass
            case ast.Expr(value=ast.Call() as call):  # Called for its effect alone.
                changed += [given for given in call.args if not isinstance(given, ast.Call)]
                changed += [call.func] if isinstance(call.func, ast.Attribute) else []
            case ast.Call():
                calls.append(node.func)
                changed += [node] if getattr(node.func, "attr", "") in _CHANGING_METHODS else []
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                calls += node.decorator_list

    def uses_at(nodes: list[ast.AST]) -> list[Use]:
        roots = {_root(node) for node in nodes}
        return [use for use in statement.uses if use.node in roots]

    return uses_at(changed), uses_at(calls)


def _root(node: ast.AST) -> ast.AST:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node


def respelled(statement: Statement, spellings: Mapping[Use, tuple[int, str]]) -> str:
    """The statement's text with each given use, and that many of its attributes, replaced."""
    if not spellings:
        return statement.text
    # Python 3.11 misplaces nodes inside f-strings. So each candidate word is tagged with its
    # offset, and parsing the tagged text tells which word belongs to which node.
    words = "|".join(use.name for use in spellings)
    candidate = rf"(?<![\w!\\])({words})\b(?!['\"])"
    tagged = re.sub(candidate, lambda word: f"{word[0]}_{word.start()}", statement.text)
    twins = dict(zip(ast.walk(statement.tree), ast.walk(ast.parse(tagged)), strict=True))
    edits = {_offset(use, twins[use.node]): edit for use, edit in spellings.items()}
    text = statement.text
    for offset, (depth, spelling) in sorted(edits.items(), reverse=True):
        dotted = rf"\w+([\s\\]*\.\s*\w+){{{depth}}}"
        text = text[:offset] + re.sub(dotted, spelling, text[offset:], count=1)
    return text


def _offset(use: Use, twin: ast.AST) -> int:
    if isinstance(use.node, ast.Global) and isinstance(twin, ast.Global):
        tagged = twin.names[use.node.names.index(use.name)]
    else:
        tagged = twin.id if isinstance(twin, ast.Name) else _name_bound_by(twin) or ""
    return int(tagged.rpartition("_")[2])
