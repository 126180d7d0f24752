"""This fills the gaps in a format that was read from a statement, with what its samples show."""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from propjudge._examples import values
from propjudge._formats import fitting
from propjudge._formats.compiler import compile_format
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, Constant, Line, Name, Node, Rule
from propjudge._formats.schema import Field, Number

_DEFAULT_VALUES = 100
_DEFAULT_LENGTHS = 10
_SPELLINGS = (syntax.Alphabet, syntax.Matching, syntax.Among)
_FUNCTIONS_OF_WORDS = ("len", "count", "char")


def complete(block: Block, texts: Sequence[str]) -> tuple[Block, tuple[str, ...]]:
    """Give each value the type and the bounds that it lacks, and list the names that lacked any.

    The layout of the block must fit the texts.
    """
    names = dict.fromkeys(name for line in _lines(block) for name in line.names)
    untyped = [n for n in names if not any(isinstance(r, _SPELLINGS) for r in _rules_on(n, block))]
    words = _words(block).intersection(untyped)
    # A format that measures a word makes sense only once the word has an alphabet. Any will do.
    readable = _with_rules(block, {name: [values.alphabet(name, "a")] for name in words})
    seen: dict[str, list[str]] = {name: [] for name in names}
    for text in texts:
        for name, tokens in fitting.tokens_by_name(readable, text).items():
            seen.setdefault(name, []).extend(tokens)

    # The type comes first, since it decides whether a bound is one of value or of length.
    free = {name for name, gaps in fitting.unbounded(readable).items() if all(gaps)}
    types = {
        name: _type(name, _rules_on(name, block), seen[name], name in words, name in free)
        for name in untyped
    }
    block = _with_rules(block, types)
    lacking = fitting.unbounded(block)
    bounds = {
        own.name: _bounds(own, seen[own.name], *lacking[own.name])
        for own in compile_format(block, complete=False).fields
        if own.name in lacking
    }
    return _with_rules(block, bounds), tuple(n for n in names if types.get(n) or bounds.get(n))


def _type(
    name: str, rules: Sequence[Rule], tokens: Sequence[str], is_word: bool, unbounded: bool
) -> list[Rule]:
    if is_word:
        balanced = any(isinstance(rule, syntax.Trait) for rule in rules)
        return [values.alphabet(name, tokens or ("()" if balanced else string.ascii_lowercase))]
    if values.are_integers(tokens) or any(isinstance(rule, syntax.Decimals) for rule in rules):
        return []
    if values.are_numbers(tokens):
        return [values.decimals(name, tokens)]
    # If the statement bounds a number here, calling it a word would only hide the disagreement.
    return [values.alphabet(name, tokens)] if unbounded else []


def _bounds(own: Field, tokens: Sequence[str], lacks_low: bool, lacks_high: bool) -> list[Rule]:
    bounded = own.length or own
    numbers: list[Number]
    if not tokens:
        least = min(1, bounded.high) if bounded.high is not None else bounded.low or 1
        numbers = [least, max(least, 1) - 1 + (_DEFAULT_LENGTHS if own.length else _DEFAULT_VALUES)]
    elif own.length:
        numbers = list(map(len, tokens))
    elif values.are_numbers(tokens):
        numbers = [Decimal(token) if "." in token else int(token) for token in tokens]
    else:
        return []
    low, high = Constant(min(numbers)), Constant(max(numbers))
    # Every word has a character, so a least length of 1 is no sign that the statement gave one.
    if lacks_high and (bounded.low == 1 if own.length else lacks_low):
        return [(syntax.Length if own.length else syntax.Range)((own.name,), low, high)]
    value = syntax.Call("len", (Name(own.name),)) if own.length else Name(own.name)
    operands = (low, value) if lacks_low else (value, high)
    return [syntax.Condition(syntax.Comparison(operands, ("<=",)))]


def _words(block: Block) -> set[str]:
    """Find the values that some rule treats as words."""
    words: set[str] = set()
    for rule in _rules(block):
        if isinstance(rule, syntax.Length) or (
            isinstance(rule, syntax.Trait) and rule.trait == "balanced"
        ):
            words.update(rule.names)
        elif isinstance(rule, syntax.Condition):
            for part in syntax.walk(rule.expression):
                if isinstance(part, syntax.Call) and part.function in _FUNCTIONS_OF_WORDS:
                    words.update(a.name for a in part.arguments[:1] if isinstance(a, Name))
    return words


def _rules(block: Block) -> Iterator[Rule]:
    for node in syntax.nodes(block):
        if isinstance(node, (Line, syntax.Rules)):
            yield from node.rules


def _lines(block: Block) -> Iterator[Line]:
    return (node for node in syntax.nodes(block) if isinstance(node, Line))


def _rules_on(name: str, block: Block) -> list[Rule]:
    return [r for r in _rules(block) if not isinstance(r, syntax.Condition) and name in r.names]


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
