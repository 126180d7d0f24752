"""This module finds the edges of a graph in a format, and which way they point."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Constant, Expression
from propjudge._formats.resolving import call, is_condition
from propjudge._formats.schema import Field, Kind, Structure, Table, fields_in
from propjudge._pictures.story import Story, mention
from propjudge._pictures.subjects import Grounds, home_of, is_listed

VERTEX = (
    r"(?:vertex|vertices|nodes?|city|cities|towns?|islands?|rooms?|villages?|stations?|houses?"
    r"|junctions?|intersections?|crossroads?|planets?|servers?|computers?|persons?|people|users?"
    r"|employees?|students?|points?|spots?|stages?)"
)
_EDGE = (
    r"\b(?:edges?|arcs?|roads?|bridges?|routes?|flights?|highways?|streets?|tunnels?|passages?"
    r"|corridors?|railways?|railroads?|wires?|cables?|pipes?|friends?|connect(?:s|ing)"
    r"|connected (?:by|with))\b"
)
_UNDENIED = r"(?<!not )(?<!not in )(?<!not necessarily )(?<!non-)(?<!un-)"
_ONE_WAY = rf"{_UNDENIED}\b(?:directed|one-way|uni-?directional|one-directional|oriented)\b"
_TWO_WAY = (
    rf"{_UNDENIED}\b(?:(?:non-?|un-?|not )(?:directed|oriented)|bi-?direct\w+|two-way|vice versa"
    r"|(?:both|either|any) (?:directions?|ways?))\b"
)
_PARENT = r"\b(?:parents?|boss|supervisor|(?:direct|immediate) (?:ancestor|superior|manager))\b"
_NOT_GIVEN = r"\b(?:quer(?:y|ies)|requests?|paths?|distance|shortest|remov\w+|delet\w+)\b"
_SUM = r"»\+«"
"""Values that are added up are amounts, and not the numbers of vertices."""


@dataclass(frozen=True, kw_only=True)
class EdgeList:
    home: Table
    ends: tuple[Field, ...]
    """These are the tail and the head. If there is only one, each row belongs to a vertex."""
    lasts: tuple[Expression, ...]
    """The greatest of these is the number of the last vertex."""
    first: int
    directed: bool | None = False
    """This is None if nothing says."""
    gives_parents: bool = False
    skips_root: bool = False
    """If so, the first row belongs to the second vertex."""


def edge_lists(grounds: Grounds) -> Iterator[EdgeList]:
    """Give the graphs that the format declares, or else the first that the statement tells of."""
    declared = [_declared(each, grounds) for each in grounds.schema.structures]
    if any(declared):
        yield from filter(None, declared)
    elif grounds.story and (told := _told_pairs(grounds) or _told_pointers(grounds)):
        yield told


def _declared(structure: Structure, grounds: Grounds) -> EdgeList | None:
    rule, story, ends = structure.rule, grounds.story, structure.fields
    if not (structure.vertices and isinstance(rule, syntax.Parents | syntax.Graph)):
        return None
    directed: bool | None = False
    if isinstance(rule, syntax.Graph) and grounds.is_guessed:
        # Pairs of small numbers often have no cycle by chance, but seldom join everything.
        if not {"tree", "connected"} & set(rule.traits):
            return None
        directed = None
    elif isinstance(rule, syntax.Graph):
        ends, directed = _direction(ends, story, rule.traits)
    is_rooted = not story or story.says(rf"\broot|\bancestor|\bchild|{_PARENT}")
    return EdgeList(
        home=structure.within,
        ends=ends,
        lasts=(call("+", structure.vertices, Constant(rule.first - 1)),),
        first=rule.first,
        directed=directed,
        gives_parents=isinstance(rule, syntax.Parents) and is_rooted,
        skips_root=isinstance(rule, syntax.Parents),
    )


def _direction(
    ends: tuple[Field, ...], story: Story, traits: tuple[str, ...] = ()
) -> tuple[tuple[Field, ...], bool | None]:
    """Give the tail and the head, and whether the edges are directed."""
    if not story:
        return ends, "directed" in traits
    one_way, two_way = story.says(_ONE_WAY), story.says(_TWO_WAY)
    # The sentence that defines an edge outweighs any other, such as one that reverses it.
    defining = [found.string for found in story.matches(_ONE_WAY, *ends)]
    ways = _ways(ends, defining[:1]) or _ways(ends, story.sentences)
    if one_way and two_way:
        one_way, two_way = bool(defining), story.says(_TWO_WAY, *ends)
        if one_way == two_way:
            return ends, None
    if two_way or len(ways) == 2:
        return ends, None if one_way else False
    if "tree" in traits:
        # Statements often say "from" and "to" of a plain tree, or ask for it to be directed.
        return (ways[0], True) if ways and one_way else (ends, False)
    if ways or "directed" in traits or story.says(rf"\b(?:given|is|has|have) .{{,40}}{_ONE_WAY}"):
        return ways[0] if ways else ends, True
    is_mutual = not one_way and story.says(r"\b(?:between|connect\w*|join\w*|friends)\b", *ends)
    return ends, False if is_mutual else None


def _ways(ends: tuple[Field, ...], sentences: list[str]) -> list[tuple[Field, ...]]:
    """List the orders in which the sentences speak of going from one end to the other."""
    gap, text = "[^«.]{,30}", ". ".join(sentences)
    return [
        (a, b)
        for a, b in (ends, ends[::-1])
        if re.search(rf"\b[Ff]rom {gap}{mention(a)}{gap}\bto {gap}{mention(b)}", text)
    ]


def _told_pairs(grounds: Grounds) -> EdgeList | None:
    """Find two values that number the same things, and that the statement calls an edge."""
    for a, b in grounds.neighbours():
        home = home_of(a)
        if not is_listed(a) or is_condition(a.table.count) or Kind.DECIMAL in (a.kind, b.kind):
            continue
        tops = [grounds.tops(own, home) for own in (a, b)]
        sizes = [{size for top in each for size in fields_in(top)} for each in tops]
        first = min(a.low or 0, b.low or 0)
        sentences = (found.string for found in grounds.story.matches(_EDGE, a, b))
        is_told = any(not re.search(f"(?i){_NOT_GIVEN}|{_SUM}", each) for each in sentences)
        is_in_two_parts = grounds.story.says(r"\bbipartite|\b(?:left|right) (?:part|side)", a, b)
        if (
            sizes[0]
            and sizes[0] == sizes[1]
            and first in (0, 1)
            and is_told
            and not is_in_two_parts
        ):
            ends, directed = _direction((a, b), grounds.story)
            lasts = (tops[0][0], tops[1][0])
            return EdgeList(home=home, ends=ends, lasts=lasts, first=int(first), directed=directed)
    return None


def _told_pointers(grounds: Grounds) -> EdgeList | None:
    """Find a list that gives each vertex its parent, or the head of its one edge."""
    story, vertex = grounds.story, r"[^«.]{,25}\bi\b(?!\+|-1)[^«.]{,25}"
    for own in filter(is_listed, grounds.schema.fields):
        count = own.table.count
        if own.kind is not Kind.INTEGER or not count or len(sizes := fields_in(count)) != 1:
            continue
        skips_root = count == call("-", sizes[0], Constant(1))
        is_parent = story.says(
            rf"{_PARENT} of{vertex}\bis [^«.]{{,20}}{mention(own)}"
            rf"|{mention(own)}[^«.]{{,30}}{_PARENT} of{vertex}"
        )
        is_head = not (skips_root or story.says(_TWO_WAY)) and story.says(
            rf"\b(?:edge|road)\b[^«.]{{,20}}\bfrom{vertex}\bto [^«.]{{,20}}{mention(own)}"
        )
        first = story.subscripts(own, (1,), 1 + skips_root)[0] - skips_root
        fits = own.low == first if skips_root else count is sizes[0]
        if (is_parent or is_head) and fits and first in (0, 1):
            return EdgeList(
                home=home_of(own),
                ends=(own,),
                lasts=(call("+", sizes[0], Constant(first - 1)),),
                first=first,
                directed=not is_parent,
                gives_parents=is_parent,
                skips_root=skips_root,
            )
    return None
