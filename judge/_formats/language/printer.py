"""This module writes a syntax tree as the text of a format, which parses to the same tree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from propjudge._formats.language import syntax
from propjudge._formats.language.patterns import characters_text
from propjudge._formats.language.syntax import Block, Expression, Item, Node, Rule

_INDENT = "    "
_IF, _OR, _AND, _NOT, _COMPARISON, _SUM, _TOTAL, _PRODUCT, _SIGN, _POWER, _ATOM = range(11)
_OPERATORS = {"or": _OR, "and": _AND, "+": _SUM, "-": _SUM, **dict.fromkeys("*/%", _PRODUCT)}


def write(block: Block) -> str:
    return "".join(f"{line}\n" for line in _lines(block))


def _lines(block: Sequence[Node]) -> Iterator[str]:
    for node in block:
        inner: Sequence[str] = ()
        if isinstance(node, syntax.Comment):
            yield f"# {' '.join(node.text.split())}"
        elif isinstance(node, syntax.Rules):
            yield _rules_text(node.rules, ())
        elif isinstance(node, syntax.Line):
            items = " ".join(map(_item_text, node.items)) or "blank line"
            yield f"{items}  {_rules_text(node.rules, node.names)}".rstrip()
        elif isinstance(node, syntax.Subtask):
            name = f"{_quoted(node.name)} " if node.name else ""
            rules = f"  with {rules_text(node.rules)}" if node.rules else ""
            yield f"subtask {name}{node.points} points{rules}"
        elif isinstance(node, syntax.If):
            yield f"if {expression_text(node.condition)}"
            inner = list(_lines(node.body))
        elif isinstance(node, syntax.Repeat):
            until = f"until {_quoted(node.sentinel) if node.sentinel else 'end'}"
            count = until if node.count is None else _text(node.count, _SUM)
            yield f"repeat {count}{' as cases' * node.cases}"
            inner = list(_lines(node.body))
        else:
            yield "one of" if node.name == "type" else f"one of as {node.name}"
            inner = [line for option in node.options for line in _option_lines(option)]
        yield from (_INDENT + line for line in inner)


def _option_lines(option: Block) -> Iterator[str]:
    yield from _lines(option[:1])
    yield from (_INDENT + line for line in _lines(option[1:]))


def _item_text(item: Item) -> str:
    if not isinstance(item, syntax.Array):
        return expression_text(item)
    names = item.names[0] if len(item.names) == 1 else f"({' '.join(item.names)})"
    return f"{names}[{'..' if item.count is None else _text(item.count, _SUM)}]"


def _rules_text(rules: Sequence[Rule], names: tuple[str, ...]) -> str:
    """Write rules, leaving out the names where they are those named last."""
    texts, needs_with, last = [], False, names
    for rule in rules:
        if not isinstance(rule, syntax.Condition) and rule.names == last:
            texts.append(_predicate(rule))
            continue
        needs_with |= not texts and (bool(names) or not isinstance(rule, syntax.Condition))
        texts.append(rule_text(rule))
        last = () if isinstance(rule, syntax.Condition) else rule.names
    return "with " * needs_with + ", ".join(texts)


def rules_text(rules: Sequence[Rule]) -> str:
    return ", ".join(map(rule_text, rules))


def rule_text(rule: Rule) -> str:
    if isinstance(rule, syntax.Condition):
        return expression_text(rule.expression)
    return f"{' '.join(rule.names)} {_predicate(rule)}"


def _predicate(rule: Rule) -> str:
    if isinstance(rule, syntax.Range):
        return f"in {_text(rule.low, _SUM)}..{_text(rule.high, _SUM)}"
    if isinstance(rule, syntax.Among):
        return "in {" + ", ".join(map(_member_text, rule.values)) + "}"
    if isinstance(rule, syntax.Alphabet):
        return f"of {characters_text(rule.characters)}"
    if isinstance(rule, syntax.Length):
        ends = dict.fromkeys([rule.low, rule.high])
        return "length " + "..".join(_text(end, _SUM) for end in ends)
    if isinstance(rule, syntax.Matching):
        return f"matching {_quoted(rule.pattern)}"
    if isinstance(rule, syntax.Decimals):
        return f"{'exactly ' * rule.exactly}{rule.places} decimals"
    if isinstance(rule, syntax.Trait):
        return rule.trait
    if isinstance(rule, syntax.Ordered):
        return rule.order
    if isinstance(rule, (syntax.Condition, syntax.Distinct)):
        return "distinct"
    start = "" if rule.first == 1 else f" from {rule.first}"
    if isinstance(rule, syntax.Graph):
        words = [
            *(t for t in rule.traits if t != "tree"),
            "tree" if "tree" in rule.traits else "graph",
        ]
        return f"as {' '.join(words)} on {_text(rule.vertices, _SUM)}{start}"
    return f"as {'permutation' if isinstance(rule, syntax.Permutation) else 'parents'}{start}"


def _member_text(value: int | str) -> str:
    return str(value) if isinstance(value, int) or value.isalpha() else _quoted(value)


def _quoted(word: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def expression_text(expression: Expression) -> str:
    return _text(expression, _IF)


def _text(expression: Expression, least: int) -> str:
    """Write an expression, in brackets if it binds less tightly than `least`."""
    text, strength = _with_strength(expression)
    return text if strength >= least else f"({text})"


def _with_strength(expression: Expression) -> tuple[str, int]:
    if isinstance(expression, syntax.Constant):
        value = expression.value
        if isinstance(value, str):
            return _quoted(value), _ATOM
        return f"{Decimal(value):f}", _SIGN if value < 0 else _ATOM
    if isinstance(expression, syntax.Name):
        return expression.name, _ATOM
    if isinstance(expression, syntax.Index):
        return (
            f"{expression_text(expression.values)}[{_text(expression.position, _SUM)}]",
            _ATOM,
        )
    if isinstance(expression, syntax.Total):
        return f"{expression.kind} of {_text(expression.term, _PRODUCT)}", _TOTAL
    if isinstance(expression, syntax.Comparison):
        first, *others = (_text(operand, _SUM) for operand in expression.operands)
        rest = (f" {sign} {other}" for sign, other in zip(expression.operators, others))
        return first + "".join(rest), _COMPARISON
    assert isinstance(expression, syntax.Call)
    return _call_text(expression.function, expression.arguments)


def _call_text(function: str, arguments: tuple[Expression, ...]) -> tuple[str, int]:
    first, last = arguments[0], arguments[-1]
    if function in _OPERATORS:
        strength = _OPERATORS[function]
        sign = f" {function} " if function.isalpha() else function
        rest = (_text(argument, strength + 1) for argument in arguments[1:])
        return sign.join([_text(first, strength), *rest]), strength
    if function == "^":
        return f"{_text(first, _ATOM)}^{_text(last, _SIGN)}", _POWER
    if function == "neg":
        return f"-{_text(first, _SIGN)}", _SIGN
    if function == "not":
        return f"not {_text(first, _NOT)}", _NOT
    if function == "implies":
        return f"if {_text(first, _OR)} then {_text(last, _IF)}", _IF
    return f"{function}({', '.join(map(expression_text, arguments))})", _ATOM
