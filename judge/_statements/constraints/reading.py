"""This adds a statement's constraints to a layout, and lists those that it could not read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from propjudge._examples import values as samples
from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Block, Comparison, Name, Rule
from propjudge._statements.constraints import graphs, quotations
from propjudge._statements.constraints.clauses import Reading
from propjudge._statements.constraints.consequences import implied_bounds
from propjudge._statements.constraints.facts import Fact
from propjudge._statements.constraints.hints import hints
from propjudge._statements.constraints.placement import place
from propjudge._statements.constraints.sources import Finding, read_statement
from propjudge._statements.constraints.tidying import tidy
from propjudge._statements.constraints.trial import Trial
from propjudge._statements.constraints.values import Value, Values
from propjudge._statements.draft import Draft
from propjudge._statements.formula_tree import NotUnderstood
from propjudge._statements.statement import Statement

_MAX_FACTS = 120
"""Each may cost a pass over the samples. The sentences of any further ones are left unread."""


@dataclass(frozen=True)
class Constrained:
    block: Block
    unread: tuple[str, ...]
    """These are the sentences that were not understood, or not to their end."""
    guessed: tuple[str, ...]
    """These words and decimals are spelled as in the samples, since nothing else says how."""


def constrain(statement: Statement, draft: Draft, tokens: Mapping[str, list[str]]) -> Constrained:
    """Read the constraints. `tokens` are those of each value in the samples."""
    values, findings = _read(statement, draft, tokens)
    directed = graphs.is_directed(f"{statement.story} {statement.input} {statement.constraints}")
    findings = [_with_graphs(each, values, _facts(findings), directed) for each in findings]
    trial = Trial(values, [text for text, _ in statement.samples])
    trial.add_each(list(dict.fromkeys(_facts(findings)))[:_MAX_FACTS])
    unread = [
        finding.sentence
        for finding in findings
        if not (finding.reading.is_whole and set(finding.reading.facts) <= set(trial.facts))
    ]
    for hint in list(hints(statement, values, trial.facts, unread)):
        if trial.add_first(hint.choices) and hint.doubt:
            unread.append(hint.doubt)
    guessed = _fill_gaps(statement, values, trial)
    block = tidy(place(draft.block, trial.facts + [Fact(rule) for rule in guessed.values()]))
    return Constrained(block, tuple(dict.fromkeys(unread)), tuple(guessed))


def _read(
    statement: Statement, draft: Draft, tokens: Mapping[str, list[str]]
) -> tuple[Values, list[Finding]]:
    """A string of digits looks like a number until its alphabet is known, so it is read twice."""
    lines = (node for node in syntax.nodes(draft.block) if isinstance(node, syntax.Line))
    words = draft.words | _words(rule for line in lines for rule in line.rules)
    values = Values(draft, tokens, words)
    findings = list(read_statement(statement, draft, values))
    rules = [fact.rule for fact in _facts(findings)]
    spelled = _words(rules) - _numbers(rules)
    if all(values.by_name[name].is_word for name in spelled):
        return values, findings
    values = Values(draft, tokens, words | spelled)
    return values, list(read_statement(statement, draft, values))


def _facts(findings: Sequence[Finding]) -> list[Fact]:
    return [fact for finding in findings for fact in finding.reading.facts]


def _words(rules: Iterable[Rule]) -> frozenset[str]:
    spelled = (r for r in rules if isinstance(r, syntax.Alphabet | syntax.Matching | syntax.Length))
    return frozenset(name for rule in spelled for name in rule.names)


def _numbers(rules: Sequence[Rule]) -> set[str]:
    """Name the values that stand between two bounds."""
    conditions = (rule.expression for rule in rules if isinstance(rule, syntax.Condition))
    middles = (
        o for each in conditions if isinstance(each, Comparison) for o in each.operands[1:-1]
    )
    return {operand.name for operand in middles if isinstance(operand, Name)}


def _with_graphs(
    finding: Finding, values: Values, known: Sequence[Fact], directed: bool
) -> Finding:
    facts, is_whole = [], finding.reading.is_whole
    for fact in finding.reading.facts:
        try:
            is_graph = isinstance(fact.rule, syntax.Graph)
            facts += graphs.located(fact.rule, values, known, directed) if is_graph else [fact]
        except NotUnderstood:
            is_whole = False
    return Finding(finding.sentence, Reading(tuple(facts), is_whole))


def _fill_gaps(statement: Statement, values: Values, trial: Trial) -> dict[str, Rule]:
    """Add what follows from the statement, and give the types that only the samples can."""
    guessed: dict[str, Rule] = {}
    for value in (value for value in values if not _has_a_type(value, trial.facts)):
        if value.is_decimal:
            guessed[value.name] = samples.decimals(value.name, value.tokens)
        elif not ((fact := quotations.spelling(value, statement)) and trial.add([fact])):
            guessed[value.name] = samples.alphabet(value.name, value.tokens or ["a"])
    for name, gaps in trial.gaps().items():
        value = values.by_name[name]
        lengths = quotations.lengths(value, statement, values) if value.is_word else ()
        if not trial.add_first([fact] for fact in lengths):
            trial.add(implied_bounds(value, gaps, values, trial.facts))
    return guessed


def _has_a_type(value: Value, facts: Sequence[Fact]) -> bool:
    kinds = syntax.Alphabet | syntax.Matching | syntax.Among | syntax.Decimals
    is_typed = any(isinstance(f.rule, kinds) and value.name in f.rule.names for f in facts)
    return is_typed or not (value.is_word or value.is_decimal)
