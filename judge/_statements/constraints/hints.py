"""This finds structure that is told in the story and not listed: "a tree with $N$ vertices"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from propjudge._formats import syntax
from propjudge._statements.constraints import graphs
from propjudge._statements.constraints.facts import Fact
from propjudge._statements.constraints.values import Values
from propjudge._statements.statement import Statement


@dataclass(frozen=True)
class Hint:
    facts: tuple[Fact, ...]
    doubt: str = ""
    """This is listed as unread if the facts are kept."""
    doubt_if_broken: str = ""


def hinted(
    statement: Statement, values: Values, facts: Sequence[Fact], unread: Sequence[str]
) -> Iterator[Hint]:
    for edges in graphs.edge_lists(values, facts):
        if edges.could_be_a_tree:
            yield Hint((Fact(syntax.Graph(edges.ends, edges.vertices, ("tree",), edges.first)),))
