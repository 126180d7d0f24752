"""This fills the gaps in a format that was read from a statement, with what its samples show."""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from propjudge._examples import values
from propjudge._formats import fitting, syntax
from propjudge._formats.syntax import Block, Constant, Expression, Line, Name, Node, Rule

_DEFAULT_NUMBERS = ("1", "100")
_DEFAULT_LENGTHS = (1, 10)
_SPELLINGS = (syntax.Alphabet, syntax.Matching, syntax.Among)

Gaps = tuple[bool, bool]
"""These say whether the lower and the upper bound are missing."""


def complete(block: Block, texts: Sequence[str]) -> tuple[Block, tuple[str, ...]]:
    """Give each value the type and the bounds that it lacks, and list the names that lacked any.

    The layout of the block must fit the texts.
    """
    seen: dict[str, list[str]] = {}
    for text in texts:
        for name, tokens in fitting.tokens_by_name(block, text).items():
            seen.setdefault(name, []).extend(tokens)
    names = dict.fromkeys(name for line in _lines(block) for name in line.names)

    # The type comes first, since it decides whether a bound is one of value or of length.
    gaps = fitting.unbounded(block)
    types = {n: _type(n, _rules_on(n, block), seen.get(n, []), gaps.get(n)) for n in names}
    block = _with_rules(block, types)
    bounds = {
        name: _bounds(name, block, seen.get(name, []), missing)
        for name, missing in fitting.unbounded(block).items()
    }
    return _with_rules(block, bounds), tuple(n for n in names if types[n] or bounds.get(n))


def _type(name: str, rules: Sequence[Rule], tokens: Sequence[str], gaps: Gaps | None) -> list[Rule]:
    if any(isinstance(rule, (*_SPELLINGS, syntax.Decimals)) for rule in rules):
        return []
    if _is_word(rules):
        balanced = any(isinstance(rule, syntax.Trait) for rule in rules)
        return [values.alphabet(name, tokens or ["()" if balanced else string.ascii_lowercase])]
    if values.are_integers(tokens):
        return []
    if values.are_numbers(tokens):
        return [values.decimals(name, tokens)]
    # The statement bounds a number here, so calling it a word would only hide the disagreement.
    return [values.alphabet(name, tokens)] if gaps == (True, True) else []


def _is_word(rules: Sequence[Rule]) -> bool:
    return any(
        isinstance(rule, (syntax.Alphabet, syntax.Matching, syntax.Length))
        or (isinstance(rule, syntax.Trait) and rule.trait == "balanced")
        for rule in rules
    )


def _bounds(name: str, block: Block, tokens: Sequence[str], gaps: Gaps) -> list[Rule]:
    value: Expression = Name(name)
    ends: tuple[int | Decimal, int | Decimal]
    if word := _is_word(_rules_on(name, block)):
        lengths = list(map(len, tokens)) or _DEFAULT_LENGTHS
        value, ends = syntax.Call("len", (value,)), (min(lengths), max(lengths))
    elif values.are_numbers(tokens):
        numbers = [Decimal(t) if "." in t else int(t) for t in tokens or _DEFAULT_NUMBERS]
        ends = min(numbers), max(numbers)
    else:
        return []
    low, high = map(Constant, ends)
    if all(gaps):
        return [(syntax.Length if word else syntax.Range)((name,), low, high)]
    operands = (low, value) if gaps[0] else (value, high)
    return [syntax.Condition(syntax.Comparison(operands, ("<=",)))] if any(gaps) else []


def _lines(block: Block) -> Iterator[Line]:
    return (node for node in syntax.nodes(block) if isinstance(node, Line))


def _rules_on(name: str, block: Block) -> list[Rule]:
    return [
        rule
        for node in syntax.nodes(block)
        if isinstance(node, (Line, syntax.Rules))
        for rule in node.rules
        if not isinstance(rule, syntax.Condition) and name in rule.names
    ]


def _with_rules(block: Block, rules: dict[str, list[Rule]]) -> Block:
    def extend(line: Line) -> Line:
        added = [rule for name in line.names for rule in rules.get(name, ())]
        return replace(line, rules=(*line.rules, *added))

    return tuple(_map_lines(node, extend) for node in block)


def _map_lines(node: Node, change: Callable[[Line], Line]) -> Node:
    if isinstance(node, Line):
        return change(node)
    if isinstance(node, (syntax.Repeat, syntax.If)):
        return replace(node, body=tuple(_map_lines(inner, change) for inner in node.body))
    if isinstance(node, syntax.OneOf):
        options = (tuple(_map_lines(inner, change) for inner in option) for option in node.options)
        return replace(node, options=tuple(options))
    return node
