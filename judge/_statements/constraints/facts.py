"""A fact is a rule that was read, with what is needed to put it in its place."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum

from propjudge._formats.language import syntax
from propjudge._formats.language.syntax import Expression, Rule
from propjudge._statements.algebra import ONE, names_in
from propjudge._statements.constraints.values import Value, Values


class Span(Enum):
    """This is what a rule's totals and structures cover."""

    LINE = "the line of an array, or the rows of a repeat"
    CASE = "a test case"
    INPUT = "all test cases"


@dataclass(frozen=True)
class Fact:
    rule: Rule
    span: Span = Span.LINE
    tags: tuple[str, ...] = ()
    """If there are any, it holds only for queries of these types."""


@dataclass(frozen=True)
class Context:
    """This is what the rest of a sentence says about one of its clauses."""

    values: Values
    topic: tuple[Value, ...] = ()
    """The sentence is about these, where it names none."""
    indices: frozenset[str] = frozenset()
    """These letters are subscripts in the sentence."""
    over_all_cases: bool = False


Facts = Iterable[Fact]


@dataclass(frozen=True)
class Form:
    """This is one way to word something. `phrases.py` explains the capitals in a pattern."""

    example: str
    pattern: str
    read: Callable[..., Facts]
    cues: str = ""
    """A phrase with none of these words cannot match, so a long pattern need not be compiled."""

    def suits(self, text: str) -> bool:
        return not self.cues or any(cue in text for cue in self.cues.split())


def condition(expression: Expression, span: Span = Span.LINE) -> Fact:
    return Fact(syntax.Condition(expression), span)


def graph(*traits: str, ends: tuple[str, ...] = ()) -> Fact:
    """Say something of a graph whose vertices, and perhaps whose edges, are yet to be found."""
    return Fact(syntax.Graph(ends, ONE, traits))


def names_of(rule: Rule) -> list[str]:
    inner = names_in(*(part for part in vars(rule).values() if isinstance(part, Expression)))
    return inner if isinstance(rule, syntax.Condition) else [*rule.names, *inner]
