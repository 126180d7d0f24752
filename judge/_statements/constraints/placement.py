"""This writes each fact where it reads best: on the line of the last value that it names."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, Comparison, Condition, Line, Node, Rule
from propjudge._statements.algebra import names_in
from propjudge._statements.constraints.facts import Fact, Span, names_of


def place(block: Block, facts: Sequence[Fact]) -> Block:
    declared = _declared(block)
    totals = [fact for fact in facts if fact.span is Span.INPUT]
    others = [fact for fact in facts if fact.span is not Span.INPUT]
    return (*_placed(block, others, set(), declared, True), *_own_lines(totals))


def _declared(block: Block) -> set[str]:
    nodes = list(syntax.nodes(block))
    names = {name for node in nodes if isinstance(node, Line) for name in node.names}
    return names | {node.name for node in nodes if isinstance(node, syntax.OneOf)}


def _own_lines(facts: Sequence[Fact]) -> list[Node]:
    return [syntax.Rules((fact.rule,)) for fact in facts]


def _placed(
    block: Block, facts: Sequence[Fact], known: set[str], declared: set[str], is_case: bool
) -> Iterator[Node]:
    """Give the nodes with their rules. `known` grows by the names that they declare."""

    def due(candidates: Sequence[Fact], new: set[str]) -> list[Fact]:
        needs = ((fact, set(names_of(fact.rule)) & declared) for fact in candidates)
        return [fact for fact, names in needs if names & new and names <= known]

    of_lines = [fact for fact in facts if fact.span is Span.LINE]
    for node in block:
        if isinstance(node, Line):
            known |= set(node.names)
            rules = [fact.rule for fact in due(of_lines, set(node.names))]
            yield replace(node, rules=(*node.rules, *rules))
        elif isinstance(node, syntax.Repeat) and node.cases:
            yield replace(node, body=tuple(_placed(node.body, facts, known, declared, True)))
            continue
        elif isinstance(node, syntax.Repeat | syntax.If):
            yield replace(node, body=tuple(_placed(node.body, of_lines, known, declared, False)))
        elif isinstance(node, syntax.OneOf):
            known.add(node.name)
            options = [_option(option, of_lines, known, declared) for option in node.options]
            yield replace(node, options=tuple(options))
            known |= _declared((node,))
        else:
            yield node
        if is_case:
            yield from _own_lines(
                due([f for f in facts if f.span is Span.CASE], _declared((node,)))
            )


def _option(option: Block, facts: Sequence[Fact], known: set[str], declared: set[str]) -> Block:
    head = option[0].items[0] if isinstance(option[0], Line) else None
    tag = str(head.value) if isinstance(head, syntax.Constant) else ""
    absent = declared - known - _declared(option)
    own = [replace(f, rule=_without(f.rule, absent)) for f in facts if not f.tags or tag in f.tags]
    return tuple(_placed(option, own, set(known), declared, False))


def _without(rule: Rule, absent: set[str]) -> Rule:
    """Keep `1 <= l <= n` of `1 <= l <= r <= n`, for a query that has no `r`."""
    match rule:
        case Condition(Comparison(operands, signs)) if set(signs) <= {"<", "<="}:
            kept = [at for at, operand in enumerate(operands) if not absent & {*names_in(operand)}]
            if 2 < len(kept) < len(operands):
                between = (signs[a:b] for a, b in itertools.pairwise(kept))
                joined = tuple("<" if "<" in links else "<=" for links in between)
                return Condition(Comparison(tuple(operands[at] for at in kept), joined))
    return rule
