"""This module makes a schema of a syntax tree, and refuses a format that makes no sense."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from propjudge._formats.bounds import set_static_bounds
from propjudge._formats.language import syntax
from propjudge._formats.language.patterns import as_regex, parse_pattern
from propjudge._formats.language.printer import rule_text
from propjudge._formats.language.syntax import (
    Block,
    Call,
    Comparison,
    Constant,
    Expression,
    FormatError,
)
from propjudge._formats.layout import Layout, WrittenRule, blaming
from propjudge._formats.operators import TRAITS
from propjudge._formats.resolving import Scope, call, is_condition, row_count, table_of
from propjudge._formats.schema import (
    Aggregate,
    Field,
    Kind,
    Requirement,
    Schema,
    Structure,
    Table,
    Test,
)

_MAX_RULES = 1000
_VALUE_RULES = (syntax.Among, syntax.Alphabet, syntax.Matching, syntax.Decimals, syntax.Trait)
_SPANNING_RULES = (
    syntax.Distinct,
    syntax.Ordered,
    syntax.Permutation,
    syntax.Parents,
    syntax.Graph,
)
_NUMBER_RULES = (syntax.Range, syntax.Permutation, syntax.Parents, syntax.Graph, syntax.Decimals)


def compile_format(block: Block, *, complete: bool = True) -> Schema:
    """Raise FormatError if the format is at fault. A `complete` one bounds all its values."""
    layout = Layout(block)
    if len(layout.rules) > _MAX_RULES:
        raise FormatError(f"a format may have at most {_MAX_RULES:,} rules")
    meanings = [
        (written, scope)
        for whole in layout.rules
        for written in _one_name_at_a_time(whole)
        for scope in _scopes(layout, written)
    ]
    for written, scope in meanings:
        with blaming(written.line):
            _describe_fields(written.rule, scope)
    fields: list[Field] = []
    for own in layout.fields:
        if own.kind is Kind.WORD:
            own.length = Field(f"len({own.name})", own.table, own.line)
        fields += filter(None, [own.length, own])
    layout.resolve_counts()

    rules = [rule for own in layout.fields for rule in _own_requirements(own)]
    for written, scope in meanings:
        with blaming(written.line):
            rules += _resolved(written, scope)
    schema = Schema(
        layout.root,
        tuple(layout.tables),
        tuple(fields),
        tuple(rule for rule in rules if isinstance(rule, Requirement)),
        tuple(rule for rule in rules if isinstance(rule, Structure)),
    )
    set_static_bounds(schema)
    for own in layout.fields if complete else ():
        _require_complete(own)
    return schema


def _one_name_at_a_time(written: WrittenRule) -> list[WrittenRule]:
    """Split a rule such as `l r in 1..n`, since an option may have just one of its values."""
    rule = written.rule
    if isinstance(rule, (syntax.Condition, syntax.Distinct, syntax.Graph)):
        return [written]
    return [replace(written, rule=replace(rule, names=(name,))) for name in rule.names]


def _scopes(layout: Layout, written: WrittenRule) -> list[Scope]:
    rule, scopes = written.rule, layout.scopes(names_in(written.rule), written.block)
    spanned = names_in(rule) if isinstance(rule, _SPANNING_RULES) else set()
    for total in _terms_in(rule):
        if isinstance(total, syntax.Total):
            spanned |= names_in(syntax.Condition(total))
    for name in sorted(spanned):
        if len({scope.fields.get(name) for scope in scopes}) > 1:
            cause = (
                f"`{name}` is in several options, and this rule cannot span them: rename it in each"
            )
            raise FormatError(cause, written.line)
    return scopes


def _terms_in(rule: syntax.Rule) -> list[Expression]:
    parts = [value for value in vars(rule).values() if isinstance(value, Expression)]
    return [term for part in parts for term in syntax.walk(part)]


def names_in(rule: syntax.Rule) -> set[str]:
    inner = {term.name for term in _terms_in(rule) if isinstance(term, syntax.Name)}
    return inner if isinstance(rule, syntax.Condition) else inner | set(rule.names)


def _describe_fields(rule: syntax.Rule, scope: Scope) -> None:
    """Let the rule say what kind of value its fields hold."""
    for own in () if isinstance(rule, syntax.Condition) else map(scope.field, rule.names):
        is_word = isinstance(rule, (syntax.Alphabet, syntax.Length, syntax.Matching))
        if isinstance(rule, syntax.Among):
            own.members = [v for v in rule.values if not own.members or v in own.members]
            is_word = isinstance(rule.values[0], str)
            if not own.members:
                raise FormatError(f"no value is left that `{own.name}` may have")
        elif isinstance(rule, syntax.Alphabet):
            own.alphabet = "".join(c for c in rule.characters if c in (own.alphabet or c))
        elif isinstance(rule, syntax.Matching):
            own.pattern = parse_pattern(rule.pattern)
        elif isinstance(rule, syntax.Decimals):
            own.kind, own.decimals = Kind.DECIMAL, rule
        elif isinstance(rule, syntax.Trait):
            own.traits.add(rule.trait)
            is_word = rule.trait == "balanced"
        if is_word:
            own.kind = Kind.WORD


def _own_requirements(own: Field) -> Iterator[Requirement | Structure]:
    """Give what follows from a field's members and pattern, which bounds are made from."""
    sizes: list[Any] = list(own.members)
    if own.members:
        if (own.kind is Kind.WORD) != isinstance(own.members[0], str):
            raise FormatError(f"`{own.name}` cannot be both a number and a word", own.line)
        text = rule_text(syntax.Among((own.name,), tuple(own.members)))
        text = f"the token {own.name}" if own.is_fixed else text
        yield Requirement(Test(own, frozenset(own.members).__contains__), own.table, text)
        sizes = list(map(len, own.members)) if own.length else sizes
    elif own.pattern:
        sizes = [sum(piece.least for piece in pieces) for pieces in own.pattern]
        mosts = [[piece.most for piece in pieces] for pieces in own.pattern]
        sizes += [None if None in most else sum(filter(None, most)) for most in mosts]
    subject = own.length or own
    low = min((size for size in sizes if size is not None), default=None)
    lows = [low, 1] if own.length else [low]
    for end, sign in [*((each, ">=") for each in lows), (_greatest(sizes), "<=")]:
        if end is not None:
            bound = Comparison((subject, Constant(end)), (sign,))
            yield Requirement(bound, own.table, f"{subject.name} {sign} {end}")


