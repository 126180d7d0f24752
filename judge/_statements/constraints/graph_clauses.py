"""These clauses describe a graph, often as cities and roads."""

import re

from propjudge._statements.constraints.facts import Context, Facts, Form, graph
from propjudge._statements.constraints.phrases import Phrase

_EDGE = (
    r"(?:(?:direct|undirected|directed|bidirectional) )?(?:edge|road|bridge|path|flight|arc"
    r"|corridor|tunnel|street|route|link|track|pipe|wire|channel|railway)s?"
)
_VERTEX = (
    r"(?:vertex|city|cities|towns?|districts?|houses?|planets?|islands?|rooms?|stations?"
    r"|intersections?|junctions?|crossroads?|villages?|computers?|point|halls?|one)"
)
_ADJECTIVE = (
    r"(?:simple|connected|undirected|directed|acyclic|weighted|unweighted|rooted|valid|correct"
    r"|[VE] - vertex|weakly connected)"
)
_ADJECTIVES = rf"(?:{_ADJECTIVE}(?: ,| and| , and)? )*"
_SIZE = r"(?: (?:with|of|on) [VE] vertex(?: and [VE] edge)?)?"
_GIVEN = r"(?:(?:all|given|input|these|this|described|resulting|provided|that) )*"
_GRAPH = (
    rf"{_GIVEN}(?:(?:graph|tree|(?:set of |{_VERTEX} and )?{_EDGE}|input|structure|network)"
    r"(?: [EI])?|[EI]|it|they)"
    r"(?: (?:given )?(?:in|as) input| given)?"
)
_FLAW = (
    rf"(?:(?:self ?-? ?)?loop|(?:multiple|multi ?-?|parallel|duplicated?|repeated|double) ?{_EDGE}"
    r"|cycle)"
)
_FLAWS = rf"{_FLAW}(?: (?:,|and|or|nor|, and|, or) (?:no )?{_FLAW}){{0,2}}"
_LACKS = r"(?:not (?:contain|has)(?: any)?|(?:contain|has|with) (?:no|neither)|without)"
_PAIR = rf"(?:(?:any|all|same|one|two|distinct|pair of) )+{_VERTEX}"
_ANY = rf"(?:any|all)(?: other)?(?: {_VERTEX})?"
_BY_EDGES = (
    r"(?: (?:by|using|via|along|through|moving)(?: (?:using|moving|traveling|traversing|along"
    rf"|through|only|some|given|these|existing|one or more|number of))* {_EDGE})?"
)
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
        rf"((?:{_ADJECTIVES}(?:graph|tree|forest|dag|{_ADJECTIVE})){_SIZE}"
        rf"(?: (?:, |and |, and )?{_LACKS} {_FLAWS})?)",
        _described,
        cues="graph tree forest dag simple connected directed acyclic",
    ),
    Form(
        "the graph has no loops or multiple edges",
        rf"(?:{_GRAPH} )?(?:is )?{_LACKS} ({_FLAWS})",
        _described,
        cues="loop multi parallel duplicate repeated double cycle",
    ),
    Form(
        "there are no self-loops",
        rf"(?:there is )?(?:no|neither) ({_FLAWS})(?: in {_GRAPH})?",
        _described,
        cues="loop multi parallel duplicate repeated double cycle",
    ),
    Form(
        "there is at most one road between two cities",
        rf"(?:there (?:is|exist|can be) )?at most one {_EDGE} (?:between|connecting|that "
        rf"(?:directly )?connect) {_PAIR}",
        _no_multiple_edges,
        cues="most",
    ),
    Form(
        "between two cities there is at most one road",
        rf"(?:between|for) {_PAIR} (?:, )?there (?:is|exist|can be) at most one {_EDGE}"
        r"(?: (?:between|connecting|that (?:directly )?connect) them)?",
        _no_multiple_edges,
        cues="most",
    ),
    Form(
        "two cities are joined by at most one road",
        rf"{_PAIR} (?:is|can be) (?:directly )?connected (?:by|with) at most one {_EDGE}",
        _no_multiple_edges,
        cues="most",
    ),
    Form(
        "no two roads join the same cities",
        rf"no two {_EDGE} connect same (?:pair of |two )?{_VERTEX}",
        _no_multiple_edges,
        cues="same",
    ),
    Form(
        "no road joins a city to itself",
        rf"(?:there is )?no {_EDGE} (?:that )?(?:connect|connecting|from) {_VERTEX} (?:to|with)",
        _no_loops,
        cues="connect from",
    ),
    Form(
        "one can get from any city to any other",
        r"(?:it is possible to|(?:one|you|we) can|there (?:is|exist) (?:some )?(?:path|way)"
        r"(?: to)?)(?: (?:travel|get|go|reach|move|drive|walk))? "
        rf"(?:from {_ANY} to {_ANY}|between {_PAIR}|{_ANY} from {_ANY}){_BY_EDGES}",
        _connected,
        cues="possible can path way",
    ),
    Form(
        "every town can be reached from every town",
        rf"{_ANY} (?:can be reached|is reachable) from {_ANY}{_BY_EDGES}",
        _connected,
        cues="reach",
    ),
)
