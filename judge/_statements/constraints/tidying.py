"""This rewrites the rules of each line as a person would write them.

It also prefers a structure to the conditions that amount to it, since inputs are built from
structures and can only be filtered by conditions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._formats import syntax
from propjudge._formats.syntax import (
    Block,
    Call,
    Comparison,
    Condition,
    Expression,
    Line,
    Name,
    Node,
    Rule,
)
from propjudge._statements import algebra
from propjudge._statements.algebra import call, compare
from propjudge._statements.constraints.graphs import joined

_Bound = tuple[Expression, int, Expression]
"""This is a subject, a side (-1 for below and 1 for above) and the bound there."""


def tidy(block: Block, count: Expression | None = None) -> Block:
    """Tidy a block, which is the body of a repeat with this count if one is given."""
    return tuple(_tidy_node(node, count) for node in block)


def _tidy_node(node: Node, count: Expression | None) -> Node:
    if isinstance(node, syntax.Repeat):
        return replace(node, body=tidy(node.body, node.count))
    if isinstance(node, syntax.If):
        return replace(node, body=tidy(node.body))
    if isinstance(node, syntax.OneOf):
        return replace(node, options=tuple(map(tidy, node.options)))
    if not isinstance(node, Line):
        return node
    rules = _as_ranges(list(dict.fromkeys(node.rules)), node)
    rules = _with_graphs(_with_permutations(rules, node, count))
    return replace(node, rules=tuple(_merged(sorted(rules, key=lambda rule: _rank(rule, node)))))


def _as_ranges(rules: list[Rule], line: Line) -> list[Rule]:
    """Write bounds on a value or on its length as ranges, and drop those that others imply."""
    subjects = [s for name in line.names for s in (Name(name), call("len", Name(name)))]
    bounds: list[_Bound] = []
    others = []
    for rule in rules:
        found = list(_bounds(rule, subjects, line))
        bounds += found
        others += [] if found else [rule]
    ranges: list[Rule] = []
    for subject in subjects:
        lows, highs = (
            _tightest([b for s, at, b in bounds if (s, at) == (subject, side)], side)
            for side in (-1, 1)
        )
        name = algebra.names_in(subject)[0]
        is_length = isinstance(subject, Call)
        if is_length and highs and not lows:
            lows = [algebra.ONE]
        if lows and highs:
            kind = syntax.Length if is_length else syntax.Range
            ranges.append(kind((name,), lows.pop(0), highs.pop(0)))
        if not is_length and any(_has_a_floor(rule, subject) for rule in others):
            lows = (
                [low for low in lows if algebra.integer(low) not in (0, 1)]
                if not _zero_floor(others, subject)
                else [low for low in lows if algebra.integer(low) != 0]
            )
        ranges += [Condition(compare(subject, ">=", low)) for low in lows]
        ranges += [Condition(compare(subject, "<=", high)) for high in highs]
    return ranges + others


def _floor(rule: Rule, subject: Expression) -> int | None:
    match rule:
        case Condition(Comparison((low, *rest), signs)) if subject in rest and {*signs} <= {
            "<",
            "<=",
        }:
            return algebra.integer(low)
    return None


def _has_a_floor(rule: Rule, subject: Expression) -> bool:
    return (_floor(rule, subject) or 0) >= 0 and _floor(rule, subject) is not None


def _zero_floor(rules: Sequence[Rule], subject: Expression) -> bool:
    return not any((_floor(rule, subject) or 0) >= 1 for rule in rules)


def _bounds(rule: Rule, subjects: Sequence[Expression], line: Line) -> Iterator[_Bound]:
    """Give the bounds that the rule amounts to, if they name nothing that comes later."""
    found: list[_Bound] = []
    is_whole = not any(isinstance(rule, syntax.Decimals) for rule in line.rules)
    match rule:
        case syntax.Length((name,), low, high):
            found = [(call("len", Name(name)), -1, low), (call("len", Name(name)), 1, high)]
        case Condition(Comparison((Call("abs", (subject,)), high), ("<=",))):
            found = [(subject, -1, call("neg", high)), (subject, 1, high)]
        case Condition(
            Comparison((low, subject, high), ("<=" | "<" as below, "<=" | "<" as above))
        ):
            if is_whole or below == above == "<=":
                found = [(subject, -1, algebra.shifted(low, below == "<"))]
                found += [(subject, 1, algebra.shifted(high, -(above == "<")))]
        case Condition(Comparison((left, right), (sign,))) if sign != "!=":
            subject, bound, way = (left, right, 1) if left in subjects else (right, left, -1)
            sides = {"<": [way], ">": [-way], "=": [-1, 1]}[sign[0]]
            is_plain = not algebra.names_in(bound) or isinstance(subject, Call)
            if is_plain and (is_whole or "=" in sign):
                found = [
                    (subject, s, algebra.shifted(bound, -s * ("=" not in sign))) for s in sides
                ]
    for subject, _, bound in found:
        name = algebra.names_in(subject)[:1]
        if subject not in subjects or {*line.names[line.names.index(name[0]) :]} & {
            *algebra.names_in(bound)
        }:
            return
        if isinstance(bound, syntax.Constant) and isinstance(bound.value, str):
            return
    yield from found


def _tightest(bounds: list[Expression], side: int) -> list[Expression]:
    bounds = list(dict.fromkeys(bounds))
    numbers = [bound for bound in bounds if algebra.integer(bound) is not None]
    best = sorted(numbers, key=lambda bound: side * (algebra.integer(bound) or 0))[:1]
    return [bound for bound in bounds if bound not in numbers] + best


def _with_permutations(rules: list[Rule], line: Line, count: Expression | None) -> list[Rule]:
    for item in line.items:
        size = item.count if isinstance(item, syntax.Array) else count
        for name in Line((item,)).names if size else ():
            for first in (0, 1):
                last = algebra.shifted(size or algebra.ONE, first - 1)
                parts = [
                    syntax.Range((name,), syntax.Constant(first), last),
                    syntax.Distinct((name,)),
                ]
                whole = syntax.Permutation((name,), first)
                if whole in rules or all(part in rules for part in parts):
                    rules = [rule for rule in rules if rule not in (*parts, whole)] + [whole]
    return rules


def _with_graphs(rules: list[Rule]) -> list[Rule]:
    """Join the rules of a graph into one, and drop the bounds and conditions that it implies."""
    graphs = [rule for rule in rules if isinstance(rule, syntax.Graph)]
    if not graphs:
        return rules
    same = [rule for rule in graphs if rule.names == graphs[0].names]
    traits = {trait for rule in same for trait in rule.traits}
    if (
        any("simple" in rule.traits and "directed" not in rule.traits for rule in same)
        and "acyclic" not in traits
    ):
        traits -= {"directed"}
    whole = joined(replace(same[0], traits=()), traits)
    first, last = syntax.Constant(whole.first), algebra.shifted(whole.vertices, whole.first - 1)
    tail, head = map(Name, whole.names)
    implied: list[Rule] = [*same, *(syntax.Range((name,), first, last) for name in whole.names)]
    if {"tree", "simple"} & {*whole.traits}:
        implied += [syntax.Distinct(whole.names), Condition(compare(tail, "!=", head))]
    upward = Condition(Comparison((first, tail, head, last), ("<=", "<", "<=")))
    kept = [
        Condition(compare(tail, "<", head)) if r == upward else r for r in rules if r not in implied
    ]
    return [whole, *kept]


def _rank(rule: Rule, line: Line) -> tuple[bool, int]:
    """Put first what is said of the values one by one, in their order."""
    if isinstance(rule, Condition):
        is_chain = isinstance(rule.expression, Comparison) and len(rule.expression.operands) > 2
        places = [line.names.index(n) for n in algebra.names_in(rule.expression) if n in line.names]
        return not (is_chain and len(line.names) > 1), max(places, default=0)
    is_late = len(rule.names) > 1 and not isinstance(rule, syntax.Graph)
    return is_late, min((line.names.index(n) for n in rule.names if n in line.names), default=0)


def _merged(rules: Sequence[Rule]) -> list[Rule]:
    """Write `a in 1..9, b in 1..9` as `a b in 1..9`."""
    kinds = syntax.Range | syntax.Among | syntax.Alphabet | syntax.Length | syntax.Decimals
    merged: list[Rule] = []
    for rule in rules:
        last = merged[-1] if merged else None
        if (
            isinstance(rule, kinds)
            and isinstance(last, kinds)
            and replace(last, names=rule.names) == rule
        ):
            merged[-1] = replace(last, names=last.names + rule.names)
        else:
            merged.append(rule)
    return merged