def _greatest(sizes: list[Any]) -> Any:
    return None if None in sizes else max(sizes, default=None)


def _resolved(written: WrittenRule, scope: Scope) -> list[Requirement | Structure]:
    rule = written.rule
    if isinstance(rule, syntax.Condition):
        if not is_condition(rule.expression):
            raise FormatError(f"`{rule_text(rule)[:60]}` is not a condition, nor a line of values")
        return _requirements(rule.expression, scope, rule_text(rule))
    for own in map(scope.field, rule.names):
        of_numbers = isinstance(rule, syntax.Trait) and rule.trait != "balanced"
        if own.kind is Kind.WORD and (of_numbers or isinstance(rule, _NUMBER_RULES)):
            raise FormatError(f"`{own.name}` cannot be both a number and a word")
    name, own = syntax.Name(rule.names[0]), scope.field(rule.names[0])
    if isinstance(rule, (syntax.Range, syntax.Length)):
        subject = Call("len", (name,)) if isinstance(rule, syntax.Length) else name
        between = Comparison((rule.low, subject, rule.high), ("<=", "<="))
        return _requirements(between, scope, rule_text(rule))
    if not isinstance(rule, _VALUE_RULES):
        return _structure(rule, scope)
    passes: Callable[[Any], object]
    if isinstance(rule, syntax.Alphabet):
        passes = frozenset(rule.characters).issuperset
    elif isinstance(rule, syntax.Matching):
        passes = as_regex(parse_pattern(rule.pattern)).fullmatch
    elif isinstance(rule, syntax.Trait):
        passes = TRAITS[rule.trait]
    else:
        return []
    return [Requirement(Test(own, passes), own.table, rule_text(rule))]


def _requirements(written: Expression, scope: Scope, text: str) -> list[Requirement | Structure]:
    parts = conjuncts(scope.resolve(written))
    return [Requirement(part, table_of([part], _home(part, scope)), text) for part in parts]


def _home(condition: Expression, scope: Scope) -> Table:
    """A condition belongs to the block in which it is written, or to the rows that it totals."""
    totals = (term for term in syntax.walk(condition) if isinstance(term, Aggregate))
    return min([scope.block, *(total.within for total in totals)], key=lambda table: table.depth)


def conjuncts(expression: Expression) -> list[Expression]:
    """Split a condition into parts that must all hold."""
    if isinstance(expression, Call) and expression.function == "and":
        return [part for argument in expression.arguments for part in conjuncts(argument)]
    if isinstance(expression, Call) and expression.function == "implies":
        premise, conclusion = expression.arguments
        return [Call("implies", (premise, part)) for part in conjuncts(conclusion)]
    return [expression]


def _structure(
    rule: syntax.Distinct | syntax.Ordered | syntax.Permutation | syntax.Parents | syntax.Graph,
    scope: Scope,
) -> list[Requirement | Structure]:
    fields, text = tuple(map(scope.field, rule.names)), rule_text(rule)
    table = table_of(fields, scope.block)
    if any(own.table.twin is not table.twin for own in fields):
        raise FormatError(f"the values of `{text}` do not come in the same rows")
    within = scope.span(table, text)
    if isinstance(rule, (syntax.Distinct, syntax.Ordered)):
        return [Structure(rule, fields, table, within, text)]
    if any(own.kind is not Kind.INTEGER for own in fields):
        raise FormatError(f"`{text}` needs integers")
    vertices = row_count(table, within)
    if isinstance(rule, syntax.Graph):
        vertices = scope.number(rule.vertices)
        if table_of([vertices], within).twin is not within.twin:
            raise FormatError("the number of vertices must be one value for all the edges")
    elif isinstance(rule, syntax.Parents):
        vertices = call("+", vertices, Constant(1))
    last = vertices if rule.first == 1 else call("+", vertices, Constant(rule.first - 1))
    ends = [pair for own in fields for pair in ((Constant(rule.first), own), (own, last))]
    return [
        *(Requirement(Comparison(pair, ("<=",)), table, text) for pair in ends),
        Structure(rule, fields, table, within, text, vertices),
    ]


def _require_complete(own: Field) -> None:
    name, bounded = own.name, own.length or own
    if own.length and not (own.alphabet or own.pattern or own.members):
        raise FormatError(f"say which characters `{name}` may have: `of [a-z]`", own.line)
    if bounded.low is None or bounded.high is None:
        cure = "`length 1..100`" if own.length else "`in 1..100`, or `of [a-z]` for a word"
        end = "a lower" if bounded.low is None else "an upper"
        raise FormatError(f"`{name}` needs {end} bound, such as {cure}", own.line)
    if bounded.low > bounded.high:
        raise FormatError(f"no value is left that `{bounded.name}` may have", own.line)
