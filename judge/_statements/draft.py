"""A draft is one way to read the layout of an input, before its constraints are read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from propjudge._formats.language.syntax import Block


@dataclass(frozen=True)
class Sentence:
    text: str
    names: tuple[str, ...] = ()
    """It introduces these values of the format, or else follows the sentence that does."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """Where the statement uses a symbol for two values, this says which is meant here."""


@dataclass(frozen=True)
class Draft:
    block: Block
    """Its only rules are those that the layout implies, such as the width of a grid."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """This gives the format's name for each symbol that the statement writes differently.

    A symbol has no braces, and keeps only a subscript that is part of its name: `$a_i$` is `a`,
    while `$k_{1}$` is `k_1` if it is a value of its own.
    """
    sentences: tuple[Sentence, ...] = ()
    """These are all the sentences of the input section."""
    first: Mapping[str, int] = field(default_factory=dict)
    """This gives the subscript of the first row, for each name whose rows do not start at 1."""
    words: frozenset[str] = frozenset()
    """The statement calls these values strings or characters, even if they look like numbers."""
    doubts: tuple[str, ...] = ()
    """Each says what was guessed from the samples, where the statement did not settle it."""
