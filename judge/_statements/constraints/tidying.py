"""This rewrites the rules of each line as a person would write them.

It also prefers a structure to the conditions that amount to it, since inputs are built from
structures and can only be filtered by conditions.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import (
    Block,
    Comparison,
    Condition,
    Constant,
    Line,
    Name,
    Node,
    Rule,
)
from propjudge._statements import algebra
from propjudge._statements.algebra import compare
from propjudge._statements.constraints.graphs import graph_traits
from propjudge._statements.constraints.ranges import with_ranges

_Count = syntax.Expression | None


def tidy(block: Block, count: _Count = None) -> Block:
    """Tidy a block, which is the body of a repeat with this count if one is given."""
    return tuple(_tidy_node(node, count) for node in block)


def _tidy_node(node: Node, count: _Count) -> Node:
    if isinstance(node, syntax.Repeat):
        return replace(node, body=tidy(node.body, node.count))
    if isinstance(node, syntax.If):
        return replace(node, body=tidy(node.body))
    if isinstance(node, syntax.OneOf):
        return replace(node, options=tuple(map(tidy, node.options)))
    if not isinstance(node, Line):
        return node
    rules = with_ranges(node)
    for item in node.items:
        if size := item.count if isinstance(item, syntax.Array) else count:
            for name in Line((item,)).names:
                rules = _with_permutation(rules, name, size)
    rules = sorted(_with_graph(rules), key=lambda rule: _rank(rule, node))
    return replace(node, rules=tuple(_merged(rules)))


def _with_permutation(rules: list[Rule], name: str, size: syntax.Expression) -> list[Rule]:
    for first in (0, 1):
        whole = syntax.Permutation((name,), first)
        span = syntax.Range((name,), Constant(first), algebra.shifted(size, first - 1))
        parts = [span, syntax.Distinct((name,))]
        if whole in rules or all(part in rules for part in parts):
            return [rule for rule in rules if rule not in (*parts, whole)] + [whole]
    return rules


def _with_graph(rules: list[Rule]) -> list[Rule]:
    """Join the rules of a graph into one, and drop the bounds and conditions that it implies."""
    graphs = [rule for rule in rules if isinstance(rule, syntax.Graph)]
    same = [rule for rule in graphs if rule.names == graphs[0].names]
    is_tree = any("tree" in rule.traits for rule in same)
    # "Simple" and "acyclic" change their meaning with the direction, so those stay apart.
    if not same or (len({"directed" in rule.traits for rule in same}) > 1 and not is_tree):
        return rules
    whole = replace(same[0], traits=graph_traits({trait for rule in same for trait in rule.traits}))
    first, last = Constant(whole.first), algebra.shifted(whole.vertices, whole.first - 1)
    tail, head = map(Name, whole.names)
    implied: list[Rule] = [*same, *(syntax.Range((name,), first, last) for name in whole.names)]
    if {"tree", "simple"} & {*whole.traits}:
        implied += [syntax.Distinct(whole.names), Condition(compare(tail, "!=", head))]
    upward = Condition(Comparison((first, tail, head, last), ("<=", "<", "<=")))
    kept = (Condition(compare(tail, "<", head)) if rule == upward else rule for rule in rules)
    return [whole, *(rule for rule in dict.fromkeys(kept) if rule not in implied)]


def _rank(rule: Rule, line: Line) -> tuple[bool, int]:
    """Put first what is said of the values one by one, in their order."""
    if isinstance(rule, Condition):
        is_chain = isinstance(rule.expression, Comparison) and len(rule.expression.operands) > 2
        places = [line.names.index(n) for n in algebra.names_in(rule.expression) if n in line.names]
        return not (is_chain and len(line.names) > 1), max(places, default=0)
    is_late = len(rule.names) > 1 and not isinstance(rule, syntax.Graph)
    return is_late, min((line.names.index(n) for n in rule.names if n in line.names), default=0)


def _merged(rules: Sequence[Rule]) -> Iterator[Rule]:
    """Write `a in 1..9, b in 1..9` as `a b in 1..9`."""

    def owner(rule: Rule) -> tuple[str, ...]:
        return () if isinstance(rule, Condition) else rule.names

    def named(rule: Rule, names: tuple[str, ...]) -> Rule:
        return rule if isinstance(rule, Condition) else replace(rule, names=names)

    def shared(group: tuple[tuple[str, ...], list[Rule]]) -> object:
        names, own = group
        is_joint = len(names) != 1 or any(isinstance(rule, syntax.Distinct) for rule in own)
        return group if is_joint else [named(rule, ()) for rule in own]

    groups = [(names, list(own)) for names, own in itertools.groupby(rules, owner)]
    for _, alike in itertools.groupby(groups, shared):
        owners, rule_lists = zip(*alike, strict=True)
        yield from (named(rule, sum(owners, ())) for rule in rule_lists[0])
