"""This finds structure that is told in the story and not listed: "a tree with $N$ vertices".

A loose phrase and the samples must agree. It also leans to what the samples show where a
constraint was not understood, since a format that is too strict gives no invalid input.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats.language import syntax
from propjudge._statements import algebra
from propjudge._statements.constraints import graphs
from propjudge._statements.constraints.facts import Fact, Span, graph
from propjudge._statements.constraints.values import Value, Values
from propjudge._statements.formula_tree import NotUnderstood
from propjudge._statements.prose.clauses import split_sentences
from propjudge._statements.statement import Statement

_KIND_OF_GRAPH = (
    r"(?:,? (?:and|simple|connected|(?:un)?directed|(?:un)?weighted|acyclic)){0,6} graph"
)
_GRAPH_TRAITS = {
    "simple": rf"\bsimple{_KIND_OF_GRAPH}|graph is (?:\w+ and )?simple",
    "no loops": (
        r"\b(?:no|without|n.t (?:contain|have)|nor|or) (?:any )?(?:self.?)?loops|\b"
        r"(?:to|with) itself|connects? (?:a pair of|two) (?:distinct|different)"
    ),
    "no multiple edges": (
        r"\b(?:no|without|n.t (?:contain|have)|nor|or|and) (?:any )?"
        r"(?:multi|parallel|duplicate)\w*.?(?:edges|roads)|(?:at most|more than) (?:one|an?) "
        r"(?:\w+ )?"
        r"(?:road|edge|bridge|flight)|at most once"
    ),
    "reachable": (
        rf"\bconnected{_KIND_OF_GRAPH}|graph is (?:\w+ and )?connected|\b(?:from|between) "
        rf"(?:any|every|each) (?:\w+ ){{0,4}}(?:to |from )?(?:any|every|each|all)\b|between "
        r"(?:any|every|each) (?:two|pair)|reach (?:any|every|all)\b"
    ),
    "acyclic": (
        r"\bacyclic\b|\bDAG\b|\b(?:no|without|n.t (?:contain|have)) (?:any )?(?:directed )?cycles"
        r"|\bforest\b"
    ),
}
_ALLOWED = re.compile(
    r"\b(?:may|can|might) (?:be|have|contain|exist)|necessar|not guaranteed|possibly", re.I
)
_GIVEN = (
    r"(?:\bgiven|\bhas|\bhave|\bgot|\bgave|\bgives?|\breceived|\bfound|\b[Tt]here "
    r"(?:is|are))\b[^.]{0,60}?"
)
_DISTINCT = re.compile(
    rf"{_GIVEN}(?:\$ |\bof |\bpairwise )\**(?:distinct|different|unique)\** (?:\w+ )?"
    r"(?:integers|numbers|points|strings|elements|words)"
    r"|(?:^|, |\band )(?:[Aa]ll|[Tt]he|[Tt]hese|[Tt]heir) (?:[^\s,]+ ){1,6}(?:are|have) "
    r"(?:all |pairwise )?(?:distinct|different|unique)"
    r"|i\.e\. all \S+ are (?:pairwise )?distinct"
    r"|(?:^|, (?:and )?)[Nn]o two\b|\b(?:has|have) a (?:distinct|unique)\b"
)
_UNREAD_DISTINCT = re.compile(r"distinct|different|unique|[Nn]o two|same|coincide|once|\\neq?\b")
_UNREAD_ORDER = re.compile(r"sorted|order|creasing|scending|<|\\lt")
_SORTED = re.compile(
    rf"{_GIVEN}\b(?:sorted|(?:non.?)?(?:in|de)creasing) (?:\w+ )?(?:array|sequence|list)"
    rf"|{_GIVEN}sorted in"
)
_BALANCED = re.compile(rf"{_GIVEN}\b(?:regular|balanced|correct|valid) (?:bracket|parenthes)")
_BEYOND_THE_LANGUAGE = re.compile(
    rf"{_GIVEN}\b(?:convex|cactus|bipartite|tournament|planar|binary tree|strongly connected"
    r"|polygon|functional graph)\b"
    r"|^(?:Each|Every|No) (?:vertex|node|city) (?:has|belongs to|lies on) "
    r"(?:at most|at least|exactly|more)"
    r"|^(?:Formally, t|T)here (?:is|was|exists) exactly one \w+ [^.]{0,60}(?:that satisf|such that)"
)
_OF_ANY_TWO = re.compile(
    r"(?:^|, (?:and )?)(?:[Nn]o (?:two|three)\b|[Aa]ny two (?:\w+ ){1,3}(?:no|not|don't|cannot"
    r"|never)\b)"
)
_SETS_A_TASK = re.compile(r"\b(?:such|so|must|should|if|wants?|same|equal|coincide|words)\b", re.I)
_ORDERS = ("increasing", "nondecreasing", "decreasing", "nonincreasing")


@dataclass(frozen=True)
class Hint:
    choices: Sequence[Sequence[Fact]]
    """The first of these that fits the samples is kept."""
    doubt: str = ""
    """If one is kept, this sentence is listed as unread."""


def hints(
    statement: Statement, values: Values, facts: Sequence[Fact], unread: Sequence[str]
) -> Iterator[Hint]:
    story = split_sentences(statement.story)
    everything = [*story, *split_sentences(f"{statement.input}\n{statement.constraints}")]
    yield from _graphs(everything, values, facts)
    rules = [fact.rule for fact in facts]
    rows = [value for value in values if value.counts and not value.in_option]
    if any("permutation" in sentence for sentence in everything):
        yield from (Hint([[fact]]) for fact in _permutations(rows, facts))
    if _first(_BALANCED, story):
        yield from (
            Hint([[Fact(syntax.Trait((v.name,), "balanced"))]])
            for v in values
            if v.is_word and "(" in "".join(v.tokens)
        )
    stated = [sentence for sentence in story if not _SETS_A_TASK.search(sentence)]
    if rows and (beyond := _first(_BEYOND_THE_LANGUAGE, story) or _first(_OF_ANY_TWO, stated)):
        yield Hint([[]], beyond)

    is_distinct = any(
        isinstance(rule, syntax.Distinct | syntax.Permutation | syntax.Ordered) for rule in rules
    )
    told = "" if is_distinct else _first(_DISTINCT, story)
    if told or _first(_UNREAD_DISTINCT, unread):
        yield from (Hint(choices, told) for choices in _distinct_rows(rows, rules))
    told = "" if any(isinstance(rule, syntax.Ordered) for rule in rules) else _first(_SORTED, story)
    if told or _first(_UNREAD_ORDER, unread):
        for value in (value for value in rows if len(value.tokens) > 3 and not value.is_word):
            yield Hint([[Fact(syntax.Ordered((value.name,), order))] for order in _ORDERS], told)


def _first(pattern: re.Pattern[str], sentences: Sequence[str]) -> str:
    return next(filter(pattern.search, sentences), "")


def _graphs(sentences: Sequence[str], values: Values, facts: Sequence[Fact]) -> Iterator[Hint]:
    text = " ".join(sentence for sentence in sentences if not _ALLOWED.search(sentence))
    lists = list(graphs.edge_lists(values, facts))
    # So many edges are a tree far more often than not, whatever the story calls them.
    traits = ["tree"] * (
        any(edges.could_be_a_tree for edges in lists) or bool(re.search(r"\btree\b", text))
    )
    traits += [
        trait for trait, pattern in _GRAPH_TRAITS.items() if lists and re.search(pattern, text)
    ]
    for trait in traits:
        choices = []
        for directed in dict.fromkeys(
            [graphs.is_directed(" ".join(sentences)), trait == "acyclic"]
        ):
            try:
                choices.append(graphs.located(graph(trait).rule, values, facts, directed))
            except NotUnderstood:
                continue
        yield Hint(choices)


def _permutations(rows: Sequence[Value], facts: Sequence[Fact]) -> Iterator[Fact]:
    for value in rows:
        first, last = graphs.bounds_of(value.name, facts) or (0, None)
        count = value.counts[-1]
        if last and count and algebra.difference(algebra.shifted(last, 1 - first), count) == 0:
            yield Fact(syntax.Permutation((value.name,), first))


def _distinct_rows(
    rows: Sequence[Value], rules: Sequence[syntax.Rule]
) -> Iterator[list[list[Fact]]]:
    """For each line, offer its first value as distinct, or else its first two, or else all."""
    settled = {
        n
        for r in rules
        if isinstance(r, syntax.Distinct | syntax.Permutation | syntax.Graph)
        for n in r.names
    }
    for names in dict.fromkeys(
        tuple(v.name for v in rows if v.line is value.line and v.counts == value.counts)
        for value in rows
    ):
        if not settled & {*names}:
            parts = dict.fromkeys(
                [names[:2], names] if len(names) == 2 else [names[:1], names[:2], names]
            )
            yield [[Fact(syntax.Distinct(part), Span.LINE)] for part in parts]
