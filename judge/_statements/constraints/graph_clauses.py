"""These clauses describe a graph, often as cities and roads."""

import re

from propjudge._statements.constraints.facts import Context, Facts, Form, graph
from propjudge._statements.constraints.phrases import Phrase

_EDGE = r"(?:(?:direct|undirected|directed|bidirectional) )?(?:edge|road|bridge|path|flight|arc|corridor|tunnel|street|route|link|track|pipe|wire|channel|railway)s?"
_VERTEX = r"(?:vertex|city|cities|towns?|districts?|houses?|planets?|islands?|rooms?|stations?|intersections?|junctions?|crossroads?|villages?|computers?|point|one)"
_ADJECTIVE = r"(?:simple|connected|undirected|directed|acyclic|weighted|unweighted|rooted|valid|correct|[VE] - vertex|weakly connected)"
_ADJECTIVES = rf"(?:{_ADJECTIVE}(?: ,| and| , and)? )*"
_SIZE = r"(?: (?:with|of|on) [VE] vertex(?: and [VE] edge)?)?"
_GIVEN = r"(?:(?:all|given|input|these|this|described|resulting|provided|that) )*"
_GRAPH = rf"{_GIVEN}(?:(?:graph|tree|{_EDGE}|input|structure|network)(?: [EI])?|[EI]|it|they)(?: (?:given )?(?:in|as) input| given)?"
_FLAW = rf"(?:(?:self ?-? ?)?loop|(?:multiple|multi ?-?|parallel|duplicated?|repeated|double) ?{_EDGE}|cycle)"
_FLAWS = rf"{_FLAW}(?: (?:,|and|or|nor|, and|, or) (?:no )?{_FLAW}){{0,2}}"
_LACKS = r"(?:not (?:contain|has)(?: any)?|(?:contain|has|with) (?:no|neither)|without)"
_PAIR = rf"(?:(?:any|all|same|one|two|distinct|pair of) )+{_VERTEX}"
_ANY = rf"(?:any|all)(?: other)?(?: {_VERTEX})?"
_BY_EDGES = rf"(?: (?:by|using|via|along|through|by using|by traversing|moving along|by moving along)(?: (?:only|some|given|these|one or more|some number of))* {_EDGE})?"
_WORDS = {
    "tree": "tree",
    "simple": "simple",
    "connected": "connected",
    "directed": "directed",
    "acyclic|cycle|forest": "acyclic",
    "dag": "directed acyclic",
    r"(?:self ?-? ?)?loop": "no loops",
    r"(?:multi|parallel|duplicate|repeated|double)\S*": "no multiple edges",
}


def _described(context: Context, words: Phrase) -> Facts:
    traits = [trait for word, trait in _WORDS.items() if re.search(rf"\b(?:{word})\b", words.text)]
    if "directed acyclic" in traits:
        traits = ["directed", "acyclic"]
    return [graph(*traits)]


def _connected(context: Context) -> Facts:
    return [graph("reachable")]


def _no_multiple_edges(context: Context) -> Facts:
    return [graph("no multiple edges")]


def _no_loops(context: Context) -> Facts:
    return [graph("no loops")]


GRAPH_CLAUSES = (
    Form(
        "the given graph is simple and connected",
        rf"{_GRAPH} (?:is|forms?|describe|represent|make|defines?|constitutes?) "
        rf"((?:{_ADJECTIVES}(?:graph|tree|forest|dag|{_ADJECTIVE})){_SIZE}(?: (?:, |and |, and )?{_LACKS} {_FLAWS})?)",
        _described,
    ),
    Form(
        "the graph has no loops or multiple edges",
        rf"(?:{_GRAPH} )?(?:is )?{_LACKS} ({_FLAWS})",
        _described,
    ),
    Form(
        "there are no self-loops",
        rf"(?:there is )?(?:no|neither) ({_FLAWS})(?: in {_GRAPH})?",
        _described,
    ),
    Form(
        "there is at most one road between two cities",
        rf"(?:there (?:is|exist|can be) )?at most one {_EDGE} (?:between|connecting|that (?:directly )?connect) {_PAIR}",
        _no_multiple_edges,
    ),
    Form(
        "between two cities there is at most one road",
        rf"(?:between|for) {_PAIR} (?:, )?there (?:is|exist|can be) at most one {_EDGE}(?: (?:between|connecting|that (?:directly )?connect) them)?",
        _no_multiple_edges,
    ),
    Form(
        "two cities are joined by at most one road",
        rf"{_PAIR} (?:is|can be) (?:directly )?connected (?:by|with) at most one {_EDGE}",
        _no_multiple_edges,
    ),
    Form(
        "no two roads join the same cities",
        rf"no two {_EDGE} connect same (?:pair of |two )?{_VERTEX}",
        _no_multiple_edges,
    ),
    Form(
        "no road joins a city to itself",
        rf"(?:there is )?no {_EDGE} (?:that )?(?:connect|connecting|from) {_VERTEX} (?:to|with)",
        _no_loops,
    ),
    Form(
        "one can get from any city to any other",
        rf"(?:it is possible to|(?:one|you|we) can|there (?:is|exist) (?:some )?(?:path|way)(?: to)?)(?: (?:travel|get|go|reach|move|drive|walk))? "
        rf"(?:from {_ANY} to {_ANY}|between {_PAIR}|{_ANY} from {_ANY}){_BY_EDGES}",
        _connected,
    ),
    Form(
        "every town can be reached from every town",
        rf"{_ANY} (?:can be reached|is reachable) from {_ANY}{_BY_EDGES}",
        _connected,
    ),
)
