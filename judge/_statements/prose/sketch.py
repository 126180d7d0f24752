"""A sketch is a layout that is being written, with some of its repeats still open."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from propjudge._formats.language.scanner import RESERVED
from propjudge._formats.language.syntax import (
    Array,
    Block,
    Expression,
    Item,
    Length,
    Line,
    Name,
    Node,
    Repeat,
    Rule,
)
from propjudge._statements.prose.mentions import WORD_KINDS, Mention, Reading
from propjudge._statements.prose.symbols import Symbol, read_count


@dataclass(frozen=True)
class Frame:
    kind: str = "input"
    """An open repeat counts `cases`, single `lines`, or `groups` of lines."""
    count: Expression | None = None
    body: Block = ()


@dataclass(frozen=True)
class Value:
    name: str
    symbol: Symbol | None
    kind: str
    clause: int
    """This is the number of the clause that introduces it."""
    first: int = 1


@dataclass(frozen=True)
class Sketch:
    frames: tuple[Frame, ...] = (Frame(),)
    values: tuple[Value, ...] = ()
    guesses: tuple[int, ...] = ()
    """The samples had to stand in for these clauses."""

    @property
    def top(self) -> Frame:
        return self.frames[-1]

    @property
    def is_full(self) -> bool:
        """A repeat of single lines has no room for a second one."""
        return self.top.kind == "lines" and bool(self.top.body)

    @property
    def block(self) -> Block:
        return self.closed().block if len(self.frames) > 1 else self.top.body

    @property
    def scalars(self) -> list[str]:
        """These are the single values that a count may use here, the latest first."""
        lines = [node for frame in self.frames for node in frame.body if isinstance(node, Line)]
        return [item.name for line in lines[::-1] for item in line.items if isinstance(item, Name)]

    @property
    def names(self) -> Mapping[str, str]:
        """This gives the name of each symbol that a count may use here."""
        scalars = self.scalars
        names = {}
        for value in self.values:
            if value.symbol and value.name in scalars:
                key = value.symbol.key
                if value.symbol.indexed:
                    names[f"{key}_i"] = value.name
                if not value.symbol.indexed or value.name == key:
                    names[key] = value.name
        return names

    def knows(self, symbol: Symbol) -> bool:
        """Say whether this is a value already, or a row of one, as `a_1` is of `a_i`."""
        known = (value.symbol for value in self.values if value.symbol)
        return any(k.key == symbol.key or (k.indexed and k.key == symbol.letters) for k in known)

    def opened(self, kind: str, count: Expression) -> Sketch:
        return replace(self, frames=(*self.frames, Frame(kind, count)))

    def closed(self) -> Sketch:
        repeat = Repeat(self.top.count, self.top.body, cases=self.top.kind == "cases")
        return replace(self, frames=self.frames[:-1]).with_node(repeat)

    def with_node(self, node: Node) -> Sketch:
        return self._with_body((*self.top.body, node))

    def with_guess(self, clause: int) -> Sketch:
        return replace(self, guesses=(*self.guesses, clause))

    def with_value(
        self, symbol: Symbol | None, kind: str, clause: int, first: int = 1, *, stem: str = "value"
    ) -> Sketch:
        value = Value(self._fresh_name(symbol, stem), symbol, kind, clause, first)
        return replace(self, values=(*self.values, value))

    def with_line(self, reading: Reading, clause: int, *, joined: bool = False) -> Sketch | None:
        """Add a line, or join it to the last one. Give None if a count cannot be read."""
        sketch: Sketch | None = self
        for place, mention in enumerate(reading):
            sketch = sketch and sketch._with_mention(mention, clause, joined=joined or place > 0)
        return sketch

    def _with_mention(self, mention: Mention, clause: int, *, joined: bool) -> Sketch | None:
        count = read_count(mention.counts[0], self.names) if mention.counts else None
        if mention.counts and count is None:
            return None
        is_text = mention.kind == "text"
        # A value without a symbol gets a name that no formula of the statement is likely to use.
        stem = "word" if mention.kind in WORD_KINDS else "item" if count else "value"
        sketch = self
        for symbol in mention.members:
            sketch = sketch.with_value(symbol, mention.kind, clause, mention.first, stem=stem)
        names = tuple(value.name for value in sketch.values[len(self.values) :])
        item: Item = Array(names, count) if count and not is_text else Name(names[0])
        rules: tuple[Rule, ...] = (Length(names, count, count),) if count and is_text else ()
        if not joined:
            return sketch.with_node(Line((item,), rules))
        match self.top.body:
            case (*before, Line() as last):
                return sketch._with_body((*before, Line((*last.items, item), last.rules + rules)))
        return None

    def _with_body(self, body: Block) -> Sketch:
        return replace(self, frames=(*self.frames[:-1], replace(self.top, body=body)))

    def _fresh_name(self, symbol: Symbol | None, stem: str) -> str:
        taken = {value.name for value in self.values} | RESERVED | {"type", "i"}
        if symbol:
            stem = symbol.key.replace("'", "p").replace("^-", "_low").replace("^+", "_high")
            stem = re.sub(r"\W", "", stem, flags=re.ASCII)
        wanted = [stem, f"{stem}_i"] if symbol and symbol.indexed else [stem]
        numbered = (f"{stem}{number}" for number in itertools.count(2))
        return next(name for name in itertools.chain(wanted, numbered) if name not in taken)


Moves = Iterator[tuple[float, Sketch]]
"""These are ways to go on with a sketch, each with its cost."""
