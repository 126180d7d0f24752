"""This adds a statement's constraints to a layout, and keeps only those that the samples bear out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from propjudge._formats import fitting, syntax
from propjudge._formats.syntax import Block, FormatError
from propjudge._statements.constraints import graphs
from propjudge._statements.constraints.clauses import Reading
from propjudge._statements.constraints.facts import Fact
from propjudge._statements.constraints.hints import hinted
from propjudge._statements.constraints.placement import place
from propjudge._statements.constraints.sources import Finding, read_statement
from propjudge._statements.constraints.tidying import tidy
from propjudge._statements.constraints.values import Values
from propjudge._statements.draft import Draft
from propjudge._statements.formulas import NotUnderstood
from propjudge._statements.statement import Statement

_MOST_DECIMALS = 50


@dataclass(frozen=True)
class Constrained:
    block: Block
    unread: tuple[str, ...]
    """These are the sentences that were not understood, or not to their end."""


def constrain(statement: Statement, draft: Draft, tokens: Mapping[str, list[str]]) -> Constrained:
    """Read the constraints. `tokens` are those of each value in the samples, which fit the draft."""
    laid_out = [
        rule
        for line in syntax.nodes(draft.block)
        if isinstance(line, syntax.Line)
        for rule in line.rules
    ]
    words = _words(laid_out) | draft.words
    for _ in range(2):  # A string of digits looks like a number until its alphabet has been read.
        values = Values(draft, tokens, words)
        findings = list(read_statement(statement, draft, values))
        words |= _words([fact.rule for finding in findings for fact in finding.reading.facts])
        if all(values.by_name[name].is_word for name in words):
            break
    directed = graphs.is_directed(f"{statement.story} {statement.input} {statement.constraints}")
    plain = [fact for finding in findings for fact in finding.reading.facts]
    findings = [_with_graphs(finding, values, plain, directed) for finding in findings]

    check = _Check(draft.block, values, [text for text, _ in statement.samples])
    facts = check.kept([], [fact for finding in findings for fact in finding.reading.facts])
    unread = [
        f.sentence
        for f in findings
        if not f.reading.is_whole or not set(f.reading.facts) <= set(facts)
    ]
    for hint in hinted(statement, values, facts, unread):
        if check.fits([*facts, *hint.facts]):
            facts += hint.facts
            unread += filter(None, [hint.doubt])
        else:
            unread += filter(None, [hint.doubt_if_broken])
    block = place(draft.block, facts)
    return Constrained(tidy(block), tuple(dict.fromkeys(unread)))


def _words(rules: Sequence[syntax.Rule]) -> frozenset[str]:
    spelled = (r for r in rules if isinstance(r, syntax.Alphabet | syntax.Matching | syntax.Length))
    return frozenset(name for rule in spelled for name in rule.names)


def _with_graphs(
    finding: Finding, values: Values, known: Sequence[Fact], directed: bool
) -> Finding:
    facts, is_whole = [], finding.reading.is_whole
    for fact in finding.reading.facts:
        try:
            facts += (
                graphs.located(fact.rule, values, known, directed)
                if isinstance(fact.rule, syntax.Graph)
                else [fact]
            )
        except NotUnderstood:
            is_whole = False
    return Finding(finding.sentence, Reading(tuple(facts), is_whole))


class _Check:
    """This tries facts on the samples. A fact that one of them breaks was misread."""

    def __init__(self, block: Block, values: Values, texts: Sequence[str]) -> None:
        self._block = place(block, list(_types(values)))
        self._texts = texts

    def fits(self, facts: Sequence[Fact]) -> bool:
        block = place(self._block, facts)
        try:
            fitting.unbounded(block) if not self._texts else None
            return not any(fitting.misfit(block, text) for text in self._texts)
        except FormatError:
            return False

    def kept(self, sound: list[Fact], facts: list[Fact]) -> list[Fact]:
        """Add to the sound facts those that fit, which are found by halving."""
        if not facts or self.fits(sound + facts):
            return sound + facts
        middle = len(facts) // 2
        return self.kept(self.kept(sound, facts[:middle]), facts[middle:]) if middle else sound


def _types(values: Values) -> Iterator[Fact]:
    """Let the words and the decimals of the samples be read, whatever else is known of them."""
    for value in values:
        if value.is_word:
            yield Fact(syntax.Length((value.name,), syntax.Constant(1), syntax.Constant(10**9)))
        elif value.is_decimal:
            yield Fact(syntax.Decimals((value.name,), _MOST_DECIMALS))
